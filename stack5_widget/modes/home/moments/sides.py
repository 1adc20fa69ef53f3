"""Whose moments a game has."""

from ....records import Game
from ....records.facts import is_computer, player_of, seating_of
from ....rules import Side
from ....text import name_key


def people_in(game: Game) -> list[Side]:
    """The sides that people have played, as far as the record tells."""
    seating = seating_of(game)
    if seating and seating.opponent != "friend":
        return [seating.side]
    return [side for side in Side if not is_computer(game, side)]


def own_side(game: Game, name: str) -> Side | None:
    """The side of the game's only person, or of the only one called `name`. None if in doubt."""
    sides = people_in(game)
    if len(sides) > 1:
        sides = [side for side in sides if name and name_key(player_of(game, side)) == name_key(name)]
    return sides[0] if len(sides) == 1 else None
