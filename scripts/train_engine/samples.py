"""Labelled positions from self-play games, as the kernel sees them."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numba import njit

from stack5_widget import Position, Rules
from stack5_widget.engine.backends.boards import board_for
from stack5_widget.engine.kernel.board import lay, lift
from stack5_widget.engine.kernel.layout import (
    CELLS,
    LAST_PHASE,
    NEIGHBOURS,
    OPEN,
    PATTERNS,
    PROVEN,
    SCALE,
    STRIDE,
    Board,
)
from stack5_widget.engine.kernel.threats import threat_to_mover
from stack5_widget.engine.kernel.view import look_at
from stack5_widget.engine.searching.network import Array

from .games import BEST, PLAYED, SCORE, Games

_HINDSIGHT = 0.7  # how much of a position's label comes from later in the game


class Geometry(NamedTuple):
    """Here cells are numbered from 0, without a border."""

    rows: Array  # [row, place]: the cells of each row that could win
    tables: Array  # by row: PATTERNS if it is diagonal, else 0
    neighbours: Array  # [cell, direction]


class Samples(NamedTuple):
    """A row a position."""

    views: Array  # [position, cell], for the mover
    phase: Array
    best: Array  # four times the cell of the mover's symbol, plus the direction of the other; -1 if all lose
    chance: Array  # by the search
    label: Array  # the chance, corrected by what followed
    result: Array
    quiet: Array  # no threat to answer: the search evaluates only such positions

    def rows(self, chosen: Array | slice) -> "Samples":
        return Samples(*(column[chosen] for column in self))


def joined(parts: list[Samples]) -> Samples:
    return Samples(*map(np.concatenate, zip(*parts, strict=True)))


@cache
def geometry_of(rules: Rules) -> Geometry:
    board = board_for(Position(rules))
    cells, numbers = _numbering(board)
    lines = np.stack([board[f"line_{fact}"] for fact in ("start", "step", "length")], 1)[
        : board["line_count"]
    ]
    starts = [
        (start + n * step, step)
        for start, step, length in lines.tolist()
        for n in range(length - rules.line + 1)
    ]
    rows = numbers[[[start + place * step for place in range(rules.line)] for start, step in starts]]
    tables = np.array([PATTERNS * (step not in (1, STRIDE)) for _, step in starts])
    return Geometry(rows, tables, numbers.take(np.add.outer(cells, NEIGHBOURS)))


def samples_of(games: Games) -> Samples:
    board, notes = board_for(Position(games.rules)), games.notes
    cells, numbers = _numbering(board)
    views, quiet = np.zeros((*notes.shape[:2], len(cells)), np.uint32), np.zeros(notes.shape[:2], bool)
    _replay(board, notes, views, quiet)
    plies = np.arange(games.rules.tiles)
    chance = (1 + np.tanh(notes[..., SCORE] / SCALE / 2)) / 2
    result = abs(plies % 2 - games.results[:, None])
    own, other = notes[..., BEST] & 255, notes[..., BEST] >> 8
    best = 4 * numbers[own].astype(int) + np.argmax([other - own == offset for offset in NEIGHBOURS], axis=0)
    phase = np.broadcast_to(np.minimum(games.rules.tiles - plies, LAST_PHASE), best.shape)
    best[notes[..., SCORE] < -PROVEN] = -1
    searched: Array = notes[..., BEST] > 0
    every_ply = Samples(views, phase, best, chance, _with_hindsight(notes, chance, result), result, quiet)
    return every_ply.rows(searched)


def _numbering(board: Board) -> tuple[Array, Array]:
    cells, numbers = board["cells"][: board["cell_count"]].astype(int), np.zeros(CELLS, np.uint32)
    numbers[cells] = np.arange(len(cells))
    return cells, numbers


def _with_hindsight(notes: Array, chance: Array, result: Array) -> Array:
    """TD(lambda). What follows a careless move says nothing about the position before it."""
    followed = (notes[..., PLAYED] == notes[..., BEST]) & (abs(notes[..., SCORE]) < PROVEN)
    label, later = chance.copy(), result[:, -1]
    for ply in reversed(range(chance.shape[1])):
        label[:, ply] += followed[:, ply] * _HINDSIGHT * (later - chance[:, ply])
        later = 1 - np.where(notes[:, ply, PLAYED], label[:, ply], result[:, ply])
    return label


@njit
def _replay(board: Board, notes: Array, views: Array, quiet: Array) -> None:
    for game in range(len(notes)):
        for _ in range(board.ply):
            lift(board)
        for ply in range(np.count_nonzero(notes[game, :, PLAYED])):
            for number in range(board.cell_count):
                look_at(board, board.cells[number])
                view = board.views[ply, board.cells[number]]
                views[game, ply, number] = view ^ ply & (view & 7 >= OPEN)
            quiet[game, ply] = not threat_to_mover(board)
            lay(board, notes[game, ply, PLAYED])
