"""Measures a drag and a step of play on the trace page, in headless Chromium without a GPU."""

import argparse
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import median

import harness
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

FRAME_MS = 16
QUIET = """--headless --disable-gpu --no-first-run --disable-background-networking
    --disable-component-update --disable-sync""".split()
# Reading a pixel back makes the browser finish the drawing that it has put off.
MEASURE = """const [zoom, drags] = arguments;
    update({ step: lastStep - 400, zoom, centre: extent.centre, moved: true });
    const times = [];
    for (let i = 0; i < 60; i++) {
        const began = performance.now();
        const centre = extent.centre.map((each) => each + i / zoom);
        update(drags ? { centre, moved: true } : { step: state.step + 1 });
        draw();
        for (const { canvas } of panels) canvas.getContext("2d").getImageData(0, 0, 1, 1);
        times.push(performance.now() - began);
    }
    return times.slice(10);"""


def write_page(pathrace: Path, work: Path) -> Path:
    wanted = "map --board 400x400 --costs 0.5,1,3,8 --wall-percent 0"
    terrain = harness.generate(pathrace, work / "map.txt", *wanted.split())
    case = "--legend 0=wall,other=value --moves octile --from 2,2 --to 397,397 --solver dijkstra"
    page = work / "trace.html"
    subprocess.run(
        [str(pathrace), "solve", "--map", str(terrain), *case.split(), "--trace", str(page)],
        check=True,
        stdout=subprocess.DEVNULL,
    )
    return page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pathrace", type=Path)
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    options.arguments.extend(QUIET + ["--no-sandbox"] * (os.geteuid() == 0))
    service = Service(shutil.which("chromedriver") or "")
    with tempfile.TemporaryDirectory() as folder:
        page = write_page(parser.parse_args().pathrace, Path(folder))
        with webdriver.Chrome(service=service, options=options) as browser:
            for density in (1, 2):
                screen = {
                    "width": 1366,
                    "height": 650,
                    "deviceScaleFactor": density,
                    "mobile": False,
                }
                browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
                browser.get(page.as_uri())
                for zoom in (1, 4, 16):
                    drag, step = (
                        median(browser.execute_script(MEASURE, zoom, drags))
                        for drags in (True, False)
                    )
                    print(
                        f"Density {density}, zoom {zoom:2}: a drag {drag:.1f} ms, a step {step:.1f} ms;",
                        harness.judged(max(drag, step), FRAME_MS, at_most=True),
                    )


if __name__ == "__main__":
    main()
