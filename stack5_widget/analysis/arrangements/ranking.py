"""Ranks the shapes in a collection's games by how they go with winning."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress

import numpy as np

from ...collection.games import selection_of
from ...collection.packed import PackedGame
from ...importing.given import Source
from ...records.facts import stated_ending
from ...rules import check_range
from ...rules.outcome import UNFINISHED
from ...runtime.progress_bar import progress_bar
from ...text import check_language
from .counting import Shape, all_shapes
from .lifts import Baselines, Totals, batches, totals_of
from .report import RankedShape, Shapes

_LARGEST = 5  # cells, and cells across: a whole row


def shapes(
    games: Source,
    cells: int = 3,
    *,
    span: int = 4,
    before_end: int = 6,
    plies: int | None = None,
    progress: bool = True,
    lang: str = "en",
) -> Shapes:
    """Rank the arrangements of `cells` visible symbols of one side by how they go with winning for that side.

    A shape fits into a square of `span` cells, and is the same anywhere, turned, mirrored and for either
    side. In a position, its owner is the side that shows it more often. Its lift is what owners went on to
    score, less what that side scored in other games at the same ply and with the same lead in symbols.
    Only positions at least `before_end` plies before their game's end count, since the winning row itself
    holds shapes. `plies` keeps to the first so many of each game.
    """
    cells = check_range("cells", cells, 2, _LARGEST)
    span = check_range("span", span, 2 if cells <= 4 else 3, _LARGEST)
    before_end = check_range("before_end", before_end, 1)
    plies = None if plies is None else check_range("plies", plies, 1)
    check_language(lang)

    last_plies, left_out = _games_that_count(games, before_end, plies)
    candidates = all_shapes(cells, span)
    sums = np.zeros((len(candidates), len(Totals._fields)))
    counted = 0
    with suppress(KeyboardInterrupt), progress_bar("Shapes", len(last_plies), "game", progress) as advance:
        all_batches = list(batches(last_plies))
        baselines = Baselines(all_batches)
        for batch in all_batches:
            sums += totals_of(batch, candidates, baselines)
            counted += len(batch.games)
            advance(len(batch.games))
    ranked = _ranked(dict(zip(candidates, map(Totals._make, sums.tolist()), strict=True)))
    return Shapes(ranked, cells, span, counted, before_end, left_out, counted == len(last_plies), lang)


def _games_that_count(
    games: Source, before_end: int, plies: int | None
) -> tuple[dict[PackedGame, int], dict[str, int]]:
    """Each game that counts, with the last of its plies that does; and how many do not, by the reason."""
    last_plies = {}
    left_out = Counter[str]()
    for _, game in selection_of(games).numbered_outlines():
        bare = PackedGame(game.rules, (), game.line, game.result, game.ending)
        if not _was_played_out(game):
            left_out["undecided"] += 1
        elif game.plies <= before_end:
            left_out["short"] += 1
        elif bare in last_plies:
            left_out["repeated"] += 1
        else:
            last_plies[bare] = min(game.plies - before_end, plies or game.plies)
    return last_plies, dict(left_out)


def _was_played_out(game: PackedGame) -> bool:
    """Whether the game has a result that comes from its play, as a loss on time or by forfeit does not."""
    if game.result == UNFINISHED:
        return False
    return bool(game.ending) or stated_ending(game.heading(), has_moves=True) not in ("forfeit", "time")


def _ranked(by_shape: dict[Shape, Totals]) -> list[RankedShape]:
    """The shapes that had an owner, best first.

    They go by the end of the interval that is nearer to zero, so that a rare shape's luck cannot lead.
    Where the interval holds zero, they go by the lift in standard errors.
    """
    seen = {shape: totals for shape, totals in by_shape.items() if totals.games}

    def merit(shape: Shape) -> tuple[float, float]:
        value, low, high = seen[shape].lift
        return max(low, 0) + min(high, 0), value / seen[shape].error

    rows = []
    for shape in sorted(seen, key=merit, reverse=True):
        totals = seen[shape]
        row = RankedShape(
            cells=shape,
            games=int(totals.games),
            positions=int(totals.positions),
            score=totals.points / totals.positions,
            lift=totals.lift,
            clear=totals.is_clear(len(seen)),
        )
        rows.append(row)
    return rows
