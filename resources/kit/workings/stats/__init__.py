"""Measures, cleaning rules, ready-made charts and tested findings, for any script to call as `w.stats`.

Nothing here publishes or changes a table: a script passes the results to `w.chart`, `w.finding` or `w.change`.
"""

from .cleaning import extreme, identical, label_blanks, merge_spellings
from .measure import Measure
from .over_time import over_time
from .ranking import ranking
from .spread import spread
from .text import BLANK, listing
from .view import View

__all__ = [
    "BLANK",
    "Measure",
    "View",
    "extreme",
    "identical",
    "label_blanks",
    "listing",
    "merge_spellings",
    "over_time",
    "ranking",
    "spread",
]
