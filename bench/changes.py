"""Measures what a change of the map costs, and when repairing a search beats searching again."""

import argparse
import random
import tempfile
from pathlib import Path
from statistics import median
from typing import Optional

import harness
from scale import measure

ROUNDS = 5
HEADER = "moves,width,height,start_x,start_y,goal_x,goal_y,changes\n"


def write_chain(path: Path, side: int, count: int) -> Path:
    """The same short searches and changes of one cell, whatever the size of the board.

    Walls keep to the even rows, and ends to the odd ones. A goal that was walled in would be a
    search of the whole board, which is no short one.
    """
    chance = random.Random(1)
    with path.open("w") as file:
        file.write(f'{HEADER}octile,{side},{side},0,0,1,1,"5,5=wall"\n')
        for _ in range(count):
            x, y = chance.randrange(10, 240), chance.randrange(10, 240, 2)
            mark = chance.choice(["wall", "free", "free", "free", "free"])
            # Each cell is changed twice, so that every row has something to change.
            for value in ("wall", mark):
                file.write(f',,,{x - 4},{y - 3},{x + 4},{y + 3},"{x},{y}={value}"\n')
    return path


def totals(out: Path) -> dict[str, tuple[int, int, int]]:
    """Each solver's expansions, and its nanoseconds on searches and on changes."""
    groups = harness.summary_of(out)["groups"]
    return {g["solver"]: (g["expanded"], g["time_ns"], g.get("change_ns", 0)) for g in groups}


def run(pathrace: Path, work: Path, *options: object) -> tuple[float, float]:
    quietly = ["--jobs", "1", "--no-plots", "--quiet", "--out", work / "out"]
    return measure(pathrace, "run", *options, *quietly)


def sizes(pathrace: Path, work: Path) -> None:
    count = 100000
    for solver in ("astar", "jps"):
        changes: dict[int, list[float]] = {256: [], 2048: []}
        rest: dict[int, list[float]] = {256: [], 2048: []}
        for _ in range(ROUNDS):
            for side in changes:
                seconds = run(pathrace, work, work / f"{side}.csv", "--solvers", solver)[0]
                _, search_ns, change_ns = totals(work / "out")[solver]
                changes[side].append(change_ns / count)
                rest[side].append((seconds * 1e9 - search_ns - change_ns) / count)
        for name, times, target in [("a change", changes, 2), ("the harness", rest, 3)]:
            small, large = median(times[256]), median(times[2048])
            print(
                f"{solver}, {name}: {small:.0f} ns a row at 256, {large:.0f} at 2048:",
                f"{large / small:.2f}x; {harness.judged(large / small, target, at_most=True)}",
            )


def long_chain(pathrace: Path, work: Path) -> None:
    for count in (100000, 1000000):
        cases = write_chain(work / "long.csv", 256, count // 2)
        peak = run(pathrace, work, cases, "--solvers", "astar,jps+,dstar-lite")[1]
        print(f"A chain of {count:,} rows: {peak:.1f} MB")


def scenarios(pathrace: Path, work: Path, folder: Optional[Path]) -> None:
    if not folder:
        print("Left out the dynamic track's scenarios. Set DYNAMIC to their folder.")
    for scenario in sorted(folder.glob("*.scen")) if folder else []:
        run(pathrace, work, scenario, "--solvers", "jps,jps+")
        (_, search, change), (_, plus_search, plus_change) = totals(work / "out").values()
        print(
            f"{scenario.stem}: changes take {change / search:.3f} of jps's search time;",
            f"{harness.judged(change / search, 0.2, at_most=True)}; jps+ {plus_change / plus_search:.2f}",
        )


def first_searches(pathrace: Path, work: Path, data: Path) -> None:
    for name in harness.SPEED_MAPS:
        options = ["--solvers", "astar:queue=heap,dstar-lite", "--every", "20", "--repeat", "3"]
        run(pathrace, work, harness.scenario_of(data, name), *options)
        (_, heap, _), (_, own, _) = totals(work / "out").values()
        print(f"First searches on {name}: {own / heap:.2f}x astar:queue=heap;", end=" ")
        print(harness.judged(own / heap, 4, at_most=True))


def walks(pathrace: Path, work: Path) -> None:
    print("Walks under octile; dstar-lite's nodes and time over astar's, and its time over jps's:")
    for board, walk in [
        ("32x32 --wall-percent 25", "--count 200"),
        ("256x256 --wall-percent 5", "--count 20"),
        ("256x256 --wall-percent 25", "--count 20"),
        ("256x256 --kind rooms", "--count 20"),
        ("129x129 --kind maze", "--count 3"),
        ("256x256 --wall-percent 25", "--count 20 --sight 256"),
        ("256x256 --wall-percent 25", "--count 20 --sight 256 --flips 100"),
        ("256x256 --wall-percent 25", "--count 10 --sight 256 --flips 1000"),
    ]:
        source = harness.generate(pathrace, work / "map.txt", *f"map --board {board}".split())
        wanted = f"walk --map {source} --moves octile --reachable {walk}".split()
        cases = harness.generate(pathrace, work / "walk.csv", *wanted)
        run(pathrace, work, cases, "--solvers", "dstar-lite,astar,jps", "--repeat", "3")
        own, astar, jps = totals(work / "out").values()
        print(
            f"  {board:26} {walk:36} {own[0] / astar[0]:.3f}",
            f"{sum(own[1:]) / sum(astar[1:]):5.2f} {sum(own[1:]) / sum(jps[1:]):5.2f}",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pathrace", type=Path)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--dynamic", type=lambda text: Path(text) if text else None)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        for side in (256, 2048):
            write_chain(work / f"{side}.csv", side, 50000)
        sizes(options.pathrace, work)
        long_chain(options.pathrace, work)
        scenarios(options.pathrace, work, options.dynamic)
        if harness.has_speed_maps(options.data):
            first_searches(options.pathrace, work, options.data)
        walks(options.pathrace, work)


if __name__ == "__main__":
    main()
