"""Maps as people save them. A map is compared with a plain one by its board's hash."""

import base64
import json
import random
import struct
import zlib

import pytest
from driver import ROOT, column, generate, pathrace, refused, replying, run, solve, write

MAZE = ["#######", "#..#..#", "#.##.##", "#.....#", "#######"]
BITS = [[int(cell == "#") for cell in row] for row in MAZE]
ENDS = "--from 1,1 --to 5,1"


def board_of(content, options=""):
    write("map", content)
    write("cases.csv", "map,start_x,start_y,goal_x,goal_y\nmap,0,0,0,0\n")
    return run(f"cases.csv --solvers dijkstra {options}")[0]["board"]


def matrix(form="{}", between=",", rows=BITS):
    return "".join(between.join(form.format(cell) for cell in row) + "\n" for row in rows)


def drawn(wall, free, between=""):
    return matrix("{}", between, [[wall if cell else free for cell in row] for row in BITS])


def numbered(text, first=0):
    return "".join(f"{i},{row}\n" for i, row in enumerate(text.splitlines(), first))


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def png(wall, free, colour_type, depth=8, more=b"", size=(7, 5)):
    rows = b"".join(b"\0" + b"".join(wall if cell else free for cell in row) for row in BITS)
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", *size, depth, colour_type, 0, 0, 0))
    ending = chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + header + more + ending


TILES = [17 + (i % 2 << 31) if cell else i % 3 for i, cell in enumerate(sum(BITS, []))]
TILE_LEGEND = "--legend 0..2=free,17=wall"


def layer(name="Ground", **more):
    return {"type": "tilelayer", "name": name, "width": 7, "height": 5, "data": TILES, **more}


def tiled(*layers, **more):
    return json.dumps({"layers": list(layers) or [layer()], "orientation": "orthogonal", **more})


HEADER = ",".join(map(str, range(7))) + "\n"
BRACES = str(BITS).replace("[", "{").replace("]", "}")
LINEAR_GAMMA = chunk(b"gAMA", struct.pack(">I", 100000))
PACKED = base64.b64encode(struct.pack("<35I", *TILES)).decode()
FORMS = {
    "spaces": (drawn("#", " "), ""),
    "spaces and stray ends": (drawn("#", " ").replace("\n", "  \n", 2), ""),
    "spaces after every row": (drawn("#", " ").replace("\n", " \n"), ""),
    "a sep line": ("sep=;\n" + matrix(between=";"), ""),
    "no-break spaces": (drawn("#", "\xa0"), ""),
    "blank fields": (drawn("#", "", ","), ""),
    "blank fields and ones": (drawn("1", "", ";"), ""),
    "quoted fields": (drawn('"#"', '""', ","), ""),
    "blank fields between tabs": (drawn("x", "", "\t"), "--legend x=wall"),
    "blocks": (drawn("█", " "), "--legend █=wall"),
    "named spaces": (drawn("%", " ").replace(" ", ".", 1), "--legend %=wall,space=free"),
    "commas as cells": (drawn("=", ","), "--legend comma=free,==wall"),
    "one is free": (drawn("0", "1", " "), "--legend 1=free,0=wall"),
    "runs of cells": ("".join(f"{row[:4]} {row[4:]}\n" for row in drawn("1", "0").split()), ""),
    "decimals": (matrix("{:.1f}"), ""),
    "decimal commas": (drawn("1,0", "0,0", ";"), ""),
    "savetxt": ("# my maze\n" + matrix("{:.18e}", " ") + "# the end\n", ""),
    "aligned": (drawn("255", "  0", " "), "--legend 255=wall"),
    "tens": (drawn("10", "11", " "), "--legend 10=wall,other=free"),
    "infinity": (drawn("inf", "1.0", ","), "--legend inf=wall,other=value"),
    "data frame": ("," + HEADER + numbered(matrix()), ""),
    "data frame of decimals": ("," + HEADER + numbered(matrix("{:.1f}")), ""),
    "data frame with names": (",a,b,c,d,e,f,g\n" + numbered(matrix(), 1), ""),
    "data frame saved again": (
        ("," + HEADER + numbered(matrix())).replace("\n", ",\n").replace("2", "2.0"),
        "",
    ),
    "slice of a data frame": (",2,3,4,5,6,7,9\n" + numbered(matrix("{:.1f}"), 2), ""),
    "data frame with a named index": ("y," + HEADER + numbered(matrix()), ""),
    "data frame of booleans": ("," + HEADER + numbered(drawn("True", "False", ",")), ""),
    "spreadsheet booleans": (drawn("TRUE", "FALSE", ";"), ""),
    "empty fields as walls": (
        drawn("", "0.0", ",").replace(",,,,,,", "1,,,,,,"),
        "--legend space=wall",
    ),
    "nan": ("# walls\n" + drawn("nan", "1.0e+00", " "), "--legend NaN=wall,other=value"),
    "nan among whole numbers": (drawn("NaN", "0", ","), "--legend nan=wall"),
    "quoted decimal commas": (drawn('"2,5"', "0", ","), "--legend 2.5=wall"),
    "only quoted decimal commas": (drawn('"1,0"', '"0,0"', ","), ""),
    "two legends": (drawn("x", "o"), "--legend x=wall --legend o=free,x=free"),
    "c": (f"static const int maze[5][7] = {BRACES};\n", ""),
    "c strings": ("const char *maze[] = {" + json.dumps(MAZE)[1:-1] + "};", ""),
    "java": (f"int[][] maze = new int[][] {BRACES};", ""),
    "braces alone": (BRACES.replace("{", "{\n", 1), ""),
    "nan as empty fields": (
        "," + HEADER + numbered(drawn("", "1.0", ",")),
        "--legend nan=wall,other=value",
    ),
    "r": ('"V1","V2","V3","V4","V5","V6","V7"\n' + drawn("NA", "0", ","), "--legend nan=wall"),
    "named columns": ("A,B,C,D,E,F,G\n" + matrix(), "--legend 1=wall,other=free"),
    "named index and columns": ("row,a,b,c,d,e,f,g\n" + numbered(matrix()), ""),
    "flat list": ("const maze = [\n" + matrix().replace("\n", ", // row\n") + "];", ""),
    "module": (f"export default {BITS};", ""),
    "c header": (
        "/* The\n maze */\n#define W 7\nfloat maze[][W] = {\n"
        + "".join(f"/* [row] */ {{{row}}},\n" for row in matrix("{}.0f").split())
        + "};",
        "",
    ),
    "header alone": (HEADER + matrix(), ""),
    "index alone": (numbered(matrix()), ""),
    "size first": ("5 7\n" + matrix(between=" "), ""),
    "width first": ("7,5\n" + drawn("#", "."), ""),
    "an object": (json.dumps({"name": "[[", "size": [7, 5], "level": {"rows": BITS}}), ""),
    "an object of strings": (json.dumps({"rows": MAZE}), ""),
    "size and spaces": ("7 5\n" + drawn("#", " "), ""),
    "json": (json.dumps(BITS), ""),
    "indented json": ("\ufeff" + json.dumps(BITS, indent=2).replace("\n", "\r\n"), ""),
    "strings": (json.dumps(MAZE), ""),
    "lists of letters": (str([list(row) for row in MAZE]), ""),
    "escapes": (json.dumps(drawn("█", " ").splitlines()), "--legend █=wall"),
    "source": (f"maze = np.array(  \n{BITS}, dtype=int)  # walls\n", ""),
    "numpy": (
        "[" + "\n ".join(f"[{row}]" for row in drawn("1.", "0.", " ").splitlines()) + "]",
        "",
    ),
    "booleans": (str([[bool(cell) for cell in row] for row in BITS]), ""),
    "printed rows": ("".join(f"{row}\n" for row in BITS), ""),
    "grey png": (png(b"\x7f", b"\x80", 0), ""),
    "png with a gamma": (png(b"\x7f", b"\x80", 0, more=LINEAR_GAMMA), ""),
    "deep png": (png(b"\x70\x00", b"\x90\x00", 0, 16), ""),
    "clear png": (png(b"\0\0\0\xff", b"\0\0\0\0", 6), ""),
    "palette": (png(b"\1", b"\0", 3, more=chunk(b"PLTE", b"\xff\xff\0\0\0\xff")), ""),
    "colours": (png(b"\0\xff\0", b"\0\0\xff", 2), "--legend #00FF00=wall,other=free"),
    "text pgm": ("P2\n# made by hand\n7 5\n15\n" + drawn("7", "8", " "), ""),
    "deep pgm": (b"P5 7 5 1000\n" + b"".join(b"\0\n" if c else b"\3\0" for c in sum(BITS, [])), ""),
    "tiled": (tiled(), TILE_LEGEND),
    "tiled in base64": (tiled(layer(data=PACKED, encoding="base64", compression="")), TILE_LEGEND),
    "tiled layers": (
        tiled(layer("Sky", data=[]), {"type": "group", "layers": [layer()]}),
        TILE_LEGEND + " --layer Ground",
    ),
    "tiled csv": (
        drawn("16", "-1", ",").replace("16", str(16 - 2**31), 3),
        "--legend=-1=free,16=wall",
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_the_same_board(form):
    assert board_of(*FORMS[form]) == board_of("\n".join(MAZE))


@pytest.mark.parametrize(
    "text, size",
    [
        ("0001 0000\n0000 0100", "8x2"),
        ("10 11\n01 00", "4x2"),
        ("1.1\n1.1", "3x2"),
        ("S # #\n# # G", "3x2"),
        ("  S##  \n  ##G", "3x2"),
        ("S,#,\n#,G,", "2x2"),
        ("S,#,G\n,,", "3x2"),
        ("S,.,G\n,,", "3x1"),
        ("0;0,1\n1;1,0", "3x2"),
        ("0,1\n0,0", "2x2"),
        ("S,0,1\n0,0,0\n1,0,G", "3x3"),
        (",1\n1,", "2x2"),
        ('"0,1"\n"0,0"', "2x2"),
        ("S0,G0\n00,10", "4x2"),
        ("S,,G", "3x1"),
        ("#S#\n   \n#G#", "3x3"),
        ("0.0,1.0\n0.0,0.0", "2x2"),
    ],
)
def test_what_parts_cells_is_not_a_cell(text, size):
    assert board_of(text).startswith(size + ":")


@pytest.mark.parametrize(
    "content, options, message",
    [
        ("..x\n.y.", "", "map:1: column 3: 'x' is no cell, nor is 'y'"),
        ("..x\n.y.", "", "--legend 'x=wall,y=wall' for a wall, or --legend 'x=free,y=free' for"),
        (
            "0 5 0\n0 5 0\n0 0 0\n0 0 0",
            "",
            "'5=wall' for a wall, or --legend '5=free' for a free cell, or --legend '5=value' for",
        ),
        (
            "0 5 0\n0 5\n0 0 0",
            "",
            "map:2: the row has 2 cells, but the map is 3 wide; rows must be of equal length\n",
        ),
        ("1 1\n2 2\n2 2\n1 1 0\n1 2 1\n2 1 0\n2 2 0\n", "", "seems to be a list of cells"),
        ("x,y,blocked\n0,0,0\n1,0,1\n2,0,0\n0,1,0\n", "", "seems to be a list of cells"),
        ("3\n...\n...", "", "the size as 3 by 3"),
        ('{"a": [[0]], "b": ["."]}', "", 'several lists of rows ("a", "b")'),
        ('{"a": 1,\n"b":\n[[0],\n[0, 0]]}', "", "map:4: the row has 2 cells"),
        ("#####\n#S G\n#####", "", "map:2: the row has 4 cells"),
        ("3 4\n...\n...", "", "map:1: the first line gives the size as 3 by 4"),
        ("20000 3\n...\n...", "", "limit of 16384"),
        ("1 0\n2 3", "--legend other=value", "map:1: column 3: a cost of 0"),
        ("1 2000000", "--legend other=value", "not within the limits"),
        ("..", "--legend .=0", "--legend: a cost of 0"),
        ("..", "--legend ab=wall", "'ab' is no cell"),
        ("..", "--legend .=swamp", "'swamp' is no meaning"),
        ("..", "--legend .=1,5", "'5' is not CELL=MEANING"),
        ("..", "--legend 9..1=wall", "runs downwards"),
        (matrix("{:.1f}").replace("0.0", "NaN", 1), "", "--legend 'nan=wall'"),
        (matrix("{:.1f}").replace("0.0", "None", 1), "", "map:2: column 2: 'None' is not a number"),
        ("0,,0\n0,0,0", "", "the empty fields were passed over"),
        (b"II*\0\x08\0\0\0", "", "a TIFF image"),
        (b"MM\0*\0\0\0\x08", "", "a TIFF image"),
        (b"\x93NUMPY\x01\0", "", "a NumPy array"),
        ("GE", "", "a second 'E'"),
        ("[[0, 1],\n [0]]", "", "map:2: the row has 1 cells"),
        ("[[0 1 ... 0]]", "", "numpy.savetxt"),
        ("[[0, 1], [0, 1]", "", "not closed"),
        ("[[[0]]]", "", "a list of rows"),
        (png(b"\0", b"\xff", 0)[:-20], "", "damaged"),
        (png(b"\0", b"\xff", 0, size=(99999, 5)), "", "limit of 16384"),
        (b"P5 99999 99999 255\n", "", "limit of 16384"),
        (b"P5 2 2 255\n\0\0", "", "cut short"),
        (b"\xff\xd8\xff\xe0", "", "a JPEG image"),
        ('<?xml version="1.0"?>', "", "map:1: this starts as XML does, but is damaged"),
        (tiled(), "", "'17' is no cell"),
        (tiled(layer("A"), layer("B")), TILE_LEGEND, "--layer NAME: 'A', 'B'"),
        (tiled(), TILE_LEGEND + " --layer Sky", "no tile layer is named 'Sky'"),
        (tiled(layer(data="AAAA", compression="zlib")), TILE_LEGEND, "data is damaged"),
        (tiled(infinite=True), TILE_LEGEND, "untick Infinite"),
        (tiled(orientation="staggered"), TILE_LEGEND, "set Orientation"),
        (tiled(layer(data=TILES[1:])), TILE_LEGEND, "width times its height"),
        ("type hex\nheight 1\nwidth 2\nmap\n..", "", "name the rule"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value[-24:],
)
def test_a_bad_map_gets_its_cause(content, options, message):
    write("map", content)
    assert message in refused(f"solve --map map --from 0,0 --to 0,0 {options}")


def test_a_hexagonal_map_gives_its_rule_or_takes_one():
    write("map", tiled(orientation="hexagonal", staggeraxis="x", staggerindex="even"))
    write("cases.csv", "map,start_x,start_y,goal_x,goal_y\nmap,1,1,5,1\n")
    assert run(f"cases.csv {TILE_LEGEND}")[0]["moves"] == "hex-even-q"
    write("map", "type hex\nheight 2\nwidth 2\nmap\n..\n..")
    assert solve("--map map --moves hex --from 0,0 --to 1,1")["cost"] == 2


def test_the_legend_marks_ends_and_costs_and_the_first_match_wins():
    assert solve("--grid A5x7B --legend A=start,B=goal,5=2,1..9=value,other=0.25")["cost"] == 10.25
    assert solve("--grid S..E --legend other=3")["cost"] == 7


def test_a_legend_that_restates_the_usual_changes_nothing():
    runs = "0001 0000\n0000 1000"
    assert board_of(runs, "--legend 0=free,1=wall") == board_of(runs)


def test_guesses_are_told():
    assert "runs of cells" in pathrace("solve --grid S,100,0,G").stderr
    assert "space=free" in pathrace("solve --grid 'XS X/X GX' --legend other=wall").stderr
    write("map", b"P5 3 1 255\n\x10\x7f\xff")
    assert "#101010, #7f7f7f" in pathrace("solve --map map --from 2,0 --to 2,0").stderr
    assert pathrace("solve --map map --from 2,0 --to 2,0 --legend 16=wall").stderr == ""
    write("map", drawn("0", "1"))
    write("cases.csv", "map,start_x,start_y,goal_x,goal_y\nmap,1,1,5,1\n")
    for line in [f"solve --map map {ENDS}", "run cases.csv --no-plots --quiet"]:
        assert "--legend '1=free,0=wall'" in pathrace(line).stderr
        assert "1=free" not in pathrace(line + " --legend 1=free,0=wall").stderr


@pytest.mark.parametrize(
    "content, options, note",
    [
        ("0,,0\n0,0,", "", "empty fields were passed over"),
        (",2,3\n2,0,0\n3,0,0", "", "read as labels"),
        ("0,1,2,3,4,5,6,7\n0,0,0,0,0,0,0,0", "--legend 0..7=free", "first row was read as labels"),
        ("0,0,0\n1,1,0\n2,0,0", "", "first column was read as labels, and left out; --headings"),
        ("a,b\n0,0", "", "first row was read as labels"),
        ("0,-2147483648", "", "-2147483648 was read as 0"),
        (b"P5 2 1 255\n\xfe\xcd", "", "in a ROS map it is unknown space"),
        ("2.5,,2.5\n2.5,2.5,2.5", "--legend other=value", "nan=wall"),
        ("int m[2][2] = {0, 0, 0, 0};", "", "the map is 4x1"),
        ("..", "--moves grid4 --moves octile", "--moves grid4 is ignored"),
    ],
)
def test_what_is_left_out_is_told(content, options, note):
    write("map", content)
    assert note in pathrace(f"solve --map map --from 0,0 --to 0,0 {options}").stderr


def test_cells_after_an_empty_corner_are_no_names():
    assert board_of(",X,X\n1,,X\n2,,", "--legend X=wall,1=start,2=goal").startswith("3x3")
    assert board_of(",S,G\n0,0,0", "--legend space=wall").startswith("3x2")


def test_options_with_nothing_to_do_are_warned_of():
    assert "--legend is ignored" in pathrace(f"solve --board 9x9 {ENDS} --legend a=2").stderr
    assert "--layer is ignored" in pathrace("solve --grid SG --layer Ground").stderr


def test_a_rows_legend_replaces_the_commands():
    rows = ["a.b,a1,c1,", 'a.b,a1,c1,"a=2,b=7"', "a.b,a1,c1,old note"]
    write("cases.csv", "\n".join(["grid,start,goal,legend", *rows]))
    done = pathrace("run cases.csv --solvers dijkstra --legend a=2,b=3,.=5 --no-plots")
    assert "cases.csv:4: warning: column legend" in done.stderr
    assert column(run("cases.csv --solvers dijkstra --legend a=2,b=3,.=5"), "cost") == [
        "8",
        "8",
        "8",
    ]
    assert column(run("cases.csv --solvers dijkstra --legend a=2,b=3"), "cost") == ["4", "8", "4"]


def test_rows_and_columns_name_the_ends_unless_x_and_y_do():
    write("cases.csv", "grid,start_row,start_col,goal_row,goal_column\n.../...,1,0,0,2\n")
    row = run("cases.csv")[0]
    assert [row[key] for key in ["start_x", "start_y", "goal_x", "goal_y"]] == list("0120")
    write("cases.csv", "grid,start_row,start_x,start_y,goal_x,goal_y\n.../...,9,0,1,2,0\n")
    assert run("cases.csv")[0]["start_y"] == "1"


def test_an_image_is_not_taken_for_text():
    write("maze.png", png(b"\0", b"\xff", 0))
    assert "a PNG image, not cases" in refused("run maze.png")


MOVING_AI = "type octile\nheight 1\nwidth 3\nmap\n.T.\n"
SCENARIO = "version 1\n" + "0\tmaps/dao/x.map\t3\t1\t0\t0\t2\t0\t0\n" * 30


@pytest.mark.parametrize(
    "place, options",
    [
        ("all/maps/dao", ""),
        ("elsewhere/maps/dao", "--maps elsewhere"),
        ("by/name", "--map-folder by"),
    ],
)
def test_a_scenarios_map_is_found(place, options):
    write("all/scenarios/dao/x.map.scen", SCENARIO)
    message = refused("run all/scenarios/dao/x.map.scen")
    assert (
        message.count("maps/dao/x.map") == 1 and "--map-folder" in message and "30 bad" in message
    )
    write(f"{place}/x.map", MOVING_AI)
    assert run(f"all/scenarios/dao/x.map.scen {options}")[0]["verdict"] == "no-path"


def test_two_maps_that_would_fit_are_refused():
    write("x.scen", SCENARIO)
    write("all/a/x.map", MOVING_AI)
    write("all/b/x.map", MOVING_AI.replace("T", "."))
    assert "all/a/x.map and all/b/x.map differ" in refused("run x.scen --maps all")


def test_a_scenarios_lengths_count_only_on_its_own_board():
    write("x.map", MOVING_AI)
    write("x.scen", SCENARIO)
    assert (
        "unused"
        not in pathrace("run x.scen --no-plots --legend T=wall,@=4 --truth expected").stderr
    )
    for change in ["--legend T=4", "--moves octile:diagonal=1.5"]:
        assert "lengths are unused" in pathrace(f"run x.scen --no-plots {change}").stderr
        assert refused(f"run x.scen {change} --truth expected").count("--truth expected") == 1


@pytest.mark.parametrize("side", [2, 10, 11])
def test_a_first_line_of_one_number_is_the_side_of_a_square(side):
    rows = ("0 " * side + "\n") * side
    assert board_of(f"{side}\n{rows}") == board_of(rows)


FRAMES = ROOT / "tests/cli/frames"
NEED_HELP = {
    "pandas-columns.json": "to_json(orient='values')",
    "pandas-records.json": "to_json(orient='values')",
    "pandas-two-wide.csv": "--headings row",
}


@pytest.mark.parametrize("name", sorted(path.name for path in FRAMES.glob("[pr]*")))
def test_what_pandas_and_r_wrote(name):
    line = "--legend nan=wall,other=value --from 0,0 --to 2,0 --map"
    if name in NEED_HELP:
        assert NEED_HELP[name] in refused(f"solve {line}", FRAMES / name)
    elif name == "r-no-column-names.csv":
        assert "--headings row, column or both" in pathrace(f"solve {line}", FRAMES / name).stderr
        assert solve(f"--headings column {line}", FRAMES / name)["cost"] == 6
    else:
        assert solve(line, FRAMES / name)["cost"] == 6


@pytest.mark.parametrize(
    "headings, size", [("none", "8x3"), ("row", "8x2"), ("column", "7x3"), ("both", "7x2")]
)
def test_stated_headings_take_the_place_of_the_guess(headings, size):
    rows = "0,1,2,3,4,5,6,7\n" + "0,0,0,0,0,0,0,0\n" * 2
    options = f"--legend 0..7=free --headings {headings}"
    assert board_of(rows, options).startswith(size)
    done = pathrace(f"run cases.csv --no-plots {options}", replying('{"cost":5}'), status=1)
    assert "note" not in done.stderr and f"--headings {headings} --map map" in done.stdout
    assert run(generate(f"random --map map --count 1 {options}"))[0]["board"].startswith(size)


def test_the_first_of_many_overlapping_entries_wins():
    draw = random.Random(1)
    entries = [
        (low, low + draw.choice([0, 0, 1, 7]), draw.randrange(1, 999))
        for low in draw.choices(range(10, 300), k=200)
    ]
    legend = ",".join(f"{low}..{high}={cost}" for low, high, cost in entries) + ",other=1"
    cells = [10 + each / 2 for each in range(600)]
    costs = [
        next((cost for low, high, cost in entries if low <= cell <= high), 1) for cell in cells
    ]
    write("map", " ".join(map(str, cells)))
    assert solve(f"--map map --from 0,0 --to 599,0 --legend {legend}")["cost"] == sum(costs[1:])
