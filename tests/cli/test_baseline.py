import re
from pathlib import Path

import pytest
from driver import HEADER, ROOT, faulty, generate, pathrace, refused, replying, run, write


def check(line, *more, status=0):
    return pathrace(f"run --no-plots --baseline base.txt {line}", *more, status=status).stdout


@pytest.fixture
def cases():
    return generate("random --board 30x30 --moves grid4 --count 40")


def test_cases_match_by_content(cases):
    run(f"{cases} --save-baseline base.txt")
    header, *rows = Path(cases).read_text().splitlines(keepends=True)
    write("other.csv", header + "".join(rows[::-1] + rows))
    assert "no regression" in check("other.csv")
    run("other.csv --save-baseline again.txt")
    assert Path("again.txt").read_text() == Path("base.txt").read_text()


def test_a_planted_regression_turns_it_red(cases):
    run(f"{cases} --heuristic h=dx+dy --save-baseline base.txt")
    weaker = f"{cases} --heuristic h=dx+dy*0.9"
    assert "astar:h under grid4: expansions rose" in check(weaker, status=1)
    assert "<failure" in Path("results/junit.xml").read_text()
    check(f"{weaker} --tolerance 10000")


@pytest.mark.parametrize(
    "before, after, message",
    [(1, 3, "was optimal at cost 1, and is now suboptimal"), (3, 5, "is now suboptimal at cost 5")],
)
def test_worse_answers_fail_even_where_nothing_is_promised(before, after, message):
    line = write("cases.csv", "start,goal\na1,b3\n") + " --solvers mine:promise=none"
    run(f"{line} --save-baseline base.txt", replying(f'{{"cost":{before}}}'))
    assert message in check(line, replying(f'{{"cost":{after}}}'), status=1)


def test_a_changed_truth_fails():
    run(write("cases.csv", "start,goal\na1,h8\n"), "--save-baseline=base.txt")
    write("base.txt", Path("base.txt").read_text().replace("7,7 6", "7,7 8"))
    assert "the ground truth changed" in check("cases.csv", status=1)


def test_what_vanishes_fails_and_what_is_new_passes(cases):
    run(f"{cases} --solvers bfs,astar --save-baseline base.txt")
    assert "vanished" in check(f"{cases} --solvers bfs", status=1)
    fewer = generate("random --board 30x30 --moves grid4 --count 39", "fewer.csv")
    assert "vanished" in check(f"{fewer} --solvers bfs,astar", status=1)
    printed = check(f"{cases} --solvers bfs,astar,bibfs")
    assert "40 new cases" in printed and "--save-baseline base.txt" in printed


def test_a_failed_run_saves_no_baseline():
    write("cases.csv", HEADER + "8,8,7,7,0,0\n")
    run("cases.csv --save-baseline base.txt", faulty("only-forward"), status=1)
    assert not Path("base.txt").exists()


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("baseline 1", "baseline 2", "version 2"),
        ("end\n", "", "cut short"),
        ("end", "<<<<", "merge"),
    ],
)
def test_a_damaged_baseline_is_refused(cases, old, new, message):
    run(f"{cases} --save-baseline base.txt")
    write("base.txt", Path("base.txt").read_text().replace(old, new))
    assert message in refused(f"run {cases} --baseline base.txt")


def test_a_tolerance_without_a_baseline_gets_a_warning(cases):
    assert "--tolerance is ignored" in pathrace(f"run {cases} --no-plots --tolerance 5").stderr


def test_the_projects_baseline_is_short_and_covers_every_rule_and_solver():
    lines = (ROOT / "bench/baseline.txt").read_text().splitlines()
    answered = set()
    for line in lines[3:-1]:
        if line.startswith("solver "):
            _, rule, _, solver = line.split()
        elif "skipped" not in line:
            answered |= {rule.split(":")[0], *solver.split(":")}
    listing = pathrace("list").stdout.split("Who promises")[0]
    names = set(re.findall(r"^  ([\w+-]+)(?::A:B)?  ", listing, re.MULTILINE))
    assert {"leaper", "jps+", "zero"} <= names <= answered and len(lines) < 7000


@pytest.mark.parametrize("expanded, status", [(150, 0), (151, 1)])
def test_the_tolerance_is_a_share_of_the_baselines_count(expanded, status):
    write("one.csv", "start,goal\na1,b3\n")
    run("one.csv --solvers mine --save-baseline base.txt", replying('{"cost":1,"expanded":100}'))
    now = replying(f'{{"cost":1,"expanded":{expanded}}}')
    run("one.csv --solvers mine --baseline base.txt --tolerance 50", now, status=status)
