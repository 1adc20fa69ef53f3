"""Self-play games with the search's opinion on each position, played wholly in compiled code."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba import njit

from stack5_widget import Position, Rules
from stack5_widget.engine.backends.boards import board_for
from stack5_widget.engine.kernel.board import cells_of, gives_line_away, lay, lift
from stack5_widget.engine.kernel.layout import (
    APPEAL_UNIT,
    INFINITE,
    NEIGHBOURS,
    NO_LIMIT,
    PLY,
    PROVEN,
    Board,
    Network,
    WordArray,
)
from stack5_widget.engine.kernel.root import first_glance
from stack5_widget.engine.kernel.search import search
from stack5_widget.engine.kernel.threats import threat_to_mover, winning_move
from stack5_widget.engine.searching.network import Array

PLAYED, BEST, SCORE = range(3)

LONGEST_OPENING = 7
_ANY_MOVE = 1e6  # a whim so great that appeal does not count
_CARELESS = 1.6
_TABLE_WORDS = 1 << 16


class Games(NamedTuple):
    """Games on one board. `notes` is [game, ply, PLAYED or BEST or SCORE], and 0 where there is none."""

    rules: Rules
    notes: Array
    results: Array  # of crosses

    def save(self, file: Path) -> None:
        """A run that is cut short leaves no half of a file."""
        draft = file.with_stem(f"draft-{file.stem}")
        rules = self.rules.width, self.rules.height, self.rules.tiles, self.rules.line
        np.savez_compressed(draft, rules=rules, notes=self.notes, results=self.results)
        draft.replace(file)

    @staticmethod
    def load(file: Path) -> "Games":
        with np.load(file) as stored:
            return Games(Rules(*stored["rules"].tolist()), stored["notes"], stored["results"])


def self_play(network: Network, rules: Rules, count: int, nodes: int, slips: float, seed: int) -> Games:
    """`slips` is the share of moves that are played carelessly, so that bad positions are seen too."""
    board, table = board_for(Position(rules)), np.zeros(_TABLE_WORDS, np.int64)
    random, notes = np.random.default_rng(seed), np.zeros((count, rules.tiles, 3), np.int32)
    results = [_play(board, network, table, nodes, slips, random, game) for game in notes]
    return Games(rules, notes, np.array(results))


@njit(nogil=True)
def _play(
    board: Board,
    network: Network,
    table: WordArray,
    nodes: int,
    slips: float,
    random: np.random.Generator,
    notes: Array,
) -> float:
    for _ in range(board.ply):
        lift(board)
    opening, huddled = random.integers(1, LONGEST_OPENING + 1), random.random() < 0.5
    for ply in range(board.tiles):
        count = first_glance(board, network)
        if not count:
            break
        if winning_move(board, ply & 1):
            return float(~ply & 1)
        careless = 0
        if ply < opening:
            careless = _drawn(board, count, _ANY_MOVE if ply < 4 else _CARELESS, huddled, random)
        elif not threat_to_mover(board) and random.random() < slips:
            careless = _drawn(
                board, count, _ANY_MOVE if random.random() < 0.2 else _CARELESS, huddled, random
            )
        if ply and ply + 1 >= opening:
            notes[ply, BEST], notes[ply, SCORE] = _best(board, network, table, nodes)
        move = careless or notes[ply, BEST]
        if not move:
            return float(ply & 1)
        notes[ply, PLAYED] = move
        lay(board, move)
    return 0.5


@njit(nogil=True)
def _best(board: Board, network: Network, table: WordArray, nodes: int) -> tuple[int, int]:
    """Deepens until `nodes` are spent. The move is 0 if every move loses at once."""
    board.nodes, board.node_limit = 0, NO_LIMIT
    ply, move, score = board.ply, 0, 0
    for depth in range(1, board.tiles - ply + 6):
        found = search(board, network, table, depth * PLY, -INFINITE, INFINITE)
        if board.nodes > board.node_limit:
            break
        move, score = board.pv[ply, ply] if board.pv_end[ply] > ply else 0, found
        if 3 * board.nodes > 2 * nodes or abs(score) > PROVEN:
            break
        board.node_limit = 4 * nodes
    return move, score


@njit(nogil=True)
def _drawn(board: Board, count: int, whim: float, huddled: bool, random: np.random.Generator) -> int:
    """A move drawn by its appeal. People keep their tiles together, and so do `huddled` games."""
    drawn, most = 0, -np.inf
    for ranked in board.moves[board.ply, :count]:
        move, merit = ranked & 0xFFFF, (ranked >> 16) / APPEAL_UNIT / whim - np.log(random.exponential())
        for cell in cells_of(move):
            for offset in NEIGHBOURS:
                height = board.height[cell + offset]
                merit += huddled * (1.0 * (height > 0) - 2.0 * (board.height[cell + 2 * offset & 255] < 0))
        if merit > most and not gives_line_away(board, move):
            drawn, most = move, merit
    return drawn
