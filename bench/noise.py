"""Measures `compare`: how often it calls a rerun different, and finds a 30% slowdown."""

import argparse
import csv
import json
import subprocess
import tempfile
from pathlib import Path

import harness

SLOWDOWN = 1.3
DATASETS = Path(__file__).parent.parent / "datasets"
WORKLOADS = ["knight-8x8.csv", "knight-100x100.csv", "rooms.csv"]


def verdicts(pathrace: Path, old: Path, new: Path) -> list[str]:
    command = [str(pathrace), "compare", str(old), str(new), "--json"]
    lines = json.loads(subprocess.check_output(command))["comparisons"]
    return [line["time"] for line in lines if "time" in line]


def plant_slowdown(out: Path, rows: list[dict[str, str]]) -> None:
    """Stretches each search's time, which leaves the run's real noise in place."""
    clock = harness.summary_of(out)["timing"]["clock_ns"]
    with (out / "results.csv").open("w") as file:
        table = csv.DictWriter(file, list(rows[0]))
        table.writeheader()
        for row in rows:
            slower = round((int(row["time_ns"]) - clock) * SLOWDOWN) + clock
            table.writerow({**row, "time_ns": slower})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pathrace", type=Path)
    parser.add_argument("--pairs", type=int, default=40)
    options = parser.parse_args()
    pathrace = options.pathrace
    with tempfile.TemporaryDirectory() as folder:
        old, new = Path(folder, "old"), Path(folder, "new")
        for workload, repeat in [(name, n) for name in WORKLOADS for n in (1, 5)]:
            arguments = [str(DATASETS / workload), "--repeat", str(repeat)]
            alarms = found = lines = 0
            for _ in range(options.pairs):
                harness.run(pathrace, old, *arguments)
                rows = harness.run(pathrace, new, *arguments)
                alarms += any(each != "same" for each in verdicts(pathrace, old, new))
                plant_slowdown(new, rows)
                planted = verdicts(pathrace, old, new)
                found += planted.count("slower")
                lines += len(planted)
            print(
                f"{workload:20} --repeat {repeat}: any solver called different in"
                f" {alarms} of {options.pairs} reruns; slowdown found in {found} of {lines}"
            )


if __name__ == "__main__":
    main()
