"""How the values of one column are spread."""

import pandas as pd

from . import text
from .cleaning import extreme
from .view import View


def spread(rows: pd.DataFrame, column: str, *, format: str = "number", scope: str = "") -> View:
    """A histogram. Extreme values would squeeze it flat, so they are named in the note instead."""
    rows = rows.dropna(subset=[column]) if rows[column].hasnans else rows
    values, name = rows[column].astype(float), f"{text.column_name(column)} {scope}".strip()
    options = {"type": "histogram", "x_label": text.column_name(column), "y_label": "Rows", "rows": rows}
    if values.empty:
        return View(f"No row gives the {name}", f"No row gives the {name}.", values, options)
    far = extreme(values)
    least, low, middle, high, most = (text.show(value, format) for value in values.quantile([0, 0.25, 0.5, 0.75, 1]))
    half = f"the middle half lies between {low} and {high}" if low != high else f"at least half are {low}"
    if far.any():
        options["note"] = f"Beyond the chart: {text.listing(text.show(value, format) for value in values[far])}."
    subject = text.sentence_case(name)
    sentence = f"{subject} runs from {least} to {most}, with a median of {middle}; {half}."
    return View(
        f"{subject}: the median is {middle}, and {half}" if low != high else f"{subject}: {half}",
        sentence,
        values[~far],
        options,
    )
