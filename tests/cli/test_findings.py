"""The sentences with which a run's summaries open."""

import html
import json
import re
import xml.etree.ElementTree as xml
from pathlib import Path
from statistics import geometric_mean

import pytest
from driver import DATASETS, HEADER, ROOT, pathrace, replying, run, summary, table
from driver import unsanitized, write

WALLS = DATASETS / "knight-walls.csv"
OWN = "astar:knight-admissible"
ONE_MOVE = "width,height,start,goal\n" + "8,8,a1,b3\n" * 20


def everywhere(*line, **options):
    """The words of the terminal, the page and summary.md."""
    printed = pathrace("run --no-plots", *line, **options).stdout
    page = html.unescape(re.sub(r"<[^>]*>", " ", Path("results/report.html").read_text()))
    markdown = Path("results/summary.md").read_text().replace("\\", "")
    return [" ".join(text.split()) for text in [printed, page, markdown]]


def timed(name, nanoseconds, cost=1):
    return replying(json.dumps({"cost": cost, "time_ns": nanoseconds}), name)


def table_row(text, solver):
    """The figures after a solver's name in the first table."""
    return re.search(re.escape(solver) + r"(?: \([^)]*\))*((?: \S+)+)", text.replace("| ", ""))[
        1
    ].split()


def test_every_command_and_page_gives_the_figures_of_the_rows():
    texts = everywhere(WALLS)
    rows = table("results/results.csv")
    long = sum((row["solver"], row["verdict"]) == ("astar:manhattan", "suboptimal") for row in rows)
    tolerated = sum(row["verdict"] == "suboptimal" for row in rows)
    ratios = []
    for name in ["expanded", "time_ns"]:
        bfs, own = (
            [int(row[name]) for row in rows if row["solver"] == each] for each in ["bfs", OWN]
        )
        ratios += [
            geometric_mean(max(a, 1) / max(b, 1) for a, b in zip(own, bfs)),
            sum(own) / sum(bfs),
        ]
    shown = [f"{ratio:#.3g}" for ratio in ratios]
    for text in texts:
        assert f"astar:manhattan was too long on {long} of 200 cases" in text
        assert table_row(text, OWN)[:6] == ["100.0%", "-", *shown]
        assert (
            "against bfs, 16.0 times fewer nodes in the typical case, and 10.8 times fewer nodes in total"
            in text
        )
        assert f"{tolerated} answers were too long without breaking a promise" in text
    assert table_row(" ".join(pathrace("compare results").stdout.split()), OWN)[2:6] == shown
    compared = json.loads(pathrace("compare results --json").stdout)["comparisons"][-1]
    keys = ["expanded_ratio_typical", "expanded_ratio", "time_ratio", "time_ratio_total"]
    assert [compared[key] for key in keys] == pytest.approx(ratios)
    stored = summary()["statistics"][3]
    keys = ["times_fewer_expansions", "times_fewer_expansions_total", "speedup", "speedup_total"]
    assert [1 / stored[key] for key in keys] == pytest.approx(ratios, rel=1e-6)
    assert 1 / stored["speedup_low"] == pytest.approx(compared["time_high"], rel=1e-6)


def by_start(name, times):
    """A program whose time, in ns, depends on the x of a case's start."""
    arms = "".join(
        f"""*'"start":[{x},'*) echo '{{"cost":1,"time_ns":{time}}}';; """
        for x, time in enumerate(times)
    )
    return f"--program={name}=while read -r line; do case $line in {arms} esac; done"


def one_move_from(columns):
    return HEADER + "".join(f"30,3,{x},0,{x + 1},2\n" for x in columns)


def test_the_interval_is_that_of_a_textbook():
    # The ratios are 1/4 and 1 in turn, so their logarithms have the mean -ln 2 and the standard error
    # ln 2 / 3. With t = 2.26 and the drift of 2%, the half width is hypot(0.52217, 0.0392) = 0.52364.
    write("cases.csv", one_move_from([0, 1] * 5))
    run("cases.csv --solvers a,b", by_start("a", [400, 400]), by_start("b", [100, 400]))
    (line,) = json.loads(pathrace("compare results --json").stdout)["comparisons"]
    found = [line[key] for key in ["time_low", "time_ratio", "time_high", "time_ratio_total"]]
    assert found == pytest.approx([0.29618, 0.5, 0.84408, 0.625], rel=1e-4)


@pytest.mark.parametrize(
    "probe, low, high", [(10000, 1.7781, 2.2496), (11000, 1.2145, 2.2496), (9000, 1.7781, 3.4287)]
)
def test_between_runs_the_interval_allows_for_the_machines_speed(probe, low, high):
    # 2 / exp(1.96 * 0.06), and the fourth power of the probe's change on the side that it explains.
    write("cases.csv", one_move_from(range(12)))
    for out, time, probed in [("old", 1000, 10000), ("new", 2000, probe)]:
        run("cases.csv --solvers a", timed("a", time), out=out)
        stored = summary(out)
        stored["timing"]["probe_ns"] = probed
        write(f"{out}/summary.json", json.dumps(stored))
    (line,) = json.loads(pathrace("compare old new --json").stdout)["comparisons"]
    assert (line["time_low"], line["time_high"]) == pytest.approx((low, high), rel=1e-4)


@pytest.mark.parametrize(
    "slower, finding",
    [
        (
            4000,
            "a ran fastest: against b, 4.00 times as fast in the typical case, and 4.00 times as fast in total",
        ),
        (1010, "a and b ran fastest, within the noise of each other"),
    ],
)
def test_the_fastest_is_one_that_was_right_and_its_lead_is_set_against_the_noise(slower, finding):
    solvers = [timed("b", slower), timed("a", 1000), timed("c", 9000), timed("cheat", 1, cost=3)]
    for text in everywhere("-", "--solvers=b,a,c,cheat", *solvers, stdin=ONE_MOVE, status=1):
        assert f"{finding}, by a program's own figures" in text
        assert "cheat was too long on 20 of 20 cases, which breaks its promise" in text
        assert table_row(text, "cheat")[:2] == ["0.0%", "200.0%"]


def test_no_winner_is_named_where_the_typical_case_and_the_total_disagree():
    write("cases.csv", one_move_from([0] * 20 + [1]))
    solvers = [by_start("even", [1000, 1000]), by_start("mostly", [100, 100000])]
    for text in everywhere("cases.csv", "--solvers=even,mostly", *solvers):
        # (10^20 / 100)^(1/21), and 102,000 / 21,000.
        assert "mostly wins the short searches (7.20 times as fast in the typical case)" in text
        assert "even the long ones (4.86 times as fast in total)" in text
        assert "ran fastest" not in text


def test_skipped_cases_are_counted_beside_the_verdict_and_the_figures():
    write("cases.csv", ONE_MOVE + "8,8,b3,a1\n" * 6)
    picky = """--program=picky=while read -r line; do case $line in
        *'"start":[0,0]'*) echo '{"skip":true}';;
        *'"start"'*) echo '{"cost":1,"time_ns":500}';; esac; done"""
    texts = everywhere("cases.csv", "--solvers=picky,even", picky, timed("even", 1000))
    for text in texts:
        assert "kept its promise on 26 cases. picky skipped 20 of them." in text
        assert "in total, on the 6 cases that both answered, by a program's own" in text
        assert "picky (its own figures) (6 cases)" in text
        assert "even (its own figures) (26" not in text
    assert '<header class="mixed">' in Path("results/report.html").read_text()
    assert "(6 cases)" in pathrace("run cases.csv --solvers picky", picky).stdout
    assert "picky (program, 6 cases)" in Path("results/plots/time-under-knight.svg").read_text()


def test_a_round_trip_is_not_raced_against_a_search():
    texts = everywhere("-", "--solvers=mine,bfs,astar", replying('{"cost":1}'), stdin=ONE_MOVE)
    assert not any(
        re.search("mine (ran|wins|and)|against mine, [\\d.]+ times", text) for text in texts
    )
    assert table_row(texts[0], "bfs")[2:6] == ["-"] * 4


@unsanitized
def test_make_bench_tells_its_lesson_in_45_lines():
    solvers = re.search(r"BENCH_SOLVERS := (.*)", (ROOT / "bench/targets.mk").read_text())[1]
    done = pathrace(f"run --no-plots --solvers {solvers}", *sorted(DATASETS.glob("*.csv")))
    lines = done.stdout.splitlines()
    # One more may say that it builds.
    assert len(lines + done.stderr.splitlines()) <= 44 and max(map(len, lines)) <= 100
    assert (
        lines[-1] == "The report is results/report.html, and the rows and figures are in results/"
    )
    figures, findings = (" ".join(part.split()) for part in done.stdout.split("\n\n")[:2])
    assert (
        "astar:euclidean was too long on 65" in findings
        and "manhattan was too long on 400" in findings
    )
    assert len(re.findall(r"\.(?: |$)", findings)) == 3
    assert table_row(figures, OWN)[:4] == ["100.0%", "-", "0.111", "0.00526"]


def test_long_tables_are_printed_when_asked_for():
    files = sorted(DATASETS.glob("[c-h]*.csv")) + sorted(DATASETS.glob("[l-u]*.csv"))
    line = "run --no-plots --every 50"
    assert "by worst" not in pathrace(line, *files).stdout
    detailed = pathrace(f"{line} --details", *files).stdout
    assert "by worst" in detailed and "best on" in detailed and "pays off" in detailed
    quiet = pathrace(f"{line} --details --quiet", *files)
    assert quiet.stdout == "" and "--details is ignored" in quiet.stderr


@pytest.mark.parametrize("options", [[], ["--truth=expected"]])
def test_a_wrong_case_is_blamed_alone(options):
    for text in everywhere("-", *options, stdin="start,goal,expected\na1,g4,5\n", status=1):
        assert "1 of the cases failed whatever the solvers did" in text
        assert not re.search(r"breaks its promise|Every answer was right|\(fails\)|more fail", text)
    failing = xml.parse("results/junit.xml").findall(".//testcase[failure]")
    assert [test.get("name") for test in failing] == ["the cases themselves"]


def test_a_tie_names_how_many_share_it():
    for text in everywhere("-", stdin="width,height,start,goal\n3,3,b2,a1\n"):
        assert "No case has a path" in text and "and 2 more expanded least" in text


def test_a_rule_that_no_solver_answered_is_not_the_main_one():
    write("cases.csv", "moves,start,goal\ngrid4,a1,b2\ngrid4,a1,c3\noctile,a1,c3\n")
    printed = pathrace("run cases.csv --solvers jps --no-plots").stdout
    assert printed.startswith("octile, 1 case")
