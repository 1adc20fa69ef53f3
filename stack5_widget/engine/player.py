"""The computer player."""

from random import Random
from threading import Event

from ..rules import Move, Position, check_range
from . import beginners
from .limits import check_stop, check_unfinished


class Engine:
    """A computer player of level 1 to 8. With a seed, its move depends only on the position and the limit."""

    def __init__(self, level: int = 3, seed: int | None = None, threads: int = 1) -> None:
        self.level = check_range("level", level, 1, 8)
        self.seed = None if seed is None else check_range("seed", seed, 0)
        self.threads = check_range("threads", threads, 1, 64)

    def best_move(
        self,
        position: Position,
        seconds: float | None = None,
        nodes: int | None = None,
        stop: Event | None = None,
    ) -> Move:
        check_unfinished(position)
        check_stop(stop)
        random = Random(None if self.seed is None else f"{self.seed} {position}")
        return (beginners.first_steps if self.level == 1 else beginners.careful)(position, random)

    def __call__(self, position: Position) -> Move:
        return self.best_move(position)
