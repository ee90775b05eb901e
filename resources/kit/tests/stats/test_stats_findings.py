"""Clear cases of each kind. How often faint ones are found is for the benchmark to measure."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats as scipy

from workings import stats
from workings.stats import Measure
from workings.stats.serial import p_beyond_drift

SALES = Measure("sales", "total", "sum")
DAYS = pd.date_range("2023-01-01", "2025-01-09")
ALONG = np.linspace(0, 1, len(DAYS))


def sure(rows, measures, **options):
    return " ".join(one.text for one in stats.findings(rows, measures, **options) if one.confidence != "low")


def averages(*columns):
    return [Measure(f"average {column}", column, "mean") for column in columns]


def shops(north=1.0, others=1.0):
    rng = np.random.default_rng(0)
    demand = {"North": north, "South": others, "West": others}
    parts = (
        {"date": DAYS, "shop": shop, "total": level * rng.normal(100, 10, len(DAYS))} for shop, level in demand.items()
    )
    return pd.concat(map(pd.DataFrame, parts), ignore_index=True)


@pytest.mark.parametrize(
    ("demand", "words"),
    [
        (1 + ALONG, "Sales rose"),
        (np.where(DAYS >= "2024-03-04", 0.7, 1), "Sales stepped down 30% in the week of 4 March 2024"),
        (1 + 0.3 * np.cos(2 * np.pi * (DAYS.day_of_year.to_numpy() - 196) / 365), "peaked around July each year"),
        (np.where(DAYS.month == 5, 1.5, 1), "peaked in May each year"),
        (np.where(DAYS.day_of_week == 4, 1.5, 1), "higher on Fridays"),
        (np.where(DAYS.day_of_week >= 5, 0.5, 1), "50% lower at weekends"),
    ],
)
def test_a_course_over_time_is_named(demand, words):
    assert words in sure(shops(demand, demand), [SALES], time="date", groups=["shop"])


def test_a_segment_that_goes_its_own_way_is_named():
    found = sure(shops(1 - ALONG / 2, 1 + ALONG / 2), [SALES], time="date", groups=["shop"])
    assert "Sales for North fell" in found
    assert "while the rest rose" in found


def test_a_change_on_last_year_names_its_driver():
    found = sure(shops(np.where(DAYS >= "2024-12-01", 2, 1)), [SALES], time="date", groups=["shop"])
    assert "on December 2023. North accounts for" in found


def test_steady_sales_with_an_unfinished_month_hold_nothing():
    first, *others = stats.findings(shops(), [SALES], time="date", groups=["shop"])
    assert first.kind == "nothing"
    assert not any("January 2025" in finding.text for finding in others)


def test_files_that_follow_each_other_are_no_segments():
    rows = shops().assign(file=lambda rows: np.where(rows["date"] < "2024-01-01", "first", "second"))
    found = stats.findings(rows, [SALES], time="date", groups=["file"])
    assert not any("first" in finding.text or "second" in finding.text for finding in found)


def test_a_difference_comes_with_welchs_interval():
    rng = np.random.default_rng(0)
    high, low = rng.normal(70, 10, 40), rng.normal(55, 5, 90)
    rows = pd.DataFrame({"team": ["Legal"] * 40 + ["Design"] * 90, "score": [*high, *low]})
    interval = scipy.ttest_ind(high, low, equal_var=False).confidence_interval()
    found = sure(rows, averages("score"), groups=["team"])
    assert f"higher for Legal: {high.mean():.2f} (n = 40) against {low.mean():.2f} for Design (n = 90)" in found
    assert f"95% interval: {interval.low:.2f} to {interval.high:.2f}" in found


def test_an_association_is_dropped_if_trivial_and_warned_of_if_it_reverses():
    rng = np.random.default_rng(0)
    level, own, noise = rng.choice([0, 4], 300), *rng.normal(0, 1, (2, 300))
    rows = pd.DataFrame({"site": np.where(level, "Leeds", "Porto"), "age": level + own, "score": level - own + noise})
    r = scipy.spearmanr(rows["age"], rows["score"]).statistic
    assert f"the higher the score, on the whole (rank correlation {r:.2f}" in sure(rows, averages("score", "age"))
    assert "reverses within each site" in sure(rows, averages("score", "age"), groups=["site"])
    assert not sure(rows, averages("score", "age"), related=[["score", "age"]])


def test_series_that_drift_are_compared_by_their_changes():
    first, second = np.random.default_rng(0).normal(0.2, 1, (2, len(DAYS))).cumsum(axis=1)
    rows = pd.DataFrame({"date": DAYS, "gold": 100 + first, "wheat": 100 + second, "silver": 100 + first + second})
    assert rows["gold"].corr(rows["wheat"]) > 0.9
    assert "correlation" not in sure(rows, averages("gold", "wheat"), time="date")
    assert "tend to move together" in sure(rows, averages("gold", "silver"), time="date")


def test_concentration_needs_more_than_one_huge_row():
    names = [f"Firm {letter}{letter}" for letter in "abcdefghij"]
    steady = pd.DataFrame({"customer": names * 10 + ["Alder"] * 150, "total": 10.0})
    assert "Alder alone accounts for 60% of sales, among 11 customers" in sure(steady, [SALES], groups=["customer"])
    lucky = pd.DataFrame({"customer": [*names * 10, "Alder"], "total": [10.0] * 100 + [1500]})
    assert not sure(lucky, [SALES], groups=["customer"])


def test_a_random_walk_seldom_passes_for_a_trend():
    walks = np.random.default_rng(0).normal(0, 1, (200, 60)).cumsum(axis=1)
    steps = np.arange(60.0)
    assert np.mean([scipy.linregress(steps, walk).pvalue < 0.01 for walk in walks]) > 0.6
    assert np.mean([p_beyond_drift(walk, np.ones((60, 1)), steps[:, None]) < 0.01 for walk in walks]) < 0.05


def test_months_with_names_and_no_year_can_show_a_trend():
    months = pd.date_range("2024-04-01", periods=12, freq="MS").month_name()
    rows = pd.DataFrame({"month": months, "total": 100 + 10 * np.arange(12) + np.tile([0, 2, 0], 4)})
    assert sure(rows, [SALES], groups=["month"]) == "Sales rose 110%: from 100 in April to 210 in March."
