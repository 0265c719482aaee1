"""Whatever a function returns, as named paths, numbers and None."""

import math
import re
from collections import deque
from typing import Any, Iterator

COORDINATES = [("x", "y"), ("row", "col"), ("row", "column"), ("r", "c"), ("i", "j")]
PLACES = ["position", "pos", "point", "coordinates", "coords", "location", "state"]
PARENT = re.compile("(parent|prev|previous|predecessor|came_?from)_?(cell|node)?", re.IGNORECASE)
COSTS = ["dist", "distance", "cost", "steps", "moves"]
SEQUENCES = (list, tuple, deque)
LONGEST_CHAIN = 1 << 20
MOST_PARTS = 8


def plain(value: Any) -> Any:
    return value.tolist() if hasattr(type(value), "tolist") else value


def is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def member(value: Any, name: str) -> Any:
    return value.get(name) if isinstance(value, dict) else getattr(value, name, None)


def as_point(value: Any) -> Any:
    value = plain(value)
    if isinstance(value, (list, tuple)):
        pair = [plain(each) for each in value] if len(value) == 2 else [None]
        return pair if all(is_number(each) and abs(each) < 1e18 for each in pair) else None
    pairs = (as_point([member(value, name) for name in names]) for names in COORDINATES)
    places = (member(value, name) for name in PLACES)
    return next(filter(None, pairs), None) or next(
        (as_point(place) for place in places if place is not None), None
    )


def as_path(value: Any) -> Any:
    if all(type(each) is tuple and len(each) == 2 for each in value) and all(
        type(x) is int and type(y) is int for x, y in value
    ):
        return list(value)
    points = [as_point(each) for each in value]
    return points if all(points) else None


def chain(last: Any, parent_of: Any) -> Any:
    nodes: "list[Any]" = []
    while last is not None and len(nodes) < LONGEST_CHAIN and not (nodes and last is nodes[-1]):
        nodes.append(last)
        last = parent_of(last)
    return as_path(nodes[::-1])


def parts_of(value: Any, goal: Any, name: str = "") -> "Iterator[tuple[str, Any]]":
    """A part's name is its index or key. The value itself is `whole`."""
    own = name or "whole"
    value = plain(list(value) if isinstance(value, Iterator) else value)
    if value is None or value is False or isinstance(value, str):
        yield own, None
    elif is_number(value):
        yield own, value if abs(value) < math.inf else None
    elif isinstance(value, SEQUENCES) and (path := as_path(value)) is not None:
        yield own, path
    elif isinstance(value, dict) and all(isinstance(key, tuple) for key in value):
        # A table of costs or of parents, by cell.
        if is_number(plain(value.get(goal))) or goal not in value:
            yield from parts_of(value.get(goal), goal, own)
        else:
            yield own, chain(goal, lambda at: None if value.get(at) == at else value.get(at))
    elif as_point(value) and (links := list(filter(PARENT.fullmatch, dir(value)))):
        yield own, chain(value, lambda node: getattr(node, links[0]))
    elif name and as_point(value):
        costs = (member(value, each) for each in COSTS)
        yield from [(own, each) for each in costs if is_number(each)][:1]
    elif not name:
        members = value if isinstance(value, dict) else getattr(value, "__dict__", {})
        items = enumerate(value) if isinstance(value, SEQUENCES) else members.items()
        for key, each in list(items)[:MOST_PARTS]:
            yield from parts_of(each, goal, str(key))
