"""Plants one slip at a time in a copy of the source, and requires a plain run to notice it.

Usage: mutants.py WORK [NAME...]. That run knows no right answer: its cases have no `expected`.
A slip that no run can notice, such as one in a map's reader, must fail the tests that it names.
"""

import os
import queue
import random
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from slips import CHANGING, SLIPS

ROOT = Path(__file__).resolve().parents[2]
SOLVERS = (
    "bfs,dijkstra,bibfs,jps,jps+,astar,astar:landmarks,astar:queue=heap,astar:ties=deep,"
    "astar:euclidean,astar:chebyshev,astar:leaper-bound,hubs,biastar,dfs,theta"
)
CHANGING_SOLVERS = "astar,jps,jps+,dstar-lite"
RULES = "knight horse leaper:1:3 grid4 king octile octile-cut octile-squeeze octile-10-14"
RULES += " hex hex-odd-r octile:charge=mean4"
MAPS = [
    "24x20 --wall-percent 28",
    "90x14 --wall-percent 6",
    "20x16 --wall-percent 10 --costs 0.5,1,3",
]
FAR = "leaper:2:3,inf,inf,,0,0,9,-4\nleaper:1:3,inf,inf,,0,0,7,3\nknight,inf,inf,,3,3,-9,4\n"
ENVIRONMENT = {key: value for key, value in os.environ.items() if not key.startswith("MAKE")}


def build(copy, jobs=1):
    command = ["make", "-s", f"-j{jobs}", "-C", copy, "build/pathrace", "CFLAGS=-O0", "WERROR="]
    done = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(done.stderr)
    return copy / "build/pathrace"


def write_cases(pathrace, work):
    def generate(line):
        return subprocess.check_output([pathrace, "gen", *line.split()], cwd=work, text=True)

    rows = []
    for number, recipe in enumerate(MAPS):
        (work / f"{number}.txt").write_text(generate(f"map --board {recipe}"))
        source = f"--map {number}.txt" + (" --legend 0=wall,other=value" * ("costs" in recipe))
        for rule in RULES.split() + ["any-angle", "any-angle:ends=corner"] * (number == 0):
            cases = generate(f"random {source} --moves {rule} --count 120 --no-header")
            rows += [row.replace(",", ",,,", 1) for row in cases.splitlines(keepends=True)]
    small = generate("pairs --grid ...#../.#..../..#.#./#...../..#..# --moves octile")
    (work / "small.csv").write_text(small)
    header = "moves,width,height,map,start_x,start_y,goal_x,goal_y,legend\n"
    (work / "cases.csv").write_text(header + "".join(rows) + FAR)


def write_changes(work):
    """Chains in which the start wanders, the goal seldom moves, and blocks of cells change."""
    chance = random.Random(1)
    rows = ["moves,width,height,start_x,start_y,goal_x,goal_y,follows,changes\n"]
    plain = ["wall", "free", "free"]
    for rule, values in [
        ("octile", plain),
        ("leaper:1:3", plain),
        ("octile", plain + [0.5, 3, 0.2]),
    ] * 3:
        for step in range(300):
            x, y, *start = (chance.randrange(15) for _ in range(4))
            goal = f"{step // 40},{step // 30}"
            change = f"{x},{y}..{y + step % 2}={chance.choice(values)}"
            # A leap onto a stale wall does no harm, so this one needs walls that open.
            change += " 0..15,4..9=wall" * (step == 0 and "leaper" in rule)
            rows.append(f'{rule},16,16,{start[0]},{start[1]},{goal},{min(step, 1)},"{change}"\n')
    (work / "changes.csv").write_text("".join(rows))


def run(pathrace, work, slip=None):
    """The run that shows the slip: of the built-in solvers, or of a program with one fault."""
    if slip and slip.lets_pass:
        row, reply = slip.lets_pass
        cases = f"moves,grid,start,goal\n{row}\n"
        program = f"mine=while read -r _ && read -r _; do echo {shlex.quote(reply)}; done"
        options = ["-", "--solvers", "mine", "--program", program]
    else:
        cases, options = "", [work / "cases.csv", "--solvers", SOLVERS]
        if slip in CHANGING:
            options = [work / "changes.csv", "--solvers", CHANGING_SOLVERS]
        # idastar meets the limit below on the others.
        if slip and "idastar" in slip.file:
            options = [work / "small.csv", "--solvers", "idastar"]
    quietly = ["--no-plots", "--quiet", "--jobs", "1", "--out", pathrace.parent / "results"]
    # A search or a tracer that has gone astray would otherwise never end.
    options += ["--max-expansions", "20000", "--max-memory", "4M"]
    command = [pathrace, "run", *options, *quietly]
    return subprocess.run(command, input=cases, capture_output=True, text=True, timeout=40)


def run_tests(pathrace, tests):
    pytest = shutil.which("pytest-3") or "pytest"
    command = [pytest, "-qx", "-p", "no:cacheprovider", ROOT / "tests/cli", "-k", tests]
    environment = {**ENVIRONMENT, "PATHRACE": str(pathrace), "PYTHONDONTWRITEBYTECODE": "1"}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def is_caught(copy, work, slip):
    path = copy / "src" / slip.file
    source = path.read_text()
    if source.count(slip.right) != 1:
        raise SystemExit(f"{slip.name}: {slip.file} must have {slip.right!r} exactly once")
    path.write_text(source.replace(slip.right, slip.wrong))
    try:
        pathrace = build(copy)
        if slip.tests:
            return run_tests(pathrace, slip.tests).returncode == 1
        done = run(pathrace, work, slip)
    except subprocess.TimeoutExpired:
        return False
    finally:
        path.write_text(source)
    if done.returncode not in (0, 1):
        print(f"{slip.name}: the run ended with status {done.returncode}: {done.stderr[-300:]}")
    if slip.lets_pass:
        return done.returncode == 0
    # A crash is not a verdict, so only status 1 counts.
    return done.returncode == 1 and (not slip.own_fault or all(admit_it(pathrace, work, done)))


def admit_it(pathrace, work, done):
    """Where the judge's truth is too dear, every command must say whose fault that is."""
    others = [
        "solve --grid S./.G --moves octile",
        f"hunt --moves octile --solver astar --out {work}/hunt",
    ]
    for line in [None, *others]:
        if line:
            done = subprocess.run([pathrace, *line.split()], capture_output=True, text=True)
        yield done.returncode == 1 and "pathrace itself is wrong" in done.stdout + done.stderr


def main():
    work = Path(sys.argv[1]).resolve()
    slips = [slip for slip in SLIPS if len(sys.argv) == 2 or slip.name in sys.argv]
    shutil.rmtree(work, ignore_errors=True)
    jobs = min(os.cpu_count(), 4)
    first = work / "0"
    for name in ["src", "include", "scripts"]:
        shutil.copytree(ROOT / name, first / name)
    for name in [
        "Makefile",
        "bench/targets.mk",
        "tests/targets.mk",
        "tests/portability/targets.mk",
    ]:
        (first / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, first / name)
    pathrace = build(first, jobs)
    write_cases(pathrace, work)
    write_changes(work)
    for slip in [
        None,
        CHANGING[0],
        *(slip for slip in slips if slip.lets_pass or "idastar" in slip.file),
    ]:
        done = run(pathrace, work, slip)
        if done.returncode != (1 if slip and slip.lets_pass else 0):
            raise SystemExit(
                f"Without any slip, the run gave {done.returncode}:\n{done.stdout}{done.stderr}"
            )
    for tests in {slip.tests for slip in slips if slip.tests}:
        done = run_tests(pathrace, tests)
        if done.returncode != 0:
            raise SystemExit(f"Without any slip, {tests} fails:\n{done.stdout}")
    copies = queue.Queue()
    for job in range(jobs):
        copies.put(shutil.copytree(first, work / str(job)) if job else first)

    def attempt(slip):
        copy = copies.get()
        try:
            caught = is_caught(copy, work, slip)
        finally:
            copies.put(copy)
        print(f"{'caught' if caught else 'MISSED'}  {slip.file}: {slip.name}", flush=True)
        return caught

    with ThreadPoolExecutor(jobs) as pool:
        caught = sum(pool.map(attempt, slips))
    print(f"{caught} passed, {len(slips) - caught} failed")
    return caught < len(slips) or not slips


if __name__ == "__main__":
    sys.exit(main())
