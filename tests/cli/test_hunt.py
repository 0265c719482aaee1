import re
import signal
import subprocess
from pathlib import Path

import pytest
from driver import checked, column, faulty, pathrace, run, table, unsanitized, wait_until, words
from driver import write
from searches import EIGHT, FAILS_SAME_CELL, NO_ESTIMATE, PYTHON, TOO_LONG, python


def size_of(row):
    rows = row["grid"].split("/")
    return (len(rows[0]), len(rows)) if row["grid"] else (int(row["width"]), int(row["height"]))


def size_of_failure(rows, kind):
    """A row that changes a board leaves its size to an earlier row."""
    so_far = rows[: column(rows, "id").index(f"mine: {kind}") + 1]
    return size_of([row for row in so_far if row["grid"] or row["width"]][-1])


def hunt(line, program, status=1):
    done = pathrace(f"hunt {line}", program, status=status)
    if status == 1:
        checked(done.stdout.splitlines()[-1], shell=True, status=1)
    return done.stdout, table("results/hunt/failures.csv")


@unsanitized
@pytest.mark.parametrize(
    "fault, options, kind, most_cells",
    [
        ("manhattan", "--moves octile", "ordinary", 15),
        ("first-meeting", "--moves octile", "ordinary", 16),
        ("no-update", "--moves grid4", "ordinary", 30),
        ("squeezes", "--moves octile-cut", "unreachable", 4),
        ("assumes-square", "--moves grid4", "ordinary", 2),
        ("start-is-goal", "--moves grid4", "start = goal", 1),
        ("blocked-start", "--moves grid4 --blocked-ends", "unreachable", 2),
        ("nearest-instead", "--moves grid4", "unreachable", 4),
        ("crashes-if-walled-off", "--moves grid4", "unreachable", 4),
        ("counts-squares", "--moves knight", "ordinary", 6),
        ("only-forward", "--moves knight", "ordinary", 6),
        ("plane-formula", "--moves knight --board 8x8 --walls none --cases 4096", "ordinary", 64),
        ("euclidean", "--moves knight", "ordinary", 48),
        ("wrong-leg", "--moves horse", "ordinary", 6),
        ("stops-on-generate", "--moves octile", "ordinary", 48),
        ("stale-state", "--moves grid4", "ordinary", 3),
        ("stale-board", "--moves grid4 --cases 3000", "ordinary", 16),
        ("1.4-stated", "--moves octile", "ordinary", 4),
        # By its paths alone, 1.4 shows only where ten diagonals rival fourteen steps.
        ("1.4", "--moves octile", "ordinary", 78),
        ("1.4", "--moves octile-squeeze --cases 2000", "ordinary", 52),
        ("1.41", "--moves octile-cut --cases 2000", "ordinary", 140),
        ("1.5", "--moves octile --cases 20000", "ordinary", 36),
    ],
)
def test_each_fault_is_found_and_shrunk(fault, options, kind, most_cells):
    _, rows = hunt("--cases 1200 " + options, faulty(fault))
    width, height = size_of_failure(rows, kind)
    assert width * height <= most_cells


@unsanitized
@pytest.mark.parametrize(
    "fault, options",
    [
        ("ignores-costs", "--moves octile --costs 0.5,1,3"),
        ("unscaled", "--moves grid4 --costs 0.5,1"),
        ("times-the-cell", "--moves grid4 --costs 1,3"),
        ("manhattan", "--moves hex-odd-r"),
        ("wrong-parity", "--moves hex-odd-r"),
        ("cached", "--moves grid4"),
        ("cached-by-size", "--moves octile"),
    ],
)
def test_faults_of_games_are_found_and_shrunk(fault, options):
    printed, rows = hunt(f"{options} --cases 1500", faulty(fault))
    width, height = size_of_failure(rows, "ordinary")
    assert width * height <= 30
    assert ("the earlier board" in printed) == fault.startswith("cached")


@unsanitized
@pytest.mark.parametrize(
    "fault, moves, most",
    [("never-behind", "knight", 2), ("positive-only", "knight", 2), ("in-a-box", "grid4", 402)],
)
def test_faults_on_the_plane_are_found_and_shrunk(fault, moves, most):
    row = hunt(f"--board inf --moves {moves} --cases 690 --timeout 0.5", faulty(fault))[1][0]
    assert row["width"] == "inf"
    assert max(abs(int(row[f"{end}_{axis}"])) for end in ["start", "goal"] for axis in "xy") <= most


def test_being_slow_on_a_far_goal_is_a_note():
    line = "--board inf --moves king --cases 900 --max-expansions 20000"
    printed, rows = hunt(line, "--solver=bfs", status=0)
    assert "that is no finding" in printed and rows == []
    assert "that is no finding" not in hunt(line + " --max-size 30", "--solver=bfs", status=0)[0]


@pytest.mark.parametrize("moves", ["octile", "horse --costs 0.5,1,3", "hex-even-q"])
def test_the_built_in_solvers_survive_a_hunt(moves):
    solvers = "biastar,biastar:landmarks,idastar,dfs" + ",hubs" * (moves == "octile")
    line = f"--moves {moves} --cases 1500 --max-size 20 --max-expansions 20000"
    assert hunt(line, f"--solvers={solvers}", status=0)[0].count("no failure") >= 4


def test_a_clean_hunt_says_what_it_did_not_try():
    printed, _ = hunt("--cases 99 --blocked-ends", "--solver=astar", status=0)
    assert "not tried: costs (--costs 0.5,1,3), the plane (--board inf)\n" in printed


@pytest.mark.parametrize(
    "moves", ["grid4", "octile", "octile-cut", "king", "knight", "horse", "hex-odd-r --costs 0.5,2"]
)
def test_a_sound_solver_is_cleared(moves):
    assert hunt(f"--moves {moves} --cases 2500", faulty("none"), status=0)[1] == []


@unsanitized
@pytest.mark.parametrize(
    "moves, solver",
    [
        ("grid4", faulty("caps-expansions")),
        ("grid4", faulty("gives-up-late")),
        ("grid4", faulty("byte-costs")),
        ("octile", "--solver=astar:weight=1.01:promise=optimal"),
    ],
    ids=["a cap", "a late cap", "byte costs", "a weight of 1.01"],
)
def test_faults_that_need_a_long_search_are_found(moves, solver):
    assert "ordinary" in hunt(f"--moves {moves} --cases 2000", solver)[1][0]["id"]


def test_a_program_that_cannot_start_gets_one_message():
    printed, rows = hunt("", "--program=mine=no-such-program")
    assert printed.count("not found") == len(rows) == 1


def test_start_equal_to_goal_does_not_hide_a_real_fault():
    printed, rows = hunt("--cases 2000", faulty("counts-squares"))
    assert column(rows, "id") == ["mine: ordinary", "mine: start = goal"]
    assert "unreachable: 0 of" in printed


def test_an_earlier_query_is_kept():
    printed, rows = hunt("--moves grid4 --cases 300", faulty("stale-state"))
    assert "but only after" in printed
    assert column(rows, "follows")[:2] == ["", "1"]
    run("results/hunt/replay/failures.csv", faulty("stale-state"), out="again", status=1)


def test_a_clean_hunt_keeps_the_last_ones_cases():
    _, found = hunt("--cases 500", faulty("only-forward"))
    assert hunt("--cases 500", faulty("none"), status=0)[1] == found


def test_the_first_illegal_move_is_named_and_both_paths_drawn():
    printed, _ = hunt("--moves octile --cases 2500", faulty("squeezes"))
    assert "cuts the corner of a wall" in printed and "an optimal path" in printed


def test_a_hang_ends_its_kind():
    printed, rows = hunt("--cases 500 --timeout 0.3", faulty("hangs-if-walled-off"))
    assert column(rows, "id") == ["mine: unreachable"] and "no answer within" in printed


def scripted(source):
    """A program made of a search that takes rows of 0 and 1, and (row, column) ends."""
    loop = """
import json, sys
for line in map(json.loads, sys.stdin):
    if line["type"] == "board":
        grid = [[int(c == "#") for c in r] for r in line["rows"] or ["." * line["width"]] * line["height"]]
    elif skips(grid):
        print('{"skip":true}', flush=True)
    else:
        path = a_star(grid, tuple(line["start"][::-1]), tuple(line["goal"][::-1]))
        print(json.dumps({"path": path and [p[::-1] for p in path]}), flush=True)
"""
    write("mine.py", "skips = lambda grid: False\n" + source + loop)
    return "--program=mine=python3 mine.py"


def test_a_hang_hides_no_wrong_answer_on_a_smaller_board():
    hangs = (
        "    waiting, c",
        "    while len(grid) * len(grid[0]) == 20 and start == (3, 3):\n        pass\n    waiting, c",
    )
    printed, rows = hunt(
        "--moves grid4 --cases 8000 --timeout 0.1", scripted(python(TOO_LONG, hangs))
    )
    assert column(rows, "id")[:2] == ["mine: ordinary", "mine: ordinary, a hang"]
    tried = [int(each.replace(",", "")) for each in re.findall(r" of ([\d,]+) failed", printed)]
    assert tried[2] < tried[0] / 5


def test_a_late_hang_has_its_full_timeout_and_no_word_of_flushing():
    printed, _ = hunt("--cases 200 --timeout 0.6 --max-size 2", faulty("hangs-if-walled-off"))
    assert "no answer within 0.6 s" in printed and "flush" not in printed


def test_skips_are_counted_and_a_short_hunt_has_a_goal_out_of_reach():
    program = scripted(PYTHON + "skips = lambda grid: len(grid) != 4 or len(grid[0]) != 4\n")
    printed, _ = hunt("--moves grid4 --cases 500", program, status=0)
    assert "it skipped" in printed and "Too few cases" in printed
    printed, _ = hunt("--moves grid4 --cases 3", "--solver=bfs", status=0)
    assert "unreachable: 0 of 2" in printed


def test_a_hinted_rule_is_tried_before_it_is_named():
    line = "--moves octile-squeeze --cases 3000 --max-size 8"
    assert "diagonal=1" in hunt(line, scripted(python(EIGHT, NO_ESTIMATE)))[0]
    not_at_home = scripted(python(EIGHT, NO_ESTIMATE, FAILS_SAME_CELL))
    assert "would explain" not in hunt(line, not_at_home)[0]


def test_square_and_corners_hold_while_shrinking():
    row = hunt("--moves octile --square --corners --cases 1500", faulty("manhattan"))[1][0]
    side = size_of(row)[0]
    ends = [int(row[f"{end}_{axis}"]) for end in ["start", "goal"] for axis in "xy"]
    assert size_of(row) == (side, side) and ends == [0, 0, side - 1, side - 1] and side <= 6


def test_the_confines_hold_while_shrinking():
    line = "--min-size 6x7 --max-size 9 --walls none --reachable --cases 3000"
    _, rows = hunt(line, faulty("plane-formula"))
    assert [(size_of(row), row["grid"]) for row in rows] == [((6, 7), "")]


def test_the_same_seed_gives_the_same_result():
    line = "--moves octile --cases 4000 --seed 5"
    assert hunt(line, "--heuristic=h=dx+dy") == hunt(line, "--heuristic=h=dx+dy")


def test_an_interrupted_hunt_keeps_what_it_found_and_dies_of_the_signal():
    program = faulty("assumes-square").replace("mine=", "mine=tee -a sent | ")
    line = words("hunt --moves grid4 --seconds 600", program)
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        wait_until(lambda: Path("sent").exists() and Path("sent").stat().st_size > 100000)
        process.send_signal(signal.SIGINT)
        printed = process.stdout.read()
    assert process.returncode == -signal.SIGINT and "FAILS" in printed
    assert "mine: ordinary" in column(table("results/hunt/failures.csv"), "id")


def test_seconds_end_a_hunt():
    assert "no failure" in hunt("--seconds 0.2", "--solvers=bibfs", status=0)[0]
