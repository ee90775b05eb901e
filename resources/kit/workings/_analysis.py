"""One run of an analysis's script, from request to result."""

from ._files import write_files
from ._rows.changes import listed
from ._run import Message, Run, Send


def analyse(request: Message, send: Send) -> None:
    run = Run(request["tables"], request.get("off") or [], lambda chart: send({"type": "chart", "chart": chart}))
    try:
        run.execute(request["script"])
        send(_result(run))
        send(write_files(run))
    except Exception as error:
        send(_error(run, error))


def _result(run: Run) -> Message:
    book = run.book
    dashboard = run.board.dashboard() | {
        "rowsUsed": book.rows_used(),
        "rowsTotal": book.tables[0].rows,
        "changes": [change for _, change in listed(book.entries)],
        "unverified": [],
    }
    return {
        "type": "result",
        "dashboard": dashboard,
        "ticks": run.board.ticks(),
        "changeIds": list(book.steps),
        "relies": [],
        "typedNames": [],
        "output": run.output.text(),
    }


def _error(run: Run, error: Exception) -> Message:
    failure = run.explain(error)
    needs = [step for step in run.book.steps.values() if step.off]
    message = failure.message
    if needs:
        names = " and ".join(f"“{step.text}”" for step in needs)
        message = f"The later steps cannot run without {names}. {message}"
    return {
        "type": "error",
        "message": message,
        "line": failure.line,
        "traceback": failure.traceback,
        "output": run.output.text(),
        "needs": [step.id for step in needs],
    }
