"""One period against another, and the segment that made the difference."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from . import text
from .history import per_period
from .measure import Measure
from .timeline import Per, Periods, timeline_of
from .view import View

# How many periods back the like period lies, where the data reaches that far.
_LIKE_PERIOD: dict[Per, int] = {"day": 7, "month": 12, "quarter": 4}
_COMPARED_FROM: tuple[tuple[Per | None, float], ...] = ((None, 1000), ("month", 88), ("week", 20))


@dataclass(frozen=True)
class Latest:
    """The last finished period against the like one before. Publish it with `w.kpi(label, value, **options)`."""

    label: str
    value: float
    options: dict[str, Any]
    figures: pd.Series
    periods: Periods
    now: int
    then: int


@dataclass(frozen=True)
class Driver:
    """The grouping in which one segment best accounts for a difference."""

    column: str
    parts: pd.Series
    """What each segment adds to the difference, the one that drives it first."""
    share: float

    def say(self, measure: Measure) -> str:
        name, part = text.group_name(self.column, self.parts.index[0]), float(self.parts.iloc[0])
        if self.share < 0.4:
            return f"No single {text.column_name(self.column)} accounts for much of it."
        extent = "all" if self.share > 0.95 else text.percent(self.share)
        rest = ", and the rest went the other way" * (self.share > 1.05)
        return (
            f"{text.sentence_case(name)} accounts for {extent} of that ({'+' * (part > 0)}{measure.show(part)}){rest}."
        )


def latest(rows: pd.DataFrame, measure: Measure, time: str) -> Latest | None:
    """None unless two finished periods can be compared. An unfinished last period is passed over."""
    timeline = timeline_of(rows[time])
    # One day against another says little, where there are weeks or months to compare.
    periods = timeline.periods(
        timeline.unit(next((per for per, days in _COMPARED_FROM if timeline.span >= days), None))
    )
    figures = per_period(rows, measure, periods).where(periods.whole)
    known = np.flatnonzero(figures.notna())
    if len(known) < 2 or periods.per in ("hour", "minute"):
        return None
    now = int(known[-1])
    then = next((now - lag for lag in (_LIKE_PERIOD.get(periods.per, 1), 1) if now - lag in known), None)
    if then is None:
        return None
    value, before = float(figures.iloc[now]), float(figures.iloc[then])
    options: dict[str, Any] = {
        "format": measure.format,
        "rows": measure.rows(rows.take(np.flatnonzero(periods.codes == now))),
    }
    if before > 0 and value >= 0:
        options |= {"change": value / before - 1, "compare": text.period_name(periods.index[then])}
    label = f"{measure.dated().label} {text.during(periods.index[now])}"
    return Latest(label, value, options, figures, periods, now, then)


def driver(
    now: pd.DataFrame, before: pd.DataFrame, measure: Measure, groups: Sequence[str], periods_before: int = 1
) -> Driver | None:
    """A large segment that merely moved with the rest is no driver, so its usual share counts against it."""
    scale = periods_before if measure.adds_up else 1
    difference = measure.of(now) - measure.of(before) / scale
    if not difference or not np.isfinite(difference) or not (measure.adds_up or measure.how == "mean"):
        return None
    candidates = []
    for column in groups:
        after, earlier = measure.by(now, column), measure.by(before, column) / scale
        usual = before[column].value_counts(normalize=True, dropna=False)
        if measure.adds_up:
            parts = after.sub(earlier, fill_value=0).dropna()
        else:
            parts = ((after - earlier) * now[column].value_counts(normalize=True, dropna=False)).dropna()
        # Values that the two sides never share, such as the names of monthly files, only restate the period.
        if len(parts) > 1 and after.index.isin(earlier.index).any():
            parts = parts.sort_values(ascending=difference < 0, kind="stable")
            share = float(parts.iloc[0] / difference)
            candidates.append((min(share, 1) - usual.get(parts.index[0], 0), Driver(column, parts, share)))
    return max(candidates, key=lambda candidate: candidate[0])[1] if candidates else None


def why(
    rows: pd.DataFrame,
    measure: Measure,
    time: str,
    during: pd.Series,
    per: Per,
    *,
    groups: Sequence[str] = (),
    low: bool = True,
    scope: str = "",
) -> View:
    """Where the difference lies between the last period that `during` marks and the other periods.

    It first checks that the period really is low (or high), and that the data covers all of it.
    """
    measure, periods = measure.dated(), timeline_of(rows[time]).periods(per)
    figures = per_period(rows, measure, periods).rename(measure.label).rename_axis(time)
    subject = measure.subject(scope)
    options = {"type": "bar", "format": measure.format, "y_label": measure.label}
    now = int(periods.codes[during.to_numpy(dtype=bool)].max(initial=-1))
    others = [int(place) for place in np.flatnonzero(figures.notna() & periods.whole) if place != now]
    if now < 0 or np.isnan(figures.iloc[now]) or not others:
        title = f"There is no {subject} for that {per}" if now < 0 else f"There is no other {per} to compare with"
        return View(title, f"{title}.", figures.tail(24), options)

    value, name = float(figures.iloc[now]), text.sentence_case(text.period_name(periods.index[now]))
    baselines = [(others, f"the average of the other {per}s")]
    if now - 1 in others:
        baselines.append(([now - 1], text.period_name(periods.index[now - 1])))

    def usual(places: list[int]) -> float:
        # Several periods together have one latest, highest or distinct figure, which is not their average.
        if measure.how not in ("count", "sum", "mean"):
            return float(figures.iloc[places].mean())
        return measure.of(rows[np.isin(periods.codes, places)]) / (len(places) if measure.adds_up else 1)

    places, against = next((one for one in baselines if (value < usual(one[0])) == low), baselines[0])
    level = usual(places)
    title = f"{name} was {measure.gap(level, value)} {'below' if value < level else 'above'} {against}"
    facts = f"{title}: {subject} {measure.show(value)} against {measure.show(level)}."
    nearby = figures.iloc[max(0, now - 12) : now + 12]
    if measure.adds_up and not periods.whole[now]:
        title = f"The data covers only part of {text.period_name(periods.index[now])}"
        return View(title, f"{title}, so its {subject} of {measure.show(value)} cannot be compared.", nearby, options)
    if (value < level) != low or value == level:
        return View(title, f"{name} was not {'low' if low else 'high'}. {facts}", nearby, options)

    inside, outside = rows[periods.codes == now], rows[np.isin(periods.codes, places)]
    sentences = [facts, *_makeup(inside, outside, measure, periods, now, places)]
    found = driver(inside, outside, measure, groups, len(places))
    if found is None:
        return View(title, " ".join(sentences), nearby, options)
    sentences += [found.say(measure), "That is where the difference lies; the data does not say what caused it."]
    parts = found.parts.head(12).rename(index=text.value_name).rename("Difference")
    note = f"What each {text.column_name(found.column)} adds to the difference from {against}."
    return View(title, " ".join(sentences), parts, options | {"note": note, "y_label": "Difference"})


def _makeup(
    inside: pd.DataFrame, outside: pd.DataFrame, measure: Measure, periods: Periods, now: int, places: list[int]
) -> list[str]:
    """The plain reasons for a total to differ: fewer days, fewer rows, or smaller ones."""
    sentences = []
    if measure.adds_up and periods.per == "month" and len(inside) > 28:
        days = periods.index.days_in_month.to_numpy()
        if abs(days[now] - days[places].mean()) > 1.5:
            sentences.append(f"It had {days[now]} days, against {days[places].mean():.0f}.")
    if measure.how == "sum" and len(inside) > 1:
        each, usual = (measure.show(measure.of(part) / len(part)) for part in (inside, outside))
        counts = f"{text.count(len(inside))} against {len(outside) / len(places):,.0f}"
        sentences.append(f"There were {counts}, averaging {each} against {usual}.")
    return sentences
