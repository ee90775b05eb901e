"""A measure for a few chosen sets of rows, and for each group of a second column."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from . import text
from .measure import Measure
from .view import MOST_POINTS, View

# Totals over stretches that differ by more than this are also given per day.
_UNEVEN = 1.15
_NAMED = 6


def compare(
    rows: pd.DataFrame, measure: Measure, sides: Mapping[str, pd.Series], *, time: str | None = None, scope: str = ""
) -> View:
    """The measure for the rows that each of `sides` marks. `time` is the column of dates, if the sides are periods."""
    parts = {name: measure.rows(rows[marks]) for name, marks in sides.items()}
    figures = pd.Series({name: measure.of(part) if len(part) else np.nan for name, part in parts.items()})
    ranked = figures.dropna().sort_values(ascending=False, kind="stable")
    subject = measure.subject(scope)
    each = (f"{measure.show(figure, exact=True)} for {name}" for name, figure in figures.dropna().items())
    sentences = [f"{text.sentence_case(subject)}: {text.listing(each, most=12)}."] if len(ranked) else []
    if len(ranked) < len(figures):
        sentences.append(f"There are no rows for {text.listing(figures.index[figures.isna()])}.")

    title = f"{text.sentence_case(subject)}: nothing to compare"
    if len(ranked) > 1:
        (first, second), (best, next_best) = ranked.index[:2], ranked.iloc[:2]
        gap, difference = measure.gap(next_best, best), measure.points(best - next_best)
        title = f"{first} came {gap} above {second}" if best > next_best else f"{first} and {second} are level"
        title = text.sentence_case(title)
        sentences.append(f"{title} ({difference} more)." if best > next_best and gap != difference else f"{title}.")
        title += f" in {subject}"
    note = _per_day({str(name): parts[str(name)] for name in ranked.index}, measure, time) if time else None
    compared = rows[np.logical_or.reduce([marks.to_numpy(dtype=bool) for marks in sides.values()])]
    options = {"type": "bar", "format": measure.format, "y_label": measure.label, "note": note, "rows": compared}
    return View(title, " ".join(filter(None, [*sentences, note])), figures.rename(measure.label), options)


def _per_day(parts: Mapping[str, pd.DataFrame], measure: Measure, time: str) -> str | None:
    """Five weekdays outsell two days of weekend, and a whole year one that has just begun."""
    days = {name: part[time].dt.normalize().nunique() for name, part in parts.items()}
    if not measure.adds_up or len(days) < 2 or max(days.values()) <= _UNEVEN * min(days.values()):
        return None
    each = (
        f"{measure.show(measure.of(parts[name]) / n)} for {name} ({text.count(n, 'date')})" for name, n in days.items()
    )
    return f"They cover unequal numbers of dates. Per date with rows, that is {text.listing(each)}."


def say_series(view: View, measure: Measure, scope: str = "") -> str:
    """A chart with several series as a sentence: where each is highest and lowest."""

    def at(series: pd.Series, place: int) -> str:
        label = series.index[place]
        where = (
            text.during(label)
            if isinstance(label, pd.Period)
            else f"for {text.group_name(str(series.index.name), label)}"
        )
        return f"{measure.show(series.iloc[place], exact=True)} {where}"

    def say(name: object, series: pd.Series) -> str:
        low, high = int(series.argmin()), int(series.argmax())
        return f"{name}, {at(series, low)}" if low == high else f"{name}, from {at(series, low)} to {at(series, high)}"

    each = [say(name, series.dropna()) for name, series in pd.DataFrame(view.values).items() if series.count()]
    is_dated = isinstance(view.values.index, pd.PeriodIndex)
    more = f"; and {len(each) - _NAMED} more on the card" * (len(each) > _NAMED)
    subject = text.sentence_case((measure.dated() if is_dated else measure).subject(scope))
    return f"{subject}, lowest to highest: {'; '.join(each[:_NAMED])}{more}." if each else view.sentence


def leaders(
    rows: pd.DataFrame,
    measure: Measure,
    by: str,
    *,
    split: str,
    top: int = 1,
    lowest: bool = False,
    scope: str = "",
) -> View:
    """The groups of `by` that rank first within each group of `split`. Those that tie are all shown."""
    rows = measure.rows(rows)
    figures = measure.by(rows, split, by).dropna().sort_values(ascending=lowest, kind="stable")
    places = figures.groupby(level=0, dropna=False).rank(method="min", ascending=lowest)
    best = figures[places <= top].sort_index(level=0, sort_remaining=False, kind="stable")
    shown = best.head(MOST_POINTS)
    pairs = zip(shown.index.get_level_values(0), shown.index.get_level_values(1), strict=True)
    names = [f"{text.group_name(split, within)}: {text.group_name(by, leader)}" for within, leader in pairs]
    end, subject = "lowest" if lowest else "highest", measure.subject(scope)
    title = f"The {text.column_name(by)} with the {end} {subject}, for each {text.column_name(split)}"
    each = (f"{name} ({measure.show(figure, exact=True)})" for name, figure in zip(names, shown, strict=True))
    note = f"The first {len(shown)} of {len(best):,}." if len(shown) < len(best) else None
    options = {"type": "bar", "format": measure.format, "y_label": measure.label, "note": note, "rows": rows}
    values = pd.Series(shown.to_numpy(), index=names, name=measure.label)
    return View(title, f"{title}. {text.listing(each, most=9)}.", values, options)
