"""A table made ready for testing, and what a test gives back."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np
import pandas as pd

from ..._rows.memo import Codes, coded, narrow
from .. import text
from ..measure import Floats, Measure
from ..relation import graded
from ..serial import carry_over, in_blocks
from ..timeline import timeline_of
from ..view import View

# A test that does not reach this even before correction is not worth putting into words.
WORTH_A_LOOK = 0.05


@dataclass(frozen=True)
class Evidence:
    kind: str
    text: str
    p: float
    """Corrected for every test of its kind."""
    strength: float
    """The effect's size, where 1 is clearly worth knowing and 0.5 is slight."""
    reach: float = 1.0
    """How much of what the table is about it concerns."""
    about: tuple[str, ...] = ()
    """The columns concerned. Only a few findings of a kind are kept for the same ones."""
    chart: Callable[[], View] | None = None
    unconfirmed: bool = False
    """However small its p-value, it needs more data before it can be held with high confidence."""
    always: bool = False
    """A plain fact, stated even if chance could explain it."""
    brief: str = ""
    """Fewer words for it, if there are any."""


@dataclass(frozen=True)
class Grouping:
    column: str
    codes: Codes
    values: pd.Index
    sizes: Codes

    def name(self, code: int) -> str:
        return text.group_name(self.column, self.values[code])

    def totals(self, *columns: np.ndarray) -> tuple[Floats, Floats, Floats]:
        """Over the rows with no blank: each group's size, its sum of each column, and of each product of two."""
        count, width = len(self.values), len(columns)
        sizes, sums, products = np.zeros(count), np.zeros((width, count)), np.zeros((width, width, count))
        for block, *parts in in_blocks(self.codes, *columns):
            codes, parts = block.astype(np.intp), [part.astype(float) for part in parts]
            sizes += np.bincount(codes, minlength=count)
            sums += [np.bincount(codes, part, count) for part in parts]
            for first, second in combinations_with_replacement(range(width), 2):
                products[first, second] += np.bincount(codes, parts[first] * parts[second], count)
        return sizes, sums, products


class Study:
    def __init__(
        self,
        rows: pd.DataFrame,
        measures: Sequence[Measure],
        time: str | None,
        groups: Sequence[str],
        related: Sequence[Sequence[str]],
    ) -> None:
        self.rows, self.measures, self.time = rows, measures, time
        self.main = measures[0]
        self.timeline = timeline_of(rows[time]) if time else None
        self.groupings = [grouping for column in groups if len((grouping := _grouping(rows[column])).values) > 1]
        self.numbers = {measure.column: measure for measure in reversed(measures) if measure.column}
        self.numbers = dict(reversed(self.numbers.items()))
        self._related = related
        self._grades: dict[str, Floats] = {}

    def values(self, column: str) -> Floats:
        return self.rows[column].to_numpy(dtype=float, na_value=np.nan)

    def grades(self, column: str) -> Floats:
        if column not in self._grades:
            # Seven digits are plenty for a rank, and every column's are kept.
            self._grades[column] = graded(self.values(column), np.float32)
        return self._grades[column]

    def known(self, *columns: str) -> np.ndarray | slice:
        """Picks the rows that have a number in each of these columns."""
        blank = np.logical_or.reduce([self.rows[column].isna().to_numpy() for column in columns])
        return ~blank if blank.any() else slice(None)

    def are_related(self, first: str, second: str) -> bool:
        """Whether one follows from the other by definition."""
        return any(first in columns and second in columns for columns in self._related)

    def average(self, column: str) -> Measure:
        """The plain average of a column, in its measure's format."""
        measure = self.numbers[column]
        if measure.how == "mean" and measure.weight is None:
            return measure
        name = (
            f"{measure.name.removeprefix('total ')} per row"
            if measure.adds_up
            else f"average {text.column_name(column)}"
        )
        return replace(measure, name=name, how="mean", weight=None)

    def reach(self, *columns: str | None) -> float:
        return 1.0 if self.main.column in columns else 0.3

    @cached_property
    def sequence(self) -> Codes:
        """The rows' positions in order of time, or as they stand."""
        order = np.argsort(self.timeline.codes, kind="stable") if self.timeline else np.arange(len(self.rows))
        return narrow(order, len(order))

    def drift(self, *columns: str) -> Codes | None:
        """An order of the rows in which all these columns drift, if there is one. Such rows are not independent."""
        known = np.zeros(len(self.rows), dtype=bool)
        known[self.known(*columns)] = True
        for order in self._orders():
            order = order[known[order]]
            series = [self.grades(column)[order] for column in columns]
            # With no dates, a column that only ever rises or falls is what the file was sorted by.
            is_sorted = self.timeline is None and any(_is_monotonic(values) for values in series)
            if not is_sorted and all(carry_over(values) > 0.5 for values in series):
                return order
        return None

    def _orders(self) -> Iterator[Codes]:
        """Series of several things may be interleaved, so each grouping's own order is tried before the table's."""
        moments = len(self.timeline.moments) if self.timeline else 0
        for grouping in self.groupings:
            if len(grouping.values) * moments >= 0.9 * len(self.rows) > moments:
                yield self.sequence[np.argsort(grouping.codes[self.sequence], kind="stable")]
        yield self.sequence


def _grouping(column: pd.Series) -> Grouping:
    codes, values = coded(column)
    return Grouping(str(column.name), codes, values, np.bincount(codes, minlength=len(values)))


def _is_monotonic(values: Floats) -> bool:
    steps = np.diff(values)
    return bool((steps >= 0).all() or (steps <= 0).all())
