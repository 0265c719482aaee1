"""What a release stored still opens, and what was written against it still works."""

import json
import os
import shutil
from pathlib import Path

import pytest
from driver import DATASETS, PATHRACE, ROOT, checked, column, pathrace, refused, run, summary
from driver import table, unsanitized, without, write

SOLVERS = "--solvers bfs,astar,astar:manhattan"
UNCOMPARED = ["time_ns", "change_ns"]


@pytest.fixture(autouse=True)
def format_1(in_an_empty_folder):
    shutil.copytree(ROOT / "tests/stored/format-1", ".", dirs_exist_ok=True)


def test_the_run_and_its_baseline():
    printed = pathrace(f"run cases.csv {SOLVERS} --no-plots --baseline base.txt").stdout
    assert "no regression" in printed and "Improved" not in printed
    assert without(table("results/results.csv"), *UNCOMPARED) == without(
        table("run/results.csv"), *UNCOMPARED
    )
    pathrace("report run")
    lines = json.loads(pathrace("compare run results --json").stdout)["comparisons"]
    assert sum(column(lines, "cases")) == 12 and sum(column(lines, "changed")) == 0


def test_todays_summary_has_every_key_in_the_same_order():
    def keys(value):
        return [(key, keys(each)) for key, each in value.items()] if isinstance(value, dict) else []

    run(f"cases.csv {SOLVERS}")
    then, now = summary("run"), summary()
    assert keys(now)[: len(then)] == keys(then)
    assert keys(now["groups"][0])[: len(then["groups"][0])] == keys(then["groups"][0])


def test_the_shards_merge():
    pathrace("merge shard-1 shard-2", status=1)
    for name in ["results.csv", "failures.csv"]:
        merged, whole = (
            without(table(f"{out}/{name}"), *UNCOMPARED, "legend", "changes")
            for out in ["results", "plotted"]
        )
        assert merged == whole
    assert "solve --moves octile" in Path("results/report.html").read_text()


def test_a_run_replaces_the_releases_plots_and_no_others():
    write("plotted/plots/time-under-grid4.svg", "mine")
    pathrace("report plotted")
    run("cases.csv", out="plotted")
    assert os.listdir("plotted/plots") == ["time-under-grid4.svg"]


def test_the_releases_plots_are_known_without_being_drawn_again():
    run("cases.csv", out="plotted")
    assert not Path("plotted/plots").exists()


def test_a_lost_row_is_noticed_in_the_releases_folders():
    for folder in ["plotted", "shard-2"]:
        rows = Path(folder, "results.csv").read_text().splitlines(keepends=True)
        write(f"{folder}/results.csv", "".join(rows[:-1]))
    assert "no longer give" in refused("report plotted")
    assert "no longer give" in refused("merge shard-1 shard-2")


def test_the_hunts_file_still_fails_and_is_not_replaced():
    rows = run("hunt/failures.csv --heuristic mine=dx+dy --solvers astar:mine", status=1)
    assert column(rows, "verdict") == ["suboptimal"]
    assert "a hunt" in refused("run cases.csv --out hunt")


def test_the_plugin():
    checked(["cc", "-shared", "-fPIC", "-Iinclude", "plugin.c", "-o", "old.so"])
    line = "--plugin old.so --solvers astar:stateless,astar:prepared,astar:manhattan"
    rows = run(line, DATASETS / "unreachable.csv")
    counts = [column(rows[first::3], "expanded") for first in range(3)]
    assert counts[0] == counts[1] == counts[2]


@unsanitized
def test_the_library_client():
    library = Path(PATHRACE).with_name("libpathrace.so.1")
    checked(["cc", "-Iinclude", "client.c", library, f"-Wl,-rpath,{library.parent}"])
    printed = checked(["./a.out", DATASETS / "maps/classroom.txt"]).stdout
    assert printed == Path("client.txt").read_text()


def test_what_format_1_has_gained():
    shutil.copytree(ROOT / "tests/stored/format-1-terrain", "gained")
    os.chdir("gained")
    solvers = "--solvers astar,astar:landmarks:landmarks=2,hubs"
    assert "no regression" in pathrace(f"run cases.csv {solvers} --baseline base.txt").stdout
    pathrace("report run --latex")
    assert "against dfs" in Path("run/summary.tex").read_text()
    assert " B " in Path("run/summary.tex").read_text()
    failed = [row["board"] for row in table("run/results.csv") if row["failed"] == "1"]
    assert column(run("run/failures.csv --solvers dijkstra", out="again"), "board") == failed
    checked("cc -shared -fPIC -Iinclude solver_plugin.c -o old.so".split())
    assert "optimal" in pathrace("solve --grid S.G --plugin old.so").stdout


@pytest.fixture
def second_release():
    shutil.copytree(ROOT / "tests/stored/release-a041996", "second")
    os.chdir("second")


def test_the_second_releases_run_and_shards(second_release):
    rows = table("run/results.csv")
    assert column(rows[::3], "optimal") == ["3.41421356", "5", "5.82842712", ""]
    then, now = json.loads(Path("compare.json").read_text()), json.loads(
        pathrace("compare run --json").stdout
    )
    for old, new in zip(then["comparisons"], now["comparisons"], strict=True):
        assert all(new[key] == old[key] for key in ["solver", "against", "cases", "changed"])
        assert [key for key in new if key in old] == list(old)
    headers = {
        name: list(table(f"run/{name}")[0])
        for name in ["summary.csv", "statistics.csv", "boards.csv"]
    }
    pathrace("report run --latex")
    pathrace("merge shard-1 shard-2 --out run", status=1)
    assert without(table("run/results.csv"), *UNCOMPARED) == without(rows, *UNCOMPARED)
    for name, header in headers.items():
        assert list(table(f"run/{name}")[0])[: len(header)] == header
    assert column(
        run("hunt/failures.csv --heuristic mine=dx+dy --solver astar:mine", status=1), "failed"
    ) == ["1"]


def test_a_shard_of_the_second_release_merges_with_one_of_todays(second_release):
    solvers = "--solvers dijkstra,astar:manhattan,astar:landmarks --reference dijkstra"
    run(f"cases.csv {solvers} --shard 1/2", out="today")
    done = pathrace("merge today shard-2 --no-plots", status=1)
    assert "1 of 4 cases failed" in done.stdout and "different versions" in done.stderr
    assert "versions" not in pathrace("merge shard-1 shard-2 --no-plots", status=1).stderr


def test_a_rise_in_the_jump_searches_counts_fails_only_a_baseline_of_today(second_release):
    line = "run jumps.csv --solvers jps,jps+,astar --no-plots"
    printed = pathrace(f"{line} --baseline jumps.txt --save-baseline today.txt").stdout
    assert printed.count("as version 1.0.0 broke ties otherwise") == 2
    comments = [each for each in Path("today.txt").read_text().splitlines() if each[0] == "#"]
    write("marked.txt", Path("jumps.txt").read_text().replace(comments[0], "\n".join(comments)))
    assert "2 regressions" in pathrace(f"{line} --baseline marked.txt", status=1).stdout


def test_the_second_releases_unfinished_run_resumes(second_release):
    line = "run long.csv --solvers bfs,mine --program 'mine=sh long.sh' --no-plots --out unfinished"
    printed = pathrace(f"{line} --resume").stderr
    assert "Resuming after" in printed and "different versions" in printed
    assert column(table("unfinished/results.csv"), "verdict") == ["optimal"] * 8


@unsanitized
def test_the_second_releases_library_client(second_release):
    library = Path(PATHRACE).with_name("libpathrace.so.1")
    checked(["cc", "-Iinclude", "client.c", library, f"-Wl,-rpath,{library.parent}"])
    assert checked(["./a.out"]).stdout == Path("client.txt").read_text()
