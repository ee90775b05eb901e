"""A chart's series, for each form."""

from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt
import pandas as pd

from .._errors import KitError
from .._rows.lineage import Data, plain_name
from .axis import category, read_axis
from .shaping import MAX_POINTS, MAX_SERIES, as_pandas, bin_edges, holds_numbers, is_just_numbered, wide
from .values import as_number, as_value, one_of

FORMS = ("line", "area", "bar", "scatter", "histogram", "heatmap", "table")

Places: TypeAlias = npt.NDArray[np.int16]
"""A place in a chart for each row, or -1 for a row that is not drawn."""


@dataclass
class Drawing:
    form: str
    axis: str
    series: list[dict[str, Any]]
    x_name: Any = None
    y_name: Any = None
    has_unplaced: bool = False
    """Some value had a blank time or number for its label, and is not drawn."""
    labels: list[Any] = field(default_factory=list)
    """Each point's label, as the script gave it."""
    series_labels: list[Any] = field(default_factory=list)
    point_of_row: Places | None = None
    """Where each row that the script gave went, if they were drawn or binned one by one."""
    series_of_row: Places | None = None

    def values(self) -> list[Any]:
        return [value for series in self.series for _, value in series["points"] if value is not None]


def draw(data: Any, form: str | None, bins: int | None) -> Drawing:
    form = None if form is None else one_of(form, FORMS, "A chart's type")
    shaped = as_pandas(data)
    if form == "scatter":
        return _scatter(shaped)
    if form == "histogram":
        return _histogram(shaped, bins)
    frame = wide(shaped, table=form == "table")
    # A heatmap's series are its rows, unless only the other way round fits.
    if form == "heatmap" and not (len(frame) > MAX_SERIES >= frame.shape[1]):
        return replace(_by_label(frame.T, form), point_of_row=None)
    drawing = _by_label(frame, form)
    return drawing if len(frame) == len(shaped) else replace(drawing, point_of_row=None)


def _refuse_past_limits(points: int, series: int) -> None:
    if points > MAX_POINTS:
        raise KitError(
            f"A chart holds at most {MAX_POINTS} points a series, and this one has {points:,}. "
            "Group them more coarsely, or take some of them and say so in the chart's note."
        )
    if series > MAX_SERIES:
        raise KitError(
            f"A chart holds at most {MAX_SERIES} series, and this one has {series:,}. "
            'Show the largest, and add the rest up as "Other".'
        )


def _by_label(frame: pd.DataFrame, form: str | None) -> Drawing:
    _refuse_past_limits(*frame.shape)
    axis = read_axis(frame.index.to_flat_index(), continuous=form in ("line", "area"))
    if form == "table":
        axis.kind, axis.order = "category", list(range(len(frame)))
        axis.labels = [category(label) for label in axis.labels]
    convert = as_value if form == "table" else as_number
    series = []
    for name, column in frame.items():
        if form != "table" and not holds_numbers(column):
            raise KitError(f"A chart needs numbers, and “{name}” holds {column.dtype} values.")
        cells = column.tolist()
        points = [[axis.labels[place], convert(cells[place])] for place in axis.order]
        series.append({"name": "" if name == "" else category(name), "points": points})
    names = [str(name) for name in map(plain_name, frame.index.names) if name is not None]
    point_of_row = np.full(len(frame), -1, np.int16)
    point_of_row[axis.order] = np.arange(len(axis.order))
    return Drawing(
        form or ("line" if axis.kind == "time" else "bar"),
        axis.kind,
        series,
        x_name=" · ".join(names) or None,
        y_name=frame.columns.name if form == "heatmap" else None,
        has_unplaced=len(axis.order) < len(frame),
        labels=[frame.index[place] for place in axis.order],
        series_labels=list(frame.columns),
        point_of_row=point_of_row,
    )


def _scatter(data: Data) -> Drawing:
    """The first two columns of numbers are x and y. A column of few texts splits the points into series."""
    frame = data.to_frame() if isinstance(data, pd.Series) else data
    numbers = [column for _, column in frame.items() if holds_numbers(column)]
    if len(numbers) < 2:
        drawing = _by_label(wide(data, table=False), "line")
        drawing.form = "scatter"
        return drawing
    x, y = numbers[:2]
    kinds = [c for _, c in frame.items() if not holds_numbers(c) and c.nunique() <= min(MAX_SERIES, len(c) / 2)]
    names = kinds[0].map(category).to_numpy() if kinds else np.full(len(frame), str(y.name))
    drawn = np.isfinite(x.to_numpy(float, na_value=np.nan) + y.to_numpy(float, na_value=np.nan))
    drawing = Drawing("scatter", "number", [], x.name, y.name, has_unplaced=not drawn.all())
    drawing.point_of_row, drawing.series_of_row = np.full((2, len(frame)), -1, np.int16)
    for place, name in enumerate(pd.unique(names[drawn])):
        among = drawn & (names == name)
        _refuse_past_limits(int(among.sum()), place + 1)
        points = [[as_number(a), as_number(b)] for a, b in zip(x[among], y[among], strict=True)]
        drawing.series.append({"name": str(name), "points": points})
        drawing.point_of_row[among], drawing.series_of_row[among] = np.arange(len(points)), place
    return drawing


def _histogram(data: Data, bins: int | None) -> Drawing:
    if isinstance(data, pd.DataFrame) and data.shape[1] == 1:
        data = data.iloc[:, 0]
    if isinstance(data, pd.DataFrame) or _is_counted(data):
        return _counted_histogram(wide(data, table=False))
    if not holds_numbers(data):
        raise KitError(f"A histogram needs numbers, and “{data.name}” holds {data.dtype} values.")
    numbers = data.to_numpy(float, na_value=np.nan)
    drawn = np.isfinite(numbers)
    values = numbers[drawn]
    if not len(values):
        return Drawing("histogram", "number", [])
    edges = bin_edges(values, bins)
    _refuse_past_limits(len(edges) - 1, 1)
    bin_of_row = np.where(drawn, np.searchsorted(edges[1:-1], numbers, side="right"), -1).astype(np.int16)
    counts = np.bincount(bin_of_row[drawn], minlength=len(edges) - 1)
    points = [[float(edge), int(rows)] for edge, rows in zip(edges, counts, strict=False)]
    return Drawing(
        "histogram",
        "number",
        [{"name": "Rows", "points": points}],
        x_name=data.name,
        has_unplaced=len(values) < len(data),
        point_of_row=bin_of_row,
    )


def _is_counted(data: "pd.Series[Any]") -> bool:
    """Counts for each bin, and not values still to be binned."""
    if len(data) > MAX_POINTS or data.empty or (is_just_numbered(data.index) and data.name != "count"):
        return False
    binned = isinstance(data.index[0], pd.Interval) or data.index.dtype.kind == "f"
    return binned or data.name in ("count", None)


def _counted_histogram(frame: pd.DataFrame) -> Drawing:
    """Bins of unequal width are drawn as bars, which do not suggest an even scale."""
    labels = list(frame.index)
    edges = pd.Series([label.left if isinstance(label, pd.Interval) else label for label in labels])
    if len(edges) > 1 and holds_numbers(edges):
        widths = np.append(
            np.diff(np.sort(edges)), [label.length for label in labels if isinstance(label, pd.Interval)]
        )
        if np.allclose(widths, widths[-1], rtol=0.05):
            drawing = _by_label(frame.set_axis(pd.Index(edges, name=frame.index.name)), "line")
            drawing.form, drawing.labels = "histogram", sorted(labels)
            return drawing
    return _by_label(frame.sort_index() if holds_numbers(edges) else frame, "bar")
