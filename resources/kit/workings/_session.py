"""A model's session: cells that share their variables, as in a notebook."""

import ast
import builtins
import keyword
import re
from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd

from ._audit.basis import Basis
from ._audit.typed import Typed, published_arguments
from ._files import write_arrow
from ._rows.lineage import Data
from ._rows.snapshot import Snapshot
from ._run import Message, Run
from ._script.syntax import arguments, method

_IMPORTS = "import numpy as np, pandas as pd, workings as w"
_DISPLAY = {"max_rows": 60, "min_rows": 20, "max_columns": 40, "width": 200, "max_colwidth": 80}


class Session:
    def __init__(self, tables: list[Message], off: Collection[str]) -> None:
        self._run = run = Run(tables, off, lambda _: None)
        self._files = 0
        for option, value in _DISPLAY.items():
            pd.set_option(f"display.{option}", value)
        pd.set_option("display.float_format", _in_full)
        np.set_printoptions(legacy="1.25", suppress=True)
        run.execute(run.script.read(_IMPORTS)[1])
        frames = {"df": run.book.load(None)}
        for table in run.book.tables:
            name = re.sub(r"\W+", "_", table.name).strip("_")
            is_taken = name in frames or name in run.script.variables or hasattr(builtins, name)
            if name.isidentifier() and not keyword.iskeyword(name) and not is_taken:
                frames[name] = run.book.load(table.name) if table.order else frames["df"].copy(deep=False)
        run.script.variables |= frames
        self.variables = list(frames)

    def cell(self, code: str) -> Message:
        run = self._run
        run.start_cell()
        first_line, failure, shown = len(run.script.source) + 1, None, []
        try:
            tree, watched = run.script.read(code)
            shown = self._shown(tree)
            run.execute(watched, echo=True)
            exports = [self._export(name, data) for name, data in run.exports or []]
        except Exception as error:
            failure, exports = run.explain(error, first_line).traceback, []
        output, figures = run.output.text(), run.board.figures
        typed = Typed(run.script, run.book.tables, [])
        numbers = [*typed.in_texts([output], shown, set(run.script.flow.behind(shown)[0]))]
        numbers += [number for figure in figures for number in typed.in_figure(figure)]
        return {
            "type": "cell",
            "output": output,
            "error": failure,
            "typed": list(dict.fromkeys(numbers)),
            "charts": [figure.published() | {"lines": []} for figure in run.board.at("chart")],
            "assumptions": run.board.assumptions,
            "exports": exports,
            "rowsUsed": self._rows_used(shown + [given for figure in figures for given in published_arguments(figure)]),
            "rowsTotal": run.book.tables[0].rows,
        }

    def _shown(self, tree: ast.Module) -> list[ast.expr]:
        """The expressions that the cell may print or echo."""
        flow = self._run.script.flow
        code = flow.behind([tree])[0]
        prints = [
            n for n in code if isinstance(n, ast.Call) and (flow.callee(n).endswith("print") or method(n) == "write")
        ]
        last = [node.value for node in tree.body[-1:] if isinstance(node, ast.Expr)]
        echoed = [node for node in last if node not in prints and not flow.is_kit_call(node)]
        return [given for call in prints for given in arguments(call)] + echoed

    def _rows_used(self, shown: list[ast.expr]) -> int | None:
        basis = Basis(self._run.script, self._run.book)
        views = basis.views(basis.of(shown).nodes, self._run.book.tables[0])
        return basis.count(views)

    def _export(self, name: str, data: Data) -> Message:
        self._files += 1
        file = f"export-{self._files}.arrow"
        if data.index.names == [None] and data.index.dtype.kind != "i":
            data = data.rename_axis("label")
        write_arrow(Path(file), Snapshot.of(data).columns)
        return {"name": name, "file": file, "rows": len(data), "rowsTotal": self._run.book.table_of(data).rows}


def _in_full(value: float) -> str:
    """pandas would show a large total as 4.82e+06, which loses the digits that an answer needs."""
    return f"{value:.6g}" if abs(value) < 1 else f"{value:.6f}".rstrip("0").removesuffix(".")
