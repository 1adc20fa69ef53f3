"""Exact questions about a position and those that follow it, put to the kernel."""

from collections.abc import Iterable
from functools import partial

from ...rules import Move, Position, Side
from ...runtime.scheduler import Steps
from ..backends.boards import encode
from ..backends.workers import sliced
from ..kernel.layout import Board, Message

_NODES_A_STEP = 400_000  # more than a review's budgets, whose verdicts so stay those of a desktop


class OutOfNodes(Exception):
    """The board was halted before a question had its answer."""


class Prover:
    """Stands on one position at a time. A *distance* is +n if the mover wins in n plies, -n if it loses."""

    def __init__(self, position: Position, board: Board, table: Message) -> None:
        from ..kernel.board import lay, lift
        from ..kernel.prove import can_force_win

        self._lay, self._lift, self._can_force_win = lay, lift, can_force_win
        self._board, self._table = board, table
        self._path = [position]
        self.cleared = 0  # plies within which `distance` has found that nobody wins

    @property
    def position(self) -> Position:
        return self._path[-1]

    def wins(self, side: Side, plies: int) -> Steps[bool]:
        """Whether `side` can force a win within `plies`."""
        if outcome := self.position.outcome():
            return outcome.winner is side
        question = partial(self._can_force_win, self._board, self._table, side - 1, plies)
        verdict = yield from sliced(question, self._board, _NODES_A_STEP)
        if self._board["nodes"] > self._board["node_limit"]:
            raise OutOfNodes
        return bool(verdict)

    def wins_after(self, move: Move, side: Side, plies: int) -> Steps[bool]:
        """The same once `move` is laid, which counts as one of the plies."""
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
            if outcome := self.position.outcome():
                return {mover: 1, mover.other: -1, None: 0}[outcome.winner]
            reply = yield from self.distance(plies - 1)
            return -reply - 1 if reply > 0 else -reply + 1 if reply else 0
        finally:
            self._pop()

    def line(self, distance: int, first: Iterable[Move] = ()) -> Steps[tuple[Move, ...]]:
        """Best play to the end from a position of known `distance`, where 0 stands for a proven draw."""
        start, depth = self.position, len(self._path)
        winner = None if not distance else start.turn if distance > 0 else start.turn.other
        try:
            for move in first:
                self._push(move)
            while not self.position.outcome():
                left = start.ply + abs(distance) - self.position.ply
                self._push((yield from self._keeping(winner, left)))
            return self.position.moves[start.ply :]
        finally:
            while len(self._path) > depth:
                self._pop()

    def _keeping(self, winner: Side | None, plies: int) -> Steps[Move]:
        for move in self.position.legal_moves():
            if (yield from self._keeps(move, winner, plies)):
                return move
        raise RuntimeError(f"No move bears out the proof in {self.position!r}.")

    def _keeps(self, move: Move, winner: Side | None, plies: int) -> Steps[bool]:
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
