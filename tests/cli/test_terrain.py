"""Costs, own diagonals and hexagons, wherever a board goes."""

import json
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from driver import ROOT, checked, column, faulty, generate, pathrace, refused, replying, run
from driver import solve, summary, table, without, write

GRID = "--grid Sa#/.bG --legend a=5,b=0.5"
MATRIX = "0=wall,other=value"


@pytest.mark.parametrize(
    "moves, cost",
    [
        ("grid4", 2.5),
        ("octile", 1.707106781),
        ("octile:charge=mean", 1.810660172),
        ("octile:charge=mean4", 2.5),
        ("octile:diagonal=1.4", 1.7),
        ("octile-10-14", 17),
        ("hex-even-r", 1.5),
        ("knight", 1),
    ],
)
def test_each_way_of_counting(moves, cost):
    answer = solve(f"{GRID} --moves {moves}")
    assert answer["verdict"] == "optimal" and answer["cost"] == pytest.approx(cost, abs=1e-8)


def test_a_program_is_told_costs_and_options_only_where_there_are_any():
    def board_line(line):
        solve(line, "--program=mine=tee sent | " + replying('{"skip":true}').split("=", 2)[2])
        return json.loads(Path("sent").read_text().splitlines()[0])

    plain = {"type": "board", "moves": "octile", "width": 3, "height": 2, "rows": ["..#", "..."]}
    assert board_line("--grid S.#/..G --moves octile:charge=mean") == plain
    more = {"costs": [[1, 5, 0], [1, 0.5, 1]], "charge": "mean", "diagonal": 1.41}
    assert board_line(f"{GRID} --moves octile:diagonal=1.41:charge=mean") == {**plain, **more}


def test_a_library_that_counts_1_41_passes_under_that_diagonal():
    generate("random --grid " + "/".join(["......"] * 6) + " --count 30")
    run("cases.csv --moves octile", faulty("1.41-stated"), status=1)
    assert summary()["hints"][0]["causes"] == ["it counts costs as under diagonal=1.41"]
    run("cases.csv --moves octile:diagonal=1.41", faulty("1.41-stated"))


def test_expressions_know_the_cheapest_cell_and_are_not_scaled():
    assert solve(GRID, "--heuristic=h=cheapest*(dx+dy)")["h_start"] == 1.5
    assert solve(GRID, "--heuristic=h=dx/2")["h_start"] == 1
    assert solve(GRID, "--solver=astar:manhattan")["h_start"] == 1.5


def terrain(size, costs, moves="octile", count=40):
    generate(f"map --board {size} --costs {costs} --walls 10", "map.txt")
    line = f"random --map map.txt --legend {MATRIX} --moves {moves} --count {count} --expected"
    return generate(line)


MANY_COSTS = ",".join(str(1 + i / 7) for i in range(40)) + ",0.5"


@pytest.mark.parametrize(
    "size, costs", [("12x9", "0.5,1,3"), ("30x30", MANY_COSTS), ("70x70", "0.5,1")]
)
def test_failures_give_the_same_cases_with_or_without_the_legend(size, costs):
    terrain(size, costs)
    heuristic = "--heuristic=h=3*(dx+dy)"
    first = run("cases.csv --solvers astar:h", heuristic, status=1)
    failed = [row for row in first if row["failed"] == "1"]
    varying = ["case", "source", "line", "time_ns"]
    for legend in ["", "--legend other=wall"]:
        again = run(
            f"results/failures.csv --solvers astar:h {legend}", heuristic, out="again", status=1
        )
        assert without(again, *varying) == without(failed, *varying)
    for out in ["results", "again"]:
        checked(
            json.loads(Path(out, "exhibits.json").read_text())[0]["command"], shell=True, status=1
        )
    run("cases.csv --solvers dijkstra")
    assert not Path("results/boards").exists()


def test_a_plain_failure_is_deaf_to_the_legend_too():
    write("cases.csv", "grid,start,goal\n110/111,a1,c2\n")
    line = "--legend 1=free,0=wall,#=3,.=wall"
    first = run(f"cases.csv {line} --solvers mine", replying('{"cost":9}'), status=1)
    assert run(f"results/failures.csv {line}", out="again")[0]["board"] == first[0]["board"]


def test_a_baseline_tells_costs_and_options_apart():
    terrain("9x9", "1,4", "octile:charge=mean", 5)
    run("cases.csv --save-baseline baseline.txt")
    run("cases.csv --baseline baseline.txt")
    write(
        "cases.csv", Path("cases.csv").read_text().replace("other=value", "4=4.000001,other=value")
    )
    run("cases.csv --baseline baseline.txt", status=1)


def test_who_is_skipped_and_who_promises_nothing():
    terrain("12x12", "0.5,1,9")
    rows = run("cases.csv cases.csv --solvers bfs,dijkstra")
    assert set(column(rows, "truth")) == {"dijkstra"} and "suboptimal" in column(rows, "verdict")
    for solver in ["jps", "jps+", "bibfs"]:
        assert "applies to no case" in refused(f"run cases.csv --solvers {solver}")


def test_audit_counts_the_way_back():
    line = "audit --grid .a./..b --legend a=9,b=0.5 --moves octile"
    pathrace(line + " --heuristics octile,landmarks,chebyshev")
    pathrace(line, "--heuristic=h=max(dx,dy)", status=1)
    pathrace("audit --board 7x6 --moves hex-odd-q --heuristics hex,chebyshev,landmarks")
    pathrace("audit --board 7x6 --moves hex-odd-q --heuristics manhattan", status=1)


@pytest.mark.parametrize("moves, steps", [("hex", 30), ("hex-odd-r", 40), ("hex-even-q", 35)])
def test_hexagons_on_the_plane(moves, steps):
    line = f"--board inf --moves {moves} --from -15,10 --to 15,-10"
    assert solve(line)["steps"] == steps
    assert solve(line + " --solver bfs")["verdict"] == "optimal"


def test_a_path_on_hexagons_lists_every_cell():
    line = "--board 3x1 --moves hex --from 0,0 --to 2,0"
    assert solve(line, replying('{"path":[[0,0],[2,0]]}'), status=1)["verdict"] == "invalid"


def test_drawings_show_costs_and_hexagons():
    printed = pathrace(f"solve {GRID} --moves hex-odd-r --svg search.svg").stdout
    assert "S b #\n * * G\ncosts: a=0.5,b=5" in printed
    svg = ElementTree.parse("search.svg")
    filled = [path.get("d") for path in svg.iterfind(".//{*}path") if path.get("fill") != "none"]
    assert sum(len(re.findall("M[^M]*z", shape)) for shape in filled) >= 3
    assert [each.text for each in svg.iterfind(".//{*}text")][-3:] == ["0.5", "1", "5"]
    assert "S   G\n  *\n" in pathrace("solve --grid S.G --moves hex-odd-q").stdout


@pytest.mark.parametrize(
    "fault, moves, cause",
    [
        ("reversed", "grid4", "the path is reversed"),
        ("lacks-start", "octile", "the path lacks its start"),
        ("swapped", "knight", "the path has x and y swapped"),
        ("squeezes", "octile", "it follows the rule octile-cut"),
        ("wrong-parity", "hex-odd-r", "it follows the rule hex-even-r"),
        ("charges-the-mean", "octile", "it counts costs as under charge=mean"),
        ("ignores-costs", "grid4", "it ignores the costs"),
        ("sometimes-reversed", "grid4", None),
        ("manhattan", "octile", None),
    ],
)
def test_a_hint_is_given_only_where_it_explains_every_failure(fault, moves, cause):
    terrain("14x11", "0.5,1,3", moves, 300)
    printed = pathrace("run cases.csv --no-plots --solvers mine", faulty(fault), status=1).stdout
    causes = next(hint["causes"] for hint in summary()["hints"] if hint["kind"] == "ordinary")
    assert causes[:1] == ([cause] if cause else [])
    for text in [
        printed,
        *(Path("results", name).read_text() for name in ["report.html", "summary.md"]),
    ]:
        assert ("on ordinary cases" in text) == bool(cause)


@pytest.mark.parametrize(
    "reply, hinted", [('{"path":[]}', True), ('{"path":null}', False), ('{"cost":Infinity}', False)]
)
def test_only_an_empty_list_may_lack_both_its_ends(reply, hinted):
    printed = pathrace("solve --grid SG --moves grid4", replying(reply), status=1).stdout
    assert ("lacks both its start and its goal" in printed) == hinted


def test_hints_come_through_solve_hunt_and_merge():
    assert (
        "Probably the path is reversed."
        in pathrace(f"solve {GRID}", faulty("reversed"), status=1).stdout
    )
    assert (
        "the path is reversed" in pathrace("hunt --cases 300", faulty("reversed"), status=1).stdout
    )
    write("cases.csv", "grid,start,goal\n....,a1,c1\n....,a1,b1\n")
    for shard in [1, 2]:
        run(f"cases.csv --shard {shard}/2", faulty("sometimes-reversed"), out=f"s{shard}", status=1)
    assert summary("s1")["hints"][0]["causes"] == ["the path is reversed"]
    assert "reversed" not in pathrace("merge s1 s2 --no-plots", status=1).stdout.replace(
        "sometimes-reversed", ""
    )
    assert len(table("results/failures.csv")) == 2


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    built = tmp_path_factory.mktemp("example") / "solver"
    source = ROOT / "examples/solver.cpp"
    checked(["c++", "-std=c++17", "-O1", "-Wall", "-Werror", source, "-lcjson", "-o", built])
    python = f"{sys.executable} {ROOT}/examples/solver.py"
    return [
        f"--program=py={python}",
        f"--program=js=node {ROOT}/examples/solver.js",
        f"--program=cpp={built}",
    ]


def test_the_examples_handle_costs_and_hexagons(examples):
    generate("map --board 15x13 --costs 0.5,1,3 --walls 15", "map.txt")
    rules = "grid4:charge=mean hex hex-odd-r hex-even-r hex-odd-q hex-even-q:charge=mean".split()
    octiles = ["octile", "octile:charge=mean4:diagonal=1.2"]
    line = f"random --map map.txt --legend {MATRIX} --count 40 --moves"
    files = [generate(f"{line} {moves}", f"{i}.csv") for i, moves in enumerate(rules + octiles)]
    rows = run(" ".join(files) + " --solvers py,js,cpp", *examples)
    skipped = {(row["solver"], row["moves"][:6]) for row in rows if row["verdict"] == "skipped"}
    assert skipped == {("js", "octile")}
