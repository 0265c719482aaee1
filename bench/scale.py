"""Measures what the harness costs around its searches: time, memory and a second worker."""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import harness

ROUNDS = 3


def measure(*command: object) -> tuple[float, float]:
    """Seconds, and peak megabytes, of a command that must succeed."""
    with tempfile.NamedTemporaryFile("r") as peak:
        # A child of Python would inherit Python's own peak; a child of `time` does not.
        timed = ["time", "-f", "%M", "-o", peak.name, *map(str, command)]
        began = time.perf_counter()
        subprocess.run(timed, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - began, int(peak.read()) * 1024 / 1e6


def many_cases(pathrace: Path, work: Path) -> None:
    def run(count: int, *options: str) -> tuple[float, float]:
        out = Path(tempfile.mkdtemp(dir=work))
        wanted = f"random --board 8x8 --count {count}".split()
        cases = harness.generate(pathrace, work / "cases.csv", *wanted)
        seconds, peak = measure(pathrace, "run", cases, "--quiet", "--out", out, *options)
        searching = sum(group["time_ns"] for group in harness.summary_of(out)["groups"])
        os.remove(out / "results.csv")
        sizes.append((out / "report.html").stat().st_size / 1e6)
        return seconds * 1e9 / searching, peak

    sizes: list[float] = []
    runs = [run(10**6, "--jobs", "1", "--no-plots") for _ in range(ROUNDS)]
    ratio, peak = median(each for each, _ in runs), max(each for _, each in runs)
    print(f"A million 8x8 cases: {ratio:.2f}x the search time", end="; ")
    print(harness.judged(ratio, 3, at_most=True))
    print(f"  in {peak:.1f} MB; {harness.judged(peak, 64, at_most=True)}")
    for count in [10**6, 10**7]:
        peak = run(count)[1]
        print(f"{count:,} cases with plots: {peak:.1f} MB, report.html {sizes[-1]:.2f} MB")


def large_boards(pathrace: Path, work: Path) -> None:
    far = "--board inf --from 0,0 --to 60000,50000 --solver astar:knight-admissible"
    peak = measure(pathrace, "solve", *far.split())[1]
    print(f"(0,0) to (60000,50000): {peak:.1f} MB; {harness.judged(peak, 200, True)}")
    side = 8192
    wanted = f"map --board {side}x{side} --wall-percent 0".split()
    board = harness.generate(pathrace, work / "large.txt", *wanted)
    corners = f"--from 0,0 --to {side - 1},{side - 1} --solver astar:zero".split()
    each = measure(pathrace, "solve", "--map", board, *corners)[1] * 1e6 / side**2
    print(f"A search of all {side}x{side} cells: {each:.1f} bytes a cell, board included")


def two_workers(pathrace: Path, work: Path, data: Path) -> None:
    scenarios = [harness.scenario_of(data, name) for name in harness.SPEED_MAPS]
    command = [pathrace, "run", *scenarios, "--shard", "1/3", "--quiet", "--no-plots"]
    ratios = []
    for _ in range(ROUNDS):
        one, two = (measure(*command, "--out", work, "--jobs", n)[0] for n in (1, 2))
        ratios.append(one / two)
    print(
        f"Two workers: {median(ratios):.2f}x one ({min(ratios):.2f} to {max(ratios):.2f});",
        harness.judged(median(ratios), 1.7),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pathrace", type=Path)
    parser.add_argument("--data", type=Path, required=True)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        many_cases(options.pathrace, Path(folder))
        large_boards(options.pathrace, Path(folder))
        if harness.has_speed_maps(options.data):
            two_workers(options.pathrace, Path(folder), options.data)


if __name__ == "__main__":
    main()
