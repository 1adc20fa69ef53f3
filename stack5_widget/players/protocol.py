"""What a board or a match may ask of a player."""

from __future__ import annotations

from threading import Event
from typing import NamedTuple, Protocol

from ..rules import Move, Position
from ..runtime.scheduler import Steps
from ..runtime.tracebacks import users_traceback

_LONGEST_REASON = 300


class Limit(NamedTuple):
    """How much one move may take. A player that cannot keep to it takes as long as it needs."""

    seconds: float | None = None
    nodes: int | None = None


class BotError(RuntimeError):
    """A bot's failure, with a message of ours that says what happened, and a `traceback` if there is one."""

    def __init__(self, message: str, traceback: str = "") -> None:
        super().__init__(message)
        self.traceback = traceback or message


class OutOfTime(BotError):
    """The bot did not start or move within its time."""


class PlayerFault(Exception):
    """The player's own failure, which is the `__cause__`. Any other error is ours, and loses no game."""

    def __init__(self, *, traceback: str = "") -> None:
        super().__init__()
        self._traceback = traceback

    @property
    def traceback(self) -> str:
        """What went wrong and where, for the bot's author: the text given, or else that of the cause."""
        error = self.__cause__ or self
        return self._traceback or (error.traceback if isinstance(error, BotError) else users_traceback(error))

    @property
    def reason(self) -> str:
        """What went wrong, on one line, for a record."""
        error = self.__cause__ or self
        text = str(error) if isinstance(error, BotError) else f"{type(error).__name__}: {error}"
        return " ".join(text.split())[:_LONGEST_REASON].rstrip(": ")


class Player(Protocol):
    """Whoever moves when no person does.

    `name` goes into records. `level` is None for all but our own engine. `took` is the seconds of its last
    move, if it knows them better than whoever asked. `output` is the end of what it has printed in this
    game.
    """

    name: str
    level: float | None
    took: float | None = None
    output: str = ""

    def ready(self, position: Position, stop: Event | None) -> Steps[None]:
        """Do whatever must come before a first move, so that no clock counts it. Raises as `move` does."""

    def move(self, position: Position, limit: Limit, stop: Event | None) -> Steps[Move]:
        """Choose a legal move. Raises PlayerFault, or Stopped once `stop` is set."""

    def for_game(self, seed: str) -> Player:
        """A player of its own for one game, so that no game depends on the ones before it."""

    def close(self) -> None:
        """Let go of whatever it holds."""
