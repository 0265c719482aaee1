"""Installing, packaging, and the library as a stranger would use it."""

import os
import re
import shutil
from pathlib import Path

import pytest
from driver import PATHRACE, ROOT, checked, summary, unsanitized, write

pytestmark = [unsanitized, pytest.mark.xdist_group("package")]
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


def try_every_command(prefix, material):
    """With nothing but what is under the prefix, and the examples and datasets in `material`."""
    script = f"""cc -shared -fPIC -I{prefix}/include {material}/examples/solver_plugin.c -o flood.so
        cc -shared -fPIC -I{prefix}/include {material}/examples/plugin.c -o guess.so -lm
        pathrace list
        pathrace gen random --map {material}/datasets/maps/classroom.txt >cases.csv
        for shard in 1 2; do pathrace run cases.csv --plugin flood.so --shard $shard/2 --out $shard; done
        pathrace merge 1 2
        pathrace report results --plot-format pdf --latex
        pathrace compare results
        pathrace audit --board 5x5 --heuristics zero --svg heat.svg
        pathrace hunt --moves grid4 --plugin flood.so --cases 50
        pathrace solve --grid S.G --plugin guess.so --trace steps.html"""
    checked(["sh", "-ec", script], env={**PLAIN, "PATH": f"{prefix}/bin:{PLAIN['PATH']}"})
    assert summary()["cases"] == 100 and len(files_under("results/plots")) == 16
    assert all(part in Path("steps.html").read_text() for part in ["class View", '"values":[0,'])


def test_every_command_works_without_the_sources(prefix):
    try_every_command(prefix, ROOT)


@pytest.mark.parametrize(
    "line, offered",
    [
        ("pathrace h", "hunt help"),
        ("pathrace solve --tr", "--trace"),
        ("pathrace run --truth ", "search expected"),
        ("pathrace run --moves=hex-o", "hex-odd-r hex-odd-q"),
        ("pathrace run --solvers bfs,dij", "bfs,dijkstra"),
        ("pathrace run --solvers bfs,astar:man", "manhattan"),
        ("pathrace run --out ", ""),
        ("pathrace hunt --walls ", "any none"),
        ("pathrace gen map --wall-percent ", ""),
        ("pathrace gen m", "map"),
        ("pathrace gen map --kind r", "random rooms"),
    ],
)
def test_bash_completes(prefix, line, offered):
    script = f""". {prefix}/share/bash-completion/completions/pathrace
        COMP_LINE=$1 COMP_POINT=${{#1}} COMP_WORDS=(${{1}}_); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _pathrace; echo ${{COMPREPLY[*]}}"""
    assert checked(["bash", "-c", script, "-", line]).stdout.strip() == offered


@pytest.mark.skipif(not shutil.which("zsh"), reason="needs zsh")
def test_zsh_completes(prefix):
    write(".zshrc", f"fpath+=({prefix}/share/zsh/site-functions); autoload compinit; compinit -uD")
    typed = "pathrace solv\t--tra\tx --mov\thex-odd-r\t--solver astar:manh\t--dr\tm\t"
    script = f"""zmodload zsh/zpty; export ZDOTDIR=$PWD; zpty shell zsh -d
        zpty -w shell 'pathrace() {{ echo "$*" >completed; exit }}'
        zpty -w shell $'{typed}'; zpty -r shell >/dev/null"""
    checked(["zsh", "-c", script], status=0)
    wanted = "solve --trace=x --moves=hex-odd-r --solver astar:manhattan --draw=matrix\n"
    assert Path("completed").read_text() == wanted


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
    assert page.count(".SS ") == 11 and ".B \\-\\-save\\-baseline FILE\n" in page


def test_the_debian_package_declares_what_it_needs_and_runs(prefix):
    package = prefix.parent / "pathrace.deb"
    if not package.exists():
        pytest.skip("needs dpkg-dev")
    depends = checked(["dpkg-deb", "--field", package, "Depends"]).stdout
    assert all(name in depends for name in ["libcjson", "libcsv", "libmuparser", "gnuplot"])
    checked(["dpkg-deb", "--extract", package, "."])
    try_every_command(Path("usr").resolve(), "usr/share/doc/pathrace")
    if shutil.which("lintian"):
        findings = checked(["lintian", package], status=2).stdout
        assert re.findall(r"^E: .*", findings, re.MULTILINE) == ["E: pathrace: no-copyright-file"]


@pytest.mark.parametrize(
    "manager, wanted",
    [
        ("apt-get", "install --no-install-recommends -y -qq gnuplot-nox"),
        ("dnf", "install -y gnuplot-minimal"),
        ("apk", "add gnuplot"),
        ("brew", "install gnuplot"),
        ("unknown", None),
    ],
)
def test_make_deps_knows_each_package_manager(manager, wanted):
    os.mkdir("bin")
    for tool in "awk sort xargs id uname env echo".split():
        os.symlink(shutil.which(tool), f"bin/{tool}")
    for name, body in [(manager, 'echo "$*" >asked'), ("sudo", 'exec "$@"')]:
        os.chmod(write(f"bin/{name}", f"#!/bin/sh\n{body}\n"), 0o755)
    line = [ROOT / "scripts/dependencies.sh", "install", "plots"]
    done = checked(line, status=1, env={"PATH": str(Path("bin").resolve())})
    assert "Missing" in done.stderr and "gnuplot" in done.stderr
    assert (Path("asked").read_text().strip() if Path("asked").exists() else None) == wanted


def test_destdir_and_uninstall(tmp_path):
    # -o keeps make from building again under flags other than those of the tests' build.
    build = os.path.relpath(Path(PATHRACE).parent, ROOT)
    options = ["-o", "all", f"BUILD={build}", f"DESTDIR={tmp_path}/a b", "PREFIX=/opt/p"]
    make(ROOT, "install", *options)
    assert len(files_under("a b/opt/p")) == 10
    assert "prefix=/opt/p\n" in Path("a b/opt/p/lib/pkgconfig/pathrace.pc").read_text()
    make(ROOT, "uninstall", *options)
    assert files_under(".") == []
