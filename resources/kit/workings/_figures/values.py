"""Python's many scalars as the numbers and texts of JSON."""

import math
from datetime import date
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from .._errors import KitError
from .._rows.cells import as_text


def as_number(value: Any) -> float | None:
    """None for a blank, NaN or infinity, which are no figures."""
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return None
    if isinstance(value, np.timedelta64) or not isinstance(value, Real | Decimal | np.bool_):
        raise KitError(f"Expected a number, but got the {type(value).__name__} {str(value)[:60]!r}.")
    if isinstance(value, int | np.integer | np.bool_):
        return int(value)
    return float(value) if math.isfinite(value) else None


def as_value(value: Any) -> float | str | None:
    """A key figure, or a table's cell."""
    if isinstance(value, pd.Series | np.ndarray) and value.size == 1:
        value = value.item()
    if not pd.api.types.is_scalar(value):
        raise KitError(f"Expected one number or text, but got a {type(value).__name__}.")
    if isinstance(value, bool | np.bool_):
        return "Yes" if value else "No"
    if isinstance(value, np.datetime64):
        value = pd.Timestamp(value)
    if isinstance(value, str | date | pd.Period | pd.Timedelta | pd.Interval):
        return as_text(value) if not pd.isna(value) else None
    return as_number(value)


def one_of(value: str, allowed: tuple[str, ...], name: str) -> str:
    chosen = str(value).lower()
    if chosen not in allowed:
        raise KitError(f"{name} must be one of {', '.join(allowed)}, not {value!r}.")
    return chosen
