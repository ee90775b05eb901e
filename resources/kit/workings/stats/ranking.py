"""A measure compared across the groups of a column."""

import pandas as pd

from . import text
from .measure import Measure
from .view import MOST_POINTS, MOST_SERIES, View, joined

_BARS = 12
# Figures that lie within this fraction of each other have no leader worth a title.
_LEVEL = 0.03


def ranking(
    rows: pd.DataFrame,
    measure: Measure,
    by: str,
    *,
    top: int | None = None,
    lowest: bool = False,
    split: str | None = None,
    scope: str = "",
) -> View:
    """The measure for each group, highest first. A chart of only some groups says so in its note."""
    rows = measure.rows(rows)
    figures = measure.by(rows, by).dropna().sort_values(ascending=lowest, kind="stable")
    shown = figures.head(min(top or (len(figures) if len(figures) <= 2 * _BARS else _BARS), MOST_POINTS))
    end = "lowest" if lowest else "highest"
    cut = f"The {len(shown)} {end} of {len(figures):,}." if len(shown) < len(figures) else None

    subject = f"{measure.name} {scope}".strip()
    parts = (f"{text.group_name(by, group)} ({measure.show(figure, exact=True)})" for group, figure in shown.items())
    sentence = f"{text.sentence_case(subject)} by {text.column_name(by)}, {end} first: "
    sentence += f"{text.listing(parts, most=max(top or 0, 5))}."

    has_order = shown.index.dtype.kind in "if" or isinstance(shown.index, pd.CategoricalIndex)
    if has_order and top is None and not lowest and len(shown) == len(figures):
        shown = shown.sort_index()
    values: pd.Series | pd.DataFrame = shown.rename(measure.label)
    split_note = None
    if split is not None:
        values, split_note = columns_for(measure.by(rows, by, split), rows, split)
        values = values.reindex(shown.index)
    if values.index.dtype.kind in "ifb":
        values = values.rename(index=text.value_name)
    options = {
        "type": "bar",
        "format": measure.format,
        "note": joined(cut, split_note, _sizes(rows, measure, by, shown)),
        "x_label": text.column_name(by),
        "y_label": measure.label,
        "rows": rows,
    }
    return View(_title(figures, measure, by, subject, end), sentence, values, options)


def columns_for(figures: pd.Series, rows: pd.DataFrame, split: str) -> tuple[pd.DataFrame, str | None]:
    """Figures keyed by two things as a table with a column for each of the largest groups of `split`, and a note."""
    sizes = rows[split].value_counts(dropna=False)
    table = figures.unstack().reindex(columns=sizes.index[:MOST_SERIES]).rename(columns=text.value_name)
    if len(sizes) <= MOST_SERIES:
        return table, None
    return table, f"The {MOST_SERIES} of {len(sizes):,} values of {text.column_name(split)} with the most rows."


def _title(figures: pd.Series, measure: Measure, by: str, subject: str, end: str) -> str:
    if figures.empty:
        return f"No row gives the {subject}"
    best = float(figures.iloc[0])
    first = text.sentence_case(text.group_name(by, figures.index[0]))
    if len(figures) == 1:
        return f"{first} is the only {text.column_name(by)}: {subject} {measure.show(best)}"
    if abs(best - figures.iloc[-1]) <= _LEVEL * abs(best):
        return f"{text.sentence_case(subject)}: about the same for each {text.column_name(by)}"
    leaders = figures.index[figures == best]
    if len(leaders) > 1:
        names = text.listing((text.group_name(by, leader) for leader in leaders), most=2)
        return f"{text.sentence_case(names)} share the {end} {subject}: {measure.show(best)}"
    title = f"{first} has the {end} {subject}: {measure.show(best)}"
    if measure.adds_up and (figures >= 0).all():
        title += f", {text.percent(best / figures.sum())} of the total"
    return title


def _sizes(rows: pd.DataFrame, measure: Measure, by: str, shown: pd.Series) -> str | None:
    """An average means little without the number of rows behind it."""
    if measure.how not in ("mean", "median") or shown.empty:
        return None
    sizes = rows[by].value_counts(dropna=False).reindex(shown.index)
    if sizes.max() == 1:
        return None
    if len(sizes) <= 4:
        return f"n = {text.listing(f'{size:,} ({text.value_name(group)})' for group, size in sizes.items())}."
    return f"n = {sizes.min():,} to {sizes.max():,} a group."
