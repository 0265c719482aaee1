"""Interruptions, resuming and shards."""

import json
import random
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from driver import DATASETS, PATHRACE, checked, generate, pathrace, refused, run, snapshot
from driver import summary, table, wait_until, without, words, write

LONG = "cases.csv --solvers bfs,astar:manhattan --strict"


def assert_same_run(out, other):
    for name in ["results.csv", "failures.csv", "summary.csv"]:
        tables = [table(Path(folder, name)) for folder in (out, other)]
        first, second = (without(rows, "time_ns", "below_clock") for rows in tables)
        assert first == second
    assert Path(out, "exhibits.json").read_text() == Path(other, "exhibits.json").read_text()


def start(line):
    return subprocess.Popen(words(f"run --no-plots --quiet {line}"), stdout=subprocess.DEVNULL)


def test_killed_at_random_moments_and_resumed():
    run("", DATASETS / "classroom.csv")
    earlier = snapshot("results")
    generate("random --board 90x90 --count 8000")
    began = time.monotonic()
    run(LONG, out="whole", status=1)
    duration = time.monotonic() - began
    chance = random.Random(1)
    for _ in range(12):
        with start(f"{LONG} --resume") as process:
            time.sleep(chance.uniform(0, duration / 3))
            process.send_signal(chance.choice([signal.SIGKILL, signal.SIGINT]))
        if Path("results/.pathrace-ready").exists() or summary()["cases"] != 2:
            break
        assert snapshot("results") == earlier
    run(f"{LONG} --resume", status=1)
    assert_same_run("results", "whole")


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (500000, 500000))


def test_a_full_disk_spares_the_earlier_run_and_can_be_resumed():
    run("", DATASETS / "classroom.csv")
    earlier = snapshot("results")
    generate("random --board 8x8 --count 9000")
    assert "--resume" in pathrace(f"run {LONG}", status=3, preexec_fn=limit_file_size).stderr
    assert snapshot("results") == earlier
    assert "options" in refused("run cases.csv --resume")
    generate("random --board 8x8 --count 9000 --seed 2")
    assert "inputs have changed" in refused(f"run {LONG} --resume")
    generate("random --board 8x8 --count 9000")
    assert "Resuming" in pathrace(f"run {LONG} --resume", status=1).stderr
    run(LONG, out="whole", status=1)
    assert_same_run("results", "whole")


def test_two_runs_do_not_share_a_folder():
    generate("random --board 8x8")
    with start("cases.csv --program 'slow=touch started; sleep 99'") as process:
        wait_until(Path("started").exists)
        message = refused("run cases.csv")
        process.terminate()
    assert "another pathrace is writing" in message and process.returncode == -signal.SIGTERM
    assert "no finished run" in refused("report results")


@pytest.fixture
def shards():
    files = " ".join(f"{DATASETS}/{name}.csv" for name in ["rooms", "horse-9x10", "classroom"])
    line = f"{files} --solvers default,astar:weight=2"
    command = f"{PATHRACE} run {line} --no-plots --quiet --shard {{}}/3 --out shard-{{}}"
    checked(["parallel", "--will-cite", command, ":::", "1", "2", "3"])
    return line


def test_shards_from_gnu_parallel_merge_into_the_whole(shards):
    run(f"{shards} --save-baseline base.txt", out="whole")
    assert [summary(f"shard-{n}")["cases"] for n in (1, 2, 3)] == [168, 167, 167]
    merged = pathrace("merge shard-3 shard-1 shard-2 --baseline base.txt").stdout
    assert "no regression" in merged
    assert_same_run("results", "whole")


def test_merge_refuses_what_does_not_belong(shards):
    run(f"{shards} --shard 3/3 --repeat 2", out="foreign")
    assert "shard 3 of 3 is missing" in refused("merge shard-1 shard-2")
    assert "overwrite" in refused(
        "merge shard-1 shard-2 shard-3 --save-baseline shard-1/results.csv"
    )
    assert "doubled" in refused("merge shard-1 shard-2 shard-2")
    assert "foreign shard" in refused("merge shard-1 shard-2 foreign")
    assert "overwritten" in refused("merge shard-1 shard-2 shard-3 --out shard-1")
    write("shard-2/summary.json", json.dumps({**summary("shard-2"), "processor": "abacus"}))
    assert "different processors" in pathrace("merge shard-1 shard-2 shard-3").stderr


def test_more_shards_than_open_files_merge():
    def cap():
        resource.setrlimit(resource.RLIMIT_NOFILE, (16, 16))

    generate("random --board 8x8 --count 3000")
    for shard in range(1, 21):
        run(f"cases.csv --shard {shard}/20", out=str(shard))
    pathrace("merge --no-plots", *range(1, 21), preexec_fn=cap)
    run("cases.csv", out="whole")
    assert_same_run("results", "whole")


def test_failures_and_empty_shards_merge():
    generate("map --board 90x90 --walls 30", "large.txt")
    generate("random --map large.txt --moves knight --count 4")
    run(LONG, out="whole", status=1)
    for shard in range(1, 6):
        subprocess.run(words(f"run {LONG} --quiet --shard {shard}/5 --out {shard}"))
    pathrace("merge 1 2 3 4 5", status=1)
    assert_same_run("results", "whole")
    run("results/failures.csv --strict", out="again", status=1)
