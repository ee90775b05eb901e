"""What a run's figures read of one table."""

import ast
from functools import cached_property

import pandas as pd

from .._figures.board import Figure
from .._rows.difference import Difference
from .._rows.ledger import Ledger
from .._rows.snapshot import Snapshot
from .._run import Run
from .._script.bindings import method, root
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
    def descent(self) -> list[ast.expr]:
        """Every expression that held the table's rows on their way to a figure, nearest first."""
        steps = {step: None for node in self.nodes for step in self.basis.line_of_descent(node)}
        return [step for step in steps if self.views([step])]

    def main_tables(self) -> list[ast.Name]:
        """The variables that held the table itself, last assigned first."""
        names = [step for step in self.descent if isinstance(step, ast.Name) and self.basis.is_main_table(step)]
        return sorted(names, key=lambda name: -max(binding.lines.start for binding in self.flow.reaching(name)))

    def frame(self, node: ast.expr) -> pd.DataFrame | None:
        """What a variable or an `assign` gave, if that is the table and not something of its shape, like `isna()`."""
        frame = next((view.data for view in self.views([node])), None)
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
                if method(step) in EDITING and seen and seen.effect and not self.ledger.is_cleaned:
                    found.append((step, seen.effect))
                if (frame := self.frame(step)) is not None:
                    value = frozenset(self.flow.reaching(step)) if isinstance(step, ast.Name) else step
                    if value not in compared:
                        compared.add(value)
                        found.append((step, self.ledger.audit(Snapshot.of(frame))))
                    break
        return [(node, difference) for node, difference in found if len(difference.edit.positions)]


def _derives(value: ast.expr, name: str) -> bool:
    is_arithmetic = isinstance(value, ast.BinOp | ast.Compare) or method(value) in _DERIVING
    return is_arithmetic and getattr(root(value), "id", None) != name
