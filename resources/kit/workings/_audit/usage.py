"""What a run's figures read of one table."""

import ast
import re
from collections.abc import Iterable, Iterator
from functools import cached_property

import pandas as pd

from .._figures.board import Figure
from .._rows.difference import Difference
from .._rows.ledger import Ledger
from .._rows.snapshot import Snapshot
from .._run import Run
from .._script.bindings import Binding
from .._script.syntax import column_named, method, root
from .._script.watch import EDITING, View
from .basis import Basis, Sources
from .typed import published_arguments

_TESTS = ("isna", "notna", "isnull", "notnull")
_DERIVING = (*_TESTS, "rank", "apply", "transform", "diff", "pct_change", "cumsum", "shift")


class Usage:
    def __init__(self, run: Run, ledger: Ledger) -> None:
        self.run, self.ledger = run, ledger
        self.flow, self.watch = run.script.flow, run.script.watch
        self.basis = Basis(run.script, run.book)
        self.by_figure: dict[Figure, Sources] = {
            figure: self.basis.of(published_arguments(figure)) for figure in run.board.figures
        }
        every = list(self.by_figure.values())
        reading = [sources for sources in every if not sources.is_count]
        self.nodes = list({node: None for sources in reading or every for node in sources.nodes if self.views([node])})

    def views(self, nodes: list[ast.expr]) -> list[View]:
        return self.basis.views(nodes, self.ledger.table)

    @cached_property
    def code(self) -> list[ast.AST]:
        """All that the figures are computed by."""
        return self.flow.behind(self._published())[0]

    @cached_property
    def calls(self) -> list[ast.Call]:
        return _calls(self.code)

    @cached_property
    def calls_since_cleaning(self) -> list[ast.Call]:
        return _calls(self.flow.behind(self._published(), past_changes=False)[0])

    @cached_property
    def deriving(self) -> dict[ast.Call, tuple[str, ast.expr]]:
        """The calls that edit values on their way into a new column, with that column's name and expression."""
        found = {}
        for name, value in _columns_set(self.flow.nodes):
            for call in _calls(ast.walk(value)) if name not in self.ledger.table.columns else ():
                seen = self.watch.of(call)
                if method(call) in EDITING and seen and seen.effect and name not in seen.effect.edit.after:
                    found[call] = (name, value)
        return {call: column for call, column in found.items() if self.views([call])}

    def reads_column(self, name: str) -> bool:
        written = {n.slice for n in self.flow.nodes if isinstance(n, ast.Subscript) and isinstance(n.ctx, ast.Store)}
        texts = (str(node.value) for node in self.code if isinstance(node, ast.Constant) and node not in written)
        # A text may be a query or a formula.
        is_named = any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) for text in texts)
        return is_named or any(isinstance(node, ast.Attribute) and node.attr == name for node in self.code)

    def has_blanks(self, name: str) -> bool:
        """Whether one of the file's own columns has blanks in the cleaned table."""
        cells = self.ledger.state.columns.get(name)
        return name in self.ledger.file_columns and cells is not None and cells.hasnans

    def _published(self) -> list[ast.expr]:
        return [given for figure in self.by_figure for given in published_arguments(figure)]

    @cached_property
    def descent(self) -> list[ast.expr]:
        """Every expression that held the table's rows on their way to a figure, nearest first."""
        steps = {step: None for node in self.nodes for step in self.basis.line_of_descent(node)}
        return [step for step in steps if self.views([step])]

    def main_tables(self) -> list[ast.Name]:
        """The variables that held the table itself, last assigned first."""
        names = [step for step in self.descent if isinstance(step, ast.Name) and self.basis.is_main_table(step)]
        return sorted(names, key=lambda name: -max(binding.lines.start for binding in self.flow.reaching(name)))

    def nearest_main_tables(self) -> list[ast.Name]:
        """The last such variable on the way to each thing that a figure read. Others may precede the cleaning."""
        main, lines = self.main_tables(), map(self.basis.line_of_descent, self.nodes)
        return list(filter(None, (next((name for name in main if name in line), None) for line in lines)))

    def frame(self, node: ast.expr) -> pd.DataFrame | None:
        """What a variable or an `assign` gave, if that is the table and not something of its shape, like `isna()`."""
        view = next(iter(self.views([node])), None)
        frame = view.data if view else None
        if view and frame is None and isinstance(node, ast.Name) and any(map(_sets_cells, self.flow.reaching(node))):
            # No copy of a large table was kept, but what the variable still holds shows what was written to it.
            frame = view.original()
        if not isinstance(frame, pd.DataFrame):
            return None
        if not isinstance(node, ast.Name):
            return frame if method(node) == "assign" else None
        values = (binding.value for binding in self.flow.reaching(node) if binding.kind == "assignment")
        return None if any(value and _derives(value, node.id) for value in values) else frame

    def edits(self) -> list[tuple[ast.expr, Difference]]:
        """Where the cells that the figures read differ from the ledger's table, and how."""
        found, compared = [], set()
        for node in self.nodes:
            for step in self.basis.line_of_descent(node):
                seen = self.watch.of(step)
                is_edit = method(step) in EDITING and step not in self.deriving and not self.ledger.is_cleaned
                if is_edit and seen and seen.effect:
                    found.append((step, seen.effect))
                if (frame := self.frame(step)) is not None:
                    value = frozenset(self.flow.reaching(step)) if isinstance(step, ast.Name) else step
                    if value not in compared:
                        compared.add(value)
                        found.append((step, self.ledger.audit(Snapshot.of(frame))))
                    break
        return [(node, difference) for node, difference in found if len(difference.edit.positions)]


def _calls(nodes: Iterable[ast.AST]) -> list[ast.Call]:
    return sorted((node for node in nodes if isinstance(node, ast.Call)), key=lambda node: node.lineno)


def _columns_set(nodes: list[ast.AST]) -> Iterator[tuple[str, ast.expr]]:
    """Each `table["name"] = value` and `assign(name=value)`."""
    for node in nodes:
        if isinstance(node, ast.Assign) and (name := column_named(node.targets[0])):
            yield name, node.value
        elif isinstance(node, ast.Call) and method(node) == "assign":
            yield from ((keyword.arg, keyword.value) for keyword in node.keywords if keyword.arg)


def _sets_cells(binding: Binding) -> bool:
    return binding.kind == "update" or (binding.value is not None and method(binding.value) == "assign")


def _derives(value: ast.expr, name: str) -> bool:
    is_arithmetic = isinstance(value, ast.BinOp | ast.Compare) or method(value) in _DERIVING
    return is_arithmetic and getattr(root(value), "id", None) != name
