"""Reviews at the default effort, and the exact count of the tree to depth 3."""

from collections.abc import Callable, Iterator
from time import perf_counter

import stack5_widget as s5
from stack5_widget.engine import warm_up
from tests.benchmarks.figure import Figure

PLIES = 35
GAMES = 5


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    work(*arguments, progress=False)
    return perf_counter() - start


def measure() -> Iterator[Figure]:
    warm_up()
    games = [s5.Game(moves=game.moves[:PLIES]) for game in s5.sample_games() if len(game) >= PLIES][:GAMES]
    times = sorted(seconds(s5.review, game) for game in games)
    yield Figure(
        f"Review of a {PLIES}-ply game, the slowest of {GAMES}",
        f"{times[-1]:.1f} s (median {times[GAMES // 2]:.1f} s)",
        "at most 10 s",
        times[-1] <= 10,
    )

    s5.tree_stats(depth=1)
    counting = seconds(s5.tree_stats, s5.Position(), 3)
    yield Figure("Exact tree statistics to depth 3", f"{counting:.1f} s", "at most 10 s", counting <= 10)
