"""Marking a class with examples/contest."""

import json
import shutil
from pathlib import Path

import pytest
from driver import HEADER, PATHRACE, ROOT, checked, summary, table, unsanitized, write

pytestmark = unsanitized
CONTEST = ROOT / "examples/contest"
CASES = HEADER + "8,8,0,0,7,7\n8,8,0,0,1,1\n3,3,0,0,1,1\n"
RIGHT = (CONTEST / "entries/breadth_first.py").read_text()
SIX = '#include <stdio.h>\nint main(void) { puts("6"); }\n'


def mark(folder, *options, command=("run", "cases.csv", "--no-plots"), status=1):
    write("cases.csv", CASES)
    line = [CONTEST / "mark.sh", *options, folder, CONTEST / "template.txt", PATHRACE, *command]
    return checked(line, status=status)


def marks(path="results/marks.csv"):
    return {row["entry"]: row for row in table(path)}


def test_a_folder_of_programs_is_marked_in_one_run():
    mark(CONTEST / "entries")
    failed = {group["solver"]: group["failed"] for group in summary()["groups"]}
    assert (failed["breadth_first.py"], failed["formula.py"]) == (0, 2)
    right, wrong = marks().values()
    assert (right["score"], right["reason"]) == ("100", "")
    assert (wrong["score"], wrong["passed"], wrong["cases"]) == ("33.3", "1", "3")
    assert wrong["first_failing_case"] == "cases.csv:3: 8x8 from (0,0) to (1,1)"
    assert wrong["reason"] == "it answered cost 2, but the least cost is 4"
    checked(wrong["command"], shell=True, status=1)


def test_every_entry_is_a_row_whatever_it_is():
    write("class/ada.c", SIX)
    write("class/bo, jr.cpp", "#include <iostream>\nint main() { std::cout << 4; }\n")
    write("class/=cy.c", "int main(void) { return oops; }\n")
    write("class/bfs/src/run.c", "#include <six.h>\nint main(void) { six(); }\n")
    write("class/bfs/src/six.c", SIX.replace("main", "six"))
    write("class/bfs/include/six.h", "int six(void);\n")
    write("class/di/knight.py", "import search\n")
    write("class/di/search.py", RIGHT)
    write("class/ed.py", "print(\n")
    write("class/fay/essay.txt", "6")
    write("class/gus.js", "console.log('impossible')\n")
    write("class/.DS_Store", "")
    mark("class")
    rows = marks()
    assert {name: row["passed"] or row["score"] for name, row in rows.items()} == {
        "'=cy.c": "0",
        "ada.c": "1",
        "bfs": "1",
        "bo, jr.cpp": "1",
        "di": "3",
        "ed.py": "0",
        "fay": "0",
        "gus.js": "1",
    }
    assert "does not compile" in rows["'=cy.c"]["reason"] and "oops" in rows["'=cy.c"]["reason"]
    assert "does not compile" in rows["ed.py"]["reason"] and "no program" in rows["fay"]["reason"]
    assert not list(Path("class").rglob("__pycache__")) and not list(Path("class").rglob("*.o"))


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
def test_java_is_built_whatever_its_file_is_called():
    main = "public static void main(String[] words) { System.out.println(6); }"
    helper = "class Util {\n public static class Pair {}\n}\n"
    write("class/ada.java", f"\ufeff{helper}public class Main {{ static class Node {{}} {main} }}")
    write("class/bo/src/module-info.java", "module school {}")
    write("class/bo/src/school/Knight.java", f"package school;\npublic class Knight {{ {main} }}")
    mark("class")
    assert [row["passed"] for row in marks().values()] == ["1", "1"]


def test_a_class_in_which_nothing_compiles_is_marked_too():
    write("class/ada.c", "nonsense")
    mark("class", "--marks", "term/marks.csv")
    assert marks("term/marks.csv")["ada.c"]["score"] == "0"


@pytest.mark.parametrize(
    "found, lost, options",
    [
        ("{} moves", "no path after 64 nodes", []),
        ("Moves: {} (64 nodes)", "-1", ["--answer", r"moves: (\d+)"]),
        ("{} Züge, 64 Knoten", "64 Knoten: keiner", [r"--answer=\d+ Züge", "--no-path", "keiner"]),
    ],
)
def test_the_answer_is_told_from_other_numbers(found, lost, options):
    saying = f"print({found!r}.format(moves[goal]) if goal in moves else {lost!r})"
    write("class/ada.py", RIGHT.replace("print(moves.get(goal, -1))", saying))
    mark("class", *options, status=0)
    assert marks()["ada.py"]["score"] == "100"


def test_output_without_the_pattern_is_no_answer():
    write("class/ada.py", "print('6')")
    mark("class", "--answer", r"Moves: (\d+)")
    assert "no answer like Moves" in marks()["ada.py"]["reason"]
    assert "no regular expression" in mark("class", "--answer", "(", status=2).stderr


def test_a_hunt_gives_the_smallest_failing_case():
    mark(CONTEST / "entries", command="hunt --board 3x3 --walls none --cases 20".split())
    right, wrong = marks("results/hunt/marks.csv").values()
    assert (right["score"], wrong["score"]) == ("100", "0")
    assert wrong["first_failing_case"].startswith("3x3 from") and wrong["reason"]


@pytest.mark.parametrize(
    "printed, options, cost",
    [
        ("Cost: 12.25", ["--answer", r"Cost: (\d+)(\.\d+)?"], 12.25),
        ("4 moves", ["--answer", r"(\d+) (moves|steps)"], 4),
        ("Moves: -1", ["--answer", r"Moves: (\d+)"], None),
        ("Moves: 4 (no shorter path exists)", [], 4),
        ("Prints -1 if there is no path\n4", [], 4),
        ("Path doesn't exist\n64 nodes visited", [], None),
    ],
)
def test_what_the_adapter_reads(printed, options, cost):
    adapter = ["python3", CONTEST / "adapter.py", *options, CONTEST / "template.txt"]
    lines = '{"type":"board","width":8,"height":8}\n{"type":"case","start":[0,0],"goal":[1,2]}\n'
    assert json.loads(checked([*adapter, "echo", printed], stdin=lines).stdout) == {"cost": cost}


def test_folders_as_students_leave_them_and_reasons_that_a_teacher_can_use():
    write("class/ada/main.c", '#include "six.c"\nint main(void) { six(); }\n')
    write("class/ada/six.c", SIX.replace("main", "six"))
    write("class/bo/knight.py", "print(open('answer.txt').read())")
    write("class/bo/answer.txt", "6")
    write("class/bo/scratch.c", "int unused;")
    write("class/cy.py", "while True: print('debug ' * 100)")
    write("class/di.c", "int main(void) { return *(volatile int *)0; }")
    mark("class")
    assert [row["passed"] for row in marks().values()] == ["1", "1", "0", "0"]
    assert marks()["cy.py"]["reason"] == "the program printed over a million characters"
    assert marks()["di.c"]["reason"].startswith("the program crashed: Segmentation fault")


def test_scripts_are_told_apart_by_their_imports_and_not_by_their_prose():
    write("class/ada/knight.py", "from search import six\nprint(six)")
    write("class/ada/search.py", '"""Moves\nfrom a knight square."""\n# import knight\nsix = 6')
    write("class/bo/knight.js", "console.log(require('./search.js').six)")
    write("class/bo/search.js", "// Moves from a knight square.\nexports.six = 6")
    write("class/cy/knight.py", "from lib import (\n    search,\n)\nprint(search.six)")
    write("class/cy/lib/search.py", "six = 6")
    write("class/cy/lib/moves.py", "")
    write("class/cy/lib/__init__.py", "from . import moves")
    write("class/cy/test_knight.py", "import knight")
    write("class/di/knight.mjs", "import lib from './lib/index.js'\nconsole.log(lib.six)")
    write("class/ed/knight.js", "console.log(require('./lib').six)")
    for name in ["di/lib/index.js", "ed/lib/index.js", "ed/eslint.config.js", "ed/knight.test.js"]:
        write(f"class/{name}", "exports.six = 6")
    write("class/fay.js", "console.log(6))")
    write("class/gus.js", "import fs from 'fs'\nconsole.log(6))")
    mark("class")
    rows = list(marks().values())
    assert [row["passed"] for row in rows] == ["1"] * 5 + [""] * 2
    assert all(row["reason"].startswith("it does not compile: SyntaxError") for row in rows[5:])


def test_a_wrong_case_costs_nobody_a_mark():
    write("wrong.csv", "start,goal,expected\na1,g4,5\na1,h8,6\n")
    done = mark(CONTEST / "entries", command=["run", "wrong.csv", "--no-plots"])
    assert "wrong.csv:2: the case is at fault" in done.stderr
    assert [(row["score"], row["cases"]) for row in marks().values()] == [("100", "1")] * 2


def test_a_hunt_marks_only_what_it_tried_and_warns_of_walls_that_nobody_could_see():
    hunt = "hunt --min-size 5 --max-size 6 --cases 30 --solvers breadth_first.py".split()
    assert "--walls none" in mark(CONTEST / "entries", command=hunt).stderr
    assert marks("results/hunt/marks.csv")["formula.py"]["reason"] == "it was not run"
