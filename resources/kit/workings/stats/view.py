"""A chart that is ready to publish, with the words that go with it."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

MOST_POINTS = 200
MOST_SERIES = 8


@dataclass(frozen=True)
class View:
    """Publish it with `w.chart(view.title, view.values, **view.options)`.

    `title` states the takeaway, and `sentence` gives the figures, for an answer. Both are computed from `values`.
    """

    title: str
    sentence: str
    values: pd.Series | pd.DataFrame
    options: dict[str, Any] = field(default_factory=dict)


def joined(*notes: str | None) -> str | None:
    return " ".join(note for note in notes if note) or None
