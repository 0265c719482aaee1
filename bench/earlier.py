"""Races this build against an earlier one, in turns: whole runs, a hunt, and hub labels."""

import argparse
import csv
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean, median

import harness

ROOT = Path(__file__).resolve().parents[1]
LARGE_MAP = "random512-10-0"


def seconds_of(program: Path, out: Path, *words: object) -> float:
    shutil.rmtree(out, ignore_errors=True)
    began = time.perf_counter()
    command = [program, *words, "--quiet", "--out", out]
    subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def report(name: str, ratios: list[float], target: float, at_most: bool = True) -> None:
    print(
        f"{name}: {median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f});",
        harness.judged(median(ratios), target, at_most=at_most),
    )


def whole_runs(programs: list[Path], work: Path, _: Path) -> None:
    many = "random --board 8x8 --count 1000000".split()
    cases = harness.generate(programs[0], work / "cases.csv", *many)
    alone = ["--jobs", "1", "--no-plots"]
    solver = f"--program=mine=python3 {ROOT}/examples/solver.py"
    races: list[tuple[str, list[object], int, float]] = [
        ("A million 8x8 cases", ["run", cases, *alone], 15, 0.8),
        ("knight-walls.csv", ["run", ROOT / "datasets/knight-walls.csv", *alone], 41, 0.8),
        ("A default hunt of solver.py", ["hunt", "--moves", "octile", solver], 3, 1.3),
    ]
    for name, words, rounds, target in races:
        ratios = []
        for _round in range(rounds):
            new, old = (seconds_of(program, work / "out", *words) for program in programs)
            ratios.append(new / old)
        report(f"{name}, new over old", ratios, target)


def search_time(program: Path, work: Path, scenario: Path, *options: str) -> float:
    seconds_of(program, work / "out", "run", scenario, "--truth=expected", "--no-plots", *options)
    return float(harness.summary_of(work / "out")["groups"][0]["time_ns"])


def hub_queries(programs: list[Path], work: Path, data: Path) -> None:
    scenarios = [
        harness.scenario_of(data, name) for name in harness.SPEED_MAPS if name != LARGE_MAP
    ]
    ratios = [
        geometric_mean(
            search_time(programs[1], work, scenario, "--solvers=jps+", "--jobs=1")
            / search_time(programs[0], work, scenario, "--solvers=hubs", "--jobs=1")
            for scenario in scenarios
        )
        for _ in range(7)
    ]
    report("The old jps+ over the new hubs", ratios, 16, at_most=False)


def hub_preparation(programs: list[Path], work: Path, data: Path) -> None:
    def prepare(program: Path, jobs: int) -> tuple[int, int]:
        scenario = harness.scenario_of(data, LARGE_MAP)
        search_time(program, work, scenario, "--solvers=hubs", f"--jobs={jobs}")
        with (work / "out/boards.csv").open() as file:
            row = next(csv.DictReader(file))
        return int(row["prepare_ns"]), int(row["bytes"])

    old, one, two = prepare(programs[1], 1), prepare(programs[0], 1), prepare(programs[0], 2)
    print(f"hubs on {LARGE_MAP}, once each: {old[0] / 1e9:.1f} s, and now {one[0] / 1e9:.1f} s")
    for name, value, target, at_most in [
        ("new over old", one[0] / old[0], 0.5, True),
        ("one worker over two", one[0] / two[0], 1.6, False),
        ("MB", one[1] / 1e6, 192, True),
    ]:
        print(f"  {name}: {value:.2f}; {harness.judged(value, target, at_most=at_most)}")


PARTS: dict[str, Callable[[list[Path], Path, Path], None]] = {
    "runs": whole_runs,
    "queries": hub_queries,
    "preparation": hub_preparation,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, nargs=2, metavar="NEW OLD")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--only", action="append", choices=PARTS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in options.only or PARTS:
            if name == "runs" or harness.has_speed_maps(options.data):
                PARTS[name](options.programs, Path(folder), options.data)


if __name__ == "__main__":
    main()
