"""The numbers in a sentence."""

import math
import re
from dataclasses import dataclass

_NUMBER = re.compile(
    r"""(?:(?P<money>[$€£¥₹]\s?|\b(?:EUR|USD|GBP|CHF)\s?) | (?<![A-Za-z_\d])(?<![A-Za-z]-)(?<!\d[.,]))
        (?P<digits>\d+(?:[.,'\u00a0\u202f]\d+)*)
        (?:(?P<percent>\s?%|\s?per\s?cent|\s?pp\b) | \s?(?P<scale>k|K|m|M|bn|thousand|million|billion)\b)?""",
    re.VERBOSE,
)
_SCALES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "bn": 1e9, "billion": 1e9}
_FORMAT_SPEC = re.compile(r"\{[^{}]*\}|%(?:\(\w+\))?[-+#0]*\d*(?:\.\d+)?[dfegs]")


@dataclass(frozen=True)
class Number:
    text: str
    """Its digits and marks, as written."""
    sentence: str
    start: int
    is_percent: bool
    is_money: bool
    scale: float

    @property
    def before(self) -> str:
        return self.sentence[: self.start]

    @property
    def after(self) -> str:
        return self.sentence[self.start + len(self.text) :]

    @property
    def is_bare_integer(self) -> bool:
        return self.text.isdecimal() and not self.is_percent and not self.is_money and self.scale == 1

    def readings(self) -> list[tuple[float, int]]:
        """Its value and decimals, with a point as the decimal mark and with a comma."""
        found = []
        for mark in ".,":
            whole, _, decimals = self.text.partition(mark)
            first, *groups = re.split(r"\D", whole)
            if (not decimals or decimals.isdecimal()) and all(len(group) == 3 for group in groups):
                found.append((float(f"{first}{''.join(groups)}.{decimals}"), len(decimals)))
        return found

    def shows(self, value: float) -> bool:
        """Whether formatting `value` could have given it."""
        sizes = (abs(value), abs(value) * 100) if self.is_percent else (abs(value), abs(value) / self.scale)
        return any(
            abs(size - written) <= 0.5000001 * 10.0**-decimals
            for size in sizes
            for written, decimals in self.readings()
        )

    def meanings(self) -> list[float]:
        """What it may stand for in code: 19% is 19 or 0.19."""
        factors = (1, 0.01) if self.is_percent else (1, self.scale)
        return [written * factor for written, _ in self.readings() for factor in factors]

    def means(self, value: float) -> bool:
        return any(is_close(meaning, abs(value)) for meaning in self.meanings())


def numbers_in(sentence: str) -> list[Number]:
    return [
        Number(
            found["digits"],
            sentence,
            found.start("digits"),
            bool(found["percent"]),
            bool(found["money"]),
            _SCALES.get((found["scale"] or "").lower(), 1),
        )
        for found in _NUMBER.finditer(sentence)
    ]


def numbers_in_template(template: str) -> list[Number]:
    """Leaves out the digits of `{0:.2f}` and `%.2f`."""
    return numbers_in(_FORMAT_SPEC.sub(" ", template))


def is_close(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=1e-9)


def significant_digits(value: float) -> int:
    return len(f"{abs(value):.11e}".partition("e")[0].replace(".", "").rstrip("0"))
