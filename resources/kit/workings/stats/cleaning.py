"""Careful cleaning rules. Each decides from the table that it is given, so it stays right on a new file."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from .._rows.memo import Memo, coded
from . import text
from .measure import Measure

# An extreme value lies this many times as far from the middle as the next one in.
_GAP = 3.0
_FEWEST_FOR_EXTREMES = 12
_BLOCK = 65_536
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


def identical(rows: pd.DataFrame) -> pd.Series:
    """Marks each row that is the same as an earlier one in every column, as `rows.duplicated()` does."""
    # Text is slow to compare, so numbers and dates first rule out the rows that have no twin.
    quick = rows.select_dtypes(["number", "datetime"])
    if quick.empty:
        return rows.duplicated()
    hashes = np.concatenate([_hashes(quick.iloc[start : start + _BLOCK]) for start in range(0, len(rows), _BLOCK)])
    ordered = np.sort(hashes)
    twins = pd.Index(hashes, copy=False).isin(ordered[1:][ordered[1:] == ordered[:-1]])
    marks = np.zeros(len(rows), dtype=bool)
    marks[twins] = rows[twins].duplicated().to_numpy()
    return pd.Series(marks, index=rows.index)


def is_unique(column: pd.Series) -> bool:
    """As `column.is_unique`. Sorting takes less time and memory than hashing, on a long column of numbers or dates."""
    if column.dtype.kind not in "iM" or not isinstance(column.dtype, np.dtype):
        return column.is_unique
    ordered = np.sort(column.to_numpy().astype(np.int64, copy=False))
    return not (ordered[1:] == ordered[:-1]).any()


def _hashes(rows: pd.DataFrame) -> np.ndarray:
    """Equal for equal rows of numbers and dates, and seldom for others."""
    hashes = np.zeros(len(rows), dtype=np.uint64)
    for _, column in rows.items():
        values = column.to_numpy()
        if values.dtype.kind not in "iM" or values.itemsize != 8:
            # Zero and blank each have more than one bit pattern.
            values = column.to_numpy(dtype=float, na_value=np.nan) + 0.0
            values[np.isnan(values)] = np.nan
        hashes ^= values.view(np.uint64)
        hashes *= _SCRAMBLE
        hashes.byteswap(inplace=True)
    return hashes


def merge_spellings(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    """Gives values that differ only by case or spacing their commonest spelling."""
    commonest: dict[str, str] = {}
    respelt = {}
    codes, values = coded(rows[column])
    for spelling in map(str, values[np.argsort(-np.bincount(codes), kind="stable")].dropna()):
        usual = commonest.setdefault(" ".join(spelling.split()).casefold(), spelling)
        if usual != spelling:
            respelt[spelling] = usual
    if not respelt:
        return rows
    return _with(rows, column, rows[column].map(respelt).fillna(rows[column]).astype(rows[column].dtype))


def label_blanks(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    """Makes the blanks of a text column a category of their own, so that no grouping loses them."""
    return _with(rows, column, rows[column].fillna(text.BLANK)) if rows[column].hasnans else rows


def once_for(rows: pd.DataFrame, column: str, key: str) -> pd.DataFrame:
    """Blanks an amount where it is written again for one key, as an order's total is on each of its lines."""
    again = rows.duplicated([key, column]) & rows[key].notna()
    return _with(rows, column, rows[column].mask(again)) if again.any() else rows


def make_negative(rows: pd.DataFrame, columns: Sequence[str], marked: pd.Series) -> pd.DataFrame:
    """Gives the marked rows a minus sign in these columns, unless they have one."""
    for column in columns:
        rows = _with(rows, column, rows[column].mask(marked, -rows[column].abs()))
    return rows


def mend_product(rows: pd.DataFrame, quantity: str, price: str, total: str) -> pd.DataFrame:
    """Corrects an extreme quantity, price or total that the other two, being ordinary, prove wrong."""
    off = (rows[quantity] * rows[price] / rows[total]).abs()
    suspect = ((off > _GAP) | (off < 1 / _GAP)) & np.isfinite(off) & (off > 0)
    if not suspect.any():
        return rows
    far = {column: extreme(rows[column]) for column in (quantity, price, total)}
    implied = {
        quantity: (rows[total] / rows[price]).round(6),
        price: (rows[total] / rows[quantity]).round(6),
        total: (rows[quantity] * rows[price]).round(6),
    }
    alone = sum(marks.astype(int) for marks in far.values()) == 1
    for column, values in implied.items():
        wrong = suspect & far[column] & alone
        if rows[column].dtype.kind == "i":
            wrong &= values == values.round()
        if wrong.any():
            rows = _with(rows, column, rows[column].mask(wrong, values).astype(rows[column].dtype))
    return rows


def extreme(values: pd.Series) -> pd.Series:
    """Marks the few values that a wide gap sets apart from all the others. A long, smooth tail has none."""
    offsets = values.to_numpy(dtype=float, na_value=np.nan, copy=True)
    offsets.sort()
    offsets = offsets[: values.count()]
    if len(offsets) < _FEWEST_FOR_EXTREMES:
        return pd.Series(False, index=values.index)
    middle = float(offsets[(len(offsets) - 1) // 2] + offsets[len(offsets) // 2]) / 2
    offsets -= middle
    few = max(1, len(offsets) // 50) + 1
    above, below = _gap_at(offsets[-few:], offsets), _gap_at(-offsets[:few][::-1], offsets)
    apart = values - middle
    return (apart >= above) | (apart <= -below)


def swaying(rows: pd.DataFrame, measure: Measure) -> pd.DataFrame:
    """The rows with extreme values, if those few make up most of the spread of the measure's column."""
    is_swayed = measure.column is not None and measure.how in ("sum", "mean")
    return rows.iloc[_swaying(rows[measure.column]) if is_swayed else slice(0)]


@Memo
def _swaying(column: pd.Series) -> np.ndarray:
    values = column.astype(float)
    far = extreme(values)
    return np.flatnonzero(far) if far.any() and values.var() > 2 * values[~far].var() else np.zeros(0, dtype=int)


def say_swaying(rows: pd.DataFrame, measure: Measure, where: Callable[[pd.Series], str]) -> str | None:
    """A chart's note on the extreme values that may make its peak. `where` places a row on the chart."""
    wild = swaying(rows, measure)
    named = [f"{measure.show(row[str(measure.column)])} {where(row)}".strip() for _, row in wild.head(3).iterrows()]
    lead = f"Includes {text.count(len(wild), 'extreme value')}{', such as' if len(wild) > len(named) else ':'}"
    return f"{lead} {text.listing(named)}." if named else None


def _gap_at(tail: np.ndarray, offsets: np.ndarray) -> float:
    """The least offset beyond the innermost wide gap in a rising tail; infinite if there is none."""
    beyond = tail[1:][tail[1:] > _GAP * tail[:-1].clip(0)]
    # Where nearly all values are the same, any other would be infinitely far.
    if len(beyond) and np.count_nonzero(offsets) * 5 < len(offsets):
        beyond = beyond[beyond > tail[tail > 0][0]]
    if len(beyond):
        usual = np.mean(np.minimum(np.abs(offsets), max(tail[0], 0) or np.inf))
        beyond = beyond[beyond > 2 * _GAP * usual]
    return float(beyond[0]) if len(beyond) else np.inf


def _with(rows: pd.DataFrame, column: str, values: pd.Series) -> pd.DataFrame:
    changed = rows.copy(deep=False)
    changed[column] = values
    return changed
