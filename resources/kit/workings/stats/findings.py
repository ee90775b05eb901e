"""Searches a table for patterns, and keeps those that chance does not explain, ranked by how much they matter."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from .measure import Measure
from .patterns import associations, concentration, course, differences, lately, rhythm
from .patterns.study import Evidence, Study
from .view import View

Confidence = Literal["high", "medium", "low"]

_MOST_FINDINGS = 7
_MOST_ALIKE = 2
_MOST_CHARTS = 3
_FEWEST_ROWS = 8


@dataclass(frozen=True)
class Finding:
    """Publish it with `w.finding(finding.text, finding.confidence)`."""

    kind: str
    text: str
    confidence: Confidence
    view: View | None = None
    """A chart of it, for the few that matter most."""


def findings(
    rows: pd.DataFrame,
    measures: Sequence[Measure],
    *,
    time: str | None = None,
    groups: Sequence[str] = (),
    related: Sequence[Sequence[str]] = (),
) -> list[Finding]:
    """What stands out, most important first. If nothing does, the first finding says so.

    The first measure is the one that the table is about. `related` lists sets of columns that follow from each other,
    such as a total and its quantity, whose links are no news.
    """
    if len(rows) < _FEWEST_ROWS:
        return [Finding("nothing", "There are too few rows to tell a pattern from chance.", "low")]
    study = Study(rows, measures, time, groups, related)
    searches = _searches(study)
    judged = [(one, _confidence(one, len(searches))) for search in searches for one in search(study)]
    judged.sort(key=lambda pair: (pair[1] in ("high", "medium"), _matter(pair[0])), reverse=True)

    found: list[Finding] = []
    alike: Counter[tuple[str, ...]] = Counter()
    charted: set[tuple[str, ...]] = set()
    for evidence, confidence in judged:
        likeness = (evidence.kind, *evidence.about)
        if confidence is None or alike[likeness] >= _MOST_ALIKE or len(found) >= _MOST_FINDINGS + evidence.always:
            continue
        alike[likeness] += 1
        view = None
        if evidence.chart and confidence != "low" and evidence.about not in charted and len(charted) < _MOST_CHARTS:
            charted.add(evidence.about)
            view = evidence.chart()
        found.append(Finding(evidence.kind, evidence.text, confidence, view))
    if not found or found[0].confidence == "low":
        found.insert(0, Finding("nothing", "Nothing stands out beyond what chance could produce.", "low"))
    return found


def _searches(study: Study) -> list[Callable[[Study], Iterator[Evidence]]]:
    """Those that this table allows. They share the allowance for chance."""
    dated, grouped = study.timeline is not None, bool(study.groupings)
    allowed = {
        course.overall: dated,
        course.segments: dated and grouped,
        rhythm.rhythms: bool(rhythm.cycles(study)),
        lately.change: dated,
        differences.differences: grouped and bool(study.numbers),
        associations.associations: len(study.numbers) > 1,
        concentration.concentration: grouped and study.main.adds_up,
    }
    return [search for search, is_allowed in allowed.items() if is_allowed]


def _confidence(evidence: Evidence, searches: int) -> Confidence | None:
    """From the effect's size and its p-value, which Bonferroni's rule corrects for everything that was tried."""
    p = evidence.p * searches
    if p < 0.001 and evidence.strength >= 1 and not evidence.unconfirmed:
        return "high"
    if p < 0.03 and evidence.strength >= 0.5:
        return "medium"
    return "low" if evidence.always or (p < 0.1 and evidence.strength >= 0.5) else None


def _matter(evidence: Evidence) -> float:
    """Size counts for less and less, so that a huge effect in a corner does not outrank a clear one in the whole."""
    return evidence.reach * evidence.strength / (evidence.strength + 2)
