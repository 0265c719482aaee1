"""The README and the manual against the program, and the layout against the sources."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from driver import PATHRACE, ROOT, pathrace

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def sessions(page):
    """Each `$ command` of a console block, with the lines shown after it."""
    blocks = re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL)
    for step in re.split(r"^\$ ", "".join(blocks), flags=re.MULTILINE)[1:]:
        command, shown = re.split(r"(?<!\\)\n", step, maxsplit=1)
        yield command, shown.splitlines()


def without_times(line):
    return " ".join(re.sub(r"~?[\d.]+ (ns|µs|ms|s)\b", "", line).split())


@pytest.mark.parametrize(
    "page", [p for p in PAGES if any(sessions(p))], ids=lambda p: str(p.relative_to(ROOT))
)
def test_commands_print_what_the_page_shows(page):
    for name in ["datasets", "examples", "include"]:
        os.symlink(ROOT / name, name)
    os.symlink(Path(PATHRACE).parent, "build")
    environment = {**os.environ, "PATH": f"{Path(PATHRACE).parent}:{os.environ['PATH']}"}
    for command, shown in sessions(page):
        done = subprocess.run(command, shell=True, env=environment, capture_output=True, text=True)
        assert done.returncode in (0, 1), done.stderr
        printed = iter(map(without_times, done.stdout.splitlines()))
        for line in shown:
            assert line.strip() == "..." or without_times(line) in printed, done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda p: str(p.relative_to(ROOT)))
def test_links_and_make_targets_exist(page):
    text = page.read_text()
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", text):
        path = page.parent / (target or page.name)
        headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE) if anchor else []
        anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
        assert path.exists() and (not anchor or anchor in anchors), (target, anchor)
    rules = "".join(
        path.read_text()
        for path in [ROOT / "Makefile", *ROOT.glob("*/*.mk"), *ROOT.glob("tests/*/*.mk")]
    )
    for targets in re.findall(r"(?:`|^)make ([a-z][a-z -]*)", text, re.MULTILINE):
        for target in targets.split():
            assert target.startswith("-") or f"\n{target}:" in rules


def test_the_manual_names_every_option():
    manual = "".join(page.read_text() for page in PAGES)
    for command in re.findall(r"^  (\w+) ", pathrace("--help").stdout, re.MULTILINE):
        for option in re.findall(r"^  (--\S+)", pathrace(command, "--help").stdout, re.MULTILINE):
            assert re.search(f"{option}(?![\\w-])", manual), option


def includes_of(source):
    """The project's headers that a file reaches, directly or not."""
    found, waiting = set(), [source]
    while waiting:
        names = set(re.findall(r'#include "(\w+/.*)"', waiting.pop().read_text())) - found
        found |= names
        waiting += [ROOT / "src" / name for name in names]
    return found


def test_includes_run_one_way():
    layout = (ROOT / "docs/architecture.md").read_text()
    layers = re.findall(r"^\| `src/([\w/]+)/`", layout, re.MULTILINE)
    for source in ROOT.glob("src/**/*.[ch]"):
        own = layers.index(str(source.parent.relative_to(ROOT / "src")))
        assert all(
            layers.index(os.path.dirname(name)) >= own for name in includes_of(source)
        ), source


def test_the_judge_and_the_judged_include_nothing_of_each_other():
    plain = {"board/board.h", "board/rule_name.h", "board/answer.h"}
    judges = list(ROOT.glob("src/judge/*"))
    judged = [
        f for name in ["search", "heuristic", "solver"] for f in ROOT.glob(f"src/{name}/**/*.[ch]")
    ]
    assert judges and judged
    for source in judges:
        names = includes_of(source)
        assert {name for name in names if not name.startswith(("judge/", "base/"))} <= plain, source
        # The plain description comes with helpers that the searches use.
        assert not re.search(r"\b(board_is|board_ends|shape_)\w*\(", source.read_text()), source
    for source in judged:
        assert not any(name.startswith("judge/") for name in includes_of(source)), source


def test_the_general_searches_use_nothing_packed():
    for source in ROOT.glob("src/search/general/*"):
        assert not any("packed" in name or "move_table" in name for name in includes_of(source))
