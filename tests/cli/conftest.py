"""Each test runs the built program in an empty folder of its own."""

import os
import sys

import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "xdist_group: tests that share a slow fixture, and a worker")


def pytest_collection_modifyitems(items):
    """A group starts first, so that the run does not end on it alone."""
    items.sort(key=lambda item: not item.get_closest_marker("xdist_group"))


@pytest.fixture(autouse=True, scope="session")
def with_one_python(tmp_path_factory):
    """The examples' `python3` is the one that runs the tests, and not some version manager's."""
    folder = tmp_path_factory.mktemp("bin")
    (folder / "python3").symlink_to(sys.executable)
    os.environ["PATH"] = f"{folder}:{os.environ['PATH']}"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
