import pytest
from driver import DATASETS, pathrace, replying, table
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

DETOUR = "--grid S~..G/...## --legend ~=4 --moves grid4 --heuristic 'm=9*y' --solver"
TERRAIN = (
    f"--map {DATASETS}/maps/terrain.txt --legend 0=wall,other=value "
    "--from 57,77 --to 95,2 --solver dijkstra"
)
MANUAL = "--from a1 --to g4 --solver astar:manhattan,astar"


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


def in_page(page, body, **values):
    """After the next frame. Firefox shows the page's own names only to the page's own eval."""
    code = f"(({', '.join(values)}) => {{{body}}})(...{list(values.values())})"
    return page.execute_async_script(
        """const [code, done] = arguments;
        requestAnimationFrame(() => setTimeout(() => done(window.eval(code))));""",
        code,
    )


def colour_at(page, x, y, panel=0, down=0):
    """On the canvas, once the next frame is drawn. `down` is in cells."""
    return in_page(
        page,
        """const { view } = panels[panel];
        const [left, top] = view.pixel(x, y);
        const context = document.createElement("canvas").getContext("2d");
        const source = [left, top + down * view.scale].map(Math.floor);
        context.drawImage(view.canvas, ...source, 1, 1, 0, 0, 1, 1);
        return [...context.getImageData(0, 0, 1, 1).data].slice(0, 3);""",
        **{"x": x, "y": y, "panel": panel, "down": down},
    )


def key_colour(page, label, scale=""):
    """Of the entry with that label, in the list that starts with `scale`."""
    path = f'//ul[starts-with(., "{scale}")]/li[starts-with(., "{label}")]/*/*[last()]'
    swatch = page.find_element("xpath", path)
    fill = swatch.get_attribute("fill")
    return list(bytes.fromhex((swatch.get_attribute("stroke") if fill == "none" else fill)[1:]))


def point_at(page, x, y):
    colour_at(page, x, y)
    across, down = page.execute_script(
        """const { view } = panels[0];
        const [left, top] = view.pixel(...arguments);
        return [left - view.width / 2, top - view.height / 2].map(Math.round);""",
        *(x, y),
    )
    canvas = page.find_element("tag name", "canvas")
    ActionChains(page, duration=0).move_to_element_with_offset(canvas, across, down).perform()
    colour_at(page, x, y)
    return texts(page, "#tip")[0]


def test_the_keys_take_all_solvers_through_their_rows(trace, tmp_path):
    line = "--board 8x8 --from 0,0 --to 7,7 --solver bfs,astar:manhattan"
    pathrace(f"solve {line} --trace", tmp_path / "rows.csv")
    page = trace(line)
    for keys, step in [([Keys.RIGHT] * 3, "3"), ([Keys.LEFT], "2"), ([Keys.HOME, Keys.RIGHT], "1")]:
        press(page, *keys)
        rows = [row for row in table(tmp_path / "rows.csv") if row["step"] == step]
        for row, text in zip(rows, texts(page, ".status"), strict=True):
            assert text.startswith("Expanding ({x},{y});".format_map(row))
            assert text.splitlines()[1] == "g = {g}, h = {h}, f = {f}".format_map(row)
    press(page, Keys.END)
    assert texts(page, ".status") == ["Ended after 63 expansions.", "Ended after 7 expansions."]


@pytest.mark.parametrize("rule", ["grid4", "hex", "hex-odd-r", "hex-even-q"])
def test_cells_are_opened_closed_and_wound_back(trace, rule):
    page = trace(f"--grid S....G/#####. --moves {rule} --solver bfs")
    press(page, *[Keys.RIGHT] * 3)
    seen = [colour_at(page, *cell) for cell in [(1, 0), (3, 0), (4, 0), (2, 1)]]
    assert seen == [key_colour(page, name) for name in ["closed", "open", "not reached", "wall"]]
    press(page, Keys.LEFT, Keys.LEFT)
    assert [colour_at(page, x, 0) for x in (1, 3)] == [key_colour(page, "open"), [255] * 3]
    press(page, Keys.END)
    assert colour_at(page, 2, 0) == key_colour(page, "the solver's path")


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
    assert colour_at(page, 0, 1, panel=1, down=0.42) != key_colour(page, "where it went wrong")
    button = page.find_elements("css selector", ".mistake button")[1]
    page.execute_script("arguments[0].scrollIntoView()", button)
    button.click()
    assert texts(page, "#position") == ["Step 1 of 7"]
    assert colour_at(page, 0, 1, panel=1, down=0.42) == key_colour(page, "where it went wrong")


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
    scale = page.execute_script("return panels[0].view.scale")
    page.find_element("id", "zoom-in").click()
    colour_at(page, 0, 0)
    assert page.execute_script("return panels[0].view.scale") == pytest.approx(2 * scale)


def test_the_board_and_what_went_wrong_are_in_view_together(trace):
    page = trace(MANUAL)
    assert texts(page, "h1") == ["knight on 8×8, from a1 to g4"]
    assert texts(page, "h2")[1] == "astar (heuristic: knight-admissible)"
    assert texts(page, ".mistake p")[0].startswith("c2 lies on a best path")
    parts = ["canvas", ".outcome", ".mistake"]
    boxes = [page.find_element("css selector", part).rect for part in parts]
    bar = page.find_element("id", "controls").rect
    height = page.execute_script("return innerHeight")
    for box in boxes:
        assert box["y"] + box["height"] <= height
        assert box["y"] >= bar["y"] + bar["height"] or box["y"] + box["height"] <= bar["y"]


def test_space_plays_and_pauses_after_a_button_was_clicked(trace):
    page = trace(TERRAIN)
    page.find_element("id", "zoom-in").click()
    for label in ["Pause", "Play"]:
        press(page, Keys.SPACE)
        assert texts(page, "#play") == [label] and page.execute_script("return state.zoom") == 2


def test_pointing_at_a_cell_gives_its_values_and_its_ties(trace):
    page = trace("--grid S../.#./..G --moves grid4 --solver astar --origin 1")
    press(page, Keys.RIGHT)
    assert point_at(page, 0, 0) == "(1,1): closed\ng = 0, h = 4, f = 4"
    tie = "A tie: 1 other open cell has this f"
    assert point_at(page, 1, 0) == f"(2,1): open\ng = 1, h = 3, f = 4\n{tie}"
    assert (point_at(page, 1, 1), point_at(page, 2, 2)) == ("(2,2): wall", "(3,3): not reached")
    assert "tie" not in texts(page, ".status")[0]
    press(page, Keys.RIGHT)
    assert tie in texts(page, ".status")[0]


def test_the_axes_are_labelled(trace):
    spy = """const labels = [];
        CanvasRenderingContext2D.prototype.fillText = (label) => labels.push(label);
        state.moved = true;
        draw();
        return labels;"""
    assert "".join(trace("--from a1 --to h8").execute_script(spy)) == "abcdefgh12345678"
    labels = trace("--grid S../..G --origin 1").execute_script(spy)
    assert labels == ["x=1", "2", "3", "y=1", "2"]


def test_on_terrain_each_cost_and_state_has_its_own_colour_in_the_key(trace):
    page = trace("--grid S~r~r./#####G --legend ~=9,r=0.5 --moves grid4 --solver dijkstra")
    scales = ["Not reached", "Open", "Closed"]
    key = {(scale, cost): key_colour(page, cost, scale) for scale in scales for cost in "019"}
    assert len({tuple(colour) for colour in [*key.values(), key_colour(page, "wall")]}) == 10
    press(page, *[Keys.RIGHT] * 3)
    seen = [colour_at(page, x, 0) for x in (1, 2, 3, 4)]
    places = [("Closed", "9"), ("Closed", "0"), ("Open", "9"), ("Not reached", "0")]
    assert seen == [key[place] for place in places]
    assert point_at(page, 3, 0).startswith("(3,0): open, costs 9\n")


def test_the_view_can_follow_the_search(trace):
    page = trace("--board 300x300 --moves octile --from 0,0 --to 299,299 --solver astar")
    page.find_element("id", "follow").click()
    for step in [20, 250]:
        page.execute_script(f"goTo({step})")
        assert colour_at(page, step - 3, step - 3) == key_colour(page, "closed")
    assert page.execute_script("return panels[0].view.scale") > 10
