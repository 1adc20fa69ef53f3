"""What a player's earlier games say: which level suits them next, and the score against an opponent."""

from collections.abc import Iterable
from itertools import takewhile

from ...records import Game
from ...records.facts import points_of, seating_of
from ...rules import Side
from ...text import LANGUAGES, say
from ..view.opponents import AUTO, OFFERED_LEVELS

_FIRST_LEVEL = 1.25
# A step of 1 leads from one of the offered levels to the next.
_LARGE_STEP = 1.0
_SMALL_STEP = 0.4
_STREAK = 3  # so many wins or losses in a row double the small step


def level_after(beaten: float) -> float | None:
    """The next offered level above the one that was beaten, or None at the top."""
    return next((level for level in OFFERED_LEVELS if level > beaten), None)


def even_level(games: Iterable[Game]) -> float:
    """The level for an even game: up from the last game against "auto" after a win, down after a loss.

    The steps are large until the player has both won and lost. Games that were taken over do not count.
    """
    level = _FIRST_LEVEL
    results = []
    for game in games:
        seating = seating_of(game)
        if not (seating and seating.opponent == AUTO and seating.level) or seating.start:
            continue
        points = points_of(game, seating.side)
        if points is not None:
            level = seating.level
        if points in (0, 1):
            results.append(points)
            step = _step(results)
            level = _shifted(level, step if points else -step)
    return level


def _step(results: list[float]) -> float:
    """How far the level moves after the last of these wins (1) and losses (0)."""
    if not (0 in results and 1 in results):
        return _LARGE_STEP
    is_streak = results[-_STREAK:] == [results[-1]] * _STREAK
    return 2 * _SMALL_STEP if is_streak else _SMALL_STEP


def _shifted(level: float, steps: float) -> float:
    """The level so many steps up or down, within 1 to 8."""
    rung = 4 * (level - 1) if level < 2 else level + 2  # its place among the offered levels, from 0
    rung += steps
    level = 1 + rung / 4 if rung < 4 else rung - 2
    return min(max(round(level, 2), 1), 8)


def first_player(game: Game) -> str | None:
    """The name of whoever set the game up: '' if none was given, and None for a game from elsewhere."""
    seating = seating_of(game)
    return given_name(game, seating.side) if seating else None


def given_name(game: Game, side: Side) -> str:
    """The name of a side's player, or '' if it is only our word for a player with no name."""
    name = game.player(side)
    return "" if name in (say(lang, "play.player") for lang in LANGUAGES) else name


def score_before(game: Game, games: list[Game]) -> tuple[float, float]:
    """The first player's and the opponent's points, in the unbroken run of their games up to this one."""
    place = next((n for n in reversed(range(len(games))) if games[n] is game), 0)
    pairing = _pairing(game)
    run = takewhile(lambda earlier: _pairing(earlier) == pairing, reversed(games[:place]))
    points = [points_of(earlier, seating.side) for earlier in run if (seating := seating_of(earlier))]
    decided = [each for each in points if each is not None]
    return sum(decided), len(decided) - sum(decided)


def _pairing(game: Game) -> object:
    """A key that is equal for games between the same two players."""
    seating = seating_of(game)
    if not seating:
        return None
    opponents_name = game.player(seating.side.other) if seating.level is None else None
    return first_player(game), seating.opponent, opponents_name
