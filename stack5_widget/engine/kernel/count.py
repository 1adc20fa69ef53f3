"""Counting move sequences, and playing random games."""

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
from .layout import CELLS, LINES, NEIGHBOURS, NOBODY, Board, WordArray

# Knuth's generator; its high bits are good.
_MULTIPLIER = 6364136223846793005
_INCREMENT = 1442695040888963407
_MISSES_BEFORE_LISTING = 64  # random slots that do not fit, before it looks whether any does


@step
def _ends_with_line(board: Board, move: int) -> bool:
    """Whether `move` would complete a line for either side."""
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
    """Count the replies to the `count` listed moves. They follow from the heights, without laying a tile."""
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
    """Count move sequences of exactly `depth` plies, which is from 1 to the number of tiles left."""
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
        state = state * _MULTIPLIER + _INCREMENT
        pick = (state >> 32 & 0xFFFFFFFF) * 2 * board.slot_count >> 32 & 1023
        cross, ring = board.slots[pick >> 1, pick & 1], board.slots[pick >> 1, ~pick & 1]
        if fits(board, cross, ring):
            return cross & 255, ring & 255, state
        misses += 1
        if misses == _MISSES_BEFORE_LISTING and not list_moves(board):
            return 0, 0, state


@step
def _stamp(board: Board, cell: int, side: int) -> None:
    """Show a symbol in `both_shown`, keeping no record of what it hides."""
    for direction in range(4):
        line, place = board.line_at[cell, direction], board.place_at[cell, direction]
        board.both_shown[line] = board.both_shown[line] & ~(0x10001 << place) | 1 << 16 * side << place


@step
def _masks_through(board: Board, cell: int, side: int) -> int:
    """One side's four masks, side by side in a word."""
    masks = 0
    for direction in range(4):
        masks |= (board.both_shown[board.line_at[cell, direction]] >> 16 * side & 0xFFFF) << 16 * direction
    return masks


@step
def _has_run(masks: int, run: int) -> bool:
    """Whether any of the masks in a word has `run` bits in a row."""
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
        _stamp(board, cross, 0)
        _stamp(board, ring, 1)
        crosses = _has_run(_masks_through(board, cross, 0), board.run)
        rings = _has_run(_masks_through(board, ring, 1), board.run)
        if crosses | rings:
            return ~ply & 1 if crosses & rings else int(rings)
    return NOBODY


@entry(BOARD, BOARD, INT, INT, INT, WORDS)
def random_games(board: Board, start: Board, seed: int, first: int, end: int, tally: WordArray) -> int:
    """Tally the winners of games `first` to `end`. A game depends only on its number and the seed."""
    for game in range(first, end):
        if halted(board):
            break
        for cell in range(CELLS):
            board.height[cell] = start.height[cell]
        for cell in range(CELLS):
            board.top[cell] = start.top[cell]
        for line in range(LINES):
            board.both_shown[line] = start.shown[0, line] | start.shown[1, line] << 16
        tally[_play_at_random(board, scramble(seed + scramble(game)))] += 1
    return 0
