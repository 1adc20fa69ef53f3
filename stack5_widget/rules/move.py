"""Sides, cells and moves, and their notation. Nothing here knows what is legal."""

from __future__ import annotations

import re
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from .errors import InvalidMoveError

_CELL = r"([a-z])([0-9]{1,2})"
_CELL_TEXT = re.compile(rf"\s*{_CELL}\s*")
_MOVE_TEXT = re.compile(rf"\s*{_CELL}\s*[-\u2010-\u2015\u2212]?\s*{_CELL}\s*")


class Side(IntEnum):
    """A player. The values are those in `Position.symbols`."""

    CROSS = 1
    RING = 2

    @property
    def other(self) -> Side:
        return Side.RING if self is Side.CROSS else Side.CROSS

    @property
    def result(self) -> str:
        """The result of a game that this side wins."""
        return "1-0" if self is Side.CROSS else "0-1"

    @classmethod
    def parse(cls, side: Side | str) -> Side:
        """The side called 'cross' or 'ring' (also 'crosses', 'rings', 'x', 'o')."""
        name = str(side).strip().lower()
        if name in ("cross", "crosses", "x"):
            return cls.CROSS
        if name in ("ring", "rings", "o"):
            return cls.RING
        raise ValueError(f"A side is 'cross' or 'ring', not {side!r}.")

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


SYMBOLS = {Side.CROSS: "×", Side.RING: "○"}


class Cell(NamedTuple):
    """A cell, counted from 0: `Cell(0, 0)` is a1, at the bottom left."""

    file: int
    rank: int

    @classmethod
    def parse(cls, cell: CellLike) -> Cell:
        """The cell written like 'e5', or given as (file, rank). It may lie off the board."""
        match cell:
            case str() if found := _CELL_TEXT.fullmatch(cell.lower()):
                return cls(ord(found[1]) - ord("a"), int(found[2]) - 1)
            case (file, rank) if hasattr(file, "__index__") and hasattr(rank, "__index__"):
                return cls(int(file), int(rank))
        raise InvalidMoveError(f"{cell!r:.60} is not a cell. Write a letter and a number, like 'e5'.")

    def __str__(self) -> str:
        if 0 <= self.file < 26:
            return f"{chr(ord('a') + self.file)}{self.rank + 1}"
        return f"({self.file}, {self.rank})"


class Move(NamedTuple):
    """Where a tile goes: the cell of its cross, then that of its ring, whoever lays it.

    >>> print(Move.parse("E5 - F5"))
    e5-f5
    """

    cross: Cell
    ring: Cell

    @classmethod
    def parse(cls, move: MoveLike) -> Move:
        """The move written like 'e5-f5', or given as two cells. Case, spaces and the dash are free."""
        match move:
            case str() if found := _MOVE_TEXT.fullmatch(move.lower()):
                return cls(Cell.parse(found[1] + found[2]), Cell.parse(found[3] + found[4]))
            case (cross, ring):
                return cls(Cell.parse(cross), Cell.parse(ring))
        raise InvalidMoveError(
            f"{move!r:.60} is not a move. Write the cell of the cross, then that of the ring, like 'e5-f5'."
        )

    def cell_of(self, side: Side) -> Cell:
        """The cell that gets `side`'s symbol."""
        return self.cross if side is Side.CROSS else self.ring

    def __str__(self) -> str:
        return f"{self.cross}-{self.ring}"

    def __repr__(self) -> str:
        return f"s5.Move.parse('{self}')"


CellLike: TypeAlias = Cell | str | tuple[int, int]
MoveLike: TypeAlias = Move | str | tuple[CellLike, CellLike]
