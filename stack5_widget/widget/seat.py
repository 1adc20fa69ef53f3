"""`join`, and the board that it returns: a seat in somebody else's room."""

from __future__ import annotations

from threading import Event
from typing import TYPE_CHECKING
from weakref import WeakSet

from ..modes.context import Context
from ..modes.room.joined.mode import JoinedMode
from ..modes.room.joined.session import JoinedSession
from ..players import PlayerLike, as_player
from ..runtime import scheduler
from ..runtime.scheduler import Steps, Task
from ..text import name_key
from .kernel_events import get_shell
from .widget import Stack5Widget

if TYPE_CHECKING:
    from ..live.client import RoomLine

_seats: WeakSet[JoinedBoard] = WeakSet()


class JoinedBoard(Stack5Widget):
    """A seat in a room. Get one from `join`.

    Its `game` follows the room's. `push` lays one tile, and returns once the room has saved it.
    """

    def __init__(self, line: RoomLine, mode: JoinedMode, joined_as: object) -> None:
        self._line = line
        self._mode = mode
        self._joined_as = joined_as
        self._cell_run = _cell_run()
        super().__init__(JoinedSession(mode))
        _seats.add(self)
        # Not on the line's own thread, since an observer may push a tile and wait for the answer.
        Task[None]("seat board", self._following)

    @property
    def name(self) -> str:
        """What the room calls this player. A namesake has a number, and the host may have changed it."""
        return self._line.state.name

    def close(self) -> None:
        """Leave the room. The seat stays, and joining again under this name returns to it."""
        if self in _seats:
            _seats.discard(self)
            self._line.close()
        super().close()

    def _following(self, stop: Event) -> Steps[None]:
        while not (self._host.is_closed or self._mode.seen.is_ended):
            if self._line.wait_for_change(self._mode.seen, 1):
                self._host.make(lambda: None)
            yield None


def join(url: str, name: str, player: PlayerLike | None = None, *, lang: str = "en") -> JoinedBoard:
    """Take a seat in the room with this link. It shows what the room's page shows on a tablet.

    With `player`, a level, a `Bot` or a function plays the seat's games from this machine.
    Running the cell again, or restarting the kernel, comes back to the same seat.
    """
    if not scheduler.has_threads:
        raise RuntimeError("This Python runs in a browser. Open the room's link in a tab instead.")
    if not (isinstance(name, str) and name.strip()):
        raise ValueError(f"name must be the player's name, as text, not {name!r:.60}.")
    from ..live.client import RoomLine

    context = Context(lang)
    mover = None if player is None else as_player(player)
    joined_as = url, name_key(name)
    for earlier in list(_seats):
        if earlier._joined_as == joined_as and (
            earlier._cell_run != _cell_run() or earlier._line.state.is_ended
        ):
            earlier.close()
    line = RoomLine(url, name, lang)
    return JoinedBoard(line, JoinedMode(context, line, mover), joined_as)


def _cell_run() -> int | None:
    """A number for this run of a cell, or None outside a notebook. Two seats of one run are namesakes."""
    shell = get_shell()
    return shell.execution_count if shell else None
