"""What a chart's labels are (times, numbers or categories), how they are written, and their order."""

import calendar
import re
from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd
from pandas.api.types import infer_dtype, is_bool_dtype, is_numeric_dtype

from .._rows.cells import as_text, unused_name
from .values import as_number

BLANK = "(blank)"

_WRITTEN_TIME = re.compile(r"\d{4}-(?:0[1-9]|1[0-2])(?:-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?)?)?|\d{4}-Q[1-4]")
_WRITTEN_PERIOD = re.compile(r"^(\d{4})(Q[1-4])$|/\d{4}-\d\d-\d\d$")
_WRITTEN_MONTHS = ("%b %Y", "%B %Y", "%b-%Y", "%m/%Y")
_CALENDARS = [list(names) for names in (calendar.day_name, calendar.day_abbr, calendar.month_name, calendar.month_abbr)]
_PERIOD_FORMATS = {"Y-DEC": "%Y", "Q-DEC": "%Y-Q%q", "M": "%Y-%m"}


@dataclass
class Axis:
    kind: Literal["time", "category", "number"]
    labels: list[Any]
    """One for each label of the index, None where a time or number is blank."""
    order: list[int]
    """The labels to draw, first to last."""


def read_axis(index: "pd.Index[Any]", continuous: bool) -> Axis:
    """`continuous` is for lines, along which numbers are a scale and not names."""
    if isinstance(index, pd.CategoricalIndex):
        index = pd.Index(list(index))
    known = index.dropna()
    if (times := _times(known, continuous)) is not None:
        return _in_order("time", index, times)
    if continuous and is_numeric_dtype(index) and not is_bool_dtype(index):
        return _in_order("number", index, [as_number(label) for label in known])
    taken: dict[str, None] = {}
    for label in index:
        taken[unused_name(category(label), taken)] = None
    names = list(taken)
    return Axis("category", names, _calendar_order(names, continuous))


def category(label: Any) -> str:
    if isinstance(label, tuple):
        return " · ".join(map(category, label))
    if isinstance(label, pd.Interval):
        return _band(label)
    return as_text(label) or BLANK


def _band(band: "pd.Interval[Any]") -> str:
    left, right = as_text(band.left), as_text(band.right)
    if left == "-inf":
        return f"up to {right}" if band.closed_right else f"under {right}"
    if right == "inf":
        return f"{left} and over" if band.closed_left else f"over {left}"
    return f"{left} to {right}"


def is_years(index: "pd.Index[Any]") -> bool:
    numeric = is_numeric_dtype(index) and len(index) > 0
    return numeric and all(1800 <= year <= 2200 and year % 1 == 0 for year in index)


def _in_order(kind: Literal["time", "number"], index: "pd.Index[Any]", known: list[Any]) -> Axis:
    rest = iter(known)
    labels: list[Any] = [None if blank else next(rest) for blank in index.isna()]
    drawn = [place for place, label in enumerate(labels) if label is not None]
    return Axis(kind, labels, sorted(drawn, key=lambda place: labels[place]))


def _calendar_order(names: list[str], continuous: bool) -> list[int]:
    """A grouping puts April before January. A ranking of months keeps its own order."""
    order = list(range(len(names)))
    if continuous or names == sorted(names):
        for known in _CALENDARS:
            if set(names) <= set(known) and (names == sorted(names) or not _runs_round(names, known)):
                return sorted(order, key=lambda place: known.index(names[place]))
    return order


def _runs_round(names: list[str], known: list[str]) -> bool:
    """In calendar order from some start, such as a fiscal year's April."""
    places = [known.index(name) for name in names]
    return sum(a > b for a, b in zip(places, places[1:] + places[:1], strict=True)) <= 1


def _times(index: "pd.Index[Any]", continuous: bool) -> list[str] | None:
    kind = infer_dtype(index)
    if kind == "period":
        periods = pd.PeriodIndex(index)
        if pattern := _PERIOD_FORMATS.get(periods.freqstr):
            return list(periods.strftime(pattern))
        return _moments(periods.start_time)
    if kind in ("datetime64", "datetime", "date"):
        return _stamps(pd.DatetimeIndex(index).tz_localize(None))
    if kind == "string" and len(index):
        written = [_WRITTEN_PERIOD.sub(lambda m: f"{m[1]}-{m[2]}" if m[1] else "", text) for text in index]
        if all(map(_WRITTEN_TIME.fullmatch, written)) and len(set(map(len, written))) == 1:
            return [text.replace(" ", "T") for text in written]
        for pattern in _WRITTEN_MONTHS if index[0][-4:].isdigit() else ():
            if (months := pd.to_datetime(index, format=pattern, errors="coerce")).notna().all():
                return list(months.strftime("%Y-%m"))
    elif is_years(index) and (continuous or "year" in str(index.name).lower()):
        return [str(int(year)) for year in index]
    return None


def _stamps(stamps: pd.DatetimeIndex) -> list[str]:
    """Resampling labels a month, quarter or year by its first or last day."""
    if (len(stamps) > 1 or stamps.freq is not None) and stamps.is_normalized:
        free = stamps.copy()
        free.freq = None  # type: ignore[misc]
        for freq, starts, ends in (
            ("Y-DEC", free.is_year_start, free.is_year_end),
            ("Q-DEC", free.is_quarter_start, free.is_quarter_end),
            ("M", free.is_month_start, free.is_month_end),
        ):
            stated = (stamps.freqstr or freq).lstrip("0123456789")[0]
            if (starts.all() or ends.all()) and stated == freq[0]:
                return list(stamps.to_period(freq).strftime(_PERIOD_FORMATS[freq]))
    return _moments(stamps)


def _moments(stamps: pd.DatetimeIndex) -> list[str]:
    if stamps.is_normalized:
        return list(stamps.strftime("%Y-%m-%d"))
    return list(stamps.strftime("%Y-%m-%dT%H:%M:%S" if any(stamps.second) else "%Y-%m-%dT%H:%M"))
