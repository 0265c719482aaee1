"""Solvers in other languages, well and badly behaved."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from driver import HEADER, PATHRACE, ROOT, checked, column, faulty, generate, pathrace
from driver import refused, replying, run, solve, summary, table, wait_until, words, write

EXAMPLES = ROOT / "examples"
ONE_CASE = "--grid S.#G/.... --moves octile"


def test_what_a_program_is_sent():
    cases = "moves,grid," + HEADER + "octile,..#./....,,,1,1,4,1\n,,inf,inf,1,1,3,2\n"
    run(
        "- --origin 1 --jobs 1",
        replying('{"path":null}').replace("=while", "=tee sent | while"),
        stdin=cases,
        status=1,
    )
    assert Path("sent").read_text().splitlines() == [
        '{"type":"board","moves":"octile","width":4,"height":2,"rows":["..#.","...."]}',
        '{"type":"case","start":[0,0],"goal":[3,0]}',
        '{"type":"board","moves":"knight","width":null,"height":null,"rows":null}',
        '{"type":"case","start":[0,0],"goal":[2,1]}',
    ]


@pytest.mark.parametrize(
    "reply, verdict",
    [
        ('{"path":[[0,0],[1,1],[3,1],[3,1],[3,0]],"cost":4.4142,"mood":"fine"}', "optimal"),
        ('{"cost":4.414}', "optimal"),
        ('{"cost":5}', "suboptimal"),
        ('{"cost":3}', "invalid"),
        ('{"path":[[0,0],[3,0]]}', "invalid"),
        ('{"path":[]}', "missed"),
        ('{"cost":null}', "missed"),
        ('{"path":[[0,0],[0.5,1]]}', "error"),
        ('{"cost":1e999}', "error"),
        ('{"cost":4.414} and more', "error"),
        ('{"COST":4.414}', "error"),
        ("searching...", "error"),
    ],
)
def test_replies(reply, verdict):
    answer = solve(ONE_CASE, replying(reply), status=int(verdict != "optimal"))
    assert answer["verdict"] == verdict


@pytest.mark.parametrize(
    "command, hint",
    [
        ("echo the last words >&2; exit 7", "status 7"),
        ("no-such-program", "not found"),
        ("read a; read b; kill -SEGV $$", "Segmentation fault"),
        ("read a; read b; printf '{}'; sleep 99", "unflushed"),
        ("read a; read b; tr -d x < /dev/zero | tr '\\0' x", "flooded"),
        ("yes", "more than was asked"),
        ("read a; read b; yes >&2", "standard error ends"),
    ],
)
def test_misbehaviour_is_an_error_with_a_hint(command, hint):
    answer = solve(f"{ONE_CASE} --timeout 0.5", f"--program=mine={command}", status=1)
    assert answer["verdict"] == "error" and hint in answer["reason"]


def test_a_program_is_started_again_and_then_given_up():
    write("cases.csv", HEADER + "3,3,0,0,1,1\n3,3,0,0,2,1\n" * 10)
    rows = run("cases.csv --solvers mine", faulty("crashes-if-walled-off"), status=1)
    assert column(rows, "verdict") == ["error", "optimal"] * 10
    run("cases.csv --jobs 1", "--program=mine=echo >> starts", status=1)
    assert Path("starts").read_text() == "\n" * 5


def is_alive(process):
    status = Path(f"/proc/{process}/stat")
    return status.exists() and ") Z " not in status.read_text()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL, None])
def test_no_child_outlives_the_run(ending):
    lingering = "--program=mine=sleep 999 & echo $! > born; mv born child; "
    program = lingering + ("wait" if ending else replying('{"cost":1}').split("=", 2)[2])
    with subprocess.Popen(words("solve --from a1 --to b3", program)) as process:
        wait_until(Path("child").exists)
        if ending:
            process.send_signal(ending)
    assert process.returncode == {signal.SIGINT: 130, signal.SIGKILL: -9, None: 0}[ending]
    wait_until(lambda: not is_alive(int(Path("child").read_text())))


def test_a_large_board_cannot_deadlock_the_pipes():
    generate("map --board 1500x1500 --walls 0", "large.txt")
    chatty = faulty("none").replace("mine=", "mine=head -c 999999 /dev/zero >&2; ")
    assert solve("--map large.txt --from 0,0 --to 5,0", chatty)["cost"] == 5


def test_blocked_ends_are_skipped_unless_asked_for():
    write("cases.csv", "grid,start,goal\n#.,a1,b1\n#.,b1,b1\n")
    line, program = "cases.csv --solvers mine", faulty("blocked-start")
    assert column(run(line, program), "verdict") == ["skipped", "optimal"]
    assert run(line, program, "--blocked-ends", status=1)[0]["verdict"] == "invalid"
    assert "skipped every case" in refused("run cases.csv", replying('{"skip":true}'))


def test_whose_clock_is_recorded_and_never_mixed():
    own = replying('{"cost":1,"time_ns":123456,"expanded":9}', "own")
    rows = run("- --solvers bfs,own,mine", own, replying('{"cost":1}'), stdin="start,goal\na1,b3")
    assert column(rows, "timed_by") == ["pathrace", "program", "round-trip"]
    assert (rows[1]["time_ns"], rows[1]["expanded"]) == ("123456", "9")
    lines = json.loads(pathrace("compare results --json").stdout)["comparisons"]
    assert column(lines, "timed") == [0, 0]


@pytest.mark.parametrize(
    "program, moves",
    [("python3 solver.py", moves) for moves in ["grid4", "octile", "knight"]]
    + [("node solver.js", moves) for moves in ["grid4", "knight"]],
)
def test_the_example_solvers_are_sound(program, moves):
    line = f"hunt --moves {moves} --cases 1500 --out {os.getcwd()}"
    done = pathrace(line, f"--program=mine={program}", cwd=EXAMPLES)
    assert "no failure in 1,500 cases" in done.stdout


def test_a_folder_of_contest_programs_is_marked_in_one_run():
    contest = EXAMPLES / "contest"
    write("cases.csv", HEADER + "8,8,0,0,7,7\n8,8,0,0,1,1\n3,3,0,0,1,1\n")
    marking = [contest / "mark.sh", contest / "entries", contest / "template.txt"]
    checked([*marking, PATHRACE, "run", "cases.csv", "--no-plots"], status=1)
    failed = {group["solver"]: group["failed"] for group in summary()["groups"]}
    assert (failed["breadth_first.py"], failed["formula.py"]) == (0, 2)
    assert len(table("results/failures.csv")) == 2
