"""Where in the script the kit was called."""

from dataclasses import dataclass


@dataclass
class Site:
    line: int | None
    lines: list[int]
    """The lines that made the call's arguments."""
