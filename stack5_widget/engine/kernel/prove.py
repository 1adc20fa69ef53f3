"""The exact solver. It leaves out a move only where the rules show that the move cannot matter."""

from ..layout import PLIES, Board, Words
from .board import cells_of, fits, gives_line_away, halted, lay, lift, list_moves
from .compiler import BOARD, INT, WORDS, entry, step
from .table import recall, remember
from .threats import list_parries, threat_to_mover, winning_move

_WORTH_REMEMBERING = 3  # plies
_NOT_YET_LISTED = -1


@step
def _known_bounds(table: Words, key: int) -> tuple[int, int]:
    """The most plies known not to suffice, and the fewest known to."""
    data = recall(table, key)
    return data & 255, data >> 8 if data else PLIES


@step
def _list_candidates(board: Board, plies: int) -> int:
    threat = threat_to_mover(board) if plies > 1 else 0
    return list_parries(board, threat) if threat else list_moves(board)


@entry(BOARD, WORDS, INT, INT)
def can_force_win(board: Board, table: Words, attacker: int, plies: int) -> int:
    """1 if `attacker`, whether to move or not, can force a win within `plies`. No line may show yet."""
    board.nodes += 1
    ply = board.ply
    plies = min(plies, board.tiles - ply)
    if plies <= 0 or halted(board):
        return 0
    attacking = int(ply & 1 == attacker)
    if winning_move(board, ply & 1):
        return attacking
    if plies == 1 and (attacking or not board.hot[attacker]):
        return 0

    key = board.key ^ attacker
    too_few, enough = _known_bounds(table, key) if plies >= _WORTH_REMEMBERING else (0, PLIES)
    if not too_few < plies < enough:
        return int(plies >= enough)

    # The mover looks for one move that serves it, starting with the last that did at this ply.
    killer = board.killer[ply]
    own, other = cells_of(killer)
    move = killer if killer and fits(board, own, other) else 0
    count, index = _NOT_YET_LISTED, 0
    verdict = 1 - attacking
    while True:
        if move and not gives_line_away(board, move):
            lay(board, move)
            verdict = can_force_win(board, table, attacker, plies - 1)
            lift(board)
            if verdict == attacking:
                board.killer[ply] = move
                break
        if count == _NOT_YET_LISTED:
            count = _list_candidates(board, plies)
        if index == count:
            verdict &= count > 0  # a blocked board is a draw
            break
        move = board.moves[ply, index] if board.moves[ply, index] != killer else 0
        index += 1

    if plies >= _WORTH_REMEMBERING and not halted(board):
        remember(table, key, too_few | plies << 8 if verdict else plies | enough << 8)
    return verdict
