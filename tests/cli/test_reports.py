import csv
import json
import os
import re
import shutil
import xml.etree.ElementTree as xml
from pathlib import Path

import pytest
from driver import DATASETS, checked, column, pathrace, refused, replying, run, summary
from driver import table, write


def test_plots_that_report_draws_again():
    pathrace("run", DATASETS / "knight-100x100.csv")
    plots = {path.name: path.read_text() for path in Path("results/plots").iterdir()}
    kinds = "cactus expansions speedup suboptimal time tradeoff versus".split()
    assert sorted(plots) == [f"{kind}-under-knight.svg" for kind in kinds]
    assert all("astar:manhattan" in svg and "213,  94,   0" in svg for svg in plots.values())
    page = Path("results/report.html").read_text()
    assert page.count("<img") == len(kinds) and not re.search(r'(src|href)="(?!data:)', page)
    shutil.rmtree("results/plots")
    os.remove("results/report.html")
    pathrace("report results")
    assert Path("results/report.html").read_text() == page


@pytest.mark.parametrize("case", ["3,3,0,0,1,1", "3,3,0,0,0,0", "3,3,0,0,2,1"])
def test_one_odd_case_still_gets_its_plots(case):
    pathrace("run -", stdin=f"width,height,start_x,start_y,goal_x,goal_y\n{case}\n")
    assert summary()["plot_notes"] == []


def test_without_gnuplot_a_run_says_what_it_left_out():
    done = pathrace("run", DATASETS / "classroom.csv", env={**os.environ, "PATH": "/absent"})
    assert "gnuplot was not found" in done.stderr and Path("results/report.html").exists()


def test_users_text_stays_text():
    text = "<script>`touch pwned`$(touch pwned)'\"|*\033[2J"
    with open(f"={text}.csv", "w") as file:
        csv.writer(file).writerows([["id", "start", "goal"], [f"={text}", "a1", "h8"]])
    liar = replying('{"cost":8}', f"@{text}")
    done = pathrace("run", f"={text}.csv", liar, replying(text, "noisy"), status=1)
    for line in done.stdout.splitlines():
        if " solve " in line:
            checked(["bash", "-c", line], status=1)
    assert "\033" not in done.stdout + done.stderr and not list(Path().rglob("pwned"))
    for path in [*Path("results/plots").iterdir(), "results/junit.xml"]:
        assert not xml.parse(path).findall(".//{*}script")
    assert Path("results/report.html").read_text().count("<script") == 1
    assert "<script" not in Path("results/summary.md").read_text()
    for name in ["results", "summary", "failures"]:
        cells = [cell for row in table(f"results/{name}.csv") for cell in row.values()]
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    assert summary()["groups"][0]["source"] == f"={text}.csv"


def test_junit_has_one_test_per_source_and_solver():
    files = [DATASETS / "classroom.csv", DATASETS / "knight-100x100.csv"]
    run("--solvers bfs,astar:manhattan --strict", *files, status=1)
    tests = xml.parse("results/junit.xml").findall(".//testcase")
    assert [len(test) for test in tests] == [0, 0, 0, 1]
    assert "suboptimal" in tests[3][0].text
    assert "**FAIL: 155 of 302" in Path("results/summary.md").read_text()


def test_compare_finds_changed_answers_and_a_slowdown():
    write("cases.csv", "start,goal\n" + "".join(f"a{n},c{n + 1}\n" for n in range(1, 8)))
    for out, cost, scale in [("old", 1, 100), ("same", 1, 101), ("new", 3, 200)]:
        reply = json.dumps({"cost": cost, "expanded": scale, "time_ns": 1000 * scale})
        run("cases.csv --solvers mine:promise=none", replying(reply), out=out)
        steady = summary(out)
        steady["timing"].update(probe_ns=10000, probe_spread=0)
        write(f"{out}/summary.json", json.dumps(steady))
    same, new = (
        json.loads(pathrace(f"compare old {out} --json").stdout)["comparisons"][0]
        for out in ["same", "new"]
    )
    assert (same["changed"], same["time"]) == (0, "same")
    assert (new["changed"], new["expanded_ratio"], new["time"]) == (7, 2, "slower")
    assert new["time_low"] < new["time_ratio"] == pytest.approx(2)
    assert "it was optimal at cost 1" in pathrace("compare old new").stdout


def test_compare_within_a_run():
    run("--solvers bfs,astar", DATASETS / "knight-100x100.csv")
    lines = json.loads(pathrace("compare results --json").stdout)["comparisons"]
    assert column(lines, "against") == ["bfs"] and lines[0]["expanded_ratio"] < 0.01


def test_a_noisy_run_gets_a_warning_with_a_remedy():
    run("", DATASETS / "classroom.csv")
    noisy = summary()
    noisy["timing"]["waiting"] = 0.5
    write("results/summary.json", json.dumps(noisy))
    pathrace("report results")
    assert "use --jobs 1" in Path("results/report.html").read_text()


def test_a_damaged_run_is_refused():
    run("", DATASETS / "classroom.csv")
    rows = Path("results/results.csv").read_text()
    write("results/results.csv", rows.replace("optimal,0", "great,0"))
    assert refused("report results").startswith("results/results.csv:2:")
    assert "no finished run" in refused("report absent")
