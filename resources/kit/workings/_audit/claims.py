"""Claims in fixed words, which next month's file may no longer bear out."""

import ast
import re

from .._figures.board import Figure
from .._rows.table import Table
from .._script.flow import Flow
from .._script.syntax import arguments, method
from .literals import Literals
from .typed import published_arguments

_SHORTEST_NAME = 3
# "Sales by month" names a subject. These words say something of it.
_CLAIMING = re.compile(
    r"\b(?:gr[oe]ws?|r[io]ses?|f[ae]lls?|drop(?:s|ped)|declin(?:es|ed)|(?:in|de)creas(?:es|ed)|peak(?:s|ed)?"
    r"|leads?|led|dominates?|outsells?|beats?"
    r"|(?:is|are|was|were) (?:the |much |far )?(?:\w+(?:er|est)|most|more|less|up|down|flat)"
    r"|(?:sells?|sold|spends?|spent|ha(?:s|ve|d)) (?:the )?(?:most|least|best|more|less|\w+est))\b"
)


def unchecked_claims(flow: Flow, literals: Literals, tables: list[Table], figures: list[Figure]) -> list[str]:
    """The sentences that would read the same whatever the data, or that type a name which no code picked out."""
    categories = {name for table in tables for names in table.categories.values() for name in names}
    found = []
    for figure in figures:
        if figure.place == "kpi" or figure.holds is not None:
            continue
        sentence, given = figure.texts[0], published_arguments(figure)[:1]
        words = literals.fixed_words(given)
        names = [n for n in categories if len(n) >= _SHORTEST_NAME and _is_in(n, words) and _is_in(n, [sentence])]
        is_fixed, is_claiming = sentence in words, any(map(_CLAIMING.search, words))
        if (
            (is_fixed and figure.place == "finding")
            or (is_claiming and (is_fixed or names))
            or not all(_is_picked_out(name, flow, figure) for name in names)
        ):
            found.append(sentence)
    return list(dict.fromkeys(found))


def _is_picked_out(name: str, flow: Flow, figure: Figure) -> bool:
    """Whether the figure's code selects by this name, as `by_shop["Station"]` or a query does."""
    labels = {given for call in figure.site.calls for given in arguments(call)}
    for node in flow.behind(published_arguments(figure))[0]:
        if node not in labels and name in (getattr(node, "attr", None), isinstance(node, ast.Constant) and node.value):
            return True
        if isinstance(node, ast.Call) and method(node) in ("query", "eval") and _is_in(name, [ast.unparse(node)]):
            return True
    return False


def _is_in(name: str, texts: list[str]) -> bool:
    return any(name in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) for text in texts)
