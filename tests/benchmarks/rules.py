"""Random games through `legal_moves()` and `play()`, beside the oracle."""

import random
import time
from collections.abc import Callable, Iterator

import stack5_widget as s5
from tests.benchmarks.figure import Figure
from tests.reference import oracle


def our_game(chance: random.Random) -> int:
    position = s5.Position()
    while moves := position.legal_moves():
        position = position.play(chance.choice(moves))
    return position.ply


def oracle_game(chance: random.Random) -> int:
    table = oracle.Table()
    while moves := table.legal_moves():
        table.push(chance.choice(moves))
    return len(table.moves)


def plies_a_second(game: Callable[[random.Random], int], games: int) -> float:
    chance, start = random.Random(1), time.perf_counter()
    return sum(game(chance) for _ in range(games)) / (time.perf_counter() - start)


def measure() -> Iterator[Figure]:
    ours, theirs = plies_a_second(our_game, 5000), plies_a_second(oracle_game, 100)
    measured = f"{ours / theirs:.0f}x ({ours:,.0f} plies/s; oracle {theirs:,.0f})"
    yield Figure("Random games in plain Python", measured, "at least 10x the oracle", ours >= 10 * theirs)
