"""What the search keeps of a position, in one word. From the top: glance, score, depth, bounds, hint."""

from .compiler import step
from .layout import PROVEN, Message
from .table import occupant, remember

UNSEEN = -(1 << 14)  # the glance of a position that has had none
_AT_LEAST, _AT_MOST = 1 << 16, 1 << 17


@step
def memo_of(glance: int, score: int, hint: int, depth: int, alpha: int, beta: int) -> int:
    bounds = _AT_LEAST * (score > alpha) | _AT_MOST * (score < beta)
    return glance - UNSEEN << 48 | (score & 0xFFFF) << 32 | max(depth, 0) << 18 | bounds | hint


@step
def glance_in(memo: int) -> int:
    return (memo >> 48) + UNSEEN


@step
def score_in(memo: int) -> int:
    return memo << 16 >> 48


@step
def hint_in(memo: int) -> int:
    """The move that was best, or 0."""
    return memo & 0xFFFF


@step
def _depth_in(memo: int) -> int:
    return memo >> 18 & 0x3FFF


@step
def settles(memo: int, depth: int, alpha: int, beta: int) -> bool:
    """Whether it makes a search with a null window needless."""
    score, deep_enough = score_in(memo), _depth_in(memo) >= depth
    if memo & _AT_LEAST and score >= beta:
        return deep_enough or score > PROVEN
    return memo & _AT_MOST != 0 and score <= alpha and (deep_enough or score < -PROVEN)


@step
def keep_glance(table: Message, key: int, glance: int) -> None:
    """A glance alone is not worth the place of a search."""
    if not _depth_in(occupant(table, key)):
        remember(table, key, glance - UNSEEN << 48)
