"""A position as arrays, for programs that learn."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from .move import Side
from .symmetry import Symmetry, symmetries

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from .position import Position

PLANES = 7


def planes(position: Position, side: Side) -> NDArray[np.float32]:
    """`Position.planes()` as `side` sees them, whether or not it is to move."""
    width, height = position.rules.width, position.rules.height
    cells = width * height
    # Between two cells of one height, a slot is shut only by a tile that lies on both.
    shut = position._grid.all_slots ^ position._open_slots
    shown = position._shown(side) | position._shown(side.other) << cells
    # Unpacked in one go: a bit a cell for each side, then a bit a slot.
    bits = _bits(shown | shut << 2 * cells, 2 * cells + _slot_count(position))
    heights = np.frombuffer(position._heights, np.uint8)
    first, second, places = _slot_cells(width, height)
    flat = np.zeros(PLANES * cells, np.float32)
    flat[: 2 * cells] = bits[: 2 * cells]
    flat[2 * cells : 3 * cells] = heights
    flat[places] = bits[2 * cells :].view(np.bool_) & (heights.take(first) == heights.take(second))
    result = flat.reshape(PLANES, height, width)
    result[5] = side is Side.CROSS
    result[6] = position.tiles_left / position.rules.tiles
    return result


def legal_mask(position: Position) -> NDArray[np.bool_]:
    """For each of `rules.all_moves()`, whether it is legal. A slot has two moves, side by side."""
    open_slots = 0 if position._ending else position._open_slots
    return _bits(open_slots, _slot_count(position)).repeat(2).view(np.bool_)


def with_policies(position: Position, policy: ArrayLike) -> list[tuple[Position, NDArray[Any]]]:
    """Each symmetric image of `position`, with `policy` (a number a move) rearranged to fit it."""
    values = np.asarray(policy)
    moves = 2 * _slot_count(position)
    if values.shape[-1:] != (moves,):
        raise ValueError(
            f"policy needs a number for each of the {moves} moves, not the shape {values.shape}."
        )
    return [
        (each.position(position), values[..., _source_moves(each)]) for each in symmetries(position.rules)
    ]


@cache
def _slot_cells(width: int, height: int) -> tuple[NDArray[np.intp], ...]:
    """For each slot: its two cells, and its place in the flattened planes."""
    cells = np.arange(width * height).reshape(height, width)
    left, lower = cells[:, :-1].ravel(), cells[:-1].ravel()
    places = np.r_[3 * cells.size + left, 4 * cells.size + lower]
    return np.r_[left, lower], np.r_[left + 1, lower + width], places


@cache
def _source_moves(symmetry: Symmetry) -> NDArray[np.intp]:
    """For each move, the number of the one that turns into it."""
    numbers = {move: number for number, move in enumerate(symmetry.rules.all_moves())}
    return np.argsort([numbers[symmetry.move(move)] for move in numbers])


def _slot_count(position: Position) -> int:
    return position._grid.all_slots.bit_length()


def _bits(number: int, count: int) -> NDArray[np.uint8]:
    """The lowest `count` bits of `number` as an array, lowest first."""
    packed = np.frombuffer(number.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little")
