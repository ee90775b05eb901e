"""The ledgers of all the tables in a run."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype

from .._errors import KitError
from .cells import unused_name
from .changes import change_id, part_id
from .difference import Difference, compare
from .ledger import Entry, Ledger, Step
from .lineage import Data, Positions, positions_of, renumbered, tag_of
from .snapshot import Snapshot
from .table import Table


@dataclass
class Rows:
    """Some rows of a table."""

    table: Table
    index: "pd.Index[Any]"

    def __len__(self) -> int:
        return len(self.index)

    def is_same(self, other: "Rows") -> bool:
        return self.index.name is other.index.name and self.index.equals(other.index)

    def positions(self) -> Positions:
        positions = positions_of(self.index)
        assert positions is not None
        return positions


class Book:
    def __init__(self, tables: list[Table], off: Collection[str]) -> None:
        self.tables = tables
        self.ledgers: dict[Table, Ledger] = {}
        self.entries: list[Entry] = []
        self.steps: dict[str, Step] = {}
        self.off = set(off)
        self._left_out: dict[Table, Positions] = {}

    def table(self, name: str | None) -> Table:
        if name is None and self.tables:
            return self.tables[0]
        wanted = str(name)
        for spelling in (wanted, wanted.rpartition(".")[0]):
            for fold in (str, str.casefold):
                if found := [table for table in self.tables if fold(table.name) == fold(spelling)]:
                    return found[0]
        names = ", ".join(f"“{table.name}”" for table in self.tables) or "none"
        raise KitError(f"There is no table called “{name}”. The tables are: {names}.")

    def ledger(self, table: Table) -> Ledger:
        if table not in self.ledgers:
            self.ledgers[table] = Ledger(table, self.entries)
            self._apply_listed(self.ledgers[table])
        return self.ledgers[table]

    def load(self, name: str | None) -> pd.DataFrame:
        table = self.table(name)
        if table in self.ledgers:
            left_out = self._left_out.get(table)
            return table.read() if left_out is None else table.read().drop(left_out).reset_index(drop=True)
        state = self.ledger(table).state
        return state.frame().set_axis(renumbered(table, state.known_positions) if table.listed else table.index())

    def _apply_listed(self, ledger: Ledger) -> None:
        table = ledger.table
        for listed in table.listed:
            step, positions = self.step(listed["step"], listed["id"], []), np.array(listed["positions"], np.int32)
            if listed["kind"] == "kept":
                self.keep(step, Rows(table, renumbered(table, positions)))
                continue
            ledger.change(step, None, ledger.state.take(~np.isin(ledger.state.known_positions, positions)), [])
            if not step.off:
                self._left_out[table] = np.union1d(self._left_out.get(table, positions), positions)

    def table_of(self, data: Data) -> Table:
        """A frame that was built anew belongs to the table whose columns it shares."""
        if (tag := tag_of(data.index)) is not None:
            return tag.table
        names = set(Snapshot.of(data).columns)
        return max(self.ledgers or self.tables, key=lambda table: len(names.intersection(table.columns)))

    def step(self, text: str, given_id: str | None, lines: list[int]) -> Step:
        name = unused_name(change_id(text) if given_id is None else str(given_id), self.steps)
        off = not self.off.isdisjoint([name, part_id(name, "added"), part_id(name, "edited")])
        self.steps[name] = Step(name, text, lines, off)
        return self.steps[name]

    def change(self, step: Step, before: Data, after: Data, unlisted_lines: list[int]) -> Data:
        table = self.table_of(before if tag_of(after.index) is None else after)
        ledger = self.ledger(table)
        # Edited in place, or joined to an earlier table: the ledger alone still has the earlier rows.
        has_before = before is not after and self.table_of(before) is table
        ledger.change(step, _in_table(before, ledger) if has_before else None, _in_table(after, ledger), unlisted_lines)
        ledger.is_cleaned = False
        if not step.off:
            is_lost = tag_of(after.index) is None and _is_numbered(after)
            return after.set_axis(renumbered(table, ledger.state.known_positions)) if is_lost else after
        if before is after:
            return ledger.state.frame().set_axis(renumbered(table, ledger.state.known_positions))
        return before

    def keep(self, step: Step, rows: Rows) -> None:
        step.off = False
        self.entries.append(Entry(rows.table, "kept", rows.positions(), step, step.lines))

    def clean(self, data: Data, unlisted_lines: list[int]) -> None:
        ledger, now = self.ledger(self.table_of(data)), Snapshot.of(data)
        if tag_of(data.index) is None and now.rows < ledger.state.rows / 2 and not _are_own_rows(ledger.audit(now)):
            raise KitError("w.cleaned takes the table's own rows, not a summary. Group or reshape after it.")
        ledger.catch_up(now, unlisted_lines)
        ledger.is_cleaned = True

    def recognise(self, frame: pd.DataFrame) -> None:
        """Gives row identity back to a frame that was built anew from a table's rows."""
        ledger = self.ledgers.get(self.table_of(frame)) if _is_numbered(frame) else None
        if ledger is not None and frame.columns.isin(ledger.table.columns).sum() > len(ledger.table.columns) / 2:
            difference = ledger.audit(Snapshot.of(frame))
            if _are_own_rows(difference):
                frame.index = renumbered(ledger.table, difference.after.known_positions)

    def is_cleaned(self, table: Table) -> bool:
        return table in self.ledgers and self.ledgers[table].is_cleaned

    def rows(self, given: object, picks: bool = False) -> Rows:
        """From a table, a column, or a test that picks rows. With `picks`, a true/false column is such a test."""
        if isinstance(given, pd.Index):
            given = pd.DataFrame(index=given)
        elif isinstance(given, pd.Series) and is_bool_dtype(given) and (picks or not self._is_column(given)):
            given = given[given]
        if not isinstance(given, pd.DataFrame | pd.Series):
            raise KitError(f"Rows are given as a table, such as sales[sales.total > 0], not a {type(given).__name__}.")
        table, tag = self.table_of(given), tag_of(given.index)
        if tag is not None and not tag.is_column and given.index.dtype == np.int64:
            return Rows(table, given.index)
        now = Snapshot.of(given)
        placed = now if now.positions is not None else compare(self.ledger(table).state, now).after
        return Rows(table, renumbered(table, placed.known_positions))

    def _is_column(self, values: "pd.Series[Any]") -> bool:
        ledger = self.ledgers.get(self.table_of(values))
        column = None if ledger is None else ledger.state.columns.get(str(values.name))
        return column is not None and is_bool_dtype(column)

    def rows_used(self) -> int:
        first = self.tables[0]
        return self.ledgers[first].state.rows if first in self.ledgers else first.rows


def _in_table(data: Data, ledger: Ledger) -> Snapshot:
    """A change to one whole column is a change to the table, whose other columns stay as they were."""
    now = Snapshot.of(data)
    if (
        isinstance(data, pd.Series)
        and now.positions is not None
        and np.array_equal(now.positions, ledger.state.known_positions)
    ):
        now.columns = ledger.state.columns | now.columns
    return now


def _is_numbered(data: Data) -> bool:
    return data.index.name is None and data.index.equals(pd.RangeIndex(len(data)))


def _are_own_rows(difference: Difference) -> bool:
    """As against a summary, whose rows resemble none of the table's."""
    return len(difference.added) + len(difference.edit.positions) <= difference.after.rows / 2
