"""What is measured, and how rows combine into one figure."""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .._rows.memo import coded
from . import text

Floats = NDArray[np.float64]
How = Literal["count", "sum", "mean", "median", "min", "max", "nunique", "last"]

# From here on, sparing a pass over the rows saves more than it costs.
MANY_ROWS = 50_000


@dataclass(frozen=True)
class Measure:
    """A figure that any set of rows has, such as `Measure("sales", "total", "sum", format="currency:EUR")`.

    `how` is the pandas aggregation of that name; "count" with no column counts rows. Blanks are left out, never
    taken as zero. `weight` names a column that weights a mean. With `at`, a column of dates, "last" is the sum of
    the rows at the latest date, as for a population or the balances of several accounts.
    """

    name: str
    column: str | None = None
    how: How = "count"
    format: str = "number"
    weight: str | None = None
    at: str | None = None

    @property
    def label(self) -> str:
        return text.sentence_case(self.name)

    @property
    def whole_name(self) -> str:
        """What a share is of: "orders" for the number of orders."""
        return self.name.removeprefix("number of ") if self.how == "count" else self.name

    @property
    def adds_up(self) -> bool:
        return self.how in ("count", "sum")

    @property
    def is_(self) -> str:
        """The verb for an average or a rate: average hours are, and average age is."""
        return "are" if re.search(r"[^siu]s( per row)?$", self.name) else "is"

    @property
    def was(self) -> str:
        """The verb that goes before the figure. A total's name may be singular or plural."""
        return "came to" if self.how == "sum" else "was"

    def subject(self, scope: str) -> str:
        """Its name with the rows that it is of, such as "sales in March 2025"."""
        return f"{self.name} {scope}".strip()

    def plain(self) -> "Measure":
        """The same measure with no currency."""
        return replace(self, format="number")

    def dated(self) -> "Measure":
        """The measure as it is called beside a date, where it is no longer the latest."""
        return replace(self, name=self.name.removeprefix("latest "))

    def show(self, value: float, *, exact: bool = False) -> str:
        return text.show(value, self.format, exact=exact)

    def points(self, difference: float) -> str:
        """A difference between two figures. Between percentages it is in points."""
        return f"{round(difference * 100, 1):g} points" if self.format == "percent" else self.show(difference)

    def gap(self, start: float, end: float) -> str:
        """How far apart two figures are: as a percentage of the first for a total, and in its own units otherwise."""
        is_relative = (self.adds_up or self.at or self.format.startswith("currency")) and start > 0 and end >= 0
        return text.percent(abs(end / start - 1)) if is_relative else self.points(abs(end - start))

    def by_how_much(self, start: float, end: float) -> str:
        """The gap as it follows "rose" or "fell": "12%", or "by 4.5"."""
        gap = self.gap(start, end)
        return gap if gap.endswith("%") else f"by {gap}"

    def rows(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The rows that the figure rests on."""
        needed = [column for column in (self.column, self.weight) if column is not None]
        return rows.dropna(subset=needed) if any(rows[column].hasnans for column in needed) else rows

    def of(self, rows: pd.DataFrame) -> float:
        """The figure for these rows."""
        if self.column is None:
            return len(rows)
        if self.weight is None and self.how != "last":
            return float(rows[self.column].agg(self.how)) if rows[self.column].count() or self.adds_up else np.nan
        figures = self.by(rows, np.zeros(len(rows), dtype=np.intp))
        return float(figures.iloc[0]) if len(figures) else np.nan

    def by(self, rows: pd.DataFrame, *keys: Any) -> pd.Series:
        """The figure for each group of rows. A key is a column's name, or has a value for each row."""
        columns = [rows[key] if isinstance(key, str) else key for key in keys]
        is_text = len(columns) == 1 and isinstance(getattr(columns[0], "dtype", None), pd.StringDtype)
        if len(rows) < MANY_ROWS or not is_text or columns[0].hasnans:
            return self._by(rows, by=columns, dropna=False)
        # Text is slow to group, and a script groups by the same column again and again.
        codes, values = coded(columns[0])
        key = pd.Series(pd.Categorical.from_codes(codes, values, validate=False), rows.index, name=values.name)
        return self._by(rows, by=key, observed=False).set_axis(values).sort_index()

    def _by(self, rows: pd.DataFrame, **grouping: Any) -> pd.Series:
        if self.column is None:
            return rows.groupby(**grouping).size()
        if self.how == "sum":
            return rows.groupby(**grouping)[self.column].sum(min_count=1)
        if self.at is not None:
            dates = rows[self.at].where(rows[self.column].notna())
            latest = rows[self.column].where(dates == dates.groupby(**grouping).transform("max"))
            return latest.groupby(**grouping).sum(min_count=1)
        if self.weight is None:
            return rows.groupby(**grouping)[self.column].agg(self.how)
        weights = rows[self.weight].where(rows[self.column].notna())
        sums = pd.DataFrame({"weighted": rows[self.column] * weights, "weights": weights}).groupby(**grouping).sum()
        return sums["weighted"] / sums["weights"].where(sums["weights"] != 0)

    def say(self, rows: pd.DataFrame, scope: str = "") -> str:
        """The figure as a sentence. `scope` says which rows these are, such as "in March 2025"."""
        subject = self.subject(scope)
        figure = self.show(self.of(rows), exact=True)
        if self.how in ("count", "nunique"):
            return f"The {subject} is {figure}."
        resting = text.count(len(self.rows(rows)))
        if self.how == "sum":
            return f"{text.sentence_case(subject)} came to {figure}, over {resting}."
        return f"The {subject} is {figure}." if self.how == "last" else f"The {subject} is {figure}, over {resting}."
