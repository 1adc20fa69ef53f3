"""One connection of a device."""

import asyncio
from contextlib import suppress
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

import msgspec
from tornado.ioloop import PeriodicCallback
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ..modes.room.state.errors import RoomError
from ..modes.room.state.files import hashed
from ..modes.room.state.members import WrongKeyError
from ..text import LANGUAGES
from .connections import GuardedServer, LimitedStream
from .device import Device
from .gate import Gate
from .protocol import (
    BEAT,
    BEAT_SECONDS,
    INTENTS_A_SECOND,
    MOST_INTENTS,
    VERSION,
    Goodbye,
    Hello,
    Next,
    encoded,
)

SILENCE_SECONDS = 10  # after which a device counts as gone
_BARRED_SECONDS = 2  # after a flood, since each coming and going changes everybody's lists


class DeviceSocket(WebSocketHandler):
    """Checks what a device sends, and holds at most one message for it, however slowly it reads.

    `token` is the hash of the token that it came in with.
    """

    def initialize(self, gate: Gate, public_address: str) -> None:
        self.token = ""
        self._gate = gate
        self._public_address = public_address
        self._device: Device | None = None
        self._lang = "en"
        self._is_gone = False
        self._heard_at = monotonic()
        self._is_writing = False
        self._unsent: str | None = None
        self._beats = PeriodicCallback(self._beat, 1000 * BEAT_SECONDS)

    def check_origin(self, origin: str) -> bool:
        """Let in only the room's own page, whether it came from here or through the proxy."""
        public = urlsplit(self._public_address)
        return super().check_origin(origin) or origin.lower() == f"{public.scheme}://{public.netloc}".lower()

    def open(self, *given: str, **named: str) -> None:
        self.set_nodelay(True)

    async def on_message(self, message: str | bytes) -> None:
        device = self._device
        if self._is_gone:
            return
        try:
            if not device:
                await self._greet(msgspec.json.decode(message, type=Hello))
            else:
                await self._take(device, [] if message == BEAT else _intents_in(message))
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            self.dismiss("stop", RoomError("room.refusal.message", most=MOST_INTENTS))
        self._heard_at = monotonic()

    def on_close(self) -> None:
        self._is_gone = True
        self._beats.stop()
        device, self._device = self._device, None
        if device:
            self._gate.detach(device, self)

    def send(self, text: str) -> None:
        """Send a message, or if the last has not left yet, keep it in place of any that waits."""
        self._unsent = text
        if not self._is_writing:
            self._write_next()

    def dismiss(self, next: Next, reason: RoomError | None) -> None:
        """End the connection, and tell the device why, and what to do next."""
        with suppress(WebSocketClosedError):
            goodbye = Goodbye(next=next, text=reason.explain(self._lang) if reason else "")
            self.write_message(encoded(goodbye)).add_done_callback(_forget)
        stream = self.ws_connection and self.ws_connection.stream
        if isinstance(stream, LimitedStream):
            stream.wind_down()
        self.close()
        self.on_close()

    async def _greet(self, hello: Hello) -> None:
        """Seat the device and send it its screen, or send it away."""
        self._lang = hello.lang = hello.lang if hello.lang in LANGUAGES else "en"
        if hello.version != VERSION:
            return self.dismiss("stop", RoomError("room.refusal.version"))
        try:
            device = await self._gate.admit(hello, self.request.remote_ip or "")
        except WrongKeyError as error:
            return self.dismiss("code", error if hello.key else None)
        except RoomError as error:
            is_unasked = error.message.key == "home.name.empty" and not hello.name
            return self.dismiss("name", None if is_unasked else error)
        if not device.allowance.take():
            return self.dismiss("retry", RoomError("room.refusal.rate", most=INTENTS_A_SECOND))
        stream = self.ws_connection and self.ws_connection.stream
        if self._is_gone or not stream:
            return None
        server: GuardedServer = self.settings["server"]
        server.admitted(stream)
        self.token = hashed(hello.token)
        self._device = device
        self._gate.attach(device, self)
        self._beats.start()
        return await device.update([])

    async def _take(self, device: Device, intents: list[object]) -> None:
        if not device.allowance.take(max(1, len(intents))):
            device.allowance.bar(_BARRED_SECONDS)
            self.dismiss("retry", RoomError("room.refusal.rate", most=INTENTS_A_SECOND))
        elif self._gate.is_current(device, self.token):
            self._gate.room.clock.beat()
            if intents:
                await device.update(intents)

    def _beat(self) -> None:
        if monotonic() > self._heard_at + SILENCE_SECONDS:
            self.dismiss("retry", None)
        elif not self._is_writing:
            self.send(BEAT)

    def _write_next(self, written: asyncio.Future[None] | None = None) -> None:
        if written:
            _forget(written)
        text, self._unsent = self._unsent, None
        self._is_writing = False
        if text is not None and not self._is_gone:
            with suppress(WebSocketClosedError):
                self.write_message(text).add_done_callback(self._write_next)
                self._is_writing = True


def _intents_in(message: str | bytes) -> list[object]:
    intents = msgspec.json.decode(message, type=list[Any])
    if len(intents) > MOST_INTENTS:
        raise msgspec.DecodeError
    return intents


def _forget(written: asyncio.Future[None]) -> None:
    """Take a write's failure, so that asyncio does not log it. `on_close` hears of it anyway."""
    if not written.cancelled():
        written.exception()
