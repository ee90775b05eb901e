"""The changes to one table. Every count comes from comparing snapshots, never from the script."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
import pandas as pd

from .._errors import KitError
from .difference import Difference, Edit, compare
from .lineage import NOWHERE, Mask, Positions
from .snapshot import Snapshot
from .table import Table

Kind = Literal["removed", "added", "edited", "kept"]


@dataclass
class Step:
    """A call of `w.change` or `w.kept`."""

    id: str
    text: str
    lines: list[int]
    off: bool = False


@dataclass(eq=False)
class Entry:
    table: Table
    kind: Kind
    positions: Positions
    step: Step | None
    """None for what the audit found."""
    lines: list[int] = field(default_factory=list)
    edit: Edit | None = None


class Ledger:
    """Invariant: `state.rows` = the table's rows - removed + added, over entries that are switched on."""

    def __init__(self, table: Table, entries: list[Entry]) -> None:
        self.table = table
        self.entries = entries
        """Shared by all tables, so that it keeps the script's order."""
        self.state = Snapshot.of(table.read())
        self.is_cleaned = False
        # Only cells that came from the file are audited: a column that the script adds is its own.
        self.file_columns = set(table.columns)
        # Rows that went unlisted may come back, as when a table is split, mended and joined up again.
        self._away: list[tuple[Entry, Snapshot]] = []
        self._last_step: list[Entry] = []

    def change(self, step: Step, before: Snapshot | None, after: Snapshot, unlisted_lines: list[int]) -> None:
        """Without `before`, the step is all that happened since the ledger last saw the table."""
        if before is not None:
            self.catch_up(before, unlisted_lines)
        difference = compare(self.state, after)
        entries = self.record(difference, step, step.lines)
        if not step.off:
            self._advance(difference)
            self._last_step = entries

    def catch_up(self, now: Snapshot, lines: list[int]) -> None:
        """Lists whatever the script did without saying so."""
        self._welcome_back(now)
        difference = self.audit(now)
        self._refuse_if_undone(difference)
        for entry in self.record(difference, None, lines):
            if entry.kind == "removed":
                self._away.append((entry, self.state.take(difference.gone)))
        self._advance(difference)

    def audit(self, now: Snapshot) -> Difference:
        columns = {name: cells for name, cells in self.state.columns.items() if name in self.file_columns}
        return compare(replace(self.state, columns=columns), now)

    def _advance(self, difference: Difference) -> None:
        self.state = difference.after
        self.file_columns |= {new for old, new in difference.names.items() if old in self.file_columns}

    def record(self, difference: Difference, step: Step | None, lines: list[int]) -> list[Entry]:
        found = [
            Entry(self.table, "removed", difference.removed, step, lines),
            Entry(self.table, "added", difference.added, step, lines),
            Entry(self.table, "edited", difference.edit.positions, step, lines, difference.edit),
        ]
        found = [entry for entry in found if len(entry.positions)]
        self.entries += found
        return found

    def _refuse_if_undone(self, difference: Difference) -> None:
        """A ledger must not list a change that the numbers do not rest on."""
        # Rows that a step added may well be dropped again by a later one.
        entries = [entry for entry in self._last_step if entry.kind != "added"]
        step = entries[0].step if entries else None
        if step is not None and all(_undoes(difference, entry, self.state) for entry in entries):
            raise thrown_away(step.text, step.lines[-1] if step.lines else None)

    def _welcome_back(self, now: Snapshot) -> None:
        if not self._away:
            return
        parts = [self.state, *(rows for _, rows in self._away)]
        held = now.positions if now.positions is not None else compare(_stacked(parts), now).after.known_positions
        held = np.setdiff1d(held, np.append(self.state.known_positions, NOWHERE))
        parts = [self.state]
        for place, (entry, rows) in enumerate(self._away):
            back: Mask = np.isin(rows.known_positions, held)
            if back.any():
                parts.append(rows.take(back))
                entry.positions = entry.positions[~back]
                self._away[place] = (entry, rows.take(~back))
        if len(parts) > 1:
            self.state = _stacked(parts)


def thrown_away(step: str, line: int | None) -> KitError:
    return KitError(
        f"The result of the change “{step}” is thrown away, so the numbers do not rest on it. "
        "Go on with the table that w.change returns: table = w.change(…). "
        "Rows that only some figures leave out are selected after w.cleaned, with no w.change.",
        line,
    )


def _undoes(difference: Difference, entry: Entry, state: Snapshot) -> bool:
    if entry.edit is None:
        is_back = len(difference.added) >= len(entry.positions) and np.isin(entry.positions, difference.added).all()
        # A join may add copies of a row that lost only some of its copies.
        return bool(is_back and not np.isin(entry.positions, state.known_positions).all())
    later = difference.edit
    return np.array_equal(entry.positions, later.positions) and all(
        name in later.after and cells.equals(later.after[name]) for name, cells in entry.edit.before.items()
    )


def _stacked(parts: list[Snapshot]) -> Snapshot:
    """In the columns that all parts have."""
    names = [name for name in parts[0].columns if all(name in part.columns for part in parts)]
    columns = {name: pd.concat([part.columns[name] for part in parts], ignore_index=True) for name in names}
    positions = np.concatenate([part.known_positions for part in parts])
    return Snapshot(columns, len(positions), positions)
