"""Installing, packaging, and the library as a stranger would use it."""

import os
import re
import shutil
from pathlib import Path

import pytest
from driver import DATASETS, PATHRACE, ROOT, checked, summary, unsanitized

pytestmark = unsanitized
PLAIN = {key: value for key, value in os.environ.items() if not key.startswith("MAKE")}


def make(folder, *arguments):
    return checked(["make", "-j2", "-C", folder, *arguments], env=PLAIN)


def files_under(folder):
    return sorted(str(p.relative_to(folder)) for p in Path(folder).rglob("*") if not p.is_dir())


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installation from the source archive, whose sources are then deleted."""
    work = tmp_path_factory.mktemp("package")
    make(ROOT, "dist", f"BUILD={work}")
    checked("tar -xzf pathrace-*.tar.gz", shell=True, cwd=work)
    (source,) = work.glob("pathrace-*[0-9]")
    done = make(source, "install", f"PREFIX={work}/usr", "CFLAGS=-O1")
    assert "warning" not in done.stderr
    if shutil.which("dpkg-shlibdeps"):
        make(source, "deb", "CFLAGS=-O1")
        next(source.glob("build/*.deb")).rename(work / "pathrace.deb")
    shutil.rmtree(source)
    return work / "usr"


def test_the_installed_program_needs_no_sources(prefix):
    checked([prefix / "bin/pathrace", "run", DATASETS / "classroom.csv"])
    assert len(files_under("results/plots")) == 14


@pytest.mark.parametrize(
    "compiler", ["cc -std=c11 -Wall -Wextra -Wpedantic -Werror", "c++ -x c++", "cc -static"]
)
def test_the_example_builds_against_the_installed_library(prefix, compiler):
    places = {"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig", "LD_LIBRARY_PATH": f"{prefix}/lib"}
    flags = "$(pkg-config --cflags --libs --static pathrace)"
    line = f"{compiler} '{ROOT}/examples/library.c' {flags} && ./a.out"
    printed = checked(line, shell=True, env={**PLAIN, **places}).stdout
    assert re.findall(r"cost (\d), walked \1", printed) == ["6", "4", "1"]


def test_the_library_exports_only_its_own_names_and_needs_little(prefix):
    for option, name in [("-D", "libpathrace.so"), ("-g", "libpathrace.a")]:
        listed = checked(["nm", option, "--defined-only", prefix / "lib" / name]).stdout
        names = re.findall(r"^\w+ \w (\S+)", listed, re.MULTILINE)
        assert "pr_solve" in names and all(name.startswith("pr_") for name in names)
    dynamic = checked(["readelf", "-d", prefix / "lib/libpathrace.so"]).stdout
    assert set(re.findall(r"NEEDED.*\[lib(\w+)", dynamic)) <= {"c", "m", "pthread"}


def test_the_man_page_has_every_command_and_option(prefix):
    page = (prefix / "share/man/man1/pathrace.1").read_text()
    assert page.count(".SS ") == 9 and ".B \\-\\-save\\-baseline FILE\n" in page


def test_the_debian_package_declares_what_it_needs_and_runs(prefix):
    package = prefix.parent / "pathrace.deb"
    if not package.exists():
        pytest.skip("needs dpkg-dev")
    depends = checked(["dpkg-deb", "--field", package, "Depends"]).stdout
    assert all(name in depends for name in ["libcjson", "libcsv", "libmuparser", "gnuplot"])
    checked(["dpkg-deb", "--extract", package, "."])
    checked(["usr/bin/pathrace", "run", "usr/share/doc/pathrace/datasets/rooms.csv"])
    assert summary()["cases"] == 200


def test_destdir_and_uninstall(tmp_path):
    # -o keeps make from building again under flags other than those of the tests' build.
    build = os.path.relpath(Path(PATHRACE).parent, ROOT)
    options = ["-o", "all", f"BUILD={build}", f"DESTDIR={tmp_path}/a b", "PREFIX=/opt/p"]
    make(ROOT, "install", *options)
    assert len(files_under("a b/opt/p")) == 8
    assert "prefix=/opt/p\n" in Path("a b/opt/p/lib/pkgconfig/pathrace.pc").read_text()
    make(ROOT, "uninstall", *options)
    assert files_under(".") == []
