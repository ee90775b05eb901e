import numpy as np
import pandas as pd
import pytest

from workings import stats


def test_identical_rows_are_those_that_pandas_finds():
    rng = np.random.default_rng(0)
    rows = pd.DataFrame({"n": rng.choice([1, 2, np.nan], 200), "text": rng.choice(["a", "b", None], 200)})
    assert stats.identical(rows).equals(rows.duplicated())
    assert stats.identical(rows[["text"]]).equals(rows[["text"]].duplicated())


def test_spellings_merge_into_the_commonest_and_other_values_stay():
    rows = pd.DataFrame({"shop": ["Old Town", "old  town", "Old Town", "Old Towns", None]})
    merged = stats.label_blanks(stats.merge_spellings(rows, "shop"), "shop")
    assert merged["shop"].tolist() == ["Old Town", "Old Town", "Old Town", "Old Towns", "(blank)"]
    assert rows["shop"][1] == "old  town"


def test_only_a_wide_gap_makes_a_value_extreme():
    smooth = pd.Series(np.random.default_rng(0).lognormal(3, 1, 5000))
    assert not stats.extreme(smooth).any()
    readings = pd.Series([*np.linspace(18, 24, 99), -999])
    assert readings[stats.extreme(readings)].tolist() == [-999]


@pytest.mark.parametrize(("total", "quantity"), [(5.0, 2), (500.0, 200)])
def test_an_extreme_quantity_is_corrected_only_if_its_total_proves_it_wrong(total, quantity):
    rows = pd.DataFrame({"quantity": [1, 2, 3] * 10, "price": 2.5}).eval("total = quantity * price")
    rows.loc[4, ["quantity", "total"]] = [200, total]
    assert stats.mend_product(rows, "quantity", "price", "total").loc[4, "quantity"] == quantity
