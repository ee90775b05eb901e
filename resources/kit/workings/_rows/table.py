"""A table as the reader stored it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd
import pyarrow as pa

from .lineage import Tag

_READERS_OWN = "__workings"


@dataclass(eq=False)
class Table:
    name: str
    path: str
    order: int
    """0 for the table that `rowsTotal` counts."""

    @cached_property
    def rows(self) -> int:
        return int(self._mapped().num_rows)

    @cached_property
    def columns(self) -> list[str]:
        return [name for name in self._mapped().column_names if not name.startswith(_READERS_OWN)]

    def read(self) -> pd.DataFrame:
        """Plain, writable columns: other kinds break common pandas idioms, some of them silently."""
        # Mapping the file anew for each column keeps only one column's pages resident.
        columns = {name: _plain(self._mapped().column(name)) for name in self.columns}
        return pd.DataFrame(columns, copy=False).set_axis(self.index())

    def index(self) -> pd.RangeIndex:
        return pd.RangeIndex(self.rows, name=Tag.of(self))

    def _mapped(self) -> pa.Table:
        with pa.memory_map(self.path) as file:
            return pa.ipc.open_file(file).read_all()


def _plain(column: pa.ChunkedArray) -> "pd.Series[Any]":
    kind = column.type
    if pa.types.is_dictionary(kind):
        chunks = [chunk.dictionary.cast(pa.large_string()).take(chunk.indices) for chunk in column.chunks]
        return pd.Series(pa.chunked_array(chunks, pa.large_string()), dtype="str")
    if pa.types.is_string(kind) or pa.types.is_large_string(kind):
        return pd.Series(column, dtype="str")
    if pa.types.is_boolean(kind) and column.null_count:
        # As objects, `~column` would give -1 and -2 without complaint.
        return pd.Series(pd.BooleanDtype().__from_arrow__(column))  # type: ignore[attr-defined]
    values = column.to_numpy()
    return pd.Series(values, copy=not values.flags.writeable)
