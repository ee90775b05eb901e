"""Why a number that was typed may still be no claim about the data."""

import ast
import calendar
import re
from collections.abc import Iterable

from .._rows.table import Table
from .literals import Use, is_fallback
from .numbers import Number, is_close, numbers_in, significant_digits

_MONTH = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:], "Sept"])
_WORDING = re.compile(
    "|".join(
        [
            # dates and times of day
            r"\d{4}[-/]\d\d(?:[-/]\d\d|\d\d)?\b|\b\d\d?[./]\d\d?[./]\d{2,4}\b|\b\d{4}–\d\d\b",
            r"\b\d\d?:\d\d(?::\d\d)?|\b\d\d?(?:\s?(?:[-–]|to|and)\s?\d\d?)?\s?(?:[ap]\.?m\b|o'clock)",
            rf"\b(?:{_MONTH})\.? \d\d?(?:[-–]\d\d?)?\b(?![.,]\d|\s?%)|(?<![\d.,])\d\d?(?:[-–]\d\d?)? (?:{_MONTH})\b",
            # what the calendar fixes
            r"\b(?:24 hours|7 days|12 months|52 weeks|36[56] days|4 quarters|24/7)",
            # ranks, and words such as "7-day"
            r"\d+(?:st|nd|rd|th)\b|(?:#|No\. ?)\d\b|(?<![\d.,])\d{1,3}-(?!fold|point|per|time|to\b)[a-z]",
            r"(?:^|[;:.] |\n|\()\d[.)] |\b(?i:rank|place|number|item|step|cluster|group|segment) \d\d?\b(?![.,]\d|%)",
            # scales and bases
            r"\b(?:per|every|each|in) 10[0,]*\b(?!\s?%|\.\d)|(?:out of |/ ?)(?:5|10|100)\b(?![.,]\d)",
            r"\b[01] ?(?:to|[-–]) ?(?:5|7|10|100) (?:scale|rating)|scale (?:of|from) [01] ?(?:to|[-–]) ?\d+",
            # conventions of statistics
            r"\b9[059] ?% (?:CI|confidence|credible|prediction|interval|level|range)|\b(?:1|5|10) ?% (?:sig|level)",
            r"\b(?:p|alpha|α)(?:-values?)? ?(?:<|≤|>|≥|below|under|above) ?0?\.0(?:5|0*1)\b",
            r"\b(?:alpha|α) ?= ?0?\.0[15]\b",
        ]
    )
)
_EDGE_BEFORE = re.compile(
    r"(?:at least|at most|up to|under|over|than|below|above|exceed\w*|within|between|[<>≤≥±]|\d ?(?:[-–]|to)) ?$"
)
_EDGE_AFTER = re.compile(
    r"\+| ?(?:[-–]|to) ?\d| (?:\w+ )?(?:or|and) (?:more|fewer|less|over|under|above|below|up|older)"
)
_A_COUNT_OF = re.compile(r" [a-z]+s\b")
_AN_AMOUNT = re.compile(r"\b(?:is|are|was|were|came to|reached|totall?ed|totals|sold|made) $")
_A_STATISTIC = re.compile(r"\b(?:average|mean|median|total|typical|highest|lowest|largest|max\w*|min\w*) \w+ $", re.I)
_PERCENTAGES = re.compile(r"100|pct|perc|%|share|rate|growth|change|discount|margin", re.I)
_YEARS = range(1900, 2101)


class Excuses:
    def __init__(self, tables: list[Table], stated: Iterable[str], uses: list[Use]) -> None:
        """`stated` are the question and the assumptions."""
        self._tables, self._uses = tables, uses
        self._stated = [meaning for text in stated for number in numbers_in(text) for meaning in number.meanings()]

    def for_words(self, number: Number) -> bool:
        return (
            (number.is_bare_integer and number.text in ("0", "1"))
            or any(found.start() <= number.start < found.end() for found in _WORDING.finditer(number.sentence))
            or any(number.means(value) for value in self._stated)
            or any(_names_use(number, use) for use in self._uses)
            or self._is_year(number)
            or self._is_label(number)
        )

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
    if use.kind == "count":
        return number.is_bare_integer and number.means(value)
    if not _is_a_setting(use):
        return False
    is_limit = bool(_EDGE_BEFORE.search(number.before) or _EDGE_AFTER.match(number.after.removeprefix("%")))
    if not number.is_percent:
        # `> 4` is "5 or more".
        return number.means(value) or (is_limit and value % 1 == 0 and any(map(number.means, (value - 1, value + 1))))
    if 0 < value < 2 and value != 1:
        # quantile(0.9) is the top 10%, and × 1.19 adds 19%.
        return any(
            is_close(written, abs(share) * 100) for written, _ in number.readings() for share in (value, 1 - value)
        )
    is_of_percentages = is_limit or bool(_PERCENTAGES.search(ast.unparse(use.at)))
    return is_of_percentages and number.means(value) and (use.kind == "threshold" or value not in (1, 100))
