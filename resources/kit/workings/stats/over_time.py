"""A measure period by period."""

from dataclasses import replace

import numpy as np
import pandas as pd

from . import text
from .cleaning import say_swaying
from .history import History, has_drifted, per_period
from .measure import Measure
from .ranking import columns_for, ranking
from .timeline import CYCLES, DAYS, Cycle, Per, span, timeline_of
from .view import MOST_POINTS, View, joined

# A title claims a shape only on evidence that would also make it a finding.
_SURE = 0.002
_STEADY = 0.15


def over_time(
    rows: pd.DataFrame,
    measure: Measure,
    time: str,
    *,
    per: Per | None = None,
    split: str | None = None,
    top: int | None = None,
    lowest: bool = False,
    scope: str = "",
) -> View:
    """The measure for each period; without `per`, in the unit that suits the dates. `top` or `lowest` ranks them.

    A total for a period that the data only partly covers is drawn apart from the line, so it cannot read as a fall.
    """
    rows, measure = measure.rows(rows), measure.dated()
    timeline = timeline_of(rows[time])
    periods = timeline.periods(timeline.unit(per, at_least=True) if per else timeline.unit())
    figures = per_period(rows, measure, periods).rename(measure.label).rename_axis(time)
    whole = periods.whole if measure.adds_up else np.ones(len(figures), dtype=bool)
    partial = figures.index[~whole]
    if whole.sum() < 2:
        whole = np.ones(len(figures), dtype=bool)
    ranked = top is not None or lowest
    undated = int((periods.codes < 0).sum())
    left_out = ", and left out" if (split or ranked) and not whole.all() else ""
    note = joined(
        f"Only partly covered{left_out}: {text.listing(map(text.period_name, partial))}." if len(partial) else None,
        f"Not shown: {text.count(undated)} with no date, or one far from the rest." if undated else None,
    )
    if ranked:
        names = np.array([text.period_name(period) for period in periods.index])
        counted = np.append(whole, False)[periods.codes]
        view = _by_label(rows[counted], measure, periods.per, names[periods.codes[counted]], top, lowest, split, scope)
        return replace(view, options=view.options | {"note": joined(view.options["note"], note)})

    values: pd.Series | pd.DataFrame = figures
    if split is not None:
        values, split_note = columns_for(measure.by(rows, periods.codes, split), rows, split)
        values, note = values.reindex(range(len(figures))).set_axis(figures.index)[whole], joined(note, split_note)
    elif not whole.all():
        values = pd.DataFrame({measure.label: figures.where(whole), f"Part of a {periods.per}": figures.mask(whole)})
    if timeline.step > 1.8 * DAYS[periods.per]:
        # The years between two censuses are no gap in the data.
        values = values.dropna(how="all")
    if len(values) > MOST_POINTS:
        note = joined(note, f"The latest {MOST_POINTS} of {len(values):,} {periods.per}s.")

    subject = text.sentence_case(measure.subject(scope))
    title, sentence = _words(figures[whole].dropna(), measure, subject, periods.per)
    if shape := _shape(History(rows, measure, timeline)):
        title, sentence = f"{subject} {shape[0]}", f"{subject} {shape[0]}: {shape[1]}. {sentence}"
    note = joined(note, say_swaying(rows, measure, lambda row: span(pd.Series([row[time]]))))
    form = "line" if figures.count() > 3 else "bar"
    options = {"type": form, "format": measure.format, "note": note, "y_label": measure.label, "rows": rows}
    return View(title, sentence, values.tail(MOST_POINTS), options)


def by_cycle(
    rows: pd.DataFrame,
    measure: Measure,
    time: str,
    cycle: Cycle,
    *,
    split: str | None = None,
    top: int | None = None,
    lowest: bool = False,
    scope: str = "",
) -> View:
    """The measure for each weekday, hour of the day or month of the year, over all the dates."""
    rows = rows.dropna(subset=[time])
    place, names = CYCLES[cycle]
    codes = getattr(rows[time].dt, place).to_numpy() - (cycle == "month")
    labels = pd.Categorical.from_codes(codes, categories=pd.Index(names), ordered=True)
    return _by_label(rows, measure, cycle, labels, top, lowest, split, scope)


def _by_label(
    rows: pd.DataFrame,
    measure: Measure,
    name: str,
    labels: "np.ndarray | pd.Categorical[str]",
    top: int | None,
    lowest: bool,
    split: str | None,
    scope: str,
) -> View:
    # The space keeps it apart from any column of the user's, and does not show.
    column = f"{name} "
    return ranking(rows.assign(**{column: labels}), measure, column, top=top, lowest=lowest, split=split, scope=scope)


def _shape(history: History) -> tuple[str, str] | None:
    tellings = (history.tell(fit) for fit in history.fits if fit.p < _SURE)
    clearest = max(filter(None, tellings), key=lambda telling: telling.size, default=None)
    return (clearest.headline, clearest.detail) if clearest and clearest.size >= 0.03 else None


def _words(figures: pd.Series, measure: Measure, subject: str, per: Per) -> tuple[str, str]:
    """A title and a sentence that only describe."""
    if figures.empty:
        return f"{subject}: no row has a date", f"{subject} cannot be shown over time, as no row has a date."

    def at(place: int, *, exact: bool = False) -> str:
        return f"{measure.show(figures.iloc[place], exact=exact)} {text.during(figures.index[place])}"

    if len(figures) == 1:
        return f"{subject}: {at(0)}", f"{subject}: {at(0, exact=True)}."
    low, high = int(figures.argmin()), int(figures.argmax())
    if figures.iloc[low] == figures.iloc[high]:
        title = f"{subject} stayed at {measure.show(figures.iloc[0])} every {per}"
        return title, f"{title}."
    sentence = f"{subject} per {per} ranged from {at(low, exact=True)} to {at(high, exact=True)}."
    if measure.how == "last" or has_drifted(figures):
        return f"{subject} went from {at(0)} to {at(-1)}", sentence
    least, most = figures.iloc[low], figures.iloc[high]
    if len(figures) > 3 and most - least < _STEADY * abs(most):
        unit = f" {text.each(per)}" if measure.adds_up else ""
        return f"{subject} stayed between {measure.show(least)} and {measure.show(most)}{unit}", sentence
    return f"{subject} peaked at {at(high)}", sentence
