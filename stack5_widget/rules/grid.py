"""Tables for one board size, so that a position can be a few integers.

A set of cells is an int with bit `rank * width + file` for each cell. A *slot* is a pair of
neighbouring cells; a set of slots is an int with one bit a slot.
"""

from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from .move import Cell, Move

_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class Placement(NamedTuple):
    """What laying one tile touches. `cross` and `ring` are its cells' numbers, and `slot` is a set of one."""

    move: Move
    cross: int
    ring: int
    slot: int
    untouched_slots: int  # those that share no cell with the tile
    rim: tuple[tuple[int, int], ...]  # each cell beside the tile, with the slot that joins it to the tile


class Grid:
    """The tables for one size of board and length of line. Get one from `grid_for`, which caches them.

    A *window* is a set of `line` cells in a row, which wins once it shows one symbol throughout.
    """

    def __init__(self, width: int, height: int, line: int) -> None:
        self.cells = [Cell(file, rank) for rank in range(height) for file in range(width)]
        self.index = {cell: number for number, cell in enumerate(self.cells)}
        self._line = line

        pairs = [run for step in _DIRECTIONS[:2] for run in self._runs(step, 2)]
        self.all_slots = (1 << len(pairs)) - 1
        self._slot_moves = [(Move(a, b), Move(b, a)) for a, b in pairs]
        self.placements = self._placements()
        self._moves_by_byte = [self._byte_table(first) for first in range(0, len(pairs), 8)]

        self._windows = [[self.mask(run) for run in self._runs(step, line)] for step in _DIRECTIONS]
        self.windows = [window for direction in self._windows for window in direction]
        self._windows_through = [[w for w in self.windows if w >> cell & 1] for cell in self.index.values()]
        # For each cell, all the cells that share a window with it.
        self._stars = [reduce(or_, windows, 0) for windows in self._windows_through]

    def _runs(self, step: tuple[int, int], length: int) -> list[list[Cell]]:
        """Every row of `length` cells on the board that goes in the direction `step`."""
        runs = ([Cell(f + i * step[0], r + i * step[1]) for i in range(length)] for f, r in self.cells)
        return [run for run in runs if run[-1] in self.index]

    def _placements(self) -> dict[object, Placement]:
        """Every move's placement, keyed by the move and by its text, so that few callers need parse."""
        beside: dict[Cell, list[tuple[int, int]]] = {cell: [] for cell in self.cells}
        for number, moves in enumerate(self._slot_moves):
            for one, other in moves:
                beside[one].append((self.index[other], 1 << number))
        placements: dict[object, Placement] = {}
        for number, moves in enumerate(self._slot_moves):
            slot = 1 << number
            rim = tuple(joint for cell in moves[0] for joint in beside[cell] if joint[1] != slot)
            untouched = self.all_slots - slot - sum(joining for _, joining in rim)
            for move in moves:
                placement = Placement(
                    move, self.index[move.cross], self.index[move.ring], slot, untouched, rim
                )
                placements[move] = placements[str(move)] = placement
        return placements

    def _byte_table(self, first_slot: int) -> list[tuple[Move, ...]]:
        """For each value of a byte, the moves in those of eight slots from `first_slot` whose bits it has."""
        table: list[tuple[Move, ...]] = [()]
        for moves in self._slot_moves[first_slot : first_slot + 8]:
            table += [fewer + moves for fewer in table]
        return table

    def moves_in(self, slots: int) -> list[Move]:
        """Both moves of each slot in a set of slots."""
        moves: list[Move] = []
        tables = self._moves_by_byte
        for table, byte in zip(tables, slots.to_bytes(len(tables), "little"), strict=True):
            moves += table[byte]
        return moves

    def mask(self, cells: list[Cell]) -> int:
        """These cells as a set of cells."""
        return sum(1 << self.index[cell] for cell in cells)

    def cells_in(self, mask: int) -> tuple[Cell, ...]:
        """The cells in a set of cells, from a1 on."""
        cells = []
        while mask:
            cells.append(self.cells[(mask & -mask).bit_length() - 1])
            mask &= mask - 1  # clears the lowest bit
        return tuple(cells)

    def has_line_through(self, cell: int, shown: int) -> bool:
        """Whether the set of cells `shown` holds a whole window through the cell numbered `cell`."""
        if (shown & self._stars[cell]).bit_count() < self._line:
            return False
        hidden = ~shown
        return not all(map(hidden.__and__, self._windows_through[cell]))

    def lines_in(self, shown: int) -> tuple[tuple[Cell, ...], ...]:
        """Every winning row in the set of cells `shown`, at its full length."""
        lines: list[int] = []
        for direction in self._windows:
            runs: list[int] = []
            for window in (w for w in direction if w & shown == w):
                overlapping = [run for run in runs if run & window]
                runs = [run for run in runs if not run & window] + [window | sum(overlapping)]
            lines += runs
        return tuple(map(self.cells_in, lines))


grid_for = cache(Grid)
