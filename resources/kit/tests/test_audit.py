"""To add a case, add a script to careless.toml or honest.toml in scripts/."""

import tomllib
from pathlib import Path

import pytest
from harness import run, sample

from workings._audit.uncleaned import UNNAMED


def cases(kind, only=lambda name, case: True):
    found = {}
    for file, is_on_sample in ((kind, False), (f"{kind}-from-the-manual", True)):
        table = tomllib.loads((Path(__file__).parent / "scripts" / f"{file}.toml").read_text(encoding="utf-8"))
        found |= {
            f"{file}:{name}": case | {"is_on_sample": is_on_sample} for name, case in table.items() if only(name, case)
        }
    return pytest.mark.parametrize("case", found.values(), ids=found.keys())


def check(case):
    tables = {"cafe-sales": sample()} if case["is_on_sample"] else None
    outcome = run(case["script"], tables, question=case.get("question"))
    if "error" in case:
        assert case["error"] in outcome.message("error")["message"]
        return
    dashboard = outcome.dashboard
    assert [[kind, rows] for by, kind, rows in outcome.changes if by == "audit"] == case.get("audit", [])
    assert [number["text"] for number in dashboard["unverified"]] == case.get("typed", [])
    if "note" in case:
        assert any(case["note"] in note for note in dashboard["notes"]), dashboard["notes"]
    else:
        assert dashboard["notes"] in ([], [UNNAMED])
    net = {"removed": -1, "added": 1}
    counted = [change for change in dashboard["changes"] if "table" not in change]
    assert dashboard["rowsUsed"] == dashboard["rowsTotal"] + sum(net.get(c["kind"], 0) * c["rows"] for c in counted)


@cases("careless")
def test_a_careless_script_is_caught(case):
    assert case.keys() & {"audit", "typed", "note", "error"}
    check(case)


@cases("careless", only=lambda name, case: "note" in case and "numpy" not in name)
def test_the_notes_are_the_same_on_a_table_too_large_to_keep_copies_of(case, monkeypatch):
    monkeypatch.setattr("workings._script.watch._LARGE", 0)
    check(case)


@cases("honest")
def test_an_honest_script_raises_nothing(case):
    assert not case.keys() & {"audit", "typed", "error"}
    check(case)
