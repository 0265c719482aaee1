import base64
import json
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from driver import ROOT, checked, column, pathrace, refused, table, wait_until, words, write
from searches import EIGHT, FAILS_SAME_CELL, HANGS, JAVASCRIPT, KNIGHT, NO_WALLS, PROGRAM, PYTHON
from searches import TEMPLATE, TOO_LONG, python, variant

MARKS = "results/marks/marks.csv"
SLOW = ("    while waiting:\n", "    while waiting and (len(grid) < 99 or sum(range(10**10))):\n")
IN_C = '#include <stdio.h>\nint main(void) { int n, a, b; scanf("%d %d %d", &n, &a, &b); printf("%d\\n", a > b ? a - b : b - a); }'
IN_JAVA = "public class Main { public static void main(String[] words) { var in = new java.util.Scanner(System.in); in.nextInt(); System.out.println(Math.abs(in.nextInt() - in.nextInt())); } }"


def mark(line, **entries):
    for name, source in entries.items():
        write(f"class/{name}.py", source)
    pathrace(f"mark class {line}")
    return {row["entry"].removesuffix(".py"): row for row in table(MARKS)}


def scores(rows):
    return {name: row["score"] for name, row in rows.items()}


def test_the_usual_rubric():
    write("class/folder/search.js", JAVASCRIPT)
    write("class/folder/search.test.js", "throw 1")
    write("class/notes.txt", "Hello")
    rows = mark(
        "--moves grid4 --timeout 0.5 --cases 400",
        right=PYTHON,
        long=python(TOO_LONG, ("    waiting, c", "    print('Searching')\n    waiting, c")),
        same=python(FAILS_SAME_CELL),
        hangs=python(HANGS),
        slow=python(SLOW),
        blind=python(NO_WALLS),
        eight=python(EIGHT),
        script="print(1)",
    )
    assert scores(rows) == {
        "right": "100",
        "folder": "100",
        "long": "50",
        "same": "95",
        "hangs": "85",
        "slow": "90",
        "blind": "0",
        "eight": "0",
        "script": "",
        "notes.txt": "",
    }
    assert list(rows["long"].items())[7:] == [
        ("legal", "30"),
        ("shortest", "0"),
        ("no-path", "15"),
        ("same-cell", "5"),
        ("large", "0"),
    ]
    feedback = Path("results/marks/feedback/long.py.txt").read_text()
    assert "an optimal path" in feedback and "it printed: Searching" in feedback
    assert "it has no function" in Path("results/marks/feedback/script.py.txt").read_text()
    for name in ["long", "same", "hangs", "slow", "blind"]:
        checked(rows[name]["command"], shell=True, status=1)


def test_a_mark_depends_on_neither_jobs_nor_the_other_entries():
    alone = mark("--moves grid4 --cases 300 --jobs 1", long=python(TOO_LONG))
    together = mark("--moves grid4 --cases 300 --jobs 3", a=PYTHON, z=python(EIGHT))
    assert together["long"] == alone["long"]


def test_a_part_that_cannot_be_asked_is_left_out():
    wrong_at_home = variant(KNIGHT, ("return steps if", "return steps or 2 if"))
    row = mark("--moves knight --board 8x8 --cases 500", knight=wrong_at_home)["knight"]
    assert (row["score"], row["large"], row["no-path"]) == ("93.3", "", "")


def test_programs_get_no_marks_for_saying_no_path():
    write("template.txt", TEMPLATE)
    rows = mark(
        r"--moves grid4 --template template.txt --answer 'Moves: (\d+)' --cases 60",
        right=PROGRAM,
        never="print('no path')",
        blind=variant(PROGRAM, (' if cell == "."', "")),
        broken="def",
    )
    assert scores(rows) == {"right": "100", "never": "0", "blind": "0", "broken": ""}
    assert "it does not compile" in rows["broken"]["reason"]


@pytest.mark.parametrize(
    "name, source, tool",
    [("a.c", IN_C, "cc"), ("b.cpp", IN_C, "c++"), ("c/d.java", IN_JAVA, "javac")],
)
def test_entries_are_built(name, source, tool):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    write(f"class/{name}", source)
    write("template.txt", "{width} {start_x} {goal_x} {height}")
    rows = mark("--moves grid4 --template template.txt --board 3x1")
    assert list(scores(rows).values()) == ["100"]


def test_a_rubric_and_the_teachers_own_cases():
    header = "grid,start_x,start_y,goal_x,goal_y,expected\n"
    write("easy.csv", header + ".#./...,0,0,2,0,4\n")
    write("home.csv", header + "..,0,0,0,0,0\n")
    line = "--moves grid4 --case-file easy.csv:3 --case-file home.csv:1"
    row = mark(line, same=python(FAILS_SAME_CELL))["same"]
    assert (row["score"], row["easy.csv"], row["home.csv"]) == ("75", "3", "0")
    assert scores(mark("--moves grid4 --cases 99 --rubric legal=1,same-cell=1")) == {"same": "50"}
    write("home.csv", header + "..,0,0,0,0,1\n")
    assert "home.csv:2: the case is wrong" in refused(f"mark class {line}")
    assert "did you mean 'legal'" in refused("mark class --moves grid4 --rubric legel=3")
    assert "needs --moves" in refused("mark class")


@pytest.mark.parametrize("name", [MARKS, "results/marks/feedback/a.py.txt"])
def test_what_a_teacher_edited_is_kept(name):
    mark("--moves grid4 --cases 50", a=PYTHON)
    mark("--moves grid4 --cases 60")
    edited = Path(name).read_text().replace("100", "90")
    write(name, edited)
    assert "--force" in refused("mark class --moves grid4")
    assert Path(name).read_text() == edited
    assert scores(mark("--moves grid4 --cases 50 --force")) == {"a": "100"}


def test_an_interrupted_marking_keeps_those_that_are_done():
    write("class/a.py", PYTHON)
    write("class/b.py", python(HANGS))
    with subprocess.Popen(words("mark class --moves grid4 --cases 50 --timeout 99")) as process:
        wait_until(Path(MARKS).exists)
        process.send_signal(signal.SIGINT)
    assert process.returncode == -signal.SIGINT and column(table(MARKS), "entry") == ["a.py"]


def test_the_autograders():
    write("student/search.py", python(FAILS_SAME_CELL))
    line = "mark student --moves grid4 --cases 99 --gradescope out/results.json --classroom"
    classroom = json.loads(base64.b64decode(pathrace(line).stdout.strip(), validate=True))
    gradescope = json.loads(Path("out/results.json").read_text())
    for result in [classroom, gradescope]:
        assert column(result["tests"], "score") == [30, 40, 15, 0, 10]
    assert (gradescope["score"], classroom["max_score"], classroom["status"]) == (95, 100, "fail")
    assert "1x1" in gradescope["tests"][3]["output"] == classroom["tests"][3]["test_code"]
    write("student/search.py", "print(1)")
    pathrace(line)
    gradescope = json.loads(Path("out/results.json").read_text())
    assert gradescope["score"] == 0 and "put the search in" in gradescope["tests"][0]["output"]
    write("out/results.json", "notes")
    assert "would be lost" in refused(line)


def test_a_right_entry_gets_full_marks_however_few_the_cases():
    contest = ROOT / "examples/contest"
    line = f"mark {contest}/entries --moves knight --template {contest}/template.txt --cases 1"
    assert "100.0  breadth_first.py" in pathrace(f"{line} --max-size 8").stdout
