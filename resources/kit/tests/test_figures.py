import pandas as pd
import pytest
from harness import run, sales


def test_a_figure_names_the_lines_that_made_it():
    dashboard = run("""
        df = w.cleaned(w.load())
        top = df.groupby("product").total.sum()
        w.chart("Products", top)
        key = "shop"
        top = df.groupby(key).total.sum()
        unrelated = df.price.max()
        w.chart("Shops", top)
    """).dashboard
    assert [chart["lines"] for chart in dashboard["charts"]] == [[2, 3, 4], [2, 5, 6, 8]]


def test_a_figure_has_rows_only_where_the_script_gave_them():
    outcome = run("""
        df = w.cleaned(w.load().sort_values("total", ignore_index=True))
        w.kpi("Refunds", (df.total < 0).sum(), rows=df.total < 0)
        w.kpi("Sales", df.total.sum())
        w.answer(f"The largest sale is {df.total.max()}", rows=df.tail(1))
    """)
    assert outcome.rows["answer"]["positions"] == [sales().total.idxmax()]
    assert [kpi["rows"] for kpi in outcome.dashboard["kpis"]] == [4, None]
    refunds, everything = outcome.rows["kpis"]
    assert sorted(refunds["positions"]) == list(sales().query("total < 0").index)
    assert everything is None


@pytest.mark.parametrize(
    ("data", "series", "label", "query"),
    [
        ("df.groupby('shop').total.sum().sort_values()", 0, "Station", "shop == 'Station'"),
        ("df.payment.value_counts()", 0, "Cash", "payment == 'Cash'"),
        ("df.groupby(df.date.dt.day_name()).size()", 0, "Monday", "date.dt.day_of_week == 0"),
        ("df.groupby(df.date.dt.to_period('M')).size().to_timestamp()", 0, "2025-03", "date.dt.month == 3"),
        ("df.resample('W', on='date').total.sum()", 0, "2025-01-12", "'2025-01-06' <= date <= '2025-01-12'"),
        ("df.groupby(df.quantity // 2 * 2).size()", 0, "2", "quantity in (2, 3)"),
        ("pd.crosstab(df.payment, df.shop)", 2, "Card", "payment == 'Card' and shop == 'Station'"),
        ("pd.crosstab(df.shop, df.payment), type='heatmap'", 2, "Card", "payment == 'Card' and shop == 'Station'"),
        ("df.groupby('shop').total.agg(['sum', 'mean'])", 1, "Station", "shop == 'Station'"),
        ("df.price, type='histogram', bins=3", 0, 3, "3 <= price < 4"),
        ("df.nlargest(3, 'total')[['sale_id', 'total']], type='table'", 0, "S10100", "sale_id == 'S10100'"),
    ],
)
def test_a_point_opens_onto_its_rows(data, series, label, query):
    outcome = run(f"df = w.cleaned(w.load().sort_values('price', ignore_index=True))\nw.chart('T', {data}, rows=df)")
    labels = [x for x, _ in outcome.dashboard["charts"][0]["series"][series]["points"]]
    point = outcome.rows["charts"][0]["points"][series][labels.index(label)]
    assert sorted(point["positions"]) == list(sales().query(query).index)


def test_a_point_whose_rows_cannot_be_told_has_none():
    outcome = run("df = w.load()\nw.chart('T', {'low': df.total.min(), 'high': df.total.max()}, rows=df)")
    assert (outcome.rows["charts"][0]["count"], outcome.rows["charts"][0]["points"]) == (603, None)


def test_nan_and_infinity_never_reach_the_card():
    outcome = run("""
        df = w.cleaned(w.load())
        none = df.total[df.total > 1e6].mean()
        w.kpi("Large sales", none, item=1)
        w.kpi("Sales", df.total.sum(), change=df.total.sum() * np.inf)
        w.finding(f"Large sales are {none:.0%} up")
        w.finding(f"They weigh {none:.1f}kg")
        w.finding(f"They cost EUR{none:.0f}")
        w.answer(f"The financial info says €{none:,.0f}.")
    """)
    dashboard = outcome.dashboard
    assert [(kpi["label"], kpi.get("change")) for kpi in dashboard["kpis"]] == [("Sales", None)]
    assert (dashboard["findings"], dashboard["answer"]) == ([], "The financial info says (not available).")
    assert "“Large sales” is not shown" in dashboard["notes"][0]
    assert outcome.message("result")["ticks"][0]["tick"] == "cannot"


CLAIMS = """
df = w.cleaned(w.load())
by_shop = df.groupby("shop").total.sum()
leads = by_shop.idxmax() == "Riverside"
w.chart("Riverside leads", by_shop, holds=leads)
w.finding("Riverside leads", holds=leads)
w.answer("Riverside leads", holds=leads)
"""


def test_a_claim_does_not_outlive_its_condition():
    now, later = run(CLAIMS), run(CLAIMS, {"sales": sales().query("shop != 'Riverside'")})
    assert str(now.dashboard).count("Riverside leads") == 3
    assert now.message("result")["uncheckedClaims"] == []
    assert "Riverside" not in str(later.dashboard)
    assert (later.dashboard["charts"][0]["title"], len(later.dashboard["notes"])) == ("total by shop", 2)


@pytest.mark.parametrize(
    ("claim", "is_unchecked"),
    [
        ('w.finding(f"{by_shop.idxmax()} sells the most")', False),
        ("""w.finding(f"Station sold {by_shop['Station']:.0f}")""", False),
        ('w.chart("Sales by shop", by_shop)', False),
        ('if by_shop.idxmax() == "Riverside": w.finding("Riverside leads")', False),
        ('w.answer("Sales rose" if df.total.iloc[-1] > df.total.iloc[0] else "Sales fell")', False),
        ('w.finding(f"Riverside sells the most, {by_shop.max():.0f}")', True),
        ('w.finding("Weekends bring the crowds")', True),
        ('w.chart("Sales peak in summer", df.groupby(df.date.dt.month).total.sum())', True),
        ("""w.chart("Riverside grows every month", df.query("shop == 'Riverside'").total.tail(9))""", True),
    ],
)
def test_a_claim_that_nothing_checks_is_reported(claim, is_unchecked):
    result = run(f"df = w.cleaned(w.load())\nby_shop = df.groupby('shop').total.sum()\n{claim}").message("result")
    assert len(result["uncheckedClaims"]) == is_unchecked


def test_numbers_in_column_names_and_codes_are_labels():
    table = pd.DataFrame({"store_id": [12, 14], "under 18": [5.5, 7.5]})
    script = "df = w.load()\nw.finding(f'Store 12 has {df.iloc[0, 1]} under 18, and store 13 more')"
    assert run(script, {"t": table}).dashboard["unverified"] == [{"text": "13", "where": "finding", "index": 0}]
