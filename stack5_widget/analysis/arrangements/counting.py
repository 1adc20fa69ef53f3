"""Lists the shapes of so many cells, and counts them in many positions at once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...collection.packed import PackedGame
from ...collection.patterns import Condition, PatternImage, images_of
from ...engine.kernel.layout import CELLS, STRIDE
from ...rules import Cell, Rules, Side

Shape: TypeAlias = tuple[Cell, ...]  # in order, and moved to the corner

_ANY_CROSS = Condition(Side.CROSS, None)


class Boards(NamedTuple):
    """Positions of some games with the same rules. They lie along each array's last axis, game after game."""

    shown: NDArray[np.bool_]  # [side - 1, rank, file, position]: whether that side's symbol is on top
    game: NDArray[np.int64]  # its place among the games
    ply: NDArray[np.int64]

    @property
    def symbol_lead(self) -> NDArray[np.int64]:
        """How many more crosses than rings are visible."""
        crosses, rings = self.shown.sum(axis=(1, 2), dtype=np.int64)
        return np.asarray(crosses - rings)


@cache
def all_shapes(cells: int, span: int) -> list[Shape]:
    """Each arrangement of `cells` cells in a square of `span`, once for all its turns and mirror images.

    >>> [pattern_text(shape) for shape in all_shapes(2, 2)]
    ['X X', '? X / X ?']
    """
    square = [Cell(file, rank) for file, rank in product(range(span), repeat=2)]
    seen: set[Shape] = set()
    shapes = []
    for chosen in combinations(square, cells):
        is_in_the_corner = chosen[0].file == 0 and any(cell.rank == 0 for cell in chosen)
        if is_in_the_corner and chosen not in seen:
            twins = {tuple(sorted(dict(image.conditions))) for image in _images(chosen, Rules())}
            seen |= twins
            shapes.append(min(twins, key=lambda twin: (max(cell.rank for cell in twin), twin)))  # lying flat
    return shapes


def pattern_text(shape: Shape) -> str:
    """The shape in crosses, as the pattern that `find` takes."""
    files = range(max(cell.file for cell in shape) + 1)
    ranks = range(max(cell.rank for cell in shape), -1, -1)
    return " / ".join(" ".join("X" if (file, rank) in shape else "?" for file in files) for rank in ranks)


def boards_of(games: Sequence[PackedGame], last_plies: Sequence[int]) -> Boards:
    """The positions of each game, from its first tile up to its entry in `last_plies`."""
    rules = games[0].rules
    longest = max(last_plies)
    tiles = np.zeros((longest, len(games)), np.uint16)
    for place, (game, last) in enumerate(zip(games, last_plies, strict=True)):
        tiles[:last, place] = np.frombuffer(game.line, np.uint16, last)
    places = np.arange(len(games))
    now = np.zeros((CELLS, len(games)), np.uint8)
    on_board = now.reshape(-1, STRIDE, len(games))[1 : rules.height + 1, 1 : rules.width + 1]
    history = np.zeros((longest, *on_board.shape), np.uint8)
    for ply in range(longest):
        rings, crosses = np.divmod(tiles[ply], CELLS)
        now[crosses, places] = Side.CROSS
        now[rings, places] = Side.RING
        history[ply] = on_board
    game_of, before = np.nonzero(np.arange(longest) < np.array(last_plies)[:, None])
    symbols = np.ascontiguousarray(history[before, :, :, game_of].transpose(1, 2, 0))
    return Boards(np.stack([symbols == int(side) for side in Side]), game_of, before + 1)


def owners(shape: Shape, rules: Rules, boards: Boards) -> NDArray[np.int16]:
    """For each position, who shows the shape more often: 1 for crosses, -1 for rings and 0 for neither."""
    counts = np.zeros((len(Side), len(boards.ply)), np.int16)
    for conditions, files, ranks in _images(shape, rules):
        by_cell = (
            boards.shown[:, rank : rank + ranks, file : file + files] for (file, rank), _ in conditions
        )
        by_place = reduce(np.logical_and, by_cell)
        counts += by_place.view(np.uint8).sum(axis=(1, 2), dtype=np.uint8)  # a board has at most 144 places
    return np.asarray(np.sign(counts[0] - counts[1]))


def _images(cells: Iterable[Cell], rules: Rules) -> set[PatternImage]:
    return images_of(dict.fromkeys(cells, _ANY_CROSS), rules)
