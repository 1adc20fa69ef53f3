"""The top of the search: a list of first moves, a row each, with the best kept on top."""

from .board import cells_of, completes, gives_line_away, halted, lay, lift, list_moves
from .compiler import BOARD, INT, NETWORK, WORDS, entry, step
from .evaluate import find_features
from .layout import (
    APPEAL,
    BONUS,
    INFINITE,
    MOVE,
    PLY,
    PROVEN,
    PV,
    PV_LENGTH,
    ROOT_COLUMNS,
    SCORE,
    WIN,
    Board,
    Network,
    WordArray,
)
from .ordering import rank_moves
from .pruning import reduction_for
from .search import search
from .view import look_at

_LEEWAY = 11 * PLY // 16  # how far a reduction may exceed the depth before the move is left out


@entry(BOARD, NETWORK)
def first_glance(board: Board, network: Network) -> int:
    """Take in the whole board, and list the legal moves with their appeal. Gives their number."""
    for index in range(board.cell_count):
        look_at(board, board.cells[index])
    find_features(board, network)
    return rank_moves(board, network, list_moves(board), 0)


@step
def _score_with_bonus(root: WordArray, row: int) -> int:
    """A first move's score with its bonus, which never touches a proof."""
    score: int = root[row * ROOT_COLUMNS + SCORE]
    return score if abs(score) > PROVEN else score + root[row * ROOT_COLUMNS + BONUS]


@step
def _score_if_line(board: Board, move: int) -> int:
    """The score of a move that completes somebody's line, or else 0."""
    own, other = cells_of(move)
    at_once: int = WIN - board.ply - 1
    return -at_once if gives_line_away(board, move) else at_once * completes(board, board.ply & 1, own, other)


@step
def _record(board: Board, root: WordArray, row: int, score: int) -> None:
    """Write `score` and the line that was just found into a row."""
    at, ply = row * ROOT_COLUMNS, board.ply + 1
    root[at + SCORE], root[at + PV_LENGTH] = score, board.pv_end[ply] - ply
    for later in range(ply, board.pv_end[ply]):
        root[at + PV + later - ply] = board.pv[ply, later]


@step
def _promote(root: WordArray, row: int, lines: int) -> None:
    """Move a row up into the best `lines`, and on to its place among them."""
    while row and (row >= lines or _score_with_bonus(root, row) > _score_with_bonus(root, row - 1)):
        for at in range(row * ROOT_COLUMNS, (row + 1) * ROOT_COLUMNS):
            root[at], root[at - ROOT_COLUMNS] = root[at - ROOT_COLUMNS], root[at]
        row -= 1


@entry(BOARD, NETWORK, WORDS, WORDS, INT, INT)
def search_root(
    board: Board, network: Network, table: WordArray, root: WordArray, lines: int, depth: int
) -> int:
    """Bring the best `lines` rows of `root` to its top, with exact scores. Gives the rows finished."""
    rows = len(root) // ROOT_COLUMNS
    for row in range(rows):
        at = row * ROOT_COLUMNS
        floor = _score_with_bonus(root, lines - 1) if row >= lines else -INFINITE
        if abs(floor) < PROVEN:
            floor -= root[at + BONUS]
        board.pv_end[board.ply + 1] = board.ply + 1
        score = _score_if_line(board, root[at + MOVE])
        reduction = reduction_for(row - lines + 1, -root[at + APPEAL]) * 7 // 16
        if depth > PLY and floor > -PROVEN and reduction > depth + _LEEWAY:
            continue
        if not score:
            lay(board, root[at + MOVE])
            if row >= lines:
                score = -search(board, network, table, max(depth - PLY - reduction, 0), -floor - 1, -floor)
            if row < lines or score > floor:
                score = -search(board, network, table, depth - PLY, -INFINITE, -floor)
            lift(board)
        if halted(board):
            return row
        if score > floor:
            _record(board, root, row, score)
            _promote(root, row, lines)
    return rows
