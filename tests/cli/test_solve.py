import xml.etree.ElementTree as xml

import pytest
from driver import DATASETS, pathrace, refused, replying, solve, write
from driver import unsanitized


def test_the_classroom_knight_takes_9_where_7_is_right():
    case = "100 100\n89 16\n96 2\n"
    assert pathrace("solve --origin 1", stdin=case).stdout.startswith("7 moves\n(89,16) ")
    classroom = "solve --origin 1 --solver astar:euclidean-floor:ties=fifo"
    assert pathrace(classroom, stdin=case).stdout.startswith("9 moves\n")
    assert "the least is 7" in pathrace(classroom, "--strict", stdin=case, status=1).stdout


def test_the_classroom_maze_is_drawn_with_8s():
    line = "solve --from 0,5 --to 7,0 --draw matrix --map"
    printed = pathrace(line, DATASETS / "maps/classroom.txt").stdout.splitlines()
    matrix = [row.split() for row in printed[2:12]]
    assert printed[0] == "18 moves"
    assert sum(row.count("8") for row in matrix) == 19
    assert [row[5] for row in matrix[:9]] == ["1"] * 8 + ["8"]


@pytest.mark.parametrize(
    "case, cost",
    [
        ("--from a1 --to h8", 6),
        ("--board 3x3 --from 0,0 --to 1,1", None),
        ("--grid S#/.G", 2),
        ("--grid S#/.G --moves octile-cut", 1.41421356),
        ("--grid S#/#G --moves octile-cut", None),
        ("--grid S#/#G --moves octile-10-14", 14),
        ("--grid .#/.. --from 1,0 --to 1,0", None),
        ("--grid .#/.. --from 0,0 --to 0,0", 0),
        ("--board inf --from -5,-5 --to -3,-3", 4),
        ("--board 1000000000x1000000000 --from 0,0 --to 999999999,999999999", 666666666),
        ("--board inf --moves leaper:1:3 --from 0,0 --to 900000001,0", None),
        ("--board inf --moves leaper:2:4 --from 0,0 --to 900000001,1", None),
        ("--board inf --moves leaper:2:3 --from 0,0 --to 300,200", 100),
    ],
)
def test_costs(case, cost):
    answer = solve(case)
    assert answer["cost"] == cost
    assert (answer["path"] is None) == (cost is None or answer["path_omitted"])


def test_a_long_path_is_left_out_and_says_so():
    line = "solve --board inf --from 0,0 --to 60000,50000 --max-path 10"
    assert "36668 moves\nThe path is not printed" in pathrace(line).stdout


def test_several_solvers_are_drawn_side_by_side():
    pathrace("solve --grid S.#./...G --moves octile --solver dijkstra,jps --svg both.svg")
    labels = [each.text for each in xml.parse("both.svg").findall("{*}text")]
    assert labels[1:7:3] == ["dijkstra (heuristic: none)", "jps (heuristic: octile)"]


@pytest.mark.parametrize(
    "ends, squares",
    [
        ("--from a1 --to c2", ["a1", "c2"]),
        ("--board 30x30 --from z1 --to 27,1", ["z1", "(27,1)"]),
        ("--board 8x8 --origin 1 --from 1,1 --to B3", ["a1", "b3"]),
    ],
)
def test_a_path_between_chess_squares_is_given_in_them_too(ends, squares):
    assert pathrace(f"solve {ends}").stdout.splitlines()[2].split() == squares
    assert list(solve(ends).items())[-1] == ("squares", squares)
    assert "squares" not in solve("--board 8x8 --from 0,0 --to 2,1")


def test_a_map_is_not_overwritten():
    write("maze.txt", "S.G\n")
    assert "overwrite" in refused("solve --map maze.txt --svg ./maze.txt")
    assert "overwrite" in refused("solve --grid S.G --program 'm=cat maze.txt' --svg maze.txt")


@pytest.mark.parametrize(
    "line, advice",
    [
        ("slove", "did you mean 'solve'"),
        ("solve --bord 8x8", "did you mean '--board'"),
        ("solve --from a1 --to b2 --moves knigth", "did you mean 'knight'"),
        ("solve --from a1 --to b2 --solver astar:manhatan", "did you mean 'manhattan'"),
        ("solve --from a1 --to b2 --solver astar:tie=fifo", "did you mean 'ties'"),
        ("solve --from a1 --to b2 --solver jps", "no case here: it needs the rule octile"),
        ("solve --grid S.G --solver astar:leaper-bound", "no case here: its heuristic is not for"),
        ("solve --grid S.G --solver theta", "no case here: it needs the rule any-angle"),
        ("solve --grid S.G --moves octile --solver bibfs", "no case here: it needs moves of equal"),
        ("solve --grid S.G --moves octile:diagonal=1.5 --solver jps", "nor diagonal="),
        ("solve --grid S.G --moves any-angle --solver astar:ties=deep", "reopen= nor ties="),
        ("solve --board 8x8 --from 1,1 --to 8,8", "--origin 1"),
        ("solve", "stdin:1: the input ends"),
    ],
)
def test_mistakes_get_advice(line, advice):
    assert advice in refused(line)


@pytest.mark.parametrize("command", "run solve gen list report compare audit hunt merge".split())
def test_every_command_has_help_with_an_example(command):
    assert f"Example: pathrace {command}" in pathrace(command, "--help").stdout


def test_list_says_what_is_promised():
    rows = [line.split() for line in pathrace("list").stdout.splitlines()]
    rules = next(row for row in rows if row[:2] == ["knight", "horse"])
    promises = next(row[1:] for row in rows if row[:1] == ["astar:euclidean"])
    optimal = [rule for rule, promise in zip(rules, promises) if promise == "yes"]
    assert optimal == ["grid4", "octile", "octile-cut", "octile-squeeze", "any-angle"]


def test_an_answer_that_cannot_be_checked_fails_the_users_code():
    case = "--board inf --moves leaper:2:3 --from 0,0 --to 900,0 --max-expansions 5000"
    assert solve(case, replying('{"path":null}'), status=1)["verdict"] == "unchecked"
    assert solve(case, "--solver=greedy")["verdict"] == "unchecked"


def test_the_depth_first_searches_need_no_stack_and_know_when_to_stop():
    line = "--board 700x700 --moves grid4 --from 0,0 --to 699,699 --max-path 0"
    assert solve(line + " --solver dfs")["steps"] > 400000
    line = "--board 300000x1 --moves grid4 --from 0,0 --to 299999,0"
    assert solve(line + " --solver idastar")["cost"] == 299999
    assert solve("--grid S..#./...#G --moves octile --solver idastar")["verdict"] == "no-path"


@unsanitized
def test_idastar_has_a_limit_of_its_own():
    line = "--board 999x999 --moves grid4 --from 0,0 --to 998,998 --solver idastar:zero"
    answer = solve(line, status=1)
    assert (answer["verdict"], answer["expanded"]) == ("limit", 10**7)


@pytest.mark.parametrize(
    "grid, note",
    [("#..", "the start is on a wall"), ("..#", "the goal is on a wall"), ("#.#", "are on walls")],
)
def test_an_end_on_a_wall_is_pointed_out(grid, note):
    line = "solve --moves grid4 --from 0,0 --to 2,0 --grid"
    assert note in pathrace(line, grid).stderr and not pathrace(line, ".#.").stderr
