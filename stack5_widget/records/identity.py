"""Tells one game from another by its id, and which of two versions of a game has gone further."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping

from ..rules.outcome import UNFINISHED
from ..storage.ids import is_id, new_id
from .facts import seating_of
from .game import Game

ID_TAG = "GameId"
_OLD = "0000"  # begins the id of a game that was stored without one


def game_id(tags: Mapping[str, str]) -> str:
    """The id in a game's tags, or '' for a game that was typed, made in code or stored without one."""
    text = tags.get(ID_TAG, "")
    return text if is_id(text) else ""  # other programs number their games under this name


def give_new_id(game: Game) -> None:
    """Make `game` a game of its own, as when a board begins it, or it has parted from its other version."""
    game.tags[ID_TAG] = new_id()
    game._places = ()


def give_old_games_ids(games: Iterable[Game]) -> None:
    """Give an id to each game that a board left running before there were ids.

    It follows from the record, so that every board and device gives one game the same.
    """
    seen: Counter[str] = Counter()
    for game in games:
        if ID_TAG not in game.tags and game.result == UNFINISHED and seating_of(game):
            record = str(game)
            seen[record] += 1
            digest = hashlib.sha256(ascii((record, seen[record])).encode()).hexdigest()
            game.tags[ID_TAG] = _OLD + digest[:8]


def is_old(game: Game) -> bool:
    """Whether a game was begun without an id, so that its other versions may have none, or another."""
    id = game_id(game.tags)
    return not id or id.startswith(_OLD)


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
