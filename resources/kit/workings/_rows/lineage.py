"""Row identity, carried by the name of a table's index.

pandas hands an index's name on, by reference, through filters, sorts and column access. So the name
can say which loaded table the labels count in, with no hidden column to upset `drop_duplicates`.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import numpy as np
import numpy.typing as npt
import pandas as pd

if TYPE_CHECKING:
    from .table import Table

Positions: TypeAlias = npt.NDArray[np.int32]
Mask: TypeAlias = npt.NDArray[np.bool_]
Data: TypeAlias = "pd.DataFrame | pd.Series[Any]"

NOWHERE = -1
"""The position of a row that is not in the loaded table."""

_NAME = "‹row›"
"""pandas refuses to group or sort by a name that is both a column's and the index's."""


class Tag(str):
    """An index name that knows the loaded table behind the index's labels."""

    table: Table
    sources: Positions | None
    """The position behind each label, once rows were renumbered. Before that, a label is a position."""
    is_column: bool
    """The index holds one of the user's columns, so its labels say nothing of positions."""

    @classmethod
    def of(cls, table: Table, sources: Positions | None = None, column: str | None = None) -> Self:
        tag = cls(_NAME if column is None else column)
        tag.table, tag.sources, tag.is_column = table, sources, column is not None
        return tag

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickled frame loses its identity, where otherwise it would gain a table of its own."""
        return plain_name, (plain_name(self),)


def tag_of(index: pd.Index[Any]) -> Tag | None:
    return next((name for name in index.names if isinstance(name, Tag)), None)


def plain_name(name: Hashable) -> Hashable:
    """The name that an index would have without the kit."""
    if isinstance(name, Tag):
        return str(name) if name.is_column else None
    return name


def untagged(index: pd.Index[Any]) -> pd.Index[Any]:
    return index.set_names([plain_name(name) for name in index.names])


def positions_of(index: pd.Index[Any]) -> Positions | None:
    """Where each row stands in its loaded table, or None if the index does not say."""
    tag = tag_of(index)
    if tag is None or tag.is_column:
        return None
    labels = index.get_level_values([name is tag for name in index.names].index(True))
    if labels.dtype.kind != "i":
        return None
    if isinstance(labels, pd.RangeIndex):
        found = np.arange(labels.start, labels.stop, labels.step, dtype=np.int32)
    else:
        found = labels.to_numpy().astype(np.int32)
    known = tag.table.rows if tag.sources is None else len(tag.sources)
    if found.min(initial=0) < 0 or found.max(initial=0) >= known:
        found[(found < 0) | (found >= known)] = NOWHERE
    return found if tag.sources is None else pick(tag.sources, found)


def pick(positions: Positions, rows: Positions) -> Positions:
    """`positions[rows]`, where `NOWHERE` stays `NOWHERE`."""
    return np.append(positions, np.int32(NOWHERE))[rows]


def renumbered(table: Table, positions: Positions) -> pd.RangeIndex:
    return pd.RangeIndex(len(positions), name=Tag.of(table, positions))
