import os
import pty
import resource
import subprocess
from pathlib import Path

import pytest
from driver import DATASETS, HEADER, PATHRACE, ROOT, checked, column, faulty, generate
from driver import pathrace, refused, replying, run, snapshot, summary, table
from driver import unsanitized, without, words, write


def test_the_columns_and_the_default_solvers():
    rows = run("-", stdin="id,start,goal\nfar,a1,h8\n")
    assert ",".join(rows[0]) == (
        "case,id,source,line,moves,board,start_x,start_y,goal_x,goal_y,solver,verdict,"
        "failed,cost,optimal,truth,steps,expanded,generated,reopened,necessary,h_start,"
        "time_ns,timed_by,bucket,change_ns"
    )
    own = "astar:knight-admissible"
    assert column(rows, "solver") == ["bfs", "astar:euclidean", "astar:manhattan", own]
    assert ",".join(without(rows, "time_ns")[3].values()) == (
        f"1,far,stdin,2,knight,8x8,0,0,7,7,{own},optimal,0,6,6,bfs,6,6,36,0,0,6,pathrace,,"
    )


def test_the_summaries_add_up_the_rows():
    rows = run("--solvers astar:manhattan", DATASETS / "knight-8x8.csv")
    (group,) = summary()["groups"]
    assert (summary()["format"], summary()["cases"], summary()["failed"]) == (1, 4096, 0)
    assert group["verdicts"]["suboptimal"] == column(rows, "verdict").count("suboptimal") > 0
    for name in ["expanded", "time_ns"]:
        total = sum(map(int, column(rows, name)))
        assert group[name] == total == int(table("results/summary.csv")[-1][name])


def test_workers_do_not_change_the_rows():
    files = [DATASETS / name for name in ["rooms.csv", "horse-9x10.csv", "unreachable.csv"]]
    line = "--solvers default,jps+,astar:landmarks,greedy --strict --heuristic h=dx --jobs"
    one = run(f"{line} 1", *files, out="one", status=1)
    many = run(f"{line} 5 --repeat 2", *files, out="many", status=1)
    assert without(one, "time_ns") == without(many, "time_ns")
    assert table("one/failures.csv") == table("many/failures.csv")


@pytest.mark.parametrize(
    "solver, verdict",
    [
        (faulty("squeezes"), "invalid"),
        (replying('{"path":null}'), "missed"),
        (faulty("manhattan"), "suboptimal"),
    ],
    ids=["invalid", "missed", "suboptimal"],
)
def test_the_judge_can_fail_and_its_evidence_fails_again(solver, verdict):
    generate("map --board 80x80 --walls 25", "maps/a map.txt")
    generate("random --map 'maps/a map.txt' --moves octile --count 12")
    done = pathrace("run cases.csv --no-plots --solvers mine", solver, status=1)
    assert verdict in column(table("results/results.csv"), "verdict")
    command = next(line for line in done.stdout.splitlines() if " solve " in line)
    assert f"mine: {verdict}" in checked(command, shell=True, status=1).stdout
    failed = summary()["failed"]
    os.remove("maps/a map.txt")
    os.chdir("maps")
    run("../results/failures.csv --solvers mine", solver, status=1)
    assert summary()["failed"] == summary()["cases"] == failed


@pytest.mark.parametrize(
    "options, status",
    [
        ("astar:manhattan", 0),
        ("astar:manhattan --strict", 1),
        ("astar:manhattan:promise=optimal", 1),
        ("astar:manhattan:promise=1.1", 1),
        ("astar:manhattan:promise=2,astar:weight=3", 0),
        ("astar --max-expansions 2", 1),
        ("greedy --max-expansions 2", 0),
        ("astar --max-memory 1K", 1),
    ],
)
def test_promises_decide_the_status(options, status):
    rows = run(f"--solvers {options}", DATASETS / "knight-100x100.csv", status=status)
    lapse = "limit" if "--max" in options else "suboptimal"
    assert {lapse} <= set(column(rows, "verdict")) <= {lapse, "optimal"}
    assert {row["verdict"] for row in rows if row["failed"] == "1"} == (
        {lapse} if status else set()
    )


def test_a_wrong_expected_blames_the_case():
    write("cases.csv", "start,goal,expected\na1,h8,5\na1,b3,none\na1,b3,1\n")
    assert "the case is wrong: it expects 5" in pathrace("run cases.csv", status=1).stdout
    assert summary()["failed"] == 2
    rows = run("--truth expected --solvers bfs -", stdin="start,goal,expected\na1,h8,6\n")
    assert (column(rows, "truth"), column(rows, "verdict")) == (["expected"], ["optimal"])


def test_preparation_is_called_a_sum():
    write("cases.csv", HEADER + "8,8,0,0,7,7\n9,9,0,0,7,7\n")
    printed = pathrace("run cases.csv --no-plots --details").stdout
    assert " in all for 2 boards" in " ".join(printed.split())


def test_a_huge_board_spares_the_hopeless():
    cases = "moves," + HEADER + "grid4,inf,inf,0,0,90000,-70000\n"
    done = pathrace("run - --no-plots", stdin=cases)
    rows = table("results/results.csv")
    assert column(rows, "verdict") == ["skipped", "skipped", "optimal"]
    assert (rows[2]["truth"], rows[2]["cost"]) == ("formula", "160000")
    assert "hopeless" in done.stderr


@unsanitized
def test_memory_that_runs_out_is_a_limit():
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20))

    cases = HEADER + "inf,inf,0,0,90000,70000\n8,8,0,0,7,7\n"
    rows = run("- --solvers bfs --jobs 1", stdin=cases, status=1, preexec_fn=cap)
    assert column(rows, "verdict") == ["limit", "optimal"]


def test_bad_input_leaves_the_folder_alone():
    run(generate("random --board 8x8"))
    before = snapshot("results")
    message = refused("run cases.csv", write("bad.csv", HEADER + "8,8,0,0,x7,7\n"))
    assert message.startswith("bad.csv:2: column goal_x: 'x7'")
    assert snapshot("results") == before
    assert not Path("results/.pathrace-partial").exists()


def test_an_input_is_never_overwritten():
    generate("random --board 8x8", "results/results.csv")
    assert "would be overwritten" in refused("run results/results.csv")


def test_progress_and_colour_only_on_a_terminal():
    def on_terminal(**environment):
        ours, theirs = pty.openpty()
        slow = "--program=slow=sleep 0.3; " + replying('{"cost":1}').split("=", 2)[2]
        command = words("run cases.csv --no-plots", slow)
        subprocess.run(command, stdout=theirs, stderr=theirs, env=environment, check=True)
        return os.read(ours, 100000).decode()

    write("cases.csv", "start,goal\na1,b3\n")
    assert "\033[" in on_terminal() and "1 of 1 cases" in on_terminal()
    assert "\033[" not in on_terminal(NO_COLOR="1")
    assert "\033[" not in pathrace("run cases.csv --no-plots").stdout


def test_the_datasets_are_what_their_seeds_give():
    checked([DATASETS / "make.sh", PATHRACE, "."])
    made = snapshot(".")
    assert {path: (DATASETS / path).read_bytes() for path in made} == made
    assert len(made) > 15 and sum(map(len, made.values())) < 10**6


def test_the_datasets_catch_every_inadmissible_heuristic():
    names = ["manhattan", "chebyshev", "octile", "euclidean", "euclidean-floor"]
    solvers = [f"astar:{name}" for name in names]
    rows = run(f"--solvers {','.join(solvers)}", DATASETS / "knight-walls.csv")
    assert {row["solver"] for row in rows if row["verdict"] == "suboptimal"} == set(solvers)


def test_published_answers_are_skipped_without_their_folder():
    done = checked([ROOT / "bench/published.sh", PATHRACE, "absent", "1", "out"])
    assert done.stdout.startswith("Skipped")


def test_other_peoples_files_are_spared():
    generate("random --board 8x8")
    for name in ["summary.md", "plots/latency-under-load.svg", ".partial/thesis.txt"]:
        write(f"results/{name}", "mine")
    assert refused("run cases.csv").startswith("results/summary.md: not from pathrace")
    os.remove("results/summary.md")
    run("cases.csv")
    assert list(snapshot("results").values()).count(b"mine") == 2
    assert "overwritten" in refused("run cases.csv --out new --save-baseline new/results.csv")


def test_a_check_of_nothing_does_not_pass():
    cases = "expected," + HEADER + "3,inf,inf,0,0,900000000,5\n"
    assert "no solver ran" in refused("run - --truth expected", stdin=cases)


def test_ids_come_back_the_same_from_the_failures():
    rows = run("-", stdin="id,start,goal,expected\nsum,a1,h8,5\n=1+1,a1,h8,5\n", status=1)
    assert column(run("results/failures.csv", out="again", status=1), "id") == column(rows, "id")


@unsanitized
def test_a_program_is_not_blamed_for_the_machine():
    def cap():
        resource.setrlimit(resource.RLIMIT_NOFILE, (12, 12))

    line = f"run {generate('random --board 8x8')}"
    assert "cannot start" in pathrace(line, faulty("none"), status=3, preexec_fn=cap).stderr


def test_help_has_headings_and_former_names_still_work():
    text = pathrace("run --help").stdout
    assert text.index("Common options:") < text.index("--solvers A") < text.index("Baselines:")
    assert "--map-folder" in text and "--maps" not in text
    assert pathrace("--version").stdout == "pathrace 1.1.0\n"
    for line, old, new in [
        ("gen map --board 9x9 {} 50", "--walls", "--wall-percent"),
        ("audit --board 4x4 {} zero", "--heuristics", "--only"),
    ]:
        assert pathrace(line.format(old)).stdout == pathrace(line.format(new)).stdout
    assert "--maps: 'x' is not a folder" in refused("run - --maps x")
