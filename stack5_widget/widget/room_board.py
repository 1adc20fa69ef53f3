"""A notebook's board that follows a room of this process."""

from threading import Event

from ..modes.room.session import RoomSession
from ..runtime.scheduler import Steps, Task
from .widget import Stack5Widget

_LOOK_SECONDS = 0.25


class RoomBoard(Stack5Widget):
    """Looks for news on a thread of its own, so that neither it nor its observers hold up a move."""

    def __init__(self, session: RoomSession) -> None:
        super().__init__(session)
        self._room_session = session
        Task[None]("room board", self._following)

    def _catch_up(self) -> None:
        """Show what is new in the room."""
        if self._room_session.is_outdated:
            self._host.refresh()

    def _following(self, stop: Event) -> Steps[None]:
        is_last_look = False
        while not (is_last_look or self._host.is_closed):
            yield _LOOK_SECONDS
            is_last_look = self._room_session.context.room.is_closed
            self._catch_up()
