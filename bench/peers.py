"""Races pathrace against Boost Graph, Warthog and two any-angle entries on the same cases, in turns."""

import argparse
import csv
import shlex
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median

import harness

ENDS = ["start_x", "start_y", "goal_x", "goal_y"]
KNIGHT_MAP = "knight-walls"
# Under this rule the maps' walls become dear ground.
TERRAIN, TERRAIN_COSTS = "octile:charge=mean4", {".": 1, "@": 4, "T": 4}

ANY_ANGLE = "any-angle:ends=corner"
STRUCTURED = ("brc202d", "AR0011SR", "Aftershock", "16room_000")


@dataclass(frozen=True)
class Race:
    ours: str
    peer: str
    target: float
    moves: str = "octile"
    maps: tuple[str, ...] = tuple(harness.SPEED_MAPS)


RACES = [
    Race("astar:octile", "boost astar", 5),
    Race("astar:octile", "warthog astar", 6),
    Race("astar:octile:queue=heap", "warthog astar", 3),
    Race("dijkstra", "boost dijkstra", 10),
    Race("jps", "warthog-jps jps2", 2),
    Race("jps+", "warthog-jps jps2+", 2),
    Race("astar:manhattan", "warthog astar4c", 5, "grid4"),
    Race("astar:octile", "warthog astar_wgm", 4, TERRAIN),
    Race("astar:octile", "boost astar", 5, TERRAIN),
    Race("astar:hex", "boost astar", 5, "hex"),
    Race("astar:hex", "boost astar", 5, "hex-odd-r"),
    Race("hubs", "jps+", 12, maps=STRUCTURED),
    Race("hubs", "jps+", 20, maps=("random512-10-0",)),
    Race("astar:landmarks", "astar:octile", 3, maps=("brc202d", "maze512-32-0")),
    Race("astar:knight-admissible", "boost astar", 12, "knight", (KNIGHT_MAP,)),
    Race("bfs", "boost bfs", 4, "knight", (KNIGHT_MAP,)),
    Race("astar", "polyanya entry", 1.5, ANY_ANGLE),
    Race("hubs", "eps entry", 5, ANY_ANGLE, STRUCTURED),
    Race("hubs", "astar", 1, ANY_ANGLE, ("random512-10-0",)),
]


class Course:
    """One map's cases under one rule, with their true costs."""

    def __init__(self, options: argparse.Namespace, work: Path, name: str, moves: str):
        self.options = options
        self.out = work / "out"
        self.map = work / f"{name}.map"
        self.cases = work / f"{name}-{moves}.csv"
        self.scenario = work / f"{name}.map.scen"
        self.times: dict[str, list[float]] = {}
        self.expanded: dict[str, int] = {}
        self.preparation: dict[str, tuple[float, int]] = {}  # seconds and bytes
        source = self.knight_cases() if name == KNIGHT_MAP else self.sample(name)
        costs = TERRAIN_COSTS if moves == TERRAIN else {}
        legend = ",".join(f"{cell}={cost}" for cell, cost in costs.items())
        self.cost_file = work / "costs.txt" if costs else None
        if self.cost_file:
            self.cost_file.write_text("".join(f"{cell} {cost}\n" for cell, cost in costs.items()))
        self.too_long = 0
        truth = ["--moves", moves, "--solvers", "astar", *(["--legend", legend] if legend else [])]
        rows = harness.run(options.pathrace, self.out, str(source), *truth)
        self.costs = [float(row["optimal"] or -1) for row in rows]
        with self.cases.open("w") as file:
            table = csv.writer(file)
            table.writerow(["moves", "map", *ENDS, "expected", "legend"])
            for row, cost in zip(rows, self.costs):
                table.writerow([moves, self.map, *(row[end] for end in ENDS), cost, legend])

    def knight_cases(self) -> Path:
        pathrace = self.options.pathrace
        harness.generate(pathrace, self.map, *"map --board 512x512 --wall-percent 30".split())
        wanted = "random --moves knight --count 300 --map".split()
        return harness.generate(pathrace, self.cases, *wanted, str(self.map))

    def sample(self, name: str) -> Path:
        published = harness.scenario_of(self.options.data, name)
        header, *rows = published.read_text().splitlines(keepends=True)
        self.scenario.write_text(header + "".join(rows[:: self.options.every]))
        self.map.write_bytes(published.with_suffix("").read_bytes())
        return self.scenario

    def time_warthog(self, program: str, algorithm: str) -> float:
        files = ["--scen", str(self.scenario), "--map", str(self.map)]
        files += ["--costs", str(self.cost_file)] if self.cost_file else []
        printed = subprocess.run(
            [program, "--alg", algorithm, *files],
            cwd=self.map.parent,
            capture_output=True,
            text=True,
            check=True,
        ).stdout
        rows = list(csv.DictReader(printed.splitlines(), delimiter="\t"))
        self.too_long = 0
        for row, cost in zip(rows, self.costs, strict=True):
            excess = float(row["pcost"]) - cost if cost >= 0 else 0
            # With costs, its own paths are too long now and then.
            if excess < -0.01 or (excess > 0.01 and not self.cost_file):
                raise SystemExit(f"{algorithm} gave {row['pcost']}, not {cost}")
            self.too_long += excess > 0.01
        return sum(float(row["nanos"]) for row in rows)

    def time_entry(self, program: str, runner: str) -> float:
        """Of the competition, through its own driver. It prepares once."""
        folder = self.map.parent / runner
        (folder / "index_data").mkdir(parents=True, exist_ok=True)

        def drive(*words: str) -> None:
            subprocess.run([program, *words], cwd=folder, capture_output=True, check=True)

        if runner not in self.preparation:
            began = time.perf_counter()
            drive("-pre", str(self.map), "none")
            self.preparation[runner] = time.perf_counter() - began, 0
        drive("-run", str(self.map), str(self.scenario))
        with (folder / "result.csv").open() as file:
            rows = list(csv.DictReader(file))
        for row, cost in zip(rows, self.costs, strict=True):
            if abs(float(row["path_length"]) - max(cost, 0)) > 1e-6:
                raise SystemExit(f"{runner} gave {row['path_length']}, not {cost}")
        return sum(float(row["time_cost"]) for row in rows)

    def race(self, runner: str) -> None:
        """Times one runner on all the cases. A wrong cost ends the benchmark."""
        family, _, algorithm = runner.partition(" ")
        program = program_of(self.options, family)
        if family.startswith("warthog"):
            total = self.time_warthog(program, algorithm)
        elif algorithm == "entry":
            total = self.time_entry(program, runner)
        else:
            peer = ["--program", f"peer={shlex.quote(program)} {algorithm}"]
            solver = [*peer, "--solvers", "peer"] if algorithm else ["--solvers", runner]
            trusting = [str(self.cases), "--truth", "expected"]
            rows = harness.run(self.options.pathrace, self.out, *trusting, *solver)
            total = sum(float(row["time_ns"]) for row in rows)
            self.expanded[runner] = sum(int(row["expanded"] or 0) for row in rows)
        if runner in ("hubs", "astar"):
            with (self.out / "boards.csv").open() as file:
                prepared = next(csv.DictReader(file))
            self.preparation[runner] = int(prepared["prepare_ns"]) / 1e9, int(prepared["bytes"])
        self.times.setdefault(runner, []).append(total)


def program_of(options: argparse.Namespace, family: str) -> str:
    path = vars(options).get(family.replace("-", "_"), options.pathrace)
    return str(Path(path).resolve()) if path else ""


def report_preparation(race: Race, course: Course) -> None:
    seconds, size = course.preparation[race.ours]
    ours, theirs = (
        median(course.times[each]) / len(course.costs) / 1e3 for each in (race.ours, race.peer)
    )
    line = f"    {course.map.stem}: {ours:.2f} µs a query, {size / 1e6:.0f} MB, {seconds:.2f} s"
    if "dijkstra" in course.times:
        whole_scenario = median(course.times["dijkstra"]) * course.options.every / 1e9
        line += f", which is {seconds / whole_scenario:.2f} of dijkstra on the whole scenario"
    if race.peer in course.preparation:
        line += f"; the peer {theirs:.0f} µs, {course.preparation[race.peer][0]:.2f} s"
    print(line)


def report(race: Race, courses: list[Course], rounds: int) -> None:
    ours = [course.times[race.ours] for course in courses]
    theirs = [course.times[race.peer] for course in courses]
    by_map = [median(peer) / median(own) for own, peer in zip(ours, theirs)]
    by_round = [
        geometric_mean(peer[turn] / own[turn] for own, peer in zip(ours, theirs))
        for turn in range(rounds)
    ]
    each = geometric_mean(
        median(course.times[race.ours]) / max(course.expanded[race.ours], 1) for course in courses
    )
    # What hubs counts is no expansion.
    pace = "" if race.ours == "hubs" else f"{each:5.1f} ns/expansion"
    ratio = geometric_mean(by_map)
    print(
        f"{race.ours:24} {race.moves:20} {race.peer:18} {ratio:5.2f}x"
        f"  rounds {min(by_round):5.2f} to {max(by_round):5.2f}"
        f"  maps {min(by_map):5.2f} to {max(by_map):5.2f}"
        f"  {pace:18}  {harness.judged(ratio, race.target)}"
    )
    for course in courses if race.ours in ("hubs", "astar") else []:
        report_preparation(race, course)
    too_long = sum(course.too_long for course in courses)
    if too_long and race.peer.startswith("warthog"):
        print(f"    {too_long} of the peer's paths were longer than the least")


def choose_races(options: argparse.Namespace) -> list[Race]:
    has_maps = harness.has_speed_maps(options.data)
    races = []
    for race in RACES:
        family = race.peer.split()[0]
        if not program_of(options, family):
            variable = family.upper().replace("-", "_")
            print(f"Left out {race.ours} against {race.peer}: {variable} is not set.")
        elif has_maps or race.maps == (KNIGHT_MAP,):
            races.append(race)
    only = set(options.only or [])
    return [race for race in races if not only or only & {race.ours, race.moves}]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pathrace", type=Path)
    parser.add_argument("--data", type=Path, required=True)
    for peer in ["--boost", "--warthog", "--warthog-jps", "--polyanya", "--eps"]:
        parser.add_argument(peer, default="")
    parser.add_argument("--every", type=int, default=10, help="take one case in N")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", action="append", help="race only this solver or rule")
    options = parser.parse_args()
    races = choose_races(options)
    runners: dict[tuple[str, str], dict[str, None]] = {}
    for race in races:
        for name in race.maps:
            runners.setdefault((name, race.moves), {}).update(dict.fromkeys([race.ours, race.peer]))
    with tempfile.TemporaryDirectory() as folder:
        courses = {key: Course(options, Path(folder), *key) for key in runners}
        for _ in range(options.rounds):
            for key, course in courses.items():
                for runner in runners[key]:
                    course.race(runner)
        print(harness.summary_of(Path(folder) / "out")["processor"])
    print(f"The peer's total search time over ours; medians of {options.rounds} rounds.")
    for race in races:
        report(race, [courses[name, race.moves] for name in race.maps], options.rounds)


if __name__ == "__main__":
    main()
