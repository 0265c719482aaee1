import pytest
from driver import DATASETS, pathrace, replying, table
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

DETOUR = "--grid S~..G/...## --legend ~=4 --moves grid4 --heuristic 'm=9*y' --solver"
COLOURS = {"open": [166, 227, 196], "closed": [143, 184, 222], "wall": [61] * 3, "free": [255] * 3}


@pytest.fixture
def trace(show, tmp_path):
    def make(line, *more, **options):
        pathrace(f"solve {line} --trace", tmp_path / "trace.html", *more, **options)
        return show(tmp_path / "trace.html")

    return make


def texts(page, selector):
    return [each.text for each in page.find_elements("css selector", selector)]


def press(page, *keys):
    ActionChains(page).send_keys(*keys).perform()


def colour_at(page, x, y, panel=0, down=0):
    """On the canvas, once the next frame is drawn. `down` is in cells."""
    return page.execute_async_script(
        """const [x, y, panel, down, done] = arguments;
        requestAnimationFrame(() => setTimeout(() => {
            const [left, top] = view.pixel(x, y);
            const context = document.createElement("canvas").getContext("2d");
            context.drawImage(panels[panel].canvas, left, top + down * view.scale, 1, 1, 0, 0, 1, 1);
            done([...context.getImageData(0, 0, 1, 1).data].slice(0, 3));
        }));""",
        *(x, y, panel, down),
    )


def test_the_keys_take_all_solvers_through_their_rows(trace, tmp_path):
    line = "--from a1 --to h8 --solver bfs,astar:manhattan"
    pathrace(f"solve {line} --trace", tmp_path / "rows.csv")
    page = trace(line)
    for keys, step in [([Keys.RIGHT] * 3, "3"), ([Keys.LEFT], "2"), ([Keys.HOME, Keys.RIGHT], "1")]:
        press(page, *keys)
        rows = [row for row in table(tmp_path / "rows.csv") if row["step"] == step]
        wanted = ["Expanding ({x},{y})\ng = {g}, h = {h}, f = {f}".format_map(row) for row in rows]
        assert [text.rsplit("\n", 1)[0] for text in texts(page, ".status")] == wanted
    press(page, Keys.END)
    assert texts(page, ".status") == ["Ended after 63 expansions.", "Ended after 7 expansions."]


@pytest.mark.parametrize("rule", ["grid4", "hex", "hex-odd-r", "hex-even-q"])
def test_cells_are_opened_closed_and_wound_back(trace, rule):
    page = trace(f"--grid S....G/#####. --moves {rule} --solver bfs")
    press(page, *[Keys.RIGHT] * 3)
    seen = [colour_at(page, *cell) for cell in [(1, 0), (3, 0), (4, 0), (2, 1)]]
    assert seen == [COLOURS[name] for name in ["closed", "open", "free", "wall"]]
    press(page, Keys.LEFT, Keys.LEFT)
    assert [colour_at(page, x, 0) for x in (1, 3)] == [COLOURS["open"], COLOURS["free"]]
    press(page, Keys.END)
    assert colour_at(page, 2, 0) == [213, 94, 0]


def test_it_plays_and_pauses_and_follows_the_slider(trace):
    page = trace("--board 40x40 --from 0,0 --to 39,39 --solver bfs")
    play, slider = (page.find_element("id", name) for name in ["play", "slider"])
    play.click()
    WebDriverWait(page, 30).until(lambda _: int(slider.get_property("value")) > 3)
    play.click()
    paused = texts(page, "#position, .status")
    colour_at(page, 0, 0)
    assert texts(page, "#position, .status") == paused and play.text == "Play"
    slider.click()
    assert int(slider.get_property("value")) == pytest.approx(800, abs=30)
    assert f"{slider.get_property('value')} closed" in texts(page, ".status")[0]


def test_the_moment_at_which_it_went_wrong(trace):
    page = trace(f"{DETOUR} dijkstra,astar:m", status=1)
    assert texts(page, ".mistake p")[0] == ""
    assert "(0,1) lies on a best path" in texts(page, ".mistake p")[1]
    assert "overestimates by 4." in texts(page, ".mistake p")[1]
    assert colour_at(page, 0, 1, panel=1, down=0.42) != [208, 0, 0]
    page.find_elements("css selector", ".mistake button")[1].click()
    assert texts(page, "#position") == ["Step 1 of 7"]
    assert colour_at(page, 0, 1, panel=1, down=0.42) == [208, 0, 0]


def test_a_programs_name_and_message_stay_text(trace):
    name = "</script><img src>"
    page = trace("--from a1 --to b3", replying("<b>one", name), f"--solver={name}", status=1)
    assert texts(page, ".panel h2") == [name] and "<b>one" in texts(page, ".outcome")[0]
    assert not texts(page, "img, b")


def test_a_program_that_shows_no_expansions_has_its_path_only(trace):
    page = trace("--from a1 --to b3", replying('{"path": [[0, 0], [1, 2]]}'), "--solver=mine")
    assert "path only" in texts(page, ".panel .note")[0]


@pytest.mark.parametrize(
    "line",
    [
        "--board 400x400 --moves octile --from 0,0 --to 399,399 --solver dijkstra,astar",
        "--board inf --moves hex-odd-r --from=-90,-90 --to 60,60 --solver bfs",
        f"--map {DATASETS}/maps/maze.txt --moves grid4 --from 0,0 --to 200,200 --solver bfs",
    ],
    ids=["open", "plane", "maze"],
)
def test_a_large_search_is_drawn_zoomed_out_and_in(trace, line, tmp_path):
    pathrace(f"solve {line} --trace", tmp_path / "rows.csv")
    row = table(tmp_path / "rows.csv")[5000]
    page = trace(line)
    press(page, Keys.END, Keys.LEFT)
    red, _, blue = colour_at(page, int(row["x"]), int(row["y"]))
    assert blue > 1.3 * red
    scale = page.execute_script("return view.scale")
    page.find_element("id", "zoom-in").click()
    colour_at(page, 0, 0)
    assert page.execute_script("return view.scale") == pytest.approx(2 * scale)
