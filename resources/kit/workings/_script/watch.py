"""What the script's expressions came to as it ran. Values pass through untouched."""

import ast
import math
import weakref
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from .._rows.book import Book
from .._rows.difference import Difference, compare
from .._rows.lineage import Data, tag_of
from .._rows.snapshot import Snapshot
from .._rows.table import Table
from .flow import Flow
from .syntax import method, receiver

HOOK = "__workings_saw__"
FILLING = ("fillna", "ffill", "bfill", "interpolate", "clip", "nan_to_num")
EDITING = (*FILLING, "replace", "where", "mask")
DROPPING = ("dropna", "drop_duplicates", "merge", "join")

_TO_ARRAY = ("values", "to_numpy", "array", "asarray", "nan_to_num", "clip")
_MOST_TIMES = 2_000
_MOST_COPIES = 3
_MOST_LITERALS = 5_000
_LARGE = 250_000
"""Past this many rows, holding on to what a script has let go of would cost too much memory."""


@dataclass
class View:
    """Rows of a table that an expression held."""

    table: Table
    rows: int
    index: "pd.Index[Any] | None"
    data: "Data | None"
    original: "weakref.ref[Data]"
    """The object itself, for as long as the script holds on to it."""


@dataclass
class Seen:
    node: ast.expr
    is_typed: bool
    times: int = 0
    is_many: bool = False
    """It held a column, a table or an array."""
    literals: list[float | str] = field(default_factory=list)
    """The numbers and texts in a typed expression's value."""
    views: list[View] = field(default_factory=list)
    effect: Difference | None = None
    """What a call that fills or drops did to the rows that it was called on."""
    follows_cleaning: bool = False
    source: "Seen | None" = None
    key: "Seen | None" = None
    is_held: bool = False
    """It is another's source or key, so its value is held until that one has been seen."""
    held: Any = None


class Watch:
    def __init__(self, flow: Flow, book: Callable[[], Book]) -> None:
        self.keeps_everything = False
        """Set for a script whose table has to be worked out from what its figures used."""
        self._flow, self._book = flow, book
        self._seen: list[Seen] = []
        self._by_node: dict[ast.AST, Seen] = {}
        self._arrays: dict[int, tuple[object, pd.Series[Any]]] = {}
        """By identity, each array that holds a column's cells, with the column that it stands for."""

    def instrument(self, tree: ast.Module, twin: ast.Module) -> ast.Module:
        """Rewrites `twin`, a second parse of `tree`, to report each value to `saw`."""
        originals = dict(zip(ast.walk(twin), ast.walk(tree), strict=True))
        named = {node.value for node in originals if isinstance(node, ast.Assign)}

        def rewrite(node: Any, watched: bool = True) -> Any:
            if isinstance(node, list):
                return [rewrite(item, watched) for item in node]
            if not isinstance(node, ast.AST) or isinstance(node, ast.pattern | ast.arguments):
                return node
            # A lambda with no name is most often called once for each cell, where watching would be slow.
            if isinstance(node, ast.Lambda) and node not in named:
                return node
            for name, child in ast.iter_fields(node):
                if name not in ("targets", "target", "annotation", "returns"):
                    setattr(node, name, rewrite(child, watched=name not in ("func", "format_spec")))
            if not watched or not isinstance(node, ast.expr) or not _has_value(node):
                return node
            key = self._register(originals[node])
            call = ast.Call(ast.Name(HOOK, ast.Load()), [ast.Constant(key), node], [])
            return ast.copy_location(call, node)

        return ast.fix_missing_locations(rewrite(twin))  # type: ignore[no-any-return]

    def saw(self, key: int, value: Any) -> Any:
        seen = self._seen[key]
        seen.times += 1
        if seen.times <= _MOST_TIMES:
            data = self._as_column(seen, value) if isinstance(value, np.ndarray) else value
            if seen.is_typed:
                seen.literals += islice(_literals(value), _MOST_LITERALS - len(seen.literals))
            elif isinstance(data, pd.DataFrame | pd.Series):
                self._saw_data(seen, data)
            if seen.is_held and seen.times <= _MOST_COPIES:
                seen.held = data
            seen.is_many |= isinstance(value, pd.DataFrame | pd.Series | pd.Index | np.ndarray)
        if seen.source is not None:
            seen.source.held = None
        if seen.key is not None:
            seen.key.held = None
        return value

    def of(self, node: ast.AST) -> Seen | None:
        return self._by_node.get(node)

    def views(self, node: ast.AST) -> list[View]:
        """Empty unless the expression held a table's rows, and was seen each time."""
        seen = self.of(node)
        return seen.views if seen is not None and seen.times <= _MOST_TIMES else []

    def literals(self, node: ast.expr) -> list[float | str]:
        """Of a typed expression. One that was not watched, as in a lambda, gives those written in it."""
        if (seen := self.of(node)) is not None and seen.is_typed:
            return seen.literals
        written = (part.value for part in self._flow.behind([node])[0] if isinstance(part, ast.Constant))
        return [literal for value in written for literal in _literals(value)]

    def _register(self, node: Any) -> int:
        seen = self._by_node[node] = Seen(node, self._flow.is_typed(node))
        callee, name = self._flow.callee(node), method(node) or getattr(node, "attr", None)
        if isinstance(node, ast.Subscript):
            seen.source, seen.key = self._hold(node.value), self._hold(node.slice)
        elif name in EDITING + DROPPING + _TO_ARRAY and callee != "numpy.where":
            seen.source = self._hold(node.args[0] if callee and node.args else receiver(node))
        self._seen.append(seen)
        return len(self._seen) - 1

    def _hold(self, node: ast.expr | None) -> Seen | None:
        seen = self._by_node.get(node) if node else None
        if seen is not None:
            seen.is_held = True
        return seen

    def _as_column(self, seen: Seen, array: "np.ndarray[Any, Any]") -> object:
        """Follows a column's rows into NumPy, and through a mask there. Any other array is left as it is."""
        if id(array) in self._arrays:
            return self._arrays[id(array)][1]
        source, mask = seen.source and seen.source.held, seen.key and seen.key.held
        tag = tag_of(source.index) if isinstance(source, pd.Series) else None
        if tag is None or not isinstance(source, pd.Series) or array.ndim != 1 or not self._keeps(tag.table):
            return array
        is_mask = isinstance(mask, np.ndarray | pd.Series) and mask.dtype == bool and mask.shape == source.shape
        index = source.index[np.asarray(mask)] if is_mask else source.index
        if len(index) != len(array) or (isinstance(seen.node, ast.Subscript) and not is_mask):
            return array
        column = pd.Series(array, index, name=source.name, copy=True)
        self._arrays[id(array)] = (array, column)
        return column

    def _keeps(self, table: Table) -> bool:
        return self.keeps_everything or table.rows <= _LARGE

    def _saw_data(self, seen: Seen, data: Data) -> None:
        book, name = self._book(), method(seen.node)
        if self.keeps_everything and seen.times == 1 and isinstance(data, pd.DataFrame):
            book.recognise(data)
        tag, is_column = tag_of(data.index), isinstance(data, pd.Series)
        # A column's distinct values are a summary of all its rows.
        if tag is None or (is_column and name == "drop_duplicates"):
            return
        keep = self._keeps(tag.table)
        copy = data.copy(deep=False) if keep and (seen.times <= _MOST_COPIES or tag.is_column) else None
        seen.views.append(View(tag.table, len(data), data.index if keep else None, copy, weakref.ref(data)))
        before = seen.source.held if seen.source is not None and name in EDITING + DROPPING else None
        seen.follows_cleaning = book.is_cleaned(tag.table)
        is_wanted = self.keeps_everything or seen.follows_cleaning or (is_column and name in FILLING)
        if is_wanted and isinstance(before, pd.DataFrame | pd.Series):
            seen.effect = _effect(before, data, edits=name in EDITING)


def _has_value(node: ast.expr) -> bool:
    if isinstance(node, ast.Tuple) and any(isinstance(part, ast.Slice) for part in node.elts):
        return False
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    unwatched = ast.Constant | ast.Starred | ast.Slice | ast.FormattedValue
    return is_read and not isinstance(node, unwatched)


def _effect(before: Data, after: Data, edits: bool) -> Difference | None:
    old_tag, new_tag = tag_of(before.index), tag_of(after.index)
    if old_tag is None or new_tag is None or old_tag.table is not new_tag.table:
        return None
    old, new = Snapshot.of(before), Snapshot.of(after)
    if old.positions is None or new.positions is None:
        return None
    return compare(old if edits else replace(old, columns={}), new)


def _literals(value: Any) -> Iterator[float | str]:
    if isinstance(value, bool | np.timedelta64):
        return
    if isinstance(value, str):
        yield value
    elif isinstance(value, int | float | np.integer | np.floating | Decimal):
        with suppress(OverflowError):
            yield from filter(math.isfinite, [float(value)])
    elif isinstance(value, Mapping):
        yield from _literals(list(value.values()))
    elif isinstance(value, pd.DataFrame | pd.Series | pd.Index | np.ndarray):
        yield from _literals(np.ravel(value)[:_MOST_LITERALS].tolist())
    elif isinstance(value, list | tuple | set | range):
        for part in value:
            yield from _literals(part)
