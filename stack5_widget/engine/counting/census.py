"""A census of the game tree: exact counts depth by depth, and the details of random games.

The work goes to the kernel in short pieces, so that Ctrl-C is heard between them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...rules import Cell, Ending, Move, Position, Side
from ...rules.symmetry import Symmetry, symmetries
from ..backends.boards import board_for, encode
from ..backends.loading import load
from ..kernel.layout import (
    CELLS,
    IMAGES,
    KEY_WORDS,
    MOVES,
    PLIES,
    ROW_LINK,
    ROW_WEIGHT,
    ROW_WORDS,
    TALLY_CLASSES,
    TALLY_EDGES,
    TALLY_ENDED,
    TALLY_MOVES,
    TALLY_NODES,
    TALLY_POSITIONS,
    TALLY_ROWS,
    TALLY_WORDS,
    WordArray,
)

# Opens a progress bar for a depth with so many nodes to visit.
Bar: TypeAlias = Callable[[int, int], AbstractContextManager[Callable[[int], object]]]

_PARENTS_PER_PIECE = 256
_GAMES_PER_PIECE = 2_000
_FULLEST = 0.8  # of a table's rows
_ENDINGS = tuple(Ending)


class OverBudget(Exception):
    """The next depth cannot be counted. The message says why."""


class Budget(NamedTuple):
    """The most nodes that a count may visit, and the most memory that it may hold."""

    nodes: int
    megabytes: int


class Count(NamedTuple):
    """The counts at one depth. `moves` leave it, and so are the next depth's nodes."""

    nodes: int
    positions: int
    up_to_symmetry: int
    moves: int
    draws: int
    crosses: int
    rings: int


class RandomGames(NamedTuple):
    """The details of some random games.

    By game: the legal moves at each ply (0 from its end on), its ending, and its winner (0 for none).
    """

    choices: NDArray[np.int16]
    endings: list[Ending]
    winners: NDArray[np.int64]

    @classmethod
    def joined(cls, parts: Sequence[RandomGames]) -> RandomGames:
        """All the games of `parts`, in order."""
        choices = np.concatenate([part.choices for part in parts])
        endings = [ending for part in parts for ending in part.endings]
        winners = np.concatenate([part.winners for part in parts])
        return cls(choices, endings, winners)


def count(root: Position, depth: int, budget: Budget, bar: Bar) -> Iterator[Count]:
    """Count each depth from 0 up to `depth` or the last game's end. Raises OverBudget rather than guess.

    Positions are told apart by 127-bit keys; two of a billion share one with a chance below 1e-20.
    """
    outcome = root.outcome()
    ended = (int(outcome is not None and outcome.winner is winner) for winner in (None, *Side))
    level = Count(1, 1, 1, len(root.legal_moves()), *ended)
    yield level
    if depth and level.moves:
        walk = _BreadthFirstWalk(root, budget)
        while walk.depth < depth and level.moves:
            if level.moves * MOVES >= 2**63:
                raise OverBudget(f"Depth {walk.depth + 1} has too many nodes to count in 64 bits.")
            level = walk.deepen(bar, last=walk.depth + 1 == depth)
            yield level


def random_games(root: Position, games: int, seed: int | None) -> Iterator[RandomGames]:
    """Uniformly random games from `root`, a few thousand at a time."""
    outcome = root.outcome()
    if outcome:
        winners = np.full(games, outcome.winner or 0)
        yield RandomGames(np.zeros((games, 1), np.int16), [outcome.reason] * games, winners)
        return
    kernel = load("census", None)
    stream = Random(seed).getrandbits(62)
    board = board_for(root)
    for first in range(0, games, _GAMES_PER_PIECE):
        size = min(_GAMES_PER_PIECE, games - first)
        choices = np.zeros((size, root.tiles_left + 1), np.int64)
        ends = np.zeros((size, 2), np.int64)  # the ending, and the winner
        kernel.random_games(board, stream, first, size, choices.ravel(), ends.ravel())
        yield RandomGames(choices.astype(np.int16), [_ENDINGS[code] for code in ends[:, 0]], ends[:, 1])


class _BreadthFirstWalk:
    """Walks the game tree a depth at a time.

    It visits each position once, and only one of its twins under the root's symmetries.
    """

    def __init__(self, root: Position, budget: Budget) -> None:
        self._kernel = load("census", None)
        self._budget = budget
        every = symmetries(root.rules)
        keeping = [symmetry for symmetry in every if symmetry.position(root) == root]
        ordered = [*keeping, *(symmetry for symmetry in every if symmetry not in keeping)]
        self._images = np.concatenate([_cell_map(each) for each in ordered * (IMAGES // len(every))])
        self._kept = len(keeping)
        self._has_every_symmetry = len(keeping) == len(every)

        self._board = board_for(Position(root.rules))
        self._keys = np.zeros(KEY_WORDS, np.int64)
        for ply, move in enumerate(root.moves):
            self._kernel.rekey(self._board, encode(move, ply), self._keys, self._images)
            self._kernel.lay(self._board, encode(move, ply))

        # Every unfinished position so far; those from `_frontier` on lie at `depth`.
        self._links: WordArray = np.zeros(1, np.int64)
        self._weights: WordArray = np.ones(1, np.int64)
        self.depth = self._frontier = self._visited = 0
        self._edges = len(root.legal_moves())

    def deepen(self, bar: Bar, *, last: bool) -> Count:
        """Go one depth further, and count it. At the `last` depth, the positions need not be kept."""
        self.depth += 1
        self._visited += self._edges
        if self._visited > self._budget.nodes:
            raise OverBudget(
                f"Counting depth {self.depth} would visit {self._visited:,} nodes, and the budget "
                f"(max_nodes) is {self._budget.nodes:,}."
            )
        with bar(self.depth, self._edges) as advance:
            rows, tally = self._expand(advance)
        if not last:
            going_on = rows[:, ROW_LINK] != 0
            self._frontier = len(self._links)
            self._edges = int(tally[TALLY_EDGES])
            self._links = np.concatenate([self._links, rows[going_on, ROW_LINK]])
            self._weights = np.concatenate([self._weights, rows[going_on, ROW_WEIGHT]])
        totals = tally[[TALLY_NODES, TALLY_POSITIONS, TALLY_CLASSES, TALLY_MOVES]].tolist()
        ended = tally[TALLY_ENDED:].tolist()
        return Count(*totals, *ended)

    def _expand(self, advance: Callable[[int], object]) -> tuple[WordArray, WordArray]:
        """Have the kernel make every child of the frontier. Returns the table of them, and their tally."""
        size = self._table_size()
        rows = np.zeros((size, ROW_WORDS), np.int64)
        classes = np.zeros(0 if self._has_every_symmetry else 2 * size, np.int64)
        tally = np.zeros(TALLY_WORDS, np.int64)
        scratch = np.zeros(2 * KEY_WORDS + PLIES, np.int64)
        given = self._board, self._keys, scratch, self._images, self._kept, self._links, self._weights
        parents = len(self._links) - self._frontier
        first = self._frontier
        shown = 0
        while first < len(self._links):
            room = int(_FULLEST * size) - int(tally[TALLY_ROWS])
            if room < MOVES:
                raise OverBudget(
                    f"The positions at depth {self.depth} need more memory than the budget "
                    f"(max_megabytes) of {self._budget.megabytes:,} MB."
                )
            end = min(first + min(_PARENTS_PER_PIECE, room // MOVES), len(self._links))
            self._kernel.expand(*given, first, end, rows.ravel(), classes, tally)
            first = end
            done = self._edges * (end - self._frontier) // parents
            advance(done - shown)
            shown = done
        return rows, tally

    def _table_size(self) -> int:
        """Rows for every child if the budget allows, else as many as it does: most children are repeats."""
        # A row may also need a class, and a link and a weight, which are copied once when they are kept.
        class_words = 0 if self._has_every_symmetry else 2
        bytes_per_row = 8 * (ROW_WORDS + class_words + 3)
        free = self._budget.megabytes * 10**6 - 3 * self._links.nbytes
        return max(0, min(int((self._edges + MOVES) / _FULLEST) + 2, free // bytes_per_row))


def _cell_map(symmetry: Symmetry) -> WordArray:
    """A table by the kernel's number for a cell: that of the cell which it turns into."""
    images = np.zeros(CELLS, np.int64)
    for cell in map(Cell._make, np.ndindex(symmetry.rules.width, symmetry.rules.height)):
        number, image = divmod(encode(Move(symmetry.cell(cell), cell), 0), CELLS)
        images[number] = image
    return images
