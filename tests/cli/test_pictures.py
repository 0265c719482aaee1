"""What the pictures of boards and the plots claim."""

import json
import re
import xml.etree.ElementTree as xml
from pathlib import Path

import pytest
from driver import DATASETS, generate, pathrace, replying, run, write

ROOMS = DATASETS / "maps/rooms.txt"


def exhibits():
    return json.loads(Path("results/exhibits.json").read_text())


def squares_of(picture):
    """Each square's mark, with the cells that it stands for."""
    scale = picture["scale"]
    for index, mark in enumerate(picture["squares"]):
        row, column = divmod(index, picture["columns"])
        left, top = picture["left"] + column * scale, picture["top"] + row * scale
        yield mark, [(left + x, top + y) for x in range(scale) for y in range(scale)]


@pytest.mark.parametrize("kind", ["maze", "rooms", "random"])
def test_a_picture_has_walls_only_where_the_map_has(kind):
    rows = Path(generate(f"map --board 301x201 --kind {kind}", "map.txt")).read_text().split()
    walls = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"}
    generate("random --map map.txt --moves octile --count 10 --reachable")
    run("cases.csv --solvers dfs --strict", replying('{"cost":null}'), "--solver=mine", status=1)
    for exhibit in exhibits():
        whole, close = exhibit["picture"], exhibit["close_up"]
        assert close["scale"] == 1 and whole["columns"] * whole["scale"] >= 301
        for picture in [whole, close]:
            for mark, cells in squares_of(picture):
                assert (mark == "#") == all(x > 300 or y > 200 or (x, y) in walls for x, y in cells)
        for path in [close["path"], close["optimal_path"]]:
            steps = [(a, b) for a, b in zip(path, path[1:]) if a and b]
            assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in steps)


def test_the_close_up_is_of_the_place_where_the_path_goes_wrong():
    # It takes another way than ours for 150 cells, at no cost, and then steps aside.
    path = [[0, 0], [0, 100], [50, 100], [50, 99], [199, 99], [199, 199]]
    generate("map --board 200x200 --walls 0", "map.txt")
    write("cases.csv", "moves,map,start_x,start_y,goal_x,goal_y\ngrid4,map.txt,0,0,199,199\n")
    run("cases.csv --solvers mine", replying(json.dumps({"path": path})), status=1)
    close = exhibits()[0]["close_up"]
    assert [50, 99] in close["path"] and [50, 100] in close["optimal_path"]
    assert close["left"] < 50 < close["left"] + close["columns"] <= close["left"] + 48


def test_a_short_path_fills_its_picture():
    write("cases.csv", "width,height,start_x,start_y,goal_x,goal_y\n120,120,60,60,61,62\n")
    run("cases.csv --solvers mine", replying('{"cost":3}'), status=1)
    assert exhibits()[0]["picture"]["columns"] < 12
    pathrace("solve --board 500x500 --from 60,60 --to 61,62 --svg path.svg")
    assert "x 56 to 65, y 56 to 66" in Path("path.svg").read_text()


@pytest.mark.parametrize(
    "path, fault",
    [
        ([[0, 0], [4, 0]], [[1, 0], [2, 0]]),
        ([[0, 0], [0, -1], [4, 0]], [[0, 0], [0, -1]]),
        ([[1, 0], [4, 0]], [[1, 0], [1, 0]]),
        ([[0, 0], [0, 1]], [[0, 1], [0, 1]]),
    ],
)
def test_the_first_illegal_move_is_marked(path, fault):
    write("cases.csv", "moves,grid,start_x,start_y,goal_x,goal_y\ngrid4,..#../.....,0,0,4,0\n")
    run("cases.csv --solvers mine", replying(json.dumps({"path": path})), status=1)
    assert exhibits()[0]["picture"]["fault"] == fault
    assert 'class="fault"' in Path("results/report.html").read_text()


def test_each_failing_solver_has_its_picture_and_its_command():
    late = "--heuristic=late=dx+dy"
    early = [replying('{"cost":0}', f"early{index}") for index in range(14)]
    run("--every 4", DATASETS / "knight-100x100.csv", *early, late, status=1)
    for name in ["report.html", "summary.md"]:
        text = Path("results", name).read_text()
        assert "--solver astar:late" in text and "--solver early13" in text
        assert re.search(r"1,0\d\d more failed answers are not shown", text)


def test_a_programs_message_keeps_its_lines():
    run(
        "--solvers mine",
        DATASETS / "classroom.csv",
        "--program=mine=printf 'one\\ntwo' >&2",
        status=1,
    )
    assert "one\ntwo" in Path("results/report.html").read_text()
    assert "one\ntwo" in Path("results/junit.xml").read_text()
    assert "> one  \n  > two" in Path("results/summary.md").read_text()


def texts_of(path):
    return [
        " ".join("".join(each.itertext()).split())
        for each in xml.parse(path).iterfind(".//{*}text")
    ]


def test_invalid_answers_are_plotted_as_wrong():
    pathrace(
        "run --solvers bfs,mine", DATASETS / "knight-walls.csv", replying('{"cost":0}'), status=1
    )
    texts = texts_of("results/plots/suboptimal-under-knight.svg")
    assert [text for text in texts if text.endswith("%")] == ["0.0%", "100.0%"]


def test_a_key_names_every_mark():
    line = f"--map {ROOMS} --legend '#=9' --moves octile --from 3,3 --to 150,120"
    pathrace(f"solve {line} --solver greedy --svg search.svg")
    marks = {"start", "goal", "the solver's path", "a best path", "the part in the close-up"}
    assert marks | {"1", "9", "0 to 10%", "90 to 100%"} < set(texts_of("search.svg"))
    pathrace("audit --grid .#./.#./..# --moves grid4 --heuristics zero --svg heat.svg")
    assert {"goal", "wall", "free, with no path to the goal", "exactly 1"} < set(
        texts_of("heat.svg")
    )


TERRAIN = f"--map {DATASETS}/maps/terrain.txt --legend 0=wall,other=value --moves octile"


def colours_in(element):
    found = {each.get(name) for each in element.iter() for name in ["fill", "stroke"]}
    return found - {None, "none", "#fff", "#ffffff", "#999"}


@pytest.mark.parametrize(
    "line",
    [
        f"solve {TERRAIN} --from 57,77 --to 95,2 --solver dijkstra,greedy",
        f"audit {TERRAIN} --only manhattan --goals 8 --heuristic mine=dx+dy --only mine",
    ],
)
def test_costs_have_a_panel_of_their_own_and_every_colour_is_in_the_key(line):
    pathrace(f"{line} --svg sheet.svg", status=int(line.startswith("audit")))
    sheet = xml.parse("sheet.svg").getroot()
    key = sheet.find("{*}g[@class='key']")
    terrain, *others = map(colours_in, sheet.findall("{*}svg"))
    costs = colours_in(key[-1]) | colours_in(key[-2]) | colours_in(key[-3]) | colours_in(key[-4])
    assert texts_of("sheet.svg")[-4:] == ["0.5", "1", "3", "8"] and len(costs) == 4
    assert costs < terrain < colours_in(key)
    assert others and all(each <= colours_in(key) - costs for each in others)


def test_a_sheet_names_its_rule_its_heuristics_and_its_squares():
    pathrace("solve --from b1 --to h8 --solver astar,bfs --svg search.svg")
    assert {
        "Under knight from b1 to h8",
        "astar (heuristic: knight-admissible)",
        "bfs (heuristic: none)",
        "a1 at the top left, h8 at the bottom right",
        "the solver's leaps",
    } < set(texts_of("search.svg"))


@pytest.mark.parametrize("line", ["audit --only bad", "solve --from 0,0 --to 2,1"])
def test_a_heuristic_that_fails_gets_a_panel_that_says_so(line):
    pathrace(f"{line} --board 8x8 --heuristic bad=0-1 --svg sheet.svg", status=1)
    assert re.search("It failed.* 'bad' is negative", " ".join(texts_of("sheet.svg")))


@pytest.mark.parametrize(
    "cases, options, caption",
    [
        ("start,goal\na1,g4", "", "from a1 to g4. Shown: a1 at the top left"),
        (
            "width,height,start_x,start_y,goal_x,goal_y\n8,8,1,1,7,4",
            "--origin 1",
            "from (1,1) to (7,4). Shown: x 1 to 8, y 1 to 8. Heuristic: manhattan.",
        ),
    ],
)
def test_a_caption_names_cells_as_the_case_did(cases, options, caption):
    write("cases.csv", cases)
    run(f"cases.csv --solvers astar:manhattan --strict {options}", status=1)
    assert caption in Path("results/report.html").read_text()


def test_maps_that_share_a_case_file_have_names_also_after_a_merge():
    write("left.txt", "..#\n...")
    write("right.txt", "#..\n...")
    write("cases.csv", "map,start_x,start_y,goal_x,goal_y\nleft.txt,1,0,2,1\nright.txt,1,0,2,1")
    for shard in "12":
        pathrace(f"run cases.csv --no-plots --shard {shard}/2 --out {shard}")
    pathrace("merge 1 2 --no-plots")
    for name in ["left", "right"]:
        assert f"cases.csv, 3x2 map {name}.txt: grid4" in Path("results/report.html").read_text()


@pytest.mark.parametrize("count", [1, 12, 150, 1100, 4096])
def test_the_plot_of_finished_cases_has_several_ticks_on_each_axis(count):
    generate(f"random --board 3x3 --moves king --count {count}")
    pathrace("run cases.csv --solvers bfs")
    texts = texts_of("results/plots/cactus-under-king.svg")
    assert len({text for text in texts if re.fullmatch(r"[\d.,]+ ?k?", text)}) > 1
    assert len({text for text in texts if re.fullmatch(r"\d+ \S?s", text)}) > 1


def test_the_report_stays_under_5_mb_with_many_failures_on_hexagons():
    generate("map --board 200x200 --costs 0.2,0.5,1,2,3,9", "map.txt")
    generate("random --map map.txt --legend 0=wall,other=value --moves hex --count 3 --reachable")
    many = [f"--solver=astar:weight={2 + index}" for index in range(60)]
    pathrace("run cases.csv --strict", *many, status=1)
    assert Path("results/report.html").stat().st_size < 5e6
    assert "There was no room for" in Path("results/report.html").read_text()
