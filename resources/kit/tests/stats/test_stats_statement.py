import pandas as pd
import pytest

from workings import stats
from workings.stats import Measure

NET = Measure("net amount", "net", "sum", format="currency:GBP")


def statement():
    rows = pd.DataFrame({"payee": list("ABCDEF"), "net": [100, -20.5, -9.5, 40, -5, -5]})
    return rows.assign(balance=50 + rows["net"].cumsum())


@pytest.mark.parametrize("step", [1, -1])
def test_a_missing_row_is_one_break_whichever_way_the_file_runs(step):
    rows = statement().iloc[::step]
    assert stats.check_balance(rows, NET, "balance").breaks.empty
    check = stats.check_balance(rows.drop(2), NET, "balance", named_by=["payee"])
    assert check.breaks["payee"].tolist() == ["D"]
    assert "D (£9.50 lower than the rows give)" in check.sentence


def test_each_account_has_its_own_balance_and_it_may_skip_rows():
    rows = pd.concat([statement().assign(account=name) for name in "xy"]).sort_index().reset_index(drop=True)
    rows.loc[[4, 7], "balance"] = None
    assert stats.check_balance(rows, NET, "balance", accounts=["account"]).breaks.empty
    assert not stats.check_balance(rows, NET, "balance").breaks.empty


def test_payees_lose_their_references_and_fall_back_on_the_memo():
    rows = pd.DataFrame({"name": ["GROCER 12/03 4471", None, "12345"], "memo": ["x", "Rent", "y"]})
    assert stats.payees(rows, ["name", "memo"]).tolist() == ["GROCER", "Rent", "12345"]


def test_regular_payments_are_monthly_and_alike():
    months, weeks = pd.date_range("2025-01-01", periods=4, freq="MS"), pd.date_range("2025-01-01", periods=12, freq="W")
    parts = [("Rent", months, 900.0), ("Garage", months, [20.0, 300, 45, 90]), ("Cafe", weeks, 4.0)]
    rows = pd.concat([pd.DataFrame({"payee": a, "date": b, "net": c}) for a, b, c in parts], ignore_index=True)
    assert (
        stats.regular_payments(rows, NET, "date", "payee")
        == "Regular payments come to about £900 a month: Rent (£900)."
    )
    assert stats.regular_payments(rows[rows["payee"] != "Rent"], NET, "date", "payee") is None
