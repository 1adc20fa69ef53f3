"""Iterative deepening: drives the kernel's search, and reads its results as lines."""

from collections.abc import Sequence
from contextlib import suppress
from math import exp, inf
from random import Random
from threading import Event
from time import perf_counter
from typing import NamedTuple

import numpy as np

from ..rules import Move, Position
from .boards import board_for, decode_line, encode
from .layout import (
    APPEAL,
    BONUS,
    CELLS,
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
    Board,
    Words,
)
from .lines import Analysis, Line
from .loading import load
from .memory import borrow_table
from .network import network_for
from .prover import OutOfNodes, Prover
from .workers import run

TUNE = [48, 8, 4, 40, 120, 8, 8, 4, 12, 400, 0, 0, 0, 0, 0, 0]
_NODES_A_SECOND = 1_000_000  # only to size the table
_TOO_QUICK_TO_INTERRUPT = 20_000  # nodes
_ENDGAME_TILES, _ENDGAME_MOVES = 6, 48


class Effort(NamedTuple):
    """The search ends at whichever limit comes first."""

    seconds: float = inf
    nodes: int = NO_LIMIT
    depth: int = PLIES
    threads: int = 1


class _Search:
    """One thread's search. Its `root` has a row for each first move, the best on top."""

    def __init__(self, position: Position, moves: Sequence[Move], bonuses: Sequence[int], lines: int) -> None:
        from .kernel.evaluate import look_at, rate_cells

        self.position, self.lines, self.depth = position, min(lines, len(moves)), 0
        self.board, self.network = board_for(position), network_for(position.rules.line)
        self.board["tune"] = TUNE
        for cell in np.flatnonzero(self.board["height"] >= 0).tolist():
            look_at(self.board, cell)
        rate_cells(self.board, self.network)
        numbers = np.array([encode(move, position.ply) for move in moves])
        appeal = self.board["as_own"][numbers % CELLS] + self.board["as_other"][numbers // CELLS]
        root = np.zeros((len(moves), ROOT_COLUMNS), np.int64)
        root[:, MOVE], root[:, BONUS], root[:, APPEAL] = numbers, bonuses, appeal - appeal.max()
        self.root = root[np.argsort(-appeal, kind="stable")]

    def deepen(self, table: Words, last_depth: int, stride: int = 1) -> None:
        from .kernel.search import search_root

        while self.depth < last_depth and not self._is_decided():
            root = self.root.copy()
            rows = search_root(
                self.board, self.network, table, root.ravel(), self.lines, PLY * (self.depth + stride)
            )
            if rows >= self.lines:  # else the lines would be of unequal depth
                self.root = root
            if rows < len(root):
                return
            self.depth += stride

    def _is_decided(self) -> bool:
        """Whether every line is proven, with depth to spare for finding a quicker win."""
        scores = np.abs(self.root[: self.lines, SCORE])
        if self.depth > 2 * self.position.tiles_left + 8:
            return True
        return bool(scores.min() > PROVEN and self.depth >= WIN - scores.min() - self.position.ply + 2)

    def best_lines(self) -> list[Line]:
        return [_read_line(self.position, row) for row in self.root[: self.lines].tolist()]


def think(
    position: Position,
    moves: Sequence[Move],
    lines: int,
    effort: Effort,
    stop: Event | None,
    bonuses: dict[Move, int] | None = None,
) -> Analysis:
    """The best `lines` of `moves`. `bonuses` sway the choice, but never against a proof."""
    load("search", stop)
    deadline = perf_counter() + effort.seconds
    ending = _lines_that_end(position, moves)
    going_on = [move for move in moves if move not in ending]
    found, depth, nodes = list(ending.values()), 1, len(ending)
    if going_on and sum(line.proven == "win" for line in found) < lines:
        swayed = [bonuses[move] if bonuses else 0 for move in going_on]
        searches = [_Search(position, going_on, swayed, lines) for _ in range(effort.threads)]
        size = int(
            min(effort.nodes, effort.seconds * effort.threads * _NODES_A_SECOND, 200 * 4**effort.depth)
        )
        with borrow_table(size, stop, exactly=effort.seconds == inf) as table:
            searched = _search(searches, table, effort, deadline, stop)
        found = searched + found
        depth, nodes = searches[0].depth, nodes + sum(int(search.board["nodes"]) for search in searches)
    return Analysis(position, tuple(sorted(found, key=_merit, reverse=True)[:lines]), depth, nodes)


def _search(
    searches: list[_Search], table: Words, effort: Effort, deadline: float, stop: Event | None
) -> list[Line]:
    main = searches[0]
    main.deepen(table, 1)  # whatever the limits, every move is looked at once
    main.board["node_limit"] = effort.nodes

    def deepen(worker: int) -> None:
        # Helpers run ahead, and what they leave in the table speeds up the main search.
        searches[worker].deepen(table, effort.depth, stride=1 + worker % 2)

    if effort.nodes <= _TOO_QUICK_TO_INTERRUPT and deadline == inf:
        deepen(0)
    else:
        run(deepen, [search.board for search in searches], stop, deadline, race=True)
    return max(searches, key=lambda search: search.depth).best_lines()


def _lines_that_end(position: Position, moves: Sequence[Move]) -> dict[Move, Line]:
    lines = {}
    for move in moves:
        if outcome := position.play(move).outcome():
            distance = {position.turn: 1, position.turn.other: -1, None: 0}[outcome.winner]
            lines[move] = proven_line((move,), distance)
    return lines


def proven_line(pv: tuple[Move, ...], distance: int) -> Line:
    if not distance:
        return Line(pv[0], 0.5, pv, "draw", len(pv))
    return Line(pv[0], float(distance > 0), pv, "win" if distance > 0 else "loss", abs(distance))


def _read_line(position: Position, row: list[int]) -> Line:
    score, pv = row[SCORE], decode_line([row[MOVE], *row[PV : PV + row[PV_LENGTH]]], position.ply)
    if abs(score) < PROVEN:
        return Line(pv[0], 1 / (1 + exp(-score / SCALE)), pv)
    plies = WIN - abs(score) - position.ply
    return proven_line(_played_out(position, pv, plies), plies if score > 0 else -plies)


def _played_out(position: Position, pv: tuple[Move, ...], plies: int) -> tuple[Move, ...]:
    """The search stops short of a forced line's last two moves, which anyone can see."""
    end = position.play(*pv)
    while plies - 2 <= end.ply - position.ply < plies and (moves := end.legal_moves()):
        quiet = (move for move in moves if not end.play(move).outcome())
        end = end.play(next(iter(end.winning_moves()), None) or next(quiet, moves[0]))
    return end.moves[position.ply :]


def _merit(line: Line) -> tuple[float, int]:
    """Among proofs the quickest win and the slowest loss are best."""
    haste = {"win": -1, "loss": 1}.get(line.proven or "", 0)
    return line.chance, haste * (line.plies or 0)
