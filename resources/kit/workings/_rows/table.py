"""A table as the reader stored it."""

import mmap
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .lineage import Tag

MOST_TEXT_IN_MEMORY = 200_000_000
"""In bytes, for one column."""

_READERS_OWN = "__workings"
_MOST_CATEGORIES = 1_000
_MOST_CODES = 500
_READING_THREADS = 2


@dataclass(eq=False)
class Table:
    name: str
    path: str
    order: int
    """0 for the table that `rowsTotal` counts."""
    listed: list[dict[str, Any]]
    """Changes that Workings makes as the table is loaded, such as for rows that two files share."""
    renames: set[tuple[str, str]] = field(default_factory=set)
    """Each earlier and later name of a column that the script renamed."""

    @cached_property
    def rows(self) -> int:
        return int(self._mapped().num_rows)

    @cached_property
    def columns(self) -> list[str]:
        return [name for name in self._mapped().column_names if not name.startswith(_READERS_OWN)]

    def read(self) -> pd.DataFrame:
        """Plain, writable columns: other kinds break common pandas idioms, some of them silently."""
        with ThreadPoolExecutor(_READING_THREADS) as threads:
            columns = dict(zip(self.columns, threads.map(self._plain, self.columns), strict=True))
        return pd.DataFrame(columns, copy=False).set_axis(self.index())

    def index(self) -> pd.RangeIndex:
        return pd.RangeIndex(self.rows, name=Tag.of(self))

    @cached_property
    def categories(self) -> dict[str, list[str]]:
        """The values of each text column that has few."""
        found = {}
        for name, texts in self._texts():
            if len(texts) <= _MOST_CATEGORIES:
                found[name] = texts.drop_null().unique().to_pylist()
        return found

    @cached_property
    def year_spans(self) -> list[tuple[int, int]]:
        """The first and last year of each column of dates or years."""
        spans = []
        for _, column in self._stored():
            if pa.types.is_timestamp(column.type) or _is_numeric(column):
                low, high = (getattr(end, "year", end) for end in pc.min_max(column).as_py().values())
                if low is not None and 1800 <= low <= high <= 2200:
                    spans.append((int(low), int(high)))
        return spans

    def labels_holding(self, digits: str) -> list[str]:
        """Column names and text values, such as "Blend 42"."""
        labels = [spelling for name in self.columns if digits in name for spelling in (name, name.replace("_", " "))]
        for _, texts in self._texts():
            labels += texts.filter(pc.match_substring(texts, digits))[:_MOST_CATEGORIES].to_pylist()
        return labels

    def has_code(self, word: str, code: int) -> bool:
        """Whether "store 12" names a value of a column of few whole numbers, such as `store_id`."""
        for name, column in self._stored():
            if _is_numeric(column) and len(word) > 2 and word.lower() in name.lower():
                codes = column.unique().drop_null().to_numpy()
                if len(codes) <= _MOST_CODES and code in codes and not (codes % 1).any():
                    return True
        return False

    def _texts(self) -> Iterator[tuple[str, pa.ChunkedArray]]:
        for name, column in self._stored():
            if pa.types.is_dictionary(column.type):
                yield name, pa.chunked_array([chunk.dictionary for chunk in column.chunks[-1:]], column.type.value_type)
            elif pa.types.is_string(column.type) or pa.types.is_large_string(column.type):
                yield name, column

    def _plain(self, name: str) -> "pd.Series[Any]":
        """Numbers stay in a private mapping of the file, where a page is copied only when it is written to."""
        with Path(self.path).open("rb") as file:
            mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
        buffer = pa.py_buffer(mapping)
        column = pa.ipc.open_file(buffer).read_all().column(name)
        if (converted := _converted(column)) is not None:
            return converted
        values = column.to_numpy()
        offset = values.ctypes.data - buffer.address
        if 0 <= offset < buffer.size:
            values = np.frombuffer(mapping, values.dtype, len(values), offset)
        return pd.Series(values, copy=not values.flags.writeable)

    def _stored(self) -> Iterator[tuple[str, pa.ChunkedArray]]:
        # Mapping the file anew for each column keeps only one column's pages resident.
        return ((name, self._mapped().column(name)) for name in self.columns)

    def _mapped(self) -> pa.Table:
        with pa.memory_map(self.path) as file:
            return pa.ipc.open_file(file).read_all()


def _is_numeric(column: pa.ChunkedArray) -> bool:
    return bool(pa.types.is_integer(column.type) or pa.types.is_floating(column.type))


def _on_disk(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """Mapped from a file, as the numbers are, so that the first filter does not hold two tables in memory."""
    table = pa.table({"texts": texts})
    with TemporaryFile() as file:
        with pa.ipc.new_file(file, table.schema) as writer:
            writer.write_table(table)
        file.flush()
        mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return pa.ipc.open_file(pa.py_buffer(mapping)).read_all().column(0)


def _converted(column: pa.ChunkedArray) -> "pd.Series[Any] | None":
    """None for numbers and dates, which NumPy holds much as Arrow does."""
    kind = column.type
    if pa.types.is_dictionary(kind):
        chunks = [chunk.dictionary.cast(pa.large_string()).take(chunk.indices) for chunk in column.chunks]
        texts = pa.chunked_array(chunks, pa.large_string())
        return pd.Series(_on_disk(texts) if texts.nbytes > MOST_TEXT_IN_MEMORY else texts, dtype="str")
    if pa.types.is_string(kind) or pa.types.is_large_string(kind):
        return pd.Series(column, dtype="str")
    if pa.types.is_boolean(kind) and column.null_count:
        # As objects, `~column` would give -1 and -2 without complaint.
        return pd.Series(pd.BooleanDtype().__from_arrow__(column))  # type: ignore[attr-defined]
    return None
