"""Patterns: a few cells' symbols and heights, to be looked for anywhere on the board."""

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


class Condition(NamedTuple):
    """What a cell must show. None allows any symbol, or any height."""

    symbol: Side | None
    height: int | None


Pattern: TypeAlias = dict[Cell, Condition]


def pattern_of(position: Position, cells: Iterable[Cell]) -> Pattern:
    """The pattern that these cells show in `position`."""
    return {cell: Condition(position.symbol_at(cell), position.height_at(cell)) for cell in cells}


def as_pattern(given: str | Position) -> Pattern:
    """Make a pattern from rows of signs, the top one first, or from the covered cells of a position."""
    if isinstance(given, Position):
        pattern = pattern_of(given, {cell for move in given.moves for cell in move})
    elif isinstance(given, str):
        rows = [row for row in re.split(r"[\n/]", given) if row.strip()]
        pattern = {
            Cell(file, -rank): condition
            for rank, row in enumerate(rows)
            for file, condition in enumerate(map(_condition, _SIGN.finditer(row)))
            if condition
        }
    else:
        raise TypeError(f"A pattern is text or a Position, not {given!r:.60}. {_HOW}")
    if not pattern:
        raise ValueError(f"This pattern asks for nothing. {_HOW}")
    return pattern


def _condition(sign: re.Match[str]) -> Condition | None:
    """What one sign of a pattern asks for. None if it allows anything."""
    symbol, its_height, height, empty, unknown = sign.groups()
    if unknown:
        raise ValueError(f"{unknown!r} means nothing in a pattern. {_HOW}")
    if symbol:
        side = Side.CROSS if symbol in "xX×" else Side.RING
        return Condition(side, int(its_height) if its_height else None)
    return Condition(None, int(height or 0)) if height or empty else None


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
    images = images_of(pattern, rules)
    if not images:
        return first
    for ply in range(len(tiles) + 1):
        if ply:
            rings, crosses = np.divmod(tiles[ply - 1], CELLS)
            for side, cells in ((Side.CROSS, crosses), (Side.RING, rings)):
                heights[cells, games] += 1
                symbols[cells, games] = side
        meets = {condition: _meeting(condition, *on_board) for condition in set(pattern.values())}
        for conditions, files, ranks in images:
            by_cell = [
                meets[condition][rank : rank + ranks, file : file + files]
                for (file, rank), condition in conditions
            ]
            by_place = reduce(np.bitwise_and, by_cell)
            anywhere = np.bitwise_or.reduce(by_place, (0, 1))
            shows = np.unpackbits(anywhere, count=len(games)).view(bool)
            first[shows & (first < 0)] = ply
    return first


def cells_showing(pattern: Pattern, position: Position) -> list[Cell]:
    """The cells of one place where `position` shows the pattern, if possible at the last tile; or none."""
    last_tile = set(position.moves[-1]) if position.moves else set()
    places = []
    for conditions, files, ranks in images_of(pattern, position.rules):
        for right, up in product(range(files), range(ranks)):
            moved = {Cell(cell.file + right, cell.rank + up): condition for cell, condition in conditions}
            if all(_is_met(condition, position, cell) for cell, condition in moved.items()):
                places.append(sorted(moved))
    return min(places, key=lambda cells: (last_tile.isdisjoint(cells), cells), default=[])


def _is_met(condition: Condition, position: Position, cell: Cell) -> bool:
    has_symbol = condition.symbol in (None, position.symbol_at(cell))
    return has_symbol and condition.height in (None, position.height_at(cell))


def _meeting(
    condition: Condition, symbols: NDArray[np.uint8], heights: NDArray[np.uint8]
) -> NDArray[np.uint8]:
    """For each cell, a bit a game: whether the cell meets the condition."""
    import numpy as np

    pairs = ((condition.symbol, symbols), (condition.height, heights))
    bits = (np.packbits(shown == int(wanted), -1) for wanted, shown in pairs if wanted is not None)
    return reduce(np.bitwise_and, bits)


class PatternImage(NamedTuple):
    """A pattern, turned or mirrored and moved to the corner, and at how many files and ranks it can start."""

    conditions: frozenset[tuple[Cell, Condition]]
    files: int
    ranks: int


def images_of(pattern: Pattern, rules: Rules) -> set[PatternImage]:
    """The pattern's different turns and mirror images that fit on the board."""
    images = set()
    for across, up, is_transposed in product((1, -1), (1, -1), (False, True)):
        files = [across * cell.file for cell in pattern]
        ranks = [up * cell.rank for cell in pattern]
        if is_transposed:
            files, ranks = ranks, files
        cells = (Cell(file - min(files), rank - min(ranks)) for file, rank in zip(files, ranks, strict=True))
        room_across = rules.width - (max(files) - min(files))
        room_up = rules.height - (max(ranks) - min(ranks))
        if room_across > 0 and room_up > 0:
            images.add(
                PatternImage(frozenset(zip(cells, pattern.values(), strict=True)), room_across, room_up)
            )
    return images
