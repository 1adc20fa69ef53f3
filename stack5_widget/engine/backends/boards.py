"""From a Position to the kernel's board, and moves there and back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from ...rules import Cell, Move, Position, Rules
from ..kernel.layout import CELLS, LINES, MASKS, NO_LIMIT, NOBODY, STRIDE, Board

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_BORDER_HEIGHT = -9
_STEPS = (1, STRIDE, STRIDE + 1, STRIDE - 1)


def board_for(position: Position) -> Board:
    """A new kernel's board that holds `position`, for use by one thread. The kernel must be loaded."""
    import numpy as np

    from ..kernel.board import lay_all
    from ..kernel.dtypes import BOARD, new_record

    board = new_record(BOARD)
    empty = _empty_board(position.rules)
    board.base.view("u1")[: len(empty)] = empty
    lay_all(board, np.array([encode(move, ply) for ply, move in enumerate(position.moves)], np.int64))
    return board


def encode(move: Move, ply: int) -> int:
    """The kernel's number for `move`, laid when `ply` tiles lie."""
    cross = STRIDE * (move.cross.rank + 1) + move.cross.file + 1
    ring = STRIDE * (move.ring.rank + 1) + move.ring.file + 1
    return ring | cross << 8 if ply & 1 else cross | ring << 8


def decode(number: int, ply: int) -> Move:
    """The move that the kernel's `number` stands for, laid when `ply` tiles lie."""
    own, other = (Cell(cell % STRIDE - 1, cell // STRIDE - 1) for cell in (number & 255, number >> 8))
    return Move(other, own) if ply & 1 else Move(own, other)


def decode_line(numbers: Iterable[int], first_ply: int) -> tuple[Move, ...]:
    """The moves for a sequence of the kernel's numbers, of which the first is laid at `first_ply`."""
    return tuple(decode(number, ply) for ply, number in enumerate(numbers, first_ply))


@lru_cache(maxsize=8)
def _empty_board(rules: Rules) -> NDArray[np.uint8]:
    """The start of an empty board's record: all but its room to work, which is zeros.

    It is plain bytes, which copy far faster than a record.
    """
    import numpy as np

    from ..kernel.dtypes import BOARD, SET_UP_BYTES

    memory = np.zeros(BOARD.itemsize, np.uint8)
    board: Any = memory.view(BOARD)[0]
    cells = [STRIDE * (rank + 1) + file + 1 for rank in range(rules.height) for file in range(rules.width)]
    slots = [(cell, cell + step) for cell in cells for step in _STEPS[:2] if cell + step in cells]
    board["tiles"] = rules.tiles
    board["run"] = rules.line
    board["node_limit"] = NO_LIMIT
    board["cell_count"] = len(cells)
    board["cells"][: len(cells)] = cells
    board["slot_count"] = len(slots)
    board["slots"][: len(slots)] = slots
    board["height"] = _BORDER_HEIGHT
    board["height"][cells] = 0
    board["top"] = -np.arange(CELLS)  # all different, so that no two empty cells seem to share a tile
    board["symbol"] = NOBODY
    board["gaps"] = _missing_places(rules.line, 1)
    board["near_gaps"] = _missing_places(rules.line, 2)
    board["line_at"] = LINES - 1
    for number, (direction, line) in enumerate(_lines(cells, rules.line)):
        board["line_at"][line, direction] = number
        board["place_at"][line, direction] = range(len(line))
        board["line_start"][number] = line[0]
        board["line_step"][number] = _STEPS[direction]
        board["line_length"][number] = len(line)
        board["line_mask"][number] = (1 << len(line)) - 1
        board["line_count"] = number + 1
    return memory[:SET_UP_BYTES]


def _lines(cells: list[int], run: int) -> Iterator[tuple[int, list[int]]]:
    """Each line that is long enough to win on, as the number of its direction and its cells."""
    for direction, step in enumerate(_STEPS):
        for start in (cell for cell in cells if cell - step not in cells):
            line = [start]
            while line[-1] + step in cells:
                line.append(line[-1] + step)
            if len(line) >= run:
                yield direction, line


@cache
def _missing_places(run: int, at_most: int) -> NDArray[np.int64]:
    """A table by mask: the places missing from any `run` in a row that lacks `at_most` symbols."""
    import numpy as np

    masks = np.arange(MASKS, dtype=np.int64)
    bit_counts = np.array([mask.bit_count() for mask in range(MASKS)])
    places = np.zeros_like(masks)
    for first in range(MASKS.bit_length() - run):
        missing = ((1 << run) - 1 << first) & ~masks
        places |= np.where(bit_counts[missing] <= at_most, missing, 0)
    return places
