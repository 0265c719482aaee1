"""Solvers in other languages, well and badly behaved."""

import json
import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from driver import HEADER, ROOT, column, faulty, generate, pathrace
from driver import refused, replying, run, solve, summary, table, wait_until, without
from driver import words, write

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
        '{"type":"case","start":[0,0],"goal":[3,0],"case_id":1}',
        '{"type":"board","moves":"knight","width":null,"height":null,"rows":null}',
        '{"type":"case","start":[0,0],"goal":[2,1],"case_id":2}',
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
        ('{"cost": Infinity, "note": "Infinity"}', "missed"),
        ('{"cost":4.414,"spread":NaN,"case_id":"mine"}', "optimal"),
        ('{"cost":NaN}', "error"),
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
        ("read a; read b; tr -d x < /dev/zero | tr '\\0' x", "flooded"),
        ("yes", "more than was asked"),
    ],
)
def test_misbehaviour_is_an_error_with_a_hint(command, hint):
    answer = solve(f"{ONE_CASE} --timeout 0.5", f"--program=mine={command}", status=1)
    assert answer["verdict"] == "error" and hint in answer["reason"]


@pytest.mark.parametrize(
    "action, hint", [("printf '{}'; sleep 99", "unflushed"), ("yes >&2", "standard error ends")]
)
def test_a_hang_is_an_error_with_a_hint(action, hint):
    write("cases.csv", HEADER + "8,8,0,0,2,1\n8,8,0,0,1,2\n")
    assert (
        hint
        in pathrace("run cases.csv --no-plots --timeout 0.3", scripted(x1=action), status=1).stdout
    )


@pytest.mark.parametrize(
    "reply", ['{"cost": Infinity}', '{"path":[[0,0]],"cost":Infinity}', '{"path":[]}']
)
@pytest.mark.parametrize("case", ["--grid S#G", "--grid #. --from 0,0 --to 0,0 --blocked-ends"])
def test_fair_ways_to_say_no_path(case, reply):
    assert solve(case, replying(reply))["verdict"] == "no-path"


def with_any_workers(line, program):
    one, many = (run(f"{line} --jobs {jobs}", program, out=str(jobs), status=1) for jobs in (1, 4))
    assert without(one, "time_ns") == without(many, "time_ns")
    for name in ["failures.csv", "exhibits.json"]:
        assert Path("1", name).read_text() == Path("4", name).read_text()
    return column(one, "verdict")


def scripted(**by_goal):
    """A program that does one of these things, by the x of the goal, and else answers 1."""
    arms = "".join(f"*'\"goal\":[{x[1:]},'*) {action};; " for x, action in by_goal.items())
    usual = "*case_id*) echo '{\"cost\":1}';;"
    return f"--program=mine=while read -r line; do case $line in {arms}{usual} esac; done"


def test_a_crash_costs_only_its_own_case():
    write("cases.csv", HEADER + "8,8,0,0,1,2\n" * 30 + "8,8,0,0,2,1\n" * 300)
    verdicts = with_any_workers("cases.csv --solvers mine", scripted(x1="exit 1"))
    assert verdicts == ["error"] * 30 + ["optimal"] * 300


def test_three_hangs_in_a_row_give_up_only_their_kind():
    fine, hang, same = "8,8,0,0,2,1\n", "8,8,0,0,1,2\n", "8,8,4,4,4,4\n"
    # The third of these hangs falls in the next block.
    write("cases.csv", HEADER + fine + hang * 2 + fine * 251 + hang * 3 + (fine + same) * 300)
    program = scripted(x1="sleep 99", x4="echo '{\"cost\":0}'")
    verdicts = with_any_workers("cases.csv --solvers mine --timeout 0.3", program)
    assert verdicts[:254] == ["optimal"] + ["error"] * 2 + ["optimal"] * 251
    assert verdicts[254:] == ["error"] * 3 + ["error", "optimal"] * 300
    assert "three hangs in a row" in summary("1")["notes"][0]


def test_a_program_that_answers_none_of_its_first_hundred_is_given_up():
    write("cases.csv", HEADER + "8,8,0,0,1,2\n" * 100 + "8,8,0,0,2,1\n" * 400)
    assert set(with_any_workers("cases.csv --solvers mine", scripted(x1="exit 1"))) == {"error"}
    run("cases.csv --jobs 1", "--program=mine=echo >> starts", status=1)
    assert Path("starts").read_text() == "\n" * 100


TWICE = """
import json, sys, time
for line in sys.stdin:
    case = json.loads(line)
    if case["type"] == "case":
        reply = {"path": [case["start"], case["goal"]], **%s}
        print(json.dumps(reply), flush=True)
        if case["goal"] == [1, 2]:
            time.sleep(%s)
            print(json.dumps(reply), flush=True)
"""


@pytest.mark.parametrize("pause", [0, 0.05])
@pytest.mark.parametrize("more", ["{}", '{"case_id": case["case_id"]}'])
def test_a_case_answered_twice_is_the_one_that_is_blamed(more, pause):
    program = f"--program=mine={sys.executable} {write('twice.py', TWICE % (more, pause))}"
    write("cases.csv", HEADER + "8,8,0,0,2,1\n8,8,0,0,1,2\n8,8,1,1,3,2\n" * 2)
    rows = run("cases.csv --solvers mine", program, status=1)
    assert column(rows, "verdict") == ["optimal", "error", "optimal"] * 2
    reason = table("results/failures.csv")[0]["reason"]
    assert "answered one case twice" in reason
    assert ("repeats its case_id" in reason) == (more == "{}")
    assert "twice" in solve("--from a1 --to b3", program, status=1)["reason"]


@pytest.mark.parametrize("limit", ["--max-expansions 99", "--max-memory 9M"])
def test_a_limit_that_cannot_bound_a_program_says_so(limit):
    line = f"solve --from a1 --to b3 {limit}"
    assert "own searches, not 'mine'" in pathrace(line, replying('{"cost":1}')).stderr
    assert pathrace(line, "--heuristic=mine=0").stderr == ""


def test_a_reply_with_another_case_id_says_so():
    write("cases.csv", HEADER + "8,8,0,0,2,1\n8,8,0,0,1,2\n")
    program = scripted(x2='echo \'{"cost":1,"case_id":1}\'', x1='echo \'{"cost":1,"case_id":9}\'')
    assert column(run("cases.csv --solvers mine", program, status=1), "verdict") == [
        "optimal",
        "error",
    ]
    assert "case_id 9" in table("results/failures.csv")[0]["reason"]


def test_a_program_sees_each_boards_queries_in_order_once_per_repeat():
    write("cases.csv", HEADER + "8,8,0,0,2,1\n8,8,1,1,3,2\n8,8,2,2,4,3\n")
    run("cases.csv --repeat 3", replying('{"cost":1}').replace("=while", "=tee sent | while"))
    sent = [json.loads(line) for line in Path("sent").read_text().splitlines()]
    assert [each["start"][0] for each in sent[1:]] == [0, 1, 2] * 3


def test_time_spent_stopped_is_not_held_against_a_program():
    write("cases.csv", HEADER + "8,8,0,0,2,1\n8,8,0,0,1,2\n")
    waits = "touch asked; until [ -e resumed ]; do sleep 0.02; done; echo '{\"cost\":1}'"
    line = words("run cases.csv --no-plots --quiet --timeout 0.7", scripted(x1=waits))
    with subprocess.Popen(line) as process:
        wait_until(Path("asked").exists)
        process.send_signal(signal.SIGSTOP)
        time.sleep(1)
        process.send_signal(signal.SIGCONT)
        time.sleep(0.05)
        write("resumed", "")
    assert process.returncode == 0


def test_a_program_gets_the_limit_on_open_files_that_we_were_given():
    def lower():
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (200, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
        )

    solve(
        "--from a1 --to c2",
        scripted(x2="ulimit -Sn > limit; echo '{\"cost\":1}'"),
        preexec_fn=lower,
    )
    assert Path("limit").read_text() == "200\n"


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
    assert process.returncode == -(ending or 0)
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
    assert lines[1]["timed"] == 0, "a round trip is no measure of a search"


@pytest.mark.parametrize(
    "program, moves",
    [("python3 solver.py", moves) for moves in ["grid4", "octile", "knight"]]
    + [("node solver.js", moves) for moves in ["grid4", "knight"]],
)
def test_the_example_solvers_are_sound(program, moves):
    line = f"hunt --moves {moves} --cases 1500 --out {os.getcwd()}"
    done = pathrace(line, f"--program=mine={program}", cwd=EXAMPLES)
    assert "no failure in 1,500 cases" in done.stdout
