"""Holds the ledger against the rows that the figures really used."""

import ast
from dataclasses import replace

import numpy as np
import pandas as pd

from .._figures.board import Figure
from .._rows.difference import Difference
from .._rows.ledger import Ledger
from .._rows.lineage import tag_of
from .._rows.snapshot import Snapshot
from .._run import Run
from .._script.bindings import lines_of, method, root
from .._script.flow import LEDGER_CALLS
from .._script.watch import EDITING
from .basis import Basis
from .typed import published_arguments

UNNAMED = "The script does not name its cleaned table, so the rows used were worked out from what its figures read."

_QUOTED = 60
_DERIVING = (
    "isna",
    "notna",
    "isnull",
    "notnull",
    "rank",
    "apply",
    "transform",
    "diff",
    "pct_change",
    "cumsum",
    "shift",
)


class Coverage:
    def __init__(self, run: Run) -> None:
        self._run, self._flow, self._watch = run, run.script.flow, run.script.watch
        self._basis = Basis(run.script, run.book)
        self._used = {figure: self._basis.of(published_arguments(figure)) for figure in run.board.figures}

    def settle(self) -> list[str]:
        """Lists in the ledger what a script without `w.cleaned` left out. Returns neutral notes on the rest."""
        notes = []
        for ledger in list(self._run.book.ledgers.values()):
            if ledger.is_cleaned:
                notes += self._after_cleaning(ledger)
            elif ledger.table.order == 0 or self._basis.views(self._all_used(), ledger.table):
                self._infer_cleaned(ledger)
                notes += [UNNAMED] if ledger.table.order == 0 else []
            notes += filter(None, (self._partial(figure, ledger) for figure in self._used))
        return notes + self._blank_keys()

    def _all_used(self) -> list[ast.expr]:
        every = list(self._used.values())
        reading = [sources for sources in every if not sources.is_count]
        return list({node: None for sources in reading or every for node in sources.nodes})

    def _frame(self, node: ast.expr, ledger: Ledger) -> pd.DataFrame | None:
        """What a variable or an `assign` gave, if that is the table and not something of its shape, like `isna()`."""
        views = self._basis.views([node], ledger.table)
        frame = views[0].data if views and (isinstance(node, ast.Name) or method(node) == "assign") else None
        if not isinstance(frame, pd.DataFrame):
            return None
        if not isinstance(node, ast.Name):
            return frame
        values = (binding.value for binding in self._flow.reaching(node) if binding.kind == "assignment")
        return None if any(value and _derives(value, node.id) for value in values) else frame

    def _main_tables(self, ledger: Ledger) -> list[ast.Name]:
        """The variables that held the table on the way to the figures, last assigned first."""
        line = {step: None for node in self._all_used() for step in self._basis.line_of_descent(node)}
        names = [n for n in line if isinstance(n, ast.Name) and self._basis.views([n], ledger.table)]
        names = [name for name in names if self._basis.is_main_table(name)]
        return sorted(names, key=lambda name: -max(b.lines.start for b in self._flow.reaching(name)))

    def _edits(self, ledger: Ledger) -> list[tuple[ast.expr, Difference]]:
        """How the cells that each figure read differ from the ledger's table."""
        found, compared = [], set()
        for node in self._all_used():
            for step in self._basis.line_of_descent(node):
                seen = self._watch.of(step)
                if method(step) in EDITING and seen and seen.effect and not ledger.is_cleaned:
                    found.append((step, seen.effect))
                if (frame := self._frame(step, ledger)) is not None:
                    key = frozenset(self._flow.reaching(step)) if isinstance(step, ast.Name) else step
                    if key not in compared:
                        compared.add(key)
                        found.append((step, ledger.audit(Snapshot.of(frame))))
                    break
        return [(node, difference) for node, difference in found if len(difference.edit.positions)]

    def _lines(self, nodes: list[ast.expr]) -> list[int]:
        inline = (line for node in nodes if not isinstance(node, ast.Name) for line in lines_of(node))
        return sorted({*self._flow.behind(nodes, past_changes=False)[1], *inline})

    def _infer_cleaned(self, ledger: Ledger) -> None:
        nodes = self._all_used()
        views = self._basis.views(nodes, ledger.table)
        used = self._basis.positions(views)
        if used is None:
            self._catch_up_with_variable(ledger)
            return
        edits = self._edits(ledger)
        main = next((name for name in self._main_tables(ledger) if self._frame(name, ledger) is not None), None)
        frame = self._widest(nodes, ledger, len(used)) if main is None else self._frame(main, ledger)
        table = ledger.state if frame is None else ledger.audit(Snapshot.of(frame)).after
        inside = np.isin(table.known_positions, used) | (table.known_positions < 0)
        known = len(ledger.entries)
        whole = inside.all()
        ledger.catch_up(table if whole else table.take(inside), self._lines([main] if main and whole else nodes))
        for node, difference in edits:
            listed = (entry.edit for entry in ledger.entries[known:] if entry.edit)
            if not any(edit.covers(difference.edit) for edit in listed):
                nothing = difference.removed[:0]
                ledger.record(replace(difference, removed=nothing, added=nothing), None, self._lines([node]))

    def _catch_up_with_variable(self, ledger: Ledger) -> None:
        """No figure read the table, so all there is to go by is the variable that the kit last filled."""
        filled = [
            (node.lineno, target.id)
            for node in self._flow.nodes
            if isinstance(node, ast.Assign) and self._flow.callee(node.value) in LEDGER_CALLS
            for target in node.targets
            if isinstance(target, ast.Name)
        ]
        for line, name in sorted(filled, reverse=True):
            frame = self._run.script.variables.get(name)
            if isinstance(frame, pd.DataFrame) and (tag := tag_of(frame.index)) and tag.table is ledger.table:
                ledger.catch_up(Snapshot.of(frame), [line])
                return

    def _widest(self, nodes: list[ast.expr], ledger: Ledger, rows: int) -> pd.DataFrame | None:
        """The nearest table to the figures that holds all their rows, which an inline join may have repeated."""
        steps = (step for node in nodes for step in self._basis.line_of_descent(node))
        for view in self._basis.views(steps, ledger.table):
            if isinstance(view.data, pd.DataFrame) and view.rows >= rows and view.rows != ledger.state.rows:
                return view.data
        return None

    def _after_cleaning(self, ledger: Ledger) -> list[str]:
        notes, explained = [], set()
        code = self._flow.behind(given for figure in self._used for given in published_arguments(figure))[0]
        for node in sorted((n for n in code if isinstance(n, ast.Call)), key=lambda node: node.lineno):
            seen = self._watch.of(node)
            if seen and seen.effect and self._basis.views([node], ledger.table):
                effect = seen.effect
                counts = {
                    "leaves out {}": len(effect.removed),
                    "adds {} by repeating or joining": len(effect.added),
                    "fills in or changes values in {}": len(effect.edit.positions),
                }
                told = [words.format(_rows(count)) for words, count in counts.items() if count]
                explained |= set(counts.values())
                if told:
                    notes.append(f"After cleaning, line {node.end_lineno} of the script {' and '.join(told)}.")
        for name in self._main_tables(ledger):
            missing = ledger.state.rows - self._watch.views(name)[-1].rows
            if missing > 0 and missing not in explained and not explained - {0}:
                notes.append(f"After cleaning, the script leaves out {_rows(missing)} more.")
        for _, difference in self._edits(ledger):
            if (count := len(difference.edit.positions)) not in explained:
                columns = ", ".join(difference.edit.after)
                notes.append(
                    f"Some figures use values of {columns} that differ from the cleaned data in {_rows(count)}."
                )
        return notes

    def _partial(self, figure: Figure, ledger: Ledger) -> str | None:
        """Where a figure could be taken to rest on rows that it does not."""
        nodes, is_count = self._used[figure]
        views = self._basis.views(nodes, ledger.table)
        # An expression in a loop or a helper held other rows for other figures.
        if is_count or not views or len(views) > len(nodes) or (figure.place == "finding" and figure.rows is None):
            return None
        count, total = self._basis.count(views), ledger.state.rows
        name = {"answer": "The answer"}.get(figure.place, f"“{_shortened(figure.name)}”")
        if count is None or count == total or (figure.rows is not None and len(figure.rows) <= count <= total):
            return None
        if count > total:
            return f"{name} rests on {_rows(count)}, and the cleaned data has {total:,}."
        return f"{name} rests on {count:,} of the {_rows(total)}."

    def _blank_keys(self) -> list[str]:
        lines = {line for figure in self._used for line in figure.site.lines}
        return [
            f"Grouping by {' and '.join(grouping.keys) or 'a key'} leaves out {_rows(grouping.lost)} where it is blank."
            for line, grouping in self._run.groupings
            if grouping.lost and line in lines
        ]


def _derives(value: ast.expr, name: str) -> bool:
    is_arithmetic = isinstance(value, ast.BinOp | ast.Compare) or method(value) in _DERIVING
    return is_arithmetic and getattr(root(value), "id", None) != name


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"


def _shortened(text: str) -> str:
    return text if len(text) <= _QUOTED else f"{text[:_QUOTED].rpartition(' ')[0]}…"
