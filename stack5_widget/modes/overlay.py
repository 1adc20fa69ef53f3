"""A program's own numbers on the board, worked out anew for each position."""

from __future__ import annotations

from functools import partial

from ..picture.heat import HeatState, heat_state
from ..rules import Position
from ..rules.cell_values import CellValues, ValuesLike, cell_values
from ..rules.position import by_same_moves
from .context import Context
from .view.screen import Notice

_JOB = "overlay"


class Overlay:
    """Keeps the values that are `given` in step with the position on show.

    A function runs as a job, so that a slow one holds up no click. It is asked for one position at a time,
    and then for the newest.
    """

    def __init__(self, given: ValuesLike | None = None) -> None:
        self.given = given
        self.values: CellValues = ()
        self._error: BaseException | None = None
        self._position: Position | None = None  # that the values are for

    def work_out(self, position: Position) -> None:
        """Get the values for `position` here and now. A failure is kept for the board to explain."""
        try:
            self._keep(position, cell_values(self.given, position))
        except Exception as error:
            self._fail(position, error)

    def follow(self, position: Position, context: Context) -> None:
        """See to it that the values will be those of `position`."""
        if self.given is None or self.is_for(position):
            return
        if not callable(self.given):
            self.work_out(position)
        elif _JOB not in context.jobs:
            keep = partial(self._keep, position)
            fail = partial(self._fail, position)
            context.jobs.start(_JOB, lambda _: cell_values(self.given, position), keep, fail, lasting=True)

    def stop(self, context: Context) -> None:
        """Drop the values that are under way."""
        context.jobs.cancel(_JOB)

    def is_for(self, position: Position) -> bool:
        """Whether the values are those of `position`. A function may look at the order of its moves."""
        return self._position is not None and by_same_moves(self._position, position)

    def state(self, position: Position, lang: str) -> HeatState | None:
        """The heat map as a snapshot carries it."""
        if not (self.values and self._position and self._position.rules == position.rules):
            return None
        return heat_state(self.values, lang, stale=not self.is_for(position))

    def notice(self, context: Context) -> Notice | None:
        """Why there are no values, if that is a failure."""
        if self._error is None:
            return None
        return Notice(context.say("overlay.failed", error=context.explain(self._error)), "warning")

    def _keep(self, position: Position, values: CellValues) -> None:
        self._position = position
        self.values = values
        self._error = None

    def _fail(self, position: Position, error: BaseException) -> None:
        self._keep(position, ())
        self._error = error
