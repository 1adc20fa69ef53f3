"""Levels 3 to 8. A weak level errs as people do: few moves occur to it, and it does not look far."""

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

FULL_STRENGTH = Effort(seconds=2.0)
_OPENING_PLIES = 4
_OPENING_SWAY, _SWAY = 0.25, 0.02  # log-odds; enough to vary games between moves of equal worth


class _Level(NamedTuple):
    ideas: int  # how many moves occur to it
    whim: float  # how far they stray from the most natural ones
    effort: Effort


_LEVELS = {
    3: _Level(1, 1.5, Effort(nodes=500, depth=1)),
    4: _Level(2, 1.3, Effort(nodes=500, depth=1)),
    5: _Level(4, 1.1, Effort(nodes=1_000, depth=2)),
    6: _Level(8, 1.0, Effort(nodes=2_000, depth=4)),
    7: _Level(20, 1.0, Effort(nodes=8_000)),
}


def strongest_move(position: Position, effort: Effort, random: Random, stop: Event | None) -> Steps[Move]:
    analysis = yield from think(position, effort, stop, sway=_sway(position, random))
    return analysis.lines[0].move


def human_move(
    position: Position, level: int, limit: Effort, random: Random, stop: Event | None
) -> Steps[Move]:
    """The best of a few ideas. Like level 2, it never misses a win in one move or a way to stop one."""
    network = yield from readying(position)
    if wins := position.winning_moves():
        return random.choice(wins)
    ideas, whim, effort = _LEVELS[level]
    effort = effort._replace(seconds=limit.seconds, nodes=min(effort.nodes, limit.nodes))
    moves = _in_order_of_occurring(position, network, whim, random)
    safe = list(islice((move for move in moves if is_safe(position, move)), ideas))
    analysis = yield from think(position, effort, stop, moves=safe or moves, sway=_sway(position, random))
    return analysis.lines[0].move


def _sway(position: Position, random: Random) -> tuple[float, int]:
    return _OPENING_SWAY if position.ply < _OPENING_PLIES else _SWAY, random.getrandbits(62)


def _in_order_of_occurring(position: Position, network: Network, whim: float, random: Random) -> list[Move]:
    """Gumbel noise makes this a draw without replacement, by the network's first impression."""
    appeals = Search(position, network, None, 1).appeals()
    return sorted(appeals, key=lambda move: whim * log(random.expovariate(1) + 1e-300) - appeals[move])
