"""D* Lite as a pathrace solver that takes change lines, under grid4, king or octile.

pathrace hunt --moves octile --program 'mine=python3 examples/replanner.py' --solver mine:changes=yes
"""

import heapq
import json
import math
import sys
from typing import Any, Iterator, Optional

Point = tuple[int, int]
Key = tuple[float, float]
STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1)]
DIAGONALS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
# Lengths are whole numbers, so that keys which should tie do. Sums of floats would not.
STRAIGHT, DIAGONAL = 543339720, 768398401
COST_UNIT = 1000


class Board:
    def __init__(self, line: Any):
        self.moves: str = line["moves"]
        self.is_supported: bool = (
            self.moves in ("grid4", "king", "octile")
            and line["width"] is not None
            and line.get("charge", "enter") == "enter"
            and "diagonal" not in line
        )
        self.width, self.height = line["width"], line["height"]
        self.offsets = STEPS + (DIAGONALS if self.moves != "grid4" else [])
        self.diagonal = {"grid4": 2 * STRAIGHT, "king": STRAIGHT}.get(self.moves, DIAGONAL)
        self.costs: dict[Point, int] = {}  # of the cells that do not cost 1, with 0 for a wall
        self.cheapest = COST_UNIT
        for y, row in enumerate(line["rows"] or []):
            for x, cell in enumerate(row):
                self.set((x, y), line["costs"][y][x] if "costs" in line else cell == ".")

    def set(self, cell: Point, cost: float) -> None:
        self.costs[cell] = round(cost * COST_UNIT)
        self.cheapest = min(self.cheapest, self.costs[cell] or COST_UNIT)

    def around(self, cell: Point) -> Iterator[Point]:
        for dx, dy in self.offsets:
            if 0 <= cell[0] + dx < self.width and 0 <= cell[1] + dy < self.height:
                yield cell[0] + dx, cell[1] + dy

    def price(self, at: Point, to: Point) -> float:
        sides = [(at[0], to[1]), (to[0], at[1])] if self.moves == "octile" else []
        if any(self.costs.get(cell) == 0 for cell in [at, to, *sides]):
            return math.inf
        length = STRAIGHT if at[0] == to[0] or at[1] == to[1] else self.diagonal
        return length * self.costs.get(to, COST_UNIT)


class Planner:
    """It searches from the goal, so what it knows still holds when the start moves."""

    def __init__(self, board: Board, start: Point, goal: Point):
        self.board, self.start, self.goal, self.cheapest = board, start, goal, board.cheapest
        self.g: dict[Point, float] = {}
        self.rhs: dict[Point, float] = {goal: 0}  # the cost by way of the best neighbour
        self.offset: float = 0
        self.heap: list[tuple[Key, Point]] = []
        self.queued: dict[Point, Key] = {}
        self.update(goal)

    def estimate(self, first: Point, second: Point) -> float:
        shorter, longer = sorted((abs(first[0] - second[0]), abs(first[1] - second[1])))
        return (shorter * self.board.diagonal + (longer - shorter) * STRAIGHT) * self.cheapest

    def key(self, cell: Point) -> Key:
        cost = min(self.g.get(cell, math.inf), self.rhs.get(cell, math.inf))
        return cost + self.estimate(self.start, cell) + self.offset, cost

    def best_step(self, cell: Point) -> tuple[float, Point]:
        steps = (
            (self.board.price(cell, to) + self.g[to], to)
            for to in self.board.around(cell)
            if to in self.g
        )
        return min(steps, default=(math.inf, cell))

    def enqueue(self, cell: Point) -> None:
        self.queued.pop(cell, None)
        if self.g.get(cell, math.inf) != self.rhs[cell]:
            self.queued[cell] = self.key(cell)
            heapq.heappush(self.heap, (self.queued[cell], cell))

    def update(self, cell: Point) -> None:
        if cell != self.goal:
            self.rhs[cell] = self.best_step(cell)[0]
        self.enqueue(cell)

    def move_to(self, start: Point) -> None:
        # The queued keys were worked out for the old start. This keeps them as lower bounds.
        self.offset += self.estimate(self.start, start)
        self.start = start

    def notice(self, cell: Point) -> None:
        for near in [cell, *self.board.around(cell)]:
            self.update(near)

    def repair(self) -> int:
        expanded = 0
        while self.heap and (self.heap[0][0] < self.key(self.start) or self.start in self.queued):
            key, cell = heapq.heappop(self.heap)
            if self.queued.get(cell) != key:
                continue
            if key < self.key(cell):
                self.enqueue(cell)
                continue
            expanded += 1
            if self.g.get(cell, math.inf) > self.rhs[cell]:
                self.g[cell] = self.rhs[cell]
                del self.queued[cell]
                for near in self.board.around(cell):
                    cost = self.board.price(near, cell) + self.g[cell]
                    if cost < self.rhs.get(near, math.inf):
                        self.rhs[near] = cost
                        self.enqueue(near)
            else:
                del self.g[cell]
                self.notice(cell)
        return expanded

    def path(self) -> Optional[list[Point]]:
        if self.start not in self.g or self.board.costs.get(self.start) == 0:
            return None
        path = [self.start]
        while path[-1] != self.goal and len(path) <= len(self.g):
            path.append(self.best_step(path[-1])[1])
        return path


def main() -> None:
    planner: Optional[Planner] = None
    changed: list[Point] = []
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "board":
            board, planner = Board(message), None
        elif message["type"] == "change":
            for x, y, cost in message["cells"]:
                board.set((x, y), cost)
                changed.append((x, y))
        elif not board.is_supported:
            print(json.dumps({"skip": True}), flush=True)
        else:
            start, goal = ((x, y) for x, y in (message["start"], message["goal"]))
            # A cell that is cheaper than any before would make the old estimates too high.
            if planner is None or planner.goal != goal or planner.cheapest != board.cheapest:
                planner, changed = Planner(board, start, goal), []
            planner.move_to(start)
            while changed:
                planner.notice(changed.pop())
            expanded = planner.repair()
            print(json.dumps({"path": planner.path(), "expanded": expanded}), flush=True)


main()
