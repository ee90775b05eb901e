import json
import os
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pytest
from harness import run, sales, store

import workings

SCRIPT = """
import os, sys
import workings as w

sales = w.load()
sales = w.change("Removed 3 repeated sales", sales, sales.drop_duplicates())
w.kept("Kept quantities far above the rest", sales[sales.quantity > 20])
w.cleaned(sales)
print("printed", repr(sys.stdin.read()))
os.write(1, b"not JSON")
by_shop = sales.groupby("shop").total.sum().sort_values(ascending=False)
w.kpi("Sales", sales.total.sum(), format="currency:EUR")
w.chart(f"{by_shop.index[0]} sells the most", by_shop, type="bar", rows=sales, item=1)
w.cannot(2, "The file has no cost column")
w.answer(f"Sales came to €{sales.total.sum():,.0f}.")
"""


def talk(*requests):
    worker = subprocess.run(
        [sys.executable, "-m", "workings._worker"],
        input="".join(json.dumps(request) + "\n" for request in requests).encode(),
        env=os.environ | {"PYTHONPATH": str(Path(workings.__file__).parents[1])},
        capture_output=True,
        timeout=120,
        check=True,
    )
    return [json.loads(line) for line in worker.stdout.splitlines()]


def test_a_run_over_the_protocol():
    chart, result, files = talk({"op": "run", "script": SCRIPT, "tables": [store("sales", sales())], "off": []})
    dashboard, total = result["dashboard"], sales().drop_duplicates().total.sum()
    assert dashboard["charts"] == [chart["chart"]]
    assert (chart["chart"]["title"], chart["chart"]["note"]) == ("Riverside sells the most", "n = 600")
    assert dashboard["kpis"][0]["value"] == pytest.approx(total)
    assert dashboard["answer"] == f"Sales came to €{total:,.0f}."
    assert (dashboard["rowsUsed"], dashboard["rowsTotal"]) == (600, 603)
    assert [(change["id"], change["kind"], change["rows"]) for change in dashboard["changes"]] == [
        ("Removed repeated sales", "removed", 3),
        ("Kept quantities far above the rest", "kept", 1),
    ]
    assert [(tick["item"], tick["tick"]) for tick in result["ticks"]] == [(1, "answered"), (2, "cannot")]
    assert result["output"] == "printed ''\n"
    assert pa.ipc.open_file(files["cleaned"]).read_all().shape == (600, 10)


def test_columns_are_plain_and_writable():
    outcome = run("""
        df = w.load()
        print(*df.dtypes.astype(str).unique())
        df.loc[0, ["shop", "total", "quantity"]] = ["Pier", 1.5, 2]
    """)
    assert outcome.message("result")["output"].split() == ["str", "datetime64[us]", "int64", "float64", "bool"]


def test_a_sample_is_the_same_in_every_run():
    script = "w.kpi('Some', w.cleaned(w.load()).total.sample(50).sum())"
    assert run(script).dashboard["kpis"] == run(script).dashboard["kpis"]


def test_any_column_can_be_written_out():
    outcome = run("""
        df = w.load()
        df["month"], df["band"] = df.date.dt.to_period("M"), pd.cut(df.price, [0, 3, 6], labels=["low", "high"])
        df["words"] = df.shop.str.split()
        w.cleaned(df)
    """)
    written = pa.ipc.open_file(outcome.message("files")["cleaned"]).read_all()
    assert written["month"][0].as_py() == "2025-01"
    assert set(written["band"].to_pylist()) == {"low", "high"}


@pytest.mark.parametrize(
    ("script", "line", "complaint"),
    [
        ("df = w.load()\ndf['cost']", 3, "KeyError: 'cost'. The loaded columns are: sale_id, date"),
        ("x = (", 2, "SyntaxError"),
        ("w.load('staff')", 2, "The tables are: “sales”, “shops”"),
        ("raise SystemExit('no data')", 2, "no data"),
        ("while True: print('x' * 100_000)", 2, "printed more than"),
    ],
)
def test_an_error_names_its_line_and_cause(script, line, complaint):
    error = run(script).message("error")
    assert complaint in error["message"]
    assert error["line"] == line
    assert len(error["output"]) < 7_000
