"""A measure compared across the groups of a column."""

import pandas as pd

from . import text
from .cleaning import say_swaying
from .measure import Measure
from .scales import in_own_order
from .view import MOST_POINTS, MOST_SERIES, View, joined

_BARS = 12
# Figures that lie within this fraction of each other have no leader worth a title.
_LEVEL = 0.03
# An average of fewer rows than this leads no title, where other groups are much larger.
_FEWEST_ROWS = 5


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

    subject = measure.subject(scope)
    parts = (f"{text.group_name(by, group)} ({measure.show(figure, exact=True)})" for group, figure in shown.items())
    sentence = f"{text.sentence_case(subject)} by {text.column_name(by)}, {end} first: "
    sentence += f"{text.listing(parts, most=max(top or 0, 5))}."

    if top is None and not lowest and len(shown) == len(figures):
        shown = in_own_order(shown, text.BLANK)
    sizes = rows[by].value_counts(dropna=False).reindex(figures.index) if measure.how in ("mean", "median") else None
    values: pd.Series | pd.DataFrame = shown.rename(measure.label)
    split_note = None
    if split is not None:
        values, split_note = columns_for(measure.by(rows, by, split), rows, split)
        values = values.reindex(shown.index)
    if values.index.dtype.kind in "ifb":
        values = values.rename(index=text.value_name)
    wild = say_swaying(rows, measure, lambda row: f"for {text.group_name(by, row[by])}")
    options = {
        "type": "bar",
        "format": measure.format,
        "note": joined(cut, split_note, None if sizes is None else _sizes(sizes.reindex(shown.index)), wild),
        "x_label": text.column_name(by),
        "y_label": measure.label,
        "rows": rows,
    }
    title = _title(figures, sizes, measure.dated() if measure.at else measure, by, scope, end)
    return View(title, sentence, values, options)


def columns_for(figures: pd.Series, rows: pd.DataFrame, split: str) -> tuple[pd.DataFrame, str | None]:
    """Figures keyed by two things as a table with a column for each of the largest groups of `split`, and a note."""
    sizes = rows[split].value_counts(dropna=False)
    table = figures.unstack().reindex(columns=sizes.index[:MOST_SERIES]).rename(columns=text.value_name)
    if len(sizes) <= MOST_SERIES:
        return table, None
    return table, f"The {MOST_SERIES} of {len(sizes):,} values of {text.column_name(split)} with the most rows."


def _title(figures: pd.Series, sizes: pd.Series | None, measure: Measure, by: str, scope: str, end: str) -> str:
    """`sizes` gives the number of rows behind each average."""
    subject, among = measure.subject(scope), ""
    if figures.empty:
        return f"No row gives the {subject}"
    if len(figures) == 1:
        only = text.sentence_case(text.group_name(by, figures.index[0]))
        claim = f"accounts for all {measure.whole_name} {scope}" if measure.adds_up else f"has the only {subject}"
        return f"{only} {claim.strip().replace('all total ', 'all ')}: {measure.show(figures.iloc[0])}"
    if sizes is not None and sizes.max() == 1:
        subject = subject.removeprefix("average ")
    elif sizes is not None and sizes.iloc[0] < _FEWEST_ROWS and (sizes >= 4 * _FEWEST_ROWS).any():
        figures, among = figures[sizes >= _FEWEST_ROWS], f", of those with {_FEWEST_ROWS} rows or more"
    best = float(figures.iloc[0])
    if len(figures) > 1 and abs(best - figures.iloc[-1]) <= _LEVEL * abs(best):
        return f"{text.sentence_case(subject)}: about the same across {text.things(by)}"
    leaders = [text.group_name(by, leader) for leader in figures.index[figures == best]]
    if len(leaders) > 2:
        return f"{len(leaders):,} {text.things(by)} share the {end} {subject}: {measure.show(best)}"
    if len(leaders) == 2:
        return f"{text.sentence_case(text.listing(leaders))} share the {end} {subject}: {measure.show(best)}"
    first = text.sentence_case(leaders[0])
    if measure.adds_up and end == "highest" and (figures >= 0).all():
        verb, whole = "makes up" if measure.how == "count" else "has", f"{measure.whole_name} {scope}".strip()
        return (
            f"{first} {verb} the largest share of {whole}: {text.percent(best / figures.sum())} ({measure.show(best)})"
        )
    return f"{first} has the {end} {subject}{among}: {measure.show(best)}"


def _sizes(sizes: pd.Series) -> str | None:
    """An average means little without the number of rows behind it."""
    if sizes.empty or sizes.max() == 1:
        return None
    if sizes.min() == sizes.max():
        return f"n = {sizes.max():,} a group."
    if len(sizes) <= 4:
        return f"n = {text.listing(f'{size:,} for {text.value_name(group)}' for group, size in sizes.items())}."
    return f"n = {sizes.min():,} to {sizes.max():,} a group."
