"""What the engine and the solver make of a move, beside the best one."""

from __future__ import annotations

from collections.abc import Sequence
from threading import Event
from typing import NamedTuple

from ... import engine
from ...rules import Move, Position
from ...rules.tactics import winner

_SOLVED_PLIES = 5  # wins this short are looked for whatever the effort
_SOLVER_NODES = 50_000_000  # far more than that takes
_SOLVER_EFFORT = 4  # times the search's nodes, to show that a longer win is the shortest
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
        """A key that sorts better moves higher: a quick win over a slow one, a slow loss over a quick one."""
        if self.proven == "win":
            return 2, -self.plies
        return (-1, self.plies) if self.proven == "loss" else (self.chance, 0)


def solved(
    position: Position, stop: Event | None, plies: int = _SOLVED_PLIES, nodes: int = _SOLVER_NODES
) -> Valuation | None:
    """The best move, if the solver finds the result forced."""
    try:
        solution = engine.solve(position, plies=plies, nodes=nodes, stop=stop)
    except engine.TooLargeError:
        return None
    if solution.result is None:
        return None
    line, result = solution.line, solution.result
    return Valuation(
        line, _CHANCES[result], result, len(line), exact=True, unbeatable=True, equals=solution.moves
    )


def searched(position: Position, among: Sequence[Move] | None, nodes: int, stop: Event | None) -> Valuation:
    """The best move `among` these, or the best of all if the solver can finish the search's proof."""
    analysis = engine.Engine().analyse(position, nodes=nodes, lines=1, moves=among, stop=stop)
    line = analysis.lines[0]
    if not line.proven:  # the last depth's chance alone swings enough to change a label
        return Valuation(line.pv, analysis.mean_chance)
    found = Valuation(line.pv, line.chance, line.proven, line.plies or 0)
    return solved(position, stop, found.plies, _SOLVER_EFFORT * nodes) or found


def leading_to(after: Position, reply: Valuation | None) -> Valuation:
    """The valuation of the move that led to `after`, from the best `reply` there. An ended game has none."""
    move = after.moves[-1]
    if reply is None:
        result = {after.turn.other: "win", after.turn: "loss", None: "draw"}[winner(after)]
        return Valuation((move,), _CHANCES[result], result, 1, exact=True)
    proven = reply.proven and _OPPOSITE[reply.proven]
    if proven == "draw" and not reply.unbeatable:  # the opponent may have better
        proven = None
    exact = reply.exact and reply.unbeatable
    return Valuation((move, *reply.line), 1 - reply.chance, proven, reply.plies + 1, exact)


def compared(rival: Valuation | None, played: Valuation) -> tuple[Valuation, Valuation]:
    """The best move and the one played, given the best of the others or the solver's best of all."""
    if rival is None:
        played = played._replace(unbeatable=played.exact)
        return played, played
    if rival.move == played.move:
        return rival, rival
    if played.move in rival.equals and played.merit < rival.merit:
        played = rival._replace(line=(played.move,))
    elif rival.unbeatable and not played.proven and played.merit > rival.merit:
        lost = rival.proven == "loss"
        played = Valuation((played.move,), rival.chance, "loss" if lost else None, rival.plies)
    if played.merit < rival.merit:
        return rival, played
    played = played._replace(unbeatable=rival.unbeatable)
    return played, played
