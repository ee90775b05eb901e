"""Which assignments can have given each name its value, found by reading the script in order."""

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from .syntax import arguments, lines_of, method, root

Function: TypeAlias = ast.FunctionDef | ast.Lambda
Kind: TypeAlias = Literal["assignment", "part", "update", "parameter", "import", "function"]

_QUERY_VARIABLE = re.compile(r"@([^\W\d]\w*)")


@dataclass(eq=False)
class Binding:
    """A `part` takes some of its value, as in a loop or an unpacking. An `update` changes an object in place."""

    kind: Kind
    name: str
    lines: range = range(0)
    value: ast.expr | None = None
    reads: list[ast.expr] = field(default_factory=list)
    """All that decides it: its value, its keys, and the tests and loops around it."""
    function: Function | None = None
    module: str | None = None


@dataclass(eq=False)
class _Scope:
    outer: "_Scope | None" = None
    function: Function | None = None
    bindings: dict[str, list[Binding]] = field(default_factory=lambda: defaultdict(list))
    shared: set[str] = field(default_factory=set)


class Bindings(ast.NodeVisitor):
    """Visit each piece of code in the order in which it runs."""

    def __init__(self) -> None:
        self.returns: dict[Function, list[ast.expr]] = defaultdict(list)
        self.query_names: dict[ast.Call, list[ast.Name]] = {}
        """The variables that a `query` string names with @."""
        self._live: dict[str, tuple[Binding, ...]] = {}
        self._scope = _Scope()
        self._guards: list[ast.expr] = []
        self._lines = range(0)
        self._made: dict[tuple[ast.AST, str], Binding] = {}
        self._seen: dict[ast.Name, tuple[_Scope, dict[Binding, None]]] = {}
        self._from_functions: dict[str, list[Binding]] = defaultdict(list)
        self._updaters: set[Function] = set()

    def reaching(self, name: ast.Name) -> list[Binding]:
        if name not in self._seen:
            return []
        scope, local = self._seen[name]
        found = list(local)
        # A function may run at any time, so it sees every outer binding, and its own writes reach everywhere.
        while not found and scope.outer is not None:
            scope = scope.outer
            found = list(scope.bindings.get(name.id, ()))
        return found + self._from_functions.get(name.id, [])

    def visit(self, node: ast.AST) -> None:
        if isinstance(node, ast.stmt):
            self._lines = lines_of(node)
        super().visit(node)

    def visit_Name(self, node: ast.Name) -> None:
        if isinstance(node.ctx, ast.Load):
            self._seen.setdefault(node, (self._scope, {}))[1].update(dict.fromkeys(self._live.get(node.id, ())))

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> None:
        names = node.names
        if isinstance(node, ast.ImportFrom) and names[0].name == "*":
            names = [ast.alias(name) for name in getattr(sys.modules.get(node.module or ""), "__all__", ())]
        for alias in names:
            name = alias.asname or alias.name.partition(".")[0]
            module = alias.name if alias.asname else name
            if isinstance(node, ast.ImportFrom):
                module = f"{node.module}.{alias.name}"
            self._bind(node, Binding("import", name, module=module))

    visit_ImportFrom = visit_Import

    def visit_Global(self, node: ast.Global | ast.Nonlocal) -> None:
        self._scope.shared.update(node.names)

    visit_Nonlocal = visit_Global

    def visit_Assign(self, node: ast.Assign | ast.AnnAssign | ast.NamedExpr) -> None:
        if node.value is not None:
            self.visit(node.value)
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                self._assign(target, node.value, "assignment")

    visit_AnnAssign = visit_NamedExpr = visit_Assign

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        self.generic_visit(node)
        # Only text is still there to be read once it has been added on.
        self._update(node.target, None if _is_number(node.value) else node.value, [node.value])

    def visit_Expr(self, node: ast.Expr) -> None:
        self.visit(node.value)
        if method(node.value) and isinstance(node.value, ast.Call):
            self._update(node.value, node.value, [])

    def visit_Call(self, node: ast.Call) -> None:
        self.generic_visit(node)
        if method(node) in ("query", "eval") and node.args:
            names = _QUERY_VARIABLE.findall(ast.unparse(node.args[0]))
            for name in self.query_names.setdefault(node, [ast.Name(name, ast.Load()) for name in names]):
                self.visit(name)
        if isinstance(node.func, ast.Name) and any(b.function in self._updaters for b in self.reaching(node.func)):
            for given in arguments(node):
                self._update(given, None, [node])

    def visit_If(self, node: ast.If) -> None:
        self.visit(node.test)
        self._branches([node.test], node.body, node.orelse)

    def visit_Try(self, node: ast.Try) -> None:
        self._branches([], node.body + node.orelse, *(handler.body for handler in node.handlers))
        self._block(node.finalbody)

    def visit_Match(self, node: ast.Match) -> None:
        self.visit(node.subject)
        self._branches([node.subject], [], *(case.body for case in node.cases))

    def visit_For(self, node: ast.For | ast.While) -> None:
        head = node.iter if isinstance(node, ast.For) else node.test
        # The second pass sees what the first one assigned.
        for _ in range(2):
            self._lines = lines_of(head)
            self.visit(head)
            if isinstance(node, ast.For):
                self._assign(node.target, node.iter, "part")
            self._branches([head], node.body, [])
        self._block(node.orelse)

    visit_While = visit_For

    def visit_ListComp(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp) -> None:
        outside = dict(self._live)
        for loop in node.generators:
            self.visit(loop.iter)
            self._assign(loop.target, loop.iter, "part")
            self._block(loop.ifs)
        self._block([node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt])
        self._live = outside

    visit_SetComp = visit_GeneratorExp = visit_DictComp = visit_ListComp

    def visit_FunctionDef(self, node: Function) -> None:
        if isinstance(node, ast.FunctionDef):
            self._bind(node, Binding("function", node.name, lines_of(node), function=node))
        self.visit(node.args)
        outside = self._live, self._scope, self._guards, self._lines
        self._live, self._scope, self._guards = {}, _Scope(self._scope, node), []
        for parameter in ast.walk(node.args):
            if isinstance(parameter, ast.arg):
                self._bind(parameter, Binding("parameter", parameter.arg, function=node))
        if isinstance(node, ast.Lambda):
            self.returns[node] = [node.body]
        self._block(node.body if isinstance(node, ast.FunctionDef) else [node.body])
        self._live, self._scope, self._guards, self._lines = outside

    visit_Lambda = visit_FunctionDef

    def visit_Return(self, node: ast.Return | ast.Yield) -> None:
        self.generic_visit(node)
        if node.value is not None and self._scope.function is not None:
            self.returns[self._scope.function].append(node.value)

    visit_Yield = visit_Return

    def _block(self, nodes: Sequence[ast.AST]) -> None:
        for node in nodes:
            self.visit(node)

    def _branches(self, guards: list[ast.expr], *blocks: list[ast.stmt]) -> None:
        before, outer_guards = self._live, self._guards
        self._guards = outer_guards + guards
        merged: dict[str, tuple[Binding, ...]] = {}
        for block in blocks:
            self._live = dict(before)
            self._block(block)
            for name, bindings in self._live.items():
                merged[name] = tuple(dict.fromkeys(merged.get(name, ()) + bindings))
        self._live, self._guards = merged, outer_guards

    def _assign(self, target: ast.expr, value: ast.expr, kind: Kind) -> None:
        if isinstance(target, ast.Name) and isinstance(value, ast.Lambda):
            self._bind(target, Binding("function", target.id, self._lines, function=value))
        elif isinstance(target, ast.Name):
            self._bind(target, Binding(kind, target.id, self._lines, value, [value, *self._guards]))
        elif isinstance(target, ast.Starred):
            self._assign(target.value, value, "part")
        elif isinstance(target, ast.Tuple | ast.List):
            alike = kind == "assignment" and isinstance(value, ast.Tuple) and len(value.elts) == len(target.elts)
            for place, part in enumerate(target.elts):
                if alike and isinstance(value, ast.Tuple):
                    self._assign(part, value.elts[place], kind)
                else:
                    self._assign(part, value, "part")
        else:
            self.visit(target)
            self._update(target, value, [])

    def _update(self, target: ast.expr, value: ast.expr | None, reads: list[ast.expr]) -> None:
        name = root(target)
        if not isinstance(name, ast.Name):
            return
        earlier = self._live.get(name.id, ())
        if any(binding.kind == "import" for binding in self.reaching(name)):
            return
        reads = [*reads, *([] if value is None else [value]), *self._guards]
        reads += [part.slice for part in ast.walk(target) if isinstance(part, ast.Subscript)]
        self._bind(target, Binding("update", name.id, self._lines, value, reads), earlier)
        if self._scope.function is not None and any(binding.kind == "parameter" for binding in earlier):
            self._updaters.add(self._scope.function)

    def _bind(self, at: ast.AST, binding: Binding, earlier: tuple[Binding, ...] = ()) -> None:
        name = binding.name
        binding = self._made.setdefault((at, name), binding)
        is_outer = name in self._scope.shared or (binding.kind == "update" and not earlier)
        if is_outer and self._scope.outer is not None:
            self._from_functions[name].append(binding)
        else:
            self._live[name] = tuple(dict.fromkeys((*earlier, binding)))
            self._scope.bindings[name].append(binding)


def _is_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and not isinstance(node.value, str)
