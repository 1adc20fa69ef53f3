"""The network at work: how good a position is, and how appealing each move."""

from .board import cells_of, fits, slots_at
from .compiler import BOARD, INT, NETWORK, entry, step
from .layout import (
    CELLS,
    EMPTY,
    FEATURE_UNIT,
    HOLE,
    LAST_PHASE,
    LINES,
    NEIGHBOURS,
    NOBODY,
    OPEN,
    PATTERNS,
    SCALE,
    SHELTERED,
    STRIDE,
    WAITING,
    Board,
    Network,
)

_FIRST_CELL = STRIDE + 1
_LOW_BITS = 0o111111111111
_MOST = 12 * SCALE


@step
def _look_of(board: Board, cell: int) -> int:
    """A cell as crosses see it."""
    waiting = False
    for offset in NEIGHBOURS:
        waiting |= board.height[cell + offset] == board.height[cell] - 1
    is_open = slots_at(board, cell) > 0
    access = OPEN if is_open else WAITING if waiting else SHELTERED
    symbol: int = board.symbol[cell]
    return access + symbol if symbol != NOBODY else EMPTY if is_open else HOLE


@entry(BOARD, INT)
def look_at(board: Board, cell: int) -> int:
    """Bring one cell up to date in this ply's view of the lines."""
    if board.height[cell] >= 0:
        look, looks = _look_of(board, cell & 255), board.looks[board.ply]
        for direction in range(4):
            line, shift = board.line_at[cell, direction], 3 * board.place_at[cell, direction]
            looks[line] = looks[line] & ~(7 << shift) | look << shift
    return 0


@step
def look_at_last_move(board: Board) -> None:
    """Derive this ply's view from the last: a tile changes only its own cells and their neighbours."""
    before, now = board.looks[board.ply - 1], board.looks[board.ply]
    for line in range(min(board.line_count, LINES)):
        now[line] = before[line]
    for cell in cells_of(board.undo[board.ply - 1, 0]):
        for offset in NEIGHBOURS:
            look_at(board, cell + offset)


@step
def _line_for_mover(board: Board, line: int) -> tuple[int, int, int]:
    """A line's looks as the mover sees them, how many patterns it holds, and where their table starts."""
    looks = board.looks[board.ply, line]
    if board.ply & 1:
        looks ^= (looks >> 1 | looks >> 2) & _LOW_BITS
    diagonal = board.line_step[line] & 1 and board.line_step[line] > 1
    return looks, board.line_length[line] - board.run + 1, PATTERNS if diagonal else 0


@step
def _lane(word: int, bits: int, number: int) -> int:
    """One of the signed numbers that were summed side by side in `word`."""
    below = bits * number
    borrowed = 1 << below >> 1
    return word + borrowed << 64 - bits - below >> 64 - bits


@entry(BOARD, NETWORK)
def evaluate(board: Board, network: Network) -> int:
    """The mover's score: the features of every pattern on the board, summed, rectified and weighed."""
    a = b = c = d = 0
    window = (1 << 3 * board.run) - 1 & PATTERNS - 1
    for line in range(board.line_count):
        looks, patterns, table = _line_for_mover(board, line)
        for _ in range(patterns):
            features = network.features[table + (looks & window)]
            a, b, c, d = a + features[0], b + features[1], c + features[2], d + features[3]
            looks >>= 3
    phase = min(board.tiles - board.ply, LAST_PHASE)
    bias, weight = network.bias[phase], network.weight[phase]
    words, total = (a, b, c, d), 0
    for word in range(4):
        for lane in range(4):
            total += max(0, _lane(words[word], 16, lane) + bias[4 * word + lane]) * weight[4 * word + lane]
    return max(-_MOST, min(total // (FEATURE_UNIT * FEATURE_UNIT), _MOST))


@step
def _sum_outlooks(board: Board, network: Network) -> None:
    """For each cell, what the patterns through it say about changing it."""
    for cell in range(CELLS):
        board.outlook[cell] = 0
    window = (1 << 3 * board.run) - 1 & PATTERNS - 1
    for line in range(board.line_count):
        looks, patterns, table = _line_for_mover(board, line)
        first, stride = board.line_start[line] & 255, board.line_step[line] & 255
        for _ in range(patterns):
            appeal = network.appeal[table + (looks & window)]
            for place in range(5):
                board.outlook[first + place * stride & 255] += appeal[place]
            first += stride
            looks >>= 3


@step
def rate_cells(board: Board, network: Network) -> None:
    """Fill `as_own` and `as_other`. A move's appeal is that of its two halves, added.

    A cell's outlook has five lanes: for the mover's symbol there, safe or exposed to being covered;
    the same for the opponent's; and for the cell gaining its first slot or losing its last.
    """
    _sum_outlooks(board, network)
    end = (board.last_cell & 255) + 1
    for cell in range(_FIRST_CELL, end):
        slots, toggled = slots_at(board, cell), _lane(board.outlook[cell], 12, 4)
        board.if_opened[cell] = toggled * (slots == 0)
        board.if_closed[cell] = toggled * (slots == 1)
    for cell in range(_FIRST_CELL, end):
        around, exposed = -board.if_closed[cell], 0
        for offset in NEIGHBOURS:
            joined = board.height[cell + offset] == board.height[cell] + 1
            exposed |= joined
            around += joined * board.if_opened[cell + offset]
            around += fits(board, cell, cell + offset) * board.if_closed[cell + offset]
        board.as_own[cell] = around + _lane(board.outlook[cell], 12, exposed)
        board.as_other[cell] = around + _lane(board.outlook[cell], 12, 2 + exposed)
