"""Folders of cases, boards.csv, statistics, and the files for a paper."""

import math
import os
import re
import shutil
from pathlib import Path
from statistics import geometric_mean, mean

import pytest
from driver import checked, column, generate, pathrace, refused, replying, run, solve, summary
from driver import table, without, write

SOLVERS = "--solvers astar,jps+,astar:landmarks:landmarks=3"


def scenario(path, seed, count=60):
    grid = pathrace(f"gen map --board 40x30 --seed {seed}").stdout.replace("#", "@")
    write(path, "type octile\nheight 30\nwidth 40\nmap\n" + grid)
    cases = table(
        generate(f"random --map {path} --count {count} --reachable --expected", "made.csv")
    )
    rows = [
        [int(float(row["expected"]) // 8), Path(path).name, 40, 30, *list(row.values())[2:]]
        for row in cases
    ]
    write(path + ".scen", "version 1\n" + "".join("\t".join(map(str, row)) + "\n" for row in rows))


@pytest.fixture
def sets():
    for seed, path in enumerate(["sets/b/y.map", "sets/a/x.map", "sets/a/w.map"]):
        scenario(path, seed)


def test_a_folder_gives_its_case_files_in_name_order(sets):
    write("sets/a/maze.csv", "0,0\n1,0\n")
    write("sets/z.csv", "map,start,goal\na/maze.csv,a1,b2\n")
    for _ in range(2):
        rows = run("sets --solvers astar --every 25", out="sets/results")
    sources = ["sets/a/w.map.scen", "sets/a/x.map.scen", "sets/b/y.map.scen"]
    wanted = [(source, str(line)) for source in sources for line in (2, 27, 52)] + [
        ("sets/z.csv", "2")
    ]
    assert [(row["source"], row["line"]) for row in rows] == wanted
    write("sets/notes.csv", "a,b\n")
    assert "sets/notes.csv:1" in refused("run sets")
    os.mkdir("empty")
    assert "no .csv or .scen" in refused("run empty")


def quantile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1]


def test_the_statistics_are_those_of_the_rows(sets):
    rows = run(f"sets {SOLVERS} --reference jps+")
    lines, boards = table("results/statistics.csv"), table("results/boards.csv")
    assert len(boards) == 6 and len(lines) == len(summary()["statistics"])
    assert column(lines, "scope")[:16] == ["set"] * 6 + ["map"] * 9 + ["bucket"]
    reference = {row["case"]: int(row["time_ns"]) for row in rows if row["solver"] == "jps+"}
    for line in lines:

        def belongs(row):
            keys = [key for key in ["solver", "source", "bucket"] if line[key]]
            return os.path.dirname(row["source"]) == line["set"] and all(
                row.get(key) == line[key] for key in keys
            )

        own = list(filter(belongs, rows))
        assert int(line["cases"]) == len(own)
        for name, stem in [("time_ns", "time_%s_ns"), ("expanded", "expanded_%s")]:
            values = [int(row[name]) for row in own]
            assert float(line[stem % "mean"]) == pytest.approx(mean(values), rel=1e-5)
            assert float(line[stem % "median"]) == pytest.approx(quantile(values, 0.5), rel=0.008)
            assert float(line[stem % "p95"]) == pytest.approx(quantile(values, 0.95), rel=0.008)
        speedup = geometric_mean(reference[row["case"]] / int(row["time_ns"]) for row in own)
        assert float(line["speedup_low"]) < float(line["speedup"]) < float(line["speedup_high"])
        assert float(line["speedup"]) == pytest.approx(speedup, rel=1e-5)
        assert line["most_bytes"] == max(column(filter(belongs, boards), "bytes"), default="")


def test_a_preparation_pays_off_when_it_has_saved_its_own_time():
    write("cases.csv", "width,height,start,goal\n" + "8,8,a1,b3\n" * 4)
    ready = '*ready*) echo \'{"ready":true,"time_ns":9000}\';;'
    fast = replying('{"cost":1,"time_ns":100}', "fast").replace(" in ", f" in {ready} ", 1)
    run(
        "cases.csv --solvers slow,fast:ready=yes",
        replying('{"cost":1,"time_ns":400}', "slow"),
        fast,
    )
    assert column(summary()["statistics"][:2], "pays_off_after") == [None, 30]
    assert column(summary()["statistics"][:2], "speedup") == [1, 4]


@pytest.mark.parametrize("skipped, ringed", [("nothing", 2), ("a path", 1), ("no path", 2)])
def test_a_solver_that_skips_a_path_is_off_the_pareto_front(skipped, ringed):
    write("cases.csv", "width,height,start,goal\n8,8,a1,b3\n8,8,b3,a1\n3,3,b2,a1\n")
    start = {"nothing": "9,9", "a path": "1,2", "no path": "1,1"}[skipped]

    def program(name, size, time, first_arm=""):
        return f"""--program={name}=while read -r line; do case $line in {first_arm}
            *ready*) echo '{{"ready":true,"bytes":{size}}}';;
            *'"start":[1,1]'*) echo '{{"cost":null,"time_ns":{time}}}';;
            *) echo '{{"cost":1,"time_ns":{time}}}';; esac; done"""

    skip = f"""*'"start":[{start}]'*) echo '{{"skip":true}}';;"""
    line = "run cases.csv --solvers small:ready=yes,fast:ready=yes"
    pathrace(line, program("small", 1000, 900), program("fast", 9000, 100, skip))
    plot = Path("results/plots/memory-under-knight.svg").read_text()
    assert len(re.findall(r"<use [^>]*#gpPt5[^>]*136, 136, 136", plot)) == ringed


def test_a_merge_gives_the_same_tables(sets):
    run(f"sets {SOLVERS} --reference jps+", out="whole")
    for shard in (1, 2):
        run(f"sets {SOLVERS} --reference jps+ --shard {shard}/2", out=f"s{shard}")
    pathrace("merge s2 s1 --no-plots")
    for name in ["boards.csv", "statistics.csv"]:
        merged, whole = (table(f"{out}/{name}") for out in ["results", "whole"])
        times = [key for key in whole[0] if key.endswith(("_ns", "_after")) or "speedup" in key]
        assert without(merged, "fastest", *times) == without(whole, "fastest", *times)


def test_shards_with_different_references_need_one_for_the_merge(sets):
    for shard, reference in [(1, "jps+"), (2, "astar")]:
        run(f"sets {SOLVERS} --reference {reference} --shard {shard}/2", out=f"s{shard}")
    assert "s2: its --reference differs" in refused("merge s1 s2")
    pathrace("merge s1 s2 --no-plots --reference astar")
    assert summary()["reference"] == "astar"


@pytest.mark.parametrize("name", ["boards.csv", "statistics.csv"])
def test_a_users_file_of_a_new_name_is_left_alone(name):
    cases = "width,height,start,goal\n8,8,a1,b3\n"
    write(f"results/{name}", cases)
    assert "left alone" in pathrace(f"run results/{name} --no-plots").stderr
    pathrace("report results")
    assert Path("results", name).read_text() == cases


def test_the_number_of_landmarks():
    generate("random --board 10x10 --count 30")
    run("cases.csv --solvers astar:landmarks:landmarks=1,astar:landmarks:landmarks=64")
    assert column(table("results/boards.csv"), "bytes") == ["800", "51200"]
    assert (
        solve("--grid S.../.#../...G --moves horse --solver astar:landmarks:landmarks=1")["failed"]
        is False
    )
    for solver in [
        "astar:landmarks=3",
        "astar:landmarks:landmarks=0",
        "astar:landmarks:landmarks=65",
    ]:
        assert "landmarks" in refused(f"run cases.csv --solvers {solver}")


def test_a_reference_must_be_in_the_run(sets):
    assert "--reference" in refused("run sets --solvers astar --reference jps")


AWKWARD = '[a_b] 100% $x^2$ \\def #{&}~"`touch ran`" é 迷'


def test_figures_and_a_table_for_a_paper(sets):
    run("sets --solvers astar,jps+ --solver", f"astar:{AWKWARD}", f"--heuristic={AWKWARD}=0")
    write("results/plots/time-under-octile.pdf", "mine")
    assert "not from pathrace" in refused("report results --plot-format pdf")
    os.remove("results/plots/time-under-octile.pdf")
    assert "left out" not in pathrace("report results --plot-format pdf --latex").stderr
    for kind in ["speedup", "memory", "time"]:
        assert Path(f"results/plots/{kind}-under-octile.pdf").read_bytes().startswith(b"%PDF")
    assert "Pareto front" in Path("results/plots/memory-under-octile.svg").read_text()
    assert not list(Path().rglob("ran"))
    latex = Path("results/summary.tex").read_text()
    assert latex.count(r"\toprule") == 2
    assert r"{[}a\_b] 100\% \$x\textasciicircum{}2\$ \textbackslash{}def \#\{\&\}" in latex
    if shutil.which("pdflatex"):
        paper = r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{results/summary}\end{document}"
        log = checked(["pdflatex", "-halt-on-error", write("paper.tex", paper)]).stdout
        assert "Overfull" not in log
    run("sets --solvers astar")
    assert not Path("results/summary.tex").exists() and not Path("results/plots").exists()
