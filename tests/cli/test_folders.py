"""A run folder: what may be replaced in it, and whether it can still be believed."""

import os
import shutil
from pathlib import Path

import pytest
from driver import DATASETS, HEADER, generate, pathrace, refused, run, snapshot, write

FAILING = f"{DATASETS}/classroom.csv --solvers bfs,astar:euclidean-floor:ties=fifo --strict"
DAMAGE = {
    "a row lost": lambda rows: rows[:2] + rows[3:],
    "the last row lost": lambda rows: rows[:-1],
    "a row doubled": lambda rows: rows + rows[-1:],
    "a row cut": lambda rows: rows[:-1] + [rows[-1][:-12]],
    "a verdict edited": lambda rows: [row.replace("suboptimal,1", "optimal,1") for row in rows],
    "a failure cleared": lambda rows: [row.replace("suboptimal,1", "suboptimal,0") for row in rows],
    "a count edited": lambda rows: [row.replace(",545,", ",45,") for row in rows],
}


def rewrite(path, change):
    write(path, "".join(change(Path(path).read_text().splitlines(keepends=True))))


@pytest.mark.parametrize("damage", DAMAGE)
def test_rows_that_no_longer_give_the_summary_are_refused(damage):
    run(f"{FAILING} --shard 1/1", status=1)
    shutil.copytree("results", "whole")
    rewrite("results/results.csv", DAMAGE[damage])
    for line in [
        "report results",
        "compare results",
        "compare whole results",
        "merge results --out merged",
    ]:
        assert refused(line).startswith("results/results.csv:")


def test_files_saved_again_with_crlf_still_open():
    run(f"{FAILING} --shard 1/1", status=1)
    for path, content in snapshot("results").items():
        write(path, content.replace(b"\n", b"\r\n"))
    pathrace("report results")
    pathrace("merge results --out merged --no-plots", status=1)
    run(FAILING, status=1)


def test_a_second_run_takes_away_only_the_first_ones_files():
    generate("map --board 90x90 --walls 30", "large.txt")
    generate("random --map large.txt --moves knight --count 9")
    pathrace("run cases.csv --strict", status=1)
    shutil.copy("results/plots/time-under-knight.svg", "results/plots/time-under-load.svg")
    theirs = ["plots/speed-under-load.svg", "plots/time-under-king.svg", "boards/mine.map"]
    for name in theirs:
        write(f"results/{name}", "mine")
    run("", DATASETS / "classroom.csv")
    left = [str(path.relative_to("results")) for path in Path("results").glob("*/*")]
    assert sorted(left) == sorted(theirs + ["plots/time-under-load.svg"])


@pytest.mark.parametrize(
    "name",
    [
        "results.csv",
        "summary.md",
        "plots/time-under-knight.svg",
        "boards/2x1-0123456789abcdef.map",
        "boards/case-1.csv",
    ],
)
@pytest.mark.parametrize("earlier", ["a run", "exhibits.json"])
def test_a_file_of_theirs_under_a_name_of_ours_is_refused(name, earlier):
    generate("random --board 8x8")
    run("cases.csv") if earlier == "a run" else write("results/exhibits.json", "")
    write(f"results/{name}", "..\n")
    before = snapshot("results")
    assert refused("run cases.csv").startswith(f"results/{name}: not from pathrace")
    assert snapshot("results") == before


def test_report_spares_their_files_too():
    run(generate("random --board 8x8"))
    write("results/plots/time-under-knight.svg", "mine")
    assert "not from pathrace" in refused("report results")


def test_a_hunts_findings_are_not_emptied():
    pathrace("hunt --moves king --heuristic h=dx+dy --cases 900 --out found", status=1)
    before = snapshot("found")
    assert "a hunt" in refused("run --out found", generate("random --board 8x8"))
    assert snapshot("found") == before


@pytest.mark.parametrize(
    "target", ["cases.csv/b.txt", ".", "results", "new/", "results/report.html/b.txt"]
)
def test_the_baselines_path_is_checked_before_the_run(target):
    run(generate("random --board 8x8"))
    before = snapshot(".")
    refused(f"run cases.csv --save-baseline {target}")
    assert snapshot(".") == before


def test_a_pictures_path_is_checked_before_the_search():
    done = pathrace("solve --from a1 --to h8 --svg absent/path.svg", status=2)
    assert done.stdout == "" and "absent/path.svg" in done.stderr


def test_the_job_summary_stays_within_what_github_takes():
    rules = "".join(f"leaper:{a}:{b},3,3,0,0,0,0\n" for a in range(80) for b in range(1, 80))
    run(write("cases.csv", "moves," + HEADER + rules))
    assert os.path.getsize("results/summary.md") < 2**20
    assert "The rest is in summary.csv" in Path("results/summary.md").read_text()
