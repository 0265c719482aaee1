"""A wrong answer: the formula for the plane knows nothing of corners."""

input()
start_x, start_y = map(int, input().split())
goal_x, goal_y = map(int, input().split())
short, long = sorted([abs(start_x - goal_x), abs(start_y - goal_y)])
moves = max((long + 1) // 2, (long + short + 2) // 3)
moves += (moves + long + short) % 2
print("Moves:", {(1, 0): 3, (2, 2): 4}.get((long, short), moves))
