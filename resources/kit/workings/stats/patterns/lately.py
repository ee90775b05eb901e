"""The last finished period against the like one before it, and the segment that drove the change."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from .. import text
from ..change import Latest, driver, latest
from ..history import levelled
from ..serial import p_of_t
from .study import Evidence, Study

_FEWEST_EARLIER_CHANGES = 4


def change(study: Study) -> Iterator[Evidence]:
    measure, timeline = study.main, study.timeline
    last = latest(study.rows, measure, study.time) if study.time else None
    if timeline is None or last is None or last.value == (before := float(last.figures.iloc[last.then])):
        return
    p = _p(last, levelled(last.figures, measure, timeline))
    now, then = (last.periods.index[place] for place in (last.now, last.then))
    way, gap = "up" if last.value > before else "down", measure.gap(before, last.value)
    sentence = f"{measure.label} {text.during(now)} {measure.was} {measure.show(last.value)}, "
    sentence += f"{'level with' if gap == '0.0%' else f'{way} {gap} on'} {text.period_name(then)}."
    strength = abs(last.value - before) / max(abs(before), 1e-12) / 0.1
    columns = [grouping.column for grouping in study.groupings]
    inside, outside = (study.rows.take(np.flatnonzero(last.periods.codes == at)) for at in (last.now, last.then))
    found = driver(inside, outside, measure, columns)
    if found and found.share >= 0.4 and strength >= 0.3:
        sentence += f" {found.say(measure)}"
    if p is not None and p > 0.2:
        sentence += " Changes of that size are common in this data."
    yield Evidence("change", sentence, 1 if p is None else p, strength, reach=0.7, always=measure.adds_up)


def _p(last: Latest, figures: pd.Series) -> float | None:
    """The change is judged against earlier changes, so a drifting series raises no alarm. None if they are too few."""
    figures = (np.log(figures) if figures.min() > 0 else figures).iloc[: last.now + 1]
    like, steps = figures.diff(last.now - last.then), figures.diff()
    # Changes on a year before overlap, so only a sudden one is news: sudden among them, or among the plain steps.
    series = [like.diff(), steps] if last.now - last.then > 1 else [steps]
    tests = (_unusual(float(np.median([0, like.iloc[-1], one.iloc[-1]])), one.iloc[:-1]) for one in series)
    made = [p for p in tests if p is not None]
    return min(made) * len(made) if made else None


def _unusual(step: float, earlier: pd.Series) -> float | None:
    earlier = earlier.dropna()
    if len(earlier) < _FEWEST_EARLIER_CHANGES:
        return None
    usual = max(earlier.std(), 1e-12) * np.sqrt(1 + 1 / len(earlier))
    return p_of_t(min(abs(step), abs(step - earlier.mean())) / usual, len(earlier) - 1)
