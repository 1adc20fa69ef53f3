"""Tells one game from another by its id, and which of two versions of a game has gone further."""

from collections.abc import Mapping

from ..rules.outcome import UNFINISHED
from ..storage.ids import is_id, new_id
from .game import Game

ID_TAG = "GameId"


def game_id(tags: Mapping[str, str]) -> str:
    """The id in a game's tags, or '' for a game that was typed, made in code or stored without one."""
    text = tags.get(ID_TAG, "")
    return text if is_id(text) else ""  # other programs number their games under this name


def give_new_id(game: Game) -> None:
    """Make `game` a game of its own, as when a board begins it, or it has parted from its other version."""
    game.tags[ID_TAG] = new_id()
    game._places = ()


def continues(game: Game, earlier: Game) -> bool:
    """Whether `game` has all the moves of `earlier`, and its result if that has ended. Ids are not compared.

    If neither of two versions continues the other, they have parted.

    >>> short, long = Game(moves="e5-f5"), Game(moves="e5-f5 e4-d4")
    >>> continues(long, short), continues(short, long), continues(short, short)
    (True, False, True)
    """
    moves, earlier_moves = game.moves, earlier.moves
    if game.rules != earlier.rules or moves[: len(earlier_moves)] != earlier_moves:
        return False
    return earlier.result == UNFINISHED or (moves == earlier_moves and game.result == earlier.result)


def keeps_all_of(game: Game, earlier: Game) -> bool:
    """Whether `game` continues `earlier`, and has all its variations and notes. Tags are not compared."""
    if not continues(game, earlier):
        return False
    pairs = [(game.root, earlier.root)]
    for node, earlier_node in pairs:
        if earlier_node._notes() not in (None, node._notes()):
            return False
        children = {child.move: child for child in node.children}
        if any(child.move not in children for child in earlier_node.children):
            return False
        pairs += [(children[child.move], child) for child in earlier_node.children]
    return True
