"""Every command that a run prints shows its failure again."""

import html
import re
import xml.etree.ElementTree as xml
from pathlib import Path

import pytest
from driver import HEADER, PATHRACE, checked, faulty, pathrace, replying, write

LARGE = "/".join(["." * 400] * 399 + ["#" + "." * 399])
FOLLOWS = "moves,follows," + HEADER + "grid4,,9,9,0,0,5,5\ngrid4,1,9,9,0,0,4,4\n"
WRONG = "start,goal,expected\na1,h8,5\na1,b3,9\n"
TWO = "start,goal\na1,b3\nb3,a1\n"


def on_second_case(action):
    arms = f"""*'"start":[1,2]'*) {action};; *'"start"'*) echo '{{"cost":1}}';;"""
    return f"--program=mine=while read -r line; do case $line in {arms} esac; done"


RUNS = {
    "an earlier query": (FOLLOWS, "", faulty("stale-state"), "missed"),
    "a wrong expected": (WRONG, "", "--solvers=bfs", "the case is wrong"),
    "a trusted expected": (WRONG, "--truth expected", "--solvers=bfs", "cost"),
    "an unknown truth": (
        "moves," + HEADER + "leaper:2:3,inf,inf,0,0,900,0\n",
        "--max-expansions 500",
        "--solvers=greedy",
        "truth is unknown",
    ),
    "a large grid": (f"grid,start,goal\n{LARGE},a1,b3\n", "", replying('{"cost":9}'), "suboptimal"),
    "an earlier query that is not marked": (
        FOLLOWS.replace(",1,9", ",,9"),
        "--jobs 1",
        faulty("stale-state"),
        "missed",
    ),
    "an earlier board": (
        "moves,grid,start,goal\ngrid4,.../...,a1,c1\ngrid4,.#./...,a1,c1\n",
        "--jobs 1",
        faulty("cached-by-size"),
        "invalid",
    ),
    "a time-out": (
        TWO,
        "--timeout 0.2",
        on_second_case("sleep 1.5; echo '{\"cost\":1}'"),
        "no answer within",
    ),
    "a crash": (TWO, "", on_second_case("exit 3"), "status 3"),
    "a line that is no reply": (TWO, "", on_second_case("echo oops"), "no reply"),
    "two answers": (TWO, "", on_second_case('printf \'{"cost":1}\\n{"cost":1}\\n\''), "twice"),
    "a later repeat": (
        TWO,
        "--repeat 2",
        on_second_case('echo "{\\"cost\\":$((n += 1))}"'),
        "suboptimal",
    ),
    "a limit": (TWO.replace("b3,a1", "a1,h8"), "--max-expansions 9", "--solvers=bfs", "limit"),
    "a long path under --strict": (
        HEADER + "100,100,3,5,40,41\n",
        "--strict",
        "--solvers=astar:manhattan",
        "suboptimal",
    ),
}


def printed_commands(terminal, out):
    def among(text):
        return {line.strip() for line in text.splitlines() if line.strip().startswith(PATHRACE)}

    page = Path(out, "report.html").read_text()
    found = [
        among(terminal),
        among(Path(out, "summary.md").read_text()),
        among("".join(each.text for each in xml.parse(f"{out}/junit.xml").iter("failure"))),
        set(map(html.unescape, re.findall("<code>(.*?)</code>", page))),
    ]
    assert all(found)
    return set.union(*found)


def assert_each_fails(commands, reason):
    for command in commands:
        assert len(command) < 1000
        assert reason in checked(command, shell=True, status=1).stdout


@pytest.mark.parametrize("name", RUNS)
def test_each_command_fails_in_the_same_way(name):
    cases, options, solver, reason = RUNS[name]
    write("cases.csv", cases)
    done = pathrace(f"run cases.csv --no-plots --out 'my run' {options}", solver, status=1)
    assert_each_fails(printed_commands(done.stdout, "my run"), reason)


def test_commands_follow_a_run_that_is_merged_or_moved():
    write("cases.csv", WRONG)
    for shard in "12":
        pathrace(f"run cases.csv --no-plots --shard {shard}/2 --out {shard}", status=1)
    terminal = pathrace("merge 1 2 --no-plots", status=1).stdout
    checked("rm -r 1 2 cases.csv", shell=True)
    assert_each_fails(printed_commands(terminal, "results"), "the case is wrong")
    Path("results").rename("moved")
    pathrace("report moved")
    assert "run moved/boards/case-1.csv" in Path("moved/report.html").read_text()


def test_a_command_that_may_pass_says_so_beside_it():
    once = on_second_case(
        """if [ -e seen ]; then echo '{"cost":1}'; else : >seen; echo '{"cost":3}'; fi"""
    )
    terminal = pathrace("run - --no-plots", once, stdin=TWO, status=1).stdout
    files = [
        Path("results", name).read_text() for name in ["summary.md", "junit.xml", "report.html"]
    ]
    assert all("The command may pass" in text for text in [terminal, *files])
