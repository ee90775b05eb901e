"""The ledger's entries as the dashboard lists them."""

import re
from typing import Any

from .cells import unused_name
from .ledger import Entry
from .lineage import NOWHERE

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_NAMED_COLUMNS = 4


def change_id(text: str) -> str:
    """Without its numbers, so that it is the same on next month's file."""
    return " ".join(_NUMBER.sub("", text).split()) or "change"


def part_id(step_id: str, kind: str) -> str:
    """The id of a step's second or third entry, when one step both removes and edits, say."""
    return f"{step_id} ({kind})"


def listed(entries: list[Entry]) -> list[tuple[Entry, dict[str, Any]]]:
    """The entries that touched a row, each with its `Change`."""
    changes: dict[str, tuple[Entry, dict[str, Any]]] = {}
    for entry in entries:
        if not len(entry.positions):
            continue
        step = entry.step
        if step is None:
            text = _unlisted(entry)
            name = unused_name(change_id(text), changes)
        else:
            text, name = step.text, part_id(step.id, entry.kind) if step.id in changes else step.id
        change = {
            "id": name,
            "step": text,
            "rows": len(entry.positions),
            "kind": entry.kind,
            "listedBy": "audit" if step is None else "script",
            "off": step is not None and step.off,
            "lines": entry.lines,
        }
        if entry.table.order:
            change["table"] = entry.table.name
        changes[name] = (entry, change)
    return list(changes.values())


def _unlisted(entry: Entry) -> str:
    if entry.edit is not None:
        names = list(entry.edit.after)
        more = " and other columns" if len(names) > _NAMED_COLUMNS else ""
        return f"Changed values in {', '.join(names[:_NAMED_COLUMNS])}{more} without listing it"
    if entry.kind == "removed":
        return "Left out rows without listing them"
    if (entry.positions == NOWHERE).any():
        return "Added rows without listing them"
    return "Counted rows more than once without listing it"
