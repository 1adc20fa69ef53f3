"""What a board or a match may ask of a player."""

from __future__ import annotations

from threading import Event
from typing import NamedTuple, Protocol

from ..rules import Move, Position
from ..runtime.scheduler import Steps


class Limit(NamedTuple):
    """For one move. A player that cannot keep to it takes as long as it needs."""

    seconds: float | None = None
    nodes: int | None = None


class PlayerFault(Exception):
    """The player's own failure, which is the `__cause__`. Any other error is ours, and loses no game."""


class Player(Protocol):
    """`name` goes into records. `level` is None for all but our own engine."""

    name: str
    level: float | None

    def move(self, position: Position, limit: Limit, stop: Event | None) -> Steps[Move]:
        """A legal move. Raises PlayerFault, or Stopped once `stop` is set."""

    def for_game(self, seed: str) -> Player:
        """A player of its own for one game, so that no game depends on the ones before it."""

    def close(self) -> None:
        """Let go of whatever it holds."""
