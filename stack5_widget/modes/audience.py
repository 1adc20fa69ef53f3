"""Whether anybody is at a board. Running a cell again leaves its old board alive, but out of sight."""

from ..runtime.pausable_clock import PAUSABLE_CLOCK

_LONGEST_SILENCE = 3  # seconds; a view with a running clock is heard from once a second


class Audience:
    """Follows the signs of life at a board, so that nobody loses on time where they cannot see the clock."""

    def __init__(self) -> None:
        self.has_just_come = False  # whether nobody was there before the latest intent
        self._heard_at: float | None = None
        self._has_had_view = False
        self._has_program = False

    @property
    def is_there(self) -> bool:
        """Whether a view was heard from just now, or a program plays on a board that has never had one."""
        if not self._has_had_view:
            return self._has_program
        return self._heard_at is not None and PAUSABLE_CLOCK.now() - self._heard_at <= _LONGEST_SILENCE

    def hear_view(self) -> None:
        """Note that an intent has come."""
        self.has_just_come = not self.is_there
        self._has_had_view = True
        self._heard_at = PAUSABLE_CLOCK.now()

    def hear_program(self) -> None:
        """Note that a program has laid a tile."""
        self._has_program = True

    def doubt(self) -> None:
        """Count the views as gone until one is heard from, since a new board may have taken their place."""
        self._heard_at = None
