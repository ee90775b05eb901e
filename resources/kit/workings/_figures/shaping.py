"""Whatever a script hands to `w.chart`, as a frame with a row for each label and a column for each series."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd
from pandas.api.types import infer_dtype, is_list_like

from .._errors import KitError
from .._rows.lineage import Data, plain_name
from .axis import category, is_years

MAX_SERIES = 12
MAX_POINTS = 200

_NUMERIC = ("integer", "floating", "mixed-integer-float", "decimal", "boolean", "empty")
_MOST_BINS = 40
_DAYS_A_WEEK = 7


def as_pandas(data: Any) -> Data:
    if isinstance(data, pd.DataFrame | pd.Series):
        return data
    if isinstance(data, Mapping):
        if any(map(is_list_like, data.values())):
            return pd.DataFrame({name: _series(values) for name, values in data.items()})
        return pd.Series(data)
    if not is_list_like(data) or hasattr(data, "ngroups"):
        raise KitError(f"A chart takes a Series, a DataFrame or a dict, not a {type(data).__name__}.")
    items = list(data)
    if items and all(isinstance(item, Mapping) for item in items):
        if all("points" in item for item in items):
            return as_pandas({item.get("name", ""): item["points"] for item in items})
        return pd.DataFrame(items)
    return _series(items)


def _series(values: Any) -> "pd.Series[Any]":
    if isinstance(values, list) and values and all(is_list_like(item) and len(item) == 2 for item in values):
        return pd.Series([value for _, value in values], index=[label for label, _ in values])
    return pd.Series(values)


def holds_numbers(column: "pd.Series[Any]") -> bool:
    return infer_dtype(column) in _NUMERIC


def is_just_numbered(index: "pd.Index[Any]") -> bool:
    return index.dtype.kind == "i" and plain_name(index.name) is None and not is_years(index)


def wide(data: Data, table: bool) -> pd.DataFrame:
    if isinstance(data, pd.DataFrame) and is_just_numbered(data.index) and data.shape[1] > 1:
        words = [name for name, column in data.items() if not holds_numbers(column)]
        data = data.set_index(words if words and not table else [data.columns[0]])
    if not table and _is_year_and_month(data.index):
        data = data.set_axis(pd.PeriodIndex([f"{int(year)}-{int(month):02}" for year, month in data.index], freq="M"))
    if isinstance(data, pd.DataFrame) and data.shape[1] == 1:
        data = data.iloc[:, 0]
    if isinstance(data, pd.DataFrame):
        return data
    index = data.index
    if not table and index.nlevels == 2 and index.is_unique and not index.get_level_values(0).is_unique:
        first, second = (index.get_level_values(level).unique() for level in (0, 1))
        return data.unstack().reindex(index=first, columns=second)
    return data.to_frame("" if data.name is None else category(data.name))


def _is_year_and_month(index: "pd.Index[Any]") -> bool:
    """Grouping by `date.dt.year` and `date.dt.month` calls both "date", and so do quarters and weekdays."""
    if index.nlevels != 2 or not is_years(index.get_level_values(0)):
        return False
    names, months = [str(name).lower() for name in index.names], index.get_level_values(1)
    if not months.isin(range(1, 13)).all():
        return False
    return names[1] == "month" or (names[0] == names[1] and months.max() > _DAYS_A_WEEK)


def bin_edges(values: npt.NDArray[np.float64], bins: int | None) -> npt.NDArray[np.float64]:
    """Equally wide bins that start and end on round numbers."""
    low, high = float(values.min()), float(values.max())
    wanted = bins or min(_MOST_BINS, max(5, math.isqrt(len(values))))
    rough = (high - low) / wanted or 1.0
    power = 10.0 ** math.floor(math.log10(rough))
    width = next(step * power for step in (1, 2, 5, 10) if step * power >= rough)
    if width < 1 and (values % 1 == 0).all():
        width = 1.0
    steps = np.arange(math.floor(round(low / width, 9)), math.floor(round(high / width, 9)) + 2)
    return np.array([float(f"{step * width:.12g}") for step in steps])
