"""Level 8 against the C baseline, and each level against the one below.

Each random 3-ply opening is played twice, with sides swapped. Two processes play; every game is on one
thread. The interval is 95%, by the normal approximation over the pairs of games; a won and a lost pair
are added to their spread, so that a clean sweep claims no certainty.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from random import Random
from statistics import mean, stdev

import stack5_widget as s5
from stack5_widget import engine
from tests.benchmarks.engine_baseline import ask, compiled_baseline
from tests.benchmarks.figure import Figure

GAMES = 200
SECONDS = 0.1
LADDER_NODES = 60_000  # for level 8, whose own two seconds a move would take hours

Player = Callable[[s5.Position, int], s5.Move | str]  # the number seeds its choice


def level(number: int, position: s5.Position, seed: int, **limit: float) -> s5.Move:
    return s5.Engine(number, seed).best_move(position, **limit)


def baseline(program: str, position: s5.Position, seed: int) -> str:
    return ask(program, "move", SECONDS, *position.moves)[0]


def play_pair(first: Player, second: Player, seed: int) -> list[float]:
    """The first player's score with each side."""
    random, opening = Random(seed), s5.Position()
    for _ in range(3):
        opening = opening.play(random.choice(opening.legal_moves()))
    scores = []
    for side in s5.Side:
        position = opening
        while not (outcome := position.outcome()):
            position = position.play((first if position.turn is side else second)(position, seed))
        scores.append(0.5 if outcome.winner is None else float(outcome.winner is side))
    return scores


def match(pool: Executor, name: str, first: Player, second: Player, target: float) -> Figure:
    pairs = list(pool.map(partial(play_pair, first, second), range(GAMES // 2)))
    wins, draws, losses = (sum(pair.count(score) for pair in pairs) for score in (1, 0.5, 0))
    means = [mean(pair) for pair in pairs]
    score, margin = mean(means), 1.96 * stdev([*means, 0, 1]) / len(means) ** 0.5
    interval = f"{max(score - margin, 0):.1%} to {min(score + margin, 1):.1%}"
    measured = f"{score:.1%} ({interval}): {wins} won, {draws} drawn, {losses} lost"
    return Figure(name, measured, f"at least {target:.0%}", score >= target)


def ladder(pool: Executor) -> Iterator[Figure]:
    for number in range(2, 9):
        limit, note = ({"nodes": LADDER_NODES}, f" at {LADDER_NODES:,} nodes") if number == 8 else ({}, "")
        name = f"Level {number}{note} against level {number - 1}"
        yield match(pool, name, partial(level, number, **limit), partial(level, number - 1), 0.65)


def measure() -> Iterator[Figure]:
    engine.warm_up()
    with compiled_baseline() as program, ProcessPoolExecutor(2, get_context("spawn"), engine.warm_up) as pool:
        name = f"Level 8 against the C baseline, {SECONDS} s a move each"
        yield match(pool, name, partial(level, 8, seconds=SECONDS), partial(baseline, program), 0.75)
        yield from ladder(pool)
