"""What a collection holds of each game: a thirtieth of the game's size, and enough to search it."""

from __future__ import annotations

import pickle
import sys
import zlib
from array import array
from functools import cache
from typing import NamedTuple

from ..engine.backends.boards import decode, encode
from ..engine.backends.loading import can_load
from ..engine.checking import Check, checker
from ..importing import parse_game
from ..records import Game, Node
from ..records.canonical import CanonicalReader
from ..records.lines import Lines
from ..rules import Ending, Move, Rules
from ..rules.outcome import UNFINISHED

# Loading the kernel takes a second and 100 MB, which only a large file is worth.
LARGE_BYTES = 6_000_000
MANY_GAMES = 12_000
FIRST_GAMES = 100  # even of a large file, these are there without it


class PackedGame(NamedTuple):
    """A game in a few hundred bytes. Without `whole` it is an *outline*: enough to search, but no notes."""

    rules: Rules
    tags: tuple[tuple[str, str], ...]
    line: bytes  # the main line, two bytes a tile
    result: str
    ending: Ending | None  # on the board
    title: str = ""  # the opening comment
    whole: bytes = b""  # the game or its record, compressed, if it has notes or variations

    @property
    def plies(self) -> int:
        return len(self.line) // 2

    def unpack(self) -> Game:
        """Make the game, a new one each time."""
        if self.whole:
            whole: Game | str = pickle.loads(zlib.decompress(self.whole))
            return parse_game(whole) if isinstance(whole, str) else whole
        game = Game(self.rules)
        game.tags = dict(self.tags)
        node = game.root
        for move in moves_in(self.line):
            child = Node(game, node, move)
            node.children.append(child)
            node = child
        if not self.ending and self.result != UNFINISHED:
            game._agreed = self.result, node
        return game

    def heading(self) -> Game:
        """A game with its tags and result, but no moves."""
        return PackedGame(self.rules, self.tags, b"", self.result, None).unpack()


def outline_of(game: Game) -> PackedGame:
    """Pack enough of the game to search it, leaving out notes and variations."""
    line = array("H", map(tile_of, game.moves)).tobytes()
    ending = game.position._ending
    return PackedGame(game.rules, tuple(game.tags.items()), line, game.result, ending, game.root.comment)


def pack(game: Game) -> PackedGame:
    """Pack the game so that it unpacks as an equal one."""
    outline = outline_of(game)
    has_more = any(node._notes() or node.children[1:] for node in game.root.walk())
    return outline._replace(whole=_compressed(game)) if has_more else outline


def moves_in(line: bytes) -> list[Move]:
    """The moves of a packed main line, or of a part of one."""
    return list(map(_move_of, array("H", line)))


@cache
def tile_of(move: Move) -> int:
    """A move as the kernel's number: the cross's cell in the low byte and the ring's in the high one."""
    return encode(move, 0)


@cache
def _move_of(tile: int) -> Move:
    return decode(tile, 0)


def _compressed(whole: Game | str) -> bytes:
    return zlib.compress(pickle.dumps(whole), 1)


class FastReader:
    """Packs games straight from a record's lines, with the kernel checking the moves.

    It takes only sound games that are written as `write_games` writes them, and only in a large file.
    """

    def __init__(self, size: int) -> None:
        """`size` is that of the files in bytes, as far as it is known."""
        self._reader = CanonicalReader()
        self._has_kernel = can_load()
        self._games_to_wait = FIRST_GAMES if size > LARGE_BYTES else MANY_GAMES
        self._boards: dict[Rules, tuple[dict[str, int], Check]] = {}

    def __call__(self, lines: Lines) -> PackedGame | None:
        """Take the next game from the lines, or leave them for the plain reader and give None."""
        self._games_to_wait -= 1
        if self._games_to_wait >= 0 or not self._has_kernel:
            return None
        record = self._reader.next_in(lines)
        if not record:
            return None
        rules, tags, moves, stated_result, text, length = record
        tile_by_name, check = self._boards.get(rules) or self._add_board(rules)
        try:
            tiles = list(map(tile_by_name.__getitem__, moves))
        except KeyError:
            return None
        checked = check(tiles)
        if not checked:
            return None
        ending, result = checked
        if not ending:
            result = sys.intern(stated_result)
        elif stated_result not in (result, UNFINISHED):
            return None
        lines.drop(length)
        whole = _compressed(text) if text else b""
        return PackedGame(rules, tags, array("H", tiles).tobytes(), result, ending, "", whole)

    def _add_board(self, rules: Rules) -> tuple[dict[str, int], Check]:
        """Prepare for games under `rules`: each move's number by its text, and the kernel's check."""
        tile_by_name = {str(move): tile_of(move) for move in rules.all_moves()}
        self._boards[rules] = tile_by_name, checker(rules)
        return self._boards[rules]
