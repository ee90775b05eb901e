"""Dates cut into periods, and which of those the data covers from end to end."""

import calendar
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .._rows.memo import Codes, Memo, narrow
from . import text
from .measure import Floats
from .serial import in_blocks

Per = Literal["minute", "hour", "day", "week", "month", "quarter", "year"]
Cycle = Literal["weekday", "hour", "month"]

# For each cycle, the part of a date that gives its slot, and the slots' names.
CYCLES: dict[Cycle, tuple[str, list[str]]] = {
    "weekday": ("day_of_week", list(calendar.day_name)),
    "hour": ("hour", [f"{hour:02}:00" for hour in range(24)]),
    "month": ("month", list(calendar.month_name)[1:]),
}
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
_CHART_FROM: dict[Per, float] = {"year": 4400, "month": 170, "week": 100, "day": 4, "hour": 0.125, "minute": 0}
_WEEKEND, _NEARLY_OVER = 3, 0.15
_DAY = pd.Timedelta(days=1)


@dataclass(frozen=True)
class Periods:
    """Every period from the first to the last."""

    per: Per
    index: pd.PeriodIndex
    whole: NDArray[np.bool_]
    timeline: "Timeline"
    places: Codes
    """The place in `index` of each of the timeline's moments."""

    @cached_property
    def codes(self) -> Codes:
        """Each row's place in `index`, or -1."""
        return narrow(np.append(self.places, -1), len(self.index))[self.timeline.codes]


class Timeline:
    """A column of dates, or of years as numbers. Blank dates, and strays such as a mistyped year, are in no period."""

    def __init__(self, column: pd.Series) -> None:
        dates = as_dates(column)
        self._in_years = dates is not column
        codes, moments = _moments(dates)
        first, end = _without_strays(moments)
        self.moments = moments[first:end]
        if len(self.moments) < len(moments):
            codes = np.where((codes >= first) & (codes < end), codes - first, -1)
        self.codes = narrow(codes, len(self.moments))
        """Each row's place in `moments`, or -1."""
        self.totals = Memo(self.totals_among)
        """`totals_among` all rows."""
        gaps = np.diff(self.moments.to_numpy()) / _DAY.to_timedelta64()
        self.span = float(gaps.sum())
        self.step = float(np.median(gaps)) if len(gaps) else DAYS["year" if self._in_years else "day"]
        # Nights, weekends and sparse rows leave gaps that do not mean the data has ended.
        self._usual_gap = _DAY * (float(np.quantile(gaps, 0.95, method="lower")) if len(gaps) else 1.0)

    def totals_among(self, column: pd.Series, among: np.ndarray | None = None) -> Floats:
        """For each moment, how many numbers a column has in the rows marked, and their sum."""
        totals, values = np.zeros((2, len(self.moments) + 1)), column.to_numpy(dtype=float, na_value=np.nan)
        for codes, part in in_blocks(self.codes, values, among=among):
            slots = codes.astype(np.intp) + 1
            totals += [np.bincount(slots, weights, totals.shape[1]) for weights in (None, part)]
        return totals[:, 1:]

    def unit(self, wanted: Per | None = None, *, at_least: bool = False) -> Per:
        """The unit that suits the span, or the one wanted, but none much finer than the dates themselves.

        With `at_least`, the unit wanted is kept unless the dates are whole years.
        """
        wanted = wanted or next(per for per, span in _CHART_FROM.items() if self.span >= span)
        if at_least and not self._in_years:
            return wanted
        least = max(DAYS[wanted], self.step * 0.9)
        per: Per = next((per for per, days in DAYS.items() if days >= least), "year")
        # A few scattered dates would all fall in one such period.
        if per != wanted and self.step < 0.9 * DAYS[per] and self.span < 1.5 * DAYS[per]:
            return list(DAYS)[list(DAYS).index(per) - 1]
        return per

    def unit_for_tests(self) -> Per:
        """The longest unit that gives periods enough to tell a shape from noise, within what is quick to test."""
        units = [per for per in DAYS if self.unit(per) == per and self.span / DAYS[per] <= 400] or [self.unit("year")]
        return next((per for per in reversed(units) if self.span / DAYS[per] >= 30), units[0])

    def periods(self, per: Per) -> Periods:
        own = self.moments.to_period(_FREQUENCIES[per])
        if own.empty:
            return Periods(per, own, np.ones(0, dtype=bool), self, np.zeros(0, dtype=int))
        index = pd.period_range(own[0], own[-1])
        whole = np.ones(len(index), dtype=bool)
        if DAYS[per] > self.step * 1.2:
            whole[0] = self.moments[0] - self._usual_gap < index[0].start_time
            # However sparse the rows, a period is unfinished if they stop well short of its end.
            slack = min(self._usual_gap, _DAY * max(self.step * 1.2, _WEEKEND, _NEARLY_OVER * DAYS[per]))
            whole[-1] &= self.moments[-1] + slack > index[-1].end_time
            whole[-1] &= per != "day" or self._last_day_is_over()
        elif self._in_years and len(own) > 3:
            # Where every year has as many rows, such as one a month, a last year with fewer is unfinished.
            *earlier, last = np.bincount(self.codes[self.codes >= 0])[1:]
            whole[-1] = last >= 0.9 * max(earlier) or min(earlier) < max(earlier)
        return Periods(per, index, whole, self, index.get_indexer(own))

    def _last_day_is_over(self) -> bool:
        """Whether its rows run as late as those of nearly every other day."""
        latest = pd.Series(self.moments.hour).groupby(self.moments.normalize()).max()
        return len(latest) < 5 or bool(latest.iloc[-1] >= latest.iloc[:-1].quantile(0.1, interpolation="lower"))


timeline_of = Memo(Timeline)


def span(dates: pd.Series) -> str:
    """Such as "from 1 January to 10 July 2025" or "in 2025". Every date counts, however far from the rest."""
    known = as_dates(dates)
    known = known.dropna() if known.hasnans else known
    if known.empty:
        return ""
    unit = unit_of(known)
    first, last = pd.Period(known.min(), unit), pd.Period(known.max(), unit)
    for longer in ("Y", "M") if unit != "Y" else ():
        whole = first.asfreq(longer)
        if (whole.asfreq(unit, "start"), whole.asfreq(unit, "end")) == (first, last):
            return text.during(whole)
    start = text.period_name(first).removesuffix(f" {last.year}")
    return text.during(first) if first == last else f"from {start} to {text.period_name(last)}"


def unit_of(dates: pd.Series) -> str:
    """Whether the dates stand for years, months or days, as pandas' "Y", "M" or "D"."""
    dates = as_dates(dates)
    if not all(some.dropna().dt.is_month_start.all() for some in (dates.head(50), dates)):
        return "D"
    return "Y" if dates.dropna().dt.is_year_start.all() else "M"


def in_order(rows: pd.DataFrame, time: str) -> pd.DataFrame:
    """Oldest first. A file that runs newest first is turned round, so rows of the same day come in order too."""
    dates = rows[time].dropna()
    if len(dates) and dates.iloc[0] > dates.iloc[-1]:
        rows = rows.iloc[::-1]
    return rows if rows[time].is_monotonic_increasing else rows.sort_values(time, kind="stable", na_position="first")


def as_dates(column: pd.Series) -> pd.Series:
    """Years written as numbers become their first days."""
    if pd.api.types.is_datetime64_any_dtype(column):
        return column
    years = (column.to_numpy(dtype=float) - 1970).astype("timedelta64[Y]") + np.datetime64("1970")
    return pd.Series(years.astype("datetime64[s]"), index=column.index, name=column.name)


def _moments(dates: pd.Series) -> tuple[Codes, pd.DatetimeIndex]:
    """Each date's place among the hours that have any, or among the minutes if all are within a day."""
    brief = dates.max() - dates.min() < _DAY
    codes, moments = pd.factorize(dates.dt.floor("min" if brief else "h"))
    places, ordered = pd.factorize(moments, sort=True)
    return narrow(np.append(places, -1), len(ordered))[codes], pd.DatetimeIndex(ordered)


def _without_strays(moments: pd.DatetimeIndex) -> tuple[int, int]:
    """The range of the sorted moments that leaves out a few lying years from all the others."""
    few = len(moments) // 20
    if few == 0:
        return 0, len(moments)
    days = (moments - moments[0]).to_numpy() / _DAY.to_timedelta64()
    low, high = days[few], days[-1 - few]
    reach = max(3 * (high - low), 2 * DAYS["year"])
    return int(np.searchsorted(days, low - reach)), int(np.searchsorted(days, high + reach, side="right"))
