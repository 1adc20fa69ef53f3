"""From a usual game's lines straight to its entry, with the kernel checking the moves."""

import sys
from array import array

from ..engine.backends.loading import can_load
from ..engine.checking import Check, checker
from ..records.canonical import CanonicalReader
from ..records.lines import Lines
from ..rules import Rules
from ..rules.outcome import UNFINISHED
from .entries import Entry, packed, tile_of

# Loading the kernel takes a second and 100 MB, which only a large file is worth.
LARGE_BYTES, MANY_GAMES = 6_000_000, 12_000
FIRST_GAMES = 100  # even of a large file, these are there without it


class FastReader:
    """Takes the next game from the lines, or leaves them as they are and gives None."""

    def __init__(self, size: int) -> None:
        """`size` is that of the files, as far as it is known."""
        self._usual = CanonicalReader()
        self._has_kernel = can_load()
        self._waiting = FIRST_GAMES if size > LARGE_BYTES else MANY_GAMES
        self._boards: dict[Rules, tuple[dict[str, int], Check]] = {}

    def __call__(self, lines: Lines) -> Entry | None:
        self._waiting -= 1
        if self._waiting >= 0 or not self._has_kernel or not (usual := self._usual.next_in(lines)):
            return None
        rules, tags, moves, stated, text, length = usual
        numbers, check = self._boards.get(rules) or self._board(rules)
        try:
            tiles = list(map(numbers.__getitem__, moves))
        except KeyError:
            return None
        if not (end := check(tiles)) or (end[0] and stated not in (end[1], UNFINISHED)):
            return None
        lines.drop(length)
        result = end[1] if end[0] else sys.intern(stated)
        return Entry(
            rules, tags, array("H", tiles).tobytes(), result, end[0], "", packed(text) if text else b""
        )

    def _board(self, rules: Rules) -> tuple[dict[str, int], Check]:
        self._boards[rules] = {str(move): tile_of(move) for move in rules.all_moves()}, checker(rules)
        return self._boards[rules]
