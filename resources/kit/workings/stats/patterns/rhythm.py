"""Patterns over the days of the week and the hours of the day."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from .. import text
from ..history import per_period
from ..measure import Floats, Measure
from ..serial import p_of_t
from ..timeline import CYCLES, DAYS, Cycle, Per, Timeline
from ..view import View
from .study import WORTH_A_LOOK, Evidence, Study

_FEWEST_ROUNDS = 4
_RHYTHMS: tuple[tuple[Cycle, Per], ...] = (("weekday", "day"), ("hour", "hour"))


def cycles(study: Study) -> list[tuple[Timeline, Cycle, Per]]:
    """The cycles that the dates are fine enough and long enough to show."""
    timeline = study.timeline
    return [
        (timeline, cycle, per)
        for cycle, per in _RHYTHMS
        if timeline and timeline.step < 3.5 * DAYS[per] and timeline.span >= _FEWEST_ROUNDS * DAYS[per] * 7
    ]


def rhythms(study: Study) -> Iterator[Evidence]:
    for timeline, cycle, per in cycles(study):
        yield from _rhythm(study, timeline, cycle, per)


def _rhythm(study: Study, timeline: Timeline, cycle: Cycle, per: Per) -> Iterator[Evidence]:
    """Each round, a week or a day, is one observation of each slot against its surroundings, so drift cancels out."""
    measure, periods = study.main, timeline.periods(per)
    place, names = CYCLES[cycle]
    figures = per_period(study.rows, measure, periods)
    slots = getattr(periods.index, place).to_numpy()
    rounds = (slots == 0).cumsum()
    # A slot that hardly ever has rows is one in which the business is closed.
    present = figures.notna().groupby(slots).mean()
    open_slots = present.index[present >= 0.25 * present.max()]
    figures = (figures.fillna(0) if measure.adds_up else figures).where(periods.whole & np.isin(slots, open_slots))
    around = figures.rolling(len(names) + 1 - len(names) % 2, center=True, min_periods=2).mean()
    table = pd.Series((figures - around).to_numpy(), index=[rounds, slots]).unstack()[open_slots]
    levels = figures.groupby(slots).mean().dropna()
    if len(levels) < 3:
        return

    sets = [[slot] for slot in levels.index]
    if cycle == "weekday" and {5, 6} <= set(levels.index):
        sets.append([5, 6])
    gaps = [(table[some].mean(axis=1) - table.drop(columns=some).mean(axis=1)).dropna().to_numpy() for some in sets]
    p_values = [_p_of_mean(gap) for gap in gaps]
    p = min(p_values) * len(sets) * len(cycles(study))
    if p >= WORTH_A_LOOK:
        return

    unit = f" {text.each(per)}" if measure.adds_up else ""
    if apart := _apart(levels, sets if per == "day" else []):
        high, low = float(levels[apart].mean()), float(levels.drop(apart).mean())
        days, others = ("at weekends", "weekdays") if len(apart) == 2 else (f"on {names[apart[0]]}s", "other days")
        title = f"{measure.label} ran {measure.gap(low, high)} {'higher' if high > low else 'lower'} {days}"
        detail = f"{measure.show(high)}{unit}, against {measure.show(low)} on {others}"
    else:
        top, bottom = (f"on {names[at]}s" if per == "day" else f"at {names[at]}" for at in _ends(levels))
        high, low = float(levels.max()), float(levels.min())
        title = f"{measure.label} ran highest {top} and lowest {bottom}"
        detail = f"{measure.show(high)} against {measure.show(low)}{unit}"
    strength = abs(high - low) / max(float(levels.abs().mean()), 1e-12) / (0.15 if measure.adds_up else 0.05)
    chart = partial(_chart, title, levels.rename(index=lambda slot: names[slot]), measure, per)
    yield Evidence(cycle, f"{title}: {detail}.", p, strength, reach=0.6, about=(cycle,), chart=chart)


def _apart(levels: pd.Series, sets: list[list[int]]) -> list[int] | None:
    """The days that stand apart, if the others are much alike."""

    def left_over(some: list[int]) -> float:
        return float(sum(part.var(ddof=0) * len(part) for part in (levels[some], levels.drop(some))))

    best = min(sets, key=left_over, default=None)
    return best if best and left_over(best) < 0.3 * levels.var(ddof=0) * len(levels) else None


def _ends(levels: pd.Series) -> tuple[int, int]:
    return int(levels.index[int(levels.argmax())]), int(levels.index[int(levels.argmin())])


def _p_of_mean(gaps: Floats) -> float:
    """By Student's t, and no lower than the signs alone allow, since a skewed total misleads t."""
    if len(gaps) < _FEWEST_ROUNDS or not gaps.any():
        return 1.0
    ranks = np.sign(gaps) * pd.Series(np.abs(gaps)).rank().to_numpy()
    scores = (values.mean() / max(values.std(ddof=1), 1e-12) * np.sqrt(len(gaps)) for values in (gaps, ranks))
    return max(p_of_t(score, len(gaps) - 1) for score in scores)


def _chart(title: str, levels: pd.Series, measure: Measure, per: Per) -> View:
    label = f"{measure.label} on an average {per}" if measure.adds_up else measure.label
    options = {"type": "bar", "format": measure.format, "x_label": "weekday" if per == "day" else per, "y_label": label}
    return View(title, f"{title}.", levels.rename(label), options)
