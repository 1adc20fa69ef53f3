"""What the reader says about a file that it cannot take at its word."""

from __future__ import annotations

MAX_BYTES = 1_000_000
MAX_DEPTH = 100


class _Located(Exception):
    def __init__(self, cause: str, file: str = "", game: int = 1, line: int = 1, column: int = 1) -> None:
        super().__init__(cause, file, game, line, column)
        self.cause = cause
        self.file = file
        self.game = game
        self.line = line
        self.column = column

    def __str__(self) -> str:
        place = f"game {self.game}, line {self.line}, column {self.column}"
        return f"{self.file}, {place}: {self.cause}" if self.file else f"{place}: {self.cause}"


class RecordError(_Located, ValueError):
    """A record that cannot be read: the `cause`, and its `file`, `game`, `line` and `column`, each from 1."""


class RecordWarning(_Located, UserWarning):
    """A game that was skipped, or a guess that the reader made. It has the attributes of a RecordError."""


class Fault(Exception):
    """A RecordError on its way up, from code that knows neither the file nor the game's number."""

    def __init__(self, cause: str, line: int, column: int = 1) -> None:
        self.cause = cause
        self.line = line
        self.column = column


def quote(text: str) -> str:
    """A user's text for a message: short, and with nothing invisible in it."""
    return repr(text if len(text) <= 40 else text[:40] + "...")
