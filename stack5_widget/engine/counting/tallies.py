"""Exact counts of move sequences, and tallies of random games."""

from random import Random
from threading import Event
from typing import NamedTuple

from ...rules import Position, check_range
from ...runtime.scheduler import Steps, finish
from ..arguments import TooLargeError, check_position
from ..backends.boards import board_for, encode
from ..backends.loading import load
from ..backends.workers import MOST_THREADS, run_workers

_MOST_POSITIONS = 2 * 10**10
_MOST_GAMES = 10**9
_PROBES = 40
_GAMES_PER_SHARE = 20_000


class Tally(NamedTuple):
    """How many games crosses won, rings won, and nobody won."""

    crosses: int
    rings: int
    draws: int

    @property
    def games(self) -> int:
        """How many games were played."""
        return sum(self)


def perft(position: Position, depth: int, threads: int = 1, stop: Event | None = None) -> int:
    """How many sequences of exactly `depth` moves start here. A finished game has no moves.

    A count that would pass through more than about 20 billion positions raises TooLargeError at once.
    """
    check_position(position)
    depth = check_range("depth", depth, 0)
    threads = check_range("threads", threads, 1, MOST_THREADS)
    if depth > position.tiles_left:
        return 0
    if depth < 2:
        return len(position.legal_moves()) if depth else 1
    size = _estimate_positions(position, depth - 1) if depth > 4 else 0
    if size > _MOST_POSITIONS:
        raise TooLargeError(
            f"perft to depth {depth} would pass through about {size:.0e} positions, and the limit is "
            f"{_MOST_POSITIONS:.0e}. Choose a smaller depth, or sample games with playouts()."
        )
    load("count", stop)
    from ..kernel.board import lay, lift
    from ..kernel.count import sequences

    boards = [board_for(position) for _ in range(threads)]
    first_moves = iter([move for move in position.legal_moves() if not position.play(move).outcome()])

    def count(worker: int) -> Steps[int]:
        total = 0
        for move in first_moves:  # shared: each worker takes the next
            lay(boards[worker], encode(move, position.ply))
            total += sequences(boards[worker], depth - 1)
            lift(boards[worker])
            yield None
        return total

    return sum(finish(run_workers(count, boards), stop))


def playouts(
    position: Position, games: int, seed: int | None = None, threads: int = 1, stop: Event | None = None
) -> Tally:
    """Play up to a billion uniformly random games. A seed gives the same tally on any number of threads."""
    check_position(position)
    outcome = position.outcome()
    if outcome:
        raise ValueError(f"The game is over, so there is nothing to play out. {outcome}")
    games = check_range("games", games, 0, _MOST_GAMES)
    threads = check_range("threads", threads, 1, MOST_THREADS)
    stream = Random(None if seed is None else check_range("seed", seed, 0)).getrandbits(62)
    load("count", stop)
    import numpy as np

    from ..kernel.count import random_games

    start = board_for(position)
    boards = [board_for(position) for _ in range(threads)]
    share = min(_GAMES_PER_SHARE, games // threads + 1)
    firsts = iter(range(0, games, share))

    def play(worker: int) -> Steps[list[int]]:
        tally = np.zeros(16, np.int64)  # roomy, so that two workers never write to one cache line
        for first in firsts:
            if boards[worker]["node_limit"] < 0:
                break
            random_games(boards[worker], start, stream, first, min(first + share, games), tally)
            yield None
        return [int(count) for count in tally[:3]]

    by_worker = finish(run_workers(play, boards), stop)
    return Tally(*(sum(counts) for counts in zip(*by_worker, strict=True)))


def _estimate_positions(start: Position, depth: int) -> float:
    """Knuth's estimate of a tree's size, from the branching along random paths."""
    random = Random(0)
    total = 0.0
    for _ in range(_PROBES):
        position = start
        width = 1.0
        while position.ply < start.ply + depth and (moves := position.legal_moves()):
            width *= len(moves)
            total += width
            position = position.play(random.choice(moves))
    return total / _PROBES
