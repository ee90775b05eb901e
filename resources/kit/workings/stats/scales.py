"""Categories that have an order of their own: months, weekdays, answers on a scale, bands of numbers."""

import calendar
import re

import pandas as pd

_ANSWERS = [
    "strongly disagree|disagree|somewhat disagree|neither agree nor disagree|neutral|"
    "somewhat agree|agree|strongly agree",
    "very dissatisfied|dissatisfied|somewhat dissatisfied|neutral|somewhat satisfied|satisfied|very satisfied",
    "very unlikely|unlikely|neutral|likely|very likely",
    "very poor|poor|fair|average|good|very good|excellent",
    "never|rarely|sometimes|often|always",
]
_CALENDAR = (calendar.month_name, calendar.month_abbr, calendar.day_name, calendar.day_abbr)
_SCALES = [
    *(answers.split("|") for answers in _ANSWERS),
    *([name.lower() for name in names] for names in _CALENDAR),
    ["low", "medium", "normal", "high", "urgent", "critical"],
]
_BAND = re.compile(r"\W?(\d+)(\s*(-|–|to)\s*\W?\d+|\+)")


def on_a_scale(answer: str) -> bool:
    return any(answer.lower() in answers.split("|") for answers in _ANSWERS)


def months_in_turn(labels: pd.Index) -> bool:
    """Whether they name months that follow each other, as those of a calendar or a financial year do."""
    first_letters = " ".join(str(label)[:3].title() for label in labels)
    return first_letters in " ".join(list(calendar.month_abbr)[1:] * 2)


def in_own_order(figures: pd.Series, blank: str) -> pd.Series:
    """The figures in their labels' own order, with the blank one last; or as they are, if the labels have none."""
    if figures.index.dtype.kind in "if" or isinstance(figures.index, pd.CategoricalIndex):
        return figures.sort_index()
    labels = [str(label).strip().lower() for label in figures.index]
    named = set(labels) - {blank}
    scale = next((scale for scale in _SCALES if named <= set(scale)), None)
    bands = {label: int(band[1]) for label in named if (band := _BAND.fullmatch(label))}
    if scale is None and len(bands) == len(named):
        scale = sorted(bands, key=bands.__getitem__)
    if scale is None:
        return figures
    places = [*scale, blank]
    return figures.iloc[sorted(range(len(labels)), key=lambda at: places.index(labels[at]))]
