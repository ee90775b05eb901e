"""Measures, cleaning rules, ready-made charts and tested findings, for any script to call as `w.stats`.

Nothing here publishes or changes a table: a script passes the results to `w.chart`, `w.finding` or `w.change`.
"""

from .change import latest, why
from .cleaning import (
    extreme,
    identical,
    is_unique,
    label_blanks,
    make_negative,
    mend_product,
    merge_spellings,
    once_for,
)
from .comparing import compare, leaders, say_series
from .derived import apart, average_per, share_of
from .findings import Finding, findings
from .joining import join
from .listed import listed, mentions
from .measure import Measure
from .over_time import by_cycle, over_time
from .ranking import ranking
from .relation import relation
from .reshaping import currency_format, dates_from, in_main_unit, other_units, say_included, stack
from .spread import spread
from .statement import cashflow, check_balance, payees, regular_payments, say_flows, say_journal
from .summary import say_course, say_figure, summary
from .text import BLANK, listing
from .timeline import in_order, span
from .view import View

__all__ = [
    "BLANK",
    "Finding",
    "Measure",
    "View",
    "apart",
    "average_per",
    "by_cycle",
    "cashflow",
    "check_balance",
    "compare",
    "currency_format",
    "dates_from",
    "extreme",
    "findings",
    "identical",
    "in_main_unit",
    "in_order",
    "is_unique",
    "join",
    "label_blanks",
    "latest",
    "leaders",
    "listed",
    "listing",
    "make_negative",
    "mend_product",
    "mentions",
    "merge_spellings",
    "once_for",
    "other_units",
    "over_time",
    "payees",
    "ranking",
    "regular_payments",
    "relation",
    "say_course",
    "say_figure",
    "say_flows",
    "say_included",
    "say_journal",
    "say_series",
    "share_of",
    "span",
    "spread",
    "stack",
    "summary",
    "why",
]
