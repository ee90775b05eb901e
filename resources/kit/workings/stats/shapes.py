"""The shape of a series: a trend or a step, and a season or one month that stands out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from .._rows.memo import Codes
from .measure import Floats
from .serial import p_beyond_drift

Kind = Literal["trend", "step", "season", "month"]

FEWEST_PERIODS = 8
_NEARLY_A_YEAR = 320
_MORE_THAN_A_BEND = 0.005


@dataclass(frozen=True)
class Shape:
    kind: Kind
    columns: Floats
    tried: int = 1
    """How many like it were searched to find it."""
    at: int = 0
    """A step's first period, or the month that stands out or tops the season, from 0 for January."""


@dataclass(frozen=True)
class Fit:
    shape: Shape
    known: Floats
    """What was allowed for in testing it."""
    p: float
    rising: bool

    def p_in(self, gap: Floats) -> float:
        """The p-value of the same shape in the gap between two series, from which any drift that they share is gone."""
        return self.shape.tried * p_beyond_drift(gap, self.known, self.shape.columns, hidden_walk=False)


class Shapes:
    """The shapes that a series over these periods could have."""

    def __init__(self, periods: pd.PeriodIndex) -> None:
        middles = periods.start_time + (periods.end_time - periods.start_time) / 2
        days = (middles - middles[0]).to_numpy() / np.timedelta64(1, "D")
        count = len(periods)
        self.months: Codes = middles.month.to_numpy() - 1
        self._trend = Shape("trend", (days / days[-1])[:, None])
        self._base = np.ones((count, 1))
        cycle = {"D": middles.day_of_week, "h": middles.hour}.get(periods.freqstr)
        if cycle is not None and count >= 3 * cycle.nunique():
            self._base = pd.get_dummies(cycle).to_numpy(dtype=float)
        self._steps = np.arange(count)[:, None] >= np.arange(3, count - 2)
        yearly = days[-1] >= _NEARLY_A_YEAR and len(set(self.months)) >= 4
        turn = 2 * np.pi * middles.day_of_year.to_numpy() / 365.25
        self._season = np.column_stack([np.cos(turn), np.sin(turn)]) if yearly else None
        self._lone_months = np.flatnonzero(np.bincount(self.months) >= 2) if yearly else np.zeros(0, dtype=int)

    def fit(self, values: Floats) -> list[Fit]:
        """The shapes that describe the series best for their complexity, each tested with the other allowed for."""
        if values.std() <= 1e-9 * np.abs(values).max():
            return []
        # Growth and seasons often multiply, so the logarithm competes, on equal terms through its Jacobian.
        scales = [(values, 0.0)]
        if values.min() > 0:
            scales.append((np.log(values), 2 * np.log(values).sum()))
        choices = ((cost + jacobian, y, shapes) for y, jacobian in scales for cost, shapes in self._choices(y))
        _, y, shapes = min(choices, key=lambda choice: choice[0])
        return [self._test(y, shape, [other for other in shapes if other is not shape]) for shape in shapes]

    def _choices(self, y: Floats) -> Iterator[tuple[float, list[Shape]]]:
        """Each combination with its Bayesian information criterion, which also pays for the search."""
        cycles: list[list[Shape]] = [[]]
        if self._season is not None:
            cycles.append([Shape("season", self._season)])
        if len(self._lone_months):
            columns = self.months[:, None] == self._lone_months
            best = self._best(y, [self._trend], columns)
            cycles.append(
                [Shape("month", columns[:, [best]].astype(float), columns.shape[1], int(self._lone_months[best]))]
            )
        for cycle in cycles:
            best = self._best(y, cycle, self._steps)
            step = Shape("step", self._steps[:, [best]].astype(float), self._steps.shape[1], best + 3)
            for shapes in (cycle, [self._trend, *cycle], [step, *cycle]):
                design = self._design(shapes)
                left_over = max(float((_left_over(y, design) ** 2).sum()), 1e-12 * y.var())
                price = design.shape[1] * np.log(len(y)) + sum(np.log(shape.tried) for shape in shapes)
                yield len(y) * np.log(left_over) + price, shapes

    def _best(self, y: Floats, beside: list[Shape], columns: np.ndarray) -> int:
        rest = _left_over(np.column_stack([y, columns]), self._design(beside))
        return int(np.argmax((rest[:, 0] @ rest[:, 1:]) ** 2 / ((rest[:, 1:] ** 2).sum(axis=0) + 1e-9)))

    def _test(self, y: Floats, shape: Shape, others: list[Shape]) -> Fit:
        known = self._design(others)
        sloped = np.column_stack([known, self._trend.columns])
        # A step must be more than a bend in a trend, and a season more than a slope.
        if shape.kind == "step" and p_beyond_drift(y, sloped, shape.columns) > _MORE_THAN_A_BEND:
            return self._test(y, self._trend, others)
        if shape.kind in ("season", "month") and all(other.kind != "trend" for other in others):
            known = sloped
        weights = np.linalg.lstsq(np.column_stack([shape.columns, known]), y)[0]
        # No pattern may rest on one wild period, so it is tested again without the one that helps it most.
        help_given = _left_over(y, known) * (_left_over(shape.columns, known) @ weights[: shape.columns.shape[1]])
        without = np.column_stack([known, np.arange(len(y)) == help_given.argmax()])
        p = min(1.0, shape.tried * p_beyond_drift(y, known, shape.columns))
        if p < 0.1:
            p = max(p, p_beyond_drift(y, without, shape.columns))
        if shape.kind == "season":
            peak = int(np.arctan2(weights[1], weights[0]) / (2 * np.pi) % 1 * 12) % 12
            shape = Shape("season", shape.columns, at=peak)
        return Fit(shape, known, p, rising=bool(weights[0] > 0))

    def _design(self, shapes: list[Shape]) -> Floats:
        return np.column_stack([self._base, *(shape.columns for shape in shapes)])


def _left_over(values: Floats, design: Floats) -> Floats:
    return values - design @ np.linalg.lstsq(design, values)[0]
