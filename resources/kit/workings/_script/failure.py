"""An exception, told in the script's own lines."""

import traceback
from dataclasses import dataclass

from .._errors import KitError

FILE = "analysis.py"

_LONGEST_MESSAGE = 1_000
_MOST_FRAMES = 6


@dataclass
class Failure:
    message: str
    line: int | None
    traceback: str


def explain(error: BaseException, source: list[str], columns: list[str], first_line: int = 1) -> Failure:
    """`first_line` is the line of `source` that the reader knows as line 1."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == FILE]
    if isinstance(error, KitError) and error.line:
        lines = [error.line]
    elif isinstance(error, SyntaxError) and error.filename == FILE:
        lines = [error.lineno]
    known = [line for line in lines if line and line <= len(source)][-_MOST_FRAMES:]
    message = _message(error, columns)[:_LONGEST_MESSAGE]
    places = [f"line {line - first_line + 1}" if line >= first_line else "an earlier cell" for line in known]
    frames = [f"{place}: {source[line - 1].strip()}" for place, line in zip(places, known, strict=True)]
    return Failure(message, known[-1] if known else None, "\n".join([*frames, message]))


def _message(error: BaseException, columns: list[str]) -> str:
    if isinstance(error, KitError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The script ran out of memory."
    message = f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
    if isinstance(error, KeyError) or (isinstance(error, AttributeError) and "'DataFrame'" in message):
        message += f". The loaded columns are: {', '.join(columns)}"
    return message
