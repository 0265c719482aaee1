"""The functions that a file offers, from its text alone."""

import ast
import builtins
from typing import Any, Iterator

from statements import Statement, needed, root_name


def parameters(node: "ast.FunctionDef | None", is_method: bool) -> "list[Any]":
    if not node:
        return []
    given = [*node.args.posonlyargs, *node.args.args]
    required = len(given) - len(node.args.defaults)
    first = is_method and "staticmethod" not in map(root_name, node.decorator_list)
    return [{"name": each.arg, "optional": i >= required} for i, each in enumerate(given)][first:]


def constructor(node: ast.ClassDef) -> "list[Any]":
    for member in node.body:
        if isinstance(member, ast.FunctionDef) and member.name == "__init__":
            return parameters(member, True)
    fields = [member for member in node.body if isinstance(member, ast.AnnAssign)]
    return [{"name": root_name(each.target), "optional": bool(each.value)} for each in fields]


def values_of(statement: Statement) -> "Iterator[tuple[str, str]]":
    """Each name that it assigns, with the text of the value."""
    node = statement.node
    if isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value:
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            if isinstance(target, ast.Name):
                yield target.id, ast.unparse(node.value)
            elif isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                yield from zip(map(root_name, target.elts), map(ast.unparse, node.value.elts))


def variables(statements: "list[Statement]", name: str) -> "dict[str, str]":
    """The file's variables that a function uses, with their values where the file has them."""
    used = needed(statements, {name})
    fixed = {name for each in statements if each.defines or each.imports for name in each.sets}
    read = {name for each in used if each.defines for name in each.reads}
    values = dict(pair for each in statements for pair in values_of(each))
    assigned = {name for each in statements for name in each.sets}
    return {
        name: values.get(name, "")[:200]
        for name in sorted(read - fixed)
        if name in assigned or not hasattr(builtins, name)
    }


def describe(statements: "list[Statement]") -> "Iterator[Any]":
    for node in (each.node for each in statements):
        if isinstance(node, ast.FunctionDef):
            yield {
                "name": node.name,
                "parameters": parameters(node, False),
                "variables": variables(statements, node.name),
            }
        elif isinstance(node, ast.ClassDef):
            owner = {"class": node.name, "constructor": constructor(node)}
            used = variables(statements, node.name)
            yield owner
            for each in node.body:
                if isinstance(each, ast.FunctionDef) and not each.name.startswith("__"):
                    method = {"name": each.name, "parameters": parameters(each, True)}
                    yield {**owner, **method, "variables": used}
