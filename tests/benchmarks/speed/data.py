"""`data.py FILE` invents the input of that name, from a seed."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

SEED = 20250101
ROWS_AT_ONCE = 1_000_000

# Makes the rows with these numbers; `through` is how far through the whole table each is, from 0 to 1.
Shape = Callable[[np.random.Generator, np.ndarray, np.ndarray], pl.DataFrame]


def pick(random: np.random.Generator, values: list[str], rows: int) -> pl.Series:
    """Earlier values are commoner."""
    weights = 1 / np.arange(2, len(values) + 2)
    return pl.Series(values).gather(random.choice(len(values), rows, p=weights / weights.sum()))


def sales(random: np.random.Generator, number: np.ndarray, through: np.ndarray) -> pl.DataFrame:
    """Three years of growing sales, with a few blank shops and one row in two thousand repeated."""
    rows = len(number)
    shops = ["Berlin", "München", "Zürich", "Wien", "Köln", "Paris", "Lyon", "Milano", "Madrid", "Porto", "Malmö"]
    goods = ["Coffee", "Tea", "Cocoa", "Mug", "Filter", "Grinder", "Kettle", "Syrup", "Crêpe mix", "Flask"]
    products = [f"{good} {size}" for size in ("S", "M", "L", "XL") for good in goods]
    product = pick(random, products, rows)
    price = product.replace_strict(products, [2.49 + 1.5 * (at * 7 % 40) for at in range(40)]).round(2)
    quantity = random.geometric(0.4, rows)
    discount = random.choice([0, 0.05, 0.1, 0.25], rows, p=[0.7, 0.15, 0.1, 0.05])
    table = pl.DataFrame(
        {
            "order_id": 1_000_001 + number,
            "date": np.datetime64("2023-01-01") + (1096 * through**0.9).astype("timedelta64[D]"),
            "shop": pick(random, shops, rows).scatter(np.flatnonzero(random.random(rows) < 0.002), None),
            "product": product,
            "customer": "C" + pl.Series(10_000 + (80_000 * random.random(rows) ** 2).astype(int)).cast(pl.String),
            "quantity": quantity,
            "unit_price": price,
            "discount": discount,
            "total": (price.to_numpy() * quantity * (1 - discount)).round(2),
        }
    )
    return table[np.maximum(np.arange(rows) - (random.random(rows) < 0.0005), 0)]


def events(random: np.random.Generator, number: np.ndarray, through: np.ndarray) -> pl.DataFrame:
    """A server's log, in which nearly every time, id and duration is different."""
    rows = len(number)
    return pl.DataFrame(
        {
            "time": np.datetime64("2025-01-01", "ms") + (365 * 86_400 * through).astype("timedelta64[s]"),
            "request": [f"req-{value:016x}" for value in random.integers(1 << 62, size=rows).tolist()],
            "page": pick(random, [f"/shop/item/{item}" for item in range(5000)], rows),
            "outcome": pick(random, ["served", "cached", "moved", "missing", "failed"], rows),
            "seconds": random.lognormal(-2, 1, rows).round(7),
            "bytes": random.integers(200, 5_000_000, rows),
        }
    )


def sensors(random: np.random.Generator, number: np.ndarray, through: np.ndarray) -> pl.DataFrame:
    """Two hundred columns of measurements."""
    readings = {f"sensor_{at}": random.normal(10 * at, 1 + at, len(number)).round(4) for at in range(200)}
    return pl.DataFrame({"sample": number, **readings})


def tickets(random: np.random.Generator, number: np.ndarray, through: np.ndarray) -> pl.DataFrame:
    """Long free text, with commas, quotes and line breaks inside it."""
    rows = len(number)
    words = ["the", "order", "never", "came,", "and", "refund", '"urgent"', "please", "broken.\n", "thanks", "déjà"]
    notes = pl.DataFrame({f"{at}": pick(random, words, rows) for at in range(40)})
    return pl.DataFrame(
        {
            "ticket": number,
            "opened": np.datetime64("2025-01-01") + (365 * through).astype("timedelta64[D]"),
            "team": pick(random, ["Billing", "Delivery", "Returns", "Accounts"], rows),
            "hours": random.gamma(2, 9, rows).round(1),
            "note": notes.select(pl.concat_str(pl.all(), pl.lit("end"), separator=" ")).to_series(),
        }
    )


@dataclass(frozen=True)
class Input:
    shape: Shape
    rows: int
    # Semicolons, decimal commas, dd.mm.yyyy and windows-1252.
    european: bool = False
    # Where these rows begin, for a file that follows another.
    first: int = 0

    def write(self, path: Path) -> None:
        if path.suffix == ".xlsx":
            self.part(0).write_excel(path)
            return
        with path.open("wb") as file:
            for start in range(0, self.rows, ROWS_AT_ONCE):
                text = self.part(start).write_csv(
                    include_header=start == 0,
                    separator=";" if self.european else ",",
                    decimal_comma=self.european,
                    date_format="%d.%m.%Y" if self.european else "%Y-%m-%d",
                    datetime_format="%Y-%m-%d %H:%M:%S",
                )
                file.write(text.encode("windows-1252" if self.european else "utf-8"))

    def part(self, start: int) -> pl.DataFrame:
        number = self.first + np.arange(start, min(start + ROWS_AT_ONCE, self.rows))
        return self.shape(np.random.default_rng([SEED, self.first, start]), number, number / (self.first or self.rows))


INPUTS = {
    "sales.csv": Input(sales, 2_000_000),
    "sales-european.csv": Input(sales, 2_000_000, european=True),
    "sales-next-month.csv": Input(sales, 60_000, first=2_000_000),
    "sales-100k.xlsx": Input(sales, 100_000),
    "sales-100k.csv": Input(sales, 100_000),
    "sales-tenfold.csv": Input(sales, 20_000_000),
    "sales-2gb.csv": Input(sales, 34_000_000),
    "events.csv": Input(events, 1_000_000),
    "sensors.csv": Input(sensors, 30_000),
    "tickets.csv": Input(tickets, 200_000),
}

if __name__ == "__main__":
    wanted = Path(sys.argv[1])
    partial = wanted.with_stem("partial")
    INPUTS[wanted.name].write(partial)
    partial.rename(wanted)
