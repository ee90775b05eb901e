"""One run of an analysis's script, from request to result."""

import ast
import random

import numpy as np

from ._audit import notes
from ._audit.claims import unchecked_claims
from ._audit.typed import Typed
from ._audit.uncleaned import UNNAMED, infer_cleaned, infer_looked_up
from ._audit.usage import Usage
from ._files import write_files
from ._rows.changes import listed
from ._rows.ledger import thrown_away
from ._run import Message, Run, Send
from ._script.flow import KIT, Flow
from ._script.syntax import arguments


def analyse(request: Message, send: Send) -> None:
    run = Run(request["tables"], request.get("off") or [], lambda chart: send({"type": "chart", "chart": chart}))
    try:
        _, code = run.script.read(request["script"])
        flow = run.script.flow
        _refuse_unused_changes(flow)
        run.script.watch.keeps_everything = not any(flow.callee(call) == f"{KIT}.cleaned" for call in flow.calls)
        # A sample must be the same one when the script is run again, or run with a change switched off.
        random.seed(0)
        np.random.seed(0)
        run.execute(code)
        send(_result(run, request.get("question") or ""))
        send(write_files(run))
    except Exception as error:
        send(_error(run, error))


def _refuse_unused_changes(flow: Flow) -> None:
    """A change whose result nothing reads could not be switched off."""
    read = {binding.value for node in flow.nodes if isinstance(node, ast.Name) for binding in flow.reaching(node)}
    for node in flow.nodes:
        call = node.value if isinstance(node, ast.Expr | ast.Assign) else None
        if isinstance(call, ast.Call) and flow.callee(call) == f"{KIT}.change" and call not in read:
            targets = node.targets if isinstance(node, ast.Assign) else []
            given = {ast.unparse(argument) for argument in arguments(call)}
            if all(isinstance(target, ast.Name) and target.id not in given for target in targets):
                text = call.args[0] if call.args else call
                raise thrown_away(str(text.value) if isinstance(text, ast.Constant) else ast.unparse(text), call.lineno)


def _settle_ledgers(run: Run) -> None:
    """Holds each ledger against the rows that the figures really read."""
    for ledger in list(run.book.ledgers.values()):
        usage = Usage(run, ledger)
        if ledger.is_cleaned:
            run.board.notes += notes.after_cleaning(usage)
        elif ledger.table.order == 0:
            infer_cleaned(usage)
            run.board.notes.append(UNNAMED)
        elif ledger.table in run.lookups:
            infer_looked_up(ledger, *run.lookups[ledger.table])
        elif usage.nodes:
            infer_cleaned(usage)
        if ledger.table not in run.lookups:
            run.board.notes += notes.on_other_rows(usage)
        run.board.notes += [*notes.filled_copies(usage), *notes.skipped_blanks(usage)]
    run.board.notes += notes.lost_in_summaries(run)
    if run.book.ledgers and run.book.tables[0] not in run.book.ledgers:
        run.board.notes.append(f"The script does not use the table “{run.book.tables[0].name}”.")


def _result(run: Run, question: str) -> Message:
    book, board, flow = run.book, run.board, run.script.flow
    _settle_ledgers(run)
    loaded = list(book.ledgers)
    typed = Typed(run.script, loaded, [question, *board.assumptions])
    dashboard = board.dashboard() | {
        "rowsUsed": book.rows_used(),
        "rowsTotal": book.tables[0].rows,
        "changes": [change for _, change in listed(book.entries)],
        "unverified": typed.unverified(board.figures),
    }
    return {
        "type": "result",
        "dashboard": dashboard,
        "ticks": board.ticks(),
        "changeIds": list(book.steps),
        "uncheckedClaims": unchecked_claims(flow, typed.literals, loaded, board.figures),
        "output": run.output.text(),
    }


def _error(run: Run, error: Exception) -> Message:
    failure = run.explain(error)
    needs = [step for step in run.book.steps.values() if step.off]
    message = failure.message
    if needs and not isinstance(error, NameError | ImportError):
        names = " and ".join(f"“{step.text}”" for step in needs)
        message = f"The later steps cannot run without {names}. {message}"
    return {
        "type": "error",
        "message": message,
        "line": failure.line,
        "traceback": failure.traceback,
        "output": run.output.text(),
    }
