"""The turns and mirrors that map a board onto itself."""

from __future__ import annotations

from functools import cache
from itertools import product
from typing import NamedTuple

from .move import Cell, Move
from .options import Rules
from .position import Position


class Symmetry(NamedTuple):
    """One way to turn or mirror the board.

    It mirrors the files, mirrors the ranks, then swaps files with ranks: each step if asked for.
    """

    rules: Rules
    mirror_files: bool
    mirror_ranks: bool
    swap: bool

    def cell(self, cell: Cell) -> Cell:
        """The cell that `cell` turns into."""
        file = self.rules.width - 1 - cell.file if self.mirror_files else cell.file
        rank = self.rules.height - 1 - cell.rank if self.mirror_ranks else cell.rank
        return Cell(rank, file) if self.swap else Cell(file, rank)

    def move(self, move: Move) -> Move:
        """The move that `move` turns into."""
        return Move(self.cell(move.cross), self.cell(move.ring))

    def position(self, position: Position) -> Position:
        """The position that `position` turns into."""
        return Position(self.rules).play(*map(self.move, position.moves))

    def inverse(self) -> Symmetry:
        """The symmetry that undoes this one."""
        return Symmetry(self.rules, self.mirror_ranks, self.mirror_files, True) if self.swap else self


@cache
def symmetries(rules: Rules) -> tuple[Symmetry, ...]:
    """The board's symmetries: eight if it is square and otherwise four, the identity first."""
    swaps = (False, True) if rules.width == rules.height else (False,)
    return tuple(Symmetry(rules, *steps) for steps in product((False, True), (False, True), swaps))


def canonical(position: Position) -> tuple[Position, Symmetry]:
    """The one image that all of a position's symmetric twins share, and a symmetry that leads to it."""
    images = ((symmetry.position(position), symmetry) for symmetry in symmetries(position.rules))
    return min(images, key=lambda image: image[0]._key())


def twins(position: Position, move: Move) -> set[Move]:
    """`move` and its images under the symmetries that leave the position as it is."""
    return {each.move(move) for each in symmetries(position.rules) if each.position(position) == position}
