"""Why a number that was typed may still be no claim about the data."""

import ast
import re
from collections.abc import Iterable

from .._rows.table import Table
from .literals import Use, is_fallback
from .numbers import Number, is_close, numbers_in, significant_digits
from .wording import is_wording

_EDGE_BEFORE = re.compile(
    r"(?:at least|at most|up to|under|over|than|below|above|exceed\w*|within|between|[<>≤≥±]|\d ?(?:[-–]|to)) ?[$€£]?$"
)
_EDGE_AFTER = re.compile(
    r"\+| ?(?:[-–]|to) ?[$€£]?\d| (?:\w+ )?(?:or|and) (?:more|fewer|less|over|under|above|below|up|older)"
)
_A_COUNT_OF = re.compile(r" (?:[a-z]+s|people|children|men|women|staff)\b")
_AN_AMOUNT = re.compile(r"\b(?:is|are|was|were|came to|reached|totall?ed|totals|sold|made) [$€£]?$")
_A_TALLY = re.compile(r"\b(?:[Tt]here (?:is|are|was|were)|[Oo]nly|[Ee]xactly) $")
_A_MULTIPLE = re.compile(r" times (?:as|more|the|\w+er)\b")
_OF_A_SETTING = re.compile(r"threshold|limit|cut-?off|window|target|cap\b|level|rule|defined|assum", re.I)
_A_SPLIT = re.compile(r"\d\d(?:[/:]\d\d)+")
_A_STATISTIC = re.compile(r"\b(?:average|mean|median|total|typical|highest|lowest|largest|max\w*|min\w*) \w+ $", re.I)
_PERCENTAGES = re.compile(r"100|pct|perc|%|share|rate|growth|change|discount|margin", re.I)
_YEARS = range(1900, 2101)


class Excuses:
    def __init__(self, tables: list[Table], stated: Iterable[str], uses: list[Use]) -> None:
        """`stated` are the question and the assumptions."""
        self._tables, self._uses, self._said = tables, uses, list(stated)
        self._stated = [meaning for text in self._said for number in numbers_in(text) for meaning in number.meanings()]

    def for_words(self, number: Number) -> bool:
        return (
            (number.is_bare_integer and number.text in ("0", "1") and not _A_TALLY.search(number.before))
            or is_wording(number)
            or any(number.means(value) for value in self._stated)
            or any(_names_use(number, use) for use in self._uses)
            or self._is_year(number)
            or self._is_label(number)
        )

    def for_spelt_out(self, words: str, value: float | None) -> bool:
        is_used = value is not None and any(is_close(use.value, value) for use in self._uses if use.kind != "count")
        return is_used or any(words.lower() in text.lower() for text in self._said)

    def for_value(self, value: float, written: set[ast.AST]) -> bool:
        """A figure may show a threshold only by the very variable that the code uses."""
        used = (use for use in self._uses if use.written & written and _is_a_setting(use))
        used = (use for use in used if use.on_many or (use.kind != "factor" and not is_fallback(use.at)))
        return (
            self.is_stated(value)
            or any(is_close(use.value, abs(value)) for use in used)
            or (value in _YEARS and self._is_in_data(int(value)))
        )

    def is_stated(self, value: float) -> bool:
        return any(is_close(abs(value), stated) for stated in self._stated)

    def _is_year(self, number: Number) -> bool:
        if not number.is_bare_integer or int(number.text) not in _YEARS:
            return False
        is_amount = _A_COUNT_OF.match(number.after) or _AN_AMOUNT.search(number.before)
        return not is_amount or self._is_in_data(int(number.text))

    def _is_in_data(self, year: int) -> bool:
        return any(first - 1 <= year <= last + 1 for table in self._tables for first, last in table.year_spans)

    def _is_label(self, number: Number) -> bool:
        sentence, end = number.sentence.lower(), number.start + len(number.text)
        for table in self._tables:
            for label in table.labels_holding(number.text):
                start = sentence.find(label.lower(), max(0, end - len(label)))
                if 0 <= start <= number.start and (number.is_bare_integer or label != number.text):
                    return True
            word = re.search(r"([^\W\d_]+) #?$", number.before)
            is_named = word and number.is_bare_integer and not _A_STATISTIC.search(number.before)
            if word and is_named and table.has_code(word[1], int(number.text)):
                return True
        return False


def _is_a_setting(use: Use) -> bool:
    """A long number that is only compared with one figure, or divided by one, is a typed figure all the same."""
    return use.on_many or significant_digits(use.value) <= (2 if use.kind == "factor" else 3)


def _names_use(number: Number, use: Use) -> bool:
    value = use.value
    is_limit = bool(_EDGE_BEFORE.search(number.before) or _EDGE_AFTER.match(number.after.removeprefix("%")))
    if not is_limit and _states_a_result(number, use):
        return False
    if use.kind == "count":
        return number.is_bare_integer and number.means(value)
    if not _is_a_setting(use):
        return False
    if not number.is_percent and not (0 < value < 1 and _is_in_split(number)):
        # `> 4` is "5 or more".
        return number.means(value) or (is_limit and value % 1 == 0 and any(map(number.means, (value - 1, value + 1))))
    if 0 < value < 2 and value != 1:
        # quantile(0.9) is the top 10%, and × 1.19 adds 19%.
        return any(
            is_close(written, abs(share) * 100) for written, _ in number.readings() for share in (value, 1 - value)
        )
    is_of_percentages = is_limit or bool(_PERCENTAGES.search(ast.unparse(use.at)))
    return is_of_percentages and number.means(value) and (use.kind == "threshold" or value not in (1, 100))


def _states_a_result(number: Number, use: Use) -> bool:
    """In "there were 20 refunds" the 20 is a result, though some filter may also use 20."""
    is_label = isinstance(use.at, ast.Compare) and isinstance(use.at.ops[0], ast.Eq | ast.In)
    if use.kind == "factor" or is_label or _OF_A_SETTING.search(number.sentence):
        return False
    if use.kind == "count":
        return bool(_A_MULTIPLE.match(number.after))
    is_amount = number.is_money and _AN_AMOUNT.search(number.before)
    return use.on_many and bool(is_amount or _A_TALLY.search(number.before))


def _is_in_split(number: Number) -> bool:
    """As in "an 80/20 split"."""
    return any(found.start() <= number.start < found.end() for found in _A_SPLIT.finditer(number.sentence))
