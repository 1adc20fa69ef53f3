"""A player's own games among those of a board, and the running score against one opponent."""

from itertools import takewhile

from ...records import Game
from ...records.facts import points_of, seating_of
from ...rules import Side
from ...text import LANGUAGES, say


def first_player(game: Game) -> str | None:
    """The name of whoever set the game up: '' if none was given, and None for a game from elsewhere."""
    return given_name(game, seating.side) if (seating := seating_of(game)) else None


def given_name(game: Game, side: Side) -> str:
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
    seating = seating_of(game)
    return seating and (
        first_player(game),
        seating.opponent,
        seating.level is None and game.player(seating.side.other),
    )
