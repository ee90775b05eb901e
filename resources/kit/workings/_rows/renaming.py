"""Which column became which, between two snapshots."""

import re
from collections.abc import Collection
from functools import cache
from operator import eq

from .cells import Column, as_text, at, differs
from .lineage import Positions
from .snapshot import Snapshot

_PROBED_ROWS = 2_000
_SAME_COLUMN = 0.9
_MOST_DISPLACED = 20
_MOST_TRIED = 5
_SAMPLED_ROWS = 30


def pair_columns(
    before: Snapshot, after: Snapshot, old_rows: Positions, new_rows: Positions, changed: Collection[str]
) -> dict[str, str]:
    """Each earlier column's later name. `changed` are the names that now hold other values."""
    pairs = {name: name for name in before.columns if name in after.columns}
    probe = slice(None, None, max(1, len(old_rows) // _PROBED_ROWS))

    def agreement(old: str, new: str) -> float:
        earlier = at(before.columns[old], old_rows[probe])
        filled = earlier.notna().to_numpy()
        same = ~differs(earlier, at(after.columns[new], new_rows[probe]))
        return float(same[filled].mean()) if filled.any() else 0.0

    # A name may have passed to another column, as when "net" becomes "total" and "total" "gross".
    displaced = [name for name in changed if agreement(name, name) < _SAME_COLUMN]
    unsettled = displaced + [name for name in before.columns if name not in pairs]
    for name in displaced if len(displaced) <= _MOST_DISPLACED else []:
        if heir := next((old for old in unsettled if old != name and agreement(old, name) == 1), None):
            pairs = {old: new for old, new in pairs.items() if new != name} | {heir: name}

    fresh = {name: _letters(name) for name in after.columns if name not in pairs.values()}

    def by_name(old: str) -> str | None:
        letters = _letters(old)
        return next((new for new in fresh if (old, new) in after.renames or fresh[new] == letters), None)

    samples = cache(lambda name: _sample(after.columns[name], new_rows))

    def by_values(old: str) -> str | None:
        sample = _sample(before.columns[old], old_rows)
        likely = sorted(fresh, key=lambda new: -sum(map(eq, sample, samples(new))))
        if len(likely) > _MOST_TRIED:
            likely = [new for new in likely[:_MOST_TRIED] if any(map(eq, sample, samples(new)))]
        scores = {new: agreement(old, new) for new in likely}
        best = max(scores, key=scores.__getitem__, default=None)
        return best if best is not None and scores[best] > _SAME_COLUMN else None

    for successor in (by_name, by_values):
        for old in before.columns:
            if old not in pairs and (new := successor(old)) is not None:
                pairs[old] = new
                del fresh[new]
    return pairs


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold() or name


def _sample(column: Column, rows: Positions) -> list[str]:
    """Enough cells to rule out most of a wide table's columns cheaply."""
    return [as_text(cell) for cell in at(column, rows[:: max(1, len(rows) // _SAMPLED_ROWS)])]
