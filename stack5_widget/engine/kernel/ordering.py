"""Which move the search tries next, and how much depth it spares for it."""

from .board import cells_of
from .compiler import BOARD, INT, NETWORK, entry, step
from .evaluate import rate_cells
from .layout import APPEAL_UNIT, PLY, Board, Network

HINTED = 8000  # an appeal above any other
BEFORE_FIRST, AFTER_LAST = (1 << 31) - 1, -(1 << 31)
_KILLER_APPEAL = 2 * APPEAL_UNIT


@entry(BOARD, NETWORK, INT, INT)
def rank_moves(board: Board, network: Network, count: int, hinted: int) -> int:
    """Put each listed move's appeal in its upper bits, so that the greatest is the one to try first."""
    rate_cells(board, network)
    moves, killer = board.moves[board.ply], board.killer[board.ply]
    for index in range(count):
        move = moves[index]
        own, other = cells_of(move)
        appeal = board.as_own[own] + board.as_other[other] + _KILLER_APPEAL * (move == killer)
        moves[index] = (HINTED if move == hinted else appeal) << 16 | move
    return count


@step
def next_ranked(board: Board, count: int, previous: int) -> int:
    """Few moves are ever tried, so a scan for each is quicker than sorting."""
    moves = board.moves[board.ply]
    best = AFTER_LAST
    for index in range(count):
        best = max(best, moves[index] if moves[index] < previous else AFTER_LAST)
    return best


@step
def reduction_for(tried: int, shortfall: int) -> int:
    """The depth taken from a move for coming late, and for appealing less than the favourite."""
    return min(tried, 24) * 3 * PLY // 16 + shortfall * PLY // (4 * APPEAL_UNIT)
