"""The process that Workings starts, as `python -m workings._worker`, in its scratch folder.

It reads JSON Lines on stdin and writes them on stdout. What a script prints never reaches stdout.
A table is `{"name", "path"}`, an Arrow IPC file; the first one is the one that `rowsTotal` counts.
Columns whose names start with `__workings` are ignored. A table may carry `"words": {heading: text}`,
which is how each heading reads in a sentence, and
`"listed": [{"id", "step", "kind": "removed" | "kept", "positions"}]`, which `w.load` applies as if
the script began with those changes.

Running a script, once a process:

    {"op": "run", "script", "tables": [table], "off": [change id], "question": text | null}

    {"type": "chart", "chart": Chart}                      as each is computed
    {"type": "result",
     "dashboard": Dashboard,       without the reader's changes; a change that touched no row is
                                   left out; a change to a later table has "table": its name
     "ticks": [{"item", "tick", "note"}],
     "changeIds": [id],            every change that the script made, with or without rows
     "uncheckedClaims": [text],    sentences in fixed words that have no `holds=`
     "output": text}               what it printed, capped
    {"type": "files",
     "cleaned": file name,         uncompressed Arrow IPC file of the table the numbers rest on
     "rows": file name}            JSON, see below

or, in place of `result` or `files`:

    {"type": "error", "message", "line": number | null, "traceback", "output"}

`rows` holds the rows behind things. A row is its position in the loaded table, counted from 0, or
null if the script made it up. `count` is the true number; `positions` holds the first 10,000, or
the first 1,000 for a point.

    {"changes": [Rows + {"id", "columns": [name], "before": [[text]], "after": [[text]]}],
                                   as dashboard.changes; `before` and `after` hold a line of
                                   cells for each position, in the columns that an edit touched,
                                   and are empty for other kinds of change
     "answer": Rows | null, "kpis": [Rows | null], "findings": [Rows | null],
     "charts": [Rows + {"points": [[{"count", "positions"}]] | null} | null]}
                                   points[series][point], as in the chart
    Rows = {"table": name, "count", "positions": [position]}

A session, for a model:

    {"op": "open", "tables": [table], "off": [change id]}
    {"type": "opened", "variables": [name]}
                                   `w`, `pd`, `np`, `df` (the first table) and each table by name

    {"op": "cell", "code"}

    {"type": "cell",
     "output": text,               what it printed, and its last expression, capped
     "error": text | null,         a short traceback
     "typed": [text],              numbers in `output` that were typed, not computed
     "charts": [Chart],            from `w.chart`
     "assumptions": [text],        from `w.assume`
     "exports": [{"name", "file", "rows", "rowsTotal"}],
                                   from `w.export`; `file` is an Arrow IPC file in scratch
     "rowsUsed": number | null,    the first table's rows that the cell's figures rest on
     "rowsTotal": number}
"""

import gc
import json
import os
from contextlib import suppress
from importlib import import_module

from ._analysis import analyse
from ._run import Message, Run
from ._session import Session

_NEEDED_LATER = ("workings.stats", "pandas.core.reshape.reshape", "pyarrow.pandas_compat")
"""Imported while the process waits for its request."""


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Nothing that a script or a library reads or writes may touch the protocol's two streams.
    os.dup2(2, 1)
    nothing, closed = os.pipe()
    os.close(closed)
    os.dup2(nothing, 0)

    def send(message: Message) -> None:
        replies.write(json.dumps(message, allow_nan=False, ensure_ascii=False).encode(errors="replace") + b"\n")
        replies.flush()

    Run.watch_pandas()
    with suppress(ImportError):
        for name in _NEEDED_LATER:
            import_module(name)
    # Spares the collector a walk through all of pandas in mid-run.
    gc.freeze()
    session = None
    for request in map(json.loads, requests):
        if request["op"] == "run":
            analyse(request, send)
        elif request["op"] == "open":
            session = Session(request["tables"], request.get("off") or [])
            send({"type": "opened", "variables": session.variables})
        elif session is not None:
            send(session.cell(request["code"]))
        else:
            raise ValueError("A cell came before the session was opened.")


if __name__ == "__main__":
    main()
