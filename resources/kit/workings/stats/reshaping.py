"""Tables that need another shape, or a split, before anything in them is added up."""

from collections.abc import Mapping, Sequence

import pandas as pd

from . import text
from .measure import Measure


def stack(rows: pd.DataFrame, periods: Sequence[str] | Mapping[str, str], *, period: str, value: str) -> pd.DataFrame:
    """Gives each figure in the columns `periods` a row of its own. A mapping gives each column's date."""
    columns = list(periods)
    others = [column for column in rows.columns if column not in columns]
    stacked = rows.melt(others, columns, var_name=period, value_name=value, ignore_index=False)
    if isinstance(periods, Mapping):
        stacked[period] = pd.to_datetime(stacked[period].map(periods))
    else:
        stacked[period] = pd.Categorical(stacked[period], categories=columns, ordered=True)
    return stacked


def in_main_unit(rows: pd.DataFrame, column: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows in the commonest currency or unit, and the others. Where only one is named, blanks share it."""
    named = _named(rows[column])
    if len(named) < 2:
        return rows, rows.iloc[:0]
    main = rows[column] == named[0]
    return rows[main], rows[~main]


def currency_format(currencies: pd.Series) -> str:
    """The format for the commonest of these currencies, or for plain numbers if none is named."""
    named = _named(currencies)
    return f"currency:{named[0]}" if len(named) else "number"


def other_units(main: pd.DataFrame, others: pd.DataFrame, column: str, measure: Measure) -> str:
    """A caveat that gives the figure for each currency or unit that the main figures leave out."""
    sizes = others[column].value_counts()
    figures = measure.by(others, column).reindex(sizes.index).dropna()
    parts = (f"{unit} {text.show(figure, exact=True)} ({text.count(sizes[unit])})" for unit, figure in figures.items())
    return (
        f"Figures are for the {text.count(len(main))} where {text.column_name(column)} is {_named(main[column])[0]}, "
        f"as the others cannot be mixed with them. {measure.label} in the others: {text.listing(parts, most=8)}."
    )


def _named(units: pd.Series) -> pd.Index:
    return units.value_counts().drop(text.BLANK, errors="ignore").index
