"""Opening a room's folder with its server, once in a process."""

from __future__ import annotations

import atexit
import os
import sys
from pathlib import Path
from threading import RLock

from ..modes.room.state.room import RoomState
from ..rules import check_range
from ..storage.files import real_path
from ..text import check_language
from .addresses import checked_address
from .protocol import HOST_MARK
from .server import RoomServer

_OPEN_FILES = 4096

_open_rooms: dict[Path, LiveRoom] = {}
_opening = RLock()


class LiveRoom:
    """A room's `state` and its `server`. Get one from `open_room`."""

    def __init__(self, folder: Path, port: int, lan: bool, address: str, lang: str) -> None:
        _allow_many_files()
        self.state = RoomState(folder, lang)
        self.asked_for_lan = lan  # by the program; the host's button may have said otherwise since
        try:
            self.server = RoomServer(self.state, port, lan, address)
        except BaseException:
            self.state.close()
            raise

    @property
    def url(self) -> str:
        """The players' link. Its secret follows a #, and so stays out of a proxy's log."""
        return f"{self.server.address}#{self.state.settings.keys.secret}"

    @property
    def host_url(self) -> str:
        """The link to the host's board. With no proxy it leads to this machine, and so crosses no network."""
        address = self.server.public_address or self.server.local_address
        return f"{address}#{HOST_MARK}{self.state.settings.host_secret}"

    def close(self) -> None:
        """Stop the server, and let go of the folder."""
        with _opening:
            if _open_rooms.get(self.state.folder) is self:
                del _open_rooms[self.state.folder]
                self.server.close()
                self.state.close()


def open_room(
    folder: str | os.PathLike[str], port: int, lan: bool, address: str | None, lang: str
) -> LiveRoom:
    """Open the room in `folder`. If this process has it open already, it goes on, and its players stay."""
    port = check_range("port", port, 0, 65535)
    if lan not in (True, False):
        raise ValueError(f"lan must be True or False, not {lan!r:.60}.")
    address = "" if address is None else checked_address(address)
    check_language(lang)
    path = real_path(folder)
    if path.is_file():
        raise NotADirectoryError(f"{folder} is a file. Name a folder for the room.")
    with _opening:
        room = _open_rooms.get(path)
        if room and not _can_go_on(room, port, address):
            room.close()
            room = None
        if not room:
            room = _open_rooms[path] = LiveRoom(path, port, bool(lan), address, lang)
        elif lan or room.asked_for_lan:
            room.server.listen(bool(lan))
            room.asked_for_lan = bool(lan)
        room.state.lang = lang
        return room


def _can_go_on(room: LiveRoom, port: int, address: str) -> bool:
    """Whether an open room is where it is now asked to be, and its folder has not been deleted meanwhile."""
    is_same_place = port in (0, room.server.port) and address == room.server.public_address
    return is_same_place and room.state.file.path.exists()


def _allow_many_files() -> None:
    """Raise the limit on open files, since each socket and running game counts. macOS begins with 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (hard if 0 <= hard < _OPEN_FILES else _OPEN_FILES, hard)
            )


@atexit.register
def _close_all() -> None:
    """Write what the clocks show."""
    for room in list(_open_rooms.values()):
        room.close()
