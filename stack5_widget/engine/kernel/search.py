"""Alpha-beta search that spends its depth on appealing moves.

Moves are left out only once one has been found that is not proven to lose. So a score beyond PROVEN is
always a proof, though a quicker win may exist.
"""

from .board import gives_line_away, halted, lay, lift, list_moves
from .compiler import BOARD, INT, NETWORK, WORDS, entry, step
from .evaluate import evaluate, look_at_last_move
from .layout import PLY, PROVEN, WIN, Board, Network, Words
from .ordering import AFTER_LAST, BEFORE_FIRST, HINTED, next_ranked, rank_moves, reduction_for
from .table import recall, remember
from .threats import list_attacks, list_parries, threat_to_mover, winning_move

_AT_LEAST, _AT_MOST = 1 << 16, 1 << 17

# Chosen by self-play matches.
_PARRY_COST = 3 * PLY // 4
_LAST_ATTACK, _LAST_PARRY = -2 * PLY, -4 * PLY  # depths
_SAFE_LEAD_A_PLY = 64  # scores
_MOST_AN_ATTACK_GAINS = 150
_LEEWAY, _ATTACK_LEEWAY = 3 * PLY // 4, PLY // 4  # how far a reduction may exceed the depth left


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


@step
def _glance_suffices(glance: int, depth: int, alpha: int, beta: int) -> bool:
    if depth > 0:
        return beta == alpha + 1 and glance - _SAFE_LEAD_A_PLY * depth // PLY >= beta > -PROVEN
    return depth <= _LAST_ATTACK or glance >= beta or glance + _MOST_AN_ATTACK_GAINS < alpha


@step
def _extend_pv(board: Board, move: int) -> None:
    ply = board.ply
    board.pv[ply, ply], board.pv_end[ply] = move, board.pv_end[ply + 1]
    for later in range(ply + 1, board.pv_end[ply]):
        board.pv[ply, later] = board.pv[ply + 1, later]


@entry(BOARD, NETWORK, WORDS, INT, INT, INT)
def search(board: Board, network: Network, table: Words, depth: int, alpha: int, beta: int) -> int:
    """The mover's score after a move that made no line. From depth 0 down, only attacks and parries count."""
    # Step 1: is the game as good as over?
    board.nodes += 1
    ply: int = board.ply
    board.pv_end[ply] = ply
    if ply == board.tiles or halted(board):
        return 0
    if winning_move(board, ply & 1):
        return WIN - ply - 1
    if alpha >= WIN - ply - 2:
        return alpha

    # Step 2: is the answer known?
    known = recall(table, board.key)
    if beta == alpha + 1 and _settles(known, depth, alpha, beta):
        return known >> 32

    # Step 3: does a glance suffice?
    look_at_last_move(board)
    threat = threat_to_mover(board)
    best = -(WIN - ply - (2 if threat else 1))
    if not threat or depth < _LAST_PARRY:
        glance = evaluate(board, network)
        if _glance_suffices(glance, depth, alpha, beta):
            return glance
        if depth <= 0:
            best = glance

    # Step 4: list the moves.
    count = list_parries(board, threat) if threat else list_moves(board) if depth > 0 else list_attacks(board)
    if not count:
        return best if depth <= 0 else 0
    rank_moves(board, network, count, known & 0xFFFF)

    # Step 5: try them, the less appealing ones less deeply, and again in full if they surprise.
    full = depth - (_PARRY_COST if threat else PLY)
    most_reduction = max(depth, 0) + (_LEEWAY if depth > 0 or threat else _ATTACK_LEEWAY)
    ranked, favourite, tried, best_move = BEFORE_FIRST, -HINTED, 0, 0
    while best < beta and not halted(board):
        ranked = next_ranked(board, count, ranked)
        move, appeal = ranked & 0xFFFF, ranked >> 16
        reduction = reduction_for(tried, max(0, favourite - appeal))
        if ranked == AFTER_LAST or (best > -PROVEN and reduction > most_reduction):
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
        if best > -PROVEN:
            tried += 1
            favourite = favourite if appeal == HINTED else max(favourite, appeal)

    # Step 6: keep what was learned.
    if not halted(board):
        if best >= beta and best_move:
            board.killer[ply] = best_move
        hint = best_move if best > alpha else known & 0xFFFF
        remember(table, board.key, _table_entry(best, hint, depth, alpha, beta))
    return best
