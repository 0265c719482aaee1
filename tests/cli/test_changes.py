"""Maps that change: the column, chains, stored files, programs, plug-ins and scenarios."""

import json
import random
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from driver import ROOT, checked, column, generate, pathrace, refused, replying, run, summary, table
from driver import unsanitized, wait_until, without, words, write

HEAD = "moves,grid,start_x,start_y,goal_x,goal_y,changes,follows\n"
DOOR = HEAD + (
    "grid4,.../.#./...,0,0,2,0,,\n"
    'grid4,.../.#./...,0,0,2,0,"1,0=wall",\n'
    ",,0,0,2,0,,\n"
    ',,0,0,2,0,"0..2,2=3",\n'
    ',,0,0,2,0,"1,0..2=wall",\n'
    ',,0,0,2,0,"1,0=FREE 0..2,2=free",\n'
    ',,0,0,2,0,"1,0=0.5",\n'
    ",,0,0,2,0,,0\n"
)
REPLANNER = f"--program=mine={sys.executable} {ROOT}/examples/replanner.py"
TIMES = ("time_ns", "change_ns")


def test_changes_add_up_and_can_be_undone():
    rows = run(f"{write('cases.csv', DOOR)} --solvers astar")
    assert column(rows, "optimal") == ["2", "6", "6", "12", "", "2", "1.5", "2"]
    boards = column(rows, "board")
    assert boards[0] == boards[5] == boards[7] and boards[1] == boards[2] and len(set(boards)) == 5
    assert [bool(time) for time in column(rows, "change_ns")] == [0, 1, 0, 1, 1, 1, 1, 0]
    assert column(rows, "truth")[2:6] == ["bfs", "dijkstra", "dijkstra", "bfs"]
    assert summary()["groups"][0]["change_ns"] == sum(int(row["change_ns"] or 0) for row in rows)


def test_an_open_board_has_its_own_name_again():
    cases = (
        'width,height,start,goal,changes\n8,8,a1,b3,\n8,8,a1,b3,"1,2=wall"\n,,a1,b3,"1,2=free"\n'
    )
    boards = column(run(f"{write('cases.csv', cases)} --solvers bfs"), "board")
    # Baselines hold this name, so it can never change.
    assert boards == ["8x8", "8x8:e1763f9b7a9b6702", "8x8"]


def test_cells_count_as_the_ends_do():
    cases = HEAD + 'grid4,.../...,1,1,3,1,"2,1=wall",\n'
    assert column(run(f"{write('cases.csv', cases)} --origin 1 --solvers bfs"), "cost") == ["4"]


@pytest.mark.parametrize(
    "row, cause",
    [
        ('grid4,.../...,0,0,2,0,"3,0=wall"', "3,0: '3' is outside the board"),
        ('grid4,.../...,0,0,2,0,"1,0=door"', "'door' is not wall, free or a cost"),
        ('grid4,.../...,0,0,2,0,"1,0=0"', "a cost of 0 is a wall in some libraries"),
        ('grid4,.../...,0,0,2,0,"2..1,0=wall"', "from the lower number to the higher"),
        ('grid4,.../...,0,0,2,0,"1,0=wall and so on"', "'and so on' is not a change"),
        ('any-angle,.../...,0,0,2,0,"1,0=2"', "any-angle takes no terrain costs"),
    ],
)
def test_bad_changes_name_their_cause(row, cause):
    message = refused("run", write("cases.csv", HEAD + row + ",\n"))
    assert message.startswith("cases.csv:2: ") and cause in message


@pytest.mark.parametrize("size, cause", [("inf,inf", "the plane takes no"), ("16385,1", "16384")])
def test_boards_too_large_to_change(size, cause):
    cases = f'width,height,start_x,start_y,goal_x,goal_y,changes\n{size},0,0,1,0,"1,0=wall"\n'
    assert cause in refused("run", write("cases.csv", cases))


def test_a_column_of_notes_is_ignored_with_a_warning():
    write("cases.csv", HEAD + "grid4,...,0,0,2,0,moved the door,\n" * 2)
    done = pathrace("run cases.csv --no-plots")
    assert done.stderr.count("column changes: 'moved the door' is ignored") == 1
    assert set(column(table("results/results.csv"), "change_ns")) == {""}


def random_chains(rule, seed, costs):
    """The same cases twice: with changes, and with each board written out."""
    chance = random.Random(seed)
    changing, whole = [HEAD], [HEAD.replace("changes", "legend")]
    for _ in range(6):
        width, height = chance.choice([(9, 7), (70, 5), (4, 66), (12, 12)])
        cells = [[chance.choices(".#", [5, 1])[0] for _ in range(width)] for _ in range(height)]
        goal = None
        for step in range(60):
            written = "/".join(map("".join, cells)) if step == 0 else ""
            changes = []
            for _ in range(chance.choice([0, 1, 1, 2, 4])):
                x, y = chance.randrange(width), chance.randrange(height)
                right, low = min(x + chance.choice([0, 0, 2]), width - 1), min(y + 1, height - 1)
                mark = chance.choice("#..." + costs)
                if costs and chance.random() < 0.1:
                    x, y, right, low, mark = 0, 0, width - 1, height - 1, "."
                for row in cells[y : low + 1]:
                    row[x : right + 1] = mark * (right - x + 1)
                value = {"#": "wall", ".": "free", "a": 0.25, "b": 3, "c": 0.7001}[mark]
                changes.append(f"{x}..{right},{y}..{low}={value}")
            places = [f"{chance.randrange(width)},{chance.randrange(height)}" for _ in range(2)]
            goal = goal if goal and chance.random() < 0.9 else places[1]
            changes = changes or ["0,0=" + ("wall" if cells[0][0] == "#" else "free")] * (step == 0)
            changing.append(
                f'{rule},{written},{places[0]},{goal},"{" ".join(changes)}",{min(step, 1)}\n'
            )
            grid = "/".join(map("".join, cells))
            whole.append(f'{rule},{grid},{places[0]},{goal},"a=0.25,b=3,c=0.7001",\n')
    return write("changing.csv", "".join(changing)), write("whole.csv", "".join(whole))


RULES = "grid4 king octile octile-cut octile-squeeze octile:charge=mean4 octile:diagonal=1.5 knight"
RULES += " horse leaper:1:4 hex hex-odd-q grid4:charge=mean"


@pytest.mark.parametrize(
    "rule, costs",
    [(rule, costs) for rule in RULES.split() for costs in ("", "abc")] + [("any-angle", "")],
)
def test_every_solver_answers_as_on_a_board_written_whole(rule, costs):
    solvers = "bfs,dijkstra,astar,astar:queue=heap,astar:landmarks,dstar-lite,dstar-lite:landmarks"
    solvers += ",dstar-lite:euclidean,dstar-lite:zero" + ",jps,jps+,hubs" * (rule == "octile")
    solvers = "default,hubs" if rule == "any-angle" else solvers
    changed, whole = (run(f"{name} --solvers {solvers}") for name in random_chains(rule, 1, costs))
    assert len(changed) == len(whole) > 1000
    for first, second in zip(changed, whole):
        keys = ["optimal", "truth"] + ["verdict", "cost", "expanded"] * (
            "dstar" not in first["solver"]
        )
        assert [first[key] for key in keys] == [second[key] for key in keys], first


def make_walks(more="--count 6"):
    generate("map --board 40x40 --wall-percent 25", "map.txt")
    return generate(f"walk --map map.txt --moves octile --reachable --expected {more}")


def test_a_repair_costs_less_than_a_search():
    rows = run(f"{make_walks()} --solvers dstar-lite,astar")
    repaired, searched = (sum(int(row["expanded"]) for row in rows[at::2]) for at in (0, 1))
    assert 0 < 2 * repaired < searched


@pytest.mark.parametrize("options", ["--jobs 2", "--jobs 1 --repeat 3"])
def test_rows_do_not_depend_on_workers_or_repeats(options):
    line = f"{make_walks('--count 40 --flips 2')} --solvers dstar-lite,jps+"
    assert without(run(f"{line} {options}"), *TIMES) == without(run(f"{line} --jobs 1"), *TIMES)


def test_shards_and_baselines_keep_chains_whole():
    line = f"{make_walks()} --solvers dstar-lite"
    rows = run(f"{line} --save-baseline baseline.txt")
    for shard in (1, 2):
        run(f"{line} --shard {shard}/2", out=f"shard{shard}")
    pathrace("merge shard1 shard2 --no-plots --out merged --baseline baseline.txt")
    merged = table("merged/results.csv")
    assert without(merged, *TIMES) == without(rows, *TIMES) and any(column(merged, "change_ns"))
    assert len(table("merged/boards.csv")) <= 6


def long_chain(count):
    chance = random.Random(1)
    rows = [HEAD, "octile," + "/".join(["." * 12] * 12) + ",0,0,11,11,,\n"]
    for _ in range(count):
        x, y, mark = (
            chance.randrange(1, 11),
            chance.randrange(12),
            chance.choice(["wall", "free", "free"]),
        )
        rows.append(f',,0,{chance.randrange(12)},11,11,"{x},{y}={mark}",\n')
    return write("cases.csv", "".join(rows))


def test_a_long_chain_keeps_its_state_across_blocks_and_workers():
    line = f"{long_chain(21000)} --solvers dstar-lite"
    rows = run(f"{line} --jobs 1")
    assert without(run(f"{line} --jobs 2 --repeat 2"), *TIMES) == without(rows, *TIMES)
    assert (
        max(int(row["expanded"]) for row in rows[10001:10003]) < 9
        and len(table("results/boards.csv")) <= 1
    )


@unsanitized
def test_resume_plays_a_chain_again_from_its_start():
    line = f"{long_chain(60000)} --solvers dstar-lite,dijkstra --repeat 5"
    checkpoint = Path("results/.pathrace-partial/checkpoint.json")
    with subprocess.Popen(words(f"run --no-plots --quiet {line}")) as process:
        wait_until(lambda: checkpoint.exists() and json.loads(checkpoint.read_text())["cases"] > 0)
        process.send_signal(signal.SIGKILL)
    assert json.loads(checkpoint.read_text())["cases"] < 60000
    whole = run(line.replace("--repeat 5", ""), out="whole")
    assert without(run(f"{line} --resume"), *TIMES) == without(whole, *TIMES)


def test_failures_fail_again_and_show_what_changed():
    write("cases.csv", DOOR + ',,0,0,2,0,"0,2=wall",0\n,,0,0,2,0,"1,0=wall",\n')
    straight = replying('{"path":[[0,0],[2,0]]}')
    printed = pathrace("run cases.csv --solvers mine", straight, status=1).stdout
    failed = [row["board"] for row in table("results/results.csv") if row["failed"] == "1"]
    again = run("results/failures.csv --solvers mine", straight, out="again", status=1)
    assert [row["board"] for row in again if row["failed"] == "1"] == failed and len(failed) == 5
    commands = [line for line in printed.splitlines() if " run results/boards/case-" in line]
    assert commands
    for command in commands:
        checked(command, shell=True, status=1)
    page = Path("results/report.html").read_text()
    assert 'class="changed"' in page and "a cell that has just changed" in page


def heard(solver, cases, reply='{"path":null}', ready=""):
    program = f"""--program=mine=while read -r line; do echo "$line" >> heard.txt; case $line in
        *'"case"'*) {reply if 'exit' in reply else f"echo '{reply}'"};; *) {ready or ':'};; esac; done"""
    rows = run(f"{write('cases.csv', cases)} --solvers bfs,{solver} --jobs 1", program, status=None)
    lines = map(json.loads, Path("heard.txt").read_text().splitlines())
    return [line.get("cells") or line.get("rows") or line["type"] for line in lines], rows[1::2]


SHORT = HEAD + 'grid4,...,0,0,2,0,,\n,,0,0,2,0,"2,0=wall",\n,,0,0,2,0,"2,0=2.5 1,0=wall",\n'


def test_a_program_gets_whole_boards_unless_it_asks():
    assert heard("mine", SHORT)[0] == [["..."], "case", [".#."], "case"]


def test_a_program_hears_of_changes_in_cases_that_it_was_spared():
    lines = heard("mine:changes=yes", SHORT)[0]
    assert lines[:2] == [["..."], "case"] and lines[3:] == ["case"]
    assert {tuple(cell) for cell in lines[2]} == {(2, 0, 2.5), (1, 0, 0)}


def test_a_program_that_starts_again_gets_the_board_as_it_stands():
    assert heard("mine:changes=yes", SHORT, "exit 1")[0] == [["..."], "case", [".#."], "case"]


def test_a_program_that_says_ready_states_its_time_for_a_change():
    ready = """echo '{"ready":true,"time_ns":77}'"""
    rows = heard("mine:changes=yes:ready=yes", SHORT, ready=ready)[1]
    assert column(rows, "change_ns") == ["", "", "77"]


def test_the_example_replanner_is_right_and_repairs():
    rows = run(f"{make_walks('--count 3 --flips 1')} --solvers mine,mine:changes=yes", REPLANNER)
    afresh, repaired = (sum(int(row["expanded"]) for row in rows[at::2]) for at in (0, 1))
    assert 2 * repaired < afresh


PLUGIN = r"""#include <pathrace_plugin.h>
#include <stdio.h>
#include <stdlib.h>
static const pr_plugin_board *held;
static void *prepare(const pr_plugin_board *board) { printf("prepare\n"); return (void *)(held = board); }
static void release(void *state) {}
static void solve(void *state, pr_plugin_point start, pr_plugin_point goal, pr_plugin_answer *answer) {}
static void change(void *state, const pr_plugin_point *cells, size_t count) {
    printf("change %d,%d=%d\n", cells->x, cells->y, held->walls[cells->y * held->width + cells->x]);
    if (cells->x == 3) abort(); }
static const pr_plugin_solver solvers[] = {{"mine", prepare, solve, release, CHANGE}};
const pr_plugin_solvers pathrace_solvers = {PR_SOLVERS_VERSION, 1, solvers};
"""


def build(source, *more):
    compiler = ["c++", "-std=c++17"] if str(source).endswith(".cpp") else ["cc"]
    checked(
        [*compiler, "-shared", "-fPIC", f"-I{ROOT}/include", "-I.", source, *more, "-o", "mine.so"]
    )
    return "--plugin=mine.so"


@pytest.mark.parametrize(
    "change, calls",
    [
        ("change", "prepare/change 2,0=1/change 3,0=1/prepare/prepare"),
        ("NULL", "prepare/" * 4 + "prepare"),
    ],
)
def test_a_plugin_is_told_of_changes_or_prepared_again(change, calls):
    steps = ["", "2,0=wall", "3,0=wall", "2,0=free", "2,0=5"]
    write("cases.csv", HEAD + "".join(f'grid4,.#...,0,0,4,0,"{step}",\n' for step in steps))
    plugin = build(write("mine.c", PLUGIN), f"-DCHANGE={change}")
    done = pathrace("run cases.csv --no-plots --solvers mine", plugin, status=int(change != "NULL"))
    assert "/".join(re.findall(r"^(?:prepare|change .*)$", done.stderr, re.MULTILINE)) == calls
    assert ("aborted in its change()" in done.stdout) == (change != "NULL")


def test_plugins_of_each_release_follow_changes():
    old = ROOT / "tests/stored/format-1-terrain"
    for source, solvers in [
        (old / "solver_plugin.c", "flood"),
        (ROOT / "examples/plugin.c", "dstar-lite:stretched,astar:stretched"),
    ]:
        checked(
            [
                "cc",
                "-shared",
                "-fPIC",
                f"-I{source.parent}",
                f"-I{ROOT}/include",
                source,
                "-o",
                "mine.so",
            ]
        )
        rows = run(f"{random_chains('grid4', 2, '')[0]} --plugin mine.so --solvers {solvers}")
        assert column(rows, "verdict").count("optimal") > 100


SCENARIO = "version 2\nheight 3\nwidth 4\ncost 1 octile\npatch doors.patch\ncommands\n"
COMMANDS = (
    "P 0 0 1 0\nQ 0 0 0 3 0 6.41421356\nP 1 0 1 1\nQ 1 0 0 3 0 -1\nP 2 1 1 0\nQ 2 0 0 3 0 3\n"
)
PATCHES = "type patch\npatches 2\npatch 0\nheight 2\nwidth 1\nmap\n@\nT\npatch 1\nheight 1\nwidth 2\nmap\n..\n"


def dynamic_scenario(commands=COMMANDS, patches=PATCHES):
    write("maps/doors.patch", patches)
    return write("maps/doors.scen", (SCENARIO + commands).replace("\n", "\r\n"))


def test_a_dynamic_scenario_is_one_chain_with_its_lengths():
    rows = run(f"{dynamic_scenario()} --solvers jps")
    assert column(rows, "verdict") == ["optimal", "no-path", "optimal"]
    run(f"{dynamic_scenario(COMMANDS.replace('0 3', '0 3', 1).replace(' -1', ' 7'))}", status=1)


@pytest.mark.parametrize(
    "commands, patches, cause",
    [
        ("P 0 2 0 0\n", PATCHES, "doors.scen:7: patch: "),
        ("P 0 1 3 0\n", PATCHES, "doors.scen:7: patch 1 is 2x1, so at (3,0) it leaves the board"),
        ("R 0\n", PATCHES, "doors.scen:7: a command is P for a patch or Q for a query"),
        (COMMANDS, PATCHES[:-3], "row 1 of patch 1 should be 2 of the cells"),
    ],
)
def test_a_bad_dynamic_scenario_names_its_line(commands, patches, cause):
    assert cause in refused("run", dynamic_scenario(commands, patches))


ENTRY = r"""#include <cstdint>
#include <vector>
struct gppc_point { uint16_t x, y; };
struct gppc_path { const gppc_point *path; uint32_t length; uint8_t incomplete; };
struct gppc_patch { const uint8_t *bitarray; uint16_t width, height; gppc_point pos; };
// It knows the top row only from patches, and walks along it a step at a time.
static bool is_free[4];
static gppc_point at;
static bool is_walking;
static void gppc_map_change(void *, const gppc_patch *patches, uint32_t count) {
    for (const gppc_patch *patch = patches; patch < patches + count; patch++)
        for (int x = 0; patch->pos.y == 0 && x < patch->width; x++)
            is_free[patch->pos.x + x] = patch->bitarray[0] >> x & 1; }
static void gppc_preprocess_init_map(gppc_patch, const char *) {}
static void *gppc_search_init(gppc_patch map, const char *) { gppc_map_change(0, &map, 1); return 0; }
static gppc_path gppc_get_path(void *, gppc_point start, gppc_point goal) {
    at = is_walking ? gppc_point{uint16_t(at.x + 1), 0} : start;
    is_walking = is_free[at.x] && at.x != goal.x;
    return {&at, is_free[at.x], is_walking}; }
static void gppc_free_data(void *) {}
"""


@unsanitized
def test_the_dynamic_adapter_passes_on_patches_and_joins_parts():
    write("Entry.h", ENTRY)
    plugin = build(ROOT / "examples/gppc/dynamic.cpp")
    scenario = dynamic_scenario("Q 0 0 0 3 0 3\nP 1 0 1 0\n" + COMMANDS.split("\n", 2)[2])
    rows = run(f"{scenario} --solvers gppc", plugin)
    assert column(rows, "verdict") == ["optimal", "no-path", "optimal"]


def test_a_robot_learns_only_what_it_sees():
    walk = pathrace("gen walk --grid S..#./...#./....G --sight 1 --to 4,0 --expected").stdout
    rows = table(write("cases.csv", walk))
    assert column(rows, "changes")[:3] == ["", "", "3,0=wall 3,1=wall"]
    assert column(rows, "expected") == ["4", "3", "6", "5", "4", "3", "2", "1"]
    assert column(rows, "follows") == ["0"] + ["1"] * 7


def test_flips_change_that_many_cells_a_step():
    rows = table(generate("walk --board 60x60 --moves king --from 0,0 --to 9,9 --flips 1"))
    assert [len(row["changes"].split()) for row in rows[:5]] == [0, 1, 1, 1, 1]


@pytest.mark.parametrize(
    "line, cause",
    [
        ("gen walk --board 9x9 --sight 1", "must see where it lands"),
        ("gen walk --board 9x9 --moves any-angle", "a rule other than any-angle"),
        ("gen walk --board inf", "the plane takes no changes"),
        ("run cases.csv --solvers astar:changes=yes", "only a program takes the option 'changes'"),
        ("mark . --moves grid4 --case-file cases.csv:10", "mark takes no changes"),
    ],
)
def test_what_takes_no_changes_says_so(line, cause):
    write("cases.csv", DOOR)
    assert cause in refused(line)


def test_a_cell_may_have_brackets_and_a_row_may_wait_for_the_first_change():
    rows = ["grid4,...../.###./.....,0,0,4,0,", ",,1,0,4,0,", ',,1,0,4,0,"(2,0)=wall"']
    write("doors.csv", "\n".join(["moves,grid,start_x,start_y,goal_x,goal_y,changes", *rows]))
    assert [row["cost"] for row in run("doors.csv --solvers astar")] == ["4", "3", "9"]


def test_a_row_that_starts_again_on_the_same_grid_keeps_its_legend():
    rows = ['S~G,~=5,0,0,2,0,,"1,0=wall"', ',,0,0,2,0,0,"2,0=2"']
    write(
        "doors.csv", "\n".join(["grid,legend,start_x,start_y,goal_x,goal_y,follows,changes", *rows])
    )
    assert [row["cost"] for row in run("doors.csv --solvers astar")] == ["", "7"]
