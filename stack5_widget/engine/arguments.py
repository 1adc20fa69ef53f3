"""Checks of the engine's arguments, which refuse a long call before it starts."""

from math import isfinite
from numbers import Real

from ..rules import Position


class TooLargeError(ValueError):
    """A count or solve needs more work than its budget allows."""


def check_position(position: Position) -> None:
    """Raise TypeError unless `position` is a Position."""
    if not isinstance(position, Position):
        raise TypeError(f"Expected a Position, not {position!r:.60}. For a game, pass game.position.")


def check_unfinished(position: Position) -> None:
    """Raise unless `position` is a Position in which the game goes on."""
    check_position(position)
    outcome = position.outcome()
    if outcome:
        raise ValueError(f"The game is over, so there is no move to find. {outcome}")


def check_seconds(seconds: object) -> float:
    """`seconds` as a float, or a ValueError unless it is a finite number above 0."""
    if isinstance(seconds, Real) and not isinstance(seconds, bool):
        number = float(seconds)
        if isfinite(number) and number > 0:
            return number
    raise ValueError(f"seconds must be a finite number above 0, not {seconds!r}.")


def check_level(level: object) -> float:
    """`level` as a number, an int if it is whole, or a ValueError unless it is from 1 to 8."""
    if isinstance(level, Real) and not isinstance(level, bool):
        number = float(level)
        if 1 <= number <= 8:
            return int(number) if number.is_integer() else number
    raise ValueError(f"level must be a number from 1 to 8, not {level!r:.60}.")
