"""Live analysis and the overlay of threats."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from threading import Event

from ...analysis import PlyReview
from ...analysis.reviews.alternatives import Alternatives
from ...engine import Analysis, Engine, Line
from ...picture import Mark, Tile
from ...rules import Position
from ...runtime.resumable import in_steps
from ...runtime.scheduler import Steps
from ...teaching import threats
from ..context import Context
from ..view import blocks
from ..view.blocks import action
from ..view.screen import tiles_of
from ..view.snapshot import Block

_SECONDS = (0.1, 0.6, 2.0)  # a first answer at once, then better ones
_LINES = 3


class LiveAnalysis:
    """Shows the engine's best lines and the threats in the position on the board, while switched on.

    In a position that a review has judged, the lines are rated as the review rates them.
    """

    def __init__(self, context: Context, verdict_from: Callable[[Position], PlyReview | None]) -> None:
        self._verdict_from = verdict_from
        self._context = context
        self.switches = {"analysis": False, "threats": False}
        self._analysis: Analysis | None = None

    def switch(self, name: str, position: Position) -> None:
        """Turn "analysis" or "threats" on or off."""
        if name in self.switches:
            self.switches[name] = not self.switches[name]
        if name == "analysis":
            self.look_at(position)

    def look_at(self, position: Position) -> None:
        """Drop the last analysis, and start one of `position` if analysis is on."""
        self._analysis = None
        self._context.jobs.cancel("analysis")
        if self.switches["analysis"] and not position.outcome():
            self._context.start_engine()
            verdict = self._verdict_from(position)
            if verdict:
                self._compare(position, Alternatives(position, verdict))
            else:
                self._deepen(position, _SECONDS)

    def marks(self, position: Position) -> list[Mark]:
        """The threats to mark on the board."""
        if not self.switches["threats"]:
            return []
        return threats(position)

    def ghosts(self) -> tuple[Tile, ...]:
        """The best move so far, as a faint tile."""
        found = self._analysis
        return tiles_of(found.position, [found.lines[0].move]) if found else ()

    def panel(self, position: Position) -> list[Block]:
        """The legend of the threats, and the best lines."""
        say = self._context.say
        panel = []
        if self.switches["threats"]:
            key = "replay.threats.legend" if self.marks(position) else "replay.threats.none"
            panel.append(blocks.text("threats", say(key), "muted"))
        if self.switches["analysis"] and not position.outcome():
            heading = say(f"replay.chance.{position.turn}")
            rows = [
                blocks.row(
                    (self._score(line), " ".join(map(str, line.pv))),
                    action("move", move=" ".join(map(str, line.pv))),
                    preview=tiles_of(position, line.pv),
                )
                for line in (self._analysis.lines if self._analysis else ())
            ]
            panel += [
                blocks.text("chance", heading, "muted"),
                blocks.rows("lines", heading, rows, grow=False),
            ]
        return panel

    def _score(self, line: Line) -> str:
        """The mover's winning chance after `line`, or what is proven about it."""
        if line.proven is None:
            return f"{line.chance:.0%}"
        return self._context.say(f"replay.proven.{line.proven}", count=((line.plies or 0) + 1) // 2)

    def _deepen(self, position: Position, stages: tuple[float, ...]) -> None:
        """Search for each of these times in turn, and show each answer, until all lines are proven."""

        def show(analysis: Analysis) -> None:
            self._analysis = analysis
            if stages[1:] and any(line.proven is None for line in analysis.lines):
                self._deepen(position, stages[1:])

        self._context.jobs.start("analysis", partial(_searching, position, stages[0]), show)

    def _compare(self, position: Position, alternatives: Alternatives, *, fully: bool = False) -> None:
        """Rate moves as the review does: first a few likely ones, and then all."""

        def work(stop: Event) -> Steps[Analysis]:
            if fully:
                return (yield from alternatives.analysing(position.legal_moves()))
            likely = yield from _searching(position, _SECONDS[0], stop)
            return (yield from alternatives.analysing(line.move for line in likely.lines))

        def show(analysis: Analysis) -> None:
            self._analysis = replace(analysis, lines=analysis.lines[:_LINES])
            if not fully:
                self._compare(position, alternatives, fully=True)

        self._context.jobs.start("analysis", work, show)


def _searching(position: Position, seconds: float, stop: Event) -> Steps[Analysis]:
    return in_steps(Engine(8).analyse, position, seconds, None, _LINES, None, stop)
