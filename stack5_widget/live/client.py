"""A seat's line to a room, from another Python. It comes back by itself, as the page does."""

import asyncio
import json
import ssl
from contextlib import suppress
from random import uniform
from threading import Condition
from time import monotonic
from typing import Any
from urllib.parse import urljoin, urlsplit

import msgspec
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import WebSocketClientConnection, WebSocketError, websocket_connect

from ..modes.room.joined.line import LineState
from ..modes.view.snapshot import Action
from ..runtime.rate_limit import RateLimit
from ..runtime.scheduler import Task
from ..storage.ids import new_id
from .protocol import (
    BEAT,
    HOST_MARK,
    INTENTS_A_SECOND,
    INTENTS_AT_ONCE,
    MOST_INTENTS,
    SOCKET_PATH,
    VERSION,
    Hello,
)
from .tokens import SeatToken

_SILENCE_SECONDS = 5  # after which a connection counts as lost
_ANSWER_SECONDS = 15
_LOST = (OSError, HTTPClientError, WebSocketError, asyncio.TimeoutError)


class RoomLine:
    """The `Line` of a seat. It numbers intents, and after a break repeats those not acknowledged."""

    def __init__(self, url: str, name: str, lang: str) -> None:
        """Join, and wait for the first screen. Raises ValueError if refused, ConnectionError if unheard."""
        parts = urlsplit(url.strip() if isinstance(url, str) else "")
        if (
            parts.scheme not in ("http", "https")
            or not parts.fragment
            or parts.fragment.startswith(HOST_MARK)
        ):
            raise ValueError(
                f"Give the room's whole link for players, with the # and all after it, not {url!r:.40}."
            )
        page = f"{parts.scheme.replace('http', 'ws')}://{parts.netloc}{parts.path.rstrip('/')}/"
        self._address = urljoin(page, SOCKET_PATH)
        self._token = SeatToken(parts.fragment, name)
        self._hello = Hello(VERSION, self._token.token, parts.fragment, name[:200], lang)
        self.state = LineState()
        self._changed = Condition()
        self._view = new_id()
        self._count = 0
        self._unacknowledged: list[dict[str, Any]] = []
        self._loop = asyncio.new_event_loop()
        self._to_send = asyncio.Event()
        self._keeping = self._loop.create_task(self._keep_connected())
        self._task = Task("seat", lambda _: self._run())
        try:
            self._wait_for_seat()
        except BaseException:
            self.close()
            raise

    def send(self, action: Action, revision: int) -> None:
        with self._changed:
            self._count += 1
            intent = {"view": self._view, "number": self._count, "revision": revision, "action": action}
            self._unacknowledged.append(intent)
            self._update()
        with suppress(RuntimeError):  # the line is closed, which its state says
            self._loop.call_soon_threadsafe(self._to_send.set)

    def settle(self) -> LineState:
        with self._changed:
            self._changed.wait_for(lambda: self.state.is_ended or not self._is_working, _ANSWER_SECONDS)
            return self.state

    def wait_for_change(self, known: LineState, seconds: float) -> bool:
        """Wait a while until the state is no longer the `known` one, and return whether it is."""
        with self._changed:
            return self._changed.wait_for(lambda: self.state is not known, seconds)

    def close(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._keeping.cancel)
        self._task.join()
        self._token.release()

    @property
    def _is_working(self) -> bool:
        """Whether the room has yet to answer, or is still grading a try."""
        return bool(self.state.pending or (self.state.snapshot and self.state.snapshot["busy"]))

    def _wait_for_seat(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.state.snapshot or self.state.is_ended, _ANSWER_SECONDS)
        if not self.state.snapshot:
            if self.state.goodbye:
                raise ValueError(self.state.goodbye)
            cause = self._task.exception() if self._task.done() else None
            raise ConnectionError(
                f"No room answers at {urlsplit(self._address).netloc}{f' ({cause})' if cause else ''}. "
                "Is it open, and has its host let other devices in?"
            )

    def _update(self, **fields: Any) -> None:
        with self._changed:
            pending = tuple(intent["action"] for intent in self._unacknowledged)
            self.state = self.state._replace(pending=pending, **fields)
            self._changed.notify_all()

    def _run(self) -> None:
        try:
            with suppress(asyncio.CancelledError):
                self._loop.run_until_complete(self._keeping)
        finally:
            self._loop.run_until_complete(asyncio.sleep(0.01))  # lets the socket say goodbye
            self._loop.close()
            self._update(is_ended=True, lost_at=self.state.lost_at or monotonic())

    async def _keep_connected(self) -> None:
        while not self.state.is_ended:
            try:
                await self._converse()
            except _LOST:
                if not self.state.snapshot:
                    raise
            self._update(lost_at=self.state.lost_at or monotonic())
            await asyncio.sleep(0 if self.state.is_ended else uniform(0.3, 1))

    async def _converse(self) -> None:
        """Say hello, and listen until the connection ends."""
        tls = ssl.create_default_context() if self._address.startswith("wss") else None
        request = HTTPRequest(self._address, connect_timeout=_SILENCE_SECONDS, ssl_options=tls)
        socket = await websocket_connect(request)
        sending = asyncio.create_task(self._send_intents(socket))
        try:
            await socket.write_message(msgspec.json.encode(self._hello).decode())
            while True:
                text = await asyncio.wait_for(socket.read_message(), _SILENCE_SECONDS)
                if text is None:
                    return
                if text == BEAT:
                    await socket.write_message(BEAT)
                else:
                    self._take(json.loads(text))
        finally:
            sending.cancel()
            socket.close()

    def _take(self, message: dict[str, Any]) -> None:
        """Take in news, or a goodbye."""
        if "next" in message:
            self._update(is_ended=message["next"] != "retry", goodbye=message["text"])
            return
        snapshot = message["snapshot"]
        self._hello.name = ""  # whoever the host has removed does not come back unasked
        self._hello.game = message["game"]
        self._token.keep_as(message["room"], message["name"])
        with self._changed:
            last = snapshot["acknowledged"].get(self._view, 0)
            self._unacknowledged = [intent for intent in self._unacknowledged if intent["number"] > last]
            self._update(
                snapshot=snapshot,
                name=message["name"],
                turn=message["turn"],
                left=(*self.state.left, message["left"]) if message["left"] else self.state.left,
                refusal=message["refusal"],
                received_at=monotonic(),
                lost_at=None,
                goodbye="",
            )
        self._to_send.set()

    async def _send_intents(self, socket: WebSocketClientConnection) -> None:
        """Send each intent once on this connection, and never faster than the room allows."""
        pace = RateLimit(INTENTS_AT_ONCE / 2, INTENTS_A_SECOND - 2)
        sent = 0
        with suppress(*_LOST):
            while await self._to_send.wait():
                self._to_send.clear()
                while self.state.lost_at is None and self.state.snapshot:
                    batch = [each for each in self._unacknowledged if each["number"] > sent][:MOST_INTENTS]
                    if not batch:
                        break
                    while not pace.take(len(batch)):
                        await asyncio.sleep(0.01)
                    sent = batch[-1]["number"]
                    await socket.write_message(json.dumps(batch))
