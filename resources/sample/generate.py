"""Writes cafe-sales.csv: a year of sales at an invented three-shop café, the same every time.

Iced coffee rises in summer and tea in winter, Riverside grows every month, and weekends are busier.
The faults are a few blank payments, three repeated rows and one quantity mistyped as 40.
"""

import csv
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

SEED = 2
YEAR = 2025
PRICES = {
    "Espresso": Decimal("2.40"),
    "Cappuccino": Decimal("3.60"),
    "Iced coffee": Decimal("4.20"),
    "Tea": Decimal("3.00"),
    "Croissant": Decimal("2.80"),
    "Sandwich": Decimal("5.90"),
}
QUANTITIES = {1: 62.0, 2: 28.0, 3: 8.0, 4: 2.0}
PAYMENTS = {"Card": 58.0, "Cash": 24.0, "Mobile": 18.0}
WEEKEND_RUSH = 1.6
BLANK_PAYMENTS = 12
REPEATED_ROWS = 3
MISTYPED_QUANTITY = 40


@dataclass
class Sale:
    sale_id: str
    date: date
    shop: str
    product: str
    quantity: int
    price: Decimal
    payment: str


def weekday_sales(day: date) -> dict[str, float]:
    return {"Old Town": 5.2, "Station": 3.6, "Riverside": 1.3 * 1.16 ** (day.month - 1)}


def popularity(day: date) -> dict[str, float]:
    summer = math.cos(2 * math.pi * (day - date(YEAR, 7, 15)).days / 365)
    steady = {"Espresso": 15.0, "Cappuccino": 24.0, "Croissant": 15.0, "Sandwich": 12.0}
    return steady | {"Iced coffee": 17 + 14 * summer, "Tea": 17 - 13 * summer}


def pick(rng: random.Random, weights: dict[T, float]) -> T:
    return rng.choices(list(weights), list(weights.values()))[0]


def year_of_sales(rng: random.Random) -> Iterator[Sale]:
    number = 10_000
    for day in (date(YEAR, 1, 1) + timedelta(days) for days in range(365)):
        rush = WEEKEND_RUSH if day.weekday() >= 5 else 1
        for shop, usual in weekday_sales(day).items():
            for _ in range(int(usual * rush * rng.uniform(0.75, 1.25) + rng.random())):
                number += 1
                product, quantity, payment = pick(rng, popularity(day)), pick(rng, QUANTITIES), pick(rng, PAYMENTS)
                yield Sale(f"S{number}", day, shop, product, quantity, PRICES[product], payment)


def with_faults(rng: random.Random, sales: list[Sale]) -> Iterator[Sale]:
    mistyped, *others = rng.sample(sales, 1 + REPEATED_ROWS + BLANK_PAYMENTS)
    mistyped.quantity = MISTYPED_QUANTITY
    for sale in others[REPEATED_ROWS:]:
        sale.payment = ""
    for sale in sales:
        yield sale
        if sale in others[:REPEATED_ROWS]:
            yield sale


def main() -> None:
    rng = random.Random(SEED)
    with Path(__file__).with_name("cafe-sales.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["sale_id", "date", "shop", "product", "quantity", "price", "total", "payment"])
        for sale in with_faults(rng, list(year_of_sales(rng))):
            amounts = [f"€{sale.price}", f"€{sale.quantity * sale.price}"]
            table.writerow([sale.sale_id, sale.date, sale.shop, sale.product, sale.quantity, *amounts, sale.payment])


if __name__ == "__main__":
    main()
