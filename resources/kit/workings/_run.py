"""The run that the kit's functions report to."""

from collections.abc import Callable, Collection
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, ClassVar

from ._errors import KitError
from ._figures.board import Board
from ._rows.book import Book
from ._rows.table import Table
from ._script.failure import Failure, explain
from ._script.output import Output
from ._script.script import Script

Message = dict[str, Any]
Send = Callable[[Message], None]


class Run:
    _current: ClassVar["Run | None"] = None

    def __init__(self, tables: list[Message], off: Collection[str], on_chart: Send) -> None:
        self.book = Book([Table(table["name"], table["path"], order) for order, table in enumerate(tables)], off)
        self.board = Board(on_chart)
        self.script = Script()
        self.output = Output()

    @classmethod
    def current(cls) -> "Run":
        if cls._current is None:
            raise KitError("This script is run by Workings: use `workings rerun` on its analysis's folder.")
        return cls._current

    def execute(self, code: str) -> None:
        Run._current = self
        try:
            with redirect_stdout(self.output), redirect_stderr(self.output):
                self.script.run(code)
        except SystemExit as stop:
            if stop.code not in (None, 0):
                raise KitError(f"The script stopped itself: {stop.code}").with_traceback(stop.__traceback__) from None
        finally:
            Run._current = None

    def explain(self, error: BaseException) -> Failure:
        columns = [name for table in self.book.ledgers for name in table.columns]
        return explain(error, self.script.source, columns)
