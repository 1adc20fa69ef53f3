"""One seat's session, and the sockets that show it."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from ..modes.host import LOCK, Host
from ..modes.room.player.session import PlayerSession
from ..modes.room.session import RoomSession
from ..modes.room.state.files import hashed
from ..modes.room.state.table import Table
from ..runtime.rate_limit import RateLimit
from .priority import Priority
from .protocol import INTENTS_A_SECOND, INTENTS_AT_ONCE, News, encoded

if TYPE_CHECKING:
    from .sockets import DeviceSocket


class Device:
    """Takes intents, has them saved, and only then tells. `id` is a member's, or that of a host's tab.

    All of it runs on the server's loop but `wake`. Saving is on another thread, so nobody waits for the disk
    but the device that has asked for it.
    """

    def __init__(self, id: str, session: RoomSession, priority: Priority) -> None:
        self.id = id
        self.session = session
        self.sockets: list[DeviceSocket] = []
        self.allowance = RateLimit(INTENTS_AT_ONCE, INTENTS_A_SECOND)
        self._loop = asyncio.get_running_loop()
        self._host = Host(session, self._hear_host, saves_at_once=False)
        self._priority = priority
        self._turn = asyncio.Lock()
        self._table: Table | None = None  # in the last news
        self._has_news = False
        self._is_updating = False  # whether the thread that has the boards' lock is about to tell anyway
        self._waking: set[asyncio.Task[None]] = set()
        self._is_woken = False

    @property
    def is_outdated(self) -> bool:
        """Whether a screen that is looked at, or work that is unsaved, is behind with nothing under way."""
        return (
            bool(self.sockets or self.session.problem)
            and not self._turn.locked()
            and self.session.is_outdated
        )

    def wake(self) -> None:
        """Have whatever is new sent soon. Any thread may call it."""
        if not self._is_woken:
            self._is_woken = True
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self.update_soon)

    def update_soon(self) -> None:
        """Start an `update`, and do not wait for it."""
        self._is_woken = False
        task = self._loop.create_task(self.update())
        self._waking.add(task)  # the loop holds it only weakly
        task.add_done_callback(self._waking.discard)

    async def update(self, intents: list[object] | None = None) -> None:
        """Carry out `intents`, save, and send the screen. With None, it is sent only if it has changed."""
        async with self._turn:
            self._has_news |= intents is not None
            text = self._step(intents, has_saved=False)
            while text is None:
                with self._priority.saving():
                    await asyncio.to_thread(self._host.save)
                await self._priority.give_way()  # its own view has shown the tile already
                self._has_news = True
                text = self._step(None, has_saved=True)
            for socket in self.sockets if text else ():
                socket.send(text)

    async def close(self) -> None:
        """Save a last time, and stop the session's jobs."""
        async with self._turn:
            self._host.close()

    def _step(self, intents: list[object] | None, *, has_saved: bool) -> str | None:
        """Catch up and take intents. Returns the news, '' for none, or None if a save must come first."""
        host = self._host
        with LOCK:
            self._is_updating = True
            try:
                if self.session.is_outdated:
                    host.refresh()
                if intents:
                    host.receive(self.id, intents)
                has_failed = has_saved and self.session.problem and not self.session.context.errands.dirty
                if host.has_unsaved and not has_failed:
                    return None
                has_news, self._has_news = self._has_news, False
                news = self._news() if has_news and self.sockets and not host.is_closed else None
            finally:
                self._is_updating = False
        return encoded(news) if news else ""

    def _news(self) -> News:
        session = self.session
        snapshot = self._host.snapshot(self.id) | {"labels": {}}
        context = session.context
        member = context.room.members.by_id.get(self.id)
        table = session.table if isinstance(session, PlayerSession) else None
        left, self._table = self._table, table
        return News(
            snapshot=snapshot,
            name=member.name if member else "",
            game=table.id if table else "",
            turn=session.turn if isinstance(session, PlayerSession) else None,
            left=left.saved.record if left and left is not table else "",
            refusal=session.problem or (context.notice.text if context.notice else ""),
            room=hashed(context.room.settings.keys.secret),
        )

    def _hear_host(self) -> None:
        self._has_news = True
        if not self._is_updating:
            self.wake()
