"""Plug-ins, well and badly behaved. Whatever one does costs only its own rows."""

import json
from pathlib import Path

import pytest
from driver import DATASETS, HEADER, ROOT, checked, column, generate, pathrace, refused, run
from driver import solve, summary, table, unsanitized, without, write

PLUGIN = """
#include <pathrace_plugin.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
static double h(const void *state, int32_t x, int32_t y, int32_t u, int32_t v) {{ {estimate}; return 0; }}
static void *prepare(const pr_plugin_board *board) {{ {prepare}; return malloc(1); }}
static void release(void *state) {{ {release}; free(state); }}
__attribute__((constructor)) static void load(void) {{ {load}; }}
const pr_plugin {symbol} = {{{version}, 1, &(const pr_plugin_heuristic){{"h", h, prepare, release}}}};
"""
MISDEEDS = {
    "SIGSEGV": "*(volatile int *)8 = 1",
    "aborted": "char *volatile twice = malloc(9); free(twice); free(twice)",
    "exit(0)": "_Exit(0)",
    "--timeout": 'sigset_t all; sigfillset(&all); sigprocmask(SIG_BLOCK, &all, 0); for (;;) puts("x")',
}
# A sanitizer would catch these two itself, and report them in its own way.
CRASH, ABORT = (pytest.param(cause, marks=unsanitized) for cause in ["SIGSEGV", "aborted"])


def build(source, name="mine.so"):
    checked(["cc", "-w", "-shared", "-fPIC", f"-I{ROOT}/include", source, "-o", name])


def plugin(name="mine.so", **parts):
    usual = dict(estimate="", prepare="", release="", load="", symbol="pathrace_plugin", version=1)
    build(write("mine.c", PLUGIN.format(**{**usual, **parts})), name)


def test_the_example_plugin_with_workers():
    build(ROOT / "examples/plugin.c")
    audited = json.loads(pathrace("audit --json --board 8x8 --plugin mine.so").stdout)
    assert column(audited, "admissible") == [True, True]
    run("--plugin mine.so --jobs 3", DATASETS / "knight-walls.csv", status=1)
    assert [g["solver"] for g in summary()["groups"] if g["failed"]] == ["astar:stretched"]


def test_a_plugin_searches_and_is_drawn_as_a_built_in_is():
    plugin()
    for solver in ["h", "zero"]:
        pathrace(
            f"solve --from a1 --to h8 --plugin mine.so --solver astar:{solver} --svg {solver}.svg"
        )
    assert Path("h.svg").read_text() == Path("zero.svg").read_text().replace(":zero", ":h")


@pytest.mark.parametrize(
    "parts, message",
    [({"symbol": "other"}, "pathrace_plugin is missing"), ({"version": 9}, "has version 9")],
)
def test_a_wrong_plugin_gets_a_clear_message(parts, message):
    plugin(**parts)
    assert message in refused("audit --board 4x4 --plugin mine.so")


@pytest.mark.parametrize("cause", [CRASH, ABORT, "exit(0)", "--timeout"])
@pytest.mark.parametrize("place, when", [("estimate", "u == 3"), ("prepare", "board->width == 4")])
def test_a_misdeed_costs_only_its_own_rows_with_any_workers(place, when, cause):
    plugin(**{place: f"if ({when}) {{ {MISDEEDS[cause]}; }}"})
    write("cases.csv", HEADER + "8,8,0,0,2,1\n4,4,0,0,3,3\n5,5,0,0,2,1\n" * 2)
    rows = run("cases.csv --plugin mine.so --solvers bfs,astar:h --jobs 2 --timeout 0.2", status=1)
    assert column(rows[1::2], "verdict") == ["optimal", "error", "optimal"] * 2
    assert set(column(rows[::2], "verdict")) == {"optimal"}
    assert all(cause in reason for reason in column(table("results/failures.csv"), "reason"))


@pytest.mark.parametrize("cause", [CRASH, "exit(0)"])
def test_a_plugin_that_dies_as_it_loads_has_rows_of_errors(cause):
    plugin(load=MISDEEDS[cause])
    for solvers, name in [("", "astar:mine.so"), ("--solvers bfs,astar:h", "astar:h")]:
        rows = run(f"- --plugin mine.so {solvers}", stdin="start,goal\na1,h8\n", status=1)
        assert [row["solver"] for row in rows if row["verdict"] == "error"] == [name]
    assert cause in pathrace("audit --board 4x4 --plugin mine.so", status=1).stdout


def test_a_board_is_prepared_and_released_once_for_all_workers_and_through_crashes():
    note = 'FILE *log = fopen("log", "a"); fputs("{}", log); fclose(log)'
    plugin(
        prepare=note.format("+"), release=note.format("-"), estimate="if (u == 3 && v == 3) abort()"
    )
    generate("random --board 8x8 --count 900")
    rows = run("cases.csv --plugin mine.so --solvers astar:h,greedy:h --jobs 3", status=1)
    assert 0 < column(rows, "verdict").count("error") < 100
    assert Path("log").read_text() == "+-"


def test_what_a_plugin_prints_goes_to_standard_error():
    plugin(estimate='puts("thinking")', load='puts("hello")')
    done = pathrace("solve --json --from a1 --to b3 --plugin mine.so")
    assert json.loads(done.stdout)["verdict"] == "optimal" and "thinking" in done.stderr


def test_the_timeout_bounds_each_call_and_not_the_search():
    plugin(estimate="usleep(20000)")
    assert solve("--from a1 --to d4 --plugin mine.so --timeout 0.3")["time_ns"] > 0.4e9


def test_hangs_are_given_up_as_a_programs_are():
    plugin(estimate="while (x != u || y != v)")
    write("cases.csv", HEADER + "8,8,0,0,2,1\n8,8,1,1,1,1\n" * 300)
    line = "cases.csv --plugin mine.so --solvers astar:h --timeout 0.1 --jobs"
    rows = run(f"{line} 1", status=1)
    assert column(rows, "verdict") == ["error", "optimal"] * 300
    assert without(run(f"{line} 3", status=1), "time_ns") == without(rows, "time_ns")


def test_a_hunt_takes_a_hang_for_a_hang():
    plugin(estimate="while (1)")
    printed = pathrace("hunt --plugin mine.so --timeout 0.2", status=1).stdout
    assert "ordinary: 1 of 1 failed; no more" in printed and "did not return in time" in printed


def test_no_plugin_is_overwritten():
    plugin("first.so")
    build(ROOT / "examples/plugin.c", "second.so")
    both = "--plugin first.so --plugin second.so --svg first.so"
    assert "overwrite" in refused(f"solve --from a1 --to h8 {both}")
    assert "overwrite" in refused(f"audit --board 4x4 {both}")
