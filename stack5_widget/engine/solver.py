"""Exact answers: forced wins, losses and draws. The functions here put their questions to a `Prover`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from threading import Event
from typing import Literal, TypeAlias, TypeVar, cast

from ..rules import Move, Position, Side, check_range
from ..rules.tactics import gives_line_away, is_safe, winner
from ..runtime.resumable import answer_of
from ..runtime.scheduler import Steps
from .arguments import TooLargeError, check_unfinished
from .backends.boards import board_for, encode
from .backends.loading import loading
from .backends.memory import borrow_table
from .backends.workers import run_workers, sliced
from .kernel.layout import NO_LIMIT, Board, WordArray

_Answer = TypeVar("_Answer")
Verdict: TypeAlias = Literal["win", "draw", "loss"]

_DEFAULT_NODES = 100_000_000
_NODES_PER_STEP = 400_000  # more than a review's budgets, so that its verdicts stay those of a desktop


class OutOfNodes(Exception):
    """The board was halted before a question had its answer."""


class Prover:
    """Puts exact questions to the kernel, about a position and those that follow it.

    A *distance* is +n if the mover wins in n plies, and -n if it loses. A question raises OutOfNodes if the
    board is halted.
    """

    def __init__(self, position: Position, board: Board, table: WordArray) -> None:
        from .kernel.board import lay, lift
        from .kernel.prove import can_force_win

        self._lay = lay
        self._lift = lift
        self._can_force_win = can_force_win
        self._board = board
        self._table = table
        self._path = [position]
        self.cleared = 0  # plies within which `distance` has found that nobody wins

    @property
    def position(self) -> Position:
        """The position that it stands on."""
        return self._path[-1]

    def wins(self, side: Side, plies: int) -> Steps[bool]:
        """Whether `side` can force a win within `plies`."""
        outcome = self.position.outcome()
        if outcome:
            return outcome.winner is side
        question = partial(self._can_force_win, self._board, self._table, side - 1, plies)
        verdict = yield from sliced(question, self._board, _NODES_PER_STEP)
        if self._board["nodes"] > self._board["node_limit"]:
            raise OutOfNodes
        return bool(verdict)

    def wins_after(self, move: Move, side: Side, plies: int) -> Steps[bool]:
        """Whether `side` can force a win once `move` is laid, which counts as one of the `plies`."""
        self._push(move)
        try:
            return (yield from self.wins(side, plies - 1))
        finally:
            self._pop()

    def distance(self, plies: int) -> Steps[int]:
        """The position's distance, or 0 if nobody can force a win within `plies`."""
        mover = self.position.turn
        for length in range(1, min(plies, self.position.tiles_left) + 1):
            for side, sign in ((mover, 1), (mover.other, -1)):
                if (yield from self.wins(side, length)):
                    return sign * length
            self.cleared = length
        return 0

    def distance_after(self, move: Move, plies: int) -> Steps[int]:
        """The distance if the mover lays `move`, which counts as one of the plies."""
        mover = self.position.turn
        self._push(move)
        try:
            outcome = self.position.outcome()
            if outcome:
                return {mover: 1, mover.other: -1, None: 0}[outcome.winner]
            reply = yield from self.distance(plies - 1)
            if reply == 0:
                return 0
            return -reply - 1 if reply > 0 else -reply + 1
        finally:
            self._pop()

    def line(self, distance: int, first: Iterable[Move] = ()) -> Steps[tuple[Move, ...]]:
        """Best play to the end from a position of known `distance`, where 0 stands for a proven draw."""
        start = self.position
        depth = len(self._path)
        winner = None
        if distance:
            winner = start.turn if distance > 0 else start.turn.other
        try:
            for move in first:
                self._push(move)
            while not self.position.outcome():
                left = start.ply + abs(distance) - self.position.ply
                self._push((yield from self._best_move(winner, left)))
            return self.position.moves[start.ply :]
        finally:
            while len(self._path) > depth:
                self._pop()

    def _best_move(self, winner: Side | None, plies: int) -> Steps[Move]:
        """The first legal move that is best, given that `winner` (None in a draw) wins in `plies`."""
        for move in self.position.legal_moves():
            if (yield from self._is_best(move, winner, plies)):
                return move
        raise RuntimeError(f"No move bears out the proof in {self.position!r}.")

    def _is_best(self, move: Move, winner: Side | None, plies: int) -> Steps[bool]:
        """Whether `move` holds the draw, wins as quickly as can be, or loses as slowly."""
        mover = self.position.turn
        if winner is None:
            return not (yield from self.wins_after(move, mover.other, self.position.tiles_left))
        if winner is mover:
            return (yield from self.wins_after(move, winner, plies))
        return plies == 1 or not (yield from self.wins_after(move, winner, plies - 1))

    def _push(self, move: Move) -> None:
        self._lay(self._board, encode(move, self.position.ply))
        self._path.append(self.position.play(move))

    def _pop(self) -> None:
        self._lift(self._board)
        self._path.pop()


_Question: TypeAlias = Callable[[Prover, int], Steps[_Answer]]


@dataclass(frozen=True, repr=False)
class Solution:
    """What best play brings the mover.

    `result` is None if nothing is forced within the plies asked for. For a win, `plies` is the length of
    the shortest and `moves` are all first moves that achieve it; otherwise they are None and empty.
    `line` is best play to the end of the game, with the longest defence.
    `position` is what was solved, and `horizon` how many plies ahead. `s5.view` shows a solution.
    """

    result: Verdict | None
    plies: int | None = None
    moves: tuple[Move, ...] = ()
    line: tuple[Move, ...] = ()
    position: Position | None = field(default=None, compare=False)
    horizon: int = field(default=0, compare=False)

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
    found = _ask(_solution, position, horizon, nodes, stop)
    return replace(found, position=position, horizon=horizon)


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
        if plies == 2:
            return not any(is_safe(position, move) for move in position.legal_moves())
        return all(gives_line_away(position, move) for move in position.legal_moves())
    return _ask(_WINS_WITHIN[side], position, plies, nodes, stop)


def _solution(prover: Prover, plies: int) -> Steps[Solution]:
    """The question of `solve`."""
    position = prover.position
    distance = yield from prover.distance(plies)
    if distance > 0:
        moves = []
        for move in position.legal_moves():
            if (yield from prover.wins_after(move, position.turn, distance)):
                moves.append(move)
        line = yield from prover.line(distance, moves[:1])
        return Solution("win", distance, tuple(moves), line)
    if distance < 0 or plies >= position.tiles_left:
        line = yield from prover.line(distance)
        return Solution("loss" if distance else "draw", line=line)
    return Solution(None)


def _distances(prover: Prover, plies: int) -> Steps[dict[Move, int]]:
    """The question of `solve_moves`."""
    distances = {}
    for move in prover.position.legal_moves():
        distances[move] = yield from prover.distance_after(move, plies)
    return distances


def _wins_within(prover: Prover, plies: int, side: Side) -> Steps[bool]:
    """The question of `can_force_win`."""
    for length in range(1, plies + 1):  # a quick win is found sooner
        if (yield from prover.wins(side, length)):
            return True
    return False


# Made once, since `answer_of` knows a question again only if it is equal, and no two partials are.
_WINS_WITHIN = {side: partial(_wins_within, side=side) for side in Side}


def _ask(
    question: _Question[_Answer], position: Position, plies: int, nodes: int, stop: Event | None
) -> _Answer:
    """The answer to `question`, within a budget of `nodes`. The call is resumable."""
    budget = min(check_range("nodes", nodes, 1), NO_LIMIT)
    return cast(_Answer, answer_of(_asking, question, position, plies, budget, stop=stop))


def _asking(
    question: _Question[_Answer],
    position: Position,
    plies: int,
    nodes: int,
    stop: Event | None,
) -> Steps[_Answer]:
    """Load the kernel, and put `question` to a Prover with a board and a part of the table of its own."""
    yield from loading("prove")
    board = board_for(position)
    board["node_limit"] = nodes
    with borrow_table(min(nodes, 8 ** min(plies, position.tiles_left)), stop) as table:
        prover = Prover(position, board, table)
        try:
            answers = yield from run_workers(lambda _: question(prover, plies), [board])
            return answers[0]
        except OutOfNodes:
            raise TooLargeError(
                f"Solving this takes more than its budget of {nodes:,} nodes, which ran out beyond "
                f"{prover.cleared} plies. Ask for fewer plies=, allow more nodes=, or estimate with "
                "Engine().analyse()."
            ) from None
