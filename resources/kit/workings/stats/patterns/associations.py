"""Two numbers that rise and fall together."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

import numpy as np

from .. import text
from ..relation import graded, link, relation
from ..serial import correlation, p_of_correlation
from . import reversal
from .study import WORTH_A_LOOK, Evidence, Study

_FEWEST_ROWS = 10
_CLEAR = 0.4
# Past this, two columns are one thing measured twice.
_THE_SAME = 0.985


def associations(study: Study) -> Iterator[Evidence]:
    pairs = [pair for pair in combinations(study.numbers, 2) if not study.are_related(*pair)]
    for y, x in pairs:
        known = study.known(x, y)
        across, up = study.grades(x)[known], study.grades(y)[known]
        if not isinstance(known, slice):
            across, up = (graded(study.values(column)[known]) for column in (x, y))
        r, rows = correlation(across, up), len(across)
        if rows < _FEWEST_ROWS or abs(r) < 0.1 or p_of_correlation(r, rows - 2) >= WORTH_A_LOOK:
            continue
        x_name, y_name = text.number_name(study.rows[x]), text.number_name(study.rows[y])
        # Two totals mostly share the size of whatever a row stands for.
        about, reach = (y,), study.reach(x, y) * (0.3 if study.numbers[x].adds_up and study.numbers[y].adds_up else 0.8)
        if (order := study.drift(x, y)) is not None:
            # Any two series that drift look related. Their changes do not.
            steps = correlation(*(graded(np.diff(study.values(column)[order])) for column in (x, y)))
            if study.timeline:
                way = "together" if steps > 0 else "in opposite directions"
                sentence = f"{text.sentence_case(y_name)} and {x_name} tend to move {way} "
                sentence += f"(rank correlation of their changes {steps:.2f}, n = {rows - 1:,})."
                p = p_of_correlation(steps, (rows - 3) / 1.5) * len(pairs)
                if abs(steps) < _THE_SAME:
                    yield Evidence("association", sentence, p, abs(steps) / _CLEAR, reach, about)
                continue
            p = p_of_correlation(steps, (rows - 3) / 1.5) if steps * r > 0 else 1.0
        else:
            p = p_of_correlation(r, rows - 2)
        if abs(r) < _THE_SAME:
            sentence = f"{link(x_name, y_name, r)}, on the whole (rank correlation {r:.2f}, n = {rows:,})."
            worth_drawing = (y == study.main.column or r * r > 0.3) and len(np.unique(across[:1000])) > 2
            chart = partial(relation, study.rows, x, y, format=study.numbers[y].format) if worth_drawing else None
            evidence = Evidence("association", sentence, p * len(pairs), abs(r) / _CLEAR, reach, about, chart)
            yield reversal.check(study, evidence, study.grades(x), y)
