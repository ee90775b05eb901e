"""A group whose average differs from that of the other rows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy import special

from ..measure import Floats
from ..ranking import ranking
from ..serial import carry_over, in_blocks, p_beyond_drift, p_of_t
from ..view import View
from . import reversal
from .study import WORTH_A_LOOK, Evidence, Grouping, Study

_FEWEST_ROWS = 5
_MOST_GROUPS = 60
_BLOCKS = 40
# The gap, in standard deviations, that is clearly worth knowing.
_CLEAR = 0.4


@dataclass(frozen=True)
class _Gap:
    """One group against the rest."""

    code: int
    p: float
    tried: int
    fixed: bool
    """The groups all but decide the number, as a product decides its price."""


@dataclass(frozen=True)
class _Side:
    rows: int
    mean: float
    variance: float


def differences(study: Study) -> Iterator[Evidence]:
    groupings = [grouping for grouping in study.groupings if len(grouping.values) <= _MOST_GROUPS]
    for grouping in groupings:
        gaps = {column: gap for column in study.numbers if (gap := _widest(study, grouping, column))}
        fixed = [column for column, gap in gaps.items() if gap.fixed]
        told: list[str] = []
        for column, gap in gaps.items():
            if gap.p >= WORTH_A_LOOK or gap.fixed or any(study.are_related(column, other) for other in fixed + told):
                continue
            # The main measure gets half of the allowance for chance, and the others share the rest.
            columns = 1 if len(gaps) == 1 else 2 if column == study.main.column else 2 * len(gaps)
            if evidence := _evidence(study, grouping, column, gap, gap.tried * len(groupings) * columns):
                told.append(column)
                yield evidence


def _widest(study: Study, grouping: Grouping, column: str) -> _Gap | None:
    """Tested on ranks, by the more cautious of the pooled and the unpooled variance."""
    sizes, [sums], [[squares]] = grouping.totals(study.grades(column))
    rows = int(sizes.sum())
    spread = squares.sum() - sums.sum() ** 2 / max(rows, 1)
    large = np.flatnonzero((sizes >= _FEWEST_ROWS) & (rows - sizes >= _FEWEST_ROWS))
    if not len(large) or spread < 1e-9:
        return None
    own, rest = sizes[large], rows - sizes[large]
    own_spread = squares[large] - sums[large] ** 2 / own
    rest_spread = squares.sum() - squares[large] - (sums.sum() - sums[large]) ** 2 / rest
    pooled = (own_spread + rest_spread) / (rows - 2) * (1 / own + 1 / rest)
    unpooled = own_spread / (own - 1) / own + rest_spread / (rest - 1) / rest
    gaps = sums[large] / own - (sums.sum() - sums[large]) / rest
    scores = np.abs(gaps) / np.sqrt(np.maximum(pooled, unpooled).clip(1e-12))
    # Of two groups, the higher is the one to name.
    best = int(gaps.argmax() if len(grouping.values) == 2 else scores.argmax())
    within = (squares - sums**2 / np.maximum(sizes, 1)).sum()
    tried = 1 if len(grouping.values) == 2 else len(large)
    return _Gap(int(large[best]), p_of_t(scores[best], rows - 2), tried, fixed=bool(within < 0.005 * spread))


def _evidence(study: Study, grouping: Grouping, column: str, gap: _Gap, tried: int) -> Evidence | None:
    values, inside = study.values(column), grouping.codes == gap.code
    own, rest = _side(values, inside), _side(values, ~inside)
    difference = own.mean - rest.mean
    strength = abs(difference) / max(np.sqrt((own.variance + rest.variance) / 2), 1e-12) / _CLEAR
    if strength < 0.25:
        return None
    p, margin = gap.p, _margin(own, rest)
    ordered = values[study.sequence[inside[study.sequence]]]
    ordered = ordered[~np.isnan(ordered)]
    was_sorted = study.timeline is None and len(set(np.sign(np.diff(ordered))) - {0}) < 2
    if carry_over(ordered) > max(0.3, 2 / np.sqrt(len(ordered))) and not was_sorted:
        p, margin = _side_by_side(study, values, inside)
    if abs(difference) <= margin:
        return None

    measure = study.average(column)
    other = grouping.name(1 - gap.code) if len(grouping.values) == 2 else "the rest"
    title = f"{measure.label} {measure.is_} {'higher' if difference > 0 else 'lower'} for {grouping.name(gap.code)}"
    size, low, high = (measure.points(abs(difference) + side * margin) for side in (0, -1, 1))
    mine, theirs = measure.show(own.mean), f"{measure.show(rest.mean)} for {other}"
    sentence = (
        f"{title}: {mine} (n = {own.rows:,}) against {theirs} (n = {rest.rows:,}), "
        f"a gap of {size} (95% interval: {low.removesuffix(' points')} to {high.removesuffix(' points')})."
    )
    # The plan's own rankings already show the main measure.
    chart = None if measure is study.main else partial(_chart, study, grouping, column, title)
    reach = (
        study.reach(column)
        * (0.4 if study.main.adds_up else 1)
        * min(1, 4 * min(own.rows, rest.rows) / len(values)) ** 0.5
    )
    evidence = Evidence("difference", sentence, p * tried, strength, reach, (column,), chart)
    evidence = replace(evidence, brief=f"{title}: {mine} against {theirs}.")
    return reversal.check(study, evidence, inside, column, apart_from=grouping)


def _side(values: Floats, among: np.ndarray) -> _Side:
    rows, total = np.sum([(len(part), part.sum()) for [part] in in_blocks(values, among=among)], axis=0)
    squares = sum(((part - total / rows) ** 2).sum() for [part] in in_blocks(values, among=among))
    return _Side(int(rows), float(total / rows), float(squares / rows))


def _margin(own: _Side, rest: _Side) -> float:
    """Half the width of Welch's 95% interval."""
    parts = np.array([side.variance / (side.rows - 1) for side in (own, rest)]).clip(1e-24)
    freedom = parts.sum() ** 2 / (parts**2 / np.array([own.rows - 1, rest.rows - 1])).sum()
    return float(special.stdtrit(freedom, 0.975) * np.sqrt(parts.sum()))


def _side_by_side(study: Study, values: Floats, inside: np.ndarray) -> tuple[float, float]:
    """The p-value and margin for rows that drift, from the gap within each stretch of time."""
    moments = study.timeline.codes.astype(np.intp) if study.timeline else np.arange(len(values))
    blocks = moments * _BLOCKS // (moments.max() + 1)
    means = []
    for side in (inside, ~inside):
        side = side & ~np.isnan(values) & (blocks >= 0)
        sizes = np.bincount(blocks[side], minlength=_BLOCKS)
        means.append(np.bincount(blocks[side], values[side], _BLOCKS) / np.where(sizes > 0, sizes, np.nan))
    gaps = (means[0] - means[1])[~np.isnan(means[0] - means[1])]
    if len(gaps) < 8:
        return 1.0, np.inf
    p = p_beyond_drift(gaps, np.empty((len(gaps), 0)), np.ones((len(gaps), 1)))
    return p, float(special.stdtrit(len(gaps) - 1, 0.975) * gaps.std(ddof=1) / np.sqrt(len(gaps)))


def _chart(study: Study, grouping: Grouping, column: str, title: str) -> View:
    view = ranking(study.rows, study.average(column), grouping.column)
    return replace(view, title=title) if len(view.values) == len(grouping.values) else view
