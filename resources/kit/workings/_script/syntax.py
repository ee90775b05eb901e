"""The parts of an expression."""

import ast
from collections.abc import Sequence


def lines_of(node: ast.stmt | ast.expr) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def receiver(node: ast.AST) -> ast.expr | None:
    """What an attribute, a subscript or a method call is taken from."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return node.func.value
    return node.value if isinstance(node, ast.Attribute | ast.Subscript) else None


def root(node: ast.expr) -> ast.expr:
    while (inner := receiver(node)) is not None:
        node = inner
    return node


def method(node: ast.AST) -> str | None:
    return node.func.attr if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) else None


def arguments(call: ast.Call, but: Sequence[str] = ()) -> list[ast.expr]:
    return [*call.args, *(keyword.value for keyword in call.keywords if keyword.arg not in but)]


def column_named(node: ast.expr) -> str | None:
    """The name in `table.name` or `table["name"]`."""
    if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant):
        return str(node.slice.value)
    return node.attr if isinstance(node, ast.Attribute) else None
