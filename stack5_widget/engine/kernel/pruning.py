"""How much of the tree the search leaves out. The more the network doubts its glance, the less.

Self-play matches chose every number here. Depths are in sixteenths of a ply.
"""

from .compiler import step
from .layout import APPEAL_UNIT, PLY, PROVEN

# The depth that a move costs
_MOVE_COST, _DOUBT_PER_COST, _PARRY_COST = 15, 6, 9
_UNHINTED_COST, _UNHINTED_FROM = 8, 3 * PLY  # more where shallower searches have found no good move

# Where the search ends, below depth 0
_LAST_ATTACK, LAST_PARRY = -28, -60

# A move's reduction: for every sixteen moves tried before it, and for every sixteen units of appeal it lacks
_LATE_COST, _MOST_LATE, _SHORTFALL_COST = 60, 40, 73
_LEEWAY, _PARRY_LEEWAY, _ATTACK_LEEWAY = 15, 13, 3  # how far a reduction may exceed the depth left
_MOST_LAGGING_COST = 45  # a side that lags behind alpha has less leeway

# Margins of score, each as a fixed part and a part for every unit of doubt
_SAFE_LEAD, _SAFE_LEAD_PER_PLY = (0, 2), (55, 2)
_MOST_AN_ATTACK_GAINS = (39, 12)
_LAG_PER_PLY = (49, 9)


@step
def _margin(parts: tuple[int, int], doubt: int) -> int:
    """A margin for a glance with so much doubt."""
    return parts[0] + parts[1] * doubt


@step
def glance_suffices(glance: int, doubt: int, depth: int, alpha: int, beta: int) -> bool:
    """Whether the glance can stand without a search: it is far from the window, or the depth is spent."""
    if depth > 0:
        lead = _margin(_SAFE_LEAD, doubt) + _margin(_SAFE_LEAD_PER_PLY, doubt) * depth // PLY
        return beta == alpha + 1 and glance - lead >= beta > -PROVEN
    return depth <= _LAST_ATTACK or glance >= beta or glance + _margin(_MOST_AN_ATTACK_GAINS, doubt) < alpha


@step
def unsearched_score(glance: int, depth: int, beta: int) -> int:
    """The score of a position whose glance suffices. A lead that no search has tested counts for less."""
    return beta + (glance - beta) * 5 // 8 if depth > 0 else glance


@step
def depth_after_move(depth: int, threat: int, hint: int, doubt: int) -> int:
    """The depth that is left for a move without a reduction."""
    cost = _PARRY_COST if threat else _MOVE_COST + doubt // _DOUBT_PER_COST if depth > 0 else PLY
    return depth - cost - _UNHINTED_COST * (not hint and depth >= _UNHINTED_FROM)


@step
def reduction_for(tried: int, shortfall: int) -> int:
    """The depth taken from a move for coming late, and for appealing less than the favourite."""
    return min(tried, _MOST_LATE) * _LATE_COST // 16 + shortfall * _SHORTFALL_COST // (16 * APPEAL_UNIT)


@step
def most_reduction(depth: int, threat: int, lag: int, doubt: int) -> int:
    """The most depth that may be taken from a move. One that would lose more is left out."""
    if threat or depth <= 0:
        return max(depth, 0) + (_PARRY_LEEWAY if threat else _ATTACK_LEEWAY)
    lagging = min(max(lag, 0) * PLY // _margin(_LAG_PER_PLY, doubt), _MOST_LAGGING_COST)
    return depth + _LEEWAY + doubt // 2 - lagging
