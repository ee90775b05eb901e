"""Questions about where a script's values come from, answered without running it."""

import ast
import builtins
from collections.abc import Iterable, Iterator
from functools import cache

from .bindings import Binding, Bindings, Function
from .syntax import arguments, lines_of, method

KIT = "workings"
LEDGER_CALLS = (f"{KIT}.load", f"{KIT}.change", f"{KIT}.cleaned")

# Counting a list of names, asking the time and making room for results give numbers that nobody typed.
_NEVER_TYPED = ("len", "now", "today", "time", "globals", "locals", "vars", "zeros", "empty")


class Flow:
    def __init__(self) -> None:
        self.nodes: list[ast.AST] = []
        self.calls: list[ast.Call] = []
        self.conditional: set[ast.AST] = set()
        """The code that runs only if some test passes."""
        self._bindings = Bindings()
        self._typed: dict[ast.AST, bool] = {}
        self._callers: dict[Function, list[ast.Call]] = {}
        self._handed_on: set[Function] = set()

    def add(self, tree: ast.Module) -> None:
        self._bindings.visit(tree)
        nodes = list(ast.walk(tree))
        calls = [node for node in nodes if isinstance(node, ast.Call)]
        self.nodes += nodes
        self.calls += calls
        self._typed.clear()
        for call in calls:
            for function in self.functions(call.func):
                self._callers.setdefault(function, []).append(call)
        called = {call.func for call in calls}
        for node in nodes:
            if isinstance(node, ast.Name) and node not in called:
                self._handed_on.update(self.functions(node))
            elif isinstance(node, ast.If | ast.IfExp) and "__name__" not in ast.unparse(node.test):
                self.conditional |= set(ast.walk(node)) - {node, *ast.walk(node.test)}

    def reaching(self, name: ast.Name) -> list[Binding]:
        return self._bindings.reaching(name)

    def query_names(self, call: ast.Call) -> list[ast.Name]:
        return self._bindings.query_names.get(call, [])

    def functions(self, node: ast.expr) -> list[Function]:
        """The script's own functions that `node` may name."""
        bindings = self.reaching(node) if isinstance(node, ast.Name) else []
        return [binding.function for binding in bindings if binding.kind == "function" and binding.function]

    def results(self, call: ast.Call) -> list[ast.expr]:
        returns = self._bindings.returns
        name = "" if self.callee(call) else method(call)
        methods = [function for function in returns if getattr(function, "name", "") == name and _is_method(function)]
        return [value for function in self.functions(call.func) + methods for value in returns.get(function, ())]

    def values(self, name: ast.Name) -> list[ast.expr]:
        """The expressions whose value, or part of it, the name may hold."""
        found: list[ast.expr] = []
        for binding in self.reaching(name):
            found += self._given(binding) if binding.kind == "parameter" else filter(None, [binding.value])
        return found

    def dotted(self, node: ast.expr) -> str:
        """The full name of something imported or built in, such as `pandas.Series`. Otherwise empty."""
        if isinstance(node, ast.Attribute):
            owner = self.dotted(node.value)
            return owner and f"{owner}.{node.attr}"
        if not isinstance(node, ast.Name):
            return ""
        if bindings := self.reaching(node):
            return bindings[-1].module or ""
        return node.id if hasattr(builtins, node.id) else ""

    def callee(self, node: ast.AST) -> str:
        return self.dotted(node.func) if isinstance(node, ast.Call) else ""

    def is_kit_call(self, node: ast.AST) -> bool:
        """Statistics are not: they compute."""
        return self.callee(node).rpartition(".")[0] == KIT

    def is_typed(self, node: ast.AST) -> bool:
        """Whether its value is the same whatever the data."""
        if node not in self._typed:
            self._typed[node] = False
            self._typed[node] = self._is_typed(node)
        return self._typed[node]

    def behind(self, nodes: Iterable[ast.AST], past_changes: bool = True) -> tuple[list[ast.AST], list[int]]:
        """The code that `nodes` are computed by, and its lines."""
        found: dict[ast.AST, None] = {}
        lines: set[int] = set()
        waiting = list(nodes)
        while waiting:
            node = waiting.pop()
            if node in found:
                continue
            found[node] = None
            waiting += _children(node)
            if isinstance(node, ast.Call):
                waiting += self.query_names(node)
            for binding in self.reaching(node) if isinstance(node, ast.Name) else ():
                if past_changes or binding.value is None or self.callee(binding.value) not in LEDGER_CALLS:
                    lines.update(binding.lines, *map(lines_of, binding.reads))
                    waiting += binding.reads
                    if binding.kind == "function" and binding.function:
                        waiting.append(binding.function)
        return list(found), sorted(lines)

    def lines_since_last_change(self, tables: list[ast.expr]) -> list[int]:
        """Where these tables were worked on since the ledger last saw them."""
        inline = (line for node in tables if not isinstance(node, ast.Name) for line in lines_of(node))
        return sorted({*self.behind(tables, past_changes=False)[1], *inline})

    def _given(self, parameter: Binding) -> Iterator[ast.expr]:
        assert parameter.function is not None
        signature = parameter.function.args
        names = [arg.arg for arg in signature.posonlyargs + signature.args]
        defaults: dict[str, ast.expr | None] = dict(zip(reversed(names), reversed(signature.defaults), strict=False))
        defaults.update(zip((arg.arg for arg in signature.kwonlyargs), signature.kw_defaults, strict=True))
        callers = self._callers.get(parameter.function, [])
        for call in callers:
            given = defaults | dict(zip(names, call.args, strict=False))
            given |= {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
            value = given.get(parameter.name)
            yield from arguments(call) if value is None else [value]
        if not callers and (default := defaults.get(parameter.name)):
            yield default

    def _is_typed(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Name):
            return not isinstance(node.ctx, ast.Load) or self._name_is_typed(node)
        if isinstance(node, ast.Call):
            name = self.callee(node)
            if name.partition(".")[0] == KIT or name.rpartition(".")[2] in _NEVER_TYPED:
                return False
        return all(map(self.is_typed, ast.iter_child_nodes(node)))

    def _name_is_typed(self, name: ast.Name) -> bool:
        if self.dotted(name):
            return True
        bindings = self.reaching(name)
        if len(bindings) != 1:
            return False
        binding = bindings[0]
        if binding.kind == "function" and binding.function:
            return self._stands_alone(binding.function)
        if binding.kind == "parameter":
            is_known = binding.function in self._callers and binding.function not in self._handed_on
            return is_known and all(map(self.is_typed, self._given(binding)))
        return binding.value is not None and self.is_typed(binding.value) and not _is_blank_form(binding.value)

    def _stands_alone(self, function: Function) -> bool:
        """Whether a function's result depends on nothing but its arguments."""
        own = lines_of(function)
        for node in ast.walk(function):
            if isinstance(node, ast.Call) and self.callee(node).partition(".")[0] == KIT:
                return False
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and not self.dotted(node):
                bindings = self.reaching(node)
                inside = bindings and all(b.function is function or b.lines.start in own for b in bindings)
                if not inside and not self.is_typed(node):
                    return False
        return True


@cache
def _children(node: ast.AST) -> list[ast.AST]:
    """Each call of the kit walks much the same code again."""
    return list(ast.iter_child_nodes(node))


def _is_method(function: Function) -> bool:
    return [arg.arg for arg in function.args.args[:1]] in (["self"], ["cls"])


def _is_blank_form(value: ast.expr) -> bool:
    """A container with no number in it but 0 is there to be filled in, perhaps under another name."""
    parts = list(ast.walk(value))
    if not any(isinstance(part, ast.Dict | ast.List | ast.Set | ast.Call) for part in parts):
        return False
    literals = (part.value for part in parts if isinstance(part, ast.Constant))
    names = (part for part in parts if isinstance(part, ast.Name) and part is not getattr(value, "func", None))
    return not any(literal for literal in literals if isinstance(literal, int | float)) and not any(names)
