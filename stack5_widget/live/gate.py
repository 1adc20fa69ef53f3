"""Letting devices into a room, and keeping their screens up to date."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable
from time import perf_counter
from typing import TYPE_CHECKING

from ..modes.host import LOCK
from ..modes.room.host.door import Network
from ..modes.room.host.session import HostSession
from ..modes.room.player.session import PlayerSession
from ..modes.room.state.errors import RoomError
from ..modes.room.state.files import CODE_DIGITS, Member, hashed, is_same_secret
from ..modes.room.state.members import WrongKeyError
from ..modes.room.state.room import RoomState
from .device import Device
from .guesses import Guesses
from .priority import Priority
from .protocol import HOST_MARK, Hello

if TYPE_CHECKING:
    from .sockets import DeviceSocket

MOST_TABS = 4  # of one seat; the oldest makes way
_SWEEP_SECONDS = 0.1
_SWEPT_AT_ONCE = 20


class Gate:
    """The room's devices by their ids. All of it runs on the server's loop but `wake`."""

    def __init__(self, room: RoomState, network: Network) -> None:
        self.room = room
        self._network = network
        self._devices: dict[str, Device] = {}
        self._guesses = Guesses()
        self._priority = Priority()
        self._admitting = asyncio.Lock()  # so that a crowd at the door takes only one of the saving threads

    @property
    def sockets(self) -> list[DeviceSocket]:
        return [socket for device in self._devices.values() for socket in device.sockets]

    async def admit(self, hello: Hello, address: str) -> Device:
        """The device that says this hello. Raises RoomError if it may not come in."""
        if hello.key.startswith(HOST_MARK):
            return self._host_device(hello)
        async with self._admitting:
            member = await self._member(hello, address)
        with LOCK:
            if member.id not in self._devices:
                session = PlayerSession(self.room, member.id, hello.lang, hello.game)
                self._devices[member.id] = Device(member.id, session, self._priority)
            device = self._devices[member.id]
            device.session.context.lang = hello.lang
        self._dismiss_others(device)
        return device

    def attach(self, device: Device, socket: DeviceSocket) -> None:
        """Let a socket show a device."""
        device.sockets.append(socket)
        if len(device.sockets) > MOST_TABS:
            device.sockets[0].dismiss("stop", RoomError("room.refusal.tabs"))
        if device.session.context.member:
            self.room.note_presence(device.id, True)

    def detach(self, device: Device, socket: DeviceSocket) -> None:
        """Forget a socket that has closed. A member's session stays for when they are back."""
        device.sockets.remove(socket)
        if device.session.context.member and not device.sockets:
            self.room.note_presence(device.id, False)

    def is_current(self, device: Device, token: str) -> bool:
        """Whether a token still has its seat, which the host may have moved or removed."""
        member = self.room.members.by_id.get(device.id)
        return not device.session.context.member or bool(member and member.device == token)

    def wake(self, members: Iterable[str]) -> None:
        """Have these members' screens sent at once. Any thread may call it."""
        for device in filter(None, map(self._devices.get, members)):
            device.wake()

    async def sweep(self) -> None:
        """Keep bringing the screens up to date that nobody has woken, such as lobbies and onlookers'."""
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            for number, device in enumerate(list(self._devices.values()), 1):
                if number % _SWEPT_AT_ONCE == 0:
                    await self._priority.give_way()
                try:
                    await self._look_after(device)
                except Exception as error:  # one seat's trouble must not freeze all screens
                    self.room.report(error)

    async def close(self) -> None:
        """Send all devices away, and close their sessions."""
        for socket in self.sockets:
            socket.dismiss("retry", RoomError("room.refusal.closed"))
        for device in list(self._devices.values()):
            await device.close()

    async def _look_after(self, device: Device) -> None:
        self._dismiss_others(device)
        if device.session.context.member and device.id not in self.room.members.by_id:
            await self._devices.pop(device.id).close()
        elif device.is_outdated:
            await self._priority.give_way()
            began = perf_counter()
            device.update_soon()
            await asyncio.sleep(0)
            await asyncio.sleep(perf_counter() - began)  # half of the time stays free for moves

    def _host_device(self, hello: Hello) -> Device:
        if not is_same_secret(hello.key.removeprefix(HOST_MARK), self.room.settings.host_secret):
            raise WrongKeyError("room.refusal.key")
        id = hashed(hello.token)
        with LOCK:
            if id not in self._devices:
                self._devices[id] = Device(
                    id, HostSession(self.room, self._network, hello.lang), self._priority
                )
        return self._devices[id]

    async def _member(self, hello: Hello, address: str) -> Member:
        """Let the room find or make the member. A code is looked at only within the limit on guesses."""
        members = self.room.members
        is_code = len(hello.key) == CODE_DIGITS
        is_barred = is_code and not self._guesses.may_guess(address)
        if is_code and not is_barred and not members.is_key(hello.key):
            self._guesses.note_wrong(address, hello.key)
        try:
            return await asyncio.to_thread(
                members.admit, hello.token, "" if is_barred else hello.key, hello.name
            )
        except WrongKeyError:
            if is_barred:
                raise WrongKeyError("room.refusal.guesses") from None
            raise
        except (OSError, ValueError) as error:
            if isinstance(error, RoomError):
                raise
            self.room.report(error)
            raise RoomError("room.failed") from None

    def _dismiss_others(self, device: Device) -> None:
        """Send away the sockets whose token no longer has this seat."""
        for socket in [each for each in device.sockets if not self.is_current(device, each.token)]:
            is_moved = device.id in self.room.members.by_id
            socket.dismiss("name", RoomError("room.refusal.moved" if is_moved else "room.refusal.removed"))
