"""Which move the search tries next, and how much depth it spares for it."""

from .board import cells_of
from .compiler import BOARD, INT, NETWORK, entry, lanes, step
from .layout import (
    APPEAL_UNIT,
    CELLS,
    CHANGES,
    FEATURE_UNIT,
    FITS_AT,
    HIGHER_AT,
    NEIGHBOURS,
    OTHER,
    OWN,
    TOGGLED,
    WEIGHT_UNIT,
    Board,
    Network,
)

HINTED = 8000  # an appeal above any other
BEFORE_FIRST, AFTER_LAST = (1 << 31) - 1, -(1 << 31)  # above and below every ranked move
_TO_APPEAL = (FEATURE_UNIT * WEIGHT_UNIT // APPEAL_UNIT).bit_length() - 1

# Chosen by self-play matches.
_KILLER_APPEAL, _COUNTER_APPEAL = 2 * APPEAL_UNIT, APPEAL_UNIT * 7 // 8
_MOST_LEARNED = 27 * APPEAL_UNIT  # experience is kept in sixteenths


@step
def _appeal(board: Board, cell: int, change: int) -> int:
    """The network's opinion of a `change` to `cell`, which names a row of its weights for appeal."""
    weighed: int = lanes.dot(lanes.greater(board.features[board.ply & 1, cell], 0), board.appeal[change & 7])
    return weighed >> _TO_APPEAL


@step
def _rate_side_effects(board: Board) -> None:
    """Fill `side_effect` with the worth of what covering a cell does to those beside it.

    A tile can give such a cell its first slot, or take its last.
    """
    views = board.views[board.ply]
    for cell in range(CELLS):
        board.side_effect[cell] = 0
    count = 0
    for index in range(board.cell_count):
        cell = board.listed[count & 255] = board.cells[index]
        slots = views[cell] >> FITS_AT & 15
        count += slots & slots - 1 == 0
    for index in range(count):
        cell = board.listed[index]
        slots = views[cell] >> FITS_AT & 15
        toggled = _appeal(board, cell, TOGGLED)
        board.side_effect[cell] -= toggled * (slots != 0)  # covering it is no side effect
        for direction in range(4):
            neighbour = cell + NEIGHBOURS[direction] & 255
            raises = board.height[neighbour] == board.height[cell] - 1
            board.side_effect[neighbour] += toggled * (slots >> direction & 1 | raises & (slots == 0))


@step
def _last_cell(board: Board) -> int:
    """Where the opponent has just laid their own symbol, or 0 on an empty board."""
    return cells_of(board.undo[board.ply - 1 & 127, 0])[0] if board.ply else 0


@step
def note_refutation(board: Board, move: int) -> None:
    """Keep a move that has ended a search early. It may do so again at this ply, or after the same cell."""
    board.killer[board.ply] = move
    board.counter[board.ply & 1, _last_cell(board)] = move


@entry(BOARD, NETWORK, INT, INT)
def rank_moves(board: Board, network: Network, count: int, hinted: int) -> int:
    """Put each listed move's appeal, the sum of its halves', in its upper bits. It needs the features."""
    ply = board.ply & 127
    moves, views, learned = board.moves[ply], board.views[ply], board.experience[ply & 1]
    killer, counter = board.killer[ply], board.counter[ply & 1, _last_cell(board)]
    for change in range(CHANGES):  # what counts in a cell depends on how the whole game stands
        shift = lanes.weighed(board.opinions, network.appeal_by_opinion[change])
        lanes.store(board.appeal[change], lanes.plus(shift, network.appeal[change]))
    _rate_side_effects(board)
    are_few = 2 * count < board.cell_count
    for index in range(2 * count if are_few else board.cell_count):
        cell = (moves[index >> 1] >> 8 * (index & 1) if are_few else board.cells[index]) & 255
        exposed, side_effect = views[cell] >> HIGHER_AT != 0, board.side_effect[cell]  # to being covered
        own, other = _appeal(board, cell, OWN + exposed), _appeal(board, cell, OTHER + exposed)
        board.as_own[cell] = own + side_effect + (learned[0, cell] >> 4)
        board.as_other[cell] = other + side_effect + (learned[1, cell] >> 4)
    for index in range(count):
        move = moves[index]
        own, other = cells_of(move)
        appeal = board.as_own[own] + board.as_other[other]
        appeal += _KILLER_APPEAL * (move == killer) + _COUNTER_APPEAL * (move == counter)
        moves[index] = (HINTED if move == hinted else appeal) << 16 | move
    return count


@step
def learn(board: Board, better: int, worse: int) -> None:
    """Shift appeal from the cells of `worse`, which was tried first, to those of `better`, which beat it.

    They change ever less as they near a limit.
    """
    learned = board.experience[board.ply & 1]
    for half in range(2):
        gainer, loser = better >> 8 * half & 255, worse >> 8 * half & 255
        learned[half, gainer] += _MOST_LEARNED - learned[half, gainer] >> 4
        learned[half, loser] -= _MOST_LEARNED + learned[half, loser] >> 4


@step
def next_ranked(board: Board, count: int, previous: int) -> int:
    """The ranked move that comes after `previous`, or AFTER_LAST.

    Few moves are ever tried, so a scan for each is quicker than sorting.
    """
    moves = board.moves[board.ply]
    best = AFTER_LAST
    for index in range(count):
        best = max(best, moves[index] if moves[index] < previous else AFTER_LAST)
    return best
