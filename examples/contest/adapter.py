"""Makes a solver of a contest-style program, which reads one case and prints its cost.

The program is started for each case. Its input is the template, with these filled in:
{width} {height} {start_x} {start_y} {goal_x} {goal_y}; {start} and {goal} as chess squares;
{grid} as rows of . and #; {matrix} as rows of 0 and 1 between spaces.
Words such as "no path" or "impossible" mean no path. Otherwise the last number that it prints is
the cost; a negative one, or words alone, mean no path too. --answer and --no-path change that.
"""

import argparse
import json
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Optional

NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?")
NO_PATH = re.compile(
    r"""^ ((?! \b if \b ) .)*?  # "prints -1 if there is no path" is no answer
    \b( no \s ((valid|such|possible|legal) \s)? (path|route|solution|way)
      | (un|not \s) reachable | (im|not \s) possible
      | (cannot|can't|could \s not) \s (be \s)? (reach|find)
      | path \s (was \s)? (not \s found|does \s? n[o']t \s exist) )
    | (?<! [\w.] ) -1 \s* \Z""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
MOST_PRINTED = 1 << 20


def fill(template: str, board: Any, case: Any, origin: int) -> str:
    values = {"width": board["width"], "height": board["height"]}
    for end in ["start", "goal"]:
        x, y = case[end]
        values.update({f"{end}_x": x + origin, f"{end}_y": y + origin})
        values[end] = f"{chr(ord('a') + x)}{y + 1}" if 0 <= x < 26 else None
    if "{grid}" in template or "{matrix}" in template:
        rows = board["rows"] or ["." * board["width"]] * board["height"]
        values["grid"] = "\n".join(rows)
        spaced = "\n".join(" ".join(row) for row in rows)
        values["matrix"] = spaced.replace(".", "0").replace("#", "1")
    return template.format_map(values)


def numbers_in(match: "re.Match[str]") -> list[str]:
    """With groups, only the number at which the first one starts."""
    starts = [start for start, _ in match.regs[1:] if start >= 0]
    return (
        NUMBER.findall(match.string, min(starts), match.end())[:1]
        if starts
        else NUMBER.findall(match[0])
    )


def read_cost(printed: str, options: argparse.Namespace) -> Optional[float]:
    """None for no path."""
    says_no_path = (options.no_path or NO_PATH).search(printed)
    if options.answer:
        matches = list(options.answer.finditer(printed))
        numbers = numbers_in(matches[-1]) if matches else []
        if not numbers and not says_no_path:
            sys.exit(f"its output has no answer like {options.answer.pattern}: {printed[-200:]}")
    else:
        numbers = [] if says_no_path else NUMBER.findall(printed)
    return float(numbers[-1]) if numbers and float(numbers[-1]) >= 0 else None


def ask(options: argparse.Namespace, given: str) -> str:
    """What the program prints. If it fails, this one ends too, and pathrace shows the cause."""
    with tempfile.TemporaryFile("w+") as file:
        file.write(given)
        file.seek(0)
        try:
            program = subprocess.Popen(
                options.command,
                stdin=file,
                stdout=subprocess.PIPE,
                errors="replace",
                cwd=options.folder,
            )
        except OSError as error:
            sys.exit(f"cannot start the program ({error}); is it compiled?")
    assert program.stdout
    with program:
        printed = program.stdout.read(MOST_PRINTED)
        if len(printed) == MOST_PRINTED:
            program.kill()
            sys.exit("the program printed over a million characters")
    if program.returncode < 0:
        sys.exit(f"the program crashed: {signal.strsignal(-program.returncode)}")
    if program.returncode > 0:
        sys.exit(
            f"the program's exit status was {program.returncode}, after it printed {printed[-80:]!r}"
        )
    if not printed.strip():
        sys.exit("the program printed nothing")
    return printed


def pattern(text: str) -> "re.Pattern[str]":
    try:
        return re.compile(text, re.IGNORECASE | re.MULTILINE)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"'{text}' is no regular expression: {error}") from None


def add_shared_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--origin", type=int, default=0, help="the first row's number")
    parser.add_argument(
        "--answer",
        type=pattern,
        metavar="PATTERN",
        help=r"a regular expression for the cost, as in 'Moves: (-?\d+)'; its last match counts",
    )
    parser.add_argument("--no-path", type=pattern, metavar="PATTERN", help="one for having no path")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add_shared_options(parser)
    parser.add_argument("--folder", help="in which to run the program")
    parser.add_argument("template", type=Path)
    parser.add_argument("command", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    template = options.template.read_text()
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "board":
            board = message
            continue
        printed = ask(options, fill(template, board, message, options.origin))
        print(json.dumps({"cost": read_cost(printed, options)}), flush=True)


if __name__ == "__main__":
    main()
