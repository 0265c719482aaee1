"""Makes a solver of a contest-style program, which reads one case and prints its cost.

The program is started for each case. Its input is the template, with these filled in:
{width} {height} {start_x} {start_y} {goal_x} {goal_y}; {start} and {goal} as chess squares;
{grid} as rows of . and #; {matrix} as rows of 0 and 1 between spaces.
The last number that it prints is the cost. A negative one, or words alone, mean no path.
"""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any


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


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--origin", type=int, default=0, help="the first row's number")
    parser.add_argument("template", type=Path)
    parser.add_argument("command", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    template = options.template.read_text()
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "board":
            board = message
            continue
        given = fill(template, board, message, options.origin)
        try:
            done = subprocess.run(
                options.command, input=given, stdout=subprocess.PIPE, errors="replace"
            )
        except OSError as error:
            sys.exit(f"cannot start the program ({error}); is it compiled?")
        if done.returncode != 0 or not done.stdout.strip():
            sys.exit(f"the program gave no answer (exit status {done.returncode})")
        numbers = re.findall(r"-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?", done.stdout)
        cost = float(numbers[-1]) if numbers else -1
        print(json.dumps({"cost": cost if cost >= 0 else None}), flush=True)


if __name__ == "__main__":
    main()
