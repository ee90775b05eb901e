"""Invented tables with nothing in them, and the hooks through which an effect is planted."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.random import Generator
from numpy.typing import NDArray

from workings.stats import Measure

Floats = NDArray[np.float64]
SHOPS = ["Harbour", "Market", "Abbey", "Airport"]
PRODUCTS = ["Bread", "Cheese", "Fruit", "Juice", "Olives", "Pasta"]
DEPARTMENTS = ["Finance", "Support", "Design", "Legal", "Logistics"]


@dataclass
class Table:
    """Rows, the roles that the built-in analyst gives their columns, and the words of a finding that must be made."""

    rows: pd.DataFrame
    measures: list[Measure]
    time: str | None = None
    groups: list[str] = field(default_factory=list)
    expected: str = ""
    """A regular expression."""


def some_days(rng: Generator, least: int = 365, most: int = 900) -> pd.DatetimeIndex:
    """They begin and end on any day, so the last month is nearly always unfinished."""
    first = pd.Timestamp("2021-01-01") + pd.Timedelta(days=int(rng.integers(0, 365)))
    return pd.date_range(first, periods=int(rng.integers(least, most)))


def orders(rng: Generator, days: pd.DatetimeIndex, demand: Callable[[str], Floats | float] = lambda _: 1) -> Table:
    """8 to 20 orders a day in four shops, with skewed amounts. `demand` multiplies a shop's orders on each day."""
    usual = rng.uniform(2, 5) * np.ones(len(days))
    counts = np.column_stack([rng.poisson(usual * demand(shop)) for shop in SHOPS]).ravel()
    size = int(counts.sum())
    columns = {
        "order_id": np.arange(size) + 1000,
        "date": days.repeat(len(SHOPS)).repeat(counts),
        "shop": np.tile(SHOPS, len(days)).repeat(counts),
        "product": rng.choice(PRODUCTS, size),
        "payment": rng.choice(["Card", "Cash", "Voucher"], size),
        "sales": rng.lognormal(3, 0.6, size).round(2),
    }
    return Table(pd.DataFrame(columns), [Measure("sales", "sales", "sum")], "date", ["shop", "product", "payment"])


def invoices(rng: Generator, shares: Floats | None = None) -> Table:
    """300 to 800 invoices to 40 customers, with very skewed amounts."""
    size, days = int(rng.integers(300, 800)), some_days(rng)
    columns = {
        "invoice_id": np.arange(size) + 1000,
        "date": np.sort(rng.choice(days, size)),
        "customer": rng.choice([f"Firm {a}{b}" for a in "ABCDE" for b in "klmnopqr"], size, p=shares),
        "sales": rng.lognormal(6, 1.1, size).round(2),
    }
    return Table(pd.DataFrame(columns), [Measure("sales", "sales", "sum")], "date", ["customer"])


def staff(rng: Generator, least: int = 300, most: int = 800) -> Table:
    """Four numbers and three groupings, all independent. The score's standard deviation is 10."""
    size = int(rng.integers(least, most))
    columns = {
        "employee_id": np.arange(size) + 1000,
        "department": rng.choice(DEPARTMENTS, size),
        "site": rng.choice(["Leeds", "Porto", "Turin"], size),
        "contract": rng.choice(["Permanent", "Temporary"], size, p=[0.7, 0.3]),
        "score": rng.normal(60, 10, size).round(1),
        "age": rng.integers(20, 65, size),
        "commute": rng.lognormal(3, 0.7, size).round(1),
        "tenure": rng.exponential(5, size).round(1),
    }
    averages = _averages("score", "age", "commute", "tenure")
    return Table(pd.DataFrame(columns), averages, None, ["department", "site", "contract"])


def readings(dates: pd.DatetimeIndex, **series: Floats) -> Table:
    rows = pd.DataFrame({"date": dates} | {name: values.round(3) for name, values in series.items()})
    return Table(rows, _averages(*series), "date")


def totals(dates: pd.DatetimeIndex, sales: Floats) -> Table:
    return Table(pd.DataFrame({"date": dates, "sales": sales.round(2)}), [Measure("sales", "sales", "sum")], "date")


def some_months(rng: Generator) -> pd.DatetimeIndex:
    return pd.date_range("2019-01-01", periods=int(rng.integers(24, 72)), freq="MS")


def walk(rng: Generator, size: int, step: float) -> Floats:
    """A random walk in the logarithm, as prices take."""
    return np.asarray(100 * np.exp(rng.normal(0, step, size).cumsum()))


def lingering(rng: Generator, size: int, carry: float) -> Floats:
    """Noise with a standard deviation of 1, of which `carry` passes from each value to the next."""
    values = rng.normal(0, 1, size)
    for place in range(1, size):
        values[place] = carry * values[place - 1] + np.sqrt(1 - carry**2) * values[place]
    return values


def _averages(*columns: str) -> list[Measure]:
    return [Measure(f"average {column}", column, "mean") for column in columns]
