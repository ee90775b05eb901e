"""An effect that turns round within segments: Simpson's paradox."""

from dataclasses import replace

import numpy as np

from .. import text
from ..serial import p_of_correlation
from .study import Evidence, Grouping, Study

_MOST_SEGMENTS = 20


def check(study: Study, evidence: Evidence, x: np.ndarray, column: str, apart_from: Grouping | None = None) -> Evidence:
    """The evidence that `column` goes with `x`, turned into a warning if within some grouping it goes the other way."""
    if evidence.p >= 1:
        return evidence
    groupings = [one for one in study.groupings if one is not apart_from and len(one.values) <= _MOST_SEGMENTS]
    for grouping in groupings:
        sizes, (sums_x, sums_y), ((xx, xy), (_, yy)) = grouping.totals(x, study.grades(column))
        overall, each = xy.sum() - sums_x.sum() * sums_y.sum() / max(sizes.sum(), 1), np.maximum(sizes, 1)
        slopes = xy - sums_x * sums_y / each
        spreads = (xx - sums_x**2 / each).sum(), (yy - sums_y**2 / each).sum()
        if min(spreads) < 1e-9 * sizes.sum():
            continue
        within = slopes.sum() / np.sqrt(spreads[0] * spreads[1])
        p = p_of_correlation(within, sizes.sum() - len(grouping.values) - 1) * len(groupings)
        turned, varied = int((slopes * overall < 0).sum()), int((np.abs(slopes) > 1e-9 * each).sum())
        if within * overall < 0 and abs(within) >= 0.04 and p < 0.01 and turned * 3 >= varied * 2:
            name = text.column_name(grouping.column)
            where = f"each {name}" if turned >= varied else f"{turned} of the {varied} {text.things(grouping.column)}"
            warning = f"But it reverses within {where}, so the overall figure reflects the mix and may mislead."
            strength = max(evidence.strength, 1) * 2
            return replace(
                evidence, kind="reversal", text=f"{evidence.text} {warning}", brief="", strength=strength, chart=None
            )
    return evidence
