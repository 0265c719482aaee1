"""A file as its top-level statements, each with the names that it needs and those that it sets."""

import __future__

import ast
import dis
import json
import re
import tokenize
from types import CodeType
from typing import Any, Iterator

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
SETS_UP = re.compile("init|set_?up|build|precompute", re.IGNORECASE)


def read_source(path: str) -> str:
    if not path.lower().endswith(".ipynb"):
        with tokenize.open(path) as file:
            return file.read()
    with open(path, encoding="utf-8-sig") as file:
        cells = ["".join(c["source"]) for c in json.load(file)["cells"] if c["cell_type"] == "code"]
    # A notebook's own commands are no Python, and nor is a cell that was left half written.
    cells = [re.sub(r"(?m)^(\s*)(?:%+|!)[a-z].*", r"\1pass", cell) for cell in cells]
    return "\n".join(filter(is_python, cells))


def is_python(text: str) -> bool:
    try:
        return bool(ast.parse(text))
    except SyntaxError:
        return False


def global_names(code: CodeType, *operations: str) -> "set[str]":
    names = {each.argval for each in dis.get_instructions(code) if each.opname in operations}
    for inner in code.co_consts:
        names |= global_names(inner, *operations) if isinstance(inner, CodeType) else set()
    return names


def names_read(code: CodeType) -> "set[str]":
    return global_names(code, "LOAD_NAME", "LOAD_GLOBAL")


def outer_nodes(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, (*DEFINITIONS, ast.Lambda, ast.comprehension)):
        for child in ast.iter_child_nodes(node):
            yield from outer_nodes(child)


def root_name(node: ast.AST) -> str:
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def name_set_by(node: ast.AST) -> str:
    if isinstance(node, DEFINITIONS):
        return node.name
    if isinstance(node, ast.alias):
        return node.asname or node.name.split(".")[0]
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        method = node.value.func
        return root_name(method) if isinstance(method, ast.Attribute) else ""
    return root_name(node) if isinstance(getattr(node, "ctx", None), ast.Store) else ""


class Statement:
    def __init__(self, node: ast.stmt, path: str) -> None:
        self.node = node
        # Annotations are left unread, as they may name what only a site has.
        flags = __future__.annotations.compiler_flag
        self.code = compile(ast.Module([node], []), path, "exec", flags, dont_inherit=True)
        self.reads = names_read(self.code)
        self.sets = set(map(name_set_by, outer_nodes(node))) - {""}
        self.defines = isinstance(node, DEFINITIONS)
        self.imports = any(isinstance(each, IMPORTS) for each in outer_nodes(node))


def unguarded(nodes: "list[ast.stmt]") -> Iterator[ast.stmt]:
    """A search may use what is set under `if __name__ == "__main__"`."""
    for node in nodes:
        if isinstance(node, ast.If) and "'__name__'" in ast.dump(node.test):
            yield from node.body
        elif not (isinstance(node, ast.ImportFrom) and node.module == "__future__"):
            yield node


def split(tree: ast.Module, path: str) -> "list[Statement]":
    statements = [Statement(node, path) for node in unguarded(tree.body)]
    definitions = {name: each for each in statements if each.defines for name in each.sets}
    for each in statements:
        call: Any = each.node.value if isinstance(each.node, ast.Expr) else None
        name = root_name(call.func) if isinstance(call, ast.Call) else ""
        if name in definitions and SETS_UP.search(name):
            each.sets |= global_names(definitions[name].code, "STORE_GLOBAL", "LOAD_GLOBAL")
            each.sets -= definitions.keys()
    return statements


def needed(
    statements: "list[Statement]", names: "set[str]", held: "frozenset[str]" = frozenset()
) -> "list[Statement]":
    """Those that the names depend on. `held` names get their values from elsewhere."""
    searches = {name for each in statements if each.defines for name in each.sets & names}
    wanted = (names | {"sys", "*"}) - held
    chosen: "set[Statement]" = set()
    while True:
        more = {each for each in statements if each.sets & wanted} - chosen
        # What calls the search is a demo, and what fills a held name would spoil it.
        more = {
            each
            for each in more
            if each.defines
            or isinstance(each.node, ast.Assign)
            and not is_demo(each, searches)
            or not (each.sets & held or each.reads & searches)
        }
        if not more:
            return [each for each in statements if each in chosen]
        chosen |= more
        wanted |= {name for each in more for name in each.reads} - held


def is_demo(statement: Statement, searches: "set[str]") -> bool:
    """It calls one of those by name. A class may be called for a constant."""
    calls = [each for each in ast.walk(statement.node) if isinstance(each, ast.Call)]
    return any(name in searches and not name[0].isupper() for name in map(called_name, calls))


def called_name(call: ast.Call) -> str:
    return root_name(call.func)
