"""What the other moves of a reviewed position were worth. Plots, the board and Retry all ask here."""

from collections.abc import Iterable
from functools import partial
from threading import Event
from typing import cast

from ...engine import Analysis, Line
from ...engine.solver import Verdict
from ...rules import Move, Position
from ...rules.symmetry import symmetries
from ...runtime.parallel import together
from ...runtime.resumable import in_steps
from ...runtime.scheduler import Steps
from .valuation import Valuation, leading_to, searched
from .verdict import THRESHOLDS, PlyReview

_NODES = (2_500, 15_000, 80_000, 300_000)  # each only if the one before leaves the answer unclear
_DEEP = 80_000  # more only where that does not see why the best move is good
_MARGIN = THRESHOLDS["inaccuracy"] / 100  # a move that loses less winning chance gets no label
_STEADY = 0.015  # a value that a deeper search moves by less has settled


class Alternatives:
    """Values any move of a position, in agreement with the review's `verdict` there.

    A move's worth does not depend on which others are asked about.
    """

    def __init__(self, position: Position, verdict: PlyReview) -> None:
        self._position = position
        self._best, self._played = verdict.weighed
        self._mirrors = [each for each in symmetries(position.rules) if each.position(position) == position]
        self._known: dict[tuple[Move, int], Valuation] = {}

    def is_as_good(self, move: Move, stop: Event | None) -> bool:
        """Whether `move` would get no label. Where a win was proved, it must be a proven win too."""
        worth = self._worth(move, stop)
        if self._best.proven == "win":
            return worth.proven == "win"
        return round(self._best.chance - worth.chance, 3) < _MARGIN

    def analysing(self, moves: Iterable[Move], lanes: int = 1) -> Steps[Analysis]:
        """An analysis of `moves` and the review's best move, made in steps on `lanes` cores.

        The review's best move comes first, unless another is proved better by more than the margin, or to
        win sooner or lose later.
        """
        asked = dict.fromkeys([self._best.move, *moves])
        found = yield from together([partial(in_steps, self._worth, move) for move in asked], lanes)
        lines = sorted(map(self._line, found), key=_merit, reverse=True)
        nodes = sum(nodes for _, nodes in self._known)
        return Analysis(self._position, tuple(lines), len(lines[0].pv), nodes, lines[0].chance)

    def _line(self, worth: Valuation) -> Line:
        """A valuation as a line of an analysis.

        The review's choice has met all these moves in one search, so only a clear proof may stand above it.
        """
        if worth.proven and not 0 < round(worth.chance - self._best.chance, 3) < _MARGIN:
            return Line(worth.move, worth.chance, worth.line, cast(Verdict, worth.proven), worth.plies)
        return Line(worth.move, round(min(worth.chance, self._best.chance), 3), worth.line)

    def _worth(self, move: Move, stop: Event | None) -> Valuation:
        """A move's valuation. Mirror images are worth the same, so one of them is searched for all."""
        images = {each.move(move): each.inverse() for each in reversed(self._mirrors)}
        reviewed = [known.move for known in (self._best, self._played) if known.move in images]
        model = reviewed[0] if reviewed else min(images)
        worth = self._weigh(model, stop)
        return worth._replace(line=tuple(map(images[model].move, worth.line)))

    def _weigh(self, move: Move, stop: Event | None) -> Valuation:
        """Search a move ever deeper, until it is clear whether it is as good as the best."""
        if move in (self._best.move, self._played.move):
            return self._best if move == self._best.move else self._played
        before = None
        for nodes in _NODES:
            worth = self._after(move, nodes, stop)
            yardstick = self._after(self._best.move, nodes, stop).chance  # the best move, at the same effort
            if worth.proven or worth.chance < min(yardstick, self._best.chance) - 2 * _MARGIN:
                break
            sees_enough = self._best.proven != "win" and self._best.chance - yardstick < _MARGIN
            is_clear = abs(self._best.chance - _MARGIN - worth.chance) > _STEADY
            is_steady = before and abs(worth.chance - before.chance) < _STEADY
            if sees_enough and (nodes >= _DEEP or (is_clear and is_steady)):
                break
            before = worth
        return worth

    def _after(self, move: Move, nodes: int, stop: Event | None) -> Valuation:
        """A move's valuation by one search of the position after it, which is made only once."""
        if (move, nodes) not in self._known:
            after = self._position.play(move)
            reply = None if after.outcome() else searched(after, None, nodes, stop)
            self._known[move, nodes] = leading_to(after, reply)
        return self._known[move, nodes]


def _merit(line: Line) -> tuple[float, bool, int]:
    """A key by which better lines are greater. Of equal chances, the quickest win or slowest loss is best."""
    haste = {"win": -1, "loss": 1}.get(line.proven or "", 0)
    return round(line.chance, 3), bool(haste), haste * (line.plies or 0)
