"""Stepping through a traced search."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..analysis import Trace
from ..analysis.tree.trace import TraceNode, role_of, value_text
from ..records import Game
from ..rules import MoveLike
from ..rules.move import SYMBOLS
from .context import Context
from .jobs import Change
from .mode import Mode
from .view import blocks
from .view.blocks import button
from .view.screen import Board, Notice, Screen
from .view.snapshot import Block, Stepper

_TO_THE_END = 999  # steps, as the view asks for it


class _Step(NamedTuple):
    """One step of a search: it is at `visit`, and has heard back from so many of its children."""

    visit: TraceNode
    heard: int

    @property
    def is_done(self) -> bool:
        return self.heard == len(self.visit.children)

    @property
    def cuts_off(self) -> bool:
        return self.is_done and self.visit.skipped > 0


class TraceMode(Mode):
    """Shows a traced search a step at a time: the position that it is at, and what it knows by then."""

    name = "trace"

    def __init__(self, context: Context, trace: Trace) -> None:
        super().__init__(context)
        self._trace = trace
        self._at = 0  # the step on show
        self._steps = list(_steps(trace._root))
        self._cuts = [number for number, step in enumerate(self._steps) if step.cuts_off]
        self.position_changed()

    def state_key(self) -> object:
        return self._at

    def position_changed(self) -> None:
        start = self._trace.position
        self.game = Game(start.rules, [*start.moves, *self._steps[self._at].visit.line()])
        self.context.games[:] = [self.game]

    def pushing(self, *moves: MoveLike) -> Iterator[Change]:
        raise ValueError("This board shows a search. To lay tiles, use s5.view(board.game).")

    def screen(self) -> Screen:
        say = self.say
        step = self._steps[self._at]
        later_cuts = bool(self._cuts) and self._cuts[-1] > self._at
        jumps = [
            button(say("trace.next_cut"), "next_cut", enabled=later_cuts) if self._prunes else None,
            button(say("trace.finish"), "finish", enabled=not step.is_done, repeats=True),
        ]
        notice = Notice(self._story(step), "warning" if step.cuts_off else "info")
        side = say(f"rules.side.{self._trace.position.turn}")
        key = say("trace.key" if self._prunes else "trace.key.plain", side=side)
        return Screen(
            self._trace._title(self.context.lang),
            Board(self.game.position.diagram()),
            [self._path(step), blocks.text("key", key, "muted")],
            detail=say("trace.step", step=self._at + 1, steps=len(self._steps)),
            notice=notice,
            below=[
                Stepper(kind="steps", key="steps", ply=self._at, last=len(self._steps) - 1, autoplay=True),
                blocks.buttons("jumps", *jumps),
            ],
        )

    def on_seek(self, ply: int) -> None:
        """Go to the step of this number."""
        self._at = max(0, min(ply, len(self._steps) - 1))

    def on_step(self, by: int) -> None:
        """Go forward or back by so many steps."""
        stride = len(self._steps) if abs(by) >= _TO_THE_END else 1
        self.on_seek(self._at + by * stride)

    def on_next_cut(self) -> None:
        """Go to the next step that cuts moves off."""
        self._at = next((number for number in self._cuts if number > self._at), self._at)

    def on_finish(self) -> None:
        """Go to the step at which the search is done with the present node."""
        visit = self._steps[self._at].visit
        self._at = self._steps.index(_Step(visit, len(visit.children)), self._at)

    @property
    def _prunes(self) -> bool:
        return self._trace._search.pruning

    def _story(self, step: _Step) -> str:
        """What happens in a step, in words."""
        say = self.say
        visit, heard = step
        value = self._text(visit.value)
        if not visit.children:
            outcome = self.game.position.outcome()
            ending = f"{outcome.explain(self.context.lang)} " if outcome else ""
            return ending + say("trace.leaf", value=value)
        if not heard:
            return say("trace.enter.max" if visit.maximises else "trace.enter.min")
        child = visit.children[heard - 1]
        key = "trace.better" if child is visit.best(heard) else "trace.no_better"
        lines = [say(key, move=child.move, value=self._worth(child), role=role_of(visit))]
        if step.cuts_off:
            alpha, beta = map(self._text, visit.bounds(heard))
            lines.append(say("trace.cut", alpha=alpha, beta=beta, count=visit.skipped))
        if step.is_done and visit.parent:
            lines.append(say("trace.up", value=self._worth(visit)))
        elif step.is_done:
            lines.append(say("trace.best", move=self._trace.move, value=value))
        return "\n".join(lines)

    def _path(self, step: _Step) -> Block:
        """A table of the nodes that the search is within, each with what it knows by now."""
        path = step.visit.path()
        turn = self._trace.position.turn
        heard = [*(above.children.index(below) for above, below in pairwise(path)), step.heard]
        rows = []
        for visit, count in zip(path, heard, strict=True):
            mover = SYMBOLS[turn.other if visit.maximises else turn]
            best = visit.best(count) if visit.children else visit
            bounds = map(self._text, visit.bounds(count)) if self._prunes else ()
            move = f"{mover} {visit.move}" if visit.move else self.say("plots.now")
            role = role_of(visit) if visit.children else ""
            rows.append([move, role, *bounds, self._text(best.value) if best else ""])
        bound_names = ("α", "β") if self._prunes else ()
        head = [self.say("trace.node"), "", *bound_names, self.say("trace.so_far")]
        return blocks.table("path", self.say("trace.node"), head, rows, [0])

    def _worth(self, visit: TraceNode) -> str:
        """A visit's value as text, with a sign if it is only a bound."""
        return f"{visit.sign} {self._text(visit.value)}".removeprefix("= ")

    def _text(self, value: float) -> str:
        return value_text(value, self.context.lang)


def _steps(visit: TraceNode) -> Iterator[_Step]:
    """The steps of searching `visit`, in order."""
    yield _Step(visit, 0)
    for heard, child in enumerate(visit.children, 1):
        yield from _steps(child)
        yield _Step(visit, heard)
