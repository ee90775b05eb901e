"""Trends, steps and seasons: in each measure, and in a segment that goes its own way."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from .. import text
from ..history import History, Telling
from ..measure import Floats, Measure
from ..over_time import over_time
from ..scales import months_in_turn
from ..serial import correlation, in_blocks, p_beyond_drift
from ..shapes import Fit
from ..view import MOST_SERIES, View
from . import reversal
from .study import WORTH_A_LOOK, Evidence, Grouping, Study

_MOST_SEGMENTS = 12
_FEWEST_MONTHS = 6
_IN_ITS_OWN = 0.02
# The change, as a fraction of the usual level, that is clearly worth knowing. Averages move less than totals.
_CLEAR_IN_A_TOTAL, _CLEAR_IN_AN_AVERAGE = 0.1, 0.04


def overall(study: Study) -> Iterator[Evidence]:
    if study.timeline is None:
        return
    told: list[str] = []
    for measure in study.measures:
        column = measure.column or ""
        if any(study.are_related(column, other) for other in told):
            continue
        told.append(column)
        history = History(study.rows, measure, study.timeline)
        tried = 2 if measure is study.main else 2 * len(study.measures)
        for fit in history.fits:
            if fit.p < WORTH_A_LOOK and (telling := history.tell(fit)):
                sentence = f"{measure.label} {telling.headline}: {telling.detail}."
                evidence = _evidence(history, fit, telling, sentence, fit.p * tried)
                evidence = replace(evidence, reach=study.reach(measure.column), about=(column,))
                if fit.shape.kind == "trend" and measure.how == "mean":
                    evidence = reversal.check(study, evidence, study.timeline.codes, column)
                yield evidence


def names_months(grouping: Grouping) -> bool:
    return len(grouping.values) >= _FEWEST_MONTHS and months_in_turn(grouping.values)


def by_month_name(study: Study) -> Iterator[Evidence]:
    """A trend through months that have names and no year."""
    measure = study.main
    for grouping in filter(names_months, study.groupings):
        figures = measure.by(study.rows, grouping.codes).set_axis(grouping.values).dropna()
        values, steps = figures.to_numpy(dtype=float), np.arange(len(figures), dtype=float)
        if len(values) < _FEWEST_MONTHS or (values[-1] - values[0]) * correlation(steps, values) <= 0:
            continue
        p = p_beyond_drift(values, np.ones((len(values), 1)), steps[:, None])
        first, last = (f"{measure.show(values[at])} in {figures.index[at]}" for at in (0, -1))
        change = f"{'rose' if values[-1] > values[0] else 'fell'} {measure.by_how_much(values[0], values[-1])}"
        strength = abs(values[-1] - values[0]) / np.abs(values).mean() / _CLEAR_IN_A_TOTAL
        yield Evidence("trend", f"{measure.label} {change}: from {first} to {last}.", p, strength)


def segments(study: Study) -> Iterator[Evidence]:
    """A segment counts only if the shape is both in its own figures and in how they differ from the others'."""
    measure = study.main if study.main.adds_up else study.average(str(study.main.column))
    history = History(study.rows, measure, study.timeline) if study.timeline else None
    if history is None or history.shapes is None:
        return
    candidates = [(grouping, *each) for grouping in study.groupings for each in _series(study, history, grouping)]
    for grouping, code, own, rest in candidates:
        apart = own / np.abs(own).mean() - rest / np.abs(rest).mean() if measure.adds_up else own - rest
        for fit in history.shapes.fit(history.levelled(own)):
            p = fit.p_in(apart) if fit.p < _IN_ITS_OWN else 1.0
            among = grouping.codes == code if p < WORTH_A_LOOK else None
            if among is None or not (telling := history.tell(fit, among)):
                continue
            name = grouping.name(code)
            title = f"{measure.label} for {name} {telling.headline}"
            sentence = f"{title}: {telling.detail}{_others(history, fit, ~among)}."
            yield replace(
                _evidence(history, fit, telling, sentence, p * 2 * len(candidates)),
                reach=float(grouping.sizes[code] / len(study.rows)) ** 0.25 * 0.9,
                about=(grouping.column, "segment"),
                chart=partial(_chart, study, measure, grouping, code, title),
            )


def _evidence(history: History, fit: Fit, telling: Telling, sentence: str, p: float) -> Evidence:
    strength = telling.size / (_CLEAR_IN_A_TOTAL if history.measure.adds_up else _CLEAR_IN_AN_AVERAGE)
    once = fit.shape.kind in ("season", "month") and not history.recurs
    return Evidence(fit.shape.kind, sentence, p, strength, unconfirmed=once)


def _series(study: Study, history: History, grouping: Grouping) -> Iterator[tuple[int, Floats, Floats]]:
    """For each large segment with rows in nearly every period, its figures and those of all the others."""
    measure, width = history.measure, len(grouping.values)
    largest = np.argsort(-grouping.sizes, kind="stable")[:_MOST_SEGMENTS]
    places = np.full(width, len(largest))
    places[largest] = np.arange(len(largest))
    shape = (len(history.periods.index) + 1, len(largest) + 1)
    values = [study.values(measure.column)] if measure.column else []
    totals = np.zeros((1 + len(values), shape[0] * shape[1]))
    for periods, groups, *amounts in in_blocks(history.periods.codes, grouping.codes, *values):
        # Rows with no date fall in a first period, which is then dropped.
        cells = (periods.astype(np.intp) + 1) * shape[1] + places.take(groups)
        totals += [np.bincount(cells, weights, totals.shape[1]) for weights in (None, *amounts)]
    tables = totals.reshape(-1, *shape)[:, 1:][:, history.usable]
    sizes, sums = tables[0], tables[0 if measure.how == "count" else -1]
    for place, code in enumerate(largest):
        own, rest = sums[:, place], sums.sum(axis=1) - sums[:, place]
        own_rows, other_rows = sizes[:, place], sizes.sum(axis=1) - sizes[:, place]
        # Segments that take turns, as the files of different months do, are no rivals.
        if (other_rows > 0).mean() < 0.8:
            continue
        if measure.adds_up and (own_rows > 0).mean() >= 0.5 and own.any() and rest.any():
            yield int(code), own, rest
        elif not measure.adds_up and min((own_rows > 0).mean(), (other_rows > 0).mean()) >= 0.9:
            yield int(code), _means(own, own_rows), _means(rest, other_rows)


def _means(sums: Floats, sizes: Floats) -> Floats:
    filled = np.flatnonzero(sizes)
    return np.asarray(np.interp(np.arange(len(sums)), filled, sums[filled] / sizes[filled]))


def _others(history: History, fit: Fit, among: np.ndarray) -> str:
    if fit.shape.kind not in ("trend", "step"):
        return ""
    tellings = (history.tell(replace(fit, rising=rising), among) for rising in (True, False))
    telling = next(filter(None, tellings), None)
    if telling is None or telling.size < (_CLEAR_IN_A_TOTAL if history.measure.adds_up else _CLEAR_IN_AN_AVERAGE):
        return ", while the rest changed little"
    return f", while the rest {telling.headline}"


def _chart(study: Study, measure: Measure, grouping: Grouping, code: int, title: str) -> View:
    rows = study.rows
    if len(grouping.values) > MOST_SERIES:
        rows = rows[grouping.codes == code]
    view = over_time(rows, measure, str(study.time), split=grouping.column)
    return replace(view, title=text.sentence_case(title))
