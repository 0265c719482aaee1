"""`solve --trace`, as far as it needs no browser."""

import json
import re
from pathlib import Path

import pytest
from driver import column, generate, pathrace, refused, replying, solve, table

RULES = "knight horse grid4 octile octile:diagonal=1.41 hex hex-odd-r hex-even-q".split()
SOLVERS = "bfs,dijkstra,astar,astar:weight=2,greedy,biastar,idastar,dfs"
PLAIN = "--grid S..#..../.#.#.##./.#....../...#.#../.....#.G"
COSTS = "--grid S.~#..~~/.#~#.##./r#~~..../rrr#.#../..rrr#.G --legend ~=4,r=0.5"


def searches(path="trace.html"):
    data = re.search(r'id="data">(.*?)</script>', Path(path).read_text(), re.DOTALL)[1]
    return json.loads(data)["searches"]


def test_the_rows_of_a_search():
    pathrace(
        "solve --grid S#G/... --moves grid4 --solver astar:weight=2,bfs --origin 1 --trace t.csv"
    )
    assert Path("t.csv").read_text().split()[:6] == [
        "solver,step,x,y,g,h,f",
        "astar:weight=2,1,1,1,0,2,4",
        "astar:weight=2,2,1,2,1,3,7",
        "astar:weight=2,3,2,2,2,2,6",
        "astar:weight=2,4,3,2,3,1,5",
        "bfs,1,1,1,0,0,0",
    ]


@pytest.mark.parametrize("board", [PLAIN, COSTS], ids=["plain", "costs"])
@pytest.mark.parametrize("rule", RULES)
def test_a_trace_is_of_the_search_that_is_counted(rule, board):
    more = {"octile": ",jps,jps+", "knight": ",bibfs"}.get(rule, "") if board == PLAIN else ""
    line = f"{board} --moves {rule} --solver {SOLVERS}{more}"
    answers = solve(f"{line} --trace t.csv")
    solve(f"{line} --trace trace.html")
    for answer, search in zip(answers, searches(), strict=True):
        rows = [row for row in table("t.csv") if row["solver"] == answer["solver"]]
        assert column(rows, "step") == [str(step + 1) for step in range(answer["expanded"])]
        events = list(zip(*[iter(search["events"])] * 3))
        assert [(int(row["x"]), int(row["y"])) for row in rows] == [
            (x, y) for x, y, code in events if code & 1
        ]
        opened = {(0, 0, 0), (7, 4, 2)}
        for x, y, code in events:
            assert code & 1 == 0 or (x, y, code & 2) in opened
            opened.add((x, y, code & 2))
        assert ("mistake" in search) == (answer["verdict"] == "suboptimal")


@pytest.mark.parametrize("seed", range(6))
def test_the_cell_left_waiting_is_on_a_best_path_and_overestimated_as_said(seed):
    rule = ["octile", "hex-odd-q", "horse"][seed % 3]
    generate(f"map --board 30x30 --seed {seed} --costs 1,2", "map.txt")
    board = f"--map map.txt --legend 0=wall,other=value --moves {rule}"
    cases = table(generate(f"random {board} --reachable --seed {seed} --count 4"))
    found = 0
    for case in cases:
        start, goal = (f"{case[end + '_x']},{case[end + '_y']}" for end in ["start", "goal"])
        mine = "--heuristic 'm=3*(dx+dy)' --solver astar:m:promise=none"
        least = solve(f"{board} --from {start} --to {goal} {mine} --trace trace.html")["optimal"]
        mistake = searches()[0].get("mistake")
        if not mistake:
            continue
        found += 1
        x, y = mistake["cell"]
        before = solve(f"{board} --from {start} --to {x},{y}")["cost"]
        after = solve(f"{board} --from {x},{y} --to {goal}")["cost"]
        h = 3 * (abs(x - int(case["goal_x"])) + abs(y - int(case["goal_y"])))
        assert before + after == pytest.approx(least)
        excess = re.search(r"left waiting.*overestimates by ([\d.]+)\. ", mistake["explanation"])[1]
        assert float(excess) == pytest.approx(h - after)
    assert found


@pytest.mark.parametrize(
    "solver, cause",
    [
        ("bfs", "counts moves"),
        ("astar:weight=9", "no more than the true distance.*weight of 9"),
        ("greedy", "by h alone"),
        ("dfs", "newest cell"),
        ("astar:patchy:reopen=no", "reopen=no left it.*not consistent"),
        ("idastar:hasty", r"does at \(0,0\), by 94"),
    ],
)
def test_where_h_does_not_overestimate_the_real_cause_is_named(solver, cause):
    board = "--grid S~..G/...## --legend ~=4 --moves grid4"
    patchy = "--heuristic 'patchy=y==1 && x==0 ? 5 : 0' --heuristic 'hasty=x+y==0 ? 100 : 0'"
    pathrace(f"solve {board} {patchy} --solver {solver}:promise=none --trace trace.html")
    explanation = searches()[0]["mistake"]["explanation"]
    assert re.search(cause, explanation) and "h overestimates" not in explanation


def test_a_solver_without_expansions_has_its_path_only():
    line = "solve --grid S.G --moves octile --solver hubs,mine"
    program = replying('{"path":[[0,0],[2,0]]}')
    assert "mine shows no expansions" in pathrace(f"{line} --trace t.csv", program).stderr
    assert table("t.csv") == []
    pathrace(f"{line} --trace trace.html", program)
    assert column(searches(), "path") == [[0, 0, 1, 0, 2, 0], [0, 0, 2, 0]]


def test_past_its_limit_the_page_says_so():
    done = pathrace("solve --board 600x600 --from 0,0 --to 599,599 --solver bfs --trace trace.html")
    (search,) = searches()
    assert search["events"][2::3].count(1) == 250000 and search["path"][-2:] == [599, 599]
    assert "first 250,000 of its 359,9" in search["notes"] and "250,000" in done.stderr


def test_a_bad_path_is_refused_before_the_search():
    line = "solve --from a1 --to h8 --trace"
    assert ".html" in refused(f"{line} steps.txt")
    assert "absent/t.csv" in refused(f"{line} absent/t.csv")
    assert "same file" in refused(f"{line} t.html --svg t.html")
    assert "overwrite" in refused(
        "solve --map maze.csv --trace", generate("map --board 5x5", "maze.csv")
    )
