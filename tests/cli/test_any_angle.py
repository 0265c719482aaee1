import json
import math
import re
from pathlib import Path

import pytest
from driver import ROOT, checked, column, generate, pathrace, refused, replying, run, solve, table
from driver import unsanitized, write

ROOT_TWO = math.sqrt(2)
# A search over the cells' centres, with a test of sight that the variants spoil.
THETA = """
import heapq, math

def is_free(grid, x, y):
    return 0 <= y < len(grid) and 0 <= x < len(grid[0]) and grid[y][x] == 0

def sees(grid, a, b):
    (x, y), dx, dy = a, abs(b[0] - a[0]), abs(b[1] - a[1])
    sx, sy, i, j = (1 if b[0] > x else -1), (1 if b[1] > y else -1), 0, 0
    while (x, y) != b:
        turn = (2 * i + 1) * dy - (2 * j + 1) * dx
        if turn == 0 and not (is_free(grid, x + sx, y) or is_free(grid, x, y + sy)):
            return False
        if turn <= 0:
            x, i = x + sx, i + 1
        if turn >= 0:
            y, j = y + sy, j + 1
        if not is_free(grid, x, y):
            return False
    return True

def theta_star(grid, start, goal):
    waiting, costs, parents, closed = [(0, start)], {start: 0}, {start: start}, set()
    while waiting:
        at = heapq.heappop(waiting)[1]
        if at == goal:
            path = [at]
            while path[-1] != start:
                path.append(parents[path[-1]])
            return path[::-1]
        closed.add(at)
        for to in [(at[0] + 1, at[1]), (at[0] - 1, at[1]), (at[0], at[1] + 1), (at[0], at[1] - 1)]:
            if is_free(grid, *to) and to not in closed:
                parent = parents[at] if sees(grid, parents[at], to) else at
                if costs[parent] + math.dist(parent, to) < costs.get(to, math.inf):
                    costs[to], parents[to] = costs[parent] + math.dist(parent, to), parent
                    heapq.heappush(waiting, (costs[to] + math.dist(to, goal), to))
"""
SAMPLED = """
def sees(grid, a, b):
    count = max(abs(b[0] - a[0]), abs(b[1] - a[1]), 1) * SAMPLES
    along = lambda k, i: math.floor(a[k] + (b[k] - a[k]) * i / count + 0.5)
    return all(is_free(grid, along(0, i), along(1, i)) for i in range(count))
"""
SIDES = "is_free(grid, x + sx, y) or is_free(grid, x, y + sy)"
SMOOTHER = (
    THETA.split("def theta_star")[0].replace(SIDES, "True").replace("def sees", "def slips")
    + """
def theta_star(grid, start, goal, search=theta_star):
    rest, path = search(grid, start, goal), [start]
    while rest and path[-1] != goal:
        later = rest[rest.index(path[-1]) + 1 :]
        path.append(next(to for to in later[::-1] if slips(grid, path[-1], to)))
    return rest and path
"""
)
FAULTS = {
    "Bresenham's line": THETA + SAMPLED.replace("SAMPLES", "1"),
    "samples": THETA + SAMPLED.replace("SAMPLES", "4"),
    "a squeeze": THETA + SMOOTHER,
    "its last node": THETA.replace(
        "        if at == goal:",
        "        if at != start and not waiting:\n            break\n        if at == goal:",
    ),
}
READING = "--reading wall=1,free=0,points=xy,origin=0,answer=path,path=whole,board=any"


def judged(grid, ends, path, options=""):
    line = f"--grid '{grid}' --moves any-angle{options} --from {ends[0]} --to {ends[1]}"
    done = pathrace(f"solve --json {line}", replying(json.dumps({"path": path})), status=None)
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    "grid, ends, options, length",
    [
        (".../.#.", ("0,0", "2,1"), "", math.hypot(1.5, 0.5) + ROOT_TWO / 2),
        (".../.#.", ("0,0", "2,1"), ":ends=corner", math.sqrt(5)),
        (".#./...", ("0,0", "2,0"), "", 1 + ROOT_TWO),
        (".#./...", ("0,0", "2,0"), ":ends=corner", 2 + ROOT_TWO),
        (".#/#.", ("0,0", "1,1"), "", None),
        (".#/#.", ("0,0", "1,1"), ":ends=corner", None),
        (".#/#.", ("0,0", "1,1"), ":squeeze=yes", ROOT_TWO),
        ("#./.#", ("0,1", "1,0"), ":ends=corner:squeeze=yes", 2),
        ("..../..#./.#../....", ("1,1", "2,2"), "", 2 + ROOT_TWO),
    ],
)
def test_lengths_worked_out_by_hand(grid, ends, options, length):
    line = f"--grid '{grid}' --moves any-angle{options} --from {ends[0]} --to {ends[1]}"
    for answer in solve(line + " --solver astar,dijkstra,hubs"):
        assert answer["optimal"] == answer["cost"] == (length and pytest.approx(length, abs=1e-8))


# fmt: off
@pytest.mark.parametrize(
    "grid, ends, path, options, expected",
    [
        (".../...", ("0,0", "2,1"), [[0, 0], [2, 1]], "", "optimal"),
        (".../.#.", ("0,0", "2,1"), [[0, 0], [2, 1]], "", "segment 1, from (0,0) to (2,1), enters the wall at (1,1)"),
        (".../.#.", ("0,0", "2,1"), [[0, 0], [1.5, 0.5], [2, 1]], "", "optimal"),
        (".../.#.", ("0,0", "2,1"), [[0, 0], [1.4999996, 0.5000004], [2, 1]], "", "optimal"),
        (".../.#.", ("0,0", "2,1"), [[0, 0], [1.49999, 0.50001], [2, 1]], "", "enters the wall at (1,1)"),
        (".../.#.", ("0,0", "2,1"), [[0, 0], [2, 0], [2, 1]], "", "suboptimal"),
        (".../...", ("0,0", "2,0"), [[0, 0], [1, -0.6], [2, 0]], "", "leaves the board"),
        (".#./.#./...", ("0,0", "2,0"), [[0, 0], [0, 0.5], [2, 0.5], [2, 0]], "", "runs between the walls at (1,0) and (1,1)"),
        (".#./.#./...", ("0,0", "2,0"), [[0, 0], [0.1, 0.5], [2, 0.5], [2, 0]], "", "between the walls"),
        (".#/#.", ("0,0", "1,1"), [[0, 0], [1, 1]], "", "the corner between the walls at (1,0) and (0,1)"),
        (".#/#.", ("0,0", "1,1"), [[0, 0], [0.5, 0.5], [1, 1]], "", "segment 2"),
        (".#/#.", ("0,0", "1,1"), [[0, 0], [0.3, 0.3], [1, 1]], "", "the corner between"),
        (".#/#.", ("0,0", "1,1"), [[0, 0], [1, 1]], ":ends=corner", "must squeeze into the goal's cell"),
        ("../.#/#.", ("0,0", "0,1"), [[0, 0], [0.5, 1.5], [0, 1]], "", "suboptimal"),
    ],
)
# fmt: on
def test_what_the_judge_says_of_a_path(grid, ends, path, options, expected):
    answer = judged(grid, ends, path, options)
    assert expected == answer["verdict"] or (
        answer["verdict"] == "invalid" and expected in answer["reason"]
    )
    assert answer["failed"] == (answer["verdict"] == "invalid")


def test_a_bare_cost_is_held_to_the_least_length():
    line = "--board 3x2 --moves any-angle --from 0,0 --to 2,1"
    assert solve(line, replying('{"cost":2.24}'))["verdict"] == "optimal"
    assert solve(line, replying('{"cost":2.41}'), status=1)["verdict"] == "suboptimal"
    assert not solve(line + " --solver mine:promise=1.1", replying('{"cost":2.41}'))["failed"]


def test_hints_name_the_rule_and_its_options():
    leg = replying('{"path":[[0,0],[2,1]]}')
    assert (
        "any-angle"
        in solve("--board 3x2 --moves octile --from 0,0 --to 2,1", leg, status=1)["hints"][0]
    )
    assert "ends=corner" in judged(".../.#.", ("0,0", "2,1"), [[0, 0], [2, 1]])["hints"][0]
    assert "squeeze=yes" in judged(".#/#.", ("0,0", "1,1"), [[0, 0], [1, 1]])["hints"][0]


@pytest.mark.parametrize(
    "options", ["", ":ends=corner", ":squeeze=yes", ":ends=corner:squeeze=yes"]
)
def test_the_built_in_solvers_survive_a_hunt(options):
    line = f"hunt --moves any-angle{options} --cases 2500 --max-size 30 --blocked-ends"
    printed = pathrace(line, "--solvers=default,dijkstra,hubs,astar:weight=2").stdout
    assert printed.count("no failure") == 7


def test_hubs_without_room_for_labels_gives_the_same_lengths():
    generate("map --board 330x330 --wall-percent 25", "map.txt")
    generate("random --map map.txt --moves any-angle --count 40")
    assert set(column(run("cases.csv --solvers hubs --strict"), "expanded")) != {"0"}


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("fault", [*FAULTS, "promise=optimal"])
def test_each_fault_is_found_and_shrunk(fault, seed):
    write("mine.py", FAULTS.get(fault, THETA))
    line = f"hunt --moves any-angle --cases 900 --max-size 9 --seed {seed} {READING}"
    line += " --function 'mine=mine.py:theta_star(grid, start, goal)'"
    printed = pathrace(line + f" --solver mine:{fault}" * ("=" in fault), status=1).stdout
    width, height = map(int, re.search(r"smallest: (\d+)x(\d+)", printed).groups())
    assert width * height <= 30
    checked(printed.splitlines()[-1], shell=True, status=1)


@pytest.mark.parametrize("source", [THETA, THETA.replace(SIDES, SIDES.replace(" or ", " and "))])
def test_check_knows_such_code_and_clears_it(source):
    write("mine.py", source)
    assert (
        "--moves any-angle --reading" in pathrace("check mine.py --cases 900 --max-size 12").stdout
    )


def test_check_catches_a_line_of_sight_that_clips():
    write("mine.py", FAULTS["Bresenham's line"])
    assert (
        "under any-angle: FAILS"
        in pathrace("check mine.py --cases 900 --max-size 12", status=1).stdout
    )


def test_rows_defaults_and_refusals():
    generate("map --board 20x20", "map.txt")
    generate("random --map map.txt --moves any-angle:ends=center --expected --reachable --count 9")
    rows = run("cases.csv --save-baseline base.txt")
    assert column(rows, "solver")[:5] == ["astar", "theta", "lazy-theta", "smoothed", "astar"]
    assert {(row["moves"], row["truth"]) for row in rows} == {("any-angle", "dijkstra")}
    run("cases.csv --baseline base.txt")
    far = solve("--board inf --moves any-angle --from 0,0 --to 300000000,400000000")
    assert (far["cost"], far["steps"], far["verdict"]) == (5e8, 1, "optimal")
    assert "no terrain costs" in refused(
        "solve --grid .a. --legend a=3 --moves any-angle --from 0,0 --to 2,0"
    )
    assert "it finds no any-angle paths" in refused("run cases.csv --solvers jps")
    assert "unknown option 'charge'" in refused("list --moves any-angle:charge=mean")


def test_a_scenarios_lengths_count_only_when_vouched_for():
    write("a.map", "type octile\nheight 2\nwidth 3\nmap\n...\n.@.\n")
    write("a.scen", "version 1\n0\ta.map\t3\t2\t0\t0\t2\t1\t2.236067977\n")
    line = "a.scen --moves any-angle:ends=corner --solvers astar"
    assert "lengths are unused" in pathrace(f"run {line} --no-plots").stderr
    assert column(run(line + " --truth expected"), "truth") == ["expected"]


def test_a_program_is_told_the_options():
    program = "--program=mine=head -n 1 >told; echo '{\"skip\":true}'"
    pathrace(
        "solve --board 2x2 --moves any-angle:squeeze=yes --from 0,0 --to 1,1", program, status=None
    )
    told = json.loads(Path("told").read_text())
    assert (told["moves"], told["ends"], told["squeeze"]) == ("any-angle", "centre", True)


def test_pictures_mark_the_segment_and_its_wall():
    line = "solve --grid .../.#. --moves any-angle --from 0,0 --to 2,1 --svg a.svg"
    assert "\n. X G\n" in pathrace(line, replying('{"path":[[0,0],[2,1]]}'), status=1).stdout
    picture = Path("a.svg").read_text()
    assert '<rect class="crossed" x="1" y="1"' in picture and 'd="M0.5 0.5L2 1L2.5 1.5"' in picture
    assert "(0,0) (1.5,0.5) (2,1)" in pathrace(line + " --trace a.csv").stdout
    assert [(row["x"], row["y"]) for row in table("a.csv")][-1] == ("1.5", "0.5")


def test_audit():
    line = "audit --grid ..../.#../.... --moves any-angle --only euclidean,octile --json"
    euclidean, octile = json.loads(pathrace(line, status=1).stdout)
    assert (euclidean["admissible"], euclidean["consistent"]) == (True, None)
    assert (octile["admissible"], octile["consistent"]) == (False, False)


ENTRY = """
#include <string>
#include <vector>
struct xyLoc { double x, y; };
inline void PreprocessMap(const std::vector<bool> &, int, int, const std::string &) {}
inline void *PrepareForSearch(const std::vector<bool> &, int, int, const std::string &) { return nullptr; }
inline bool GetPath(void *, xyLoc start, xyLoc goal, std::vector<xyLoc> &path) {
    path = {start, {1.25, 0.5}, goal};
    return true;
}
"""


@unsanitized
def test_an_entry_to_the_any_angle_track_answers_in_real_points():
    write("Entry.h", ENTRY)
    adapter = ROOT / "examples/gppc/any_angle.cpp"
    checked(
        [
            "c++",
            "-std=c++17",
            "-shared",
            "-fPIC",
            f"-I{ROOT}/include",
            "-I.",
            adapter,
            "-o",
            "entry.so",
        ]
    )
    line = "--plugin entry.so --from 0,0 --to 2,1 --moves any-angle:ends=corner --grid"
    assert solve(line + " .../...")["cost"] == pytest.approx(
        math.hypot(1.25, 0.5) + math.hypot(0.75, 0.5)
    )
    assert "enters the wall at (1,0)" in solve(line + " .#./...", status=1)["reason"]
