"""The transposition table, and the memos that the search keeps in it.

An entry is two words, stored so that one torn by another thread is a miss. A *memo* is what the search keeps
of a position, in one word. From the top: glance, doubt, score, depth, bounds, hint.
"""

from .compiler import step
from .layout import PROVEN, WordArray

UNSEEN = -(1 << 12)  # the glance of a position that has had none
_AT_LEAST, _AT_MOST = 1 << 16, 1 << 17  # the bounds: what the true score is, compared with the memo's


@step
def recall(table: WordArray, key: int) -> int:
    """What was last remembered for `key`, or 0."""
    index = key & len(table) - 2
    data: int = table[index + 1]
    return data if table[index] ^ data == key else 0


@step
def occupant(table: WordArray, key: int) -> int:
    """What `remember` would replace, whichever position it is about."""
    data: int = table[(key & len(table) - 2) + 1]
    return data


@step
def remember(table: WordArray, key: int, data: int) -> None:
    """Store `data` for `key`, in place of whatever was there."""
    index = key & len(table) - 2
    table[index], table[index + 1] = key ^ data, data


@step
def memo_of(glance: int, doubt: int, score: int, hint: int, depth: int, alpha: int, beta: int) -> int:
    """Pack what a search between `alpha` and `beta` has found into a memo."""
    bounds = _AT_LEAST * (score > alpha) | _AT_MOST * (score < beta)
    return glance - UNSEEN << 50 | doubt << 45 | (score & 0xFFFF) << 29 | max(depth, 0) << 18 | bounds | hint


@step
def glance_in(memo: int) -> int:
    """The network's score in a memo, or UNSEEN."""
    return (memo >> 50) + UNSEEN


@step
def doubt_in(memo: int) -> int:
    """The doubt about the glance in a memo."""
    return memo >> 45 & 31


@step
def score_in(memo: int) -> int:
    """The search's score in a memo."""
    return memo << 19 >> 48


@step
def hint_in(memo: int) -> int:
    """The move in a memo that was best, or 0."""
    return memo & 0xFFFF


@step
def _depth_in(memo: int) -> int:
    """The depth of the search in a memo, or 0."""
    return memo >> 18 & 0x7FF


@step
def settles(memo: int, depth: int, alpha: int, beta: int) -> bool:
    """Whether `memo` makes a search to `depth` with a null window needless."""
    score, deep_enough = score_in(memo), _depth_in(memo) >= depth
    if memo & _AT_LEAST and score >= beta:
        return deep_enough or score > PROVEN
    return memo & _AT_MOST != 0 and score <= alpha and (deep_enough or score < -PROVEN)


@step
def keep_glance(table: WordArray, key: int, glance: int, doubt: int) -> None:
    """Remember a glance alone, unless that would replace the result of a search, which is worth more."""
    if not _depth_in(occupant(table, key)):
        remember(table, key, glance - UNSEEN << 50 | doubt << 45)
