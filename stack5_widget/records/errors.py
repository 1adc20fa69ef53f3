"""What the reader says about a file that it cannot take at its word."""

from __future__ import annotations

from ..rules import Obstacle, Outcome
from ..text import say

MAX_BYTES = 1_000_000
MAX_DEPTH = 100


class Words:
    """A message from the catalogue, in whichever language is asked for later."""

    def __init__(self, key: str, **fields: object) -> None:
        self.key = key
        self.fields = fields

    def explain(self, lang: str) -> str:
        told = {
            name: field.explain(lang) if isinstance(field, Words | Obstacle | Outcome) else field
            for name, field in self.fields.items()
        }
        return say(lang, f"records.{self.key}", **told)


class _Located(Exception):
    def __init__(
        self,
        cause: str | Words,
        file: str = "",
        game: int = 1,
        line: int = 1,
        column: int = 1,
        sheet: str = "",
    ) -> None:
        super().__init__(cause, file, game, line, column, sheet)
        self._cause = cause
        self.file = file
        self.game = game
        self.line = line
        self.column = column
        self._sheet = sheet

    @property
    def cause(self) -> str:
        return self._cause_in("en")

    def explain(self, lang: str = "en") -> str:
        """The place and the cause."""
        place = say(lang, "records.place", game=self.game, line=self.line, column=self.column)
        if self._sheet:
            place = say(
                lang, "records.place_in_sheet", sheet=quote(self._sheet), game=self.game, row=self.line
            )
        return f"{self.file}{', ' if self.file else ''}{place}: {self._cause_in(lang)}"

    def _cause_in(self, lang: str) -> str:
        return self._cause if isinstance(self._cause, str) else self._cause.explain(lang)

    def __str__(self) -> str:
        return self.explain()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"


class RecordError(_Located, ValueError):
    """A record that cannot be read: the `cause`, and its `file`, `game`, `line` and `column`, each from 1."""


class OutOfStep(RecordError):
    """The file holds what the collection does not. That has no place in the file."""

    def explain(self, lang: str = "en") -> str:
        return self._cause_in(lang)


class RecordWarning(_Located, UserWarning):
    """A game that was skipped, or a guess that the reader made. It has the attributes of a RecordError."""

    @property
    def skipped(self) -> bool:
        return isinstance(self._cause, Words) and self._cause.key in ("skipped", "skipped_file")


class Fault(Exception):
    """A RecordError on its way up, from code that knows neither the file nor the game's number."""

    def __init__(self, cause: Words, line: int, column: int = 1) -> None:
        self.cause = cause
        self.line = line
        self.column = column


class Unreadable(Fault):
    """A fault after which no later game can be found."""


def quote(text: str) -> str:
    """A user's text for a message: short, and with nothing invisible in it."""
    return repr(text if len(text) <= 40 else text[:40] + "...")
