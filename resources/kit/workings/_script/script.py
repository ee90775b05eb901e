"""The code being run: a whole script, or a session's cells one after another."""

import ast
from collections.abc import Callable
from itertools import islice
from typing import Any

from .._rows.book import Book
from .failure import FILE
from .flow import Flow
from .site import Site, script_frames
from .syntax import arguments, lines_of
from .watch import HOOK, Watch


class Script:
    def __init__(self, book: Callable[[], Book]) -> None:
        self.source: list[str] = []
        self.flow = Flow()
        self.watch = Watch(self.flow, book)
        self.variables: dict[str, Any] = {"__name__": "__main__", HOOK: self.watch.saw}
        self._calls_by_end: dict[tuple[int | None, int | None], ast.Call] = {}

    def read(self, code: str) -> tuple[ast.Module, ast.Module]:
        """The code as written, and as it is to run. Its lines are numbered on from the code before it."""
        placed = "\n" * len(self.source) + code
        self.source += code.replace("\r\n", "\n").split("\n")
        tree = ast.parse(placed, FILE)
        self.flow.add(tree)
        self._calls_by_end = {(call.end_lineno, call.end_col_offset): call for call in self.flow.calls}
        return tree, self.watch.instrument(tree, ast.parse(placed, FILE))

    def run(self, tree: ast.Module, echo: bool) -> object:
        """With `echo`, returns the value of a last statement that is an expression."""
        last = tree.body[-1] if echo and tree.body else None
        if not isinstance(last, ast.Expr):
            exec(compile(tree, FILE, "exec"), self.variables)
            return None
        exec(compile(ast.Module(tree.body[:-1], []), FILE, "exec"), self.variables)
        return eval(compile(ast.Expression(last.value), FILE, "eval"), self.variables)

    def site(self, past_changes: bool = True) -> Site:
        site = Site()
        for frame in script_frames():
            site.line = site.line or frame.f_lineno
            # Python has a position for each two bytes of code. Only a call's end is reported faithfully.
            _, line, _, column = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
            if call := self._calls_by_end.get((line, column)):
                site.calls.append(call)
        made = self.flow.behind((given for call in site.calls for given in arguments(call)), past_changes)[1]
        site.lines = sorted({*made, *(line for call in site.calls for line in lines_of(call))})
        return site

    def lines_since_last_change(self, site: Site, argument: int) -> list[int]:
        """Where the table that is a call's `argument` was worked on since the ledger last saw it."""
        given = arguments(site.calls[0])[argument : argument + 1] if site.calls else []
        return self.flow.lines_since_last_change(given)
