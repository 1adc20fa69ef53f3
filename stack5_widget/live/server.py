"""A room's server. It has a thread of its own, and so goes on while a cell runs."""

import asyncio
import warnings
from collections.abc import Coroutine
from concurrent.futures import Future
from ipaddress import ip_address
from typing import Any

from tornado.netutil import bind_sockets
from tornado.web import Application

from ..modes.room.state.errors import RoomError
from ..modes.room.state.room import RoomState
from ..runtime.scheduler import Task
from ..runtime.serving import begin_serving, end_serving
from ..text.errors import UserError
from . import addresses
from .connections import GuardedServer
from .gate import Gate
from .page import PageHandler, page
from .protocol import LONGEST_MESSAGE, SOCKET_PATH
from .sockets import DeviceSocket

_BACKLOG = 512  # a whole room comes back at once after a restart
_CROWD = 50  # devices


class RoomServer:
    """The `Network` of a room. Call its methods without the boards' lock.

    `public_address` is where a proxy offers the room, or ''.
    """

    def __init__(self, room: RoomState, port: int, lan: bool, public_address: str) -> None:
        """Listen on `port`. With 0 that is the room's last one if it is free, so that its link stays."""
        self.port = port or room.settings.port
        self.public_address = public_address
        self.is_lan = False
        self._room = room
        self._own_addresses: list[str] = []
        self._http: GuardedServer | None = None
        page(is_packed=True)
        ready = Future[None]()
        self._task = Task("room", lambda _: asyncio.run(self._serve(ready)))
        ready.result()
        begin_serving(self, lambda: len(room.members.present) > _CROWD)
        try:
            self._listen_first(lan, may_move=not port)
        except BaseException:
            self.close()
            raise

    @property
    def is_shared(self) -> bool:
        return self.is_lan or bool(self.public_address)

    @property
    def local_address(self) -> str:
        """The page's address on this machine."""
        return self._address_at(addresses.THIS_MACHINE)

    @property
    def address(self) -> str:
        return self.public_address or next(map(self._address_at, self._own_addresses), self.local_address)

    @property
    def other_addresses(self) -> list[str]:
        return [self._address_at(each) for each in self._own_addresses[1:]]

    def listen(self, lan: bool) -> None:
        """Listen to the local network, or to this machine alone. The port stays."""
        self._call(self._listen(lan))
        self._room.file.change(port=self.port, was_on_network=lan)
        self._room.note_change()

    def close(self) -> None:
        """Send all devices away, and wait until all that they have asked for is saved."""
        self._loop.call_soon_threadsafe(self._closing.set)
        self._task.join()
        end_serving(self)

    def _address_at(self, host: str) -> str:
        return f"http://{host}:{self.port}/"

    def _listen_first(self, lan: bool, *, may_move: bool) -> None:
        try:
            self._call(self._listen(lan))
        except UserError:
            if not (may_move and self.port):
                raise
            warnings.warn(f"Port {self.port} is taken, so the room has a new link.", stacklevel=5)
            self.port = 0
            self._call(self._listen(lan))
        self._room.file.change(port=self.port, was_on_network=lan or self._room.settings.was_on_network)

    def _call(self, work: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _serve(self, ready: Future[None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._closing = asyncio.Event()
        self._gate = Gate(self._room, self)
        self._room.wake = self._gate.wake
        sweep = asyncio.create_task(self._gate.sweep())
        ready.set_result(None)
        await self._closing.wait()
        sweep.cancel()
        self._stop_listening()
        await self._gate.close()

    async def _listen(self, lan: bool) -> None:
        was_listening = self._http is not None
        self._stop_listening()
        try:
            self._bind(lan)
        except OSError as error:
            if was_listening:
                self._bind(self.is_lan)
            raise UserError("room.port", error.strerror or error, port=self.port) from None
        self.is_lan = lan
        self._own_addresses = addresses.local_addresses() if lan else []
        for socket in self._gate.sockets:
            if not (self.is_shared or ip_address(socket.request.remote_ip or "0.0.0.0").is_loopback):
                socket.dismiss("retry", RoomError("room.refusal.closed"))

    def _bind(self, lan: bool) -> None:
        sockets = bind_sockets(
            self.port, addresses.ALL_NETWORKS if lan else addresses.THIS_MACHINE, backlog=_BACKLOG
        )
        self.port = sockets[0].getsockname()[1]
        socket_options = {"gate": self._gate, "public_address": self.public_address}
        application = Application(
            [("/", PageHandler), (f"/{SOCKET_PATH}", DeviceSocket, socket_options)],
            websocket_max_message_size=LONGEST_MESSAGE,
            log_function=lambda handler: None,  # it would land in the notebook
        )
        # Only a proxy on this machine is believed about who is calling.
        self._http = GuardedServer(application, xheaders=bool(self.public_address) and not lan)
        application.settings["server"] = self._http
        self._http.add_sockets(sockets)

    def _stop_listening(self) -> None:
        if self._http:
            self._http.stop()
            self._http.drop_strangers()
        self._http = None
