"""How quick and how steady reviews are, and the exact count of the tree to depth 3."""

from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement
from statistics import mean
from time import perf_counter

import stack5_widget as s5
from stack5_widget.analysis.reviews.judge import DEFAULT_NODES
from stack5_widget.engine import warm_up
from tests.benchmarks.figure import Figure

PLIES = 35
GAMES = 5
SEED = 24  # of games that no tuning has seen
LEVEL_8_NODES = 100_000  # in place of its clock, which no seed can repeat


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    work(*arguments, progress=False)
    return perf_counter() - start


def new_games() -> Iterator[s5.Game]:
    """Three games for each of the 21 pairings of levels 1 to 8 that are at most two apart."""
    pairings = [(a, b) for a, b in combinations_with_replacement(range(1, 9), 2) if b - a <= 2]
    for seed, (a, b) in enumerate(pairings, SEED):
        yield from s5.match(a, b, 3, seed=seed, nodes=LEVEL_8_NODES, opening_plies=0, progress=False)


def stability() -> Figure:
    games = list(new_games())
    usual, deep = (
        [ply.label for review in s5.review_games(games, nodes=nodes, progress=False) for ply in review.plies]
        for nodes in (DEFAULT_NODES, 10 * DEFAULT_NODES)
    )
    withdrawn, missed = (
        [not other for label, other in zip(*pair, strict=True) if label in ("mistake", "blunder")]
        for pair in ((usual, deep), (deep, usual))
    )
    share = mean(withdrawn + missed)
    measured = (
        f"{share:.1%}: {sum(withdrawn)} of {len(withdrawn)} withdrawn, {sum(missed)} of {len(missed)} missed"
    )
    return Figure(
        "Mistakes and blunders that change at ten times the effort", measured, "at most 5%", share <= 0.05
    )


def measure() -> Iterator[Figure]:
    warm_up()
    games = [s5.Game(moves=game.moves[:PLIES]) for game in s5.sample_games() if len(game) >= PLIES][:GAMES]
    times = sorted(seconds(s5.review, game) for game in games)
    yield Figure(
        f"Review of a {PLIES}-ply game, the slowest of {GAMES}",
        f"{times[-1]:.1f} s (median {times[GAMES // 2]:.1f} s)",
        "at most 2.5 s",
        times[-1] <= 2.5,
    )
    yield stability()

    s5.tree_stats(depth=1)
    counting = seconds(s5.tree_stats, s5.Position(), 3)
    yield Figure("Exact tree statistics to depth 3", f"{counting:.1f} s", "at most 10 s", counting <= 10)
