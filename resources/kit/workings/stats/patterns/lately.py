"""The last finished period against the like one before it, and the segment that drove the change."""

from collections.abc import Iterator

import numpy as np

from .. import text
from ..change import driver, latest
from ..serial import p_of_t
from .study import Evidence, Study

_FEWEST_EARLIER_CHANGES = 4


def change(study: Study) -> Iterator[Evidence]:
    measure = study.main
    last = latest(study.rows, measure, study.timeline) if study.timeline else None
    if last is None or last.value == (before := float(last.figures.iloc[last.then])):
        return
    # The change is judged against the earlier ones over the same distance, so a drifting series raises no alarm.
    figures = np.log(last.figures) if last.figures.min() > 0 else last.figures
    *earlier, step = figures.diff(last.now - last.then).iloc[: last.now + 1].dropna()
    p = 1.0
    if len(earlier) >= _FEWEST_EARLIER_CHANGES:
        usual = max(np.std(earlier, ddof=1), 1e-12) * np.sqrt(1 + 1 / len(earlier))
        p = p_of_t(min(abs(step), abs(step - np.mean(earlier))) / usual, len(earlier) - 1)

    now, then = (last.periods.index[place] for place in (last.now, last.then))
    way = "up" if last.value > before else "down"
    sentence = f"{measure.label} {text.during(now)}: {measure.show(last.value)}, {way} "
    sentence += f"{measure.gap(before, last.value)} on {text.period_name(then)}."
    strength = abs(last.value - before) / max(abs(before), 1e-12) / 0.1
    inside, outside = (study.rows[last.periods.codes == place] for place in (last.now, last.then))
    found = driver(inside, outside, measure, [grouping.column for grouping in study.groupings])
    if found and found.share >= 0.4 and strength >= 0.3:
        sentence += f" {found.say(measure)}"
    if p > 0.05 and len(earlier) >= _FEWEST_EARLIER_CHANGES:
        sentence += " Earlier changes were often as large."
    yield Evidence("change", sentence, p, strength, reach=0.7, always=True)
