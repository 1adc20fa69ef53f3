"""The errors and warnings about a record, each with its place in the file, and the format's limits."""

from typing import Protocol

from ..text import say
from ..text.errors import Message, UserError, quote

MAX_BYTES = 1_000_000  # of a game
MAX_DEPTH = 100  # of variations


class _Located(Exception):
    """A message with its place in a file. Readers give the line and column, and `read_games` the rest."""

    def __init__(
        self, message: Message, line: int = 1, column: int = 1, file: str = "", game: int = 1, sheet: str = ""
    ) -> None:
        Exception.__init__(self, message, line, column, file, game, sheet)
        self.message = message
        self.line = line
        self.column = column
        self.file = file
        self.game = game
        self.sheet = sheet

    @property
    def cause(self) -> str:
        """What is wrong, in English and without the place."""
        return self.message.explain("en")

    def explain(self, lang: str = "en") -> str:
        """The place and the cause, in `lang`."""
        if self.sheet:
            place = say(
                lang, "records.place_in_sheet", sheet=quote(self.sheet), game=self.game, row=self.line
            )
        else:
            place = say(lang, "records.place", game=self.game, line=self.line, column=self.column)
        if self.file:
            place = f"{self.file}, {place}"
        return f"{place}: {self.message.explain(lang)}"

    def __str__(self) -> str:
        return self.explain()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"


class RecordError(_Located, UserError):
    """A record that cannot be read: the `cause`, and its `file`, `game`, `line` and `column`, each from 1."""


class Unreadable(RecordError):
    """An error after which no later game of the file can be found, so that skipping cannot help."""


class OutOfStep(RecordError):
    """A refusal to save, since the file holds what the collection does not. It has no line or column."""

    def explain(self, lang: str = "en") -> str:
        return self.message.explain(lang)


class RecordWarning(_Located, UserWarning):
    """A game that was skipped, or a guess that the reader made. It has the attributes of a RecordError."""

    @property
    def skipped(self) -> bool:
        """Whether games were left out."""
        return self.message.key in ("records.skipped", "records.skipped_file")


class Source(Protocol):
    """A text that knows its place in a file, such as a line."""

    def blame(self, key: str, index: int, /, **fields: object) -> RecordError:
        """An error at `index` of the text, with the message `records.<key>`."""
