"""A* as a pathrace solver. Put your own search in the place of `find_path`.

pathrace hunt --moves octile --costs 0.5,1,3 --program 'mine=python3 examples/solver.py'
"""

import heapq
import json
import math
import sys
from typing import Any, Iterator, Optional

Point = tuple[int, int]
STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1)]
DIAGONALS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
LEAPS = [(x * a, y * b) for x, y in DIAGONALS for a, b in [(1, 2), (2, 1)]]
RIGHT, LEFT = STEPS + [(1, 1), (1, -1)], STEPS + [(-1, 1), (-1, -1)]
DOWN, UP = STEPS + [(1, 1), (-1, 1)], STEPS + [(1, -1), (-1, -1)]
# The moves from an even row and from an odd one; under the last two rules, column.
RULES = {
    "grid4": [STEPS] * 2,
    "octile": [STEPS + DIAGONALS] * 2,
    "knight": [LEAPS] * 2,
    "hex": [STEPS + [(1, -1), (-1, 1)]] * 2,
    "hex-odd-r": [LEFT, RIGHT],
    "hex-even-r": [RIGHT, LEFT],
    "hex-odd-q": [UP, DOWN],
    "hex-even-q": [DOWN, UP],
}


class Board:
    def __init__(self, line: Any):
        self.moves: str = line["moves"]
        self.width, self.height, self.rows = line["width"], line["height"], line["rows"]
        self.costs, self.charge = line.get("costs"), line.get("charge")
        self.diagonal: float = line.get("diagonal", math.sqrt(2))
        cheapest = min((cost for row in self.costs or [] for cost in row if cost), default=1)
        # No move covers more of a straight line for its cost, so the estimate is never too high.
        reach = {"grid4": 1, "octile": max(1, math.sqrt(2) / self.diagonal), "knight": math.sqrt(5)}
        self.scale: float = cheapest / reach.get(self.moves, math.sqrt(2))

    def is_free(self, x: int, y: int) -> bool:
        if self.width is None:  # the unbounded plane
            return True
        inside = 0 <= x < self.width and 0 <= y < self.height
        return bool(inside and (self.rows is None or self.rows[y][x] == "."))

    def charged(self, x: int, y: int, to_x: int, to_y: int) -> float:
        """What a move pays for each unit of its length."""
        cells = [self.costs[to_y][to_x]]
        cells += [self.costs[y][x]] if self.charge != "enter" else []
        cells += [self.costs[y][to_x], self.costs[to_y][x]] if self.charge == "mean4" else []
        return float(sum(cells) / len(cells))

    def successors(self, x: int, y: int) -> Iterator[tuple[Point, float]]:
        for dx, dy in RULES[self.moves][(x if self.moves.endswith("q") else y) % 2]:
            length = 1.0
            if not self.is_free(x + dx, y + dy):
                continue
            if dx and dy and self.moves == "octile":
                if not (self.is_free(x + dx, y) and self.is_free(x, y + dy)):
                    continue
                length = self.diagonal
            if self.costs:
                length *= self.charged(x, y, x + dx, y + dy)
            yield (x + dx, y + dy), length


def find_path(board: Board, start: Point, goal: Point) -> Optional[list[Point]]:
    costs = {start: 0.0}
    parents: dict[Point, Point] = {}
    heap = [(0.0, 0.0, start)] if board.is_free(*start) else []
    while heap:
        _, cost, cell = heapq.heappop(heap)
        if cell == goal:
            path = [goal]
            while path[-1] != start:
                path.append(parents[path[-1]])
            return path[::-1]
        if cost > costs[cell]:
            continue
        for to, step in board.successors(*cell):
            if cost + step < costs.get(to, math.inf):
                costs[to], parents[to] = cost + step, cell
                heapq.heappush(heap, (costs[to] + math.dist(to, goal) * board.scale, costs[to], to))
    return None


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "board":
        board = Board(message)
    elif board.moves not in RULES:
        print(json.dumps({"skip": True}), flush=True)
    else:
        start, goal = ((x, y) for x, y in (message["start"], message["goal"]))
        path = find_path(board, start, goal)
        print(json.dumps({"path": path}), flush=True)  # without the flush, pathrace waits
