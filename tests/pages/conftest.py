"""Opens pathrace's pages in headless Chromium, at two widths, and in Firefox."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.firefox.service import Service as FirefoxService

sys.path.insert(0, str(Path(__file__).parents[1] / "cli"))

QUIET = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync""".split()
SIZES = {"desktop": (1366, 650), "phone": (360, 740)}


@pytest.fixture(scope="session")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    for argument in QUIET + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


def requests_of(browser):
    events = [json.loads(each["message"])["message"] for each in browser.get_log("performance")]
    sent = [each for each in events if each["method"] == "Network.requestWillBeSent"]
    return [each["params"]["request"]["url"] for each in sent]


@pytest.fixture(params=SIZES)
def show(request, browser):
    """Whatever the test does, the page must ask for nothing, log nothing, and fit the width."""
    width, height = SIZES[request.param]
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    requests_of(browser)
    opened = set()

    def open_page(path, scheme="light"):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        opened.add(path.as_uri())
        browser.get(path.as_uri())
        return browser

    yield open_page
    if "SCREENSHOTS" in os.environ:
        browser.save_screenshot(f"{os.environ['SCREENSHOTS']}/{request.node.name}.png")
    assert {url for url in requests_of(browser) if not url.startswith("data:")} == opened
    assert browser.get_log("browser") == []
    assert browser.execute_script("return document.documentElement.scrollWidth") <= width


@pytest.fixture
def firefox(tmp_path):
    """The browser, and a function that gives the errors that pages have logged in it."""
    log = tmp_path / "firefox.log"
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    options.set_preference("devtools.console.stdout.content", True)
    options.set_preference("network.dns.disabled", True)
    service = FirefoxService(shutil.which("geckodriver"), log_path=str(log))
    with webdriver.Firefox(service=service, options=options) as driver:
        yield driver, lambda: re.findall(r"JavaScript error: file:.*", log.read_text())
