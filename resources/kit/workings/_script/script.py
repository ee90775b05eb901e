"""The code being run."""

import ast
import sys
from types import FrameType
from typing import Any

from .failure import FILE
from .site import Site


class Script:
    def __init__(self) -> None:
        self.source: list[str] = []
        self.variables: dict[str, Any] = {"__name__": "__main__"}

    def run(self, code: str) -> None:
        self.source = code.splitlines()
        exec(compile(ast.parse(code, FILE), FILE, "exec"), self.variables)

    def site(self) -> Site:
        frame: FrameType | None = sys._getframe()
        while frame is not None and frame.f_code.co_filename != FILE:
            frame = frame.f_back
        return Site(None, []) if frame is None else Site(frame.f_lineno, [frame.f_lineno])
