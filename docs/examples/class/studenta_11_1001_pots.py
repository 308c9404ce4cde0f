from search import shortest

plan = shortest(*map(int, input().split()))
print("impossible" if plan is None else "\n".join([str(len(plan))] + plan))
