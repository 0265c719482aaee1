"""A hunt's walks find the faults of searches that repair their last result."""

import re
import sys

import pytest
from driver import ROOT, checked, pathrace, table, unsanitized, write

SOUND = (ROOT / "examples/replanner.py").read_text()
OFFSET = "self.offset += self.estimate(self.start, start)"
NOTICE = "changed.append((x, y))"
FAULTS = {
    "no key offset": {OFFSET: "pass"},
    "stale keys": {OFFSET: "pass", "if key < self.key(cell):": "if False:"},
    "raw floats": {
        "543339720, 768398401": "1.0, math.sqrt(2)",
        "COST_UNIT = 1000": "COST_UNIT = 1",
    },
    "openings": {NOTICE: "changed += [(x, y)] * (cost == 0)"},
    "a cached field": {NOTICE: "planner = None if cost else planner"},
}
# The same replanner, but it finds the changes by comparing whole boards.
COMPARES = {
    "            board, planner = Board(message), None\n": """\
            new = Board(message)
            if planner and (new.width, new.height) == (board.width, board.height):
                cells = [(x, y) for x in range(new.width) for y in range(new.height)]
                cells = [(*c, new.costs.get(c, COST_UNIT) / COST_UNIT) for c in cells
                         if new.costs.get(c, COST_UNIT) != board.costs.get(c, COST_UNIT)]
                message = {"type": "change", "cells": cells}
            else:
                board, planner = new, None
                continue
""",
    'elif message["type"] == "change"': 'if message["type"] == "change"',
}


def hunt(edits, solver, more, status):
    source = SOUND
    for right, wrong in edits.items():
        assert right in source
        source = source.replace(right, wrong)
    program = f"--program=mine={sys.executable} {write('mine.py', source)}"
    return pathrace(f"hunt --solver {solver} {more}", program, status=status).stdout


@unsanitized
@pytest.mark.parametrize("compares", [False, True])
@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_is_found_and_shrunk(fault, compares):
    edits = {**FAULTS[fault], **(COMPARES if compares else {})}
    solver = "mine" if compares else "mine:changes=yes"
    printed = hunt(edits, solver, "--moves octile --cases 5000 --max-size 8", 1)
    width, height = map(int, re.search(r"smallest: (\d+)x(\d+)", printed).groups())
    assert width * height <= 40
    rows = table("results/hunt/failures.csv")
    assert rows[1]["reason"] and rows[1]["follows"] == "1"
    checked(printed.splitlines()[-1], shell=True, status=1)


@pytest.mark.parametrize("more", ["--moves octile --costs 0.5,1,3", "--moves grid4 --reachable"])
def test_a_sound_replanner_is_not_accused(more):
    assert "no failure" in hunt({}, "mine:changes=yes", f"{more} --cases 1500 --max-size 9", 0)


def test_without_walls_or_costs_nothing_changes():
    hunt({NOTICE: "exit(1)"}, "mine:changes=yes", "--moves grid4 --cases 1500 --walls none", 0)
