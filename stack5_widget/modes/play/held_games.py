"""Keeps the `Game` objects that a program holds in use when their file is read again."""

from collections.abc import Hashable, Iterable

from ...records import Game
from ...records.edits import carry_over, parts_of, watched, write_parts
from ...records.identity import game_id


def reusing_held(stored: Iterable[Game], earlier: Iterable[Game]) -> list[Game]:
    """The `stored` games, where each that is among the `earlier` ones is that object, brought up to date.

    Only a game with a watcher can be in a program's hands, so the others are simply replaced.
    """
    held = {_key(game): game for game in earlier if game.watcher}
    games = []
    for game in stored:
        own = held.pop(_key(game), None) if held else None
        if own is not None and own.rules == game.rules:
            _overwrite(own, game)
            games.append(own)
        else:
            games.append(game)
    return games


def _key(game: Game) -> Hashable:
    """What a game is known by: its id, or its moves if it is from before there were ids."""
    return game_id(game.tags) or tuple(game.moves)


def _overwrite(game: Game, other: Game) -> None:
    """Make `game` equal to `other`."""
    if game == other:
        return
    blank = Game(game.rules)
    with watched(game):
        write_parts({(game.root, name): part for (_, name), part in parts_of(blank, [blank.root]).items()})
        carry_over(other.root, game.root)
        game.result = other.result
        game.tags.clear()
        game.tags.update(other.tags)
