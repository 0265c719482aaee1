"""What the benchmarks share: running pathrace and reading what it wrote."""

import csv
import json
import subprocess
from pathlib import Path
from typing import Any

SPEED_MAPS = ["brc202d", "AR0011SR", "Aftershock", "random512-10-0", "16room_000"]


def scenario_of(data: Path, name: str) -> Path:
    return (data / "movingai" / f"{name}.map.scen").resolve()


def has_speed_maps(data: Path) -> bool:
    present = all(scenario_of(data, name).exists() for name in SPEED_MAPS)
    if not present:
        print(f"Left out the Moving AI maps: {data}/movingai lacks them. Set DATA.")
    return present


def generate(pathrace: Path, target: Path, *options: str) -> Path:
    with target.open("w") as file:
        subprocess.run([str(pathrace), "gen", *options], stdout=file, check=True)
    return target


def run(pathrace: Path, out: Path, *options: str) -> list[dict[str, str]]:
    """The rows of a run on one thread, which must pass."""
    quietly = ["--jobs", "1", "--no-plots", "--quiet", "--out", str(out)]
    subprocess.run([str(pathrace), "run", *options, *quietly], check=True)
    with (out / "results.csv").open() as file:
        return list(csv.DictReader(file))


def summary_of(out: Path) -> Any:
    return json.loads((out / "summary.json").read_text())


def judged(value: float, target: float, at_most: bool = False) -> str:
    met = value <= target if at_most else value >= target
    return f"target {target:g}: {'met' if met else 'MISSED'}"
