"""A long table takes shorter ways to the same figures."""

import numpy as np
import pandas as pd
import pytest

from workings import stats
from workings.stats.measure import MANY_ROWS


@pytest.fixture
def rows():
    rng = np.random.default_rng(0)
    count = MANY_ROWS + 1_000
    return pd.DataFrame(
        {
            "date": pd.Timestamp("2025-01-01") + pd.to_timedelta(rng.integers(0, 365, count), "D"),
            "shop": rng.choice(["Station", "Old Town", "Riverside"], count),
            "total": np.where(rng.random(count) < 0.01, np.nan, rng.random(count)),
        }
    )


@pytest.mark.parametrize("how", ["sum", "mean"])
def test_figures_by_group_and_month_are_those_of_pandas(rows, how):
    measure = stats.Measure("sales", "total", how)
    pd.testing.assert_series_equal(measure.by(rows, "shop"), rows.groupby("shop").total.agg(how))
    monthly = rows.groupby(rows.date.dt.to_period("M")).total.agg(how)
    np.testing.assert_allclose(stats.over_time(rows, measure, "date").values, monthly)


def test_an_edit_in_place_is_not_answered_from_memory(rows):
    rows = rows.dropna()
    sales = stats.Measure("sales", "total", "sum")
    sales.by(rows, "shop"), stats.over_time(rows, sales, "date")
    rows.loc[rows.index[0], ["date", "shop", "total"]] = [pd.Timestamp("2026-01-31"), "Harbour", 7.0]
    assert sales.by(rows, "shop")["Harbour"] == 7
    assert stats.over_time(rows, sales, "date").values.iloc[-1] == 7


def test_unique_is_as_in_pandas():
    for values in ([3, 1, 2], [3, 1, 3], ["a", "a"], pd.to_datetime(["2025-01-01", None, None]), [1.5, np.nan]):
        assert stats.is_unique(pd.Series(values)) == pd.Series(values).is_unique
