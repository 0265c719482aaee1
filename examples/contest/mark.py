"""Marks every entry in a folder in one run or hunt, and writes marks.csv beside its results.

An entry is a file or a student's folder: C, C++, Java, Python, JavaScript or an executable.

    examples/contest/mark.sh --answer 'Moves: (-?\\d+)' ENTRIES examples/contest/template.txt \\
        build/pathrace run datasets/knight-narrow.csv
"""

import argparse
import csv
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from adapter import add_shared_options
from building import Entry, build_entries
from marks import COLUMNS, marks_of_hunt, marks_of_run, write_marks


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="mark.sh", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add_shared_options(parser)
    parser.set_defaults(origin=os.environ.get("ORIGIN", "0"))
    parser.add_argument("--marks", type=Path, metavar="FILE", help="in the place of marks.csv")
    parser.add_argument("--force", action="store_true", help="replace a file that holds no marks")
    parser.add_argument("folder", type=Path)
    parser.add_argument("template", type=Path, help="of a program's input; see adapter.py")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="pathrace run or pathrace hunt")
    options = parser.parse_args()
    if not options.folder.is_dir():
        parser.error(f"{options.folder}: not a folder")
    if not options.template.is_file():
        parser.error(f"{options.template}: no such template")
    if not {"run", "hunt"} & set(options.command):
        parser.error("end with a command, as in: pathrace run cases.csv")
    return options


def adapter_command(options: argparse.Namespace, entry: Entry) -> str:
    words = ["python3", str(Path(sys.argv[0]).with_name("adapter.py"))]
    words += ["--origin", str(options.origin)]
    words += ["--folder", entry.folder] if entry.folder else []
    for name, pattern in [("answer", options.answer), ("no-path", options.no_path)]:
        words += [f"--{name}={pattern.pattern}"] if pattern else []
    return shlex.join([*words, str(options.template), *entry.command])


def read_command(command: list[str], is_hunt: bool) -> tuple[Path, set[str]]:
    """Its output folder, and the solvers that it names."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--out", default="results/hunt" if is_hunt else "results")
    parser.add_argument("--solver", "--solvers", action="append", default=[])
    given = parser.parse_known_args(command)[0]
    return Path(given.out), {
        each.split(":")[0].strip() for names in given.solver for each in names.split(",")
    }


def warn_of_unseen_walls(template: Path, out: Path, has_failures: bool) -> None:
    if has_failures and not re.search("{grid}|{matrix}", template.read_text()):
        with open(out / "failures.csv", newline="", encoding="utf-8") as file:
            if any(row["map"] or row["grid"] for row in csv.DictReader(file)):
                print(
                    f"warning: entries failed on boards with walls, which {template} does not show "
                    "them. Give it {grid} or {matrix}, or use open boards (hunt --walls none).",
                    file=sys.stderr,
                )


def why_not_to_replace(path: Path, options: argparse.Namespace) -> str:
    """The rule that pathrace has for its own output files."""
    if not path.is_file() or path.stat().st_size == 0:
        return ""
    inputs = [options.template, *(Path(word.split("=", 1)[-1]) for word in options.command)]
    if any(os.path.isfile(each) and path.samefile(each) for each in inputs):
        return "it is an input of this command"
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        is_ours = file.readline(1000).strip() == ",".join(COLUMNS)
    return (
        ""
        if is_ours or options.force
        else "it holds no marks of ours; name another file with --marks, or pass --force"
    )


def main() -> int:
    options = parse_options()
    is_hunt = next(word for word in options.command if word in ("run", "hunt")) == "hunt"
    out, named = read_command(options.command, is_hunt)
    path = options.marks or out / "marks.csv"
    refusal = why_not_to_replace(path, options)
    if refusal:
        print(f"{path} would be lost: {refusal}", file=sys.stderr)
        return 2
    path.parent.mkdir(parents=True, exist_ok=True)
    entries = build_entries(options.folder, out / "built", [options.template, out, path])
    if not entries:
        print(f"{options.folder}: no program to mark", file=sys.stderr)
        return 2
    programs = [
        f"--program={each.solver}={adapter_command(options, each)}"
        for each in entries
        if each.command
    ]
    status = subprocess.run(options.command + programs).returncode if programs else 0
    if status not in (0, 1):
        return status if status > 0 else 128 - status
    if is_hunt:
        tried = [each for each in entries if named & {each.solver, "default"} or not named]
        marks = marks_of_hunt(out, tried, options.origin, has_failures=status == 1)
    else:
        marks = marks_of_run(out, entries, options.origin) if programs else {}
    warn_of_unseen_walls(options.template, out, has_failures=status == 1)
    write_marks(path, entries, marks)
    print(f"Marks: {path}")
    return max(status, any(each.problem and each.is_program for each in entries))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        print(f"{error.filename}: {error.strerror}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
