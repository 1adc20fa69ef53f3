"""What the engine and the solver make of a move, beside the best one."""

from __future__ import annotations

from collections.abc import Sequence
from threading import Event
from typing import NamedTuple

from ... import engine
from ...rules import Move, Position

DEFAULT_NODES = 80_000

_SOLVED_PLIES = 5  # wins this short are looked for whatever the effort
_SOLVER_NODES = 50_000_000  # far more than that takes
_SOLVER_EFFORT = 4  # times the search's nodes, to show that a longer win is the shortest
_NOTICEABLE = 0.045  # of winning chance: every loss that could earn a label
_SURPRISE = 0.1  # a move that falls this far short of its promise may not be the best
_ALTERNATIVES = 3  # tried before a review gives up looking for a move that holds
_CHANCES = {"win": 1.0, "draw": 0.5, "loss": 0.0}
_OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}


class Valuation(NamedTuple):
    """A line, and the winning chance of whoever starts it.

    `proven` is "win", "draw" or "loss" within `plies`, or None for an estimate. The solver can add that
    `plies` is `exact`, and that the move is `unbeatable`: no other wins faster, or holds out longer.
    `equals` are then all the moves that win as fast.
    """

    line: tuple[Move, ...]
    chance: float
    proven: str | None = None
    plies: int = 0
    exact: bool = False
    unbeatable: bool = False
    equals: tuple[Move, ...] = ()

    @property
    def move(self) -> Move:
        return self.line[0]

    @property
    def merit(self) -> tuple[float, int]:
        """Orders moves: a quick win before a slow one, a slow loss before a quick one."""
        if self.proven == "win":
            return 2, -self.plies
        return (-1, self.plies) if self.proven == "loss" else (self.chance, 0)


class Judge:
    """Weighs moves with a fixed number of nodes a search, so that it always comes to the same verdict."""

    def __init__(self, nodes: int, stop: Event | None) -> None:
        self._nodes = nodes
        self._stop = stop
        self._seen: dict[Position, Valuation] = {}

    def weigh(self, position: Position, move: Move) -> tuple[Valuation, Valuation]:
        """The best move and `move`. They are the same if nothing better was found.

        As on lichess, a move is worth what the position after it is worth.
        """
        best, played = self._best(position), self._after(position, move)
        if best.proven and best.move == move:
            played = best
        elif move in best.equals and played.merit < best.merit:
            played = best._replace(line=(move,))
        elif best.proven == "loss" and not played.proven:
            played = Valuation((move,), 0.0, "loss", best.plies)
        elif not best.proven and (played.proven == "loss" or best.chance - played.chance >= _NOTICEABLE):
            best = self._confirmed(position, best, played)
        if best.move == move or played.merit >= best.merit:
            best = played = played._replace(unbeatable=best.unbeatable)
        return best, played

    def _confirmed(self, position: Position, claim: Valuation, played: Valuation) -> Valuation:
        """The best move that still looks good one ply on: no move is blamed for a search's horizon."""
        untried = [move for move in position.legal_moves() if move != played.move]
        best = played
        for _ in range(min(_ALTERNATIVES, len(untried))):
            if claim.move not in untried:
                claim = self._search(position, untried)
            if claim.merit <= best.merit:
                break
            untried.remove(claim.move)
            check = self._after(position, claim.move)
            if not check.proven and (claim.proven or claim.chance < check.chance):
                check = claim
            best = max(best, check, key=lambda valuation: valuation.merit)
            if claim.chance - check.chance < _SURPRISE and check.proven != "loss":
                break
        return best

    def _after(self, position: Position, move: Move) -> Valuation:
        """The value of `move`, from a look at the position that it leads to."""
        after = position.play(move)
        if outcome := after.outcome():
            result = {position.turn: "win", after.turn: "loss", None: "draw"}[outcome.winner]
            return Valuation((move,), _CHANCES[result], result, 1, exact=True)
        reply = self._best(after)
        proven = reply.proven and _OPPOSITE[reply.proven]
        return Valuation((move, *reply.line), 1 - reply.chance, proven, reply.plies + 1, reply.exact)

    def _best(self, position: Position) -> Valuation:
        if position not in self._seen:
            best = self._solve(position, _SOLVED_PLIES, _SOLVER_NODES) or self._search(position, None)
            if best.proven and not best.exact:
                best = self._solve(position, best.plies, _SOLVER_EFFORT * self._nodes) or best
            self._seen[position] = best
        return self._seen[position]

    def _solve(self, position: Position, plies: int, nodes: int) -> Valuation | None:
        try:
            solution = engine.solve(position, plies=plies, nodes=nodes, stop=self._stop)
        except engine.TooLargeError:
            return None
        if solution.result is None:
            return None
        line, result = solution.line, solution.result
        return Valuation(
            line, _CHANCES[result], result, len(line), exact=True, unbeatable=True, equals=solution.moves
        )

    def _search(self, position: Position, moves: Sequence[Move] | None) -> Valuation:
        analysis = engine.Engine().analyse(position, nodes=self._nodes, lines=1, moves=moves, stop=self._stop)
        line = analysis.lines[0]
        return Valuation(line.pv, line.chance, line.proven, line.plies or 0)
