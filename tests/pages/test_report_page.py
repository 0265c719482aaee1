import os
import re
import shutil
from itertools import combinations

import pytest
from driver import DATASETS, pathrace, replying

HOSTILE = "<img src&onerror'alert(1)'></script>"
BOXES = """return [...document.querySelectorAll("text")].filter((each) => each.textContent.trim())
    .map((each) => [each.textContent.trim(), each.getBoundingClientRect().toJSON()])"""


@pytest.fixture(scope="module")
def passed(tmp_path_factory):
    out = tmp_path_factory.mktemp("passed")
    pathrace("run --out", out, DATASETS / "knight-walls.csv")
    return out / "report.html"


@pytest.fixture(scope="module")
def failed(tmp_path_factory):
    out = tmp_path_factory.mktemp("failed")
    names = [HOSTILE] + [f"a_solver_with_a_name_that_goes_on_and_on_and_on_{n}" for n in range(13)]
    programs = [replying('{"path":[[0,0],[9,5]]}', name) for name in names]
    pathrace(
        "run --every 20 --solvers default,jps+ --out",
        out,
        DATASETS / "rooms.csv",
        *programs,
        status=1,
    )
    return out / "report.html"


def all_of(page, selector):
    return page.find_elements("css selector", selector)


def channels(element, name):
    return [int(each) for each in re.findall(r"\d+", element.value_of_css_property(name))[:3]]


def test_the_first_screen_says_what_was_found(show, passed):
    page = show(passed)
    (banner,) = all_of(page, "header")
    assert banner.text.startswith("PASS: ") and "223 answers were too long" in banner.text
    red, green, _ = channels(banner, "background-color")
    assert red >= green
    finding = all_of(page, "#findings li")[0]
    assert "was too long on 65" in finding.text
    assert finding.rect["y"] + finding.rect["height"] < page.execute_script("return innerHeight")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_colours_follow_the_readers_choice(show, passed, scheme):
    page = show(passed, scheme)
    for element in all_of(page, "body, header, td")[:3]:
        paper, ink = (sum(channels(element, name)) / 3 for name in ["background-color", "color"])
        assert (ink - paper if scheme == "dark" else paper - ink) > 150


def test_a_solvers_name_stays_in_view_as_its_table_scrolls(show, failed):
    page = show(failed)
    edges = page.execute_script(
        """const box = document.querySelector(".scroll");
        box.scrollIntoView();
        box.scrollLeft = 9999;
        const cells = box.querySelector("tbody tr").cells;
        const [name, last] = [cells[0], cells[cells.length - 1]].map((each) => each.getBoundingClientRect());
        return [0, name.left, name.right, last.left, last.right, innerWidth];"""
    )
    assert edges == sorted(edges)


def test_a_heading_sorts_its_table(show, passed):
    page = show(passed)
    page.execute_script("arguments[0].click()", all_of(page, "th button")[1])
    assert all_of(page, "tbody td")[0].text.startswith("astar:manhattan")


def test_the_plots_can_be_read(show, failed):
    page = show(failed)
    page.execute_script("for (const each of document.querySelectorAll('details')) each.open = true")
    width = min(image.rect["width"] for image in all_of(page, ".plots img"))
    plots = sorted(failed.parent.glob("plots/*.svg"))
    assert len(plots) == len(all_of(page, ".plots img")) > 10
    for plot in plots:
        svg = plot.read_text()
        scale = width / float(re.search(r'viewBox="0 0 (\d+)', svg)[1])
        assert min(map(float, re.findall(r'font-size="([\d.]+)', svg))) * scale >= 10


@pytest.mark.parametrize("gnuplot", ["/usr/bin", os.environ.get("GNUPLOT_6")], ids=["5", "6"])
def test_no_text_of_a_plot_touches_another_or_the_edge(show, failed, tmp_path, gnuplot):
    run = shutil.copytree(failed.parent, tmp_path / "run")
    assert pathrace("report --quiet", run, env={"PATH": gnuplot}).stderr == ""
    # The ticks of a log axis are powers of ten.
    ticks = re.findall(r">([\d.]+) \S*s<", (run / "plots/memory-under-octile.svg").read_text())
    assert len(ticks) > 1 and set(ticks) <= {"1", "10", "100"}
    for plot in run.glob("plots/*.svg"):
        svg = plot.read_text()
        framed = tmp_path / f"{plot.stem}.html"
        framed.write_text(
            f'<meta charset="utf-8"><body style="margin:0;width:300px">{svg[svg.index("<svg"):]}'
        )
        boxes = show(framed).execute_script(BOXES)
        assert len(boxes) > 5 and all(0 <= box["left"] and box["right"] <= 300 for _, box in boxes)
        for (first, a), (second, b) in combinations(boxes, 2):
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
            assert min(across, down) < 1, (plot.name, first, second)


def test_every_failing_solver_is_drawn_and_its_name_stays_text(show, failed):
    page = show(failed)
    figures = all_of(page, ".cases")[0].find_elements("tag name", "figure")
    page.execute_script("arguments[0].scrollIntoView()", figures[0])
    assert len(figures) == 14 and sum(HOSTILE in figure.text for figure in figures) == 1
    assert all(all_of(figure, ".main") and all_of(figure, ".inset .window") for figure in figures)
    assert len(all_of(page, "script")) == 1 and not all_of(page, "img:not([alt])")


def test_a_tracebacks_last_line_shows_and_a_command_keeps_its_spaces(show, tmp_path):
    program = "--program=mine=seq 40 >&2;  echo KeyError: 7 >&2"
    pathrace("run --solvers mine --out", tmp_path, DATASETS / "classroom.csv", program, status=1)
    page = show(tmp_path / "report.html")
    caption = all_of(page, ".cases figcaption")[0]
    last = all_of(caption, ".message")[-1]
    assert "KeyError: 7" in last.text and "\n20\n" not in caption.text
    assert last.get_property("scrollHeight") == last.get_property("clientHeight")
    assert ";  echo" in all_of(caption, "code")[0].get_property("innerText")
