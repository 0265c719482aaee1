"""Runs pathrace and reads what it wrote."""

import csv
import json
import os
import shlex
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PATHRACE = os.environ.get("PATHRACE", str(ROOT / "build/pathrace"))
DATASETS = ROOT / "datasets"
HEADER = "width,height,start_x,start_y,goal_x,goal_y\n"

unsanitized = pytest.mark.skipif(
    "SANITIZED" in os.environ, reason="needs the plain build, or gains nothing from another"
)


def checked(command, status=0, stdin="", **options):
    done = subprocess.run(
        command, input=stdin, capture_output=True, errors="replace", timeout=600, **options
    )
    assert done.returncode in ((0, 1) if status is None else (status,)), (
        done.stdout[-3000:] + done.stderr[-3000:]
    )
    return done


def words(line, *more):
    """`line` is split as a shell would; the other arguments are taken whole."""
    return [PATHRACE, *shlex.split(line), *map(str, more)]


def pathrace(line, *more, **options):
    return checked(words(line, *more), **options)


def refused(line, *more, **options):
    return pathrace(line, *more, status=2, **options).stderr


def run(line, *more, out="results", **options):
    pathrace(f"run --no-plots --out {out} {line}", *more, **options)
    return table(f"{out}/results.csv")


def solve(line, *more, **options):
    return json.loads(pathrace(f"solve --json {line}", *more, **options).stdout)


def write(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def generate(line, path="cases.csv"):
    return write(path, pathrace(f"gen {line}").stdout)


def table(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def column(rows, name):
    return [row[name] for row in rows]


def without(rows, *names):
    return [{key: row[key] for key in row if key not in names} for row in rows]


def summary(out="results"):
    return json.loads(Path(out, "summary.json").read_text())


def snapshot(folder):
    files = [path for path in Path(folder).rglob("*") if path.is_file()]
    return {path: path.read_bytes() for path in files if ".pathrace-partial" not in path.parts}


def faulty(fault, name="mine"):
    command = shlex.join([str(Path(PATHRACE).with_name("faulty")), fault])
    return f"--program={name}={command}"


def replying(reply, name="mine"):
    """A program that gives every case the same line."""
    answer = f"printf '%s\\n' {shlex.quote(reply)}"
    loop = f"while read -r line; do case $line in *'\"case\"'*) {answer};; esac; done"
    return f"--program={name}={loop}"


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)
