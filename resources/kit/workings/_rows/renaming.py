"""Which column became which, between two snapshots."""

import re
from collections.abc import Collection

from .cells import at, differs
from .lineage import Positions
from .snapshot import Snapshot

_PROBED_ROWS = 2_000
_SAME_COLUMN = 0.9
_MOST_DISPLACED = 20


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

    def by_values(old: str) -> str | None:
        best, best_score = None, _SAME_COLUMN
        for new in fresh:
            if (score := agreement(old, new)) == 1:
                return new
            if score > best_score:
                best, best_score = new, score
        return best

    for successor in (by_name, by_values):
        for old in before.columns:
            if old not in pairs and (new := successor(old)) is not None:
                pairs[old] = new
                del fresh[new]
    return pairs


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold() or name
