"""`peers.py WORK FILE RUNS` has a peer do what Workings does, and prints its median time and its figures as JSON.

A peer is told the dialect and which columns are dates. Its imports are not timed, and its later runs are warm.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
import polars as pl

# By "column: figure", as well as "rows".
Figures = dict[str, Any]

DATES = {"date": pl.Date, "opened": pl.Date, "time": pl.Datetime}


def profile(table: pl.DataFrame) -> Figures:
    wanted = [pl.len().alias("rows")]
    for name, kind in table.schema.items():
        column = pl.col(name)
        figures = {"blanks": column.null_count(), "distinct": column.n_unique() - (column.null_count() > 0)}
        if kind.is_numeric() or kind.is_temporal():
            figures |= {"min": column.min(), "max": column.max()}
        if kind.is_numeric():
            figures["sum"] = column.sum()
        wanted += [figure.alias(f"{name}: {label}") for label, figure in figures.items()]
    return dict(table.select(wanted).row(0, named=True))


def by_polars(path: Path) -> Figures:
    if path.suffix == ".xlsx":
        return profile(pl.read_excel(path))
    if "european" in path.name:
        table = pl.read_csv(path, separator=";", decimal_comma=True, encoding="windows-1252")
        return profile(table.with_columns(pl.col("date").str.to_date("%d.%m.%Y")))
    return profile(pl.read_csv(path, schema_overrides={name: DATES[name] for name in dates_in(path)}))


def by_duckdb(path: Path) -> Figures:
    database = duckdb.connect()
    database.execute("create table t as from read_csv(?, delim = ',', header = true)", [str(path)])
    wanted = {"rows": "count(*)"}
    for name, kind, *_ in database.execute("describe t").fetchall():
        wanted |= {f"{name}: blanks": f"count(*) - count({name})", f"{name}: distinct": f"count(distinct {name})"}
        labels = {"VARCHAR": [], "DATE": ["min", "max"]}.get(kind, ["min", "max", "sum"])
        wanted |= {f"{name}: {label}": f"{label}({name})" for label in labels}
    [figures] = database.execute(f"select {', '.join(wanted.values())} from t").fetchall()
    return dict(zip(wanted, figures, strict=True))


def by_pandas(path: Path) -> Figures:
    table = pd.read_csv(path, engine="pyarrow", dtype_backend="pyarrow")
    figures: Figures = {"rows": len(table)}
    for name, column in table.items():
        figures |= {f"{name}: blanks": int(column.isna().sum()), f"{name}: distinct": column.nunique()}
        labels = {"U": [], "M": ["min", "max"]}.get(column.dtype.kind, ["min", "max", "sum"])
        figures |= {f"{name}: {label}": column.agg(label) for label in labels}
    return figures


def dates_in(path: Path) -> list[str]:
    with path.open(encoding="utf-8-sig") as file:
        return [name for name in file.readline().strip().split(",") if name in DATES]


def write_workbook(path: Path) -> tuple[float, Figures]:
    """Only the writing is timed. The figures are those of the workbook, read back."""
    table, workbook = pd.read_csv(path, parse_dates=dates_in(path)), path.with_suffix(".xlsx")
    began = time.perf_counter()
    table.to_excel(workbook, engine="xlsxwriter", index=False)
    return time.perf_counter() - began, by_polars(workbook)


def total_of_sales(path: Path) -> Figures:
    """Each order counted once."""
    orders = pl.read_csv(path, columns=["order_id", "total"])
    return {"rows": len(orders), "total": orders.filter(pl.col("order_id").is_first_distinct())["total"].sum()}


def timed(work: Callable[[Path], Figures]) -> Callable[[Path], tuple[float, Figures]]:
    def run(path: Path) -> tuple[float, Figures]:
        began = time.perf_counter()
        figures = work(path)
        return time.perf_counter() - began, figures

    return run


WORK = {
    "Polars": timed(by_polars),
    "DuckDB": timed(by_duckdb),
    "pandas": timed(by_pandas),
    "XlsxWriter": write_workbook,
    "total": timed(total_of_sales),
}

if __name__ == "__main__":
    _, work, file, count = sys.argv
    runs = [WORK[work](Path(file)) for _ in range(int(count))]
    result = {"seconds": statistics.median(seconds for seconds, _ in runs), "figures": runs[-1][1]}
    print(json.dumps(result, default=lambda date: date.isoformat()))
