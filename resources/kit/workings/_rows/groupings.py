"""How a script grouped a table's rows: which rows stand behind a bar, and which a blank key lost."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt
import pandas as pd

from .book import Rows
from .lineage import tag_of
from .memo import narrow
from .tracking import BOTH, Call, without_tag, wrap

_MOST_GROUPS = 2_400
"""A chart has no more points than this, so a finer grouping is behind none of them."""

Groups: TypeAlias = tuple["pd.Index[Any]", npt.NDArray[np.int16]]
"""The groups' labels, and each row's place among them, or -1."""


@dataclass
class Grouping:
    keys: list[str]
    lost: int
    rows: Rows | None
    groups: Callable[[], Groups | None]

    def forget_rows(self) -> None:
        self.rows, self.groups = None, lambda: None


Listener = Callable[[Callable[[], Grouping]], None]
"""Is handed the means to work a grouping out, so that nothing is spent when nobody listens."""


def install(listener: Listener) -> None:
    def grouped(original: Call, data: Any, *args: Any, **options: Any) -> Any:
        tag = tag_of(data.index)
        if tag is None:
            return original(data, *args, **options)
        # The groups of a column that became the index are no longer rows of the table.
        groups = original(without_tag(data) if tag.is_column else data, *args, **options)
        listener(lambda: of_groups(groups))
        return groups

    def counted(original: Call, column: Any, *args: Any, **options: Any) -> Any:
        counts = original(column, *args, **options)
        if tag_of(column.index) is not None and not options.get("bins"):
            listener(lambda: of_column(column, options.get("dropna", True)))
        return counts

    for kind in BOTH:
        wrap(kind, "groupby", grouped)
        wrap(kind, "resample", grouped)
    wrap(pd.Series, "value_counts", counted)


def of_groups(groups: Any) -> Grouping:
    # pandas caches these two for the aggregation that follows; the public `ngroup` would do the work again.
    labels, codes = groups._grouper.result_index, groups._grouper.ids
    if groups._grouper.__class__.__name__ == "BinGrouper" and labels.hasnans:
        codes = np.where(labels.isna()[codes], -1, codes)
    found = _narrowed(labels, codes)
    return Grouping(_keys(labels.names), int((codes < 0).sum()), _rows(groups.obj.index), lambda: found)


def of_column(
    column: "pd.Series[Any]",
    drop_blanks: bool = True,
    label: Callable[["pd.Index[Any]"], "pd.Index[Any]"] = lambda values: values,
) -> Grouping:
    """`label` gives the group of each distinct value, such as a date's month."""

    @cache
    def groups() -> Groups | None:
        codes, values = pd.factorize(column, use_na_sentinel=False)
        places, labels = pd.factorize(label(pd.Index(values)), use_na_sentinel=drop_blanks)
        return _narrowed(pd.Index(labels, name=column.name), narrow(places, len(labels))[codes])

    return Grouping(_keys([column.name]), int(column.isna().sum()) if drop_blanks else 0, _rows(column.index), groups)


def _narrowed(labels: "pd.Index[Any]", codes: Any) -> Groups | None:
    return (labels, codes.astype(np.int16)) if len(labels) <= _MOST_GROUPS else None


def _keys(names: Iterable[object]) -> list[str]:
    return [str(name) for name in names if name is not None]


def _rows(index: "pd.Index[Any]") -> Rows | None:
    tag = tag_of(index)
    return Rows(tag.table, index) if tag is not None and index.dtype == np.int64 else None
