"""What ends a long call, and what is refused before one starts."""

from threading import Event

from ..rules import Position


class Stopped(Exception):
    """A search, count or solve was given up because its `stop` event was set."""


def check_stop(stop: Event | None) -> None:
    if stop is not None and stop.is_set():
        raise Stopped("The engine was asked to stop.")


def check_position(position: Position) -> None:
    if not isinstance(position, Position):
        raise TypeError(f"Expected a Position, not {position!r:.60}. For a game, pass game.position.")


def check_unfinished(position: Position) -> None:
    check_position(position)
    if outcome := position.outcome():
        raise ValueError(f"The game is over, so there is no move to find. {outcome}")
