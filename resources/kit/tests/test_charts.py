import pytest
from harness import run, sales

MONTHS = [f"2025-{month:02}" for month in range(1, 13)]
SHOPS = ["Old Town", "Riverside", "Station"]
WEEK = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
QUARTERS = [f"2025-Q{quarter}" for quarter in range(1, 5)]


def chart(arguments):
    return run(f"df = w.load()\nw.chart('Title', {arguments})").dashboard["charts"][0]


def labels(drawn):
    return [label for label, _ in drawn["series"][0]["points"]]


@pytest.mark.parametrize(
    ("arguments", "form", "axis", "expected"),
    [
        ("df.groupby(df.date.dt.to_period('M')).total.sum().sort_values()", "line", "time", MONTHS),
        ("df.resample('ME', on='date').total.sum(), type='bar'", "bar", "time", MONTHS),
        ("df.set_index('date').total.resample('MS').sum(), type='area'", "area", "time", MONTHS),
        ("df.groupby(df.date.dt.strftime('%Y-%m')).total.sum()[::-1].to_dict()", "line", "time", MONTHS),
        (
            "df.assign(year=df.date.dt.year, month=df.date.dt.month).groupby(['year', 'month']).size()",
            "line",
            "time",
            MONTHS,
        ),
        ("df.groupby(df.date.dt.to_period('Q').astype(str)).size()", "line", "time", QUARTERS),
        ("df.groupby([df.date.dt.year, df.date.dt.month]).total.agg(['sum', 'max'])", "line", "time", MONTHS),
        ("df.groupby(df.date.dt.strftime('%b %Y')).size()", "line", "time", MONTHS),
        ("df.groupby(pd.cut(df.price, [-np.inf, 3, np.inf])).size()", "bar", "category", ["up to 3", "over 3"]),
        ("df.resample('QE', on='date').size()", "line", "time", QUARTERS),
        ("df.resample('YE', on='date').size()", "line", "time", ["2025"]),
        ("df.groupby(df.date.dt.year).size(), type='line'", "line", "time", ["2025"]),
        ("df.groupby(df.date.dt.to_period('W')).size().head(2)", "line", "time", ["2024-12-30", "2025-01-06"]),
        ("{pd.Timestamp('2025-03-02 14:00'): 1}", "line", "time", ["2025-03-02T14:00"]),
        ("df.groupby(df.date.dt.day_name()).size()", "bar", "category", WEEK),
        ("df.groupby('shop', as_index=False).total.sum()", "bar", "category", SHOPS),
        ("list(df.groupby('shop').total.sum().items())", "bar", "category", SHOPS),
        ("df.groupby('payment', dropna=False).size()", "bar", "category", ["Card", "Cash", "Mobile", "(blank)"]),
        ("df.groupby('quantity').size().iloc[::-1], type='line'", "line", "number", [-1, 1, 2, 3, 4, 40]),
        ("df.groupby(pd.cut(df.price, [0, 3, 9])).size(), type='histogram'", "bar", "category", ["0 to 3", "3 to 9"]),
        ("df.groupby(pd.cut(df.price, [0, 3, 6])).size(), type='histogram'", "histogram", "number", [0, 3]),
    ],
)
def test_labels(arguments, form, axis, expected):
    drawn = chart(arguments)
    assert (drawn["type"], drawn["axis"], labels(drawn)) == (form, axis, expected)


@pytest.mark.parametrize(
    "data",
    [
        "df.pivot_table(index='payment', columns='shop', values='total', aggfunc='sum')",
        "df.groupby(['payment', 'shop']).total.sum()",
        "df.groupby(['payment', 'shop']).total.sum().reset_index()",
        "{shop: rows.groupby('payment').total.sum() for shop, rows in df.groupby('shop')}",
        "df.groupby(['shop', 'payment']).total.sum().unstack(), type='heatmap'",
    ],
)
def test_a_series_for_each_shop(data):
    drawn = chart(data)
    assert [series["name"] for series in drawn["series"]] == SHOPS
    expected = sales().query("shop == 'Riverside' and payment == 'Card'").total.sum()
    assert drawn["series"][1]["points"][0] == ["Card", pytest.approx(expected)]


def test_a_histogram_counts_every_value_in_even_bins():
    points = chart("df.total, type='histogram'")["series"][0]["points"]
    width = points[1][0] - points[0][0]
    assert [count for _, count in points] == [sales().total.between(x, x + width, "left").sum() for x, _ in points]
    assert sum(count for _, count in points) == 603


def test_a_scatter_splits_by_a_text_column():
    drawn = chart("df[['price', 'total', 'shop']].head(60), type='scatter'")
    assert sorted(series["name"] for series in drawn["series"]) == SHOPS
    assert sum(len(series["points"]) for series in drawn["series"]) == 60
    assert (drawn["xLabel"], drawn["yLabel"]) == ("price", "total")


def test_a_table_holds_text_and_keeps_its_order():
    drawn = chart("df.nlargest(2, 'total')[['sale_id', 'shop', 'total']], type='table', format={'total': 'number:2'}")
    assert drawn["series"][0]["points"][0] == ["S10100", sales().set_index("sale_id").shop["S10100"]]
    assert drawn["series"][1]["format"] == "number:2"


def test_nan_and_infinity_are_gaps():
    points = chart("pd.Series({'a': np.nan, 'b': np.inf, 'c': len(df)})")["series"][0]["points"]
    assert points == [["a", None], ["b", None], ["c", 603]]


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ("df.groupby('date').total.sum()", "at most 200 points"),
        ("df[['price', 'total']], type='scatter'", "at most 200 points"),
        ("pd.crosstab(df.shop, df.date.dt.day)", "at most 12 series"),
        ("df.groupby('shop').payment.first()", "needs numbers"),
        ("df.groupby('shop')", "takes a Series"),
        ("df.shop.value_counts(), type='pie'", "must be one of line"),
    ],
)
def test_refusals(data, complaint):
    error = run(f"df = w.load()\nw.chart('Title', {data})").message("error")
    assert complaint in error["message"]
    assert error["line"] == 3
