"""Whether cells hold the same thing, whatever type each column has."""

import warnings
from collections.abc import Container
from itertools import count
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_datetime64_any_dtype, is_numeric_dtype

from .lineage import Mask, Positions

Column: TypeAlias = "pd.Series[Any]"

# Working a total out again, or storing it in fewer bits, moves only its last digits.
_PRECISION, _FLOAT32_PRECISION = 1e-14, 1e-6


def at(column: Column, rows: Positions | Mask | slice) -> Column:
    return pd.Series(column.array[rows], dtype=column.dtype, copy=False)


def is_shared(before: Column, after: Column) -> bool:
    """Whether two columns are the same memory, as most are from one snapshot to the next."""
    return before.dtype == after.dtype and (place := _place(before)) is not None and place == _place(after)


def _place(column: Column) -> object:
    if isinstance(column.dtype, np.dtype):
        return column.to_numpy().__array_interface__
    if isinstance(column.array, pd.arrays.ArrowStringArray):
        chunks = column.array.__arrow_array__().chunks
        return [(chunk.offset, len(chunk), [part and part.address for part in chunk.buffers()]) for chunk in chunks]
    return None


def differs(before: Column, after: Column) -> Mask:
    """The cells that changed, between two columns numbered alike. A change of type alone is none."""
    if before.dtype == after.dtype and before.equals(after):
        return np.zeros(len(before), bool)
    was_blank, is_blank = before.isna().to_numpy(), after.isna().to_numpy()
    changed: Mask = (was_blank != is_blank) | (~was_blank & ~is_blank & _unequal(before, after))
    return changed


def _unequal(before: Column, after: Column) -> Mask:
    old, new = _simplest(before), _simplest(after)
    if is_datetime64_any_dtype(old) or is_datetime64_any_dtype(new):
        old, new = _as_dates(old), _as_dates(new)
    elif (is_numeric_dtype(old) or is_numeric_dtype(new)) and (old.dtype != new.dtype or old.dtype.kind == "f"):
        precision = _FLOAT32_PRECISION if "float32" in f"{old.dtype}{new.dtype}".lower() else _PRECISION
        return np.asarray(~np.isclose(_as_numbers(old), _as_numbers(new), rtol=precision, atol=0.0))
    elif old.dtype != new.dtype or old.dtype == object:
        old, new = old.astype("str"), new.astype("str")
    unequal: Mask = (old != new).to_numpy(bool, na_value=True)
    return unequal


def _simplest(column: Column) -> Column:
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.astype(object)
    if column.dtype == object:
        return _as_dates(column) if infer_dtype(column) == "date" else column.infer_objects()
    return column


def _as_dates(column: Column) -> Column:
    if not is_datetime64_any_dtype(column):
        with warnings.catch_warnings(action="ignore"):
            column = pd.to_datetime(column.astype("str"), errors="coerce", utc=True)
    return column.dt.tz_localize(None)


def _as_numbers(column: Column) -> Any:
    if not is_numeric_dtype(column):
        column = pd.to_numeric(column.replace({"True": "1", "False": "0"}), errors="coerce")
    return column.to_numpy(float, na_value=np.nan)


def as_text(value: Any) -> str:
    """A cell as a person would write it."""
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    if isinstance(value, float | np.floating):
        return f"{value:.15g}"
    if isinstance(value, pd.Timestamp):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)


def unused_name(wanted: str, taken: Container[str]) -> str:
    numbered = (f"{wanted} ({turn})" for turn in count(2))
    return wanted if wanted not in taken else next(name for name in numbered if name not in taken)
