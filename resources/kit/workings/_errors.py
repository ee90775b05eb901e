"""The error that the kit raises."""


class KitError(Exception):
    """The script used the kit wrongly. The message says how to mend it."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line
