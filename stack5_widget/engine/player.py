"""The computer player."""

from collections.abc import Iterable
from random import Random
from threading import Event

from ..rules import Move, MoveLike, Position, check_range
from ..runtime.resumable import answer_of
from ..runtime.scheduler import Steps, finish
from .arguments import check_level, check_seconds, check_unfinished
from .backends.workers import MOST_THREADS
from .kernel.layout import MOVES, NO_LIMIT
from .levels import FULL_STRENGTH, beginners_move, human_move, strongest_move
from .searching.lines import Analysis
from .searching.thinking import Effort, analysing

_ANALYSIS_EFFORT = Effort(nodes=1_000_000)


class Engine:
    """A computer player of any level from 1 to 8, and an analyst at full strength whatever its level.

    With a `seed`, a move depends only on the position and the limit, unless that is a time.
    Without one, games vary. `threads` share the work of a search that is limited by time alone;
    one limited by nodes runs on one thread, which keeps it reproducible.
    """

    def __init__(self, level: float = 3, seed: int | None = None, threads: int = 1) -> None:
        self.level = check_level(level)
        self.seed = None if seed is None else check_range("seed", seed, 0)
        self.threads = check_range("threads", threads, 1, MOST_THREADS)

    def best_move(
        self,
        position: Position,
        seconds: float | None = None,
        nodes: int | None = None,
        stop: Event | None = None,
    ) -> Move:
        """This level's move. A limit replaces level 8's two seconds; it can only cut lower levels short."""
        return finish(choosing(self, position, seconds, nodes, stop), stop)

    def analyse(
        self,
        position: Position,
        seconds: float | None = None,
        nodes: int | None = None,
        lines: int | None = 3,
        moves: Iterable[MoveLike] | None = None,
        stop: Event | None = None,
    ) -> Analysis:
        """The best `lines` (None for all) among `moves` (by default all), in a million nodes by default."""
        check_unfinished(position)
        effort = _effort(self, seconds, nodes) or _ANALYSIS_EFFORT
        wanted = MOVES if lines is None else check_range("lines", lines, 1)
        among = None if moves is None else _checked_moves(position, moves)
        return answer_of(analysing, position, effort, among, wanted, stop=stop)

    def __call__(self, position: Position) -> Move:
        return self.best_move(position)

    def __repr__(self) -> str:
        seed = "" if self.seed is None else f", seed={self.seed}"
        threads = "" if self.threads == 1 else f", threads={self.threads}"
        return f"s5.Engine(level={self.level}{seed}{threads})"


def choosing(
    engine: Engine, position: Position, seconds: float | None, nodes: int | None, stop: Event | None
) -> Steps[Move]:
    """`Engine.best_move` in steps."""
    check_unfinished(position)
    limit = _effort(engine, seconds, nodes)
    if engine.level == 8:  # its sway varies by position anyway, which spares writing the position out
        effort = limit or FULL_STRENGTH._replace(threads=engine.threads)
        return (yield from strongest_move(position, effort, Random(engine.seed), stop))
    random = Random(None if engine.seed is None else f"{engine.seed} {position}")
    if engine.level <= 2:
        return beginners_move(position, engine.level, random)
    return (yield from human_move(position, engine.level, limit or Effort(), random, stop))


def _effort(engine: Engine, seconds: float | None, nodes: int | None) -> Effort | None:
    """The effort that a caller's limits allow, or None if there are none. With `nodes` it is one thread."""
    if seconds is None and nodes is None:
        return None
    effort = Effort() if seconds is None else Effort(seconds=check_seconds(seconds))
    if nodes is None:
        return effort._replace(threads=engine.threads)
    return effort._replace(nodes=min(check_range("nodes", nodes, 1), NO_LIMIT))


def _checked_moves(position: Position, moves: Iterable[MoveLike]) -> tuple[Move, ...]:
    """`moves`, which may be just one, as Moves without repeats. Raises if one is not legal."""
    listed = [moves] if isinstance(moves, str | Move) else list(moves)
    if not listed:
        raise ValueError("moves must name at least one move, or be None for all.")
    return tuple(dict.fromkeys(position.play(move).moves[-1] for move in listed))
