"""Alpha-beta search that spends its depth on appealing moves.

Moves are left out only once one has been found that is not proven to lose. So a score beyond PROVEN is
always a proof, though a quicker win may exist.
"""

from .board import gives_line_away, halted, lay, lift, list_moves
from .compiler import BOARD, INT, NETWORK, WORDS, entry, step
from .evaluate import evaluate, find_features
from .layout import PROVEN, WIN, Board, Network, WordArray
from .ordering import AFTER_LAST, BEFORE_FIRST, HINTED, learn, next_ranked, note_refutation, rank_moves
from .pruning import (
    LAST_PARRY,
    depth_after_move,
    glance_suffices,
    most_reduction,
    reduction_for,
    unsearched_score,
)
from .table import (
    UNSEEN,
    doubt_in,
    glance_in,
    hint_in,
    keep_glance,
    memo_of,
    recall,
    remember,
    score_in,
    settles,
)
from .threats import list_attacks, list_parries, threat_to_mover, winning_move
from .view import look_at_last_move

_UNLISTED = -1


@step
def _list_worthwhile(board: Board, depth: int, threat: int) -> int:
    """List and count the moves to try: parries under a threat, all while depth is left, or else attacks."""
    return list_parries(board, threat) if threat else list_moves(board) if depth > 0 else list_attacks(board)


@step
def _extend_pv(board: Board, move: int) -> None:
    """Make this ply's best line `move`, followed by the next ply's."""
    ply = board.ply
    board.pv[ply, ply], board.pv_end[ply] = move, board.pv_end[ply + 1]
    for later in range(ply + 1, board.pv_end[ply]):
        board.pv[ply, later] = board.pv[ply + 1, later]


@entry(BOARD, NETWORK, WORDS, INT, INT, INT)
def search(board: Board, network: Network, table: WordArray, depth: int, alpha: int, beta: int) -> int:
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
    known, is_narrow = recall(table, board.key), beta == alpha + 1
    if is_narrow and settles(known, depth, alpha, beta):
        return score_in(known)

    # Step 3: does a glance suffice?
    threat, glance, doubt, hint = threat_to_mover(board), glance_in(known), doubt_in(known), hint_in(known)
    best = -(WIN - ply - (2 if threat else 1))
    may_glance = not threat or depth < LAST_PARRY
    has_features = may_glance and glance == UNSEEN
    if has_features:
        look_at_last_move(board)
        find_features(board, network)
        glance = evaluate(board, network)
        doubt = board.doubt
    if may_glance and glance_suffices(glance, doubt, depth, alpha, beta):
        if has_features:
            keep_glance(table, board.key, glance, doubt)
        return unsearched_score(glance, depth, beta)
    if may_glance and depth <= 0:
        best = glance
    if not has_features:
        look_at_last_move(board)

    # Step 4: try the moves, the less appealing ones less deeply, and again in full if they surprise.
    full = depth_after_move(depth, threat, hint, doubt)
    most = most_reduction(depth, threat, alpha - glance if is_narrow else 0, doubt)
    count, ranked, favourite = _UNLISTED, BEFORE_FIRST, -HINTED
    tried = first = best_move = 0
    while best < beta and not halted(board):
        if hint and ranked == BEFORE_FIRST:  # it often settles the matter, and then the rest need no ranking
            ranked, has_features = HINTED << 16 | hint, False
        else:
            if count == _UNLISTED:
                count = _list_worthwhile(board, depth, threat)
                if not count:
                    return best if depth <= 0 else 0
                if not has_features:
                    find_features(board, network)
                rank_moves(board, network, count, hint)
            ranked = next_ranked(board, count, ranked)
        move, appeal = ranked & 0xFFFF, ranked >> 16
        reduction = reduction_for(tried, max(0, favourite - appeal))
        if ranked == AFTER_LAST or (best > -PROVEN and reduction > most):
            break
        if gives_line_away(board, move):
            continue
        floor = max(alpha, best)
        lay(board, move)
        score = floor + 1
        if tried:
            less = reduction * 3 // 4 if is_narrow else reduction * 9 // 8
            score = -search(board, network, table, max(full - less, min(full, 0)), -floor - 1, -floor)
        if score > floor and (not tried or (reduction and full > 0) or score < beta):
            score = -search(board, network, table, full, -beta, -floor)
        lift(board)
        if score > best:
            best, best_move = score, move
            _extend_pv(board, move)
        if best > -PROVEN:
            first = first or move
            tried += 1
            favourite = favourite if appeal == HINTED else max(favourite, appeal)

    # Step 5: keep what was learned.
    if not halted(board):
        if best >= beta and best_move:
            note_refutation(board, best_move)
        if best > alpha and depth > 0 and first and best_move != first:
            learn(board, best_move, first)
        hint = best_move if best > alpha else hint
        remember(table, board.key, memo_of(glance, doubt, best, hint, depth, alpha, beta))
    return best
