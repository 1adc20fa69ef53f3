"""What is refused before a long call starts."""

from math import isfinite
from numbers import Real

from ..rules import Position


class TooLargeError(ValueError):
    """A count or solve needs more work than its budget allows."""


def check_position(position: Position) -> None:
    if not isinstance(position, Position):
        raise TypeError(f"Expected a Position, not {position!r:.60}. For a game, pass game.position.")


def check_unfinished(position: Position) -> None:
    check_position(position)
    if outcome := position.outcome():
        raise ValueError(f"The game is over, so there is no move to find. {outcome}")


def check_seconds(seconds: object) -> float:
    if (
        isinstance(seconds, Real)
        and not isinstance(seconds, bool)
        and isfinite(seconds)
        and float(seconds) > 0
    ):
        return float(seconds)
    raise ValueError(f"seconds must be a finite number above 0, not {seconds!r}.")


def check_level(level: object) -> float:
    """A whole level comes back as an int."""
    if isinstance(level, Real) and not isinstance(level, bool) and 1 <= (number := float(level)) <= 8:
        return int(number) if number.is_integer() else number
    raise ValueError(f"level must be a number from 1 to 8, not {level!r:.60}.")
