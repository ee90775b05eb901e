"""Everything that a script has published."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, Literal

from .._errors import KitError
from .._rows.book import Rows
from .._rows.lineage import plain_name
from .._script.site import Site
from .drawing import Drawing
from .points import Points

Place = Literal["answer", "kpi", "chart", "finding"]

# Python formats a NaN as "nan". "NaN" is how people write of one, unless it stands alone or has a unit.
# An open band, such as (5, inf], is a label.
_NO_NUMBER = re.compile(
    r"[-+]?(?:(?:[$€£¥₹]|\b[A-Z]{3})[-+]?|(?<!\w))"
    r"(?:nan|inf(?![])]|, -?[\d.]+[])])|NaT|<NA>)(?:%|(?:[xkKMhg]|k[gm]|pp|bn)?(?!\w))"
    r"|^NaN$|[$€£¥₹]NaN|NaN%"
)
_NOT_AVAILABLE = "(not available)"


@dataclass(eq=False)
class Figure:
    place: Place
    site: Site
    rows: Rows | None
    item: int | None
    holds: bool | None = None
    name: str = ""
    """How a note refers to it."""
    body: dict[str, Any] = field(default_factory=dict)
    texts: list[str] = field(default_factory=list)
    values: list[Any] = field(default_factory=list)
    drawing: Drawing | None = None
    points: Points | None = None

    def source(self) -> dict[str, Any]:
        return {"rows": None if self.rows is None else len(self.rows), "item": self.item, "lines": self.site.lines}

    def published(self) -> dict[str, Any]:
        return self.body | self.source()


class Board:
    def __init__(self, on_chart: Callable[[dict[str, Any]], None]) -> None:
        self.figures: list[Figure] = []
        self.caveats: list[str] = []
        self.assumptions: list[str] = []
        self.notes: list[str] = []
        self._answered: set[int] = set()
        self._shortfalls: dict[int, tuple[str, str]] = {}
        self._on_chart = on_chart

    def at(self, place: Place) -> list[Figure]:
        return [figure for figure in self.figures if figure.place == place]

    def kpi(self, figure: Figure, label: str, value: float | str | None, details: dict[str, Any]) -> None:
        figure.name = label
        if value is None or (isinstance(value, str) and _NO_NUMBER.search(value)):
            self._withhold(figure, f"“{label}” is not shown: this data gives no number for it.")
            return
        label = readable(label)
        details["compare"] = details["compare"] and readable(details["compare"])
        figure.body = {"label": label, "value": value} | _stated(details)
        figure.texts = [label, details["compare"] or "", value if isinstance(value, str) else ""]
        figure.values = [number for number in (value, details["change"]) if isinstance(number, int | float)]
        self._add(figure)

    def chart(self, figure: Figure, title: str, drawing: Drawing, details: dict[str, Any]) -> None:
        figure.name, figure.drawing, figure.values = title, drawing, drawing.values()
        if not figure.values:
            self._withhold(figure, f"The chart “{readable(title)}” is not shown: this data gives it no values.")
            return
        figure.texts = [title, details["note"] or ""]
        body = _chart_body(drawing, details, figure.rows)
        if figure.holds is False or _NO_NUMBER.search(title):
            subject = body.get("yLabel") or ", ".join(series["name"] for series in drawing.series)
            title = " by ".join(filter(None, [subject, body.get("xLabel")]))
            self.notes.append(f"The chart “{title}” lost its headline, which does not hold for this data.")
            figure.name = figure.texts[0] = title
        figure.body = {"title": title} | body
        self._add(figure)
        self._on_chart(figure.published())

    def finding(self, figure: Figure, text: str, confidence: str) -> None:
        if figure.holds is False or _NO_NUMBER.search(text):
            line = f" (line {figure.site.line} of the script)" if figure.site.line else ""
            self._withhold(figure, f"A finding{line} is not shown: it does not hold for this data.")
            return
        figure.name, figure.texts, figure.body = text, [text], {"text": text, "confidence": confidence}
        self._add(figure)

    def answer(self, figure: Figure, text: str) -> None:
        """A later answer takes the place of an earlier one."""
        if figure.holds is False:
            text = "The answer that this analysis gave does not hold for this data. Its figures are up to date."
        text = readable(text)
        figure.name, figure.texts, figure.body = text, [text], {"text": text}
        self.figures = [other for other in self.figures if other.place != "answer"]
        self._add(figure)

    def tick(self, item: int | None) -> None:
        if item is not None:
            self._answered.add(item)

    def fall_short(self, item: int, tick: Literal["partly", "cannot"], why: str) -> None:
        self._shortfalls[item] = (tick, why)

    def ticks(self) -> list[dict[str, Any]]:
        ticks = []
        for item in sorted(self._answered | self._shortfalls.keys()):
            tick, note = self._shortfalls.get(item, ("answered", None))
            ticks.append({"item": item, "tick": "partly" if note and item in self._answered else tick, "note": note})
        return ticks

    def dashboard(self) -> dict[str, Any]:
        answer = next(iter(self.at("answer")), None)
        return {
            "answer": answer.body["text"] if answer else "",
            "answerSource": answer.source() if answer else {},
            "kpis": [figure.published() for figure in self.at("kpi")],
            "charts": [figure.published() for figure in self.at("chart")],
            "findings": [figure.published() for figure in self.at("finding")],
            "caveats": self.caveats,
            "assumptions": self.assumptions,
            "notes": list(dict.fromkeys(self.notes)),
        }

    def _add(self, figure: Figure) -> None:
        self.figures.append(figure)
        self.tick(figure.item)

    def _withhold(self, figure: Figure, note: str) -> None:
        self.notes.append(note)
        if figure.item is not None:
            self._shortfalls.setdefault(figure.item, ("cannot", note))


def readable(text: object) -> str:
    """With words in the place of a NaN or an infinity that was formatted into it."""
    return _NO_NUMBER.sub(_NOT_AVAILABLE, str(text))


def plan_item(item: object) -> int:
    if not isinstance(item, Integral) or int(item) < 1:
        raise KitError(f"item is the number of a line of the plan, counted from 1, not {item!r}.")
    return int(item)


def _stated(details: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in details.items() if value is not None}


def _chart_body(drawing: Drawing, details: dict[str, Any], rows: Rows | None) -> dict[str, Any]:
    formats = details["format"]
    for series in drawing.series:
        series["name"] = series["name"] or details["yLabel"] or "Value"
        if isinstance(formats, Mapping) and series["name"] in formats:
            series["format"] = str(formats[series["name"]])
    note = readable(details["note"]) if details["note"] else None if rows is None else f"n = {len(rows):,}"
    unplaced = "Blanks are not drawn" if drawing.has_unplaced else None
    x_name, y_name = plain_name(drawing.x_name), plain_name(drawing.y_name)
    return _stated(
        {
            "type": drawing.form,
            "axis": drawing.axis,
            "series": drawing.series,
            "stacked": bool(details["stacked"]),
            "note": " · ".join(filter(None, [note, unplaced])) or None,
            "format": None if formats is None or isinstance(formats, Mapping) else str(formats),
            "xLabel": details["xLabel"] or (None if x_name is None else str(x_name)),
            "yLabel": details["yLabel"] or (None if y_name is None else str(y_name)),
        }
    )
