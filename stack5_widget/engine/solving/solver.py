"""Exact answers: forced wins, losses and draws."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Literal, TypeAlias, TypeVar, cast

from ...rules import Move, Position, Side, check_range
from ...rules.tactics import gives_line_away, is_safe, winner
from ...runtime.resumable import answer_of
from ...runtime.scheduler import Steps
from ..backends.boards import board_for
from ..backends.loading import loading
from ..backends.memory import borrow_table
from ..backends.workers import run
from ..kernel.layout import NO_LIMIT
from ..limits import TooLargeError, check_unfinished
from .prover import OutOfNodes, Prover

Answer = TypeVar("Answer")
Question: TypeAlias = Callable[[Prover, int], Steps[Answer]]
Verdict: TypeAlias = Literal["win", "draw", "loss"]

_DEFAULT_NODES = 100_000_000


@dataclass(frozen=True, repr=False)
class Solution:
    """What best play brings the mover.

    `result` is None if nothing is forced within the plies asked for. For a win, `plies` is the length of
    the shortest and `moves` are all first moves that achieve it; otherwise they are None and empty.
    `line` is best play to the end of the game, with the longest defence.
    """

    result: Verdict | None
    plies: int | None = None
    moves: tuple[Move, ...] = ()
    line: tuple[Move, ...] = ()

    def __repr__(self) -> str:
        moves, line = (" ".join(map(str, moves)) for moves in (self.moves, self.line))
        return f"Solution(result={self.result!r}, plies={self.plies}, moves=[{moves}], line=[{line}])"


def solve(
    position: Position, plies: int | None = None, nodes: int = _DEFAULT_NODES, stop: Event | None = None
) -> Solution:
    """Whether either side can force a win within `plies`, or by the end of the game.

    Raises TooLargeError if the answer takes more than `nodes` positions, by default 100 million.
    """
    check_unfinished(position)
    horizon = position.tiles_left if plies is None else check_range("plies", plies, 1)
    return _ask(_solution, position, horizon, nodes, stop)


def solve_moves(
    position: Position, plies: int, stop: Event | None = None, nodes: int = _DEFAULT_NODES
) -> dict[Move, int]:
    """For every legal move: +n if it wins in n plies, -n if it loses in n, 0 if neither within `plies`.

    The move itself counts as a ply. Raises TooLargeError like `solve`.
    """
    check_unfinished(position)
    plies = check_range("plies", plies, 1)
    return _ask(_distances, position, plies, nodes, stop)


def can_force_win(
    position: Position, side: Side, plies: int, stop: Event | None = None, nodes: int = _DEFAULT_NODES
) -> bool:
    """Whether `side`, to move or not, has won or can force a win within `plies`.

    A win or loss with the next tile is looked for in plain Python, so it never waits for the compiler.
    """
    if position.outcome():
        return winner(position) is side
    if side is position.turn and plies == 1:
        return bool(position.winning_moves())
    if side is not position.turn and plies <= 2:
        holds = is_safe if plies == 2 else lambda *tried: not gives_line_away(*tried)
        return not any(holds(position, move) for move in position.legal_moves())
    return _ask(_WINS_WITHIN[side], position, plies, nodes, stop)


def _solution(prover: Prover, plies: int) -> Steps[Solution]:
    position, distance = prover.position, (yield from prover.distance(plies))
    if distance > 0:
        moves = []
        for move in position.legal_moves():
            if (yield from prover.wins_after(move, position.turn, distance)):
                moves.append(move)
        return Solution("win", distance, tuple(moves), (yield from prover.line(distance, moves[:1])))
    if distance < 0 or plies >= position.tiles_left:
        return Solution("loss" if distance else "draw", line=(yield from prover.line(distance)))
    return Solution(None)


def _distances(prover: Prover, plies: int) -> Steps[dict[Move, int]]:
    distances = {}
    for move in prover.position.legal_moves():
        distances[move] = yield from prover.distance_after(move, plies)
    return distances


def _wins_within(prover: Prover, plies: int, side: Side) -> Steps[bool]:
    for length in range(1, plies + 1):  # a quick win is found sooner
        if (yield from prover.wins(side, length)):
            return True
    return False


_WINS_WITHIN = {side: partial(_wins_within, side=side) for side in Side}  # equal each time it is asked


def _ask(
    question: Question[Answer], position: Position, plies: int, nodes: int, stop: Event | None
) -> Answer:
    budget = min(check_range("nodes", nodes, 1), NO_LIMIT)
    return cast(Answer, answer_of(_asking, question, position, plies, budget, stop=stop))


def _asking(
    question: Question[Answer],
    position: Position,
    plies: int,
    nodes: int,
    stop: Event | None,
) -> Steps[Answer]:
    yield from loading("prove")
    board = board_for(position)
    board["node_limit"] = nodes
    with borrow_table(min(nodes, 8 ** min(plies, position.tiles_left)), stop) as table:
        prover = Prover(position, board, table)
        try:
            return (yield from run(lambda _: question(prover, plies), [board]))[0]
        except OutOfNodes:
            raise TooLargeError(
                f"Solving this takes more than its budget of {nodes:,} nodes, which ran out beyond "
                f"{prover.cleared} plies. Ask for fewer plies=, allow more nodes=, or estimate with "
                "Engine().analyse()."
            ) from None
