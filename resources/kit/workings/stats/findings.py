"""Searches a table for patterns, and keeps those that chance does not explain, ranked by how much they matter."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from . import text
from .cleaning import swaying
from .measure import Measure
from .patterns import associations, concentration, course, differences, lately, rhythm
from .patterns.study import Evidence, Study
from .view import View

Confidence = Literal["high", "medium", "low"]

_MOST_FINDINGS = 7
_MOST_ALIKE = 2
_MOST_OF_A_KIND = 3
# A finding that concerns less of the table than this is on the side.
_ASIDE, _MOST_ASIDE = 0.35, 3
_MOST_CHARTS = 3
_FEWEST_ROWS = 8
_NOTHING = "No trend or other pattern stands out beyond chance."


@dataclass(frozen=True)
class Finding:
    """Publish it with `w.finding(finding.text, finding.confidence)`."""

    kind: str
    text: str
    confidence: Confidence
    view: View | None = None
    """A chart of it, for the few that matter most."""
    brief: str = ""
    """Its words in an answer. Empty if it does not belong in one."""


def findings(
    rows: pd.DataFrame,
    measures: Sequence[Measure],
    *,
    time: str | None = None,
    groups: Sequence[str] = (),
    related: Sequence[Sequence[str]] = (),
    averages: bool = True,
) -> list[Finding]:
    """What stands out, most important first. If nothing does, the first finding says so.

    The first measure is the one that the table is about. `related` lists sets of columns that follow from each other,
    such as a total and its quantity, whose links are no news. Without `averages`, groups are not compared row by row.
    """
    if len(rows) < _FEWEST_ROWS:
        return [Finding("nothing", "There are too few rows to tell a pattern from chance.", "low")]
    measures = [measure.dated() for measure in measures]
    main = measures[0]
    wild = swaying(rows, main) if main.how == "mean" else rows.iloc[:0]
    study = Study(rows.drop(wild.index) if len(wild) else rows, measures, time, groups, related)
    searches = [search for search in _searches(study) if averages or search is not differences.differences]
    if not searches:
        return [Finding("nothing", "There are no dates, groups or pairs of numbers in which to seek a pattern.", "low")]
    judged = [
        (one, level) for search in searches for one in search(study) if (level := _confidence(one, len(searches)))
    ]
    judged.sort(key=lambda pair: (pair[1] != "low", _matter(pair[0])), reverse=True)

    found = list(_chosen(judged))
    if not found or found[0].confidence == "low":
        found.insert(0, Finding("nothing", _NOTHING, "low", brief=_NOTHING))
    if len(wild):
        values = text.listing(wild[str(main.column)])
        note = f"The search for patterns left out {text.count(len(wild))} with extreme values ({values})."
        found.append(Finding("extreme", note, "low"))
    return found


def _chosen(judged: list[tuple[Evidence, Confidence]]) -> Iterator[Finding]:
    """The first few, with no more than a few alike, and none too many on the side."""
    seen: Counter[object] = Counter()
    for evidence, confidence in judged:
        aside = evidence.reach < _ASIDE
        limits: dict[object, int] = {(evidence.kind, evidence.about): _MOST_ALIKE, evidence.kind: _MOST_OF_A_KIND}
        limits |= {} if evidence.always else {"all": _MOST_FINDINGS} | ({"aside": _MOST_ASIDE} if aside else {})
        if any(seen[key] >= most for key, most in limits.items()):
            continue
        seen.update(limits.keys())
        charts: dict[object, int] = {"charts": 1 if aside else _MOST_CHARTS, ("chart", evidence.about): 1}
        view = None
        if evidence.chart and confidence != "low" and all(seen[key] < most for key, most in charts.items()):
            seen.update(charts.keys())
            view = evidence.chart()
        doubt = " This could be chance." * (confidence == "low" and not evidence.always)
        brief = "" if confidence == "low" or (aside and seen["all"] > 1) else evidence.brief or evidence.text
        yield Finding(evidence.kind, evidence.text + doubt, confidence, view, brief)


def _searches(study: Study) -> list[Callable[[Study], Iterator[Evidence]]]:
    """Those that this table allows. They share the allowance for chance."""
    dated, grouped = study.timeline is not None, bool(study.groupings)
    allowed = {
        course.overall: dated,
        course.by_month_name: not dated and any(map(course.names_months, study.groupings)),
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
    if p < 0.015 and evidence.strength >= 0.5:
        return "medium"
    return "low" if evidence.always or (p < 0.1 and evidence.strength >= 0.5) else None


def _matter(evidence: Evidence) -> float:
    """Size counts for less and less, so that a huge effect in a corner does not outrank a clear one in the whole."""
    return evidence.reach * evidence.strength / (evidence.strength + 2)
