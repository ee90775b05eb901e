import numpy as np
import pandas as pd
import pytest

from workings import stats
from workings.stats import Measure

SALES = Measure("sales", "total", "sum", format="currency:EUR")
SCORE = Measure("average score", "score", "mean")


def daily(first, last, **columns):
    return pd.DataFrame({"date": pd.date_range(first, last), "total": 10.0, **columns})


def test_a_blank_is_never_taken_as_zero_and_a_weight_counts():
    rows = pd.DataFrame({"score": [10, 20, np.nan], "pupils": [1, 3, 100], "total": np.nan, "shop": ["a", "a", "b"]})
    assert SCORE.of(rows) == 15
    assert Measure("score", "score", "mean", weight="pupils").of(rows) == 17.5
    assert SALES.by(rows, "shop").isna().all()


def test_a_share_of_a_stacked_table_passes_over_its_blanks():
    wide = pd.DataFrame({"shop": ["a", "b", "c"], "Jan": [1, 2, np.nan], "Feb": [4, 5, 8]})
    rows = stats.stack(wide, ["Jan", "Feb"], period="month", value="total")
    share = stats.share_of(rows, SALES, "share", rows.shop == "a")
    assert share.measure.of(share.rows) == 0.25
    assert share.sentence == "The share is 25.0%: €5.00 of €20.00."


def test_a_title_follows_the_data():
    rows = pd.DataFrame({"shop": ["North", "South", "South"], "total": [300.0, 60, 40]})
    assert stats.ranking(rows, SALES, "shop").title == "North has the largest share of sales: 75% (€300)"
    assert stats.ranking(rows.assign(total=[100, 200, 200]), SALES, "shop").title.startswith("South has the largest")
    assert stats.ranking(rows.assign(total=[100, 50, 50]), SALES, "shop").title == "Sales: about the same across shops"


def test_an_average_of_a_few_rows_leads_no_title():
    rows = pd.DataFrame({"team": ["Tiny"] + ["Design", "Legal"] * 20, "score": [100] + [50, 70] * 20})
    view = stats.ranking(rows, SCORE, "team")
    assert view.title == "Legal has the highest average score, of those with 5 rows or more: 70"
    assert view.values["Tiny"] == 100


@pytest.mark.parametrize(
    "order", [["January", "March", "May"], ["Disagree", "Neutral", "Agree"], ["5-9", "10-19", "20+"]]
)
def test_categories_keep_their_own_order(order):
    rows = pd.DataFrame({"group": order, "total": [2.0, 3, 1]})
    assert stats.ranking(rows, SALES, "group").values.index.tolist() == order


def test_an_unfinished_month_is_drawn_apart_and_never_compared():
    rows = daily("2024-01-01", "2025-03-09")
    assert stats.over_time(rows, SALES, "date").values.iloc[-1].dropna().to_dict() == {"Part of a month": 90}
    latest = stats.latest(rows, SALES, "date")
    assert (latest.label, latest.options["compare"]) == ("Sales in February 2025", "February 2024")
    assert latest.options["change"] == pytest.approx(28 / 29 - 1)


def test_a_day_that_ends_at_noon_is_unfinished():
    moments = pd.date_range("2025-03-01", "2025-03-10 12:00", freq="h")
    rows = pd.DataFrame({"date": moments[(moments.hour >= 9) & (moments.hour < 18)], "total": 1.0})
    assert "Only partly covered: 10 March 2025" in stats.over_time(rows, SALES, "date").options["note"]


def test_why_names_the_segment_and_doubts_the_question():
    rows = pd.concat([daily("2025-01-01", "2025-05-31", shop=shop) for shop in ("North", "South")], ignore_index=True)
    march = rows["date"].dt.month == 3
    rows.loc[march & (rows["shop"] == "South"), "total"] = 1
    assert "South accounts for all of that" in stats.why(rows, SALES, "date", march, "month", groups=["shop"]).sentence
    assert "was not high" in stats.why(rows, SALES, "date", march, "month", low=False).sentence


def test_the_opening_says_what_an_extreme_value_does():
    rows = pd.DataFrame({"score": [19, 21] * 10 + [-999]})
    assert stats.say_figure(rows, SCORE, noun="readings") == (
        "Across 21 readings, the average score is -28.52. Without 1 extreme value (-999) it would be 20."
    )


def test_a_price_is_told_by_its_course():
    rows = daily("2025-01-01", "2025-01-31", score=[*range(100, 126), 120, 119, 118, 117, 116])
    assert stats.say_course(rows.iloc[::-1], SCORE, "date") == (
        "Score went from 100 on 1 January 2025 to 116 on 31 January 2025, after a high of 125 on 26 January 2025."
    )


def test_dates_come_from_their_parts():
    dates = stats.dates_from(pd.Series([2024, 2025, np.nan]), pd.Series(["Feb", "December", "May"]))
    assert dates.tolist() == [pd.Timestamp("2024-02-01"), pd.Timestamp("2025-12-01"), pd.NaT]


def test_a_last_year_with_fewer_rows_than_every_other_is_unfinished():
    rows = pd.DataFrame({"year": np.repeat([2021, 2022, 2023, 2024], [12, 12, 12, 3]), "total": 5.0})
    assert stats.latest(rows, SALES, "year").label == "Sales in 2023"


def test_sparse_rows_that_stop_a_week_short_leave_their_month_unfinished():
    days = np.cumsum(np.tile([1, 2, 2, 14], 14)) - 1
    rows = pd.DataFrame({"date": pd.Timestamp("2025-01-01") + pd.to_timedelta(days, "D"), "total": 5.0})
    assert rows["date"].max() == pd.Timestamp("2025-09-23")
    assert stats.latest(rows, SALES, "date").label == "Sales in August 2025"


def test_a_ranking_by_yes_or_no_gives_both_sizes():
    rows = pd.DataFrame({"remote": [True] * 3 + [False] * 5, "score": range(8)})
    note = stats.ranking(rows, Measure("average score", "score", "mean"), "remote").options["note"]
    assert note == "n = 5 for no and 3 for yes."


def test_a_chart_names_the_extreme_value_that_makes_its_peak():
    rows = pd.DataFrame({"date": pd.date_range("2025-03-01", periods=30), "shop": ["North", "South"] * 15})
    rows["total"] = [850.0, *range(20, 49)]
    assert stats.ranking(rows, SALES, "shop").options["note"].endswith("850 for North.")
    assert "Includes 1 extreme value" in stats.over_time(rows, SALES, "date").options["note"]


def test_a_stock_is_held_against_the_average_of_its_other_periods():
    rows = pd.DataFrame({"year": np.repeat([2021, 2022, 2023], 2), "stock": [40, 60, 20, 30, 100, 200]})
    stock = Measure("latest stock", "stock", "last", at="year")
    assert stock.of(rows) == 300
    view = stats.why(rows, stock, "year", rows["year"] == 2022, "year")
    assert "below the average of the other years: stock 50 against 200" in view.sentence
