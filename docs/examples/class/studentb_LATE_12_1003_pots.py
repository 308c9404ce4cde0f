a, b, target = map(int, input().split())
pot = {a: 1, b: 2}[target]
print(1)
print(f"FILL({pot})")
