"""What a collection holds of each game: a thirtieth of the game's size, and enough to search it."""

from __future__ import annotations

import pickle
import zlib
from array import array
from functools import cache
from typing import NamedTuple

from ..engine.backends.boards import decode, encode
from ..importing import parse_game
from ..records import Game, Node
from ..rules import Ending, Move, Rules
from ..rules.outcome import UNFINISHED


class Entry(NamedTuple):
    rules: Rules
    tags: tuple[tuple[str, str], ...]
    line: bytes  # the main line, two bytes a tile
    result: str
    ending: Ending | None  # on the board
    title: str = ""  # the opening comment
    whole: bytes = b""  # the game or its record, packed, if it has notes or variations

    @property
    def tiles(self) -> array[int]:
        return array("H", self.line)

    @property
    def plies(self) -> int:
        return len(self.line) // 2

    def game(self) -> Game:
        """A new one each time."""
        if self.whole:
            whole: Game | str = pickle.loads(zlib.decompress(self.whole))
            return parse_game(whole) if isinstance(whole, str) else whole
        game = Game(self.rules)
        game.tags, node = dict(self.tags), game.root
        for move in map(move_of, self.tiles):
            parent, node = node, Node(game, node, move)
            parent.children.append(node)
        if not self.ending and self.result != UNFINISHED:
            game._agreed = self.result, node
        return game

    def heading(self) -> Game:
        """A game with its tags and result, but no moves."""
        return Entry(self.rules, self.tags, b"", self.result, None).game()


def outline_of(game: Game) -> Entry:
    """Enough to search, but without the notes."""
    line = array("H", map(tile_of, game.moves)).tobytes()
    ending = game.position._ending
    return Entry(game.rules, tuple(game.tags.items()), line, game.result, ending, game.root.comment)


def entry_of(game: Game) -> Entry:
    outline = outline_of(game)
    has_more = any(node._notes() or node.children[1:] for node in game.root.walk())
    return outline._replace(whole=packed(game)) if has_more else outline


def packed(whole: Game | str) -> bytes:
    return zlib.compress(pickle.dumps(whole), 1)


@cache
def tile_of(move: Move) -> int:
    """The cross's cell in the low byte and the ring's in the high one, as the kernel numbers cells."""
    return encode(move, 0)


@cache
def move_of(tile: int) -> Move:
    return decode(tile, 0)
