"""What the engine and the solver make of a move, beside the best one."""

from __future__ import annotations

from collections.abc import Sequence
from threading import Event
from typing import NamedTuple

from .. import engine
from ..rules import Move, Position

DEFAULT_NODES = 60_000

_SOLVED_PLIES = 5  # wins this short are looked for whatever the effort
_SOLVER_NODES = 50_000_000  # far more than that takes
_SOLVER_EFFORT = 4  # times the search's nodes, to show that a longer win is the shortest
_ALTERNATIVES = 4  # tried before a review gives up looking for a move that holds
_CHANCES = {"win": 1.0, "draw": 0.5, "loss": 0.0}
_OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}


class Outlook(NamedTuple):
    """A line, and the winning chance of whoever starts it.

    `proven` is "win", "draw" or "loss" within `plies`, or None for an estimate. The solver can add that
    `plies` is `exact`, and that the move is `unbeatable`: no other wins faster, or holds out longer.
    """

    line: tuple[Move, ...]
    chance: float
    proven: str | None = None
    plies: int = 0
    exact: bool = False
    unbeatable: bool = False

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
        self._seen: dict[Position, Outlook] = {}

    def weigh(self, position: Position, move: Move) -> tuple[Outlook, Outlook]:
        """The best move and `move`. They are the same if nothing better was found."""
        favourite = self._best(position)
        proof = self._proof(position, move)
        if favourite.proven:
            played = favourite if favourite.move == move else proof or self._search(position, [move])[0]
            if favourite.proven == "loss" and played.proven is None:
                played = Outlook((move,), 0.0, "loss", favourite.plies)
            return self._better(favourite, played)
        if favourite.move == move and (proof is None or proof.proven != "loss"):
            return self._better(proof or favourite, proof or favourite)
        return self._against_alternatives(position, move, favourite.move, proof)

    def _against_alternatives(
        self, position: Position, move: Move, rival: Move, proof: Outlook | None
    ) -> tuple[Outlook, Outlook]:
        """Search `move` and a rival to the same depth; a rival that turns out to lose gives way to the next."""
        untried = [other for other in position.legal_moves() if other != move]
        refuted: list[Outlook] = []
        for _ in range(_ALTERNATIVES):
            if not untried:
                break
            if rival not in untried:
                rival = self._search(position, untried, lines=1)[0].move
            untried.remove(rival)
            found = {outlook.move: outlook for outlook in self._search(position, [rival, move])}
            best, played = found[rival], proof or found[move]
            if best.proven != "loss" and best.merit > played.merit:
                best = self._proof(position, rival) or best
            if best.proven != "loss":
                return self._better(best, played)
            refuted.append(best)
        played = proof or self._search(position, [move])[0]
        return self._better(max(refuted, key=lambda outlook: outlook.merit, default=played), played)

    @staticmethod
    def _better(best: Outlook, played: Outlook) -> tuple[Outlook, Outlook]:
        if played.merit >= best.merit:
            played = played._replace(unbeatable=best.unbeatable)
            return played, played
        return best, played

    def _proof(self, position: Position, move: Move) -> Outlook | None:
        """The proven value of `move`, from a look at the position after it."""
        after = position.play(move)
        if outcome := after.outcome():
            result = (
                "draw" if outcome.winner is None else "win" if outcome.winner is position.turn else "loss"
            )
            return Outlook((move,), _CHANCES[result], result, 1, exact=True)
        reply = self._best(after)
        if reply.proven is None:
            return None
        result = _OPPOSITE[reply.proven]
        return Outlook((move, *reply.line), _CHANCES[result], result, reply.plies + 1, reply.exact)

    def _best(self, position: Position) -> Outlook:
        if position not in self._seen:
            quick = self._solved(position, _SOLVED_PLIES, _SOLVER_NODES)
            self._seen[position] = quick or self._searched(position)
        return self._seen[position]

    def _searched(self, position: Position) -> Outlook:
        best = self._search(position, None, lines=1)[0]
        if best.proven in ("win", "loss"):
            return self._solved(position, best.plies, _SOLVER_EFFORT * self._nodes) or best
        return best

    def _solved(self, position: Position, plies: int, nodes: int) -> Outlook | None:
        try:
            solution = engine.solve(position, plies=plies, nodes=nodes, stop=self._stop)
        except engine.TooLargeError:
            return None
        if solution.result is None:
            return None
        line = solution.line
        return Outlook(line, _CHANCES[solution.result], solution.result, len(line), exact=True, unbeatable=True)

    def _search(
        self, position: Position, moves: Sequence[Move] | None, lines: int | None = None
    ) -> list[Outlook]:
        analyst = engine.Engine(level=8, seed=0)
        nodes = self._nodes if lines == 1 else (self._nodes + 1) // 2  # one or two moves go deep on less
        analysis = analyst.analyse(position, nodes=nodes, lines=lines, moves=moves, stop=self._stop)
        return [Outlook(tuple(line.pv), line.chance, line.proven, line.plies or 0) for line in analysis.lines]
