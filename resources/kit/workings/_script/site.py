"""Where in the script the kit was called."""

import ast
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import FrameType

from .failure import FILE


@dataclass
class Site:
    line: int | None = None
    calls: list[ast.Call] = field(default_factory=list)
    """The call of the kit, then the calls of the script's own functions that led to it."""
    lines: list[int] = field(default_factory=list)
    """The lines that made the call's arguments."""


def script_frames() -> Iterator[FrameType]:
    """Innermost first."""
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        if frame.f_code.co_filename == FILE:
            yield frame
        frame = frame.f_back
