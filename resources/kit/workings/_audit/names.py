"""The columns and categories that a script names, which next month's file may no longer bear out."""

import ast
import re
from typing import Any

import pandas as pd

from .._figures.board import Figure
from .._rows.table import Table
from .._script.bindings import arguments, method
from .._script.flow import Flow
from .literals import Literals
from .typed import published_arguments

_SHORTEST_NAME = 3


def relied_on(flow: Flow, tables: list[Table]) -> list[dict[str, Any]]:
    names, expressions = _named(flow, flow.nodes)
    relies = []
    for table in tables:
        columns = [name for name in table.columns if name in names or _is_in(name, expressions)]
        values = {
            column: [
                value for value in table.categories.get(column, ()) if value in names or _is_in(value, expressions)
            ]
            for column in columns
        }
        relies.append({"table": table.name, "columns": columns, "values": {c: v for c, v in values.items() if v}})
    return relies


def typed_names(flow: Flow, literals: Literals, tables: list[Table], figures: list[Figure]) -> list[dict[str, Any]]:
    """Categories in the words of a claim that neither picks them out by name nor states its condition."""
    found = []
    for figure in figures:
        if figure.place == "kpi" or figure.holds is not None:
            continue
        given = published_arguments(figure)[:1]
        words = [value for node in literals.reaching(given) for value in literals.held(node) if isinstance(value, str)]
        picked, expressions = _named(flow, flow.behind(published_arguments(figure))[0])
        index = [other for other in figures if other.place == figure.place].index(figure)
        categories = (name for table in tables for names in table.categories.values() for name in names)
        for name in dict.fromkeys(categories):
            is_typed = len(name) >= _SHORTEST_NAME and _is_in(name, words) and _is_in(name, figure.texts[:1])
            if is_typed and name not in picked and not _is_in(name, expressions):
                found.append(
                    {"text": name, "where": figure.place, "index": None if figure.place == "answer" else index}
                )
    return found


def _named(flow: Flow, nodes: list[ast.AST]) -> tuple[set[str], list[str]]:
    """The words that code uses as names, and the queries and formulas that may hold more."""
    labels = {given for call in flow.calls if flow.is_kit_call(call) for given in arguments(call)}
    methods = {call.func for call in flow.calls}
    names, expressions = set(), []
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in labels:
            names.add(node.value)
            if " ~ " in node.value:
                expressions.append(node.value)
        elif isinstance(node, ast.Attribute) and node not in methods and not hasattr(pd.DataFrame, node.attr):
            if getattr(node.value, "attr", None) not in ("dt", "index"):
                names.add(node.attr)
        elif isinstance(node, ast.Call) and method(node) in ("query", "eval"):
            expressions += map(ast.unparse, node.args)
    return names, expressions


def _is_in(name: str, texts: list[str]) -> bool:
    return any(name in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) for text in texts)
