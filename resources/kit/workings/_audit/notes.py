"""Neutral notes on rows that the figures do not rest on, though the ledger counts them as used."""

import ast
import textwrap
from collections.abc import Iterator

from .._figures.board import Figure
from .._run import Run
from .typed import published_arguments
from .usage import Usage

_QUOTED = 60


def after_cleaning(usage: Usage) -> Iterator[str]:
    """Calls that drop, join or fill are named by their line. Filters and assignments show only by their result."""
    told: set[int] = set()
    code = usage.flow.behind(given for figure in usage.by_figure for given in published_arguments(figure))[0]
    for call in sorted((node for node in code if isinstance(node, ast.Call)), key=lambda node: node.lineno):
        seen = usage.watch.of(call)
        if seen and seen.effect and usage.views([call]):
            counts = {
                "leaves out {}": len(seen.effect.removed),
                "adds {} by repeating or joining": len(seen.effect.added),
                "fills in or changes values in {}": len(seen.effect.edit.positions),
            }
            if done := [words.format(_rows(count)) for words, count in counts.items() if count]:
                told.update(counts.values())
                yield f"After cleaning, line {call.end_lineno} of the script {' and '.join(done)}."
    for name in usage.main_tables():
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


def blank_keys(run: Run) -> Iterator[str]:
    lines = {line for figure in run.board.figures for line in figure.site.lines}
    for line, grouping in run.groupings:
        if grouping.lost and line in lines:
            keys = " and ".join(grouping.keys) or "a key"
            yield f"Grouping by {keys} leaves out {_rows(grouping.lost)} where it is blank."


def _name(figure: Figure) -> str:
    return "The answer" if figure.place == "answer" else f"“{textwrap.shorten(figure.name, _QUOTED, placeholder='…')}”"


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"
