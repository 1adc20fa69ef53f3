"""Tells a program what its board shows: in order, outside the lock, and on whichever thread it changed."""

from collections import deque
from collections.abc import Callable
from threading import RLock, get_ident
from typing import NamedTuple

from ..players import Failure
from ..records import Game
from ..rules import Cell, Position
from ..rules.position import by_same_moves

_announcing = RLock()  # keeps the observers' calls in order, also across boards that are linked


class Showing(NamedTuple):
    """All that a program can observe of a board. The names are those of the widget's traits."""

    moves: list[str]
    game: Game
    position: Position
    ply: int
    selected: Cell | None
    error: Failure | None


class Announcer:
    """A queue of what a board has shown. `tell` gets each change as a name, the old value and the new one."""

    def __init__(self, first: Showing, tell: Callable[[str, object, object], None]) -> None:
        self._tell = tell
        self._waiting: deque[Showing] = deque()
        self._newest = first
        self._current = first  # which is being announced, or was last
        self._told = first._asdict()
        self._thread: int | None = None  # that is announcing

    @property
    def showing(self) -> Showing:
        """What the board shows. An observer gets what it is being told of, even if the board has moved on."""
        return self._current if self._thread == get_ident() else self._newest

    def note(self, showing: Showing) -> None:
        """Queue what the board shows now, if that is new. Call it under the boards' lock."""
        if not all(map(_is_same, showing, self._newest)):
            self._newest = showing
            self._waiting.append(showing)

    def announce(self, before: Callable[[], None], report: Callable[[Exception], None]) -> None:
        """Tell all that waits. Each step calls `before` first, and `report` with an observer's error."""
        while self._waiting:
            with _announcing:
                if not self._waiting:  # another thread was quicker
                    return
                outer, self._thread = self._thread, get_ident()
                try:
                    self._current = self._waiting.popleft()
                    before()
                    self._tell_changes(report)
                finally:
                    self._thread = outer

    def _tell_changes(self, report: Callable[[Exception], None]) -> None:
        for name in Showing._fields:
            # Read afresh each time: an observer may move the board, and no trait may end on the old state.
            old, new = self._told[name], getattr(self._current, name)
            if not _is_same(old, new):
                self._told[name] = new
                try:
                    self._tell(name, old, new)
                except Exception as error:
                    report(error)


def _is_same(one: object, other: object) -> bool:
    """Whether a value has stayed. An equal game is still another, and so is a position by other moves."""
    if isinstance(one, Position) and isinstance(other, Position):
        return by_same_moves(one, other)
    return one is other if isinstance(one, Game | Failure) else one == other
