"""Tables with one effect each. A docstring states the effect's size, and is printed with its score."""

import numpy as np
import pandas as pd
from numpy.random import Generator
from tables import (
    DEPARTMENTS,
    SHOPS,
    Table,
    invoices,
    lingering,
    orders,
    readings,
    some_days,
    some_months,
    staff,
    totals,
)


def trend(rng: Generator) -> Table:
    """orders grow or shrink by a factor of 1.3 to 1.6 over 1 to 2.5 years"""
    days, way = some_days(rng), rng.choice([-1, 1])
    growth = rng.uniform(1.3, 1.6) ** (way * np.linspace(-0.5, 0.5, len(days)))
    return _expect(orders(rng, days, lambda _: growth), f"^Sales {'rose' if way > 0 else 'fell'}")


def monthly_trend(rng: Generator) -> Table:
    """24 to 72 monthly totals grow by 40% to 80%, under 6% noise"""
    months = some_months(rng)
    sales = 5000 * rng.uniform(1.4, 1.8) ** np.linspace(0, 1, len(months)) * rng.lognormal(0, 0.06, len(months))
    return _expect(totals(months, sales), "^Sales rose")


def change_and_driver(rng: Generator) -> Table:
    """one shop of four sells 3 to 4 times as much in the last finished month"""
    days, shop = some_days(rng), rng.choice(SHOPS)
    month = (days[-1] + pd.Timedelta(days=1)).to_period("M") - 1
    rush = np.where(days.to_period("M") == month, rng.uniform(3, 4), 1)
    table = orders(rng, days, lambda name: rush if name == shop else 1)
    return _expect(table, rf"{month.strftime('%B %Y')}.* up .*{shop} accounts for")


def season(rng: Generator) -> Table:
    """orders swing 20% to 35% either side of their average through the year"""
    days, peak = some_days(rng), pd.Timestamp(2021, int(rng.integers(1, 13)), 15)
    wave = 1 + rng.uniform(0.2, 0.35) * np.cos(2 * np.pi * (days - peak).days.to_numpy() / 365.25)
    return _expect(orders(rng, days, lambda _: wave), f"^Sales peaked[^:]*{peak.month_name()}")


def busy_month(rng: Generator) -> Table:
    """one month of each year has 50% to 80% more orders, over 2 to 3 years"""
    days, month = some_days(rng, 730, 1100), pd.Timestamp(2021, int(rng.integers(1, 13)), 1)
    rush = np.where(days.month == month.month, rng.uniform(1.5, 1.8), 1)
    return _expect(orders(rng, days, lambda _: rush), f"^Sales peaked in {month.month_name()}")


def weekday(rng: Generator) -> Table:
    """weekends, or one weekday, have 30% to 50% more orders"""
    days, day = some_days(rng), int(rng.integers(0, 6))
    busy = days.day_of_week >= 5 if day == 5 else days.dayofweek == day
    rush = np.where(busy, rng.uniform(1.3, 1.5), 1)
    words = "higher at weekends" if day == 5 else f"(highest|higher) on {days[busy][0].day_name()}s"
    return _expect(orders(rng, days, lambda _: rush), words)


def segment_against_the_rest(rng: Generator) -> Table:
    """one shop of four falls 45% to 60% while the others rise 20%"""
    days, shop = some_days(rng), rng.choice(SHOPS)
    along, left = np.linspace(0, 1, len(days)), rng.uniform(0.4, 0.55)
    table = orders(rng, days, lambda name: (left if name == shop else 1.2) ** along)
    return _expect(table, f"{shop} (fell|stepped down).*while the rest")


def level_shift(rng: Generator) -> Table:
    """orders step up or down by a factor of 1.3 to 1.5; the date must be right within 3 weeks"""
    days, way = some_days(rng), rng.choice([-1, 1])
    at = days[int(len(days) * rng.uniform(0.25, 0.75))]
    level = np.where(days >= at, rng.uniform(1.3, 1.5) ** way, 1)
    near = "|".join(f" {day.day} {day.strftime('%B %Y')}" for day in at + pd.to_timedelta(range(-21, 22), "D"))
    words = f"^Sales stepped {'up' if way > 0 else 'down'}[^:]*({near}|in {at.strftime('%B %Y')})"
    return _expect(orders(rng, days, lambda _: level), words)


def sensor_shift(rng: Generator) -> Table:
    """one of three daily readings steps up by 1.5 to 2.5 standard deviations"""
    days = some_days(rng, 120, 400)
    series = {name: 50 + 2 * lingering(rng, len(days), 0.3) for name in ("temperature", "humidity", "pressure")}
    name = rng.choice(list(series))
    series[name][int(len(days) * rng.uniform(0.25, 0.75)) :] += 2 * rng.uniform(1.5, 2.5)
    return _expect(readings(days, **series), f"{name} stepped up")


def concentration(rng: Generator) -> Table:
    """3 customers of 40 get 50% to 70% of the invoices"""
    top = rng.uniform(0.5, 0.7)
    table = invoices(rng, np.r_[top * np.array([0.45, 0.3, 0.25]), np.full(37, (1 - top) / 37)])
    return _expect(table, "(?=.*Firm Ak).*account(s)? for .*% of sales")


def difference(rng: Generator) -> Table:
    """one department of five is 0.6 to 0.9 standard deviations apart, among 300 to 800 people"""
    table, department, way = staff(rng), rng.choice(DEPARTMENTS), rng.choice([-1, 1])
    table.rows["score"] += (table.rows["department"] == department) * round(way * rng.uniform(6, 9), 1)
    return _expect(table, f"score is {'higher' if way > 0 else 'lower'} for {department}.*n = .*95% interval")


def association(rng: Generator) -> Table:
    """two numbers correlate at 0.3 to 0.5, among 300 to 800 people"""
    table, r = staff(rng), rng.uniform(0.3, 0.5) * rng.choice([-1, 1])
    age = (table.rows["age"] - table.rows["age"].mean()) / table.rows["age"].std()
    table.rows["score"] = (60 + 10 * r * age + np.sqrt(1 - r * r) * (table.rows["score"] - 60)).round(1)
    return _expect(table, f"higher the age, the {'higher' if r > 0 else 'lower'} the score")


def moving_together(rng: Generator) -> Table:
    """the daily changes of two random walks correlate at 0.4 to 0.7"""
    days, r = some_days(rng, 200, 700), rng.uniform(0.4, 0.7)
    first, own, third = rng.normal(0, 0.01, (3, len(days)))
    steps = {"gold": first, "silver": r * first + np.sqrt(1 - r * r) * own, "wheat": third}
    table = readings(days, **{name: 100 * np.exp(values.cumsum()) for name, values in steps.items()})
    return _expect(table, "Gold and silver tend to move together")


def reversal(rng: Generator) -> Table:
    """a correlation of about 0.5 overall is -0.25 to -0.4 within each site"""
    table, r = staff(rng), rng.uniform(0.25, 0.4)
    level = table.rows["site"].map({"Leeds": -1, "Porto": 0, "Turin": 1}) * 1.5
    own, other = rng.normal(0, 1, (2, len(level)))
    table.rows["age"] = (42 + 5 * (level + own)).round()
    table.rows["score"] = (60 + 6 * (level - r * own + np.sqrt(1 - r * r) * other)).round(1)
    return _expect(table, "age, .* score.*reverses within each site")


def reversed_difference(rng: Generator) -> Table:
    """a group that is ahead overall is 0.5 to 0.7 standard deviations behind within each site"""
    table = staff(rng)
    level = table.rows["site"].map({"Leeds": -1, "Porto": 0, "Turin": 1})
    temporary = rng.random(len(level)) < 0.5 + 0.35 * level
    table.rows["contract"] = np.where(temporary, "Temporary", "Permanent")
    table.rows["score"] += 16 * level - temporary * round(rng.uniform(5, 7), 1)
    return _expect(table, "higher for Temporary.*reverses within each site")


def _expect(table: Table, words: str) -> Table:
    table.expected = words
    return table


PLANTED = [
    trend,
    monthly_trend,
    change_and_driver,
    season,
    busy_month,
    weekday,
    segment_against_the_rest,
    level_shift,
    sensor_shift,
    concentration,
    difference,
    association,
    moving_together,
    reversal,
    reversed_difference,
]
