"""Runs as much of a file as a call needs, and so leaves its demo out."""

import ast
import builtins
import importlib.util
import os
import signal
import sys
from types import ModuleType
from typing import Any

from stand_ins import WINDOWED, StandIn, Unable, site_value
from statements import IMPORTS, Statement, name_set_by, needed, read_source, split

STATEMENT_SECONDS = 5


def give_up(*_: Any) -> None:
    raise Unable(f"it runs for over {STATEMENT_SECONDS} s")


def imported_modules(tree: ast.AST) -> "set[str]":
    imports = [node for node in ast.walk(tree) if isinstance(node, IMPORTS)]
    names = [each.name for node in imports if isinstance(node, ast.Import) for each in node.names]
    names += [node.module or "" for node in imports if isinstance(node, ast.ImportFrom)]
    return {name.split(".")[0] for name in names} - {""}


class File:
    def __init__(self, path: str) -> None:
        self.path = path
        self.source = read_source(path)
        self.tree = ast.parse(self.source, path)
        self.statements = split(self.tree, path)
        self.problems: "dict[str, str]" = {}  # why a name has no value; "*" stands for any
        sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
        nodes = list(ast.walk(self.tree))
        bound = {*map(name_set_by, nodes), *(n.arg for n in nodes if isinstance(n, ast.arg))}
        # `heapq.heappush(...)` counts as setting `heapq`, which it does not.
        bound -= {name_set_by(node) for node in nodes if isinstance(node, ast.Expr)} - {
            name_set_by(node) for node in nodes if not isinstance(node, ast.Expr)
        }
        free = {node.id for node in nodes if isinstance(node, ast.Name)} - bound
        values = {name: site_value(name) for name in sorted(free - set(dir(builtins)))}
        self.supplied = {name: value for name, value in values.items() if value is not None}
        self.names: "dict[str, Any]" = {}

    def stubbed(self) -> "list[str]":
        return sorted(
            name
            for name in imported_modules(self.tree)
            if name in WINDOWED or name not in sys.modules and not importlib.util.find_spec(name)
        )

    def load(self, wanted: "set[str]") -> "list[Statement]":
        """Starts anew. Gives the statements that it ran."""
        module = sys.modules["searched"] = ModuleType("searched")
        self.names = module.__dict__
        self.names.update(self.supplied, __file__=self.path)
        statements = needed(self.statements, wanted)
        signal.signal(signal.SIGVTALRM, give_up)
        for statement in statements:
            signal.setitimer(signal.ITIMER_VIRTUAL, STATEMENT_SECONDS, 1)
            self.run(statement)
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        return statements

    def run(self, statement: Statement) -> None:
        try:
            exec(statement.code, self.names)
        except BaseException as error:
            if isinstance(statement.node, IMPORTS):
                self.import_stand_ins(statement.node)
            for name in statement.sets:
                cause = f"{type(error).__name__}: {error}"
                self.problems[name] = f"line {statement.node.lineno} cannot run ({cause})"

    def import_stand_ins(self, node: "ast.Import | ast.ImportFrom") -> None:
        for alias in node.names:
            alone = type(node)(
                **{**{key: getattr(node, key) for key in node._fields}, "names": [alias]}
            )
            try:
                exec(Statement(ast.copy_location(alone, node), self.path).code, self.names)
            except BaseException:
                self.names[name_set_by(alias)] = StandIn(getattr(node, "module", "") or alias.name)
