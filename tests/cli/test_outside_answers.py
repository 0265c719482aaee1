"""What the judge shares with the solvers, the maps and the rules' names, against costs that were
worked out by hand. A slip there passes every run, so only such answers can show it."""

import json

import pytest
from driver import column, run, solve, table, write


def tiled(**settings):
    # Tile 2 is a wall, at (1,0). The first tile is flipped.
    layer = {
        "type": "tilelayer",
        "name": "a",
        "width": 2,
        "height": 2,
        "data": [2**31 + 1, 2, 1, 1],
    }
    return write("map.tmj", json.dumps({"layers": [layer], **settings}))


# Where the odd row lies to the right, (1,1) touches (1,0) and (2,0), and so not (0,0). Where the even
# row does, it touches (0,0). Columns are the same, turned.
@pytest.mark.parametrize(
    "axis, index, rule, cost",
    [
        ("y", "odd", "hex-odd-r", 2),
        ("y", "even", "hex-even-r", 1),
        ("x", "odd", "hex-odd-q", 2),
        ("x", "even", "hex-even-q", 1),
    ],
)
def test_tileds_hexagons_lie_as_it_says(axis, index, rule, cost):
    tiled(orientation="hexagonal", staggeraxis=axis, staggerindex=index)
    (row,) = run("- --legend 1=free,2=wall --solvers bfs", stdin="map,start,goal\nmap.tmj,a1,b2\n")
    assert (row["moves"], row["cost"]) == (rule, str(cost))


MAPS = {
    "a text grid": (".#..\n.@..\n....", "", "0,0", "3,0", 7),
    "Moving AI's trees and water": (
        "type octile\nheight 3\nwidth 3\nmap\n.T.\n.W.\n.GS\n",
        "--moves grid4",
        "0,0",
        "2,0",
        6,
    ),
    "a range's last number": ("1 5 1\n1 4 1\n", "--legend 1=free,4..5=7", "0,0", "2,0", 8),
    "the first entry that matches": ("1 5 1\n", "--legend 1=free,5=2,4..6=9", "0,0", "2,0", 3),
    "a grey of 127": ("P2 3 2 255\n255 127 255\n255 128 255\n", "", "0,0", "2,0", 4),
    "a cost after plain cells": ("..~.\n", "--legend ~=4", "0,0", "3,0", 6),
    "a nested list": ("[[0,1,0],\n[0,0,0]]", "", "0,0", "2,0", 4),
}


@pytest.mark.parametrize("name", MAPS)
def test_a_map_has_its_cost(name):
    content, options, start, goal, cost = MAPS[name]
    assert (
        solve(f"--map {write('map', content)} --from {start} --to {goal} {options}")["cost"] == cost
    )


@pytest.mark.parametrize(
    "rule, board, cost",
    [
        ("octile:diagonal=1.25", "--grid S./.G", 1.25),
        ("grid4:charge=mean", "--grid ab --legend a=2,b=5 --from a1 --to b1", 3.5),
        ("grid4:charge=enter", "--grid ab --legend a=2,b=5 --from a1 --to b1", 5),
        ("octile:charge=mean4:diagonal=1", "--grid ab/bb --legend a=1,b=5 --from a1 --to b2", 4),
        ("leaper:1:4", "--board 9x9 --from 0,0 --to 4,1", 1),
    ],
)
def test_a_rules_name_means_what_it_says(rule, board, cost):
    assert solve(f"--moves {rule} {board}")["cost"] == cost


def test_the_summary_adds_up_the_rows():
    write("cases.csv", "moves,grid,start,goal\n" + "grid4,.....,a1,c1\ngrid4,.....,a1,e1\n")
    program = """--program=mine=while read -r l; do case $l in *goal*) echo '{"cost":4,"expanded":7}';; esac; done"""
    run("cases.csv --solvers mine:promise=none", program)
    group = table("results/summary.csv")[0]
    keys = ["optimal", "suboptimal", "expanded", "cost_ratio_mean", "cost_ratio_max"]
    assert [group[key] for key in keys] == ["1", "1", "14", "1.5", "2"]
    assert column(table("results/results.csv"), "optimal") == ["2", "4"]
