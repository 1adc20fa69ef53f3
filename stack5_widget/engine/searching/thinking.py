"""Spends a budget of time or nodes on a position: iterative deepening, on one thread or several."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import exp, inf
from random import Random
from threading import Event
from time import perf_counter
from typing import NamedTuple

from ...rules import Move, Position
from ...runtime.scheduler import Steps, finish
from ..backends.boards import board_for, decode, decode_line, encode
from ..backends.loading import loading
from ..backends.memory import borrow_table
from ..backends.workers import run_workers, sliced
from ..kernel.layout import (
    APPEAL,
    APPEAL_UNIT,
    BONUS,
    MOVE,
    NO_LIMIT,
    PLIES,
    PLY,
    PROVEN,
    PV,
    PV_LENGTH,
    ROOT_COLUMNS,
    SCALE,
    SCORE,
    WIN,
    Network,
    WordArray,
)
from ..solver import OutOfNodes, Prover
from .lines import Analysis, Line, proven_line

_CLOCK_TICK = 1e-4  # seconds; a browser's clock is no finer
# Only to size the table. A browser is slower, and short of memory.
_NODES_PER_SECOND = 250_000 if sys.platform == "emscripten" else 1_000_000
_TOO_QUICK_TO_INTERRUPT = 20_000  # nodes
_TOO_SHORT_FOR_A_THREAD = 0.005  # seconds; starting and halting one takes half a millisecond
_NODES_PER_STEP = 20_000
# With no more than so many tiles left, or so many legal moves, the solver is worth a try.
_ENDGAME_TILES = 6
_ENDGAME_MOVES = 48
_SOLVER_SHARE = 4  # the solver gets one part in so many


class RootSearch:
    """One thread's iterative deepening from a position. The kernel must be loaded.

    Its `root` has a row for each of `moves` (None for all), the best on top. The first `lines` get exact
    scores.
    """

    def __init__(
        self, position: Position, network: Network, moves: Sequence[Move] | None, lines: int
    ) -> None:
        import numpy as np

        from ..kernel.root import first_glance

        self.position = position
        self.network = network
        self.depth = 0
        self.board = board_for(position)
        count = first_glance(self.board, network)
        # The kernel lists each move in the low 16 bits of a number, with its appeal above them.
        ranked = np.sort(self.board["moves"][position.ply, :count])[::-1]
        if moves is not None:
            ranked = ranked[np.isin(ranked & 0xFFFF, [encode(move, position.ply) for move in moves])]
        self.root = np.zeros((len(ranked), ROOT_COLUMNS), np.int64)
        self.root[:, MOVE] = ranked & 0xFFFF
        self.root[:, APPEAL] = (ranked >> 16) - (ranked[0] >> 16)
        self.lines = min(lines, len(ranked))
        self._scores: list[tuple[int, int]] = []  # the best of each depth, and the nodes that led to it

    def appeals(self) -> dict[Move, float]:
        """How likely each move is to be the best, at first sight, as a logarithm."""
        rows = self.root[:, [MOVE, APPEAL]].tolist()
        return {decode(move, self.position.ply): appeal / APPEAL_UNIT for move, appeal in rows}

    def sway(self, spread: float, seed: int) -> None:
        """Sway each move's score by up to `spread` in log-odds, though never against a proof.

        The same `seed` sways each position in another way.
        """
        import numpy as np

        dice = np.frombuffer(Random(seed ^ int(self.board["key"])).randbytes(len(self.root)), np.uint8)
        self.root[:, BONUS] = np.rint(dice * (spread * SCALE / 255))

    def deepen(
        self, table: WordArray, last_depth: int, stride: int = 1, nodes_per_step: float = inf
    ) -> Steps[None]:
        """Search `stride` plies deeper each time, until `last_depth`, a halt, or nothing is left to find.

        Without threads a depth is a step, unless it takes more than `nodes_per_step`.
        """
        while self.depth < last_depth and not self._is_decided():
            depth = self.depth + stride
            rows = yield from sliced(partial(self._search, table, depth), self.board, nodes_per_step)
            if rows >= self.lines:
                nodes = 1 + int(self.board["nodes"])  # with the root, in case every move ends the game
                self._scores.append((int(self.root[0, SCORE]), nodes))
            if rows < len(self.root):
                return
            self.depth = depth

    def hurry(self, table: WordArray, last_depth: int, most_nodes: int, deadline: float) -> None:
        """Deepen until `deadline` with no thread to watch the clock.

        The pace so far says how many nodes fit in.
        """
        began = perf_counter()
        for depth in range(1, last_depth + 1):
            finish(self.deepen(table, depth))
            now = perf_counter()
            if self.depth < depth or now >= deadline:
                return
            fitting = self.board["nodes"] * (deadline - began) / max(now - began, _CLOCK_TICK)
            self.board["node_limit"] = min(most_nodes, int(fitting))

    def _search(self, table: WordArray, depth: int) -> int:
        """Search to one depth, and return how many rows were finished before any halt."""
        from ..kernel.root import search_root

        root = self.root.copy() if self.lines > 1 else self.root  # a single line is replaced only when whole
        rows = search_root(self.board, self.network, table, root.ravel(), self.lines, PLY * depth)
        if rows >= self.lines:  # else the lines would be of unequal depth
            self.root = root
        return rows

    def _is_decided(self) -> bool:
        """Whether the search has outrun the game, or proved each line and looked for quicker wins."""
        closest = min(map(abs, self.root[: self.lines, SCORE].tolist()))
        plies = WIN - closest - self.position.ply if closest > PROVEN else self.position.tiles_left + 10
        enough = plies + 2 if plies > 2 else 1
        return bool(self.depth >= enough)

    def best_move(self) -> Move:
        """The best move so far."""
        return decode(int(self.root[0, MOVE]), self.position.ply)

    def best_lines(self) -> list[Line]:
        """The best lines so far, best first."""
        return [_read_line(self.position, row) for row in self.root[: self.lines].tolist()]

    def mean_chance(self) -> float:
        """The best line's chance as a mean over the depths, each weighted by the nodes that led to it."""
        total = sum(nodes for _, nodes in self._scores)
        return sum(_chance_of(score) * nodes for score, nodes in self._scores) / total


def _chance_of(score: int) -> float:
    return 1 / (1 + exp(-score / SCALE))


def _read_line(position: Position, row: list[int]) -> Line:
    """A row of a search's `root` as a Line."""
    score = row[SCORE]
    pv = decode_line([row[MOVE], *row[PV : PV + row[PV_LENGTH]]], position.ply)
    if abs(score) > PROVEN:
        plies = WIN - abs(score) - position.ply
        return proven_line(_played_out(position, pv, plies), plies if score > 0 else -plies)
    if position.play(pv[0]).outcome():
        return proven_line(pv[:1], 0)
    return Line(pv[0], _chance_of(score), pv)


def _played_out(position: Position, pv: tuple[Move, ...], plies: int) -> tuple[Move, ...]:
    """A forced line of `plies` with its last two moves, which anyone can see and the search leaves out."""
    end = position.play(*pv)
    while plies - 2 <= end.ply - position.ply < plies and (moves := end.legal_moves()):
        wins = end.winning_moves()
        quiet = (move for move in moves if not end.play(move).outcome())
        end = end.play(wins[0] if wins else next(quiet, moves[0]))
    return end.moves[position.ply :]


class Effort(NamedTuple):
    """The limits of a search. It ends at whichever comes first, but only once it has tried every move."""

    seconds: float = inf
    nodes: int = NO_LIMIT
    depth: int = PLIES
    threads: int = 1

    @property
    def size(self) -> int:
        """Roughly how many nodes that is."""
        return int(min(self.nodes, self.seconds * self.threads * _NODES_PER_SECOND))


def readying(position: Position) -> Steps[Network]:
    """Load all that a `RootSearch` of this position needs, and give the network for its rules."""
    yield from loading("root")
    from .network import loading_network

    return (yield from loading_network(position.rules.line))


def choose(
    position: Position,
    effort: Effort,
    stop: Event | None,
    sway: tuple[float, int],
    moves: Sequence[Move] | None = None,
) -> Steps[Move]:
    """Search for the best of `moves` (None for all). `sway` holds the arguments of `RootSearch.sway`."""
    searches = yield from _searching(position, effort, stop, moves, 1, sway)
    return searches[0].best_move()


def _estimating(
    position: Position, effort: Effort, stop: Event | None, moves: Sequence[Move] | None, lines: int
) -> Steps[Analysis]:
    """Search for the best `lines` among `moves` (None for all)."""
    searches = yield from _searching(position, effort, stop, moves, lines)
    nodes = sum(int(search.board["nodes"]) for search in searches)
    deepest = searches[0]
    return Analysis(position, tuple(deepest.best_lines()), deepest.depth, nodes, deepest.mean_chance())


def _searching(
    position: Position,
    effort: Effort,
    stop: Event | None,
    moves: Sequence[Move] | None,
    lines: int,
    sway: tuple[float, int] | None = None,
) -> Steps[list[RootSearch]]:
    """Spend `effort`, and give each thread's search, the deepest first."""
    network = yield from readying(position)
    deadline = perf_counter() + effort.seconds
    searches = [RootSearch(position, network, moves, lines) for _ in range(effort.threads)]
    if sway:
        for search in searches:
            search.sway(*sway)
    with borrow_table(effort.size, stop, exactly=deadline == inf) as table:
        if effort.seconds <= _TOO_SHORT_FOR_A_THREAD:
            searches[0].hurry(table, effort.depth, effort.nodes, deadline)
        else:
            yield from _deepening(searches, table, effort, deadline)
    return sorted(searches, key=lambda search: -search.depth)


def _deepening(searches: list[RootSearch], table: WordArray, effort: Effort, deadline: float) -> Steps[None]:
    """Deepen `searches` side by side within `effort`. Depth 1 is finished whatever the limits."""
    finish(searches[0].deepen(table, 1))
    searches[0].board["node_limit"] = effort.nodes
    nodes_per_step = inf if deadline == inf else _NODES_PER_STEP  # a halt would change a reproducible result

    def deepen(worker: int) -> Steps[None]:
        # Helpers run ahead, and what they leave in the table speeds up the others.
        return searches[worker].deepen(table, effort.depth, 1 + worker % 2, nodes_per_step)

    if effort.nodes <= _TOO_QUICK_TO_INTERRUPT and deadline == inf:
        yield from deepen(0)
    else:
        yield from run_workers(deepen, [search.board for search in searches], deadline, race=True)


def analysing(
    position: Position, effort: Effort, moves: Sequence[Move] | None, lines: int, stop: Event | None
) -> Steps[Analysis]:
    """Search for the best `lines`, but near the end give part of the budget to the solver.

    Only that can prove a draw.
    """
    if position.tiles_left > _ENDGAME_TILES and len(position.legal_moves()) > _ENDGAME_MOVES:
        return (yield from _estimating(position, effort, stop, moves, lines))
    share = Effort(effort.seconds / _SOLVER_SHARE, effort.nodes // _SOLVER_SHARE)
    rest = effort._replace(seconds=share.seconds * (_SOLVER_SHARE - 1), nodes=effort.nodes - share.nodes)
    analysis = yield from _estimating(position, rest, stop, moves, lines)
    return (yield from _proving(analysis, share, stop))


def _proving(analysis: Analysis, effort: Effort, stop: Event | None) -> Steps[Analysis]:
    """The analysis with as many of its estimates replaced by proofs as `effort` allows."""
    deadline = perf_counter() + effort.seconds
    position = analysis.position
    lines = list(analysis.lines)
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

        yield from run_workers(settle, [board], deadline)
    lines.sort(key=_merit, reverse=True)
    return replace(analysis, lines=tuple(lines), nodes=analysis.nodes + int(board["nodes"]))


def _merit(line: Line) -> tuple[float, int]:
    """A key by which better lines are greater.

    Among proofs, the quickest win and the slowest loss are best.
    """
    haste = {"win": -1, "loss": 1}.get(line.proven or "", 0)
    return line.chance, haste * (line.plies or 0)
