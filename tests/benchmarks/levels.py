"""Each level against the one below and against the first release's, and where the low levels lay tiles."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from scripts.compare_engines import earlier_level, level
from tests.benchmarks.figure import Figure
from tests.benchmarks.matches import FIRST_RELEASE, match, two_processes
from tests.engine.levels.placement import placement

GAMES = 200
LADDER_NODES = 60_000  # for level 8, whose own two seconds a move would take hours


def measure() -> Iterator[Figure]:
    with two_processes() as pool:
        for low, high in pairwise((1, 1.25, 1.5, 1.75, 2)):
            name = f"Level {high} against {low}"
            yield match(pool, name, partial(level, high), partial(level, low), GAMES, 0.55, 0.88)
        for number in range(3, 9):
            ours = partial(level, number, nodes=LADDER_NODES)
            yield match(
                pool, f"Level {number} against {number - 1}", ours, partial(level, number - 1), GAMES, 0.65
            )
        for number in range(1, 8):
            name, theirs = (
                f"Level {number} against that of {FIRST_RELEASE}",
                partial(earlier_level, FIRST_RELEASE, number),
            )
            yield match(pool, name, partial(level, number), theirs, GAMES, 0.4, 0.6)
        levels = range(1, 6)
        for number, (central, stray) in zip(
            levels, pool.map(partial(placement, games=GAMES), levels), strict=True
        ):
            measured, met = f"{central:.1%}; {stray:.1%}", central >= 0.8 and stray <= 0.03
            yield Figure(
                f"Level {number}: central first tiles; stray tiles", measured, "at least 80%; at most 3%", met
            )
