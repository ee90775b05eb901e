"""Published numbers that were typed into the script, and not computed.

Reading the script says which literals can reach a figure. What was really published says which did.
"""

import ast
from collections.abc import Iterable, Iterator
from typing import Any

from .._figures.board import Figure
from .._rows.cells import as_text
from .._rows.table import Table
from .._script.script import Script
from .._script.syntax import arguments
from .excuses import Excuses
from .literals import Literals, Use
from .numbers import Number, is_close, numbers_in, numbers_in_template, significant_digits
from .wording import spelt_out

NOT_PUBLISHED = ("rows", "item", "holds", "format", "type", "bins", "stacked", "confidence", "good_when")

_TELLING_DIGITS = 3
"""A computed figure hardly ever equals a literal of this many significant digits by chance."""
_CONVERSIONS = (
    *(168, 180, 252, 255, 256, 360, 364, 365, 366, 365.25, 365.2425),
    *(1200, 1440, 2080, 3600, 8760, 86_400, 604_800, 3_600_000, 86_400_000, 31_536_000),
    *(273.15, 453.592, 1024, 1024**2, 1024**3, 1609, 1609.34, 1609.344, 1760, 3785.41, 5280, 6371),
)
_UNITS = (24, 30, 52, 60, 100, 200, 1_000, 10_000, 100_000, 1_000_000)


class Typed:
    def __init__(self, script: Script, tables: list[Table], stated: Iterable[str]) -> None:
        self._flow = script.flow
        self.literals = Literals(script)
        self._excuses = Excuses(tables, stated, self.literals.uses)

    def unverified(self, figures: list[Figure]) -> list[dict[str, Any]]:
        found = []
        for figure in figures:
            index = [other for other in figures if other.place == figure.place].index(figure)
            where = {"where": figure.place, "index": None if figure.place == "answer" else index}
            found += [{"text": text} | where for text in self.in_figure(figure)]
        return found

    def in_figure(self, figure: Figure) -> list[str]:
        given = published_arguments(figure)
        outer = [part for call in figure.site.calls[1:] for part in arguments(call)]
        # What a change writes into the table is the ledger's business.
        code = set(self._flow.behind(given + outer, past_changes=False)[0])
        texts = [*figure.texts, *(value for value in figure.values if isinstance(value, str))]
        values = [value for value in figure.values if not isinstance(value, str)]
        found = [*self.in_texts(texts, given, code), *self._in_values(figure, values, given, code)]
        found += self._in_arithmetic(code)
        found += self._spelt_out(texts, given) if figure.holds is None else []
        return list(dict.fromkeys(found))

    def in_texts(self, texts: list[str], given: list[ast.expr], code: set[ast.AST]) -> Iterator[str]:
        held = [value for node in self.literals.reaching(given) for value in self.literals.held(node)]
        written = {n.text for value in held if isinstance(value, str) for n in numbers_in_template(value)}
        values = {value for value in held if isinstance(value, float) and value != 0}
        telling = [value for value, _ in self._telling(code)]

        def is_typed(number: Number) -> bool:
            is_exact = any(map(number.means, telling))
            is_rounded = significant_digits_of(number) > _TELLING_DIGITS and any(map(number.shows, telling))
            return number.text in written or any(map(number.shows, values)) or is_exact or is_rounded

        numbers = (number for text in texts for number in numbers_in(text))
        return (number.text for number in numbers if is_typed(number) and not self._excuses.for_words(number))

    def _in_values(self, figure: Figure, values: list[float], given: list[ast.expr], code: set[ast.AST]) -> list[str]:
        suspects = [(value, {node}) for value, node in self._telling(code)]
        for node in self.literals.reaching(given):
            held = [value for value in self.literals.held(node) if isinstance(value, float)]
            # Otherwise 0 and 1 are where a count starts, and a list of numbers may be the chart's labels.
            if node not in given:
                held = [value for value in held if value not in (0, 1)]
                if figure.place == "chart" and not all(_is_among(value, values) for value in held):
                    continue
            written = self.literals.written(node)
            suspects += [(value, written) for value in held]
        return [
            as_text(value)
            for value in values
            if any(_is_rounding(value, typed) and not self._excuses.for_value(typed, by) for typed, by in suspects)
        ]

    def _spelt_out(self, texts: list[str], given: list[ast.expr]) -> Iterator[str]:
        for words, value in (found for text in self.literals.fixed_words(given) for found in spelt_out(text)):
            if any(words in text for text in texts) and not self._excuses.for_spelt_out(words, value):
                yield words

    def _telling(self, code: set[ast.AST]) -> list[tuple[float, ast.AST]]:
        """Literals that give themselves away by their digits, whatever way they took to the figure."""
        limits = {part for use in self.literals.uses if use.kind != "factor" and use.on_many for part in use.written}
        numbers = ((node.value, node) for node in self.literals.numbers if node in code and node not in limits)
        return [
            (value, node)
            for value, node in numbers
            if isinstance(value, int | float) and significant_digits(value) >= _TELLING_DIGITS
        ]

    def _in_arithmetic(self, code: set[ast.AST]) -> Iterator[str]:
        """As in `total / 41230`, where last year's total was typed."""
        for use in self.literals.uses:
            value = use.value
            is_figure = value not in _CONVERSIONS and self._is_figure_in(use)
            is_year = value % 1 == 0 and 1900 <= value <= 2100
            is_worked_in = use.kind == "factor" and not use.on_many and use.at in code
            if is_figure and is_worked_in and not is_year and not self._excuses.is_stated(value):
                yield as_text(value)

    def _is_figure_in(self, use: Use) -> bool:
        """A round factor or divisor is likelier a unit. A round amount that is added on, or shared out, is not."""
        value, digits = use.value, significant_digits(use.value)
        if isinstance(use.at, ast.BinOp) and value not in _UNITS:
            is_numerator = isinstance(use.at.op, ast.Div) and self._flow.is_typed(use.at.left)
            if (is_numerator and value > 12) or (isinstance(use.at.op, ast.Add | ast.Sub) and value > 100):
                return True
        return value > 100 and digits >= (2 if value > 1_000 else _TELLING_DIGITS)


def published_arguments(figure: Figure) -> list[ast.expr]:
    return arguments(figure.site.calls[0], but=NOT_PUBLISHED) if figure.site.calls else []


def significant_digits_of(number: Number) -> int:
    return max((significant_digits(value) for value, _ in number.readings()), default=0)


def _is_among(value: float, values: list[float]) -> bool:
    return any(_is_rounding(other, value) for other in values)


def _is_rounding(value: float, typed: float) -> bool:
    is_rounded = significant_digits(value) > _TELLING_DIGITS and any(round(typed, n) == value for n in range(3))
    return is_close(value, typed) or is_rounded
