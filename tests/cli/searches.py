"""Searches as students write them, for `check` and `mark`. A variant changes one of them."""

PYTHON = """
import heapq

MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]

def estimate(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])

def a_star(grid, start, goal):
    waiting, costs, parents = [(0, start)], {start: 0}, {}
    while waiting:
        at = heapq.heappop(waiting)[1]
        if at == goal:
            path = [at]
            while path[-1] in parents:
                path.append(parents[path[-1]])
            return path[::-1]
        for down, across in MOVES:
            r, c = to = at[0] + down, at[1] + across
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != 1:
                cost = costs[at] + 1
                if cost < costs.get(to, 1e9):
                    costs[to], parents[to] = cost, at
                    heapq.heappush(waiting, (cost + estimate(to, goal), to))
    return None
"""

JAVASCRIPT = """
const MOVES = [[0, 1], [1, 0], [0, -1], [-1, 0]];

function findPath(grid, start, goal) {
  const waiting = [[start]];
  const seen = new Set([`${start}`]);
  for (const path of waiting) {
    const [x, y] = path[path.length - 1];
    if (x === goal[0] && y === goal[1]) {
      return path;
    }
    for (const [dx, dy] of MOVES) {
      const to = [x + dx, y + dy];
      if (to[0] >= 0 && to[0] < grid[0].length && grid[to[1]]?.[to[0]] === 0 && !seen.has(`${to}`)) {
        seen.add(`${to}`);
        waiting.push([...path, to]);
      }
    }
  }
  return [];
}
"""

SOLUTION = """
class Solution:
    def shortestPathBinaryMatrix(self, grid: List[List[int]]) -> int:
        n = len(grid)
        waiting = deque([(0, 0, 1)])
        grid[0][0] = 1
        while waiting:
            r, c, cells = waiting.popleft()
            if r == c == n - 1:
                return cells
            for i, j in product(range(r - 1, r + 2), range(c - 1, c + 2)):
                if 0 <= i < n and 0 <= j < n and not grid[i][j]:
                    grid[i][j] = 1
                    waiting.append((i, j, cells + 1))
        return -1
"""

KNIGHT = """
def min_steps(knight_pos, target_pos, n):
    level, seen, steps = {tuple(knight_pos)}, set(), 0
    while level and tuple(target_pos) not in level:
        seen |= level
        level = {(x + a, y + b) for x, y in level for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2)
                 if abs(a) != abs(b) and 1 <= x + a <= n and 1 <= y + b <= n} - seen
        steps += 1
    return steps if level else -1
"""

PROGRAM = """
import sys
width, height, x, y, goal_x, goal_y, *rows = sys.stdin.read().split()
free = {(c, r) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "."}
level, steps, goal = {(int(x), int(y))}, 0, (int(goal_x), int(goal_y))
while level and goal not in level:
    free -= level
    level = {to for x, y in level for to in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]} & free
    steps += 1
print(f"Moves: {steps} (took 7 ms)" if level else "There is no path.")
"""
TEMPLATE = "{width} {height}\n{start_x} {start_y} {goal_x} {goal_y}\n{grid}\n"

EIGHT = ("(-1, 0)]", "(-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]")
NO_ESTIMATE = ("cost + estimate(to, goal)", "cost")
TOO_LONG = ("cost + estimate(to, goal)", "estimate(to, goal)")
NO_WALLS = (" and grid[r][c] != 1", "")
HANGS = ("    return None", "    while True:\n        pass")
FAILS_SAME_CELL = (
    "    waiting, costs,",
    "    if start == goal:\n        return None\n    waiting, costs,",
)


def variant(source, *changes):
    for old, new in changes:
        assert old in source, old
        source = source.replace(old, new)
    return source


def python(*changes):
    return variant(PYTHON, *changes)


def diagonal(length):
    return ("costs[at] + 1", f"costs[at] + ({length} if down and across else 1)")
