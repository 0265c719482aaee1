"""Finds a class's entries, and builds each into a command that runs it."""

import ast
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

BUILD_SECONDS = 120
CPP_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++")
NATIVE_SUFFIXES = (".c", *CPP_SUFFIXES)
JAVASCRIPT_SUFFIXES = (".js", ".mjs", ".cjs")
SOURCE_SUFFIXES = (*NATIVE_SUFFIXES, *JAVASCRIPT_SUFFIXES, ".java", ".py")
SUPPORTING = re.compile(r"^tests?(_|$)|[._](test|spec|config)$|^(conftest|setup)$")
# What archivers and editors leave behind.
CLUTTER = ("__MACOSX", "__pycache__", "CMakeFiles", "node_modules", "venv")
RESERVED_NAMES = ("bfs", "dijkstra", "astar", "greedy", "bibfs", "jps", "jps+", "default")


@dataclass
class Entry:
    name: str
    solver: str  # the name that pathrace knows it by
    command: list[str] = field(default_factory=list)
    folder: str = ""  # to run it in, if it has one of its own
    problem: str = ""  # why it has no command
    is_program: bool = True


class BuildError(Exception):
    pass


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name in CLUTTER


def files_of(entry: Path) -> list[Path]:
    if not entry.is_dir():
        return [entry]
    found = [path for path in sorted(entry.rglob("*")) if path.is_file()]
    return [path for path in found if not any(map(is_clutter, path.relative_to(entry).parts))]


def having(files: list[Path], *suffixes: str) -> list[Path]:
    return [path for path in files if path.suffix.lower() in suffixes]


def word(path: Path) -> str:
    """It holds in any folder, and no program can take it for an option."""
    return str(path.absolute())


def source_of(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def run_compiler(command: list[str]) -> None:
    """A missing compiler is no student's fault, so that error ends the marking."""
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            timeout=BUILD_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise BuildError(f"it does not compile within {BUILD_SECONDS} seconds") from None
    if done.returncode != 0:
        lines = done.stdout.splitlines()
        causes = [line for line in lines if re.search("[eE]rror:|undefined|multiple def", line)]
        cause = re.sub(r"^/.*?/(?=[^/]*:\d)", "", (causes or lines or ["no message"])[0])
        raise BuildError(f"it does not compile: {cause[:500]}")


def build_native(files: list[Path], work: Path) -> list[str]:
    includes = {f"-I{word(path.parent)}" for path in having(files, ".h", ".hpp")}
    included = re.findall(
        r'#\s*include\s*"(?:.*/)?(.*?)"',
        "\n".join(map(source_of, having(files, *NATIVE_SUFFIXES, ".h", ".hpp"))),
    )
    sources = [path for path in having(files, *NATIVE_SUFFIXES) if path.name not in included]
    objects = []
    for index, source in enumerate(sources):
        compiler = ["cc"] if source.suffix == ".c" else ["c++", "-std=gnu++20", "-xc++"]
        objects.append(word(work / f"{index}.o"))
        run_compiler([*compiler, "-O2", *sorted(includes), "-c", word(source), "-o", objects[-1]])
    linker = "cc" if all(path.suffix == ".c" for path in sources) else "c++"
    run_compiler([linker, *objects, "-lm", "-o", word(work / "program")])
    return [word(work / "program")]


def public_class(source: str) -> str:
    """Of Java; "" if there is none at the top level."""
    code = re.sub(r"""//.*|(?s:/\*.*?\*/)|"(\\.|[^"\n])*"|'(\\.|[^'\n])*'""", "", source)
    for found in re.finditer(
        r"\bpublic\s+(?:\w+\s+)*?(?:class|enum|interface|record)\s+(\w+)", code
    ):
        if code.count("{", 0, found.start()) == code.count("}", 0, found.start()):
            return found[1]
    return ""


def build_java(files: list[Path], work: Path) -> list[str]:
    # javac wants a public class in a file of its name, but a file is often named for its student.
    copies = []
    for index, path in enumerate(
        each for each in having(files, ".java") if each.stem != "module-info"
    ):
        source = source_of(path)
        copies.append(work / str(index) / f"{public_class(source) or path.stem}.java")
        copies[-1].parent.mkdir(exist_ok=True)
        copies[-1].write_text(source, encoding="utf-8")
    classes = work / "classes"
    shutil.rmtree(classes, ignore_errors=True)
    run_compiler(["javac", "-encoding", "UTF-8", "-d", word(classes), *map(word, copies)])
    signature = [b"\0\4main", b"([Ljava/lang/String;)V"]
    starts = [
        path
        for path in sorted(classes.rglob("*.class"))
        if all(part in path.read_bytes() for part in signature)
    ]
    main = choose_main(starts).relative_to(classes).with_suffix("")
    return ["java", "-XX:TieredStopAtLevel=1", "-cp", word(classes), ".".join(main.parts)]


def choose_main(candidates: list[Path]) -> Path:
    named = [path for path in candidates if path.stem.lower() in ("main", "__main__", "index")]
    if len(named or candidates) != 1:
        names = ", ".join(path.name for path in candidates)
        raise BuildError(f"any of {names} could be the program" if names else "it has no main")
    return (named or candidates)[0]


def imports_of(script: Path) -> set[str]:
    """Each part of each name that it imports, without a suffix."""
    if script.suffix.lower() != ".py":
        call = r"""\b(?:from|import|require)\s*\(?\s*["'`](\..*?)["'`]"""
        return {Path(name).stem for name in re.findall(call, source_of(script))}
    try:
        nodes = list(ast.walk(ast.parse(script.read_bytes())))
    except (SyntaxError, ValueError):
        return set(re.findall(r"(?m)^\s*(?:from|import) +(\w+)", source_of(script)))
    names = [node.name for node in nodes if isinstance(node, ast.alias)]
    names += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    return {part for name in names for part in name.split(".")}


def choose_script(scripts: list[Path]) -> Path:
    """Tests and settings aside, the program is the one that no other imports."""
    scripts = [script for script in scripts if not SUPPORTING.search(script.stem)] or scripts
    modules = [script for script in scripts if script.stem != "__init__"] or scripts
    imports = {script: imports_of(script) for script in scripts}

    def is_imported(script: Path) -> bool:
        names = {script.stem, script.parent.name} if script.stem == "index" else {script.stem}
        return any(names & imports[other] for other in scripts if other != script)

    return choose_main([script for script in modules if not is_imported(script)] or modules)


def check_python(script: Path) -> list[str]:
    try:
        compile(script.read_bytes(), script.name, "exec")
    except (SyntaxError, ValueError) as error:
        raise BuildError(f"it does not compile: {error}") from None
    return ["python3", "-B", word(script)]


def check_javascript(script: Path, work: Path) -> list[str]:
    # Node checks a module's syntax only if its name says that it is one.
    is_module = re.search(r"(?m)^(import|export) ", source_of(script))
    work.mkdir(parents=True, exist_ok=True)
    checked = shutil.copyfile(script, work / "module.mjs") if is_module else script
    run_compiler(["node", "--check", word(checked)])
    return ["node", word(script)]


def build(files: list[Path], work: Path) -> list[str]:
    compiled = having(files, *NATIVE_SUFFIXES, ".java")
    scripts = having(files, ".py") or having(files, *JAVASCRIPT_SUFFIXES)
    mains = [path for path in compiled if re.search(r"\bmain\s*\(", source_of(path))]
    if mains and scripts:
        raise BuildError(f"either {mains[0].name} or {scripts[0].name} could be the program")
    if compiled and not scripts:
        work.mkdir(parents=True, exist_ok=True)
        return (build_java if having(files, ".java") else build_native)(files, work)
    if having(scripts, ".py"):
        return check_python(choose_script(scripts))
    if scripts:
        return check_javascript(choose_script(scripts), work)
    return [word(choose_main(executables_among(files)))]


def executables_among(files: list[Path]) -> list[Path]:
    return [path for path in files if os.access(path, os.X_OK)]


def build_entries(folder: Path, work: Path, others: list[Path]) -> list[Entry]:
    """`others` are paths that are no entries, should they lie in the folder."""
    entries: list[Entry] = []
    for path in sorted(folder.iterdir()):
        if is_clutter(path.name) or any(
            other.resolve().is_relative_to(path.resolve()) for other in others
        ):
            continue
        solver = re.sub(r"[,:=\0-\x1f\x7f\ud800-\udfff]|^\s|\s$", "_", path.name[:45])
        while solver.lower() in RESERVED_NAMES or any(solver == each.solver for each in entries):
            solver += "_"
        files = files_of(path)
        entry = Entry(path.name, solver, folder=word(path) if path.is_dir() else "")
        entry.is_program = bool(having(files, *SOURCE_SUFFIXES) or executables_among(files))
        try:
            if not entry.is_program:
                raise BuildError("it has no program in C, C++, Java, Python or JavaScript")
            entry.command = build(files, work / solver)
        except BuildError as error:
            entry.problem = str(error)
            print(f"{path}: {error}", file=sys.stderr)
        entries.append(entry)
    return entries if any(entry.is_program for entry in entries) else []
