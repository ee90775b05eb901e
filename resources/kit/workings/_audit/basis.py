"""Which of a table's rows a figure was worked out from, found by following the script back from the figure."""

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from .._rows.book import Book
from .._rows.lineage import NOWHERE, Positions, positions_of
from .._rows.table import Table
from .._script.flow import KIT, LEDGER_CALLS
from .._script.script import Script
from .._script.syntax import arguments, method, receiver, root
from .._script.watch import DROPPING, View

_SIZES = ("shape", "size", "empty")
_TOP_FEW = 50
_LAYOUT = ("columns", "dtypes", "dtype", "name")


class Sources(NamedTuple):
    """The last expressions on the way to a figure that still held rows."""

    nodes: list[ast.expr]
    is_count: bool
    """Rows that were only counted, as in "of 1,204 rows", are a figure's sources only if it read no others."""


class Basis:
    def __init__(self, script: Script, book: Book) -> None:
        self._flow, self._watch, self._book = script.flow, script.watch, book

    def of(self, given: Iterable[ast.expr]) -> Sources:
        read: dict[ast.expr, None] = {}
        counted: dict[ast.expr, None] = {}
        visited: set[tuple[ast.AST, bool]] = set()
        waiting: list[tuple[ast.AST, bool]] = [(node, False) for node in given]
        while waiting:
            node, only_counted = step = waiting.pop()
            if step in visited or (isinstance(node, ast.Attribute) and node.attr in _LAYOUT):
                continue
            visited.add(step)
            if not isinstance(node, ast.expr) or not self._watch.views(node):
                is_size = self._flow.callee(node) == "len" or (isinstance(node, ast.Attribute) and node.attr in _SIZES)
                waiting += [(part, is_size and self._holds_rows(part)) for part in self._inputs(node)]
            elif only_counted and isinstance(node, ast.Subscript):
                # Counting the rows that pass a test reads every row.
                waiting.append((node.value, True))
            elif (ranked := self._ranked(node)) is not None:
                waiting.append((ranked, only_counted))
            else:
                (counted if only_counted else read)[node] = None
        return Sources(list(read or counted), is_count=not read)

    def views(self, nodes: Iterable[ast.expr], table: Table) -> list[View]:
        return [view for node in nodes for view in self._watch.views(node) if view.table is table]

    def positions(self, views: list[View]) -> Positions | None:
        """The rows that any of the views held, once each, if all of them still know."""
        if not views or any(view.index is None for view in views):
            return None
        held = np.zeros(views[0].table.rows + 1, bool)
        for view in {id(view.index): view for view in views}.values():
            assert view.index is not None
            positions = positions_of(view.index)
            held[self._book.rows(view.data).positions() if positions is None else positions] = True
        return np.flatnonzero(held[:NOWHERE]).astype(np.int32)

    def count(self, views: list[View]) -> int | None:
        """How many of the table's rows the views cover. Of a large table's views, only the sizes were kept."""
        if (positions := self.positions(views)) is not None:
            return len(positions)
        sizes = {view.rows for view in views}
        return sizes.pop() if len(sizes) == 1 and views[0].rows <= views[0].table.rows else None

    def line_of_descent(self, node: ast.expr) -> list[ast.expr]:
        """`node`, and the tables and columns that it was taken from, back to the ledger."""
        line: dict[ast.expr, None] = {}
        waiting = [node]
        while waiting:
            node = waiting.pop(0)
            if node not in line and self._holds_rows(node):
                line[node] = None
                waiting += self._sources(node)
        return list(line)

    def is_main_table(self, name: ast.expr, visited: frozenset[ast.expr] = frozenset()) -> bool:
        """Whether a variable holds the table itself, however it was cleaned, and not a selection from it."""
        views = self._watch.views(name)
        if not isinstance(name, ast.Name) or not views or name in visited:
            return False
        bindings = self._flow.reaching(name)
        for binding in bindings:
            if binding.kind != "assignment" or binding.value is None:
                continue
            steps = list(self._up_to_variable(binding.value))
            start, is_cleaning = steps[-1], any(self._is_dropping(step) for step in steps)
            is_whole = any(view.rows == views[-1].rows for view in self._watch.views(start))
            if not isinstance(start, ast.Name):
                if is_whole or is_cleaning or len(bindings) > 1:
                    return True
            elif (is_whole or is_cleaning or start.id == name.id) and self.is_main_table(start, visited | {name}):
                return True
        return False

    def _is_dropping(self, node: ast.expr) -> bool:
        return method(node) in DROPPING or self._flow.callee(node) == "pandas.merge"

    def _up_to_variable(self, node: ast.expr) -> Iterator[ast.expr]:
        yield node
        if not isinstance(node, ast.Name) and (sources := self._sources(node)):
            yield from self._up_to_variable(sources[0])

    def _sources(self, node: ast.expr) -> list[ast.expr]:
        """What the rows of `node` were taken from, looking past `.loc`, `.str` and the like."""
        parents = (
            p.value if isinstance(p, ast.Attribute) and not self._holds_rows(p) else p for p in self._parents(node)
        )
        return list(filter(self._holds_rows, parents))

    def _holds_rows(self, node: ast.AST) -> bool:
        return bool(self._watch.views(node))

    def _parents(self, node: ast.expr) -> list[ast.expr]:
        if isinstance(node, ast.Name):
            return self._flow.values(node)
        if isinstance(node, ast.BinOp):
            return [node.left, node.right]
        if isinstance(node, ast.Call) and (self._flow.callee(node) or receiver(node) is None):
            return [] if self._flow.callee(node) in LEDGER_CALLS else list(filter(self._holds_rows, arguments(node)))
        return list(filter(None, [receiver(node)]))

    def _inputs(self, node: ast.AST) -> list[ast.AST]:
        if isinstance(node, ast.Name):
            reads = [read for binding in self._flow.reaching(node) for read in binding.reads]
            return [*reads, *self._flow.values(node)]
        if isinstance(node, ast.Call) and (results := self._flow.results(node)):
            is_watched = all(self._watch.of(result) for result in results)
            return [*results] if is_watched else [*arguments(node), *results]
        return [] if self._flow.callee(node) in LEDGER_CALLS else list(ast.iter_child_nodes(node))

    def _ranked(self, node: ast.expr) -> ast.expr | None:
        """The top few of a table rest on all of it."""
        for step in self.line_of_descent(node):
            source = next(iter(self._sources(step)), None)
            is_end = method(step) in ("head", "tail") or isinstance(getattr(step, "slice", None), ast.Slice)
            is_top = is_end and source is not None and self._is_sorted(source)
            if (is_top or method(step) in ("nlargest", "nsmallest")) and self._watch.views(step)[-1].rows <= _TOP_FEW:
                return None if self._replaces_table(step) else source
        return None

    def _replaces_table(self, step: ast.expr) -> bool:
        """As in `sales = sales.sort_values("date").head(30)`, after which no variable holds the rest."""
        start = root(step)
        for node in self._flow.nodes:
            if isinstance(node, ast.Assign) and step in ast.walk(node.value) and self._holds_rows(node.value):
                return self._flow.dotted(start) == KIT or ast.unparse(start) in map(ast.unparse, node.targets)
        return False

    def _is_sorted(self, node: ast.expr) -> bool:
        return any(method(step) == "sort_values" for step in self.line_of_descent(node)[:3])
