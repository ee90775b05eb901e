"""A measure's course over time: its shapes, and the words for them."""

import calendar
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from .._rows.tracking import without_tag
from . import text
from .measure import MANY_ROWS, Floats, Measure
from .serial import carry_over
from .shapes import FEWEST_PERIODS, Fit, Shapes
from .timeline import DAYS, Periods, Timeline


@dataclass(frozen=True)
class Telling:
    """A shape in words that follow the measure's name."""

    headline: str
    """Such as "rose 45%"."""
    detail: str
    size: float
    """The change as a fraction of the usual level."""


class History:
    """Shapes are tested on periods short enough to show the noise, and told in the periods that a chart shows."""

    def __init__(self, rows: pd.DataFrame, measure: Measure, timeline: Timeline) -> None:
        self.rows, self.measure, self.timeline = rows, measure, timeline
        self.periods = timeline.periods(timeline.unit_for_tests())
        figures = per_period(rows, measure, self.periods).to_numpy(dtype=float)
        self.usable = np.isfinite(figures) & self.periods.whole
        self.index = self.periods.index[self.usable]
        self.figures: Floats = figures[self.usable]
        self.shapes = Shapes(self.index) if len(self.index) >= FEWEST_PERIODS else None

    @cached_property
    def fits(self) -> list[Fit]:
        return self.shapes.fit(self.levelled(self.figures)) if self.shapes else []

    def levelled(self, figures: Floats) -> Floats:
        return levelled(pd.Series(figures, self.index), self.measure, self.timeline).to_numpy()

    def tell(self, fit: Fit, among: np.ndarray | None = None) -> Telling | None:
        """The shape in the figures of all rows, or of those marked. None if those figures do not bear it out."""
        if fit.shape.kind == "trend":
            return self._trend(fit, self._figures(self.timeline.periods(self.timeline.unit()), among))
        if fit.shape.kind == "step":
            return self._step(fit, self._figures(self.periods, among))
        return self._season(fit, self._figures(self.timeline.periods(self.timeline.unit("month")), among))

    def _figures(self, periods: Periods, among: np.ndarray | None) -> pd.Series:
        overall = per_period(self.rows, self.measure, periods)
        figures = overall if among is None else per_period(self.rows, self.measure, periods, among)
        if self.measure.adds_up:
            figures = figures.fillna(0)[overall.notna() & periods.whole]
        return figures.dropna().rename(periods.per)

    def _amount(self, figure: float, figures: pd.Series) -> str:
        return self.measure.show(figure) + (f" {text.each(str(figures.name))}" if self.measure.adds_up else "")

    def _trend(self, fit: Fit, figures: pd.Series) -> Telling | None:
        if len(figures) < 3:
            return None
        verb = "rose" if fit.rising else "fell"
        unbroken = len(figures) == (figures.index[-1] - figures.index[0]).n + 1
        steady = unbroken and len(figures) >= 5 and bool((np.diff(figures) * (1 if fit.rising else -1) > 0).all())
        # Whole years at both ends keep the seasons out of the comparison.
        year = {"month": 12, "quarter": 4}.get(str(figures.name), len(figures))
        ends = 1 if steady else year if len(figures) >= 2 * year else max(1, len(figures) // 4)
        first, last = figures.iloc[:ends], figures.iloc[-ends:]
        start, end = float(first.mean()), float(last.mean())
        if (end > start) != fit.rising or start == end:
            return None
        headline = f"{verb} every {figures.name}" if steady else f"{verb} {self.measure.by_how_much(start, end)}"
        detail = f"from {self._amount(start, figures)} {text.stretch(first.index)} to {self.measure.show(end)} "
        return Telling(headline, detail + text.stretch(last.index), _size(start, end, figures))

    def _step(self, fit: Fit, figures: pd.Series) -> Telling | None:
        at = self.index[fit.shape.at]
        before, after = float(figures[figures.index < at].mean()), float(figures[figures.index >= at].mean())
        if not (after > before if fit.rising else after < before):
            return None
        way = "up" if fit.rising else "down"
        headline = f"stepped {way} {self.measure.by_how_much(before, after)} {text.during(at)}"
        detail = f"from {self._amount(before, figures)} before to {self.measure.show(after)} since"
        return Telling(headline, detail, _size(before, after, figures))

    def _season(self, fit: Fit, figures: pd.Series) -> Telling | None:
        index = pd.PeriodIndex(figures.index)
        away = np.abs((index.month.to_numpy() - 1 - fit.shape.at + 6) % 12 - 6)
        if figures.name == "quarter":
            away = np.abs((index.quarter.to_numpy() - 1 - fit.shape.at // 3 + 2) % 4 - 2) * 3
        peak, when = self._months(fit.shape.at, figures), ""
        if fit.shape.kind == "season":
            inside, outside, rising = figures[away <= 1].mean(), figures[away >= 5].mean(), True
            rest = self._months(fit.shape.at + 6, figures, either_side=True)
            if figures.name != "quarter":
                peak, when = (
                    peak.replace("in", "around", 1),
                    f" {self._months(fit.shape.at, figures, either_side=True)}",
                )
            headline = f"peaked {peak}"
        else:
            inside, outside, rising = figures[away == 0].mean(), figures[away > 0].mean(), fit.rising
            headline = f"{'peaked' if rising else 'dipped'} {peak}"
            rest = "in the rest of the year"
        if not (inside > outside if rising else inside < outside):
            return None
        if self.recurs:
            headline += " each year"
        detail = f"{self._amount(inside, figures)}{when}, against {self.measure.show(outside)} {rest}"
        return Telling(headline, detail, _size(outside, inside, figures))

    @property
    def recurs(self) -> bool:
        """Whether there are years enough to see a season come back."""
        return self.timeline.span > 1.8 * DAYS["year"]

    @staticmethod
    def _months(at: int, figures: pd.Series, *, either_side: bool = False) -> str:
        before, month, after = (calendar.month_name[(at + offset) % 12 + 1] for offset in (-1, 0, 1))
        if figures.name == "quarter":
            return f"in Q{at % 12 // 3 + 1}"
        return f"in {before}–{after}" if either_side else f"in {month}"


def per_period(rows: pd.DataFrame, measure: Measure, periods: Periods, among: np.ndarray | None = None) -> pd.Series:
    """The measure for every period, of all rows or of those marked, with a gap where there are none."""
    if measure.column is None or measure.weight or measure.how not in ("sum", "mean") or len(rows) < MANY_ROWS:
        codes = periods.codes if among is None else np.where(among, periods.codes, -1)
        # No chart is labelled by these codes, so the kit need not remember the grouping.
        return measure.by(without_tag(rows), codes).reindex(range(len(periods.index))).set_axis(periods.index)
    # One pass over a long column then serves days, weeks and months alike.
    timeline, column = periods.timeline, rows[measure.column]
    totals = timeline.totals(column) if among is None else timeline.totals_among(column, among)
    sizes, sums = (np.bincount(periods.places, weights, len(periods.index)) for weights in totals)
    return pd.Series(sums / np.maximum(sizes, 1) if measure.how == "mean" else sums, periods.index).where(sizes > 0)


def has_drifted(figures: pd.Series) -> bool:
    """Whether a series is better told by its two ends than by its peak."""
    values = figures.to_numpy(dtype=float)
    return len(values) > 2 and carry_over(values) > 0.7 and abs(values[-1] - values[0]) > 0.4 * np.ptp(values)


def levelled(figures: pd.Series, measure: Measure, timeline: Timeline) -> pd.Series:
    """Totals of daily rows as if every month were equally long."""
    index = pd.PeriodIndex(figures.index)
    if measure.adds_up and index.freqstr == "M" and timeline.step < DAYS["week"]:
        return figures * DAYS["month"] / index.days_in_month.to_numpy()
    return figures


def _size(start: float, end: float, figures: pd.Series) -> float:
    return abs(end - start) / max(float(figures.abs().mean()), 1e-12)
