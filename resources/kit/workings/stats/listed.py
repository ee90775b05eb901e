"""Single rows: finding them by a word, and showing a few."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from . import text
from .timeline import in_order
from .view import MOST_POINTS, View

_USUAL = 10
_NAMED = 5


def mentions(texts: pd.Series, word: str) -> pd.Series:
    """Marks the texts that have this word, in any case. "Rent" is not in "current"."""
    pattern = re.compile(rf"(?<![^\W\d_]){re.escape(word)}(?![^\W\d_])", re.IGNORECASE)
    return texts.isin([value for value in texts.dropna().unique() if pattern.search(value)])


def listed(
    rows: pd.DataFrame,
    columns: Sequence[str],
    *,
    by: str | None = None,
    top: int | None = None,
    lowest: bool = False,
    formats: Mapping[str, str] | None = None,
    scope: str = "",
) -> View:
    """A table of the rows at one end of the column `by`, or else of the first rows. `formats` are those of figures."""
    formats, count = formats or {}, min(top or _USUAL, MOST_POINTS)
    if by is None:
        shown = rows.head(count)
        title = f"There {'is' if len(rows) == 1 else 'are'} {text.count(len(rows))} {scope}".rstrip()
        note = f"The first {len(shown)} of {len(rows):,}." if len(shown) < len(rows) else None
    else:
        rows = rows.dropna(subset=[by])
        is_dated = pd.api.types.is_datetime64_any_dtype(rows[by])
        if is_dated:
            ranked = in_order(rows, by).iloc[:: 1 if lowest else -1]
        else:
            ranked = rows.sort_values(by, ascending=lowest, kind="stable")
        shown = ranked.head(count)
        which = "row" if len(shown) == 1 else text.count(len(shown))
        if is_dated:
            title = f"The {'earliest' if lowest else 'latest'} {which} {scope}".rstrip()
        else:
            title = f"The {which} with the {'lowest' if lowest else 'highest'} {text.column_name(by)} {scope}".rstrip()
        level = int((ranked[by].iloc[count:] == shown[by].iloc[-1]).sum()) if len(shown) else 0
        note = f"Level with the last, and not shown: {text.count(level)}." if level else None

    cells = pd.DataFrame({name: [_cell(it, formats.get(name)) for it in shown[name]] for name in columns})
    each = [
        ", ".join(_in_words(cell, name, rows[name]) for name, cell in row.items() if cell)
        for _, row in cells.head(_NAMED).iterrows()
    ]
    more = f"; and {len(cells) - _NAMED} more on the card" * (len(cells) > _NAMED)
    sentence = f"{title}: {'; '.join(each)}{more}. {note or ''}".rstrip() if each else f"No row gives a {by}."
    cells = cells.rename(columns=lambda name: text.sentence_case(text.column_name(name)))
    cells.index = pd.Index([str(place + 1) for place in range(len(cells))], name="#")
    return View(title, sentence, cells, {"type": "table", "note": note, "rows": shown if by else rows})


def _cell(value: Any, format: str | None) -> str:
    if isinstance(value, pd.Timestamp):
        return text.day_name(value) + (f" {value:%H:%M}" if value != value.normalize() else "")
    if pd.isna(value):
        return ""
    return text.value_name(value) if format is None else text.show(value, format, exact=True)


def _in_words(cell: str, name: object, column: pd.Series) -> str:
    """A bare number or yes needs its column."""
    return f"{text.column_name(name)} {cell}" if column.dtype.kind in "ifb" else cell
