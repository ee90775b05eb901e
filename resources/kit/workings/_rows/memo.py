"""Work on a column that is done once, however many figures need it."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

import numpy as np
import numpy.typing as npt
import pandas as pd

from .cells import Column, is_shared

_Result = TypeVar("_Result")
Codes = npt.NDArray[np.signedinteger[Any]]


class Memo(Generic[_Result]):
    """Remembers a function's result for the latest column of each name. Callers must not change a result."""

    def __init__(self, work: Callable[[Column], _Result]) -> None:
        self._work = work
        self._latest: dict[Hashable, tuple[Column, _Result]] = {}

    def __call__(self, column: Column) -> _Result:
        known = self._latest.get(column.name)
        if known is not None and is_shared(known[0], column):
            return known[1]
        result = self._work(column)
        # A few rows picked from a column do not displace it.
        if known is None or 2 * len(column) > len(known[0]):
            # While this copy lives, pandas writes edits elsewhere, so the same memory means the same cells.
            self._latest[column.name] = (column.copy(deep=False), result)
        return result


def narrow(codes: Codes, count: int) -> Codes:
    """Codes from -1 to `count`, in as few bytes as they fit."""
    return codes.astype(np.min_scalar_type(-count - 1), copy=False)


@Memo
def coded(column: Column) -> tuple[Codes, "pd.Index[Any]"]:
    """Each row's place among the column's values, and those values in order of appearance, a blank among them."""
    codes, values = pd.factorize(column, use_na_sentinel=False)
    return narrow(codes, len(values)), pd.Index(values, name=column.name)
