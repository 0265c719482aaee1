"""A right answer to the knight problem."""

width, height = map(int, input().split())
start = tuple(map(int, input().split()))
goal = tuple(map(int, input().split()))
leaps = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if abs(x * y) == 2]
moves = {start: 0}
queue = [start]
for x, y in queue:
    for to in [(x + dx, y + dy) for dx, dy in leaps]:
        if 0 <= to[0] < width and 0 <= to[1] < height and to not in moves:
            moves[to] = moves[x, y] + 1
            queue.append(to)
print(moves.get(goal, -1))
