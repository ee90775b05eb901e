"""Traces what was typed into a script: to what it publishes, and to where it is put to work on the data."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from .._script.script import Script
from .._script.syntax import arguments, method, receiver
from .numbers import numbers_in_template

# Calls that hand on what they are given, by their last name.
_CARRIERS = frozenset(
    "str repr float int abs format list tuple set dict zip sorted reversed enumerate next iter Decimal "  # noqa: SIM905
    "Series DataFrame array asarray concat from_dict from_records float64 int64 OrderedDict SimpleNamespace "
    "join format_map append extend insert update add setdefault dedent dumps".split()
)
# Calls that work on the data with what they are given, and may also hand it on.
_FALLBACKS = ("get", "max", "min", "map", "replace", "fillna")
_NOT_VALUES = ("index", "columns", "name", "dtype", "axis", "keys", "key", "start", "indent")
_COUNTING = ("head", "tail", "nlargest", "nsmallest", "rolling", "shift", "diff", "pct_change", "sample", "most_common")
_NOT_SETTINGS = ("axis", "ddof", "level", "random_state", "decimals", "precision", "fill_value")
_ARITHMETIC = ast.Add | ast.Sub | ast.Mult | ast.Div | ast.FloorDiv


@dataclass
class Use:
    """A typed number at work on the data: as a `threshold`, a `count` of rows or groups, or a `factor`."""

    kind: Literal["threshold", "count", "factor"]
    value: float
    written: set[ast.AST]
    """The literals that it was made of."""
    on_many: bool
    """It met many rows or groups, and not one figure already worked out."""
    at: ast.AST


class Literals:
    def __init__(self, script: Script) -> None:
        self._flow, self._watch = script.flow, script.watch

    def reaching(self, nodes: Iterable[ast.expr]) -> list[ast.expr]:
        """The typed expressions whose values may come through to `nodes` unchanged."""
        found, visited, waiting = [], set(), list(nodes)
        while waiting:
            node = waiting.pop()
            if node in visited or self._watch.views(node):
                continue
            visited.add(node)
            if self._flow.is_typed(node):
                found.append(node)
            else:
                waiting += self._carried(node)
        return found

    def held(self, node: ast.expr) -> list[float | str]:
        return self._watch.literals(node)

    def fixed_words(self, nodes: Iterable[ast.expr]) -> list[str]:
        """The typed texts that come through to `nodes` with no test to choose them."""
        typed = (node for node in self.reaching(nodes) if node not in self._flow.conditional)
        return [value for node in typed for value in self.held(node) if isinstance(value, str)]

    def written(self, node: ast.expr) -> set[ast.AST]:
        return {part for part in self._flow.behind([node])[0] if isinstance(part, ast.Constant)}

    @cached_property
    def uses(self) -> list[Use]:
        checks = {part for node in self._flow.nodes if isinstance(node, ast.Assert) for part in ast.walk(node)}
        working = (node for node in self._flow.nodes if node not in checks and not self._flow.is_typed(node))
        loops = (node for node in self._flow.nodes if isinstance(node, ast.For | ast.comprehension))
        ranges = (loop.iter for loop in loops if self._flow.callee(loop.iter) == "range")
        repeats = (use for call in ranges for use in self._put_to_work("count", getattr(call, "args", ()), call))
        return [*repeats, *(use for node in working for use in self._uses(node))]

    @cached_property
    def numbers(self) -> list[ast.Constant]:
        """Every number written in the script, but for those that only check a result or order rows."""
        aside = (node for node in self._flow.nodes if isinstance(node, ast.Assert | ast.Compare | ast.Slice))
        skipped = {part for node in aside for part in ast.walk(node)}
        constants = (node for node in self._flow.nodes if isinstance(node, ast.Constant) and node not in skipped)
        return [node for node in constants if type(node.value) in (int, float)]

    def _carried(self, node: ast.expr) -> list[ast.expr]:
        match node:
            case ast.Name():
                return self._flow.values(node)
            case ast.JoinedStr(values=parts) | ast.BoolOp(values=parts) | ast.Dict(values=parts):
                return parts
            case ast.List(elts=parts) | ast.Tuple(elts=parts) | ast.Set(elts=parts):
                return parts
            case ast.FormattedValue(value=part) | ast.Starred(value=part) | ast.NamedExpr(value=part):
                return [part]
            case ast.ListComp(elt=part) | ast.GeneratorExp(elt=part) | ast.DictComp(value=part):
                return [part]
            case ast.Attribute(value=part) | ast.Subscript(value=part) | ast.UnaryOp(operand=part):
                return [part]
            case ast.IfExp():
                return [node.body, node.orelse]
            case ast.BinOp(op=ast.Add() | ast.Mod()):
                return [side for side in (node.left, node.right) if not self._is_small(side) or _formats(node)]
            case ast.Call():
                return self._carried_by_call(node)
        return []

    def _carried_by_call(self, call: ast.Call) -> list[ast.expr]:
        name, owner = self._name(call), receiver(call)
        carried = self._flow.results(call) + ([] if owner is None or self._flow.callee(call) else [owner])
        if name in ("round", "enumerate", "format") and self._flow.callee(call):
            return call.args[:1]
        if name in ("insert", "get", "replace"):
            return carried + call.args[1:]
        is_own_class = not name and not self._flow.functions(call.func)
        return carried + (
            arguments(call, but=_NOT_VALUES) if name in _CARRIERS or name in _FALLBACKS or is_own_class else []
        )

    def _name(self, call: ast.Call) -> str:
        return method(call) or self._flow.callee(call).rpartition(".")[2]

    def _is_small(self, node: ast.expr) -> bool:
        """`count + 2` is 2 whenever nothing was counted."""
        return self._flow.is_typed(node) and all(isinstance(n, float) and abs(n) < 10 for n in self.held(node))

    def _uses(self, node: ast.AST) -> Iterator[Use]:
        match node:
            case ast.Compare():
                yield from self._put_to_work("threshold", [node.left, *node.comparators], node)
            case ast.BinOp(op=op) if isinstance(op, _ARITHMETIC):
                sides = [side for side in (node.left, node.right) if not self._may_be_text(side)]
                yield from self._put_to_work("factor", sides, node)
            case ast.Subscript(slice=key):
                for part in key.elts if isinstance(key, ast.Tuple) else [key]:
                    if isinstance(part, ast.Slice):
                        yield from self._put_to_work("count", filter(None, (part.lower, part.upper)), node)
                    elif not _by_place(node):
                        yield from self._put_to_work("count", [part], node, texts=False)
            case ast.Call() if self._works_on_data(node):
                given = arguments(node, but=_NOT_SETTINGS) + self._flow.query_names(node)
                # A model's settings are put to work when it is fitted.
                given += filter(None, [receiver(node)] if (method(node) or "").startswith("fit") else [])
                yield from self._put_to_work("count" if method(node) in _COUNTING else "threshold", given, node)

    def _works_on_data(self, call: ast.Call) -> bool:
        name = self._name(call)
        is_wording = name == "replace" and not self._watch.views(call)
        is_output = self._flow.is_kit_call(call) or is_wording or name in ("print", "write", "round")
        return bool(name) and not is_output and name not in _CARRIERS

    def _may_be_text(self, node: ast.expr) -> bool:
        return any(isinstance(value, str) for typed in self.reaching([node]) for value in self.held(typed))

    def _put_to_work(
        self, kind: Literal["threshold", "count", "factor"], nodes: Iterable[ast.expr], at: ast.AST, texts: bool = True
    ) -> Iterator[Use]:
        seen, source = self._watch.of(at), self._watch.of(receiver(at) or at)
        on_many = seen is None or any(self._watch.views(part) for part in (at, receiver(at) or at))
        if seen and kind != "factor" and not is_fallback(at):
            on_many |= seen.is_many or seen.times > 1 or bool(source and source.is_many)
        for typed in self.reaching(nodes):
            written = self.written(typed)
            # `pd.Timedelta(days=30)` and `range(5)` put to work a number that their value does not show.
            for literal in {*self.held(typed), *(getattr(part, "value", None) for part in written)}:
                if isinstance(literal, str) and texts:
                    values = [value for number in numbers_in_template(literal) for value in number.meanings()]
                else:
                    values = [literal] if isinstance(literal, int | float) else []
                yield from (Use(kind, abs(value), written, on_many, at) for value in values)


def is_fallback(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and (method(node) or getattr(node.func, "id", "")) in _FALLBACKS


def _formats(node: ast.BinOp) -> bool:
    return isinstance(node.op, ast.Mod) and isinstance(node.left, ast.Constant) and isinstance(node.left.value, str)


def _by_place(node: ast.Subscript) -> bool:
    """`ranking.iloc[2]` looks nothing up by the label 2."""
    return isinstance(node.value, ast.Attribute) and node.value.attr in ("iloc", "iat", "index", "values", "shape")
