"""Collections to compare: each is summed up as it goes by, and drawn beside the others."""

from __future__ import annotations

import math
import textwrap
import warnings
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from ..collection.estimates import student
from ..importing import as_games
from ..importing.given import Source
from ..records import Game
from ..rules import Rules
from ..text import say
from . import style

Groups: TypeAlias = Mapping[Any, Source]

_COLUMNS = 3


class Sums:
    """The mean of one array a game, kept as running sums.

    The array's first axis may be the plies, which not every game reaches.
    """

    def __init__(self) -> None:
        self.games = 0
        self.rules = Rules()
        self._powers: NDArray[Any] = np.zeros((3, 0))  # how many values, their sum, and that of their squares

    def add(self, game: Game, values: ArrayLike) -> None:
        """Count one more game, with its array of `values`."""
        values = np.asarray(values, dtype=float)
        if len(values) > self._powers.shape[1]:
            longer = np.zeros((3, *values.shape))
            if self._powers.size:
                longer[:, : self._powers.shape[1]] = self._powers
            self._powers = longer
        self._powers[:, : len(values)] += (np.ones_like(values), values, values**2)
        self.games += 1
        self.rules = game.rules

    @property
    def mean(self) -> NDArray[Any]:
        return np.asarray(self._powers[1] / self._powers[0])

    @property
    def margin(self) -> NDArray[Any]:
        """Half the width of the mean's 95% interval; NaN where only one game has a value."""
        count, total, squares = self._powers
        freedom = np.maximum(count - 1, 1)
        variance = np.maximum(squares - total**2 / count, 0) / freedom
        factor = np.vectorize(student, otypes=[float])(freedom.astype(int))
        return np.where(count > 1, factor * np.sqrt(variance / count), np.nan)


def summed(source: Source | Groups, measure: Callable[[Game], ArrayLike]) -> dict[Any, Sums]:
    """The sums of `measure(game)` for each group, or under None for a plain collection.

    Of mixed board sizes it keeps the commonest, with a warning.
    """
    groups = source if isinstance(source, Mapping) else {None: source}
    return {name: _commonest(name, games, measure) for name, games in groups.items()}


def caption(name: object, sums: Sums, lang: str, width: int = 24) -> str:
    """A panel's title: the group's name, and its number of games."""
    words = textwrap.fill(style.plain(name), width, max_lines=2, placeholder="…")
    return f"{words}\n{say(lang, 'plots.games', count=sums.games)}"


def panels(
    ax: Axes | None, count: int, size: tuple[float, float], gap: tuple[float, float]
) -> tuple[Axes, list[Axes]]:
    """An Axes for the title and the labels, and `count` insets in rows. Each gets `size`, in inches.

    Of that, `gap` is left free beside and above it, for ticks and captions.
    """
    columns = max(1, 2 if count == 4 else min(count, _COLUMNS))
    rows = max(1, math.ceil(count / columns))
    ax = style.axes(ax, (max(5.6, size[0] * columns + 1.6), size[1] * rows + 0.9))
    ax.set(xticks=[], yticks=[], frame_on=False)
    beside, above, below = gap[0] / size[0], gap[1] / size[1], 0.22 / size[1]
    width, height = (1 - beside) / columns, (1 - above - below) / rows
    places = (divmod(place, columns) for place in range(count))
    return ax, [
        ax.inset_axes(((column + beside) / columns, 1 - (row + 1 - below) / rows, width, height))
        for row, column in places
    ]


def _commonest(name: object, games: Source, measure: Callable[[Game], ArrayLike]) -> Sums:
    """The sums for a group's games on its commonest board size."""
    by_size = defaultdict[tuple[int, int], Sums](Sums)
    for game in as_games(games):
        by_size[game.rules.width, game.rules.height].add(game, measure(game))
    shown = max(by_size.values(), key=lambda sums: sums.games, default=Sums())
    if len(by_size) > 1:
        which = "These games" if name is None else f"The games of {name!r:.60}"
        others = sum(sums.games for sums in by_size.values()) - shown.games
        warnings.warn(
            f"{which} are on {len(by_size)} board sizes. The plot shows the {shown.games} on "
            f"{shown.rules.width}x{shown.rules.height}, and leaves out {others}.",
            stacklevel=4,
        )
    return shown
