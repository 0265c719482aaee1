"""The sentences with which a run's summaries open."""

import html
import json
import re
from pathlib import Path
from statistics import geometric_mean

import pytest
from driver import DATASETS, ROOT, pathrace, replying, table, unsanitized, write

WALLS = DATASETS / "knight-walls.csv"
ONE_MOVE = "width,height,start,goal\n" + "8,8,a1,b3\n" * 20


def everywhere(*line, **options):
    """The words of the terminal, the page and summary.md."""
    printed = pathrace("run --no-plots", *line, **options).stdout
    page = html.unescape(re.sub(r"<[^>]*>", " ", Path("results/report.html").read_text()))
    markdown = Path("results/summary.md").read_text().replace("\\", "")
    return [" ".join(text.split()) for text in [printed, page, markdown]]


def timed(name, nanoseconds, cost=1):
    return replying(json.dumps({"cost": cost, "time_ns": nanoseconds}), name)


def test_the_findings_are_those_of_the_rows():
    texts = everywhere(WALLS)
    rows = table("results/results.csv")
    long = [
        row for row in rows if (row["solver"], row["verdict"]) == ("astar:manhattan", "suboptimal")
    ]
    excesses = [float(row["cost"]) / float(row["optimal"]) - 1 for row in long]
    bfs, own = (
        [max(int(row["expanded"]), 1) for row in rows if row["solver"] == solver]
        for solver in ["bfs", "astar:knight-admissible"]
    )
    fewer = geometric_mean(theirs / ours for theirs, ours in zip(bfs, own))
    tolerated = sum(row["verdict"] == "suboptimal" for row in rows)
    for text in texts:
        assert (
            f"astar:manhattan was too long on {len(long)} of 200 cases ({len(long) / 200:.1%}), "
            f"by {sum(excesses) / len(long):.1%} on average and {max(excesses):.1%} at worst"
        ) in text
        assert (
            f"astar:knight-admissible expanded least: {fewer:#.3g} times fewer nodes than bfs"
            in text
        )
        assert f"{tolerated} answers were too long without breaking a promise" in text
        assert text.index("was too long") < text.index("by worst")
    assert texts[0].startswith("Under knight, on 200 cases")


@pytest.mark.parametrize(
    "slower, verdict",
    [(4000, "4.00 times as fast as b, beyond"), (1010, "1.01 times as fast as b, within")],
)
def test_the_fastest_is_one_that_was_right_and_its_lead_is_set_against_the_noise(slower, verdict):
    solvers = [timed("b", slower), timed("a", 1000), timed("c", 9000), timed("cheat", 1, cost=3)]
    for text in everywhere("-", "--solvers=b,a,c,cheat", *solvers, stdin=ONE_MOVE, status=1):
        assert f"a ran fastest, by a program's own figures: {verdict} the noise" in text
        assert "cheat was too long on 20 of 20 cases (100.0%), by 200.0% on average" in text


def test_one_long_case_does_not_hide_the_solver_that_wins_the_others():
    write("cases.csv", ONE_MOVE + "8,8,b3,a1\n")
    reply = """--program=mostly=while read -r line; do case $line in
        *'"start":[0,0]'*) echo '{"cost":1,"time_ns":100}';;
        *'"start"'*) echo '{"cost":1,"time_ns":100000}';; esac; done"""
    printed, page, _ = everywhere("cases.csv", "--solvers=even,mostly", timed("even", 1000), reply)
    assert "mostly ran fastest" in printed and "mostly is fastest on 95.2%" in page


def test_figures_of_a_part_of_the_cases_say_so():
    write("cases.csv", ONE_MOVE + "8,8,b3,a1\n" * 6)
    picky = """--program=picky=while read -r line; do case $line in
        *'"start":[0,0]'*) echo '{"skip":true}';;
        *'"start"'*) echo '{"cost":1,"time_ns":500}';; esac; done"""
    texts = everywhere("cases.csv", "--solvers=picky,even", picky, timed("even", 1000))
    for text in texts:
        assert "as long as picky on the 6 cases that both answered, by a program's own" in text
        assert "picky (its own figures) (6 cases)" in text
        assert "even (its own figures) (26" not in text
    assert "(6 cases)" in pathrace("run cases.csv --solvers picky", picky).stdout
    assert "picky (program, 6 cases)" in Path("results/plots/time-under-knight.svg").read_text()


def test_a_round_trip_is_not_raced_against_a_search():
    texts = everywhere("-", "--solvers=bfs,mine", replying('{"cost":1}'), stdin=ONE_MOVE)
    assert not any("ran fastest" in text for text in texts)


@unsanitized
def test_make_bench_tells_its_lesson_in_70_lines():
    solvers = re.search(r"BENCH_SOLVERS := (.*)", (ROOT / "bench/targets.mk").read_text())[1]
    done = pathrace(f"run --no-plots --solvers {solvers}", *sorted(DATASETS.glob("*.csv")))
    lines = (done.stdout + done.stderr).splitlines()
    assert len(lines) <= 69 and max(map(len, done.stdout.splitlines())) <= 100
    assert lines[lines.index("Wrote:") - 1] == "PASS: every solver kept its promise on 6,889 cases."
    lesson = " ".join(done.stdout.split("\n\n")[0].split())
    assert (
        "astar:euclidean was too long on 65" in lesson and "manhattan was too long on 400" in lesson
    )
    assert (
        "astar:knight-admissible was always right, expanded 9.04 times fewer nodes than bfs"
        in lesson
    )


def test_long_tables_are_printed_when_asked_for():
    files = sorted(DATASETS.glob("[c-h]*.csv")) + sorted(DATASETS.glob("[l-u]*.csv"))
    line = "run --no-plots --every 50"
    assert "by worst" not in pathrace(line, *files).stdout
    detailed = pathrace(f"{line} --details", *files).stdout
    assert "by worst" in detailed and "fastest on" in detailed
    quiet = pathrace(f"{line} --details --quiet", *files)
    assert quiet.stdout == "" and "--details is ignored" in quiet.stderr


def test_a_round_trip_wins_no_map_from_a_search():
    write("other.csv", ONE_MOVE)
    texts = everywhere(
        "-", "other.csv", "--solvers=mine,bfs,astar", replying('{"cost":1}'), stdin=ONE_MOVE
    )
    assert not any("fastest was mine" in text or "mine ran fastest" in text for text in texts)


@pytest.mark.parametrize("options", [[], ["--truth=expected"]])
def test_a_wrong_case_is_named_first_and_breaks_no_promise(options):
    for text in everywhere("-", *options, stdin="start,goal,expected\na1,g4,5\n", status=1):
        assert "1 of the cases failed whatever the solvers did" in text
        assert "breaks its promise" not in text and "Every answer was right" not in text


def test_a_tie_names_how_many_share_it():
    for text in everywhere("-", stdin="width,height,start,goal\n3,3,b2,a1\n"):
        assert "No case has a path" in text and "and 2 more expanded least" in text
        assert "within the noise" in text and "beyond the noise" not in text
