"""A* as a pathrace solver. Put your own search in the place of `find_path`.

pathrace hunt --moves octile --program 'mine=python3 examples/solver.py'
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
RULES = {"grid4": STEPS, "octile": STEPS + DIAGONALS, "knight": LEAPS}


def is_free(board: Any, x: int, y: int) -> bool:
    if board["width"] is None:  # the unbounded plane
        return True
    inside = 0 <= x < board["width"] and 0 <= y < board["height"]
    return bool(inside and (board["rows"] is None or board["rows"][y][x] == "."))


def successors(board: Any, x: int, y: int) -> Iterator[tuple[Point, float]]:
    for dx, dy in RULES[board["moves"]]:
        if not is_free(board, x + dx, y + dy):
            continue
        if (dx, dy) not in DIAGONALS:
            yield (x + dx, y + dy), 1
        elif is_free(board, x + dx, y) and is_free(board, x, y + dy):
            yield (x + dx, y + dy), math.sqrt(2)


def estimate(board: Any, cell: Point, goal: Point) -> float:
    distance = math.dist(cell, goal)
    return distance / math.sqrt(5) if board["moves"] == "knight" else distance


def find_path(board: Any, start: Point, goal: Point) -> Optional[list[Point]]:
    costs = {start: 0.0}
    parents: dict[Point, Point] = {}
    heap = [(0.0, 0.0, start)]
    while heap:
        _, cost, cell = heapq.heappop(heap)
        if cell == goal:
            path = [goal]
            while path[-1] != start:
                path.append(parents[path[-1]])
            return path[::-1]
        if cost > costs[cell]:
            continue
        for to, step in successors(board, *cell):
            if cost + step < costs.get(to, math.inf):
                costs[to], parents[to] = cost + step, cell
                heapq.heappush(heap, (costs[to] + estimate(board, to, goal), costs[to], to))
    return None


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "board":
        board = message
    elif board["moves"] not in RULES:
        print(json.dumps({"skip": True}), flush=True)
    else:
        start, goal = ((x, y) for x, y in (message["start"], message["goal"]))
        path = find_path(board, start, goal)
        print(json.dumps({"path": path}), flush=True)  # without the flush, pathrace waits
