import pyarrow as pa
import pytest
from harness import sales, shops, store

from workings._session import Session


@pytest.fixture
def session():
    return Session([store("café sales", sales()), store("shops", shops())], off=["Removed refunds"])


def test_cells_share_variables_and_echo_their_last_expression(session):
    assert session.variables == ["df", "café_sales", "shops"]
    assert session.cell("paid = df[df.total > 0]\nprint('ready')")["output"] == "ready\n"
    cell = session.cell("paid.quantity.sum()")
    assert cell["output"] == f"{sales().query('total > 0').quantity.sum()}\n"
    assert (cell["rowsUsed"], cell["rowsTotal"], cell["typed"]) == (599, 603, [])


def test_cells_go_on_from_a_whole_script_with_its_switches(session):
    session.cell(
        "rows = w.load()\nrows = w.change('Removed repeats', rows, rows.drop_duplicates())\n"
        "rows = w.change('Removed refunds', rows, rows[rows.total > 0])\nw.cleaned(rows)\nw.answer('Done')"
    )
    cell = session.cell("rows.total.count()")
    assert (cell["output"], cell["rowsUsed"]) == ("600\n", 600)


def test_large_numbers_keep_their_digits(session):
    assert "1234567890.12" in session.cell("pd.Series([1234567890.12, 0.001])")["output"]


def test_an_error_counts_lines_from_its_cell_and_the_session_goes_on(session):
    session.cell("x = len(df)")
    cell = session.cell("print('before')\ndf['cost']")
    assert cell["output"] == "before\n"
    assert cell["error"].startswith("line 2: df['cost']\nKeyError")
    assert "SyntaxError" in session.cell("x = (")["error"]
    assert session.cell("x")["output"] == "603\n"


def test_output_is_capped(session):
    assert len(session.cell("print(df.to_string())")["output"]) < 6_100


@pytest.mark.parametrize(
    ("cells", "typed"),
    [
        (["print('Total: 48,210 of', len(df))"], ["48,210"]),
        (["total = 48210.5", "print(f'{total:,.1f}', df.total.sum())"], ["48,210.5"]),
        (["120 / 400"], ["0.3"]),
        (["print('over 20:', (df.quantity > 20).sum(), round(df.total.mean(), 2))"], []),
        (["df.describe()"], []),
    ],
)
def test_numbers_that_were_only_typed(session, cells, typed):
    assert [session.cell(code) for code in cells][-1]["typed"] == typed


def test_charts_and_exports_belong_to_their_cell(session):
    cell = session.cell(
        "w.chart('Shops', df.shop.value_counts())\nw.assume('Sales are totals')\n"
        "w.export('by shop.csv', df.groupby('shop').agg({'total': ['sum', 'mean']}))"
    )
    assert (cell["charts"][0]["title"], cell["assumptions"]) == ("Shops", ["Sales are totals"])
    (export,) = cell["exports"]
    assert (export["name"], export["rows"], export["rowsTotal"]) == ("by shop.csv", 3, 603)
    assert pa.ipc.open_file(export["file"]).schema.names == ["shop", "total sum", "total mean"]
    later = session.cell("len(df)")
    assert (later["charts"], later["exports"]) == ([], [])
