"""Each kind of page draws in Firefox too, and logs no error."""

from driver import DATASETS, pathrace
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait
from test_trace_page import TERRAIN, colour_at, key_colour, press


def test_every_page(firefox, tmp_path):
    page, errors = firefox
    pathrace(f"solve {TERRAIN} --trace", tmp_path / "trace.html", "--svg", tmp_path / "search.svg")
    pathrace("run --every 10 --strict --out", tmp_path / "run", DATASETS / "rooms.csv", status=1)

    page.get((tmp_path / "trace.html").as_uri())
    press(page, Keys.END)
    assert colour_at(page, 30, 55) == key_colour(page, "0.5", "Closed")
    page.find_element("id", "back").click()
    press(page, Keys.HOME, Keys.SPACE)
    assert page.find_element("id", "play").text == "Pause"

    page.get((tmp_path / "search.svg").as_uri())
    assert page.find_element("css selector", ".path").rect["height"] > 200

    page.get((tmp_path / "run/report.html").as_uri())
    assert page.find_element("css selector", ".cases .path").rect["width"] > 10
    assert page.execute_script("return [...document.images].every((each) => each.naturalWidth)")
    page.find_elements("css selector", "th button")[1].click()
    assert page.find_elements("css selector", "th[aria-sort]")
    assert errors() == []

    (tmp_path / "faulty.html").write_text("<script>missing()</script>")
    page.get((tmp_path / "faulty.html").as_uri())
    WebDriverWait(page, 30).until(lambda _: errors())
