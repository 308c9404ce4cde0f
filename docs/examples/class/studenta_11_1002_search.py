def shortest(a, b, target):
    plans, queue = {(0, 0): []}, [(0, 0)]
    for x, y in queue:
        if target in (x, y):
            return plans[x, y]
        right, left = min(x, b - y), min(y, a - x)
        for move, state in [
            ("FILL(1)", (a, y)),
            ("FILL(2)", (x, b)),
            ("DROP(1)", (0, y)),
            ("DROP(2)", (x, 0)),
            ("POUR(1,2)", (x - right, y + right)),
            ("POUR(2,1)", (x + left, y - left)),
        ]:
            if state not in plans:
                plans[state] = plans[x, y] + [move]
                queue.append(state)
