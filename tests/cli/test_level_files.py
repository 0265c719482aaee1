"""Tiled's TMX, LDtk projects and ROS maps."""

import base64
import gzip
import json
import struct
import zlib

import pytest
from driver import generate, pathrace, refused, run, solve, write
from test_maps import BITS, MAZE, TILE_LEGEND, TILES, board_of, layer, png, tiled

RAW = struct.pack("<35I", *TILES)


def zstd(data):
    """One frame with one block that is stored as it is."""
    return (
        b"\x28\xb5\x2f\xfd\x20"
        + bytes([len(data)])
        + (len(data) << 3 | 1).to_bytes(3, "little")
        + data
    )


PACKED = {"": RAW, "zlib": zlib.compress(RAW), "gzip": gzip.compress(RAW), "zstd": zstd(RAW)}


def in_base64(compression, data=None):
    letters = base64.b64encode(data or PACKED[compression]).decode()
    return f'<data encoding="base64" compression="{compression}">\n   {letters}\n  </data>'


CSV = '<data encoding="csv">\n' + ",\n".join(map(str, TILES)) + "\n</data>"
ELEMENTS = (
    "<data>"
    + "\n".join(f'<tile gid="{tile}"/>' if tile else "<tile/>" for tile in TILES)
    + "</data>"
)


def tmx(data=CSV, settings='orientation="orthogonal"', more=""):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE map SYSTEM "map.dtd">
<map {settings} width="7" height="5">
 <tileset firstgid="1"><tile id="0"><image><data encoding="base64">AAAA</data></image></tile></tileset>
 {more}<group name="outer"><group name="inner">
  <layer name="Ground" width="7" height="5"><properties/>{data}</layer>
 </group></group>
</map>"""


SKY = f'<layer name="Sky" width="7" height="5">{CSV}</layer>'


def level(name="Level_0", *more):
    walls = {
        "__identifier": "Collisions",
        "__type": "IntGrid",
        "__cWid": 7,
        "__cHei": 5,
        "layerDefUid": 4,
    }
    walls["intGridCsv"] = [2 * cell for cell in sum(BITS, [])]
    return {"identifier": name, "layerInstances": [{"__type": "Entities"}, walls, *more]}


def ldtk(*levels, **more):
    values = [{"value": 2, "identifier": "Stone"}, {"value": 1, "identifier": "water"}]
    project = {"defs": {"layers": [{"uid": 4, "intGridValues": values}]}, "levels": list(levels)}
    return json.dumps({**project, **more}, indent=1)


EMPTY = {"__identifier": "Decor", "__type": "IntGrid", "__cWid": 1, "__cHei": 1, "intGridCsv": [0]}
OLD = level()
OLD["layerInstances"][1]["intGrid"] = [
    {"coordId": cell, "v": 1}
    for cell, value in enumerate(OLD["layerInstances"][1].pop("intGridCsv"))
    if value
]
FORMS = {
    "csv": (tmx(), TILE_LEGEND),
    "elements": (tmx(ELEMENTS), TILE_LEGEND),
    "the second of a name": (tmx(more='<layer name="Ground"/>'), TILE_LEGEND + " --layer Ground#2"),
    "a layer of several": (tmx(more=SKY), TILE_LEGEND + " --layer Ground"),
    **{f"base64 {each}": (tmx(in_base64(each)), TILE_LEGEND) for each in PACKED},
    **{
        f"json {each}": (
            tiled(layer(data=base64.b64encode(data).decode(), compression=each)),
            TILE_LEGEND,
        )
        for each, data in PACKED.items()
    },
    "ldtk by number": (ldtk(level()), "--legend 2=wall"),
    "ldtk by name": (ldtk(level()), "--legend stone=wall,2=free,water=3"),
    "ldtk worlds": (
        ldtk(worlds=[{"levels": [level("A", EMPTY), level("B")]}]),
        "--legend 2=wall --level A --layer Collisions",
    ),
    "ldtk level file": (json.dumps(level()), "--legend other=wall,0=free"),
    "ldtk before 0.8": (ldtk(OLD), "--legend Stone=wall"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_the_same_board(form):
    assert board_of(*FORMS[form]) == board_of("\n".join(MAZE))


def test_a_level_in_a_file_of_its_own():
    write("levels/first.ldtkl", json.dumps(level()))
    project = ldtk(
        {"identifier": "A", "layerInstances": None, "externalRelPath": "levels/first.ldtkl"},
        level("B"),
    )
    options = "--legend Stone=wall --level A"
    assert board_of(project, options) == board_of("\n".join(MAZE))
    write("map", project)
    assert run(generate(f"random --map map --count 1 {options}"))[0]["board"].startswith("7x5")


def test_a_hexagonal_tmx_gives_its_rule():
    write("map", tmx(settings='orientation="hexagonal" staggeraxis="y" staggerindex="even"'))
    assert run(f"- {TILE_LEGEND}", stdin="map,start,goal\nmap,b2,b2\n")[0]["moves"] == "hex-even-r"


def ros(image="room.pgm", **more):
    settings = {
        "image": image,
        "resolution": 0.05,
        "origin": [0, 0, 0],
        "negate": 0,
        "occupied_thresh": 0.65,
        "free_thresh": 0.196,
        **more,
    }
    return "# A map\n" + "".join(f"{key}: {value}\n" for key, value in settings.items())


@pytest.mark.parametrize(
    "content, options, message",
    [
        (tmx(more=SKY), TILE_LEGEND, "--layer NAME: 'Sky', 'Ground'"),
        (tmx(), "", "map:6: column 1: '17' is no cell"),
        (tmx(settings='orientation="orthogonal" infinite="1"'), "", "untick Infinite"),
        (
            tmx(in_base64("zlib", zlib.compress(bytes(50_000_000)))),
            TILE_LEGEND,
            "width times its height",
        ),
        (tmx(in_base64("zlib", PACKED["zlib"][:-9])), TILE_LEGEND, "cut short"),
        (tmx(in_base64("zstd", PACKED["zstd"][:-9])), TILE_LEGEND, "cut short"),
        (tmx(in_base64("lzma", RAW)), TILE_LEGEND, "none of zlib, gzip and zstd"),
        (tmx(CSV.replace(",", " ", 1)), TILE_LEGEND, "width times its height"),
        (tmx()[:-9], "", "is damaged"),
        ('<!DOCTYPE map [<!ENTITY a "1,1">]><map/>', "", "declarations of its own"),
        (
            '<?xml version="1.0"?>\n<tileset name="a"/>',
            "",
            "map:2: this seems to be a Tiled tileset",
        ),
        ("<root><map><grid/></map></root>", "", "starts with <root>"),
        (ldtk(level()), "", "2 is Stone, 1 is water"),
        (ldtk(level()), "--legend Stones=wall", "the legend names 'Stones'"),
        (ldtk(level("A"), level("B")), "", "--level NAME: 'A', 'B'"),
        (ldtk(level("A", EMPTY)), "", "--layer NAME: 'Collisions', 'Decor'"),
        (ldtk({"identifier": "A", "layerInstances": []}), "", "no IntGrid layer"),
        (ldtk(level()) + "]", "", "not valid JSON"),
        (ros(), "", "map:2: room.pgm: cannot read"),
        (ros("."), "", "not a plain file"),
        (ros("map"), "", "this is no image"),
        (ros(mode="scaled"), "", "map:8:"),
        (ros(free_thresh="low"), "", "map:7: a ROS map needs a number for free_thresh"),
        (ros(origin="[0, 0"), "", "not valid YAML"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_file_gets_its_cause(content, options, message):
    write("map", content)
    assert message in refused(f"solve --map map --from 0,0 --to 0,0 {options}")


GREYS = [0, 89, 90, 100, 205, 206, 254]


@pytest.mark.parametrize(
    "settings, options, cells",
    [
        ({}, "", "#####.."),
        ({}, "--legend unknown=free", "##....."),
        ({}, "--legend 205=free,unknown=wall", "####..."),
        ({"free_thresh": 0.25}, "", "####..."),
        ({"negate": "true"}, "--legend unknown=free", "....###"),
        ({"mode": "scale"}, "", "##....."),
        ({"mode": "raw"}, "", "...####"),
    ],
)
def test_a_ros_map_follows_its_settings(settings, options, cells):
    write("maps/room.pgm", b"P5 7 1 255\n" + bytes(GREYS))
    write("maps/room.yaml", ros(**settings))
    (row,) = run(f"- --solvers bfs {options}", stdin="map,start,goal\nmaps/room.yaml,a1,a1\n")
    assert row["board"] == board_of(cells)


def test_unknown_space_gets_a_note_and_a_clear_pixel_is_unknown():
    write("room.png", png(b"\xff\xff\xff\x80", b"\xff\xff\xff\xff", 6))
    line = f"--map {write('room.yaml', ros('room.png'))} --from 1,1 --to 5,1"
    assert "--legend unknown=free" in pathrace(f"solve {line}").stderr
    assert (solve(line)["cost"], solve(f"{line} --legend unknown=free")["cost"]) == (8, 4)
    assert "own input" in refused(f"solve {line} --svg room.png --force")
