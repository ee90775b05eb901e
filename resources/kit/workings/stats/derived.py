"""Shares, and averages per period, as measures that can be grouped and drawn like any other."""

from dataclasses import asdict, dataclass

import numpy as np
import pandas as pd

from . import text
from .measure import Measure
from .timeline import Per, timeline_of

# The space keeps it apart from any column of the user's.
_COLUMN = "figure "


@dataclass(frozen=True)
class Derived:
    """`measure` of `rows` is the figure, and `sentence` says how it comes about."""

    rows: pd.DataFrame
    measure: Measure
    sentence: str


class _Portion(Measure):
    """A sum whose groups make up no whole, so that none has a share to report."""

    @property
    def adds_up(self) -> bool:
        return False


def apart(measure: Measure) -> Measure:
    """The measure for groups that must not be added to each other, such as currencies."""
    return _Portion(**asdict(measure))


def share_of(
    rows: pd.DataFrame, measure: Measure, name: str, part: pd.Series | None = None, *, scope: str = ""
) -> Derived:
    """The share of a total or count that lies in the rows marked by `part`, or with none, in each group."""
    # Marked before blanks go: the rows of a stacked table share labels, so the marks could not be matched after.
    rows = measure.rows(rows if part is None else rows.assign(**{_COLUMN: part.astype(float)}))
    whole = measure.of(rows)
    if part is None:
        shares = _amounts(rows, measure) / (whole or np.nan)
        return Derived(rows.assign(**{_COLUMN: shares}), _Portion(name, _COLUMN, "sum", format="percent"), "")
    share = Measure(name, _COLUMN, "mean", format="percent", weight=measure.column)
    own = measure.of(rows[rows[_COLUMN] == 1])
    figures = f"{measure.show(own, exact=True)} of {measure.show(whole, exact=True)} {scope}".rstrip()
    fraction = text.percent(own / whole, exact=True) if whole else "unknown"
    return Derived(rows, share, f"The {name} is {fraction}: {figures}.")


def average_per(
    rows: pd.DataFrame,
    measure: Measure,
    name: str,
    column: str,
    *,
    per: Per | None = None,
    among: pd.Series | None = None,
    within: str | None = None,
    scope: str = "",
) -> Derived:
    """A total or count divided by the number of values of `column`, counted within each group of `within`.

    With `per`, it is divided by the number of periods in which the dates `among` fall. Those that the dates only partly
    cover are left out, so that they cannot pull the average down.
    """
    rows = measure.rows(rows).dropna(subset=[column])
    if per is None:
        rows = rows[~rows[column].isin([text.BLANK])]
        count = rows[column].nunique()
        divisor = count if within is None else rows.groupby(within, dropna=False)[column].transform("nunique")
        units = f"{count:,} {text.things(column)}"
    else:
        dates = rows[column] if among is None else among
        periods = timeline_of(dates).periods(per)
        counted = np.append(periods.whole | (periods.whole.sum() == 0), False)[periods.codes]
        rows = rows[rows[column].isin(dates[counted].unique())]
        divisor = count = len(np.unique(periods.codes[counted]))
        units = f"the {text.count(count, per if counted.all() else f'whole {per}')} with any rows"
    total = measure.of(rows)
    figures = f"{measure.show(total / count if count else np.nan, exact=True)}: {measure.show(total, exact=True)}"
    sentence = f"{text.sentence_case(f'{name} {scope}'.strip())} came to {figures} over {units}."
    average = _Portion(name, _COLUMN, "sum", format=measure.format)
    return Derived(rows.assign(**{_COLUMN: _amounts(rows, measure) / divisor}), average, sentence)


def _amounts(rows: pd.DataFrame, measure: Measure) -> pd.Series:
    return pd.Series(1.0, index=rows.index) if measure.column is None else rows[measure.column].astype(float)
