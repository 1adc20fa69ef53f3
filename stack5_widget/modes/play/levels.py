"""Which level suits a player next, going by their games."""

from collections.abc import Iterable

from ...records import Game
from ...records.facts import points_of, seating_of

AUTO = "auto"
# Up to 2, a quarter of a level makes about as much difference as a whole one does above.
OFFERED_LEVELS = (1, 1.25, 1.5, 1.75, 2, 3, 4, 5, 6, 7, 8)

_FIRST_LEVEL = 1.25
_FINDING, _FOLLOWING, _STREAK = 1.0, 0.4, 3  # steps of the offered levels; a streak of so many doubles it


def level_after(beaten: float) -> float | None:
    return next((level for level in OFFERED_LEVELS if level > beaten), None)


def even_level(games: Iterable[Game]) -> float:
    """Up from the last game against "auto" after a win, and down after a loss.

    The steps are large until the player has both won and lost. Games that were taken over do not count.
    """
    level, results = _FIRST_LEVEL, []
    for game in games:
        seating = seating_of(game)
        if not (seating and seating.opponent == AUTO and seating.level) or seating.start:
            continue
        if (points := points_of(game, seating.side)) is not None:
            level = seating.level
        if points in (0, 1):
            results.append(points)
            step = _FOLLOWING * (2 if results[-_STREAK:] == [points] * _STREAK else 1)
            level = _moved(level, (step if 1 - points in results else _FINDING) * (1 if points else -1))
    return level


def _moved(level: float, steps: float) -> float:
    rung = (4 * (level - 1) if level < 2 else level + 2) + steps
    return min(max(round(1 + rung / 4 if rung < 4 else rung - 2, 2), 1), 8)
