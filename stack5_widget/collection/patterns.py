"""A few cells' symbols and heights, to be looked for anywhere on the board."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import reduce
from itertools import product
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ..engine.kernel.layout import CELLS, STRIDE
from ..rules import Cell, Position, Rules, Side

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_SIGN = re.compile(r"([x×o○])([1-9][0-9]?)?|([0-9]{1,2})|([.·])|[?*_]|(\S)", re.IGNORECASE)
_HOW = "Write a row a line, of X, O, X2 (with its height), 2 (any symbol), . (empty) and ? (anything)."


class Look(NamedTuple):
    """What a cell must show. None allows any symbol, or any height."""

    symbol: Side | None
    height: int | None


Pattern: TypeAlias = dict[Cell, Look]


def pattern_of(position: Position, cells: Iterable[Cell]) -> Pattern:
    return {cell: Look(position.symbol_at(cell), position.height_at(cell)) for cell in cells}


def as_pattern(given: str | Position) -> Pattern:
    """From rows of signs, the top one first, or from the covered cells of a position."""
    if isinstance(given, Position):
        pattern = pattern_of(given, {cell for move in given.moves for cell in move})
    elif isinstance(given, str):
        rows = [row for row in re.split(r"[\n/]", given) if row.strip()]
        pattern = {
            Cell(file, -rank): look
            for rank, row in enumerate(rows)
            for file, sign in enumerate(_SIGN.finditer(row))
            if (look := _look(sign))
        }
    else:
        raise TypeError(f"A pattern is text or a Position, not {given!r:.60}. {_HOW}")
    if not pattern:
        raise ValueError(f"This pattern asks for nothing. {_HOW}")
    return pattern


def _look(sign: re.Match[str]) -> Look | None:
    symbol, its_height, height, empty, unknown = sign.groups()
    if unknown:
        raise ValueError(f"{unknown!r} means nothing in a pattern. {_HOW}")
    if symbol:
        return Look(Side.CROSS if symbol in "xX×" else Side.RING, int(its_height) if its_height else None)
    return Look(None, int(height or 0)) if height or empty else None


def first_plies(pattern: Pattern, rules: Rules, tiles: NDArray[np.uint16]) -> NDArray[np.int64]:
    """For each game of `tiles[ply, game]`, when it first shows the pattern, turned or mirrored; else -1.

    Games lie along the last axis, eight to a byte, so that one operation tries a place in all of them.
    """
    import numpy as np

    games = np.arange(tiles.shape[1])
    heights, symbols = np.zeros((2, CELLS, len(games)), np.uint8)
    board = np.s_[1 : rules.height + 1, 1 : rules.width + 1]
    on_board = [each.reshape(-1, STRIDE, len(games))[board] for each in (symbols, heights)]
    first = np.full(len(games), -1)
    images = list(_images(pattern, rules))
    for ply in range(len(tiles) + 1 if images else 0):
        for side, cells in zip(Side, np.divmod(tiles[ply - 1], CELLS)[::-1], strict=True) if ply else ():
            heights[cells, games] += 1
            symbols[cells, games] = side
        fits = {look: _showing(look, *on_board) for look in set(pattern.values())}
        for image, files, ranks in images:
            places = [fits[look][rank : rank + ranks, file : file + files] for (file, rank), look in image]
            anywhere = np.bitwise_or.reduce(reduce(np.bitwise_and, places), (0, 1))
            first[np.unpackbits(anywhere, count=len(games)).view(bool) & (first < 0)] = ply
    return first


def _showing(look: Look, symbols: NDArray[np.uint8], heights: NDArray[np.uint8]) -> NDArray[np.uint8]:
    import numpy as np

    wishes = zip(look, (symbols, heights), strict=True)
    return reduce(
        np.bitwise_and, (np.packbits(shown == int(wish), -1) for wish, shown in wishes if wish is not None)
    )


def _images(pattern: Pattern, rules: Rules) -> Iterable[tuple[frozenset[tuple[Cell, Look]], int, int]]:
    """Each that fits on the board, moved to its corner, with the files and ranks at which it can start."""
    images = set()
    for across, up, order in product((1, -1), repeat=3):
        files, ranks = zip(*((across * file, up * rank)[::order] for file, rank in pattern), strict=True)
        cells = (Cell(file - min(files), rank - min(ranks)) for file, rank in zip(files, ranks, strict=True))
        room = rules.width - max(files) + min(files), rules.height - max(ranks) + min(ranks)
        if min(room) > 0:
            images.add((frozenset(zip(cells, pattern.values(), strict=True)), *room))
    return images
