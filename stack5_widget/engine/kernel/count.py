"""Counting move sequences, and playing random games."""

from ..layout import CELLS, LINES, NEIGHBOURS, NOBODY, Board, Words
from .board import (
    cells_of,
    completes,
    fits,
    gives_line_away,
    halted,
    lay,
    lift,
    list_moves,
    scramble,
    slots_at,
)
from .compiler import BOARD, INT, WORDS, entry, step

_GOLDEN_STEP = 0x1E3779B97F4A7C15
_MISSES_BEFORE_DOUBT = 64


@step
def _ends_with_line(board: Board, move: int) -> bool:
    own, other = cells_of(move)
    return completes(board, board.ply & 1, own, other) or gives_line_away(board, move)


@step
def _slots_gained(board: Board, cell: int) -> int:
    """How many more slots `cell` would have with its neighbours if it were one level higher."""
    gained = -slots_at(board, cell)
    for offset in NEIGHBOURS:
        gained += board.height[cell + offset] == board.height[cell] + 1
    return gained


@step
def _count_two_plies(board: Board, count: int) -> int:
    """The replies to each listed move follow from the heights around it, without laying it."""
    moves = board.moves[board.ply]
    total = 0
    for index in range(0, count, 2):  # both ways round in one slot
        own, other = cells_of(moves[index])
        replies = count + 2 * (_slots_gained(board, own) + _slots_gained(board, other) + 1)
        total += replies * (
            2 - _ends_with_line(board, moves[index]) - _ends_with_line(board, moves[index + 1])
        )
    return total


@entry(BOARD, INT)
def sequences(board: Board, depth: int) -> int:
    """Move sequences of exactly `depth` plies: at least one, and no more than there are tiles left."""
    count = list_moves(board)
    if depth == 1:
        return count
    if depth == 2:
        return _count_two_plies(board, count)
    total = 0
    for index in range(count):
        move = board.moves[board.ply, index]
        if not halted(board) and not _ends_with_line(board, move):
            lay(board, move)
            total += sequences(board, depth - 1)
            lift(board)
    return total


@step
def _random_move(board: Board, state: int) -> tuple[int, int, int]:
    """The cells of a uniformly random move (0 if there is none), and the generator's next state."""
    misses = 0
    while True:
        state += _GOLDEN_STEP
        pick = (scramble(state) & 0xFFFFFFFF) * 2 * board.slot_count >> 32 & 1023
        cross, ring = board.slots[pick >> 1, pick & 1], board.slots[pick >> 1, ~pick & 1]
        if fits(board, cross, ring):
            return cross & 255, ring & 255, state
        misses += 1
        if misses == _MISSES_BEFORE_DOUBT and not list_moves(board):
            return 0, 0, state


@step
def _stamp(board: Board, cell: int, side: int) -> int:
    """Show a symbol, keeping no record of it. Gives the four masks through the cell, side by side."""
    masks = 0
    for direction in range(4):
        line, bit = board.line_at[cell, direction], 1 << board.place_at[cell, direction]
        mask = board.shown[side, line] | bit
        board.shown[side, line] = mask
        board.shown[side ^ 1, line] &= ~bit
        masks |= mask << 16 * direction
    return masks


@step
def _has_run(masks: int, run: int) -> bool:
    pairs = masks & masks >> 1
    return (pairs & pairs >> 1 & pairs >> run - 2 & pairs >> run - 3) != 0


@step
def _play_at_random(board: Board, state: int) -> int:
    """Play to the end, and give the winner. The board is left in disorder."""
    for ply in range(board.ply, board.tiles):
        cross, ring, state = _random_move(board, state)
        if not cross:
            break
        board.height[cross] = board.height[ring] = board.height[cross] + 1
        board.top[cross] = board.top[ring] = ply + 1
        for direction in range(2):  # the ring may cover a cross in the very row that the cross joins
            board.shown[0, board.line_at[ring, direction]] &= ~(1 << board.place_at[ring, direction])
        crosses = _has_run(_stamp(board, cross, 0), board.run)
        rings = _has_run(_stamp(board, ring, 1), board.run)
        if crosses | rings:
            return ~ply & 1 if crosses & rings else int(rings)
    return NOBODY


@entry(BOARD, BOARD, INT, INT, INT, WORDS)
def random_games(board: Board, start: Board, seed: int, first: int, end: int, tally: Words) -> int:
    """Tally the winners of games `first` to `end`. A game depends only on its number and the seed."""
    for game in range(first, end):
        if halted(board):
            break
        for cell in range(CELLS):
            board.height[cell] = start.height[cell]
        for cell in range(CELLS):
            board.top[cell] = start.top[cell]
        for line in range(LINES):
            board.shown[0, line], board.shown[1, line] = start.shown[0, line], start.shown[1, line]
        tally[_play_at_random(board, scramble(seed + scramble(game)))] += 1
    return 0
