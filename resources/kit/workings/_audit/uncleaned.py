"""Brings the ledger up to date for a script that never named its cleaned table."""

import ast
from dataclasses import replace

import numpy as np
import pandas as pd

from .._rows.ledger import Ledger
from .._rows.lineage import NOWHERE, tag_of
from .._rows.snapshot import Snapshot
from .._script.flow import LEDGER_CALLS
from .usage import Usage

UNNAMED = "The script does not name its cleaned table, so the rows used were worked out from what its figures read."


def infer_cleaned(usage: Usage) -> None:
    """The table is the one that the script last worked on, less the rows that no figure read."""
    ledger, used = usage.ledger, usage.basis.positions(usage.views(usage.nodes))
    if used is None:
        _catch_up_with_variable(usage)
        return
    edits, known = usage.edits(), len(ledger.entries)
    main = next((name for name in usage.main_tables() if usage.frame(name) is not None), None)
    frame = _nearest_whole(usage, len(used)) if main is None else usage.frame(main)
    table = ledger.state if frame is None else ledger.audit(Snapshot.of(frame)).after
    is_read = np.isin(table.known_positions, used) | (table.known_positions == NOWHERE)
    lines = usage.flow.lines_since_last_change([main] if main and is_read.all() else usage.nodes)
    ledger.catch_up(table if is_read.all() else table.take(is_read), lines)
    for node, difference in edits:
        if not any(entry.edit and entry.edit.covers(difference.edit) for entry in ledger.entries[known:]):
            nothing = difference.removed[:0]
            only_cells = replace(difference, removed=nothing, added=nothing)
            ledger.record(only_cells, None, usage.flow.lines_since_last_change([node]))


def infer_looked_up(ledger: Ledger, frame: pd.DataFrame, lines: list[int]) -> None:
    """A later table is what went into the join. Rows that only repeated others in those columns are no loss."""
    now = Snapshot.of(frame)
    difference = ledger.audit(now)
    joined = ledger.state.frame()[list(difference.names)]
    only_repeats = difference.gone.any() and joined.duplicated(keep=False)[difference.gone].all()
    is_distinct = only_repeats and len(joined.drop_duplicates()) == now.rows
    if not is_distinct or len(difference.added) or len(difference.edit.positions):
        ledger.catch_up(now, lines)


def _nearest_whole(usage: Usage, rows: int) -> pd.DataFrame | None:
    """A table in no variable that holds all the rows that were read, such as the result of an inline join."""
    for view in usage.views(usage.descent):
        if isinstance(view.data, pd.DataFrame) and rows <= view.rows != usage.ledger.state.rows:
            return view.data
    return None


def _catch_up_with_variable(usage: Usage) -> None:
    """No figure read the table, so all there is to go by is the variable that the kit last filled."""
    filled = [
        (node.lineno, target.id)
        for node in usage.flow.nodes
        if isinstance(node, ast.Assign) and usage.flow.callee(node.value) in LEDGER_CALLS
        for target in node.targets
        if isinstance(target, ast.Name)
    ]
    for line, name in sorted(filled, reverse=True):
        frame = usage.run.script.variables.get(name)
        if isinstance(frame, pd.DataFrame) and (tag := tag_of(frame.index)) and tag.table is usage.ledger.table:
            usage.ledger.catch_up(Snapshot.of(frame), [line])
            return
