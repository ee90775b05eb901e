"""What differs between two snapshots of a table."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from .cells import Column, at, differs, is_shared
from .lineage import NOWHERE, Mask, Positions, pick
from .matching import match
from .renaming import pair_columns
from .snapshot import Snapshot

SHOWN_ROWS = 10_000
"""How many of the rows behind a change or a figure are kept for the user to open."""

_BLOCK = 500_000


@dataclass
class Edit:
    """Rows with changed cells. `before` and `after` hold the first of them, in the columns touched."""

    positions: Positions
    before: dict[str, Column]
    after: dict[str, Column]

    def covers(self, other: "Edit") -> bool:
        return other.after.keys() <= self.after.keys() and bool(np.isin(other.positions, self.positions).all())


@dataclass
class Difference:
    after: Snapshot
    """The later snapshot, with its positions worked out if it had lost them."""
    gone: Mask
    """Over the earlier snapshot's rows."""
    removed: Positions
    added: Positions
    edit: Edit
    names: dict[str, str]
    """The later name of each earlier column that is still there."""


def compare(before: Snapshot, after: Snapshot) -> Difference:
    """`before` must know its positions. Order, names, types and added or dropped columns do not count."""
    difference = _measure(before, after, _partners(before, after))
    if after.positions is not None and _looks_mislabelled(difference):
        by_content = compare(before, replace(after, positions=None))
        return min(difference, by_content, key=_size)
    return difference


def _looks_mislabelled(difference: Difference) -> bool:
    """As after `frame.index += 1`, which keeps the index's name and changes its meaning."""
    edit, after = difference.edit, difference.after
    return len(edit.positions) > after.rows / 2 and len(edit.after) > max(1, len(after.columns) / 2)


def _size(difference: Difference) -> int:
    return len(difference.removed) + len(difference.added) + len(difference.edit.positions)


def _partners(before: Snapshot, after: Snapshot) -> Positions:
    """For each later row, the earlier row that it is, or `NOWHERE`."""
    old, new = before.known_positions, after.positions
    if new is None:
        partner = match(_alike(before, after), np.zeros_like(old), np.zeros(after.rows, np.int32))
        in_order = np.arange(after.rows, dtype=np.int32)
        unmoved = before.rows == after.rows and np.all((partner == in_order) | (partner == NOWHERE))
        return in_order if unmoved else partner
    if np.array_equal(old, new):
        return np.arange(after.rows, dtype=np.int32)
    # The last slot stands for NOWHERE.
    slots = max(old.max(initial=0), new.max(initial=0)) + 2
    row_at = np.full(slots, NOWHERE, np.int32)
    row_at[old] = np.arange(before.rows, dtype=np.int32)
    partner = row_at[new]
    unsure = _repeated(old, slots) | _repeated(new, slots)
    unsure[NOWHERE] = True
    if unsure[new].any():
        earlier, later = np.flatnonzero(unsure[old]).astype(np.int32), unsure[new]
        partner[later] = pick(earlier, _among_repeats(before.take(earlier), after.take(later)))
    return partner


def _repeated(positions: Positions, slots: int) -> Mask:
    repeated = np.zeros(slots, bool)
    if not _is_rising(positions):
        ordered = np.sort(positions)
        repeated[ordered[1:][ordered[1:] == ordered[:-1]]] = True
    return repeated


def _among_repeats(before: Snapshot, after: Snapshot) -> Positions:
    """Pairs the copies that a join made of one row: by their cells, and those left over in turn."""
    old, new = before.known_positions, after.known_positions
    partner = match(_alike(before, after), old, new)
    free = np.setdiff1d(np.arange(before.rows, dtype=np.int32), partner)
    left = (partner == NOWHERE) & (new != NOWHERE)
    partner[left] = pick(free, match([], old[free], new[left]))
    return partner


def _alike(before: Snapshot, after: Snapshot) -> list[tuple[Column, Column]]:
    """Columns to match rows on: those of the same name or, if all were renamed, the same place."""
    shared = [(old, after.columns[name]) for name, old in before.columns.items() if name in after.columns]
    return shared or list(zip(before.columns.values(), after.columns.values(), strict=False))


def _measure(before: Snapshot, after: Snapshot, partner: Positions) -> Difference:
    paired = partner != NOWHERE
    old_rows, new_rows = partner, np.arange(after.rows, dtype=np.int32)
    if not paired.all():
        old_rows, new_rows = old_rows[paired], new_rows[paired]
    gone = np.full(before.rows, len(old_rows) < before.rows)
    if len(old_rows) < before.rows:
        gone[old_rows] = False
    if after.positions is None:
        after = replace(after, positions=pick(before.known_positions, partner))

    is_unmoved = before.rows == after.rows == len(old_rows) and _is_rising(old_rows)
    blocks = [
        (start, _picker(old_rows[start:][:_BLOCK]), _picker(new_rows[start:][:_BLOCK]))
        for start in range(0, len(old_rows), _BLOCK)
    ]

    @cache
    def changed(old: str, new: str) -> Positions:
        """Compared a block at a time, so that no whole column is copied."""
        earlier, later, found = before.columns[old], after.columns[new], [old_rows[:0]]
        if not (is_unmoved and is_shared(earlier, later)):
            for start, from_old, from_new in blocks:
                found.append(start + np.flatnonzero(differs(from_old(earlier), from_new(later))).astype(np.int32))
        return np.concatenate(found)

    suspects = [name for name in before.columns if name in after.columns and len(changed(name, name))]
    names = pair_columns(before, after, old_rows, new_rows, suspects)
    touched = {old: new for old, new in names.items() if len(changed(old, new))}
    edited = np.zeros(len(old_rows), bool)
    for old, new in touched.items():
        edited[changed(old, new)] = True
    old_rows, new_rows = old_rows[edited], new_rows[edited]
    edit = Edit(
        before.known_positions[old_rows],
        {new: at(before.columns[old], old_rows[:SHOWN_ROWS]) for old, new in touched.items()},
        {new: at(after.columns[new], new_rows[:SHOWN_ROWS]) for new in touched.values()},
    )
    return Difference(after, gone, before.known_positions[gone], after.known_positions[~paired], edit, names)


def _is_rising(rows: Positions) -> bool:
    return bool(np.all(rows[1:] > rows[:-1]))


def _picker(rows: Positions) -> Callable[[Column], Column]:
    """Slices and masks are several times quicker than positions on text columns."""
    if not _is_rising(rows):
        return lambda column: at(column, rows)
    span = slice(rows[0], rows[-1] + 1)
    if span.stop - span.start == len(rows):
        return lambda column: at(column, span)
    mask = np.zeros(span.stop - span.start, bool)
    mask[rows - span.start] = True
    return lambda column: at(at(column, span), mask)
