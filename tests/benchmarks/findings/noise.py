"""Tables that hold only chance. A docstring is printed with the score."""

import numpy as np
import pandas as pd
from numpy.random import Generator
from tables import SHOPS, Table, invoices, lingering, orders, readings, some_days, some_months, staff, totals, walk


def steady_orders(rng: Generator) -> Table:
    """2 months to 2.5 years of orders"""
    return orders(rng, some_days(rng, 60))


def skewed_invoices(rng: Generator) -> Table:
    """very skewed amounts, 40 customers"""
    return invoices(rng)


def staff_list(rng: Generator) -> Table:
    """four numbers and three groupings, 100 to 800 people"""
    return staff(rng, 100)


def small_survey(rng: Generator) -> Table:
    """the same, 15 to 60 people"""
    return staff(rng, 15, 60)


def lingering_readings(rng: Generator) -> Table:
    """three daily readings, each carrying over up to 0.9 of the day before"""
    days, names = some_days(rng, 60, 500), ("temperature", "humidity", "pressure")
    return readings(days, **{name: 50 + 5 * lingering(rng, len(days), rng.uniform(0, 0.9)) for name in names})


def daily_walks(rng: Generator) -> Table:
    """three random walks, 100 to 1,500 days"""
    days = some_days(rng, 100, 1500)
    return readings(days, **{name: walk(rng, len(days), 0.015) for name in ("gold", "silver", "wheat")})


def monthly_walk(rng: Generator) -> Table:
    """a random walk of 24 to 72 monthly totals"""
    months = some_months(rng)
    return totals(months, 50 * walk(rng, len(months), 0.06))


def walks_by_shop(rng: Generator) -> Table:
    """a random walk of monthly totals for each of four shops"""
    months = some_months(rng)
    table = totals(months.repeat(4), 50 * np.column_stack([walk(rng, len(months), 0.06) for _ in SHOPS]).ravel())
    table.rows["shop"], table.groups = pd.Series(SHOPS * len(months)), ["shop"]
    return table


def wandering_orders(rng: Generator) -> Table:
    """orders whose demand is a random walk"""
    days = some_days(rng)
    demand = walk(rng, len(days), 0.015) / 100
    return orders(rng, days, lambda _: demand)


NOISE = [
    steady_orders,
    skewed_invoices,
    staff_list,
    small_survey,
    lingering_readings,
    daily_walks,
    monthly_walk,
    walks_by_shop,
    wandering_orders,
]
