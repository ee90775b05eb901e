"""Tables that need another shape, or a split, before anything in them is added up."""

import calendar
from collections.abc import Mapping, Sequence

import pandas as pd

from . import text
from .measure import Measure

_CODE = len("EUR")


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


def in_main_unit(rows: pd.DataFrame, column: str, unit: str | None = None) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows in one currency or unit, by default the commonest, and the others. Blanks share the only one named."""
    named = _named(rows[column])
    if len(named) < 2:
        return rows, rows.iloc[:0]
    main = rows[column] == (unit if unit in named else named[0])
    return rows[main], rows[~main]


def currency_format(currencies: pd.Series) -> str:
    """The format for the commonest of these currencies, or for plain numbers if none is named."""
    named = _named(currencies)
    return f"currency:{named[0].upper() if len(named[0]) == _CODE else named[0]}" if len(named) else "number"


def other_units(main: pd.DataFrame, others: pd.DataFrame, column: str, measure: Measure) -> str:
    """A caveat that gives the figure for each currency or unit that the main figures leave out."""
    sizes = others[column].value_counts()
    figures = measure.by(others, column).reindex(sizes.index).dropna()
    each = zip(figures.index, figures, sizes[figures.index], strict=True)
    parts = (f"{unit} {text.show(figure, exact=True)} ({text.count(size)})" for unit, figure, size in each)
    return (
        f"Figures are for the {text.count(len(main))} where {text.column_name(column)} is {_named(main[column])[0]}, "
        f"as the others cannot be mixed with them. {measure.label} in the others: {text.listing(parts, most=8)}."
    )


def _named(units: pd.Series) -> pd.Index:
    return units.value_counts().drop(text.BLANK, errors="ignore").index


def dates_from(years: pd.Series, months: pd.Series, days: pd.Series | int = 1) -> pd.Series:
    """Dates from their parts. A month is its number or its English name."""
    if not pd.api.types.is_numeric_dtype(months):
        numbers = {name.lower(): number for number, name in enumerate(calendar.month_abbr) if name}
        months = months.str[:3].str.lower().map(numbers)
    return pd.to_datetime(pd.DataFrame({"year": years, "month": months, "day": days}), errors="coerce")


def say_included(rows: pd.DataFrame, marked: pd.DataFrame, measure: Measure, which: str) -> str:
    """A caveat on how much of a total rests on rows that may not belong in it."""
    part, whole = measure.of(marked), measure.of(rows)
    amount, rest = (measure.show(figure, exact=True) for figure in (part, whole - part))
    return f"{measure.label} would be {rest} without the {text.count(len(marked))} {which}, worth {amount}."
