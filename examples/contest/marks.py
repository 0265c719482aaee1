"""Turns what a run or a hunt wrote into one row for each entry."""

import csv
import json
import re
from pathlib import Path
from typing import Sequence

from building import Entry

COLUMNS = ["entry", "score", "passed", "cases", "first_failing_case", "reason", "command"]
Marks = dict[str, dict[str, str]]  # by solver, then by column


def describe_case(board: str, start: Sequence[int], goal: Sequence[int], origin: int) -> str:
    ends = [f"({x + origin},{y + origin})" for x, y in (start, goal)]
    return f"{board} from {ends[0]} to {ends[1]}"


def marks_of_run(out: Path, entries: list[Entry], origin: int) -> Marks:
    """The score is the percentage of its cases that an entry passed."""
    groups = json.loads((out / "summary.json").read_text(encoding="utf-8"))["groups"]
    exhibits = json.loads((out / "exhibits.json").read_text(encoding="utf-8"))
    marks: Marks = {}
    for entry in entries:
        own = [group for group in groups if group["solver"] == entry.solver]
        cases = sum(group["cases"] - group["verdicts"]["skipped"] for group in own)
        passed = cases - sum(group["failed"] for group in own)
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
                reason=first["reason"],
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
        marks[re.sub(r"^'(?=[' ]*[=+@-])", "", row["solver"])] = {
            "score": "0",
            "first_failing_case": describe_case(board, start, goal, origin),
            "reason": row["reason"].replace("\\n", "\n"),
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
