"""Alpha-beta search that spends its depth on appealing moves.

Moves are left out only once one has been found that is not proven to lose. So a score beyond PROVEN is
always a proof, though a quicker win may exist.
"""

from ..layout import (
    APPEAL,
    APPEAL_UNIT,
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
    Words,
)
from .board import cells_of, gives_line_away, halted, lay, lift, list_moves
from .compiler import BOARD, INT, NETWORK, WORDS, entry, step
from .evaluate import evaluate, look_at_last_move, rate_cells
from .table import recall, remember
from .threats import list_attacks, list_parries, threat_to_mover, winning_move

_AT_LEAST, _AT_MOST = 1 << 16, 1 << 17
_FIRST = 8000  # an appeal above any other
_NO_MORE = -(1 << 31)


@step
def _settles(known: int, depth: int, alpha: int, beta: int) -> bool:
    """Whether a table entry makes a search with a null window needless."""
    score = known >> 32
    deep_enough = known >> 18 & 0x3FFF >= depth
    if known & _AT_LEAST and score >= beta:
        return deep_enough or score > PROVEN
    return known & _AT_MOST != 0 and score <= alpha and (deep_enough or score < -PROVEN)


@step
def _table_entry(score: int, move: int, depth: int, alpha: int, beta: int) -> int:
    return score << 32 | max(depth, 0) << 18 | _AT_LEAST * (score > alpha) | _AT_MOST * (score < beta) | move


@entry(BOARD, NETWORK, INT, INT)
def rank_moves(board: Board, network: Network, count: int, hinted: int) -> int:
    """Put each listed move's appeal above it, so that the greatest number is the move to try first."""
    rate_cells(board, network)
    moves, killer = board.moves[board.ply], board.killer[board.ply]
    for index in range(count):
        move = moves[index]
        own, other = cells_of(move)
        appeal = board.as_own[own] + board.as_other[other] + board.tune[0] * (move == killer)
        moves[index] = (_FIRST if move == hinted else appeal) << 16 | move
    return count


@step
def _next_ranked(board: Board, count: int, previous: int) -> int:
    moves = board.moves[board.ply]
    best = _NO_MORE
    for index in range(count):
        best = max(best, moves[index] if moves[index] < previous else _NO_MORE)
    return best


@step
def reduction_for(board: Board, tried: int, shortfall: int) -> int:
    """The depth taken from a move for coming late, and for appealing less than the favourite."""
    return min(tried, 24) * board.tune[1] // 4 + shortfall * board.tune[2] // APPEAL_UNIT


@step
def _extend_pv(board: Board, move: int) -> None:
    ply = board.ply
    board.pv[ply, ply], board.pv_end[ply] = move, board.pv_end[ply + 1]
    for later in range(ply + 1, board.pv_end[ply]):
        board.pv[ply, later] = board.pv[ply + 1, later]


@entry(BOARD, NETWORK, WORDS, INT, INT, INT)
def search(board: Board, network: Network, table: Words, depth: int, alpha: int, beta: int) -> int:
    """The mover's score after a move that made no line. Below depth 0 only attacks and parries are tried."""
    # Step 1: is the game as good as over?
    board.nodes += 1
    ply = board.pv_end[board.ply] = board.ply
    if ply == board.tiles or halted(board):
        return 0
    if winning_move(board, ply & 1):
        return WIN - ply - 1
    if alpha >= WIN - ply - 2:
        return alpha

    # Step 2: is the answer known?
    known = recall(table, board.key)
    scouting = beta == alpha + 1
    if scouting and _settles(known, depth, alpha, beta):
        return known >> 32

    # Step 3: does a glance suffice?
    look_at_last_move(board)
    threat = threat_to_mover(board)
    cut = 0
    best = -(WIN - ply - (2 if threat else 1))
    if not threat or depth < -board.tune[3] - 2 * PLY:
        glance = evaluate(board, network)
        if depth <= -board.tune[3] or (
            (scouting or depth <= 0) and glance - board.tune[4] * max(depth, 0) // PLY >= beta
        ):
            return glance
        if depth <= 0:
            if glance + board.tune[9] < alpha:
                return glance
            best = glance
        elif scouting and glance < alpha < PROVEN:
            cut = min((alpha - glance) * board.tune[10] // 200, 2 * PLY)

    # Step 4: list the moves.
    count = list_parries(board, threat) if threat else list_moves(board) if depth > 0 else list_attacks(board)
    if not count:
        return best if depth <= 0 else 0
    rank_moves(board, network, count, known & 0xFFFF)

    # Step 5: try them, the less appealing ones less deeply, and again in full if they surprise.
    full = depth - (board.tune[5] if threat else PLY)
    if cut:
        full = max(full - cut, min(full, 0))
    ranked, favourite, tried, best_move = INFINITE << 16, -_FIRST, 0, 0
    while best < beta and not halted(board):
        ranked = _next_ranked(board, count, ranked)
        if ranked == _NO_MORE:
            break
        move, appeal = ranked & 0xFFFF, ranked >> 16
        reduction = reduction_for(board, tried, max(0, favourite - appeal))
        if best > -PROVEN and reduction > max(depth, 0) + (
            board.tune[6] if depth > 0 or threat else board.tune[7]
        ):
            break
        if gives_line_away(board, move):
            continue
        floor = max(alpha, best)
        lay(board, move)
        score = floor + 1
        if tried:
            score = -search(board, network, table, max(full - reduction, min(full, 0)), -floor - 1, -floor)
        if score > floor and (not tried or (reduction and full > 0) or score < beta):
            score = -search(board, network, table, full, -beta, -floor)
        lift(board)
        if score > best:
            best, best_move = score, move
            _extend_pv(board, move)
        if score > -PROVEN or best > -PROVEN:
            tried += 1
            if appeal != _FIRST:
                favourite = max(favourite, appeal)

    # Step 6: keep what was learned.
    if not halted(board):
        if best >= beta and best_move:
            board.killer[ply] = best_move
        remember(
            table,
            board.key,
            _table_entry(best, best_move if best > alpha else known & 0xFFFF, depth, alpha, beta),
        )
    return best
