"""What a script prints."""

import io

from .._errors import KitError

_KEPT_AT_EACH_END = 3_000
_MOST_PRINTED = 20_000_000


class Output(io.TextIOBase):
    """Keeps the start and the end, so that a whole table cannot leave through it."""

    def __init__(self) -> None:
        self._start = self._end = ""
        self._printed = 0

    def write(self, text: str) -> int:
        self._printed += len(text)
        room = _KEPT_AT_EACH_END - len(self._start)
        self._start += text[:room]
        self._end = (self._end + text[room:])[-_KEPT_AT_EACH_END:]
        if self._printed > _MOST_PRINTED:
            raise KitError(f"The script printed more than {_MOST_PRINTED // 1_000_000} MB, and was stopped.")
        return len(text)

    def text(self) -> str:
        left_out = self._printed - len(self._start) - len(self._end)
        gap = f"\n… {left_out:,} characters left out …\n" if left_out else ""
        return self._start + gap + self._end
