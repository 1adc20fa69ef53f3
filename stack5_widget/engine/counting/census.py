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
from ..kernel import census_layout as at
from ..kernel.layout import CELLS, MOVES, PLIES, Message

# Opens a progress bar for a depth with so many nodes to visit.
Bar: TypeAlias = Callable[[int, int], AbstractContextManager[Callable[[int], object]]]

_PARENTS_A_PIECE = 256
_GAMES_A_PIECE = 2_000
_FULLEST = 0.8  # of a table's rows
_ENDINGS = tuple(Ending)


class OverBudget(Exception):
    """The next depth cannot be counted. The message says why."""


class Budget(NamedTuple):
    nodes: int
    megabytes: int


class Count(NamedTuple):
    """One depth. `moves` leave it, and so are the next depth's nodes."""

    nodes: int
    positions: int
    up_to_symmetry: int
    moves: int
    draws: int
    crosses: int
    rings: int


class RandomGames(NamedTuple):
    """By game: the legal moves at each ply (0 from its end on), its ending, and its winner (0 for none)."""

    choices: NDArray[np.int16]
    endings: list[Ending]
    winners: NDArray[np.int64]

    @classmethod
    def joined(cls, parts: Sequence[RandomGames]) -> RandomGames:
        choices, endings, winners = zip(*parts, strict=True)
        return cls(
            np.concatenate(choices), [each for part in endings for each in part], np.concatenate(winners)
        )


def count(root: Position, depth: int, budget: Budget, bar: Bar) -> Iterator[Count]:
    """Each depth from 0, until `depth` or the end of the last game. Raises OverBudget rather than guess.

    Positions are told apart by 127-bit keys; two of a billion share one with a chance below 1e-20.
    """
    outcome = root.outcome()
    ended = (int(outcome is not None and outcome.winner is winner) for winner in (None, *Side))
    level = Count(1, 1, 1, len(root.legal_moves()), *ended)
    yield level
    if depth and level.moves:
        walk = _Walk(root, budget)
        while walk.depth < depth and level.moves:
            if level.moves * MOVES >= 2**63:
                raise OverBudget(f"Depth {walk.depth + 1} has too many nodes to count in 64 bits.")
            yield (level := walk.deepen(bar, last=walk.depth + 1 == depth))


def random_games(root: Position, games: int, seed: int | None) -> Iterator[RandomGames]:
    """Uniformly random games from `root`, a few thousand at a time."""
    if outcome := root.outcome():
        winners = np.full(games, outcome.winner or 0)
        yield RandomGames(np.zeros((games, 1), np.int16), [outcome.reason] * games, winners)
        return
    kernel, stream = load("census", None), Random(seed).getrandbits(62)
    board = board_for(root)
    for first in range(0, games, _GAMES_A_PIECE):
        size = min(_GAMES_A_PIECE, games - first)
        choices, ends = np.zeros((size, root.tiles_left + 1), np.int64), np.zeros((size, 2), np.int64)
        kernel.random_games(board, stream, first, size, choices.ravel(), ends.ravel())
        yield RandomGames(choices.astype(np.int16), [_ENDINGS[code] for code in ends[:, 0]], ends[:, 1])


class _Walk:
    """Breadth first, visiting each position once, and only one of its twins under the root's symmetries."""

    def __init__(self, root: Position, budget: Budget) -> None:
        self._kernel, self._budget = load("census", None), budget
        every = symmetries(root.rules)
        keeping = [symmetry for symmetry in every if symmetry.position(root) == root]
        ordered = [*keeping, *(symmetry for symmetry in every if symmetry not in keeping)]
        self._images = np.concatenate([_cell_map(each) for each in ordered * (at.IMAGES // len(every))])
        self._kept, self._has_every_symmetry = len(keeping), len(keeping) == len(every)

        self._board, self._keys = board_for(Position(root.rules)), np.zeros(at.KEY_WORDS, np.int64)
        for ply, move in enumerate(root.moves):
            self._kernel.rekey(self._board, encode(move, ply), self._keys, self._images)
            self._kernel.lay(self._board, encode(move, ply))

        # Every unfinished position so far; those from `_frontier` on lie at `depth`.
        self._links: Message = np.zeros(1, np.int64)
        self._weights: Message = np.ones(1, np.int64)
        self.depth = self._frontier = self._visited = 0
        self._edges = len(root.legal_moves())

    def deepen(self, bar: Bar, *, last: bool) -> Count:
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
            going_on = rows[:, at.LINK] != 0
            self._frontier, self._edges = len(self._links), int(tally[at.EDGES])
            self._links = np.concatenate([self._links, rows[going_on, at.LINK]])
            self._weights = np.concatenate([self._weights, rows[going_on, at.WEIGHT]])
        return Count(
            *tally[[at.NODES, at.POSITIONS, at.CLASSES, at.MOVES]].tolist(), *tally[at.ENDED :].tolist()
        )

    def _expand(self, advance: Callable[[int], object]) -> tuple[Message, Message]:
        size = self._table_size()
        rows = np.zeros((size, at.ROW_WORDS), np.int64)
        classes = np.zeros(0 if self._has_every_symmetry else 2 * size, np.int64)
        tally, scratch = np.zeros(at.TALLY_WORDS, np.int64), np.zeros(2 * at.KEY_WORDS + PLIES, np.int64)
        given = self._board, self._keys, scratch, self._images, self._kept, self._links, self._weights
        first, parents, shown = self._frontier, len(self._links) - self._frontier, 0
        while first < len(self._links):
            room = int(_FULLEST * size) - int(tally[at.ORBITS])
            if room < MOVES:
                raise OverBudget(
                    f"The positions at depth {self.depth} need more memory than the budget "
                    f"(max_megabytes) of {self._budget.megabytes:,} MB."
                )
            end = min(first + min(_PARENTS_A_PIECE, room // MOVES), len(self._links))
            self._kernel.expand(*given, first, end, rows.ravel(), classes, tally)
            first, done = end, self._edges * (end - self._frontier) // parents
            advance(done - shown)
            shown = done
        return rows, tally

    def _table_size(self) -> int:
        """Rows for every child if the budget allows, else as many as it does: most children are repeats."""
        # A row may also need a class, and a link and a weight, which are copied once when they are kept.
        bytes_a_row = 8 * (at.ROW_WORDS + 2 * (not self._has_every_symmetry) + 3)
        free = self._budget.megabytes * 10**6 - 3 * self._links.nbytes
        return max(0, min(int((self._edges + MOVES) / _FULLEST) + 2, free // bytes_a_row))


def _cell_map(symmetry: Symmetry) -> Message:
    images = np.zeros(CELLS, np.int64)
    for cell in map(Cell._make, np.ndindex(symmetry.rules.width, symmetry.rules.height)):
        number, image = divmod(encode(Move(symmetry.cell(cell), cell), 0), CELLS)
        images[number] = image
    return images
