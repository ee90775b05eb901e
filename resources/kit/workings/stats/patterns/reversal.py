"""An effect that turns round within segments: Simpson's paradox."""

from dataclasses import replace

import numpy as np

from .. import text
from ..measure import Floats
from ..serial import correlation, p_of_correlation
from .study import Evidence, Grouping, Study

_MOST_SEGMENTS = 20


def check(study: Study, evidence: Evidence, x: Floats, column: str, apart_from: Grouping | None = None) -> Evidence:
    """The evidence that `column` goes with `x`, turned into a warning if within some grouping it goes the other way."""
    if evidence.p >= 1:
        return evidence
    y = study.grades(column)
    known = ~np.isnan(x + y)
    x, y = x[known], y[known]
    overall = correlation(x, y)
    groupings = [one for one in study.groupings if one is not apart_from and len(one.values) <= _MOST_SEGMENTS]
    for grouping in groupings:
        codes = grouping.codes[known]
        dx, dy = (values - grouping.means(values, known)[codes] for values in (x, y))
        within, slopes = correlation(dx, dy), np.bincount(codes, dx * dy)
        p = p_of_correlation(within, len(x) - len(grouping.values) - 1) * len(groupings)
        turned, varied = int((slopes * overall < 0).sum()), int((np.abs(slopes) > 1e-9).sum())
        if within * overall < 0 and abs(within) >= 0.04 and p < 0.01 and turned * 3 >= varied * 2:
            name = text.column_name(grouping.column)
            where = f"each {name}" if turned >= varied else f"{turned} of the {varied} values of {name}"
            warning = f"But it reverses within {where}, so the overall figure reflects the mix and may mislead."
            strength = max(evidence.strength, 1) * 2
            return replace(evidence, kind="reversal", text=f"{evidence.text} {warning}", strength=strength, chart=None)
    return evidence
