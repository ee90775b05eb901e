"""A total that rests on a few of many groups."""

from collections.abc import Iterator

import numpy as np

from .. import text
from ..serial import p_of_t
from .study import Evidence, Study

_FEWEST_GROUPS = 5


def concentration(study: Study) -> Iterator[Evidence]:
    measure = study.main
    if not measure.adds_up:
        return
    amounts = study.values(measure.column) if measure.column else np.ones(len(study.rows), np.float32)
    groupings = [grouping for grouping in study.groupings if len(grouping.values) >= _FEWEST_GROUPS]
    for grouping in groupings:
        (_, [totals], [[squares]]), count = grouping.totals(amounts), len(grouping.values)
        order = np.argsort(-totals, kind="stable")
        if totals.sum() <= 0 or totals[totals < 0].sum() < -0.05 * totals.sum():
            continue
        shares = totals[order].cumsum() / totals.sum()
        few = 1 if shares[0] >= 0.4 else int(np.searchsorted(shares, 0.5)) + 1
        # The group's own rows set its margin, so that one huge row is not taken for a pattern.
        leader = order[0]
        p = p_of_t((totals[leader] - totals.mean()) / np.sqrt(squares[leader]), grouping.sizes[leader] - 1)
        names = text.listing((grouping.name(code) for code in order[:few]), most=4)
        share = f"{text.percent(shares[few - 1])} of {measure.whole_name}"
        things = text.things(grouping.column)
        sentence = f"{few:,} of the {count:,} {things} account for {share}: {names}."
        if few == 1:
            sentence = f"{text.sentence_case(names)} alone accounts for {share}, among {count:,} {things}."
        strength = (shares[few - 1] / (few / count) - 1) / 2.5
        if strength >= 0.5 and text.value_name(grouping.values[leader]) != text.BLANK:
            yield Evidence("concentration", sentence, p * count * len(groupings), strength, reach=0.5)
