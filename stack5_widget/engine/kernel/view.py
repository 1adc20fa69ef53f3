"""The board as the network sees it, kept up to date ply by ply. `layout` explains the words."""

from .board import cells_of, fits
from .compiler import BOARD, INT, entry, step
from .layout import (
    ALIKE,
    CELLS,
    EMPTY,
    FITS_AT,
    FITTING,
    HIGHER,
    HIGHER_AT,
    HOLE,
    LINES,
    LOWER,
    NEIGHBOURS,
    NOBODY,
    OPEN,
    PATTERNS,
    SHELTERED,
    WAITING,
    Board,
)

_LOW_BITS = 0o111111111111  # the lowest bit of each look on a line, which says whose symbol it is


@step
def _view_of(board: Board, cell: int) -> int:
    """The view of a cell, as crosses see it."""
    view = any_lower = 0
    for direction in range(4):
        neighbour = cell + NEIGHBOURS[direction] & 255
        rise = board.height[neighbour] - board.height[cell]
        is_alike = board.symbol[neighbour] == board.symbol[cell]
        view += fits(board, cell, neighbour) * (FITTING + ALIKE * is_alike + (1 << FITS_AT + direction))
        view += (rise == 1) * (HIGHER + (1 << HIGHER_AT + direction)) + (rise == -1) * LOWER
        any_lower |= rise == -1
    is_open = view >> FITS_AT & 15
    access = OPEN if is_open else WAITING if any_lower else SHELTERED
    symbol: int = board.symbol[cell]
    return view + (access + symbol if symbol != NOBODY else EMPTY if is_open else HOLE)


@entry(BOARD, INT)
def look_at(board: Board, cell: int) -> int:
    """Bring one cell up to date in this ply's views and lines."""
    cell &= 255
    if board.height[cell] >= 0:
        view, looks = _view_of(board, cell), board.looks[board.ply]
        board.views[board.ply, cell] = view
        for direction in range(4):
            line, shift = board.line_at[cell, direction], 3 * board.place_at[cell, direction]
            looks[line] = looks[line] & ~(7 << shift) | (view & 7) << shift
    return 0


@step
def look_at_last_move(board: Board) -> None:
    """Derive this ply's view from the last: a tile changes only its own cells and their neighbours."""
    ply = board.ply & 127
    for line in range(LINES):
        board.looks[ply, line] = board.looks[ply - 1 & 127, line]
    for cell in range(CELLS):
        board.views[ply, cell] = board.views[ply - 1 & 127, cell]
    for cell in cells_of(board.undo[ply - 1, 0]):
        for offset in NEIGHBOURS:
            look_at(board, cell + offset)


@step
def line_for_mover(board: Board, line: int) -> tuple[int, int, int]:
    """A line's looks as the mover sees them, how many patterns it holds, and where their table starts."""
    looks = board.looks[board.ply, line]
    if board.ply & 1:
        looks ^= (looks >> 1 | looks >> 2) & _LOW_BITS
    diagonal = board.line_step[line] & 1 and board.line_step[line] > 1
    return looks, board.line_length[line] - board.run + 1, PATTERNS if diagonal else 0
