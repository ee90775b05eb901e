"""Numbers, periods and groups as they are written in a sentence."""

import math
import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from .._run import Run
from .scales import on_a_scale

BLANK = "(blank)"

_SIGNS = {"EUR": "€", "USD": "$", "GBP": "£", "JPY": "¥", "INR": "₹"}
_LONGEST_NAME = 48
_VAGUE = {"yes", "true", "false", "other", "none", "unknown", "low", "medium", "normal", "high", "open", "closed"}


def show(value: float, format: str = "number", *, exact: bool = False) -> str:
    """A number in one of the kit's formats. A large one is rounded to whole units, unless `exact`."""
    if not math.isfinite(value):
        return "unknown"
    kind, _, currency = format.partition(":")
    if kind == "percent":
        return percent(value, exact=exact)
    size, minus = abs(value), "-" if value < 0 else ""
    if (size >= (100 if kind == "currency" else 1000) and not exact) or (
        size == int(size) and not (kind == "currency" and exact)
    ):
        digits = f"{size:,.0f}"
    elif size >= 1 or size == 0 or (kind == "currency" and size >= 0.01):
        digits = f"{size:,.2f}"
    else:
        digits = np.format_float_positional(size, precision=3, fractional=False, trim="-")
    if kind != "currency":
        return minus + digits
    sign = _SIGNS.get(currency, currency)
    return f"{minus}{digits} {sign}" if sign.isalpha() else f"{minus}{sign}{digits}"


def percent(fraction: float, *, exact: bool = False) -> str:
    """A fraction as a percentage, with a decimal where rounding would make it read as none or all."""
    near_an_end = 0 < abs(fraction) < 0.095 or 0.995 <= fraction < 1
    return f"{fraction:,.1%}" if exact or near_an_end else f"{fraction:,.0%}"


def sentence_case(text: str) -> str:
    first = 2 if text.startswith("“") else 1
    return text[:first].upper() + text[first:]


def listing(items: Iterable[object], most: int = 5) -> str:
    """Such as "a, b and c", or "a, b and 7 more"."""
    words = [show(item, exact=True) if isinstance(item, int | float) else str(item) for item in items]
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def count(number: int, noun: str = "row") -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def column_name(column: object) -> str:
    """A heading as it reads in a sentence: `NetAmount` is "net amount". A whole question is quoted as it stands."""
    words = str(column).replace("_", " ").split()
    return Run.in_words(str(column)) or " ".join(word.lower() if word.istitle() else word for word in words)


def number_name(values: pd.Series) -> str:
    """What a column of numbers is called after "the": "age", "answer to “How was it?”", "“survived” rate"."""
    name = column_name(values.name)
    if question := re.fullmatch(r"(.*) \(favourable\)", str(values.name)):
        return f"share of favourable answers to {column_name(question[1])}"
    if (values.min(), values.max()) == (0, 1) and values.dropna().isin([0, 1]).all():
        return f"share of yes to {name}" if name.startswith("“") else f"“{name}” rate"
    return f"answer to {name}" if name.endswith("?”") else name


def things(column: str) -> str:
    """The values of a column: "customers", or "values of size (cm)" where the heading is no plain noun."""
    name = re.sub(r" (name|id|ID)$", "", column_name(column))
    if name.startswith("“"):
        return f"answers to {name}"
    if not re.fullmatch(r"[A-Za-z ]*[a-z]{3}", name) or name.endswith(("s", "ed", " by")):
        return f"values of {name}"
    return re.sub(r"(?<=[^aeou])y$", "ie", name) + ("es" if name.endswith(("x", "ch", "sh")) else "s")


def value_name(value: object) -> str:
    """A category as it stands on an axis."""
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, float):
        return BLANK if math.isnan(value) else np.format_float_positional(value, trim="-")
    return str(value)


def group_name(column: str, value: object) -> str:
    """A category as it stands in a sentence. One that says little alone, such as "3" or "S", comes with its column."""
    name = " ".join(value_name(value).split())
    if len(name) > _LONGEST_NAME:
        name = name[:_LONGEST_NAME].rstrip() + "…"
    letters = sum(character.isalpha() for character in name)
    terse = (letters < 3 and name.isascii()) or name.lower() in _VAGUE or name == BLANK
    if (terse or on_a_scale(name)) and (question := column_name(column)).startswith("“"):
        return f"the answer “{name}” to {question}"
    return f"{column_name(column)} “{name}”" if terse else name


def period_name(period: pd.Period) -> str:
    """Such as "March 2025" or "the week of 3 March 2025"."""
    unit = period.freqstr.partition("-")[0]
    first = period.asfreq("D", "start")
    month = f"{first.strftime('%B')} {first.year}"
    names = {
        "Y": str(period.year),
        "Q": f"Q{period.quarter} {period.year}",
        "M": month,
        "W": f"the week of {first.day} {month}",
        "D": f"{first.day} {month}",
    }
    return names.get(unit, f"{period.hour:02}:{period.minute:02} on {first.day} {month}")


def during(period: pd.Period) -> str:
    """The period with its preposition: "in March 2025", "on 3 March 2025"."""
    preposition = {"D": "on", "h": "at", "min": "at"}.get(period.freqstr, "in")
    return f"{preposition} {period_name(period)}"


def stretch(periods: pd.Index) -> str:
    """Such as "in March 2025", "in January–March 2025" or "in 2024"."""
    first, last = periods[0], periods[-1]
    if len(periods) == 1:
        return during(first)
    if first.freqstr.startswith("W"):
        first, last = first.asfreq("D", "start"), last.asfreq("D", "end")
    if first == first.asfreq("Y").asfreq(first.freq, "start") and last == first.asfreq("Y").asfreq(first.freq, "end"):
        return f"in {first.year}"
    start = period_name(first)
    if first.year == last.year and not first.freqstr.startswith("Y"):
        start = start.removesuffix(f" {first.year}")
    return f"over {start} – {period_name(last)}" if " " in start else f"in {start}–{period_name(last)}"


def each(unit: str) -> str:
    return f"an {unit}" if unit == "hour" else f"a {unit}"


def day_name(moment: pd.Timestamp) -> str:
    return period_name(pd.Period(moment, "D"))
