"""Neutral notes on rows that the figures do not rest on, though the ledger counts them as used."""

import ast
import re
import textwrap
from collections.abc import Iterator

import pandas as pd

from .._figures.board import Figure
from .._run import Run
from .._script.syntax import arguments, column_named, lines_of, method, receiver
from .._script.watch import FILLING
from .usage import Usage

_QUOTED = 60
_SKIPPING_BLANKS = ("mean", "median", "std", "var", "sem", "quantile", "corr", "skew", "kurt")
_MADE_UP_KEY = re.compile(r"(?:row|col)_\d+")
"""What `crosstab` calls its keys while it groups."""


def after_cleaning(usage: Usage) -> Iterator[str]:
    """Calls that drop, join or fill are named by their line. Filters and assignments show only by their result."""
    told: set[int] = set()
    for call in usage.calls:
        seen = usage.watch.of(call)
        if seen and seen.effect and seen.follows_cleaning and usage.views([call]) and call not in usage.deriving:
            counts = {
                "leaves out {}": len(seen.effect.removed),
                "adds {} by repeating or joining": len(seen.effect.added),
                "fills in or changes values in {}": len(seen.effect.edit.positions),
            }
            if done := [words.format(_rows(count)) for words, count in counts.items() if count]:
                told.update(counts.values())
                yield f"After cleaning, line {call.end_lineno} of the script {' and '.join(done)}."
    for name in usage.nearest_main_tables():
        missing = usage.ledger.state.rows - usage.views([name])[-1].rows
        if missing > 0 and missing not in told:
            yield f"After cleaning, the script goes on without {_rows(missing)}."
    for _, difference in usage.edits():
        if (count := len(difference.edit.positions)) not in told:
            columns = ", ".join(difference.edit.after)
            yield f"Some figures use values of {columns} that differ from the cleaned data in {_rows(count)}."


def on_other_rows(usage: Usage) -> Iterator[str]:
    """Figures that could be taken to rest on the cleaned table, or on the rows given, and do not."""
    total = usage.ledger.state.rows
    for figure, (nodes, is_count) in usage.by_figure.items():
        views = usage.views(nodes)
        # An expression in a loop or a helper held other rows for other figures.
        if is_count or not views or len(views) > len(nodes) or (figure.place == "finding" and figure.rows is None):
            continue
        count, widest = usage.basis.count(views), max(view.rows for view in views)
        if count is None or widest == total:
            continue
        if count > total:
            yield f"{_name(figure)} rests on {_rows(count)}, and the cleaned data has {total:,}."
        elif max(count, widest) < min(total, total if figure.rows is None else len(figure.rows)):
            yield f"{_name(figure)} rests on {count:,} of the {_rows(total)}."


def filled_copies(usage: Usage) -> Iterator[str]:
    """New columns are the script's own, but one that is a filled or capped copy stands in for the file's."""
    for call, (name, value) in usage.deriving.items():
        seen = usage.watch.of(call)
        if call is value and method(call) in FILLING and seen and seen.effect and usage.reads_column(name):
            source = ", ".join(seen.effect.edit.after)
            if count := len(seen.effect.edit.positions):
                yield f"The column {name} is {source} with values filled in or capped in {_rows(count)}."


def skipped_blanks(usage: Usage) -> Iterator[str]:
    """pandas passes over blanks without a word, so an average may rest on fewer rows than it was given."""
    state = usage.ledger.state
    for node, name in (found for call in usage.calls_since_cleaning for found in _averaged(usage, call)):
        for view in usage.views([node])[-1:]:
            data = state.frame() if view.data is None and view.rows == state.rows else view.data
            cells = data.get(name) if isinstance(data, pd.DataFrame) else data
            if isinstance(cells, pd.Series) and usage.has_blanks(str(cells.name)) and (count := cells.isna().sum()):
                yield f"Figures on {cells.name} skip {_rows(count)} where it is blank."


def _averaged(usage: Usage, call: ast.Call) -> Iterator[tuple[ast.expr, str | None]]:
    """The rows and columns that a call takes a statistic of, or fits a formula such as `y ~ x` to."""
    step = receiver(call) if method(call) in _SKIPPING_BLANKS else None
    name = None if step is None else column_named(step)
    while step is not None and not usage.watch.views(step):
        step = receiver(step)
    if step is not None:
        yield step, name
    if usage.flow.callee(call).startswith("statsmodels.formula") and call.args:
        formula = " ".join(map(str, usage.watch.literals(call.args[0])))
        yield from ((given, word) for given in arguments(call) for word in re.findall(r"\w+", formula))


def lost_in_summaries(run: Run) -> Iterator[str]:
    """Rows that a grouping loses to a blank key, and rows of a summary that a join drops or repeats."""
    lines = {line for figure in run.board.figures for line in figure.site.lines}
    for line, grouping in run.groupings:
        if grouping.lost and line in lines:
            keys = " and ".join(key for key in grouping.keys if not _MADE_UP_KEY.fullmatch(key))
            which = f"by {keys}" if keys else f"at line {line}"
            yield f"Grouping {which} leaves out {_rows(grouping.lost)} whose group is blank."
    joins = (call for call in run.script.flow.calls if method(call) in ("merge", "join"))
    lines &= {line for call in joins for line in lines_of(call)}
    for line, (lost, gained) in run.joins.items():
        done = [words.format(_rows(n)) for words, n in (("leaves out {}", lost), ("repeats {}", gained)) if n]
        if done and line in lines:
            yield f"The join at line {line} of the script {' and '.join(done)} of a summary."


def _name(figure: Figure) -> str:
    if figure.place == "answer":
        return "A figure in the answer"
    return f"“{textwrap.shorten(figure.name, _QUOTED, placeholder='…')}”"


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"
