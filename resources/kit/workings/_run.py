"""The run that the kit's functions report to."""

import ast
from collections.abc import Callable, Collection
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, ClassVar, NamedTuple

import pandas as pd

from ._errors import KitError
from ._figures.board import Board
from ._rows import booleans, groupings, joins, tracking
from ._rows.book import Book
from ._rows.groupings import Grouping
from ._rows.lineage import Data
from ._rows.table import Table
from ._script.failure import Failure, explain
from ._script.output import Output
from ._script.script import Script
from ._script.site import script_frames

Message = dict[str, Any]
Send = Callable[[Message], None]

_REMEMBERED_GROUPINGS = 500
_REMEMBERED_ROWS = 70_000_000


class Grouped(NamedTuple):
    line: int
    grouping: Grouping


class Run:
    _current: ClassVar["Run | None"] = None

    def __init__(self, tables: list[Message], off: Collection[str], on_chart: Send) -> None:
        stored = [Table(t["name"], t["path"], order, t.get("listed") or []) for order, t in enumerate(tables)]
        self.book = Book(stored, off)
        self.headings: dict[str, str] = {name: words for t in tables for name, words in t.get("words", {}).items()}
        self.board = Board(on_chart)
        self.script = Script(lambda: self.book)
        self.output = Output()
        self.groupings: list[Grouped] = []
        """Since the last change: those before it served the cleaning."""
        self.joins: dict[int, tuple[int, int]] = {}
        """By line, the rows that a summary lost and gained in a join."""
        self.lookups: dict[Table, tuple[pd.DataFrame, list[int]]] = {}
        """The most rows of each later table that went into a join, and the lines that prepared them."""
        self.exports: list[tuple[str, Data]] | None = None
        """None outside a session."""

    @classmethod
    def current(cls) -> "Run":
        if cls._current is None:
            raise KitError("This script is run by Workings: use `workings rerun` on its analysis's folder.")
        return cls._current

    @classmethod
    def in_words(cls, heading: str) -> str | None:
        """How a heading of the user's file reads in a sentence."""
        return cls._current.headings.get(heading) if cls._current else None

    @classmethod
    def watch_pandas(cls) -> None:
        """Once a process, before any run."""
        tracking.install()
        booleans.install()
        groupings.install(lambda grouping: cls._current._grouped(grouping) if cls._current else None)
        joins.install(
            joins.Listener(
                lambda frame: cls._current._looked_up(frame) if cls._current else None,
                lambda lost, gained: cls._current._joined(lost, gained) if cls._current else None,
            )
        )

    def start_cell(self) -> None:
        """Only the variables carry over from one cell to the next."""
        self.book, self.board = Book(self.book.tables, self.book.off), Board(lambda _: None)
        self.output, self.groupings, self.exports = Output(), [], []

    def execute(self, code: ast.Module, echo: bool = False) -> None:
        Run._current = self
        try:
            with redirect_stdout(self.output), redirect_stderr(self.output):
                if (value := self.script.run(code, echo)) is not None:
                    print(repr(value))
        except SystemExit as stop:
            if stop.code not in (None, 0):
                raise KitError(f"The script stopped itself: {stop.code}").with_traceback(stop.__traceback__) from None
        finally:
            Run._current = None

    def explain(self, error: BaseException, first_line: int = 1) -> Failure:
        columns = [name for table in self.book.ledgers or self.book.tables for name in table.columns]
        return explain(error, self.script.source, columns, first_line)

    def _looked_up(self, frame: pd.DataFrame) -> None:
        table = self.book.table_of(frame)
        if table not in self.lookups or len(frame) >= len(self.lookups[table][0]):
            self.lookups[table] = (frame.copy(deep=False), self.script.site(past_changes=False).lines)

    def _joined(self, lost: int, gained: int) -> None:
        if frame := next(script_frames(), None):
            self.joins[frame.f_lineno] = (lost, gained)

    def _grouped(self, work_out: Callable[[], Grouping]) -> None:
        frame = next(script_frames(), None)
        if frame is None or len(self.groupings) >= _REMEMBERED_GROUPINGS:
            return
        self.groupings.append(Grouped(frame.f_lineno, work_out()))
        rows = 0
        for _, grouping in reversed(self.groupings):
            rows += len(grouping.rows or ())
            if rows > _REMEMBERED_ROWS:
                grouping.forget_rows()
