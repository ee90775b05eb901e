"""How two columns of numbers go together."""

import numpy as np
import pandas as pd

from . import text
from .measure import Floats
from .serial import correlation
from .view import MOST_POINTS, View

_SLICES = 20
_GRADES = 2000
_BLOCK = 250_000


def graded(values: Floats, dtype: type[np.floating] = np.float64) -> Floats:
    """Each value's rank from 0 to 1, so that no extreme one sways a test. Blanks stay blank.

    Every value is graded. In a long column the scale is drawn through a few thousand of them, which saves a sort.
    """
    blank = np.isnan(values)
    known = values[~blank] if blank.any() else values
    if not len(known):
        return values
    marks, counts = np.unique(known[:: max(1, len(known) // _GRADES)], return_counts=True)
    scale = (counts.cumsum() - counts / 2) / counts.sum()
    grades: Floats = np.empty(len(values), dtype)
    for start in range(0, len(values), _BLOCK):
        block = slice(start, start + _BLOCK)
        if len(marks) < 0.8 * counts.sum():
            # Prices and counts repeat, so each is placed on the scale only once.
            codes, distinct = pd.factorize(values[block], size_hint=_GRADES)
            grades[block] = np.append(np.interp(distinct, marks, scale), np.nan)[codes]
        else:
            grades[block] = np.interp(values[block], marks, scale)
    grades[blank] = np.nan
    return grades


def link(x_name: str, y_name: str, r: float) -> str:
    return f"The higher the {x_name}, the {'higher' if r > 0 else 'lower'} the {y_name}"


def relation(rows: pd.DataFrame, x: str, y: str, *, format: str = "number", scope: str = "") -> View:
    """A scatter chart, or for more rows than a chart holds, the average of `y` in slices of `x`."""
    rows = rows.dropna(subset=[x, y])
    across, up = rows[x].astype(float), rows[y].astype(float)
    x_name, y_name = text.number_name(rows[x]), text.number_name(rows[y])
    grades = graded(np.asarray(across))
    r = correlation(grades, graded(np.asarray(up)))
    title = link(x_name, y_name, r)
    if abs(r) < max(0.1, 2 / np.sqrt(max(len(rows), 1))):
        title = f"No clear link between {y_name} and {x_name}"
    title = f"{title} {scope}".strip()
    figures = f"rank correlation {r:.2f}, n = {len(rows):,}"
    options = {"type": "scatter", "format": format, "x_label": x_name, "y_label": y_name, "rows": rows}
    values = pd.DataFrame({"x": across, y_name: up}).reset_index(drop=True)
    options["note"] = f"{text.sentence_case(figures)}."
    if len(rows) > MOST_POINTS:
        values = values.groupby((grades * _SLICES).astype(int)).mean()
        options["note"] = f"Each point is the average of rows with a similar {x_name}; {figures}."
    return View(title, f"{title} ({figures}).", values, options)
