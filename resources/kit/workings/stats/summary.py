"""The few sentences that sum a table up."""

from collections.abc import Sequence

import pandas as pd

from . import text
from .cleaning import swaying
from .findings import Finding
from .history import has_drifted
from .measure import Measure
from .timeline import as_dates, in_order, span, unit_of

_MOST_FINDINGS = 2
_ENOUGH_CHARACTERS = 380


def say_figure(rows: pd.DataFrame, measure: Measure, *, time: str | None = None, noun: str = "rows") -> str:
    """The main figure, with the dates and the rows that it covers. `noun` says what the rows are."""
    rows = measure.rows(rows)
    when = f" {span(rows[time])}".rstrip() if time else ""
    counted = f"{len(rows):,} {noun}" if len(rows) != 1 else "a single row"
    if measure.column is None:
        return f"The table holds {counted}{when and ','}{when}."
    if measure.at is not None:
        last = text.during(pd.Period(as_dates(rows[measure.at]).max(), unit_of(rows[measure.at])))
        return f"{measure.dated().label} stood at {measure.show(measure.of(rows), exact=True)} {last}."
    figure, wild = measure.show(measure.of(rows), exact=True), swaying(rows, measure)
    if measure.adds_up:
        sentence = f"{measure.label} came to {figure}{when}, across {counted}."
    else:
        sentence = f"Across {counted}{when}, the {measure.name} {measure.is_} {figure}."
    rest = measure.show(measure.of(rows.drop(wild.index))) if len(wild) else ""
    if not rest or rest == measure.show(measure.of(rows)):
        return sentence
    values = text.listing((measure.show(value) for value in wild[measure.column]), most=3)
    return f"{sentence} Without {text.count(len(wild), 'extreme value')} ({values}) it would be {rest}."


def say_course(rows: pd.DataFrame, measure: Measure, time: str) -> str:
    """Where a series of prices or readings went, for a table with one row for each moment."""
    column = str(measure.column)
    rows = in_order(rows[[time, column]].dropna(), time)
    if len(rows) < 2:
        return say_figure(rows, measure, time=time)
    values, name = rows[column], text.sentence_case(text.column_name(column))

    def at(place: int) -> str:
        return f"{measure.show(values.iloc[place])} {when(place)}"

    def when(place: int) -> str:
        if brief:
            return text.during(pd.Period(rows[time].iloc[place], "min"))
        return text.during(pd.Period(dates.iloc[place], unit))

    dates = as_dates(rows[time])
    brief = dates.iloc[-1] - dates.iloc[0] < pd.Timedelta(days=4) and not dates.dt.normalize().equals(dates)
    unit = unit_of(dates)
    low, high = int(values.argmin()), int(values.argmax())
    if not has_drifted(values):
        average = f"{name} averaged {measure.show(values.mean())} {span(rows[time])}"
        return f"{average}, with a low of {at(low)} and a high of {at(high)}."
    turn = high if values.iloc[-1] > values.iloc[0] else low
    beyond = f", after a {'high' if turn == high else 'low'} of {at(turn)}" * (0 < turn < len(values) - 1)
    return f"{name} went from {at(0)} to {at(-1)}{beyond}."


def summary(opening: Sequence[str], found: Sequence[Finding] = ()) -> str:
    """The opening sentences, and then the findings that matter most, while the answer is short."""
    sentences = [sentence if sentence.endswith(".") else f"{sentence}." for sentence in opening if sentence]
    # Opening with the leader of a ranking already tells of concentration.
    briefs = [one.brief for one in found if one.brief and not (one.kind == "concentration" and len(sentences) > 1)]
    # The course of a series already gives the two ends of its trend.
    briefs = [brief for brief in briefs if brief.rpartition(": ")[2] not in " ".join(sentences)]
    if len(sentences) > 2 and found and found[0].kind == "nothing":
        briefs = []
    for place, brief in enumerate(briefs[:_MOST_FINDINGS]):
        if place == 0 or len(" ".join([*sentences, brief])) <= _ENOUGH_CHARACTERS:
            sentences.append(brief)
    return " ".join(sentences)
