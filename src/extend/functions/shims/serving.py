"""Calls a function in the user's file for each case. caller.c is the other end."""

import ast
import importlib
import io
import json
import opcode
import os
import re
import sys
import time
import warnings
from typing import Any, Callable

from describing import describe
from loading import File
from parts import parts_of
from stand_ins import Unable, WindowFinder
from statements import names_read, needed

MOST_PRINTED = 1 << 19
GIVEN = (
    "grid, start, goal, width, height, walls, fenced_walls, afresh, with_ends, walled, with_fields"
)
OVER_NONE = "'NoneType' object (is not subscriptable|has no attribute)"
SYMBOLS = {"true": True, "false": False, "null": None, "space": " ", "comma": ",", "none": 1}


class Printed(io.StringIO):
    """Keeps the end of what is printed."""

    def write(self, text: str) -> int:
        if self.tell() > 2 * MOST_PRINTED:
            super().write(self.take())
        return super().write(text)

    def take(self) -> str:
        text = self.getvalue()[-MOST_PRINTED:]
        self.seek(0)
        self.truncate()
        return text

    def reconfigure(self, **_: Any) -> None:
        pass


def cell_value(symbol: str) -> Any:
    for kind in (int, float):
        try:
            return kind(symbol)
        except ValueError:
            pass
    return SYMBOLS.get(symbol, symbol.strip('"'))


def with_fields(instance: Any, **fields: Any) -> Any:
    for name, value in fields.items():
        setattr(instance, name, value)
    return instance


class Server:
    def __init__(self, file: File, printed: Printed) -> None:
        self.file = file
        self.printed = printed

    def on_describe(self, _: Any) -> Any:
        return {"functions": list(describe(self.file.statements)), "source": self.file.source}

    def on_call(self, message: Any) -> Any:
        self.reading = message
        self.wall, self.free = cell_value(message["wall"]), cell_value(message["free"])
        if not message["anew"]:
            return {"ready": True}
        ast.parse(message["call"], "the call", "eval")
        code = compile(f"lambda {GIVEN}: ({message['call']}\n)", "the call", "eval")
        self.wanted = names_read(code)
        self.uses_walls = "walls" in message["call"]
        self.plans: "dict[frozenset[str], Any]" = {}
        ran = self.file.load(self.wanted)
        for name in self.wanted & {"numpy", "np"} - self.file.names.keys():
            self.file.names[name] = importlib.import_module("numpy")
        self.call: Callable[..., Any] = eval(code, self.file.names)
        self.printed.take()
        return {
            "code": "\n".join(ast.unparse(each.node) for each in ran),
            "stubbed": self.file.stubbed(),
            "supplied": list(self.file.supplied),
            "interpreter": sys.executable,
        }

    def on_board(self, board: Any) -> None:
        self.width, self.height = board["width"], board["height"]
        is_small = self.width and self.width * self.height <= 1 << 24
        self.rows = board["rows"] or (["." * self.width] * self.height if is_small else [])
        wall, free = self.wall, self.free
        self.grid = [[wall if cell == "#" else free for cell in row] for row in self.rows]
        if "costs" in board:
            self.grid = [[cost or wall for cost in row] for row in board["costs"]]

    def point(self, x: int, y: int) -> "tuple[int, int]":
        origin = int(self.reading["origin"])
        x, y = x + origin, y + origin
        return (x, y) if self.reading["points"] == "xy" else (y, x)

    def afresh(self, **held: Any) -> None:
        key = frozenset(held)
        if key not in self.plans:
            plan = needed(self.file.statements, self.wanted, key)
            self.plans[key] = [each for each in plan if not each.imports]
        self.file.names.update(held)
        for statement in self.plans[key]:
            self.file.run(statement)
            self.file.names.update(held)

    def with_ends(self, grid: Any, start: Any, goal: Any) -> Any:
        if self.case["start"] == self.case["goal"]:
            raise Unable("one cell cannot hold the marks of both ends")
        for (x, y), mark in [(self.case["start"], start), (self.case["goal"], goal)]:
            grid[y][x] = mark
        return grid

    def walled(self, grid: Any) -> Any:
        rows = [[self.wall] * self.width, *grid, [self.wall] * self.width]
        return [[self.wall, *row, self.wall] for row in rows]

    def fence(self) -> "list[tuple[int, int]]":
        """The cells round the board, too deep for a knight to leap."""
        rows = range(-2, self.height + 2) if "fenced_walls" in self.reading["call"] else []
        cells = ((x, y) for y in rows for x in range(-2, self.width + 2))
        return [
            self.point(x, y) for x, y in cells if not (0 <= x < self.width and 0 <= y < self.height)
        ]

    def on_case(self, case: Any) -> Any:
        self.case = case
        rows = enumerate(self.rows if self.uses_walls else [])
        walls = [self.point(x, y) for y, row in rows for x, cell in enumerate(row) if cell == "#"]
        grid = [row[:] for row in self.grid]
        start, goal = self.point(*case["start"]), self.point(*case["goal"])
        helpers = walls + self.fence(), self.afresh, self.with_ends, self.walled, with_fields
        began = time.perf_counter_ns()
        try:
            value = self.call(grid, start, goal, self.width, self.height, walls, *helpers)
            time_ns = time.perf_counter_ns() - began
            reply: Any = {"parts": dict(parts_of(value, goal)), "time_ns": time_ns}
            if not reply["parts"]:
                reply["returned"] = repr(value)[:100]
        except BaseException as error:
            reply = self.reply_to(error)
        return {**reply, "printed": self.printed.take()}

    def reply_to(self, error: BaseException) -> Any:
        problems = self.file.problems
        if isinstance(error, NameError):
            name = (str(error).split("'") + [""])[1]
            if name in problems or "*" in problems:
                cause = problems.get(name) or problems["*"]
                remedy = f"; start the call with `afresh({name}=VALUE) or`" * (name in problems)
                return {"unable": f"{name} has no value: {cause}{remedy}"}
        if isinstance(error, (Unable, ImportError)):
            return {"unable": str(error)}
        if isinstance(error, EOFError):
            return {"unable": "the function itself asks for input"}
        place, is_explicit, is_in_call, step = "", False, False, error.__traceback__
        while step:
            code = step.tb_frame.f_code
            is_in_call = code.co_filename == "the call"
            is_explicit = code.co_filename == self.file.path
            if is_explicit:
                place = f", at {os.path.basename(code.co_filename)}:{step.tb_lineno}"
                is_explicit = opcode.opname[code.co_code[step.tb_lasti]] == "RAISE_VARARGS"
            step = step.tb_next
        is_slip = isinstance(error, (AssertionError, NotImplementedError))
        if is_explicit and not is_slip or isinstance(error, SystemExit):
            return {"parts": {"whole": None}}
        last_line = f"{type(error).__name__}: {error}".strip().splitlines()[-1]
        # A call such as `search(...)[0]` trips over the None that says there is no path.
        if is_in_call and re.search(OVER_NONE, last_line):
            return {"parts": {"whole": None}}
        place = ", in the call and not in the file" if is_in_call else place
        return {"error": last_line[:300] + place}


def main(path: str) -> None:
    sys.stdout = sys.stderr = printed = Printed()
    sys.argv = [path]
    sys.meta_path.insert(0, WindowFinder())
    # Before 3.11 each call takes room on the machine's stack too.
    sys.setrecursionlimit(200000 if sys.version_info >= (3, 11) else 15000)
    warnings.simplefilter("ignore")
    setattr(time, "sleep", lambda _: None)
    server = None
    for line in open(3, encoding="utf-8"):
        message = json.loads(line)
        try:
            server = server or Server(File(path), printed)
            reply = getattr(server, "on_" + message["type"])(message)
        except SyntaxError as error:
            name = os.path.basename(error.filename or path)
            reply = {"unable": f"{name}:{error.lineno}: it is not Python 3: {error.msg}"}
        except Exception as error:
            reply = {"unable": f"it cannot be loaded: {type(error).__name__}: {error}"}
        data = json.dumps(reply).encode() + b"\n" if reply else b""
        while data:
            data = data[os.write(4, data) :]
    os._exit(0)
