"""Expressions and audit."""

import json
import xml.etree.ElementTree as xml

import pytest
from driver import DATASETS, PATHRACE, ROOT, checked, column, pathrace, refused, run
from driver import solve, summary


def audit(line, *more, **options):
    return json.loads(pathrace(f"audit --json {line}", *more, **options).stdout)


def test_audit_counts_and_counterexamples():
    line = "--board 8x8 --heuristics euclidean,knight-admissible --svg heat.svg"
    wrong, right = audit(line, status=1)
    assert (right["admissible"], right["consistent"], right["pairs"]) == (True, True, 4096)
    assert (wrong["admissible"], wrong["smallest"]["optimal"]) == (False, 1)
    assert wrong["worst"]["h"] == pytest.approx(74**0.5) and wrong["worst"]["optimal"] == 4
    assert len(xml.parse("heat.svg").findall("{*}svg")) == 2


def test_admissible_but_not_consistent():
    (found,) = audit("--board 9x9 --moves octile --heuristics euclidean-floor")
    assert (found["admissible"], found["consistent"]) == (True, False)


def test_the_horse_is_audited_towards_the_goal():
    # (0,0) is hobbled on the way out to (2,1), but not on the way back.
    formula = "--heuristic=h=x==0 && y==0 && goal_x==2 && goal_y==1 ? 3 : 0"
    assert audit("--grid .#.../...../...../..... --moves horse", formula)[0]["admissible"]


@pytest.mark.parametrize("board", ["300x300", "inf"])
def test_a_sample_refutes_but_never_proves(board):
    line = f"--board {board} --goals 6 --heuristics chebyshev,knight-admissible"
    assert column(audit(line, status=1), "admissible") == [False, None]


def test_rounding_is_forgiven_and_1_5_is_not():
    done = checked([ROOT / "examples/expression.sh"], status=1, env={"PATHRACE": PATHRACE})
    assert "exact: admissible and consistent" in done.stdout
    assert "rounded: not admissible" in done.stdout


def test_an_expression_searches_as_the_built_in_does():
    formula = "--heuristic=h=dx + dy + mod(floor(0.5), 2) + ceil(-0.5) + (x < 0 ? abs(y) : 0)"
    rows = run("--solvers astar:h,astar:manhattan", formula, DATASETS / "unreachable.csv")
    assert column(rows[::2], "expanded") == column(rows[1::2], "expanded")
    assert column(summary()["groups"], "expression") == [True, False]


@pytest.mark.parametrize(
    "formula, message",
    [
        ("dx + dz", "position 6"),
        ("max(dx, dy", "position 11"),
        ("0,5*dx", "position 2: a comma"),
        ("dx=5", "position 3: '=' would assign"),
    ],
)
def test_typing_errors_show_their_position(formula, message):
    assert message in refused("audit --board 4x4", f"--heuristic=h={formula}")


@pytest.mark.parametrize(
    "formula, cause", [("sqrt(-1)", "(NaN)"), ("1/x", "infinite"), ("x-1", "negative (-1)")]
)
def test_bad_values_name_the_cell(formula, cause):
    answer = solve("--from a1 --to h8", f"--heuristic=h={formula}", status=1)
    assert answer["verdict"] == "error" and f"{cause} at (0,0)" in answer["reason"]


def test_errors_count_from_the_origin():
    bad = "--heuristic=h=x==0 ? -1 : 0"
    assert (
        "at (1,1) with the goal at (8,8)"
        in solve("--from a1 --to h8 --origin 1", bad, status=1)["reason"]
    )
    assert (
        "at (1,1) with the goal at (1,1)"
        in audit("--board 3x3 --origin 1", bad, status=1)[0]["error"]
    )


def test_an_expression_is_not_rearranged():
    assert (
        solve("--board 9x1 --moves grid4 --from 7,0 --to 0,0 --heuristic 'm=floor((dx+2)/3)'")[
            "h_start"
        ]
        == 3
    )
