import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest
from driver import checked, column, generate, pathrace, refused, run, solve, summary, table
from driver import wait_until, words, write
from searches import EIGHT, FAILS_SAME_CELL, HANGS, JAVASCRIPT, KNIGHT, NO_ESTIMATE, NO_WALLS
from searches import PROGRAM, PYTHON, SOLUTION, TEMPLATE, TOO_LONG, diagonal, python, variant

RETURNS = "return path[::-1]"
SIZES = ("len(grid) and 0 <= c < len(grid[0])", "ROW and 0 <= c < COL")
DEMO = """
import matplotlib.pyplot as plt
import not_installed
size = int(input("Size? "))
grid = [[0, 1, 0], [0, 1, 0], [0, 0, 0]]
open("demo ran", "w")
print(a_star(grid, (0, 0), (0, 2)))
while True:
    plt.show()
"""
NODES = (
    "import heapq\n",
    "import heapq\nclass Node:\n    def __init__(self, x, y):\n        self.x, self.y = x, y\n",
)
GRAPH = """
class SquareGrid:
    def __init__(self, width, height):
        self.width, self.height, self.walls = width, height, []
"""
CHESSBOARD = variant(KNIGHT, (", n)", ")"), ("<= n", "<= 8"))
BOUNDS = "0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != 1"
FOUR = "--cases 400 --max-size 12"


def check(source, line=FOUR, name="mine.py", call="", status=0):
    write(name, source)
    return pathrace(f"check {line}", name + call, status=status).stdout


def stated(printed):
    return next(line for line in printed.splitlines() if "pathrace check" in line)


# fmt: off
SOUND = {
    "textbook": (PYTHON, "a_star(grid, start, goal)' --moves grid4 --reading wall=1,free=0,points=row-col,origin=0,answer=path,path=whole,board=any"),
    "ends first, unnamed": (python(("a_star(grid, start, goal):", "a_star(p, q, z):\n    start, goal, grid = p, q, z")), "a_star(start, goal, grid)"),
    "xy": (python(("r, c = to", "c, r = to")), "points=xy"),
    "zero is a wall": (python(("!= 1", "!= 0")), "wall=0,"),
    "minus one": (python(("!= 1", "!= -1")), "wall=-1,"),
    "true": (python(("!= 1", "is not True")), "wall=true,"),
    "letters": (python(("!= 1", "!= 'X'")), "wall=X,"),
    "goal first": (python((RETURNS, "return path")), "path=reversed,"),
    "no start": (python((RETURNS, "return path[-2::-1]")), "path=no-start,"),
    "a cost": (python((RETURNS, "return costs[at]"), ("None", "float('inf')")), "answer=cost,"),
    "a tuple": (python((RETURNS, "return len(costs), path[::-1]")), "part=1,"),
    "a dictionary": (python((RETURNS, "return {'seen': list(costs), 'route': path[::-1]}")), "part=route,"),
    "parents": (python((RETURNS, "return parents | {start: None}, costs")), "answer=path"),
    "a sentence": (python(("None", "'No way'")), "answer=path"),
    "a raise": (python(("return None", "raise ValueError('no path')")), "answer=path"),
    "printed": (python((RETURNS, "return print(f'Path from {start} to {goal}:', *path[::-1], sep=' -> ')")), "answer=printed"),
    "printed bare": (python((RETURNS, "return print('The moves were:', *(f'{r}, {c}' for r, c in path[::-1]), sep='\\n')")), "answer=printed"),
    "a last node in a tuple": ("from types import SimpleNamespace\n" + python((RETURNS, "node = None\n            for x, y in path[::-1]:\n                node = SimpleNamespace(x=x, y=y, prevCell=node)\n            return node, 'found'")), "part=0,"),
    "its distance": ("from types import SimpleNamespace\n" + python((RETURNS, "return SimpleNamespace(x=at[0], y=at[1], dist=costs[at]), 'found'")), "answer=cost,part=0,"),
    "a class of graph": (GRAPH + python(("a_star(grid,", "a_star(graph,"), (BOUNDS, "0 <= r < graph.width and 0 <= c < graph.height and to not in graph.walls")), "with_fields(SquareGrid(width, height), walls=walls)"),
    "walls and no edges": (python(("a_star(grid, start, goal)", "a_star(start, goal, obstacles)"), (BOUNDS, "to not in obstacles")), "set(fenced_walls)"),
    "defaults": (python(("goal):\n    waiting", "goal, weight=1, show=False):\n    waiting")), "a_star(grid, start, goal)"),
    "a heuristic": (python(("goal):\n    waiting", "goal, heuristic):\n    waiting"), ("+ estimate(", "+ heuristic(")), "lambda"),
    "sizes in globals": ("ROW, COL = 9, 10\n" + python(SIZES), "afresh(COL=width, ROW=height)"),
    "inputs in globals": (python(("a_star(grid, start, goal)", "a_star()")) + "grid = [[0, 0, 1]] * 3\nstart, goal = (0, 0), (1, 1)\n", "afresh(goal=goal, grid=grid, start=start)"),
    "state in globals": ("parents, costs = {}, {}\n" + python(("waiting, costs, parents = [(0, start)], {start: 0}, {}", "waiting, costs[start] = [(0, start)], 0")), "afresh()"),
    "a fixed board": (python((SIZES[0], "10 and 0 <= c < 10")), "--board 10x10"),
    "a demo": (PYTHON + DEMO, "a_star(grid"),
    "a class of points": (python(NODES, ("    waiting, costs,", "    start, goal = (start.x, start.y), (goal.x, goal.y)\n    waiting, costs,"), (RETURNS, "return [Node(*each) for each in path[::-1]]")), "Node(start[0], start[1])"),
    "marks in the grid": (python(("a_star(grid, start, goal):", "a_star(grid):\n    where = {v: (r, c) for r, row in enumerate(grid) for c, v in enumerate(row)}\n    start, goal = where['S'], where['E']"), ("!= 1", "!= '#'")), "with_ends(grid"),
    "king": (python(EIGHT, NO_ESTIMATE), "--moves king"),
    "1.414": (python(EIGHT, NO_ESTIMATE, diagonal(1.414), (RETURNS, "return costs[at]")), "--moves octile-squeeze"),
    "1.7": (python(EIGHT, NO_ESTIMATE, diagonal("17 / 10"), (RETURNS, "return costs[at]")), "octile-squeeze:diagonal=1.7"),
    "one is no wall": (python(NO_WALLS, ("+ 1\n", "+ max(grid[r][c] == 1, 1)\n")), "--walls none"),
    "walls are dear": (python(NO_WALLS, ("+ 1\n", "+ 1 + 100 * grid[r][c]\n")), "--walls none"),
    "a Solution": (SOLUTION, "answer=cells,board=square --square --corners"),
    "a knight from 1": (KNIGHT, "origin=1,answer=cost,board=square --square --walls none"),
    "a chessboard": (CHESSBOARD, "--board 8x8"),
    "the plane": (variant(KNIGHT, ("knight_pos, target_pos, n):", "x, y):\n    knight_pos, target_pos = (0, 0), (x, y)"), (" and 1 <= x + a <= n and 1 <= y + b <= n", "")), "--board inf"),
}
SCRIPTS = {
    "exports nothing": (JAVASCRIPT + "console.log(findPath([[0]], [0, 0], [0, 0]));\nfor (;;) {}\n", "points=xy"),
    "a module": ("import fs from 'node:fs';\nimport chalk from 'absent';\n" + variant(JAVASCRIPT, ("function", "export default function")), "findPath(grid, start, goal)"),
    "wrapped": ("(function () {" + JAVASCRIPT + "module.exports = { findPath };\n})();", "findPath("),
    "objects": (variant(JAVASCRIPT, ("  const waiting", "  [start, goal] = [[start.x, start.y], [goal.x, goal.y]];\n  const waiting"), ("return path;", "return { path: path.map(([x, y]) => ({ x, y })) };")), "{x: start[0], y: start[1]}"),
    "constants": ("const COLS = 5;\n" + variant(JAVASCRIPT, ("grid[0].length", "COLS")), "afresh({COLS: width})"),
    "a site's queue": (variant(JAVASCRIPT, ("[[start]];", "new Queue([[start]]);"), ("for (const path of waiting) {", "while (!waiting.isEmpty()) {\n    const path = waiting.dequeue();"), ("waiting.push", "waiting.enqueue")), "findPath(grid"),
    "walls and no edges": (variant(JAVASCRIPT, ("(grid, start, goal) {", "(start, goal, walls) {\n  const shut = new Set(walls.map(String));"), ("to[0] >= 0 && to[0] < grid[0].length && grid[to[1]]?.[to[0]] === 0", "!shut.has(`${to}`)")), "fenced_walls"),
    "printed after its ends": (variant(JAVASCRIPT, ("return path;", "return console.log(`From (${start}) to (${goal}):`, path.map(String));"), ("return [];", "")), "answer=printed"),
    "a throw": (variant(JAVASCRIPT, ("return [];", "throw new Error('no path');")), "answer=path"),
    "a class": (variant(JAVASCRIPT, ("function findPath(grid, start, goal) {", "class Finder {\n  constructor(grid) { this.grid = grid; }\n  async search(start, goal) {\n  const grid = this.grid;")) + "}\n", "new Finder(grid).search(start, goal)"),
}
FAULTY = {
    "greedy": (python(TOO_LONG), "suboptimal"),
    "manhattan on eight": (python(EIGHT, diagonal("2 ** 0.5")), "wrong under every one"),
    "swapped sides": (python((SIZES[0], "len(grid[0]) and 0 <= c < len(grid)")), "IndexError: list index out of range, at mine.py:20"),
    "hangs": (python(HANGS), "no answer within 1 s"),
    "start is the goal": (python(FAILS_SAME_CELL), "start = goal: "),
    "wrong on 2x2": (variant(SOLUTION, ("        waiting =", "        if n == 2:\n            return 1\n        waiting =")), "smallest: 2x2"),
    "a stale cache": ("known = {}\n" + python(("    waiting, costs,", "    if (start, goal, len(grid)) in known:\n        return known[start, goal, len(grid)]\n    waiting, costs,"), (RETURNS, "return known.setdefault((start, goal, len(grid)), path[::-1])")), "but only after"),
}
# fmt: on


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_search_passes_as_it_stands(name):
    source, expected = SOUND[name]
    printed = check(source, "--cases 400" + " --max-size 12" * ("--board 1" not in expected))
    assert expected in stated(printed) and "no failure" in printed
    assert not Path("demo ran").exists() and not Path("__pycache__").exists()


@pytest.mark.parametrize("name", SCRIPTS)
def test_so_does_one_in_javascript(name):
    source, expected = SCRIPTS[name]
    assert expected in stated(check(source, name="mine.js"))


@pytest.mark.parametrize("name", FAULTY)
def test_a_faulty_search_is_caught_and_its_commands_fail_again(name):
    source, expected = FAULTY[name]
    printed = check(source, "--cases 1500 --max-size 12", status=1)
    assert expected in " ".join(printed.split()) and table("results/check/failures.csv")
    for command in re.findall(r"^ +(\S*pathrace (?:solve|run) .*)", printed, re.MULTILINE):
        assert "is called and read as" not in checked(command, shell=True, status=1).stderr


def test_the_stated_command_gives_the_same_verdict():
    printed = check(python(EIGHT, diagonal(1.4)), "--cases 900", status=1)
    again = checked(stated(printed), shell=True, status=1).stdout
    assert stated(again) == stated(printed)
    assert re.findall("smallest: .*", again) == re.findall("smallest: .*", printed)


def test_a_rough_diagonal_is_a_rule_of_its_own():
    source = python(EIGHT, NO_ESTIMATE, diagonal(1.4))
    passed = " ".join(check(source, "--cases 700 --max-size 13").split()).split("It passed under ")[
        1
    ]
    assert "octile-squeeze:diagonal=1.4." in passed and "octile-squeeze," not in passed
    check(source, "--cases 700 --max-size 13 --moves octile-squeeze", status=1)


def test_it_says_what_it_stubbed_and_supplied():
    assert "matplotlib, not_installed." in check(PYTHON + DEMO)
    assert "List, deque, product." in check(SOLUTION)


def test_a_notebook_and_a_numpy_array():
    pytest.importorskip("numpy")
    search = python(("grid[r][c]", "grid[r, c]"), ("len(grid[0])", "grid.shape[1]"))
    cells = ["%matplotlib inline\n!pip install x", search, "def half(:"]
    notebook = {"cells": [{"cell_type": "code", "source": each.splitlines(True)} for each in cells]}
    assert "numpy.array(grid)" in check(json.dumps(notebook), name="mine.ipynb")


def test_a_slow_search_is_not_accused():
    slow = python(
        ("    while waiting:\n", "    while waiting and (len(grid) < 9 or sum(range(10**10))):\n")
    )
    assert "that is no finding" in check(slow, "--cases 1500 --max-size 12 --square")


@pytest.mark.parametrize(
    "source, expected",
    [
        ("print(int(input()))", "it has no function"),
        ("print 'old'", "mine.py:1: it is not Python 3"),
        (python((RETURNS, "return True")), "if it paints its path"),
        ("def bfs(grid, start):\n    print('at', len(grid) - 1)", "cannot tell how"),
        (python((RETURNS, "return True")), "One call returned True"),
        (python(("costs[to], p", "costs[to] += 1; _, p")), "KeyError"),
        ("scale = int(input())\n" + python(("+ 1\n", "+ scale\n")), "afresh(scale=VALUE)"),
        (python(("import heapq", "import fastheap as heapq")), "needs the module fastheap"),
        (python(("len(grid[0])", "grid.width")) + "class Grid: pass", "a_star(Grid(grid), start"),
    ],
)
def test_code_that_cannot_be_called_gets_no_verdict(source, expected):
    write("mine.py", source)
    assert expected in refused("check mine.py")
    assert not Path("results").exists()


def test_the_two_ends_alone_are_not_taken_for_a_path():
    write("mine.py", "def moves(start, goal):\n    print('Start', start, 'goal', goal)")
    assert "cannot tell how" in refused("check mine.py:moves")


def test_a_call_can_be_named_or_stated():
    both = python(TOO_LONG) + python(("a_star", "bfs"), NO_ESTIMATE)
    assert "Not checked, unless named as FILE:NAME: bfs." in check(both, "--cases 1500", status=1)
    check(both, call=":bfs")
    own = python(
        ("a_star(grid,", "a_star(graph,"),
        ("    waiting, c", "    grid = graph['cells']\n    waiting, c"),
    )
    check(own, call=":a_star({'cells': grid}, start, goal)")
    assert "no function 'other'" in refused("check mine.py:other")
    assert "unknown points 'yx'" in refused("check mine.py --reading points=yx")


def test_a_call_may_reach_into_a_result_that_is_none():
    source = python((RETURNS, "return [path[::-1]]"))
    assert "unreachable: 0 of" in check(source, call=":a_star(grid, start, goal)[0]")
    script = variant(JAVASCRIPT, ("return path;", "return { path };"), ("return [];", "return;"))
    assert "unreachable: 0 of" in check(
        script, name="a.js", call=":findPath(grid, start, goal).path"
    )
    write("mine.py", PYTHON)
    assert "in the call and not in the file" in refused(
        "check 'mine.py:a_star(grid, start, goal).x'"
    )


def test_a_stated_board_is_not_second_guessed():
    short = variant(CHESSBOARD, ("<= 8", "<= 7"))
    assert "That size is 7x7" in check(short, "--cases 400")
    assert "missed" in check(short, "--cases 400 --board 8x8", status=1)
    write("class/short.py", short)
    write("class/right.py", CHESSBOARD)
    pathrace("mark class --moves knight --board 8x8 --walls none --cases 400")
    assert column(table("results/marks/marks.csv"), "score") == ["100", "0"]
    assert "cannot take the size" in refused("check mine.py --board 8x8 --reading board=7x7")
    write("mine.py", KNIGHT)
    assert "cannot take the size" in refused("check mine.py --board 8x5")


def test_a_stated_reading_is_not_second_guessed():
    reading = "--reading wall=1,free=0,points=row-col,origin=0,answer=path --moves grid4"
    assert "wall" in check(python(NO_WALLS), f"{FOUR} {reading}", status=1).split("invalid")[1]


def test_a_free_cell_holds_its_cost():
    source = python(("!= 1", "!= 0"), ("+ 1\n", "+ grid[r][c]\n"))
    assert "wall=0,free=1" in check(source, f"{FOUR} --costs 1,2,5")
    check(python(("!= 1", "!= 0")), f"{FOUR} --costs 1,2,5", status=1)


def test_a_missing_interpreter_is_named():
    write("mine.js", JAVASCRIPT)
    assert "under node, which was not found" in refused("check mine.js", env={"PATH": "/none"})


def test_functions_are_solvers_and_skip_what_they_cannot_take():
    write("mine.py", PYTHON)
    write("corner.py", SOLUTION)
    assert solve("--grid '.#./...' --from 0,0 --to 2,0 --function a=mine.py")["cost"] == 4
    write("cases.csv", "grid,start_x,start_y,goal_x,goal_y\n../..,0,0,1,1\n../..,1,0,0,1\n")
    rows = run("cases.csv --moves king --function a=corner.py --solvers a")
    assert column(rows, "verdict") == ["optimal", "skipped"]
    assert "answer=cells" in summary()["user_code"]["a"]
    assert "no failure" in pathrace(f"hunt --moves grid4 {FOUR} --function a=mine.py").stdout


def test_a_resumed_run_does_not_guess_again():
    logs = (
        "    waiting, costs,",
        "    print(len(grid), file=open('asked', 'a'))\n    while len(grid) == 9 and os.path.exists('wait'):\n        pass\n    waiting, costs,",
    )
    write("mine.py", "import os\n" + python(logs))
    generate("random --board 9x9 --moves grid4 --count 20")
    line = "run cases.csv --no-plots --function a=mine.py --solvers a"
    write("wait", "")
    with subprocess.Popen(words(line)) as process:
        wait_until(lambda: Path("asked").exists() and "9" in Path("asked").read_text())
        process.send_signal(signal.SIGKILL)
    os.remove("wait")
    os.remove("asked")
    assert "Resuming" in pathrace(line + " --resume").stderr
    assert set(Path("asked").read_text().split()) == {"9"}


def test_a_program_that_reads_a_case():
    write("template.txt", TEMPLATE)
    line = r"--template template.txt --answer 'Moves: (\d+)' --cases 60"
    assert "--moves grid4" in stated(check(PROGRAM, line))
    printed = check(variant(PROGRAM, ("{steps}", "{max(steps, 1)}")), line, status=1)
    assert "it printed: Moves: 1" in printed
    checked(printed.splitlines()[-1], shell=True, status=1)
    write("template.txt", "{width} {rows}")
    assert "template.txt:1: '{rows}'" in refused("check mine.py --template template.txt")
