"""Levels above 2. A weak level errs as people do: few moves occur to it, and it does not look far."""

from itertools import islice
from math import log
from random import Random
from threading import Event
from typing import NamedTuple

from ...rules import Move, Position
from ...rules.tactics import is_safe
from ...runtime.scheduler import Steps
from ..kernel.layout import Network
from ..searching.deepening import Search
from ..searching.thinking import Effort, readying, think
from .beginners import beginners_move
from .habits import oddness

FULL_STRENGTH = Effort(seconds=2.0)
_OPENING_PLIES = 4
_OPENING_SWAY, _SWAY = 0.25, 0.02  # log-odds; enough to vary games between moves of equal worth


class _Level(NamedTuple):
    ideas: float  # how many moves occur to it
    whim: float  # how far they stray from the most natural ones
    nodes: float
    depth: float


# Matches against the first release's levels chose these. The last is only what 7.9 comes close to.
_LEVELS = {
    3: _Level(1, 1.5, 500, 1),
    4: _Level(2, 1.5, 500, 1),
    5: _Level(3, 1.4, 1_000, 2),
    6: _Level(6, 1.2, 1_000, 3),
    7: _Level(10, 1.15, 1_800, 12),
    8: _Level(100, 1.0, 600_000, 50),
}
_HABIT = 2.0  # the weight of a move's oddness, in units of whim


def strongest_move(position: Position, effort: Effort, random: Random, stop: Event | None) -> Steps[Move]:
    analysis = yield from think(position, effort, stop, sway=_sway(position, random))
    return analysis.lines[0].move


def human_move(
    position: Position, level: float, limit: Effort, random: Random, stop: Event | None
) -> Steps[Move]:
    """The best of a few ideas. Like level 2, it never misses a win in one move or a way to stop one."""
    if level < 3 and random.random() >= level - 2:
        return beginners_move(position, 2, random)
    network = yield from readying(position)
    if wins := position.winning_moves():
        return random.choice(wins)
    manner = _between(max(level, 3))
    ideas, depth = (int(amount + random.random()) for amount in (manner.ideas, manner.depth))
    effort = Effort(limit.seconds, min(round(manner.nodes), limit.nodes), depth)
    moves = _in_order_of_occurring(position, network, manner.whim, random)
    safe = list(islice((move for move in moves if is_safe(position, move)), ideas))
    analysis = yield from think(position, effort, stop, moves=safe or moves, sway=_sway(position, random))
    return analysis.lines[0].move


def _between(level: float) -> _Level:
    whole, share = int(level), level % 1
    return _Level(
        *(low * (high / low) ** share for low, high in zip(_LEVELS[whole], _LEVELS[whole + 1], strict=True))
    )


def _sway(position: Position, random: Random) -> tuple[float, int]:
    return _OPENING_SWAY if position.ply < _OPENING_PLIES else _SWAY, random.getrandbits(62)


def _in_order_of_occurring(position: Position, network: Network, whim: float, random: Random) -> list[Move]:
    """Gumbel noise makes this a draw without replacement, by the network's first impression."""
    appeals, odd = Search(position, network, None, 1).appeals(), oddness(position)
    return sorted(
        appeals,
        key=lambda move: log(random.expovariate(1) + 1e-300) + _HABIT * odd[move] - appeals[move] / whim,
    )
