"""One thread's iterative deepening, and its results read as lines."""

from collections.abc import Sequence
from functools import partial
from math import exp, inf
from random import Random
from time import perf_counter

from ...rules import Move, Position
from ...runtime.scheduler import Steps, finish
from ..backends.boards import board_for, decode, decode_line, encode
from ..backends.workers import sliced
from ..kernel.layout import (
    APPEAL,
    APPEAL_UNIT,
    BONUS,
    MOVE,
    PLY,
    PROVEN,
    PV,
    PV_LENGTH,
    ROOT_COLUMNS,
    SCALE,
    SCORE,
    WIN,
    Message,
    Network,
)
from .lines import Line, proven_line

_A_TICK = 1e-4  # seconds; a browser's clock is no finer


class Search:
    """Its `root` has a row for each first move, the best on top. The kernel must be loaded."""

    def __init__(
        self, position: Position, network: Network, moves: Sequence[Move] | None, lines: int
    ) -> None:
        import numpy as np

        from ..kernel.root import first_glance

        self.position, self.network, self.depth = position, network, 0
        self.board = board_for(position)
        count = first_glance(self.board, network)
        ranked = np.sort(self.board["moves"][position.ply, :count])[::-1]
        if moves is not None:
            ranked = ranked[np.isin(ranked & 0xFFFF, [encode(move, position.ply) for move in moves])]
        self.root = np.zeros((len(ranked), ROOT_COLUMNS), np.int64)
        self.root[:, MOVE], self.root[:, APPEAL] = ranked & 0xFFFF, (ranked >> 16) - (ranked[0] >> 16)
        self.lines = min(lines, len(ranked))

    def appeals(self) -> dict[Move, float]:
        """How likely each move is to be the best, at first sight, as a logarithm."""
        rows = self.root[:, [MOVE, APPEAL]].tolist()
        return {decode(move, self.position.ply): appeal / APPEAL_UNIT for move, appeal in rows}

    def sway(self, spread: float, seed: int) -> None:
        """Sway each move's score by up to `spread` in log-odds, though never against a proof."""
        random = Random(seed)
        self.root[:, BONUS] = [round(random.random() * spread * SCALE) for _ in self.root]

    def deepen(self, table: Message, last_depth: int, stride: int = 1, a_step: float = inf) -> Steps[None]:
        """Without threads a depth is a step, unless it takes more nodes than `a_step`."""
        while self.depth < last_depth and not self._is_decided():
            depth = self.depth + stride
            rows = yield from sliced(partial(self._search, table, depth), self.board, a_step)
            if rows < len(self.root):
                return
            self.depth = depth

    def hurry(self, table: Message, last_depth: int, most_nodes: int, deadline: float) -> None:
        """Deepens with no thread to watch the clock: the pace so far says how many nodes fit in."""
        began = perf_counter()
        for depth in range(1, last_depth + 1):
            finish(self.deepen(table, depth))
            if self.depth < depth or (now := perf_counter()) >= deadline:
                return
            fitting = self.board["nodes"] * (deadline - began) / max(now - began, _A_TICK)
            self.board["node_limit"] = min(most_nodes, int(fitting))

    def _search(self, table: Message, depth: int) -> int:
        from ..kernel.root import search_root

        root = self.root.copy()
        rows = search_root(self.board, self.network, table, root.ravel(), self.lines, PLY * depth)
        if rows >= self.lines:  # else the lines would be of unequal depth
            self.root = root
        return rows

    def _is_decided(self) -> bool:
        """Whether the search has outrun the game, or proved each line and looked for quicker wins."""
        closest = abs(self.root[: self.lines, SCORE]).min()
        plies = WIN - closest - self.position.ply if closest > PROVEN else self.position.tiles_left + 10
        return bool(self.depth >= (plies + 2 if plies > 2 else 1))

    def best_lines(self) -> list[Line]:
        return [_read_line(self.position, row) for row in self.root[: self.lines].tolist()]


def _read_line(position: Position, row: list[int]) -> Line:
    score, pv = row[SCORE], decode_line([row[MOVE], *row[PV : PV + row[PV_LENGTH]]], position.ply)
    if abs(score) > PROVEN:
        plies = WIN - abs(score) - position.ply
        return proven_line(_played_out(position, pv, plies), plies if score > 0 else -plies)
    if position.play(pv[0]).outcome():
        return proven_line(pv[:1], 0)
    return Line(pv[0], 1 / (1 + exp(-score / SCALE)), pv)


def _played_out(position: Position, pv: tuple[Move, ...], plies: int) -> tuple[Move, ...]:
    """The search stops short of a forced line's last two moves, which anyone can see."""
    end = position.play(*pv)
    while plies - 2 <= end.ply - position.ply < plies and (moves := end.legal_moves()):
        quiet = (move for move in moves if not end.play(move).outcome())
        end = end.play(next(iter(end.winning_moves()), None) or next(quiet, moves[0]))
    return end.moves[position.ply :]
