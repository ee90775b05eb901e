"""The bulky results, which go through the scratch folder."""

import json
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from ._figures.board import Figure
from ._rows.cells import Column, as_text
from ._rows.changes import listed
from ._rows.difference import SHOWN_ROWS
from ._rows.ledger import Entry
from ._rows.lineage import NOWHERE, Positions
from ._run import Message, Run

_BATCH_ROWS = 65_536
_SHOWN_FOR_A_POINT = 1_000


def write_files(run: Run) -> Message:
    book, board = run.book, run.board
    ledger = book.ledger(min(book.ledgers or book.tables, key=lambda table: table.order))
    write_arrow(Path("cleaned.arrow"), ledger.state.columns)
    rows = {
        "changes": [_behind_change(entry) | {"id": change["id"]} for entry, change in listed(book.entries)],
        "answer": next(map(_behind_figure, board.at("answer")), None),
        "kpis": [_behind_figure(figure) for figure in board.at("kpi")],
        "findings": [_behind_figure(figure) for figure in board.at("finding")],
        "charts": [_behind_chart(figure) for figure in board.at("chart")],
    }
    Path("rows.json").write_text(json.dumps(rows))
    return {"type": "files", "cleaned": "cleaned.arrow", "rows": "rows.json"}


def write_arrow(path: Path, columns: dict[str, Column]) -> None:
    table = pa.table({name: _arrow(column) for name, column in columns.items()})
    with pa.OSFile(str(path), "wb") as file, pa.ipc.new_file(file, table.schema) as writer:
        writer.write_table(table, max_chunksize=_BATCH_ROWS)


def _arrow(column: Column) -> Any:
    """Numbers, dates and true/false keep their type. Anything else becomes text."""
    if column.dtype == object:
        column = column.infer_objects()
    if column.dtype.kind == "M":
        column = column.dt.tz_localize(None)
    if column.dtype.kind in "biufM" or isinstance(column.dtype, pd.StringDtype):
        return pa.array(column, from_pandas=True)
    try:
        codes, distinct = pd.factorize(column)
    except TypeError:
        codes, distinct = pd.factorize(column.astype("str"))
    return pa.array(map(as_text, distinct), pa.large_string()).take(pa.array(codes, mask=codes < 0))


def _shown(positions: Positions, limit: int = SHOWN_ROWS) -> Message:
    first = [None if position == NOWHERE else position for position in positions[:limit].tolist()]
    return {"count": len(positions), "positions": first}


def _behind_change(entry: Entry) -> Message:
    before, after = (entry.edit.before, entry.edit.after) if entry.edit else ({}, {})
    cells = {"columns": list(after), "before": _lines(before), "after": _lines(after)}
    return {"table": entry.table.name} | _shown(entry.positions) | cells


def _lines(columns: dict[str, Column]) -> list[tuple[str, ...]]:
    return list(zip(*(map(as_text, column) for column in columns.values()), strict=True))


def _behind_figure(figure: Figure) -> Message | None:
    if figure.rows is None:
        return None
    return {"table": figure.rows.table.name} | _shown(figure.rows.positions())


def _behind_chart(figure: Figure) -> Message | None:
    behind = _behind_figure(figure)
    if behind is None or figure.points is None or figure.drawing is None or figure.rows is None:
        return behind and behind | {"points": None}
    series = figure.points.positions(figure.drawing, figure.rows)
    return behind | {"points": [[_shown(point, _SHOWN_FOR_A_POINT) for point in points] for points in series]}
