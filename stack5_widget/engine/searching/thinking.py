"""Spends a budget of time or nodes on a position."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from threading import Event
from time import perf_counter
from typing import NamedTuple

from ...rules import Move, Position
from ...runtime.scheduler import Steps, finish
from ..backends.boards import board_for
from ..backends.loading import loading
from ..backends.memory import borrow_table
from ..backends.workers import run
from ..kernel.layout import NO_LIMIT, PLIES, Message, Network
from ..solving.prover import OutOfNodes, Prover
from .deepening import Search
from .lines import Analysis, Line, proven_line

_NODES_A_SECOND = 1_000_000  # only to size the table
_TOO_QUICK_TO_INTERRUPT = 20_000  # nodes
_TOO_SHORT_FOR_A_THREAD = 0.005  # seconds; starting and halting one takes half a millisecond
_NODES_A_STEP = 20_000
_ENDGAME_TILES, _ENDGAME_MOVES = 6, 48
_SOLVER_SHARE = 4  # the solver gets one part in so many


class Effort(NamedTuple):
    """A search ends at whichever limit comes first, but not before it has tried every move once."""

    seconds: float = inf
    nodes: int = NO_LIMIT
    depth: int = PLIES
    threads: int = 1

    @property
    def size(self) -> int:
        """Roughly how many nodes that is."""
        return int(min(self.nodes, self.seconds * self.threads * _NODES_A_SECOND))


def readying(position: Position) -> Steps[Network]:
    """Loads all that a `Search` of this position needs."""
    yield from loading("root")
    from .network import loading_network

    return (yield from loading_network(position.rules.line))


def think(
    position: Position,
    effort: Effort,
    stop: Event | None = None,
    *,
    moves: Sequence[Move] | None = None,
    lines: int = 1,
    sway: tuple[float, int] | None = None,
    network: Network | None = None,
) -> Steps[Analysis]:
    """The best `lines` of `moves`. `sway` holds the arguments of `Search.sway`."""
    shipped = yield from readying(position)
    network = shipped if network is None else network
    deadline = perf_counter() + effort.seconds
    searches = [Search(position, network, moves, lines) for _ in range(effort.threads)]
    if sway:
        for search in searches:
            search.sway(*sway)
    with borrow_table(effort.size, stop, exactly=deadline == inf) as table:
        if effort.seconds <= _TOO_SHORT_FOR_A_THREAD:
            searches[0].hurry(table, effort.depth, effort.nodes, deadline)
        else:
            yield from _deepening(searches, table, effort, deadline)
    deepest = max(searches, key=lambda search: search.depth)
    nodes = sum(int(search.board["nodes"]) for search in searches)
    return Analysis(position, tuple(deepest.best_lines()), deepest.depth, nodes)


def _deepening(searches: list[Search], table: Message, effort: Effort, deadline: float) -> Steps[None]:
    finish(searches[0].deepen(table, 1))
    searches[0].board["node_limit"] = effort.nodes
    a_step = inf if deadline == inf else _NODES_A_STEP  # a halt would change a reproducible result

    def deepen(worker: int) -> Steps[None]:
        # Helpers run ahead, and what they leave in the table speeds up the others.
        return searches[worker].deepen(table, effort.depth, 1 + worker % 2, a_step)

    if effort.nodes <= _TOO_QUICK_TO_INTERRUPT and deadline == inf:
        yield from deepen(0)
    else:
        yield from run(deepen, [search.board for search in searches], deadline, race=True)


def study(
    position: Position, effort: Effort, moves: Sequence[Move] | None, lines: int, stop: Event | None
) -> Steps[Analysis]:
    """Like `think`, but near the end part of the budget goes to the solver, which alone can prove a draw."""
    if position.tiles_left > _ENDGAME_TILES and len(position.legal_moves()) > _ENDGAME_MOVES:
        return (yield from think(position, effort, stop, moves=moves, lines=lines))
    share = Effort(effort.seconds / _SOLVER_SHARE, effort.nodes // _SOLVER_SHARE)
    rest = effort._replace(seconds=share.seconds * (_SOLVER_SHARE - 1), nodes=effort.nodes - share.nodes)
    analysis = yield from think(position, rest, stop, moves=moves, lines=lines)
    return (yield from _settled(analysis, share, stop))


def _settled(analysis: Analysis, effort: Effort, stop: Event | None) -> Steps[Analysis]:
    """The analysis with as many of its estimates replaced by proofs as `effort` allows."""
    deadline = perf_counter() + effort.seconds
    position, lines = analysis.position, list(analysis.lines)
    board = board_for(position)
    board["node_limit"] = effort.nodes
    with borrow_table(effort.size, stop, exactly=deadline == inf) as table:
        prover = Prover(position, board, table)

        def settle(_: int) -> Steps[None]:
            with suppress(OutOfNodes):
                for number, line in enumerate(lines):
                    if not line.proven:
                        distance = yield from prover.distance_after(line.move, position.tiles_left)
                        pv = yield from prover.line(distance, [line.move])
                        lines[number] = proven_line(pv, distance)

        yield from run(settle, [board], deadline)
    lines.sort(key=_merit, reverse=True)
    return replace(analysis, lines=tuple(lines), nodes=analysis.nodes + int(board["nodes"]))


def _merit(line: Line) -> tuple[float, int]:
    """Among proofs the quickest win and the slowest loss are best."""
    haste = {"win": -1, "loss": 1}.get(line.proven or "", 0)
    return line.chance, haste * (line.plies or 0)
