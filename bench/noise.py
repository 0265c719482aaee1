"""Measures how fair the times are, and how often `compare` raises a false alarm or misses."""

import argparse
import csv
import json
import subprocess
import tempfile
from pathlib import Path
from statistics import median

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
    summary = harness.summary_of(out)
    clock = summary["timing"]["clock_ns"]
    groups = {(group["moves"], group["solver"]): group for group in summary["groups"]}
    with (out / "results.csv").open("w") as file:
        table = csv.DictWriter(file, list(rows[0]))
        table.writeheader()
        for row in rows:
            slower = round((int(row["time_ns"]) - clock) * SLOWDOWN) + clock
            groups[row["moves"], row["solver"]]["time_ns"] += slower - int(row["time_ns"])
            table.writerow({**row, "time_ns": slower})
    (out / "summary.json").write_text(json.dumps(summary))


def ratio_within_run(pathrace: Path, out: Path, pair: str, *options: str) -> float:
    """The second solver's time over the first's, as `compare` gives it."""
    harness.run(pathrace, out, *options)
    command = [str(pathrace), "compare", str(out), "--solvers", pair, "--json"]
    return float(json.loads(subprocess.check_output(command))["comparisons"][0]["time_ratio"])


def twins(pathrace: Path, out: Path, rounds: int) -> None:
    """One solver under two names."""
    for pair in ["astar,astar:knight-admissible", "astar:knight-admissible,astar"]:
        for repeat in ["1", "5"]:
            options = [str(DATASETS / "knight-walls.csv"), "--solvers", pair, "--repeat", repeat]
            ratios = [ratio_within_run(pathrace, out, pair, *options) for _ in range(rounds)]
            print(
                f"{pair} --repeat {repeat}: second over first {median(ratios):.3f}"
                f" ({min(ratios):.2f} to {max(ratios):.2f});",
                harness.judged(abs(median(ratios) - 1), 0.05, at_most=True),
            )


def third_solver(pathrace: Path, out: Path, data: Path) -> None:
    options = [str(harness.scenario_of(data, "Aftershock")), "--truth", "expected", "--solvers"]
    rounds = [
        [
            ratio_within_run(pathrace, out, "jps,jps+", *options, f"jps,jps+{more}")
            for more in ["", ",astar"]
        ]
        for _ in range(7)
    ]
    alone, joined = (median(each) for each in zip(*rounds))
    print(
        f"jps+ over jps on Aftershock: {alone:.3f} alone, {joined:.3f} with astar;",
        harness.judged(abs(joined / alone - 1), 0.15, at_most=True),
    )


def reruns(pathrace: Path, old: Path, new: Path, pairs: int) -> None:
    for workload, repeat in [(name, n) for name in WORKLOADS for n in (1, 5)]:
        arguments = [str(DATASETS / workload), "--repeat", str(repeat)]
        alarms = found = lines = 0
        for _ in range(pairs):
            harness.run(pathrace, old, *arguments)
            rows = harness.run(pathrace, new, *arguments)
            alarms += any(each != "same" for each in verdicts(pathrace, old, new))
            plant_slowdown(new, rows)
            planted = verdicts(pathrace, old, new)
            found += planted.count("slower")
            lines += len(planted)
        print(
            f"{workload:20} --repeat {repeat}: any solver called different in"
            f" {alarms} of {pairs} reruns; slowdown found in {found} of {lines}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pathrace", type=Path)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--pairs", type=int, default=30)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        old, new = Path(folder, "old"), Path(folder, "new")
        twins(options.pathrace, old, 21)
        if harness.has_speed_maps(options.data):
            third_solver(options.pathrace, old, options.data)
        reruns(options.pathrace, old, new, options.pairs)


if __name__ == "__main__":
    main()
