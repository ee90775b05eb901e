"""Dates cut into periods, and which of those the data covers from end to end."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .measure import Codes

Per = Literal["minute", "hour", "day", "week", "month", "quarter", "year"]

DAYS: dict[Per, float] = {
    "minute": 1 / 1440,
    "hour": 1 / 24,
    "day": 1,
    "week": 7,
    "month": 30.44,
    "quarter": 91.3,
    "year": 365.25,
}
_FREQUENCIES = dict(zip(DAYS, ["min", "h", "D", "W", "M", "Q", "Y"], strict=True))
# The span, in days, from which a chart reads best in each unit.
_CHART_FROM: dict[Per, float] = {"year": 4400, "month": 140, "week": 100, "day": 4, "hour": 0.125, "minute": 0}
_DAY = pd.Timedelta(days=1)


@dataclass(frozen=True)
class Periods:
    """Every period from the first to the last. `codes` gives each row's place in `index`, or -1."""

    per: Per
    index: pd.PeriodIndex
    codes: Codes
    whole: NDArray[np.bool_]


class Timeline:
    """A column of dates, or of years as numbers. Blank dates, and strays such as a mistyped year, are in no period."""

    def __init__(self, column: pd.Series) -> None:
        dates = as_dates(column)
        brief = dates.max() - dates.min() < _DAY
        codes, moments = pd.factorize(dates.dt.floor("min" if brief else "h"), sort=True)
        moments = pd.DatetimeIndex(moments)
        first, end = _without_strays(moments)
        self.moments = moments[first:end]
        self.codes: Codes = np.where((codes >= first) & (codes < end), codes - first, -1)
        gaps = np.diff(self.moments.to_numpy()) / _DAY.to_timedelta64()
        self.span = float(gaps.sum())
        self.step = float(np.median(gaps)) if len(gaps) else 1.0
        # Nights, weekends and sparse rows leave gaps that do not mean the data has ended.
        self._usual_gap = _DAY * (float(np.quantile(gaps, 0.95, method="lower")) if len(gaps) else 1.0)

    def unit(self, wanted: Per | None = None) -> Per:
        """The unit that suits the span, or the one wanted, but none finer than the dates themselves."""
        wanted = wanted or next(per for per, span in _CHART_FROM.items() if self.span >= span)
        least = max(DAYS[wanted], self.step * 0.9)
        return next((per for per, days in DAYS.items() if days >= least), "year")

    def periods(self, per: Per) -> Periods:
        own = self.moments.to_period(_FREQUENCIES[per])
        if own.empty:
            return Periods(per, own, self.codes, np.ones(0, dtype=bool))
        index = pd.period_range(own[0], own[-1])
        whole = np.ones(len(index), dtype=bool)
        if DAYS[per] > self.step * 1.2:
            whole[0] = self.moments[0] - self._usual_gap < index[0].start_time
            whole[-1] &= self.moments[-1] + self._usual_gap > index[-1].end_time
        places = np.append(index.get_indexer(own), -1)
        return Periods(per, index, places[self.codes], whole)


def as_dates(column: pd.Series) -> pd.Series:
    """Years written as numbers become their first days."""
    if pd.api.types.is_datetime64_any_dtype(column):
        return column
    years = (column.to_numpy(dtype=float) - 1970).astype("timedelta64[Y]") + np.datetime64("1970")
    return pd.Series(years.astype("datetime64[s]"), index=column.index, name=column.name)


def _without_strays(moments: pd.DatetimeIndex) -> tuple[int, int]:
    """The range of the sorted moments that leaves out a few lying years from all the others."""
    few = len(moments) // 20
    if few == 0:
        return 0, len(moments)
    days = (moments - moments[0]).to_numpy() / _DAY.to_timedelta64()
    low, high = days[few], days[-1 - few]
    reach = max(3 * (high - low), 2 * DAYS["year"])
    return int(np.searchsorted(days, low - reach)), int(np.searchsorted(days, high + reach, side="right"))
