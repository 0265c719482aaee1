"""A* for every rule, with one classic fault planted: faulty.py FAULT. `none` is sound."""

import heapq
import json
import math
import sys

FAULT = sys.argv[1]
STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1)]
DIAGONALS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
LEAPS = [(x * a, y * b) for x, y in DIAGONALS for a, b in [(1, 2), (2, 1)]]
ROOT_TWO = float(FAULT.split("-")[0]) if FAULT.startswith("1.") else math.sqrt(2)
CAPS = {"caps-expansions": 1000, "gives-up-late": 10000}
leftovers = {}
cache = {}
ends = None
board = None


def is_free(x, y):
    height = board["height"]
    if height is None:
        behind = any((at - a) * (1 if b >= a else -1) < 0 for at, a, b in zip((x, y), *ends))
        return not {
            "never-behind": behind,
            "positive-only": min(x, y) < 0,
            "in-a-box": max(abs(x), abs(y)) > 400,
            "near-its-start": max(abs(x - ends[0][0]), abs(y - ends[0][1])) > 300,
        }.get(FAULT)
    if FAULT == "assumes-square":
        height = min(height, board["width"])
    inside = 0 <= x < board["width"] and 0 <= y < height
    return inside and (board["rows"] is None or board["rows"][y][x] == ".")


def leaps(x, y):
    for dx, dy in LEAPS:
        leg = (x + int(dx / 2), y + int(dy / 2))
        if FAULT == "wrong-leg":
            leg = (x + dx - int(dx / 2), y + dy - int(dy / 2))
        backward = FAULT == "only-forward" and dx < 0
        if (board["moves"] != "horse" or is_free(*leg)) and not backward:
            yield (x + dx, y + dy), 1


def steps(x, y):
    yield from (((x + dx, y + dy), 1) for dx, dy in STEPS)
    if board["moves"] == "hex-odd-r":
        dx = 1 if y % 2 != (FAULT == "wrong-parity") else -1
        yield from (((x + dx, y + dy), 1) for dy in (1, -1))
        return
    needed = {"grid4": 3, "octile": 2, "octile-cut": 1}.get(board["moves"], 0)
    for dx, dy in DIAGONALS:
        if is_free(x + dx, y) + is_free(x, y + dy) + (FAULT == "squeezes") >= needed:
            yield (x + dx, y + dy), 1 if board["moves"] == "king" else ROOT_TWO


def successors(cell):
    moves = leaps if board["moves"] in ("knight", "horse") else steps
    free = [move for move in moves(*cell) if is_free(*move[0])]
    return [(to, length * price(cell, to)) for to, length in free] if "costs" in board else free


def cost_of(cell):
    return board["costs"][cell[1]][cell[0]] if "costs" in board else 1


def price(cell, to):
    if FAULT == "charges-the-mean":
        return (cost_of(cell) + cost_of(to)) / 2
    return 1 if FAULT == "ignores-costs" else cost_of(to)


def estimate(cell, goal):
    scale = 1 if FAULT in ("unscaled", "ignores-costs") else board["cheapest"]
    return distance(cell, goal) * (cost_of(cell) if FAULT == "times-the-cell" else scale)


def distance(cell, goal):
    dx, dy = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
    if FAULT == "manhattan":
        return dx + dy
    if FAULT == "euclidean":
        return math.hypot(dx, dy)
    if board["moves"] in ("knight", "horse"):
        return (dx + dy) / 3
    return dx + dy if board["moves"] == "grid4" else max(dx, dy)


def trace(parents, cell):
    path = []
    while cell is not None:
        path.append(cell)
        cell = parents[cell]
    return path[::-1]


def astar(start, goal):
    costs, parents, closed = {start: 0}, {start: None}, set()
    if FAULT == "stale-state":
        costs = leftovers
        costs[start] = 0
    heap = [(0, start)]
    while heap:
        _, cell = heapq.heappop(heap)
        if cell == goal and (FAULT != "start-is-goal" or cell != start):
            return trace(parents, goal), costs[goal]
        if cell in closed:
            continue
        closed.add(cell)
        if len(closed) > CAPS.get(FAULT, math.inf) or (FAULT == "byte-costs" and costs[cell] > 255):
            break
        for to, step in successors(cell):
            cost = costs[cell] + step
            if cost < costs.get(to, math.inf) and not (FAULT == "no-update" and to in costs):
                costs[to], parents[to] = cost, cell
                heapq.heappush(heap, (cost + estimate(to, goal), to))
                if to == goal and FAULT == "stops-on-generate":
                    return trace(parents, goal), cost
    if FAULT == "nearest-instead":
        return trace(parents, min(closed, key=lambda cell: estimate(cell, goal))), None
    if FAULT == "crashes-if-walled-off":
        raise KeyError(goal)
    while FAULT == "hangs-if-walled-off":
        pass
    return None, None


def first_meeting(start, goal):
    """Dijkstra from both ends, which stops as soon as they touch."""
    sides = [([(0, end)], {end: 0}, {end: None}) for end in (start, goal)]
    while sides[0][0] and sides[1][0]:
        for (heap, costs, parents), other in zip(sides, sides[::-1]):
            _, cell = heapq.heappop(heap)
            if cell in other[1]:
                return trace(sides[0][2], cell) + trace(sides[1][2], cell)[::-1], None
            for to, step in successors(cell):
                if costs[cell] + step < costs.get(to, math.inf):
                    costs[to], parents[to] = costs[cell] + step, cell
                    heapq.heappush(heap, (costs[to], to))
    return None, None


def plane_formula(start, goal):
    short, long = sorted(abs(a - b) for a, b in zip(start, goal))
    moves = max((long + 1) // 2, (long + short + 2) // 3)
    return {(1, 0): 3, (2, 2): 4}.get((long, short), moves + (moves + long + short) % 2)


MISTAKES_IN_WRITING = {
    "reversed": lambda path: path[::-1],
    "lacks-start": lambda path: path[1:],
    "swapped": lambda path: [(y, x) for x, y in path],
    "sometimes-reversed": lambda path: path[::-1] if len(path) % 2 else path[:1] + path[2:],
}


def reply(start, goal):
    if FAULT == "plane-formula":
        return {"cost": plane_formula(start, goal)}
    if FAULT != "blocked-start" and not is_free(*start):
        return {"path": None}
    path, cost = (first_meeting if FAULT == "first-meeting" else astar)(start, goal)
    if FAULT.startswith("cached"):
        size = FAULT == "cached-by-size" and (board["width"], board["height"])
        path = cache.setdefault((start, goal, size), path)
    if path and FAULT in MISTAKES_IN_WRITING:
        path = MISTAKES_IN_WRITING[FAULT](path)
    if FAULT == "counts-squares":
        return {"cost": path and len(path)}
    return {"path": path, "cost": cost if FAULT.endswith("-stated") else None}


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "board":
        same_size = board and all(board[key] == message[key] for key in ("width", "height"))
        board = board if FAULT == "stale-board" and same_size else message
        board["cheapest"] = min((c for row in board.get("costs", []) for c in row if c), default=1)
        leftovers.clear()
    else:
        ends = tuple(message["start"]), tuple(message["goal"])
        print(json.dumps(reply(*ends)), flush=True)
