"""Bank and card statements: money in and out, payees, and the running balance."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from . import text
from .history import per_period
from .measure import Measure
from .timeline import span, timeline_of
from .view import MOST_POINTS, View

_HALF_A_CENT = 0.005
_MOST_NAMED = 10
# A word with three digits or more in it is a reference, a date or a card number.
_REFERENCE = r"(?:^|\s)[!-~]*\d[!-~]*\d[!-~]*\d[!-~]*"


@dataclass(frozen=True)
class BalanceCheck:
    sentence: str
    breaks: pd.DataFrame
    """The rows whose balance does not follow from the one before."""
    confidence: Literal["high", "low"] = "high"
    brief: str = ""
    """Its words in an answer."""


def payees(rows: pd.DataFrame, columns: Sequence[str]) -> pd.Series:
    """Who each row is with: the first of these columns that names anyone, without reference numbers."""
    names: pd.Series = pd.Series(np.nan, index=rows.index, dtype="str")
    for column in columns:
        written = rows[column].astype("str").mask(rows[column].isin([text.BLANK, "/", "-"]))
        plain = written.str.replace(_REFERENCE, " ", regex=True).str.replace(r"\s+", " ", regex=True).str.strip()
        names = names.mask(names.isna(), plain.mask(plain == "", written))
    return names.fillna(text.BLANK)


def cashflow(rows: pd.DataFrame, money_in: Measure, money_out: Measure, time: str) -> View:
    """Money in beside money out, period by period."""
    timeline = timeline_of(rows[time])
    periods = timeline.periods(timeline.unit("month") if 45 < timeline.span < 1500 else timeline.unit())
    flows = pd.DataFrame({side.label: per_period(rows, side, periods) for side in (money_in, money_out)})
    whole = flows[periods.whole].fillna(0)
    came, went = money_in.of(rows), money_out.of(rows)
    title = text.sentence_case(_on_balance(came, went, money_in))
    if len(whole) > 2 and periods.per == "month" and came > went > 0:
        short = int((whole[money_out.label] > whole[money_in.label]).sum())
        title += f"; more went out in {short} of {len(whole)} full months" * (short > 0)
    partial = text.listing(map(text.period_name, periods.index[~periods.whole]))
    options: dict[str, object] = {
        "type": "bar" if len(flows) <= 36 else "line",
        "format": money_in.format,
        "rows": rows,
    }
    options["note"] = f"Only partly covered: {partial}." if partial else None
    return View(title, say_flows(rows, money_in, money_out, time), flows.rename_axis(time).tail(MOST_POINTS), options)


def say_flows(rows: pd.DataFrame, money_in: Measure, money_out: Measure, time: str | None = None) -> str:
    """What came in, what went out and the difference, as a sentence."""
    came, went = money_in.of(rows), money_out.of(rows)
    amounts = [money_in.show(amount, exact=True) if amount else "nothing" for amount in (came, went)]
    sentence = text.sentence_case(f"{amounts[0]} came in and {amounts[1]} went out")
    sentence = f"{sentence} {span(rows[time]) if time else ''}".rstrip()
    return f"{sentence}, so {_on_balance(came, went, money_in)}." if came and went else f"{sentence}."


def say_journal(rows: pd.DataFrame, debits: Measure, credits: Measure, time: str | None = None) -> str:
    """Whether a journal's two sides agree, as a sentence."""
    left, right = (debits.show(side.of(rows), exact=True) for side in (debits, credits))
    when = f" {span(rows[time])}".rstrip() if time else ""
    if (gap := abs(debits.of(rows) - credits.of(rows))) < _HALF_A_CENT:
        return f"The journal balances: debits and credits each came to {left}{when}."
    return f"The journal is out by {debits.show(gap, exact=True)}: debits came to {left} and credits to {right}{when}."


def regular_payments(rows: pd.DataFrame, money_out: Measure, time: str, payee: str) -> str | None:
    """The payees that got much the same amount once a month, three months running or more. None if none did."""
    paid = pd.DataFrame({"payee": rows[payee], "date": rows[time], "amount": rows[str(money_out.column)]}).dropna()
    paid = paid.sort_values("date", kind="stable")
    by_payee = paid.groupby("payee")
    monthly = by_payee["date"].diff().dt.days.between(26, 35)
    paid["again"] = monthly & ((paid["amount"] / by_payee["amount"].shift() - 1).abs() < 0.1)
    each = paid.groupby("payee").agg(times=("again", "size"), again=("again", "sum"), amount=("amount", "median"))
    amounts = each["amount"][(each["again"] >= 2) & (each["again"] >= 0.7 * (each["times"] - 1))]
    if amounts.empty:
        return None
    parts = (f"{name} ({money_out.show(amount)})" for name, amount in amounts.sort_values(ascending=False).items())
    return f"Regular payments come to about {money_out.show(amounts.sum())} a month: {text.listing(parts)}."


def _on_balance(came: float, went: float, money: Measure) -> str:
    net = money.show(abs(came - went), exact=True)
    if abs(came - went) < _HALF_A_CENT:
        return "as much came in as went out"
    return f"{net} more came in than went out" if came > went else f"{net} more went out than came in"


def check_balance(
    rows: pd.DataFrame,
    amount: Measure,
    balance: str,
    *,
    named_by: Sequence[str] = (),
    accounts: Sequence[str] = (),
    card: bool = False,
) -> BalanceCheck:
    """Checks that each balance is the one before plus the signed amounts since, within each account.

    The rows must be in the file's order, oldest or newest first. A break is named by its values in `named_by`.
    The balance of a `card` may be what is owed, which grows as money goes out.
    """
    parts = [part for _, part in rows.groupby(list(accounts), dropna=False)] if accounts else [rows]
    gaps = pd.concat([_gaps(part, str(amount.column), balance, card) for part in parts] or [pd.Series(dtype=float)])
    breaks = gaps[gaps.abs() > _HALF_A_CENT]
    if gaps.empty:
        return BalanceCheck("There are too few balances to check the rows against.", rows.iloc[:0], "low")
    if breaks.empty:
        sentence = f"The running balance agrees with the rows throughout ({text.count(len(gaps), 'step')} checked)."
        return BalanceCheck(sentence, rows.iloc[:0], brief="The running balance agrees with the rows.")

    def name(label: int, gap: float) -> str:
        cells = (rows.at[label, column] for column in named_by)
        words = [text.day_name(c) if isinstance(c, pd.Timestamp) else str(c) for c in cells if pd.notna(c)]
        size = amount.show(abs(gap), exact=True)
        return f"{', '.join(words) or 'a row'} ({size} {'higher' if gap > 0 else 'lower'} than the rows give)"

    named = "; ".join(name(label, gap) for label, gap in breaks.head(_MOST_NAMED).items())
    more = f"; and {len(breaks) - _MOST_NAMED:,} more, listed among the changes" * (len(breaks) > _MOST_NAMED)
    sentence = f"The running balance breaks at {len(breaks):,} of {len(gaps):,} steps, so rows may be missing or wrong"
    brief = f"{sentence}: {named}." if len(breaks) == 1 else f"{sentence}."
    return BalanceCheck(f"{sentence}: {named}{more}.", rows.loc[breaks.index], brief=brief)


def _gaps(rows: pd.DataFrame, amount: str, balance: str, card: bool) -> pd.Series:
    """How far each balance is from what the rows give, reading in whichever direction fits better."""

    def read(ordered: pd.DataFrame, sign: int) -> pd.Series:
        return (ordered[balance] - sign * ordered[amount].fillna(0).cumsum()).dropna().diff().dropna()

    readings = (read(ordered, sign) for sign in ((1, -1) if card else (1,)) for ordered in (rows, rows.iloc[::-1]))
    return min(readings, key=lambda gaps: int((gaps.abs() > _HALF_A_CENT).sum()))
