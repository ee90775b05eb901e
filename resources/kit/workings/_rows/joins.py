"""Keeps row identity through a merge, and tells what the merge did to the side that it does not follow."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from pandas.core.reshape import merge as merging

from .lineage import NOWHERE, renumbered, tag_of
from .tracking import Call, within, wrap

_CARRIER = "__workings_position"


@dataclass
class Listener:
    looked_up: Callable[[pd.DataFrame], None]
    """Hears the rows of a later table that were joined to something else."""
    joined_summary: Callable[[int, int], None]
    """Hears how many rows a frame that is no table's own, such as totals by shop, lost and gained."""


def install(listener: Listener) -> None:
    # DataFrame.merge looks `merge` up in its module at each call.
    for owner, name in ((pd, "merge"), (merging, "merge"), (pd, "merge_asof")):
        wrap(owner, name, partial(_merge, listener))


def _merge(listener: Listener, original: Call, left: Any, right: Any, *args: Any, **options: Any) -> Any:
    """Follows one side, by a column that lives only for the merge."""
    sides = [left, right]
    side = min((0, 1), key=lambda side: _precedence(sides[side], side))
    followed, other = sides[side], sides[1 - side]
    tag, other_tag = tag_of(followed.index) if _is_plain(followed) else None, _is_plain(other) and tag_of(other.index)
    if other_tag and other_tag.table.order and (tag is None or tag.table is not other_tag.table):
        listener.looked_up(other)
    if not _is_plain(followed) or (tag and tag.is_column) or options.get("left_index") or options.get("right_index"):
        return original(left, right, *args, **options)

    carried = np.arange(len(followed), dtype=np.int32) if tag is None else within(tag, followed)
    sides[side] = followed.assign(**{_CARRIER: carried})
    result = original(*sides, *args, **options)
    positions = result.pop(_CARRIER).fillna(NOWHERE).to_numpy(np.int32)
    if tag is None:
        copies = np.bincount(positions[positions != NOWHERE], minlength=len(followed))
        listener.joined_summary(int((copies == 0).sum()), int((copies[copies > 1] - 1).sum()))
    elif result.index.names == [None] or tag_of(result.index) is not None:
        result.index = renumbered(tag.table, positions)
    return result


def _precedence(data: Any, side: int) -> float:
    """The first table comes first, then a summary on the left, then the later tables in their order."""
    tag = tag_of(data.index) if _is_plain(data) else None
    if tag is not None:
        return tag.table.order
    return 0.5 if side == 0 else np.inf


def _is_plain(data: object) -> bool:
    return isinstance(data, pd.DataFrame) and data.columns.nlevels == 1
