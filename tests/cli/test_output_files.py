"""No file that an option names is lost."""

import shutil
from pathlib import Path

import pytest
from driver import PATHRACE, ROOT, checked, pathrace, refused, run, summary, write

CASES = "start,goal\na1,b3\n"
OUTPUTS = {
    "base.txt": "run cases.csv --no-plots --save-baseline",
    "searches.svg": "solve --grid S.G --svg",
    "heat.svg": "audit --board 3x3 --only zero --svg",
    "trace.csv": "solve --grid S.G --trace",
    "trace.html": "solve --grid S.G --trace",
}


@pytest.mark.parametrize("name", OUTPUTS)
def test_only_a_file_of_our_kind_is_replaced(name):
    write("cases.csv", CASES)
    mine = "<html><title>Mine</title><svg/></html>"
    line = f"{OUTPUTS[name]} {write(name, mine)}"
    done = pathrace(line, status=2)
    assert "--force" in done.stderr and done.stdout == "" and not Path("results").exists()
    assert Path(name).read_text() == mine
    pathrace(f"{line} --force")
    assert Path(name).read_text() != mine
    pathrace(line)
    pathrace(f"{OUTPUTS[name]} {write(name, '')}")
    Path(name).unlink()
    Path(name).symlink_to("/dev/null")
    pathrace(line)


@pytest.mark.parametrize(
    "name",
    ["format-1/base.txt", *(f"release-a041996/{name}" for name in OUTPUTS if name[0] in "st")],
)
def test_what_a_release_wrote_is_ours(name):
    write("cases.csv", CASES)
    pathrace(OUTPUTS[Path(name).name], shutil.copy(ROOT / "tests/stored" / name, "."))


def test_any_svg_may_be_replaced():
    pathrace(
        "solve --grid S.G --svg", write("a.svg", '<?xml version="1.0"?>\n<!-- Mine -->\n<svg/>')
    )


def test_force_never_replaces_an_input():
    write("cases.csv", "map,start,goal\nroom.txt,a1,b1\n")
    write("room.txt", "..")
    run("cases.csv --shard 1/1", out="shard")
    for line in [
        "run cases.csv --save-baseline cases.csv",
        "run cases.csv --save-baseline room.txt",
        "merge shard --save-baseline cases.csv",
        "solve --map room.txt --svg room.txt",
    ]:
        assert "own input" in refused(f"{line} --force")
    assert "--force is ignored" in pathrace("solve --grid SG --force").stderr


def test_mark_sh_keeps_the_same_rule():
    contest = ROOT / "examples/contest"
    write("cases.csv", CASES)
    write("results/marks.csv", "name,grade\n")

    def mark(*options, status):
        command = [
            contest / "entries",
            contest / "template.txt",
            PATHRACE,
            "run",
            "cases.csv",
            "--no-plots",
        ]
        return checked([contest / "mark.sh", *options, *command], status=status).stderr

    assert "an input" in mark("--force", "--marks", "cases.csv", status=2)
    assert "--force" in mark(status=2)
    assert Path("cases.csv").read_text() == CASES
    assert Path("results/marks.csv").read_text() == "name,grade\n"


def test_a_failed_report_leaves_nothing_behind():
    run(write("cases.csv", CASES))
    checked(["bash", "-c", f"ulimit -f 1; exec {PATHRACE} report results"], status=3)
    assert not list(Path("results").glob(".*"))


def test_a_merge_counts_each_prepared_board_once():
    write(
        "cases.csv",
        "width,height,start,goal\n" + "".join(f"{side},8,a1,b3\n" * 4 for side in (6, 7, 8)),
    )
    run("cases.csv", out="whole")
    for shard in "123":
        run(f"cases.csv --shard {shard}/3", out=shard)
    pathrace("merge 1 2 3 --no-plots")
    assert [summary(out)["preparation"][0]["boards"] for out in ["whole", "results"]] == [3, 3]
