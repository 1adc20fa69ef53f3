"""The time that game clocks go by. It pauses while a running cell keeps a player's clicks from arriving."""

from time import monotonic

_GRACE_SECONDS = 1.5  # of silence before a pause; a view with a running clock is heard from once a second


class PausableClock:
    """A monotonic clock that pauses during a notebook's cell, unless a view is still being heard from."""

    def __init__(self, grace: float = _GRACE_SECONDS) -> None:
        self._grace = grace
        # The seconds paused so far and, while a cell runs, when we were last in touch with a view.
        # It is one tuple, so that another thread never reads half a change.
        self._state: tuple[float, float | None] = 0.0, None

    def now(self) -> float:
        """The time in seconds, less all pauses."""
        paused, last_heard = self._state
        if last_heard is None:
            return monotonic() - paused
        return min(monotonic(), last_heard + self._grace) - paused

    def beat(self) -> None:
        """Let the time go on for a moment more. A clock that is only beaten stands when the beats stop."""
        self.note(in_cell=True)

    def note(self, *, in_cell: bool | None = None) -> None:
        """Record that a cell has begun (`in_cell` is True) or ended (False).

        With no argument, record that a view was heard from, which can happen while a cell runs.
        """
        if in_cell is None:
            in_cell = self._state[1] is not None
        shown = self.now()
        real = monotonic()
        last_heard = real if in_cell else None
        self._state = real - shown, last_heard


PAUSABLE_CLOCK = PausableClock()
