"""Turns what a run or a hunt wrote into one row for each entry."""

import csv
import json
import re
import sys
from collections import Counter
from itertools import groupby
from pathlib import Path
from typing import Sequence

from building import Entry

COLUMNS = ["entry", "score", "passed", "cases", "first_failing_case", "reason", "command"]
BLAMELESS = ("optimal", "no-path", "skipped")
Marks = dict[str, dict[str, str]]  # by solver, then by column


def describe_case(board: str, start: Sequence[int], goal: Sequence[int], origin: int) -> str:
    ends = [f"({x + origin},{y + origin})" for x, y in (start, goal)]
    return f"{board} from {ends[0]} to {ends[1]}"


def without_guard(cell: str) -> str:
    return re.sub(r"^'(?=[' ]*[=+@-])", "", cell)


def for_a_teacher(reason: str) -> str:
    """Less pathrace's advice on its protocol, which only the adapter speaks."""
    return re.sub(r"(?s)^it exited.*?standard error ends:\n|(?<=\(--timeout\))[;.].*", "", reason)


def count_passes(out: Path) -> tuple[Counter[str], Counter[str]]:
    """Each solver's cases and passes. A case that is itself at fault counts for nobody."""
    cases: Counter[str] = Counter()
    passes: Counter[str] = Counter()
    with open(out / "results.csv", newline="", encoding="utf-8") as file:
        for _, group in groupby(csv.DictReader(file), key=lambda row: row["case"]):
            rows = list(group)
            if any(row["failed"] == "1" and row["verdict"] in BLAMELESS for row in rows):
                print(
                    f"{rows[0]['source']}:{rows[0]['line']}: the case is at fault, and is not marked",
                    file=sys.stderr,
                )
                continue
            for row in rows:
                cases[without_guard(row["solver"])] += row["verdict"] != "skipped"
                passes[without_guard(row["solver"])] += (
                    row["verdict"] != "skipped" and row["failed"] == "0"
                )
    return cases, passes


def marks_of_run(out: Path, entries: list[Entry], origin: int) -> Marks:
    """The score is the percentage of its cases that an entry passed."""
    all_cases, all_passes = count_passes(out)
    exhibits = json.loads((out / "exhibits.json").read_text(encoding="utf-8"))
    marks: Marks = {}
    for entry in entries:
        cases, passed = all_cases[entry.solver], all_passes[entry.solver]
        if cases == 0:
            continue
        # Rounded down, so that only a faultless entry has 100.
        score = 1000 * passed // cases / 10
        marks[entry.solver] = {"score": f"{score:g}", "passed": str(passed), "cases": str(cases)}
        failures = [each for each in exhibits if each["solver"] == entry.solver and each["failed"]]
        for first in failures[:1]:
            picture = first["picture"]
            case = describe_case(
                first["board"].split(":")[0], picture["start"], picture["goal"], origin
            )
            place = ": ".join(filter(None, [f"{first['source']}:{first['line']}", first["id"]]))
            marks[entry.solver].update(
                first_failing_case=f"{place}: {case}",
                reason=for_a_teacher(first["reason"]),
                command=first["command"],
            )
    return marks


def marks_of_hunt(out: Path, entries: list[Entry], origin: int, has_failures: bool) -> Marks:
    """A hunt soon stops trying what fails, so it gives no share: the score is 100 or 0."""
    marks: Marks = {entry.solver: {"score": "100"} for entry in entries if entry.command}
    if not has_failures:
        return marks
    with open(out / "failures.csv", newline="", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["reason"]]
    for row in reversed(rows):
        board = row["grid"] or row["map"] or f"{row['width']}x{row['height']}"
        start, goal = ([int(row[f"{end}_{axis}"]) for axis in "xy"] for end in ("start", "goal"))
        marks[without_guard(row["solver"])] = {
            "score": "0",
            "first_failing_case": describe_case(board, start, goal, origin),
            "reason": for_a_teacher(row["reason"].replace("\\n", "\n")),
        }
    return marks


def as_text(cell: str) -> str:
    """A spreadsheet must not take it for a formula."""
    return f"'{cell}" if re.match(r"[ \n]*[=+@\t\r-]", cell) else cell


def write_marks(path: Path, entries: list[Entry], marks: Marks) -> None:
    with open(path, "w", newline="", encoding="utf-8", errors="replace") as file:
        writer = csv.DictWriter(file, COLUMNS)
        writer.writeheader()
        for entry in entries:
            unmarked = (
                {"score": "0", "reason": entry.problem}
                if entry.problem
                else {"reason": "it was not run"}
            )
            row = {"entry": entry.name, **marks.get(entry.solver, unmarked)}
            writer.writerow({column: as_text(cell) for column, cell in row.items()})
