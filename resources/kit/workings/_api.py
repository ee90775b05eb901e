"""The functions that a script calls."""

from collections.abc import Mapping
from typing import Any, TypeVar, cast

import pandas as pd

from ._errors import KitError
from ._figures.board import Figure, Place, plan_item, readable
from ._figures.drawing import draw
from ._figures.points import locate
from ._figures.values import as_number, as_value, one_of
from ._rows.lineage import Data
from ._run import Run

_Table = TypeVar("_Table", pd.DataFrame, "pd.Series[Any]")


def load(name: str | None = None) -> pd.DataFrame:
    """The first table, or the one named, as the reader typed it."""
    return Run.current().book.load(name)


def change(step: str, before: _Table, after: _Table, *, id: str | None = None, item: int | None = None) -> _Table:
    """Lists what differs between two tables. Returns `after`, or `before` if the user switched it off."""
    run, earlier, later = Run.current(), _table(before, "w.change"), _table(after, "w.change")
    site = run.script.site(past_changes=False)
    unlisted = run.script.lines_since_last_change(site, argument=1)
    own = [line for line in site.lines if line not in unlisted or line == site.line or before is after]
    run.board.tick(_item(item))
    run.groupings.clear()
    return cast(_Table, run.book.change(run.book.step(str(step), id, own), earlier, later, unlisted))


def kept(step: str, rows: Data, *, id: str | None = None) -> None:
    """Lists rows that look odd and stay in."""
    run = Run.current()
    run.book.keep(
        run.book.step(str(step), id, run.script.site(past_changes=False).lines), run.book.rows(rows, picks=True)
    )


def cleaned(table: _Table) -> _Table:
    """Names the table that the numbers rest on."""
    run = Run.current()
    run.book.clean(_table(table, "w.cleaned"), run.script.lines_since_last_change(run.script.site(), argument=0))
    return table


def kpi(
    label: str,
    value: object,
    format: str | None = None,
    *,
    change: float | None = None,
    compare: str | None = None,
    good_when: str | None = None,
    rows: "Data | None" = None,
    item: int | None = None,
) -> None:
    """A key figure. `change` is a fraction, against what `compare` names."""
    details = {
        "format": None if format is None else str(format),
        "change": as_number(change),
        "compare": compare,
        "goodWhen": good_when and one_of(good_when, ("up", "down"), "good_when"),
    }
    Run.current().board.kpi(_figure("kpi", rows, item), str(label), as_value(value), details)


def chart(
    title: str,
    data: object,
    type: str | None = None,
    *,
    note: str | None = None,
    format: str | Mapping[str, str] | None = None,
    x_label: str | None = None,
    y_label: str | None = None,
    stacked: bool = False,
    bins: int | None = None,
    rows: "Data | None" = None,
    item: int | None = None,
    holds: object = None,
) -> None:
    """Draws a Series, or a DataFrame with a column for each series. The title states the takeaway."""
    details = {"note": note, "format": format, "xLabel": x_label, "yLabel": y_label, "stacked": stacked}
    run, figure, drawing = Run.current(), _figure("chart", rows, item, holds), draw(data, type, bins)
    if figure.rows is not None:
        groupings = [grouping for line, grouping in reversed(run.groupings) if line in figure.site.lines]
        figure.points = locate(drawing, data, rows, figure.rows, groupings)
    run.board.chart(figure, str(title), drawing, details)


def finding(
    text: str, confidence: str = "medium", *, rows: "Data | None" = None, item: int | None = None, holds: object = None
) -> None:
    """Something that the data shows. It is left out when `holds` is false."""
    level = one_of(confidence, ("high", "medium", "low"), "confidence")
    Run.current().board.finding(_figure("finding", rows, item, holds), str(text), level)


def answer(text: str, *, rows: "Data | None" = None, item: int | None = None, holds: object = None) -> None:
    """The answer, in a sentence or two."""
    Run.current().board.answer(_figure("answer", rows, item, holds), str(text))


def cannot(item: int, why: str) -> None:
    """The data cannot answer this line of the plan."""
    Run.current().board.fall_short(plan_item(item), "cannot", str(why))


def partly(item: int, why: str) -> None:
    """The data answers only part of this line of the plan."""
    Run.current().board.fall_short(plan_item(item), "partly", str(why))


def caveat(text: str) -> None:
    """A limit of the data or the method."""
    Run.current().board.caveats.append(readable(text))


def assume(text: str) -> None:
    """A reading that was chosen, or a number that comes from outside the data."""
    Run.current().board.assumptions.append(readable(text))


def export(name: str, table: Data) -> None:
    """In a chat, saves a table for the user. `name` ends in .csv or .xlsx."""
    exports = Run.current().exports
    if exports is None:
        raise KitError("w.export is for a chat. An analysis's cleaned table is saved with every run.")
    exports.append((str(name), _table(table, "w.export").copy(deep=False)))


def _item(item: int | None) -> int | None:
    return None if item is None else plan_item(item)


def _table(value: object, function: str) -> Data:
    if not isinstance(value, pd.DataFrame | pd.Series):
        hint = " A method called with inplace=True returns None." if value is None else ""
        raise KitError(f"{function} takes a DataFrame, not a {type(value).__name__}.{hint}")
    return value


def _figure(place: Place, rows: "Data | None", item: int | None, holds: object = None) -> Figure:
    run = Run.current()
    given = None if rows is None else run.book.rows(rows)
    return Figure(place, run.script.site(), given, _item(item), None if holds is None else bool(holds))
