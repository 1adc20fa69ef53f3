"""A time that stands still while a running cell keeps clicks from arriving."""

from time import monotonic

_GRACE = 1.5  # seconds; a view with a running clock is heard from once a second


class PausableClock:
    def __init__(self) -> None:
        # The seconds left out so far, and, while a cell runs, when we were last in touch with a view.
        self._state: tuple[float, float | None] = 0.0, None

    def now(self) -> float:
        missed, heard = self._state
        return (monotonic() if heard is None else min(monotonic(), heard + _GRACE)) - missed

    def note(self, *, in_cell: bool | None = None) -> None:
        """A cell has begun or ended. With no argument, a view was heard, as it may be beside a cell."""
        in_cell = self._state[1] is not None if in_cell is None else in_cell
        shown, real = self.now(), monotonic()
        self._state = real - shown, real if in_cell else None


PAUSABLE_CLOCK = PausableClock()
