"""What differs between two snapshots of a table."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from .cells import Column, at, differs
from .lineage import NOWHERE, Mask, Positions, pick
from .matching import match
from .renaming import pair_columns
from .snapshot import Snapshot

SHOWN_ROWS = 10_000
"""How many of the rows behind a change or a figure are kept for the user to open."""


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
    if not np.all(positions[1:] > positions[:-1]):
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
    old_rows, new_rows = partner[paired], np.flatnonzero(paired).astype(np.int32)
    gone = np.ones(before.rows, bool)
    gone[old_rows] = False
    if after.positions is None:
        after = replace(after, positions=pick(before.known_positions, partner))

    # Masks and slices are several times quicker than positions on text columns.
    in_order = bool(np.all(old_rows[1:] > old_rows[:-1]))
    old_side = old_rows if not in_order else ~gone if gone.any() else slice(None)
    new_side = slice(None) if paired.all() else paired

    @cache
    def changed(old: str, new: str) -> Positions:
        cells = differs(at(before.columns[old], old_side), at(after.columns[new], new_side))
        return np.flatnonzero(cells).astype(np.int32)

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
