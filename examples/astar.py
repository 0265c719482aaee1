"""A* on eight neighbours, with a fault for `pathrace check` to find."""

import heapq
import math
from typing import Optional

Cell = tuple[int, int]


def astar(grid: list[list[int]], start: Cell, goal: Cell) -> Optional[list[Cell]]:
    waiting = [(0.0, 0.0, [start])]
    done = set()
    while waiting:
        _, cost, path = heapq.heappop(waiting)
        row, col = path[-1]
        if (row, col) == goal:
            return path
        if (row, col) in done:
            continue
        done.add((row, col))
        for r in range(max(row - 1, 0), min(row + 2, len(grid))):
            for c in range(max(col - 1, 0), min(col + 2, len(grid[0]))):
                if grid[r][c] == 0:
                    g = cost + math.hypot(r - row, c - col)
                    h = abs(r - goal[0]) + abs(c - goal[1])
                    heapq.heappush(waiting, (g + h, g, path + [(r, c)]))
    return None
