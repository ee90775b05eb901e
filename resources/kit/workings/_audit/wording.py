"""Numbers that are part of how things are said, and figures that are spelt out in words."""

import calendar
import re
from collections.abc import Iterator

from .numbers import Number

_MONTH = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:], "Sept"])
_WORDING = re.compile(
    "|".join(
        [
            # dates and times of day
            r"\d{4}[-/]\d\d(?:[-/]\d\d|\d\d)?\b|\b\d\d?[./]\d\d?[./]\d{2,4}\b|\b\d{4}–\d\d\b",
            r"\b\d\d?:\d\d(?::\d\d)?|\b\d\d?(?:\s?(?:[-–]|to|and)\s?\d\d?)?\s?(?:[ap]\.?m\b|o'clock)",
            rf"\b(?:{_MONTH})\.? \d\d?(?:[-–]\d\d?)?\b(?![.,]\d|\s?%)|(?<![\d.,])\d\d?(?:[-–]\d\d?)? (?:{_MONTH})\b",
            # what the calendar fixes
            r"\b(?:24 hours|7 days|5 weekdays|2 weekend days|12 months|52 weeks|36[56] days|4 quarters|24/7)",
            # ranks, and words such as "7-day"
            r"\d+(?:st|nd|rd|th)\b|(?:#|No\. ?)\d\b|(?<![\d.,])\d{1,3}-(?!fold|point|per|time|to\b)[a-z]",
            r"(?:^|[;:.] |\n|\()\d[.)] |\b(?i:rank|place|number|item|step|cluster|group|segment) \d\d?\b(?![.,]\d|%)",
            # scales and bases
            r"\b(?:per|every|each|in) 10[0,]*\b(?!\s?%|\.\d)|(?:out of |/ ?)(?:5|10|100)\b(?![.,]\d)",
            r"\b[01] ?(?:to|[-–]) ?(?:5|7|10|100) (?:scale|rating)|scale (?:of|from) [01] ?(?:to|[-–]) ?\d+",
            # conventions of statistics
            r"\b9[059] ?% (?:CI|confiden|certain|credible|prediction|bootstrap|interval|level|range)",
            r"\b(?:1|5|10) ?% (?:sig|level)",
            r"\b(?:p|alpha|α)(?:-values?)? ?(?:<|≤|>|≥|below|under|above) ?0?\.05\b",
            r"\b(?:seed|random.state)(?: of| ?=)? ?\d+|\b\d+ (?:bins|decimals?)\b",
            r"\b(?:normal|base\w*) ?= ?\d+|= ?100\)|\b(?:add|sum)s? (?:up )?to 100\b",
            r"\b(?:chance|coin)\b[^.;\d]{0,20}50 ?%|\bquartile\b[^.;\d]{0,20}25 ?%",
            r"\b(?i:each|every|per) (?:extra |additional )?[$€£]10*\b(?![.,]\d)|\b[Aa]n? [$€£]1 ",
            r"\b(?:alpha|α) ?= ?0?\.0[15]\b",
        ]
    )
)
_MULTIPLES = dict(zip("two three four five six seven eight nine ten".split(), range(2, 11), strict=True))  # noqa: SIM905
_TENS = "ten|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_SPELT_OUT: dict[str, float | None] = {
    r"twice(?= (?:as|the|that)\b)|doubled": 2,
    "tripled": 3,
    "halved": 0.5,
    r"(?:a|one)[- ]third(?= of\b)": 1 / 3,
    r"two[- ]thirds": 2 / 3,
    rf"(?:{_TENS})(?:-[a-z]+)? per ?cent": None,
} | {rf"{word} times(?= (?:as|the|that|more|\w+er)\b)": value for word, value in _MULTIPLES.items()}


def is_wording(number: Number) -> bool:
    return any(found.start() <= number.start < found.end() for found in _WORDING.finditer(number.sentence))


def spelt_out(text: str) -> Iterator[tuple[str, float | None]]:
    """Such as "twice as much": each figure's words, and the number that code would use for it."""
    for pattern, value in _SPELT_OUT.items():
        yield from ((found[0], value) for found in re.finditer(rf"\b(?:{pattern})\b", text, re.IGNORECASE))
