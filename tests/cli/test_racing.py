"""Other people's solvers: plug-ins, competition entries, and programs that prepare."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from driver import ROOT, checked, column, generate, pathrace, refused, run, solve, summary, table
from driver import unsanitized, wait_until, words, write

HEAD = """#include <pathrace_plugin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static pr_plugin_point ends[2];
static int held;
static char fixed[30 << 20];
static void *prepare(const pr_plugin_board *board) { void *state = ends; %s; return state; }
static void release(void *state) { held--; if (state != ends) free(state); }
static void solve(void *state, pr_plugin_point start, pr_plugin_point goal, pr_plugin_answer *answer) {
    ends[0] = start, ends[1] = goal, answer->points = ends, answer->length = 2; %s; }
static const pr_plugin_solver solvers[] = {{"mine", prepare, solve, release}};
const pr_plugin_solvers pathrace_solvers = {PR_SOLVERS_VERSION, 1, solvers};
"""
CASES = "moves,width,height,start_x,start_y,goal_x,goal_y\n"
LINES = CASES + "".join(f"king,{side},1,0,0,{x},0\n" for side in (5, 6, 7) for x in (1, 2, 3))


def build(source, *more):
    checked(["cc", "-shared", "-fPIC", f"-I{ROOT}/include", source, *more, "-o", "mine.so"])
    return "--plugin=mine.so"


def straight(prepare="", solve="", flags=()):
    """A solver that walks in a straight line."""
    write("cases.csv", LINES)
    return build(write("mine.c", HEAD % (prepare, solve)), *flags)


def test_the_example_is_timed_like_a_built_in_solver():
    plugin = build(ROOT / "examples/solver_plugin.c")
    rows = run("--solvers bfs,flood", ROOT / "datasets/maze.csv", plugin)[1::2]
    assert column(rows, "verdict") == ["optimal"] * 100 + ["skipped"] * 100
    assert rows[0]["timed_by"] == "pathrace" and int(rows[0]["expanded"]) > 0
    (board,) = table("results/boards.csv")
    if "SANITIZED" not in os.environ:  # a sanitizer's allocator keeps no such count
        assert int(board["bytes"]) == pytest.approx(20 * 201 * 201, rel=0.05)
    assert solve("--grid S#./..G", plugin)["cost"] == 3
    assert "no failure" in pathrace("hunt --moves grid4 --cases 900 --blocked-ends", plugin).stdout
    assert "skipped every case" in refused("hunt --cases 50", plugin)


def test_a_solver_holds_one_board_at_a_time_and_may_print():
    plugin = straight('if (++held != 1) abort(); puts("hello")')
    done = pathrace("run cases.csv --no-plots --solvers mine --jobs 3 --repeat 2", plugin)
    assert "hello" not in done.stdout and set(column(table("results/results.csv"), "expanded")) == {
        ""
    }
    assert column(table("results/boards.csv"), "board") == ["5x1", "6x1", "7x1"]


@pytest.mark.parametrize(
    "prepare, search, reason",
    [
        ("", "if (goal.x == 2) abort()", "solver 'mine' aborted"),
        ("", "if (goal.x == 2) _Exit(0)", "called exit(0)"),
        ("", "if (goal.x == 2) pause()", "did not return in time (--timeout)"),
        ("", "if (goal.x == 2) answer->points = NULL", "no points"),
        ("", "if (goal.x == 2) answer->points = (void *)8", "crashed"),
        ("if (board->width == 6) pause()", "", "(--prepare-timeout) in its prepare()"),
        ("if (board->width == 6) abort()", "", "aborted in its prepare()"),
    ],
)
def test_a_mishap_costs_only_its_own_cases(prepare, search, reason):
    line = "cases.csv --solvers mine --timeout 0.2 --prepare-timeout 0.3"
    failed = column(run(line, straight(prepare, search), status=1), "failed")
    assert "".join(failed) == ("000111000" if prepare else "010010010")
    assert reason in table("results/failures.csv")[0]["reason"] or "SANITIZED" in os.environ


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has sched_getaffinity")
def test_a_solver_may_use_every_core():
    count = (
        "cpu_set_t set; sched_getaffinity(0, sizeof set, &set); answer->expanded = CPU_COUNT(&set)"
    )
    plugin = straight(solve=count, flags=["-D_GNU_SOURCE", "-include", "sched.h"])
    rows = run("cases.csv --solvers mine --jobs 2", plugin)
    assert column(rows, "expanded") == [str(len(os.sched_getaffinity(0)))] * 9


def test_preparing_may_take_longer_than_an_answer():
    run("cases.csv --solvers mine --timeout 0.05", straight("usleep(250000)"))
    assert min(int(row["prepare_ns"]) for row in table("results/boards.csv")) >= 250e6


@unsanitized
@pytest.mark.parametrize(
    "prepare",
    ["state = calloc(30 << 20, 1)", "memset(fixed, 1, sizeof fixed)"],
    ids=["heap", "static"],
)
def test_memory_is_measured_on_every_board(prepare):
    run("cases.csv --solvers mine --jobs 1", straight(prepare))
    sizes = [int(row["bytes"]) for row in table("results/boards.csv")]
    assert sizes == [pytest.approx(30 << 20, rel=0.05)] * 3


@unsanitized
def test_a_heuristics_memory_is_measured_too():
    source = HEAD % ("state = malloc(30 << 20)", "")
    source += """static double estimate(const void *s, int32_t x, int32_t y, int32_t a, int32_t b) { return 0; }
    static const pr_plugin_heuristic list[] = {{"h", estimate, prepare, release}};
    const pr_plugin pathrace_plugin = {1, 1, list};"""
    write("cases.csv", LINES)
    run("cases.csv --solvers astar:h,mine", build(write("both.c", source)))
    sizes = [int(row["bytes"]) for row in table("results/boards.csv")]
    assert (
        sizes + [summary()["preparation"][0]["most_bytes"]]
        == [pytest.approx(30 << 20, rel=0.01)] * 7
    )


@pytest.fixture(scope="module")
def entry(tmp_path_factory):
    built, source = tmp_path_factory.mktemp("entry") / "entry.so", ROOT / "tests/cli/entry"
    files = [ROOT / "examples/gppc/adapter.cpp", source / "Entry.cpp"]
    flags = "-std=c++17 -shared -fPIC -Wall -Wextra -Werror".split()
    checked(["c++", *flags, f"-I{ROOT}/include", f"-I{source}", *files, "-o", built])
    return f"--plugin={built}"


@pytest.fixture
def scratch(monkeypatch):
    os.mkdir("scratch")
    monkeypatch.setenv("TMPDIR", os.path.abspath("scratch"))


@unsanitized
def test_a_competition_entry_runs_unchanged(entry, scratch):
    for seed in range(3):
        generate(f"map --board 14x{10 + seed} --walls 35 --seed {seed}", f"set/{seed}.txt")
        generate(
            f"random --map {os.path.abspath(f'set/{seed}.txt')} --moves octile --count 40",
            f"set/{seed}.csv",
        )
    write("set/other.csv", LINES)
    done = pathrace("run set --no-plots --solvers gppc", entry)
    verdicts = column(table("results/results.csv"), "verdict")
    assert set(verdicts[:120]) == {"optimal", "no-path"} and set(verdicts[120:]) == {"skipped"}
    assert "searching" not in done.stdout + done.stderr
    assert os.listdir("scratch") == [] and sorted(os.listdir()) == ["results", "scratch", "set"]


@unsanitized
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_entry_leaves_no_index(entry, scratch, ending):
    line = words("solve --grid S.G --moves octile", entry)
    with subprocess.Popen(line, env={**os.environ, "ENTRY_STALLS": "1"}) as process:
        wait_until(lambda: list(Path("scratch").glob("*/index_data/*")))
        process.send_signal(ending)
    wait_until(lambda: os.listdir("scratch") == [])


PREPARING = """
import json, sys, time
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "board":
        time.sleep(%s)
        if message.get("ready"):
            print(json.dumps(%s), flush=True)
    else:
        print(json.dumps({"path": [message["start"], message["goal"]], **%s}), flush=True)
"""


def preparing(seconds, ready='{"ready": True}', more="{}"):
    write("cases.csv", LINES)
    return f"--program=mine={sys.executable} {write('mine.py', PREPARING % (seconds, ready, more))}"


def test_a_program_that_says_when_it_is_ready_is_timed_apart():
    rows = run("cases.csv --solvers mine:ready=yes --timeout 0.25 --jobs 1", preparing(0.3))
    boards = table("results/boards.csv")
    assert min(map(int, column(boards, "prepare_ns"))) > max(map(int, column(rows, "time_ns")))
    assert column(boards, "bytes") == [""] * 3
    run(
        "cases.csv --solvers mine:ready=yes",
        preparing(0, '{"ready": True, "time_ns": 7, "bytes": 9}'),
    )
    assert [(row["prepare_ns"], row["bytes"]) for row in table("results/boards.csv")] == [
        ("7", "9")
    ] * 3


def test_a_program_that_prepares_unannounced_is_told_how_to_say_so():
    assert (
        "mine:ready=yes"
        in pathrace("run cases.csv --no-plots --solvers mine", preparing(0.3)).stderr
    )
    line = "run cases.csv --no-plots --solvers mine --timeout 0.1 --jobs 1"
    assert (
        "--prepare-timeout"
        in pathrace(line, preparing('0.5 * (message["width"] == 7)'), status=1).stdout
    )


def test_readiness_that_goes_wrong():
    line = "--grid S.G --solver mine:ready=yes"
    assert 'not {"ready":true}' in solve(line, preparing(0, "{}"), status=1)["reason"]
    slow = preparing('9 * (message["width"] == 7)')
    printed = pathrace(
        "run cases.csv --jobs 1 --every 6 --solvers mine:ready=yes --prepare-timeout 0.2",
        slow,
        status=1,
    )
    assert "not ready within 0.2 s" in printed.stdout
    assert "only a program" in refused("solve --grid SG --solver astar:ready=yes")


@pytest.mark.parametrize("more, has_ratio", [('{"time_ns": 5000}', True), ("{}", False)])
def test_only_a_programs_own_figures_get_a_ratio(more, has_ratio):
    write("long.csv", CASES + "king,900,9,0,0,800,0\n" * 5)
    printed = pathrace("run long.csv --no-plots --solvers bfs,mine", preparing(0, more=more)).stdout
    assert (summary()["statistics"][1]["speedup"] is not None) == has_ratio
    assert ("mine (its own figures)" in printed) == has_ratio
    (line,) = json.loads(pathrace("compare results --json").stdout)["comparisons"]
    assert ("time_ratio" in line) == line["own_figures"] == has_ratio
