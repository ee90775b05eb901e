"""A measure period by period."""

import numpy as np
import pandas as pd

from . import text
from .measure import Measure
from .ranking import columns_for
from .timeline import Per, Periods, Timeline
from .view import MOST_POINTS, View, joined


def over_time(
    rows: pd.DataFrame,
    measure: Measure,
    time: str,
    *,
    per: Per | None = None,
    split: str | None = None,
    scope: str = "",
) -> View:
    """The measure for each period; without `per`, in the unit that suits the dates.

    A total for a period that the data only partly covers is drawn apart from the line, so it cannot read as a fall.
    """
    rows = measure.rows(rows)
    timeline = Timeline(rows[time])
    periods = timeline.periods(per or timeline.unit())
    figures = per_period(rows, measure, periods).rename(measure.label).rename_axis(time)
    whole = periods.whole if measure.adds_up and periods.whole.sum() >= 2 else np.ones(len(figures), dtype=bool)
    partial = figures[~whole]

    values: pd.Series | pd.DataFrame = figures
    split_note = None
    if split is not None:
        values, split_note = columns_for(measure.by(rows, periods.codes, split), rows, split)
        values = values.reindex(range(len(figures))).set_axis(figures.index)[whole]
    elif not partial.empty:
        values = pd.DataFrame({measure.label: figures.where(whole), f"Part of a {periods.per}": figures.mask(whole)})

    undated = int((periods.codes < 0).sum())
    left_out = ", and left out" if split else ""
    note = joined(
        f"Only partly covered{left_out}: {text.listing(map(text.period_name, partial.index))}." * (len(partial) > 0),
        f"Not shown: {text.count(undated)} with no date, or one far from the rest." * (undated > 0),
        f"The latest {MOST_POINTS} of {len(values):,} {periods.per}s." * (len(values) > MOST_POINTS),
        split_note,
    )
    subject = text.sentence_case(f"{measure.name} {scope}".strip())
    title, sentence = _words(figures[whole].dropna().tail(MOST_POINTS), measure, subject, periods.per)
    form = "line" if figures.count() > 3 else "bar"
    options = {"type": form, "format": measure.format, "note": note, "y_label": measure.label, "rows": rows}
    return View(title, sentence, values.tail(MOST_POINTS), options)


def per_period(rows: pd.DataFrame, measure: Measure, periods: Periods) -> pd.Series:
    """The measure for every period, with a gap where there are no rows."""
    return measure.by(rows, periods.codes).reindex(range(len(periods.index))).set_axis(periods.index)


def _words(figures: pd.Series, measure: Measure, subject: str, per: Per) -> tuple[str, str]:
    if figures.empty:
        return f"{subject}: no row has a date", f"{subject} cannot be shown over time, as no row has a date."

    def at(place: int, *, exact: bool) -> str:
        return f"{measure.show(figures.iloc[place], exact=exact)} {text.during(figures.index[place])}"

    if len(figures) == 1:
        return f"{subject}: {at(0, exact=False)}", f"{subject}: {at(0, exact=True)}."
    low, high = int(figures.argmin()), int(figures.argmax())
    if figures.iloc[low] == figures.iloc[high]:
        title = f"{subject} stayed at {measure.show(figures.iloc[0])} every {per}"
        return title, f"{title}."
    sentence = f"{subject} per {per} ranged from {at(low, exact=True)} to {at(high, exact=True)}."
    return f"{subject} peaked at {at(high, exact=False)}", sentence
