"""Files as people save them, and files that must be refused."""

import pytest
from driver import HEADER, PATHRACE, checked, column, generate, pathrace, refused, run
from driver import without, write

CLEAN = (
    "id,moves,map,start_x,start_y,goal_x,goal_y,expected\n"
    "первый,octile,карты/迷路.txt,0,0,3,0,4.414\n"
    "two,grid4,карты/迷路.txt,3,1,0,0,4\n"
)
GRID = "..#.\n....\n"
MOVING_AI = "type octile\nheight 2\nwidth 4\nmap\n..@.\n....\n"
SCENARIO = "version 1\n3\tmaps/dao/small.map\t4\t2\t0\t0\t3\t0\t4.41421\n"

LINE_HABITS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "no last line end": str.rstrip,
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
}
TABLE_HABITS = {
    **LINE_HABITS,
    "semicolons": lambda text: text.replace(",", ";"),
    "decimal comma": lambda text: text.replace(",", ";").replace("4.414", "4,414"),
    "tabs": lambda text: text.replace(",", "\t"),
    "sep line": lambda text: "sep=|\n" + text.replace(",", "|"),
    "title": lambda text: "Week 3, mazes,,,\n,,,,\n" + text,
    "trailing separators": lambda text: text.replace("\n", ",,\n") + ",,,,,,,\n",
    "header style": lambda text: text.replace("start_x", "Start X").replace("id,", "ID,"),
    "rule in capitals": lambda text: text.replace("octile", "Octile"),
    "spaces": lambda text: text.replace(",", " , "),
    "quotes": lambda text: '"' + text.replace(",", '","').replace("\n", '"\n"')[:-1],
    "whole numbers": lambda text: text.replace(",3,0,", ",3.0,0e3,"),
    "backslashes": lambda text: text.replace("/", "\\"),
    "joined files": lambda text: text.replace("two", text.splitlines()[0] + "\ntwo"),
}


def rows_of(line):
    return without(run(line), "time_ns", "line", "source")


@pytest.mark.parametrize("habit", TABLE_HABITS)
def test_case_files(habit):
    write("in/карты/迷路.txt", GRID)
    clean = rows_of(write("in/clean.csv", CLEAN))
    assert rows_of(write("in/SAVED.CSV", TABLE_HABITS[habit](CLEAN))) == clean


@pytest.mark.parametrize("habit", LINE_HABITS)
@pytest.mark.parametrize("board", [GRID, MOVING_AI, "0 0 1 0\n0,0,0,0\n"])
def test_maps_and_scenarios(habit, board):
    write("small.map", LINE_HABITS[habit](board))
    row = run(write("a.scen", LINE_HABITS[habit](SCENARIO)))[0]
    assert (row["cost"], row["bucket"], row["failed"]) == ("4.41421356", "3", "0")
    assert row["board"] == "4x2:a1dc631458b86605"


def test_a_scenario_takes_only_a_map_of_its_size():
    write("small.map", "...\n")
    write("maps/dao/small.map", MOVING_AI)
    write("a.scen", SCENARIO.replace("version 1", "version 1.0").replace("\t", " "))
    assert run("a.scen")[0]["cost"] == "4.41421356"
    assert run("a.scen --moves grid4")[0]["cost"] == "5"


def test_length_0_in_a_scenario_means_no_path():
    write("small.map", ".#\n#.\n")
    rows = run(write("a.scen", "version 1\n0 small.map 2 2 0 0 1 1 0\n"))
    assert set(column(rows, "verdict")) == {"no-path"}


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16"])
def test_other_encodings_must_be_named(encoding):
    write("cases.csv", "id,start,goal\ncafé,a1,b3\n".encode(encoding))
    assert "--encoding" in refused("run cases.csv")
    assert run(f"cases.csv --encoding {encoding}")[0]["id"] == "café"


def test_the_last_letter_of_a_converted_file_is_kept():
    write("cases.csv", "start,goal,id\na1,b3,sa".encode("windows-1258"))
    assert run("cases.csv --encoding windows-1258")[0]["id"] == "sa"


@pytest.mark.parametrize(
    "line, option",
    [
        ("map --board 4x4 --count 3", "count"),
        ("map --board 4x4 --kind maze --walls 9", "walls"),
        ("map --board 4x4 --moves king", "moves"),
        ("pairs --board 2x2 --seed 3", "seed"),
        ("pairs --board 2x2 --solver bfs", "solvers"),
    ],
)
def test_an_option_that_does_nothing_gets_a_warning(line, option):
    assert f"--{option} is ignored" in pathrace(f"gen {line}").stderr


@pytest.mark.parametrize(
    "content, message",
    [
        ("", "1: the file has no cases"),
        (HEADER, "1: the file has no cases"),
        ("8,8,0,0,7,7\n", "1: no header"),
        ("width,height,start_x,start_y,goal_x\n", "1: the header has no column goal_y"),
        (HEADER + '"1,234",8,0,0,7,7\n', "2: column width: '1,234' is ambiguous"),
        (HEADER + "1.234,8,0,0,7,7\n", "2: column width: '1.234' is ambiguous"),
        (HEADER + "1,234,8,0,0,7,7\n", "2: column 7: '7' lies beyond"),
        (HEADER + "8,8,0,0,8,7\n", "2: column goal_x: '8' is outside the board"),
        (HEADER + "2000000000,8,0,0,7,7\n", "2: column width: '2000000000' is outside"),
        (HEADER + '8,8,"0,0,7,7\n8,8,0,0,7,7\n', "2: column 3: a quote opens"),
        ("id," + HEADER + "a,8,8,0,0,7,7\nTotal,8,8,0,0,7,7\n", "3: 'Total' looks like a totals"),
        (
            "start,goal,expected\na1,h8,6\n,,6\n",
            "3: the row has no start or goal; if it is a totals",
        ),
        (MOVING_AI, "1: this is a map"),
        ("grid,start,goal\n../.,a1,b1\n", "2: column grid: row 2"),
        ("map,start,goal\nabsent.txt,a1,b1\n", "2: column map: absent.txt: cannot read"),
        (HEADER + "8" * 2**21, "2: the line is longer than the limit"),
        ("start,goal,follows\n" + "a1,b3,1\n" * 10002, "10003: column follows: more cases"),
        (HEADER + "," * 5000, "2: more columns than the limit"),
    ],
    ids=lambda value: value[-30:],
)
def test_refusals_name_the_line_and_the_cause(content, message):
    assert refused("run", write("bad.csv", content)).startswith(f"bad.csv:{message}")


def test_twenty_bad_rows_at_once():
    message = refused("run", write("bad.csv", HEADER + "8,8,0,0,8,8\n" * 50))
    assert message.count("pass --origin 1") == 20
    assert run("--origin 1", write("good.csv", HEADER + "8,8,1,1,8,8\n"))[0]["cost"] == "6"


@pytest.mark.parametrize(
    "name, meant", [("expceted", "expected"), ("Answer", "expected"), ("board", "width")]
)
def test_a_misnamed_column_gets_a_warning(name, meant):
    done = pathrace("run - --no-plots", stdin=f"start,goal,{name}\na1,b3,9\n")
    assert f"did you mean '{meant}'" in done.stderr


def test_a_map_past_the_limit_is_refused_from_its_header():
    write("big.map", "type octile\nheight 16385\nwidth 16385\nmap\n")
    assert refused("solve --map big.map").startswith("big.map:2: height 16385 is past")


def test_generated_cases_name_their_map_from_their_own_folder():
    generate("map --board 9x9 --kind maze", "maze.txt")
    write("sets/cases.csv", "")
    checked(f"'{PATHRACE}' gen pairs --map maze.txt --expected > sets/cases.csv", shell=True)
    rows = run("sets/cases.csv --solvers bibfs")
    assert column(rows, "verdict") == ["optimal"] * 49**2
