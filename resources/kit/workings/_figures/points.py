"""The rows behind each bar or point of a chart. Where that cannot be told for sure, there are none."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_string_dtype

from .._rows.book import Rows
from .._rows.groupings import Grouping, of_column
from .._rows.lineage import Positions, tag_of
from .axis import read_axis
from .drawing import Drawing, Places


@dataclass
class Points:
    rows: Rows
    point: Places
    series: Places | None
    """None where each series draws on all of a label's rows, as a sum and a count do."""

    def positions(self, drawing: Drawing, given: Rows) -> list[list[Positions]]:
        positions, slot = self.rows.positions(), self.point
        width = max(len(series["points"]) for series in drawing.series)
        if self.series is not None:
            slot = np.where((slot < 0) | (self.series < 0), -1, self.series * width + slot).astype(np.int16)
        if not given.is_same(self.rows):
            slot = np.where(np.isin(positions, given.positions()), slot, -1)
        order = np.argsort(slot, kind="stable")
        starts = np.searchsorted(slot, np.arange(len(drawing.series) * width, dtype=slot.dtype), sorter=order)
        slots = np.split(positions[order], starts)[1:]
        step = 0 if self.series is None else width
        return [slots[place * step :][: len(series["points"])] for place, series in enumerate(drawing.series)]


def locate(drawing: Drawing, data: object, given: object, rows: Rows, groupings: list[Grouping]) -> Points | None:
    """`groupings` are those on the chart's own lines of the script, latest first."""
    if isinstance(data, pd.DataFrame | pd.Series) and (tag := tag_of(data.index)) is not None:
        if drawing.point_of_row is None or data.index.dtype != np.int64 or tag.is_column:
            return None
        return Points(Rows(tag.table, data.index), drawing.point_of_row, drawing.series_of_row)
    wide_enough = (one for one in groupings if one.rows and one.rows.table is rows.table and len(one.rows) >= len(rows))
    found = [points for grouping in wide_enough if (points := _by_grouping(drawing, grouping))]
    if found:
        return max(found, key=lambda points: (points.series is not None, points.rows.is_same(rows)))
    return next(filter(None, (_by_grouping(drawing, grouping) for grouping in _by_name(drawing, given))), None)


def _by_name(drawing: Drawing, given: object) -> Iterator[Grouping]:
    """For a chart that was made without a grouping. Numbers are left out: they may have been put in bands."""
    if isinstance(given, pd.DataFrame) and drawing.x_name in given.columns and drawing.labels:
        column, label = given[drawing.x_name], drawing.labels[0]
        if isinstance(label, pd.Period) and column.dtype.kind == "M":
            freq = label.freqstr
            yield of_column(column, label=lambda dates: pd.DatetimeIndex(dates).tz_localize(None).to_period(freq))
        elif is_string_dtype(column) or is_bool_dtype(column):
            yield of_column(column)


def _by_grouping(drawing: Drawing, grouping: Grouping) -> Points | None:
    if grouping.rows is None or (groups := grouping.groups()) is None:
        return None
    labels, codes = groups
    levels = [labels.get_level_values(level) for level in range(labels.nlevels)]
    levels.sort(key=lambda level: level.name != drawing.x_name)
    for level in [*levels, labels.to_flat_index()] if len(levels) > 1 else levels:
        if (point := _places(drawing.labels, level)) is not None:
            splits = (_places(drawing.series_labels, other) for other in levels if other is not level)
            series = next((split for split in splits if split is not None), None)
            return Points(grouping.rows, point.take(codes), None if series is None else series.take(codes))
    return None


def _places(labels: list[Any], groups: "pd.Index[Any]") -> Places | None:
    """Each group's place among the labels, then -1 for rows in no group. None if the labels are of something else."""
    if not labels:
        return None
    codes, distinct = pd.factorize(groups, use_na_sentinel=False)
    keys = read_axis(pd.Index(distinct, tupleize_cols=False), continuous=False).labels
    wanted = read_axis(pd.Index(labels, tupleize_cols=False), continuous=False).labels
    rest = -1
    if wanted[-1] not in keys and "other" in str(wanted[-1]).lower():
        wanted, rest = wanted[:-1], len(wanted) - 1
    # A chart may have labels that no row has, where it was filled out to every month or weekday.
    if sum(label in keys for label in wanted) < min(len(wanted), len(keys)) or not wanted:
        return None
    place = {label: number for number, label in enumerate(wanted)}
    return np.append(np.array([place.get(key, rest) for key in keys], np.int16)[codes], np.int16(-1))
