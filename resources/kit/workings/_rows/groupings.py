"""How a script grouped a table's rows: which rows stand behind a bar, and which a blank key lost."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd

from .book import Rows
from .lineage import tag_of
from .tracking import BOTH, Call, without_tag, wrap

MOST_GROUPS = 2_400
"""A chart has no more points than this, so a finer grouping is behind none of them."""


@dataclass
class Grouping:
    keys: list[str]
    lost: int
    rows: Rows | None = None
    labels: "pd.Index[Any] | None" = None
    codes: npt.NDArray[np.int16] | None = None
    """Each row's place in `labels`, or -1."""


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
    return _grouping(groups.obj.index, labels, codes)


def of_column(column: "pd.Series[Any]", drop_blanks: bool = True) -> Grouping:
    codes, labels = pd.factorize(column, use_na_sentinel=drop_blanks)
    return _grouping(column.index, pd.Index(labels, name=column.name), codes)


def _grouping(index: "pd.Index[Any]", labels: "pd.Index[Any]", codes: Any) -> Grouping:
    grouping = Grouping([str(name) for name in labels.names if name is not None], int((codes < 0).sum()))
    tag = tag_of(index)
    if tag is not None and index.dtype == np.int64 and len(labels) <= MOST_GROUPS:
        grouping.rows, grouping.labels, grouping.codes = Rows(tag.table, index), labels, codes.astype(np.int16)
    return grouping
