import random

import pandas as pd
import pytest
from harness import run, sales

SCRIPT = """
df = w.load()
df = w.change(f"Removed {df.duplicated().sum():,} repeats", df, df.drop_duplicates())
paid = df[df.total > 0]
df = w.change("Tidied up", df, paid.fillna({"payment": "Unknown"}), id="tidy")
w.cleaned(df)
w.kpi("Sales", df.total.sum())
"""


def test_a_change_that_is_off_is_measured_and_counts_for_nothing():
    on, off = run(SCRIPT).dashboard, run(SCRIPT, off=["Removed repeats"]).dashboard
    assert [(change["id"], change["rows"], change["off"]) for change in off["changes"]] == [
        ("Removed repeats", 3, True),
        ("tidy", 4, False),
        ("tidy (edited)", 7, False),
    ]
    assert (on["rowsUsed"], off["rowsUsed"]) == (596, 599)
    assert off["kpis"][0]["value"] == pytest.approx(sales().query("total > 0").total.sum())
    assert run(SCRIPT).dashboard == on


def test_either_part_of_a_step_switches_all_of_it_off():
    changes = run(SCRIPT, off=["tidy (edited)"]).dashboard["changes"]
    assert [change["off"] for change in changes] == [False, True, True]


def test_an_edit_in_place_can_be_switched_off():
    script = """
        df = w.load()
        df.loc[df.quantity > 20, "quantity"] = 4
        df = w.change("Mended", df, df)
        w.kpi("Most", w.cleaned(df).quantity.max())
    """
    assert [run(script, off=off).dashboard["kpis"][0]["value"] for off in ([], ["Mended"])] == [4, 40]


def test_a_step_that_later_ones_need_is_named():
    script = """
        df = w.load()
        df = w.change("Filled discounts", df, df.fillna({"discount": 0}))
        df["discount"].astype(int)
    """
    error = run(script, off=["Filled discounts"]).message("error")
    assert error["message"].startswith("The later steps cannot run without “Filled discounts”.")
    assert error["line"] == 4


def test_a_change_without_rows_is_not_listed_but_keeps_its_id():
    outcome = run("""
        df = w.load()
        df = w.change("Removed totals over 9,000", df, df[df.total < 9000])
        df = w.change("Removed totals over 100", df, df[df.total < 100])
        w.cleaned(df)
    """)
    assert outcome.message("result")["changeIds"] == ["Removed totals over", "Removed totals over (2)"]
    assert [change["id"] for change in outcome.dashboard["changes"]] == ["Removed totals over (2)"]


def test_changes_open_onto_their_rows_and_lines():
    outcome, frame = run(SCRIPT), sales()
    repeats, refunds, filled = outcome.rows["changes"]
    assert repeats["positions"] == list(frame.index[frame.duplicated()])
    assert refunds["positions"] == list(frame.index[frame.total < 0])
    assert filled["positions"] == list(frame.index[frame.payment.isna()])
    assert (filled["columns"], filled["before"], filled["after"]) == (["payment"], [[""]] * 7, [["Unknown"]] * 7)
    assert [change["lines"] for change in outcome.dashboard["changes"]] == [[3], [4, 5], [4, 5]]


def test_an_unlisted_change_points_at_its_line():
    script = "df = w.load()\nother = df.total.sum()\ndf = df.dropna()\nw.cleaned(df)"
    assert run(script).dashboard["changes"][0]["lines"] == [4]


def test_changes_to_a_second_table_are_outside_the_rows_used():
    dashboard = run("""
        shops = w.load("shops")
        shops = w.change("Kept one row a shop", shops, shops.drop_duplicates("shop"))
        df = w.load()
        w.cleaned(w.change("Matched shops", df, df.merge(shops)))
    """).dashboard
    assert [(change.get("table"), change["rows"]) for change in dashboard["changes"]] == [("shops", 1), (None, 137)]
    assert dashboard["rowsUsed"] == 603 - 137


@pytest.mark.parametrize(("off", "rows"), [([], 601), (["overlap"], 603)])
def test_changes_that_come_with_the_table(off, rows):
    listed = [{"id": "overlap", "step": "Left out rows in both files", "kind": "removed", "positions": [0, 5]}]
    script = "df = w.load()\nw.kpi('Again', len(w.load()))\nw.cleaned(df)"
    outcome = run(script, {"sales": sales()}, off=off, listed=listed)
    assert outcome.changes == [("script", "removed", 2)]
    assert outcome.dashboard["rowsUsed"] == outcome.dashboard["kpis"][0]["value"] == rows
    assert outcome.rows["changes"][0]["positions"] == [0, 5]


STEPS = [
    "df.dropna(subset=['payment'], ignore_index={flag})",
    "df[df.total > {number}]",
    "df.query('quantity != {number}')",
    "df.drop_duplicates(['date', 'shop', 'product'], ignore_index={flag})",
    "df.sample(frac=0.9, random_state={number}, ignore_index={flag})",
    "df.sort_values(['price', 'shop'], ignore_index={flag})",
    "df.iloc[{number}:].reset_index(drop=True)",
    "df.fillna({{'discount': 0, 'payment': 'Unknown'}})",
    "df.assign(quantity=df.quantity.clip(upper={number}))",
    "df.assign(shop=df.shop.replace('Station', 'Pier'))",
    "df.assign(extra{turn}=df.total * {number})",
    "df.merge(pd.DataFrame({{'member': [True, True, {flag}]}}), on='member')",
    "pd.concat([df, df.tail({number})], ignore_index=True)",
    "df.set_index('date').sort_index().reset_index()",
    "df.set_axis(range(len(df)))",
]


def expected(frames, columns):
    """Follows rows by a column of their positions, which the audited script does not have."""
    before, after = (frame.groupby("position").size().reindex(range(603), fill_value=0) for frame in frames)
    old, new = (frame.drop_duplicates("position").set_index("position")[columns] for frame in frames)
    both = old.index.intersection(new.index)
    is_edited = ((old.loc[both] != new.loc[both]) & ~(old.loc[both].isna() & new.loc[both].isna())).any(axis=1)
    counts = {
        "removed": (before - after).clip(lower=0).sum(),
        "added": (after - before).clip(lower=0).sum(),
        "edited": before.combine(after, min)[is_edited.index[is_edited]].sum(),
    }
    return [(kind, rows) for kind, rows in counts.items() if rows]


@pytest.mark.parametrize("seed", range(25))
def test_random_cleaning_steps_reconcile(seed):
    choose, columns = random.Random(seed), list(sales().columns)
    script, wanted = ["df = w.load()"], []
    shadow = {"pd": pd, "df": sales().assign(position=range(603))}
    for turn in range(6):
        step = choose.choice(STEPS).format(turn=turn, flag=choose.random() < 0.5, number=choose.randint(1, 4))
        is_listed = choose.random() < 0.5
        # Each unlisted step is followed by a checkpoint, so that its own count is known.
        script.append(f"df = w.change('Step', df, {step}, id='{turn}')" if is_listed else f"df = w.cleaned({step})")
        before, shadow["df"] = shadow["df"], eval(step, shadow)
        wanted += [("script" if is_listed else "audit", *found) for found in expected((before, shadow["df"]), columns)]
    outcome = run("\n".join([*script, "w.cleaned(df)"]))
    assert outcome.changes == wanted
    assert outcome.dashboard["rowsUsed"] == len(shadow["df"])


def test_text_that_is_kept_on_disk_can_be_edited_like_any_other(monkeypatch):
    monkeypatch.setattr("workings._rows.table.MOST_TEXT_IN_MEMORY", 0)
    outcome = run("""
        sales = w.load()
        sales.loc[sales.payment.isna(), "payment"] = "Unknown"
        sales = w.change("Labelled", sales, sales)
        w.cleaned(sales)
    """)
    assert outcome.changes == [("script", "edited", 7)]
