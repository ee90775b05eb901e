"""Runs scripts as the worker does, on small invented tables."""

import json
import textwrap
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from workings._analysis import analyse

PRELUDE = "import numpy as np, pandas as pd, workings as w\n"


def sales():
    """603 rows: 3 repeats, 7 blank payments, 11 blank discounts, 4 refunds and one quantity of 40."""
    rng = np.random.default_rng(1)
    prices = {"Tea": 3.0, "Latte": 3.8, "Scone": 2.6, "Iced coffee": 4.2, "Blend 42": 5.5}
    frame = pd.DataFrame(
        {
            "sale_id": [f"S{number}" for number in range(10_000, 10_600)],
            "date": pd.Timestamp("2025-01-01") + pd.to_timedelta(np.sort(rng.integers(0, 365, 600)), "D"),
            "shop": rng.choice(["Old Town", "Riverside", "Station"], 600, p=[0.3, 0.5, 0.2]),
            "product": rng.choice(list(prices), 600),
            "quantity": rng.integers(1, 5, 600),
            "payment": rng.choice(["Card", "Cash", "Mobile"], 600),
            "discount": rng.choice([0, 0.1, 0.2], 600),
            "member": rng.random(600) < 0.4,
        }
    )
    frame.loc[100, "quantity"] = 40
    frame.loc[200:203, "quantity"] = -1
    frame.loc[300:306, "payment"] = None
    frame.loc[400:410, "discount"] = np.nan
    frame["price"] = frame["product"].map(prices)
    frame["total"] = (frame.quantity * frame.price).round(2)
    return pd.concat([frame, frame.loc[[10, 20, 30]]]).sort_index().reset_index(drop=True)


def sample():
    frame = pd.read_csv(Path(__file__).parents[2] / "sample" / "cafe-sales.csv", parse_dates=["date"])
    return frame.assign(**{name: frame[name].str.removeprefix("€").astype(float) for name in ("price", "total")})


def shops():
    """Has no Station, and Riverside twice."""
    return pd.DataFrame(
        {"shop": ["Old Town", "Riverside", "Riverside"], "manager": ["A", "B", "C"], "seats": [20, 35, 35]}
    )


def store(name, frame):
    """Writes a table in the reader's types, into the working folder."""
    table = pa.Table.from_pandas(frame, preserve_index=False).replace_schema_metadata()
    columns = [c.cast(pa.string()).dictionary_encode() if pa.types.is_large_string(c.type) else c for c in table]
    table = pa.table(columns, names=table.column_names)
    path = str(Path(f"{name}.table").resolve())
    with pa.ipc.new_file(path, table.schema) as writer:
        writer.write_table(table)
    return {"name": name, "path": path}


@dataclass
class Outcome:
    messages: list

    def message(self, kind):
        found = [message for message in self.messages if message["type"] == kind]
        assert found, self.messages[-1]
        return found[0]

    @property
    def dashboard(self):
        self.message("files")
        return self.message("result")["dashboard"]

    @property
    def changes(self):
        return [(change["listedBy"], change["kind"], change["rows"]) for change in self.dashboard["changes"]]

    @property
    def rows(self):
        return json.loads(Path(self.message("files")["rows"]).read_text())


def run(script, tables=None, off=(), question=None, listed=()):
    """The script's first line is line 2, after its imports."""
    tables = tables or {"sales": sales(), "shops": shops()}
    request = {
        "script": PRELUDE + textwrap.dedent(script).strip(),
        "tables": [store(name, frame) | {"listed": list(listed)} for name, frame in tables.items()],
        "off": list(off),
        "question": question,
    }
    messages = []
    analyse(request, lambda message: messages.append(json.loads(json.dumps(message, allow_nan=False))))
    return Outcome(messages)
