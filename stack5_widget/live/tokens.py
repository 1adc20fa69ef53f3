"""The tokens of this machine's seats in rooms, so that a restarted kernel comes back to the same one."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_state_path

from ..modes.room.state.files import hashed, new_secret
from ..storage.files import write_atomically
from ..text import name_key


class SeatToken:
    """The `token` for a name in a room. While it is held, the same name gets another: that is a namesake."""

    def __init__(self, key: str, name: str) -> None:
        self._known_as = hashed(key), name_key(name)
        for number in count(1):
            path = _file_for(*self._known_as, number)
            self._lock = FileLock(path.with_suffix(".held"), thread_local=False)
            with suppress(Timeout):
                self._lock.acquire(timeout=0)
                break
        if not path.exists():
            write_atomically(path, new_secret().encode())
        self.token = path.read_text("ascii")

    def keep_as(self, room: str, name: str) -> None:
        """Let the room's own link and its name for the seat lead here too, as after a move or a renaming."""
        if (room, name_key(name)) != self._known_as:
            self._known_as = room, name_key(name)
            path = _file_for(*self._known_as, 1)
            with suppress(OSError), FileLock(path.with_suffix(".held"), timeout=0):  # unless that is in use
                write_atomically(path, self.token.encode())

    def release(self) -> None:
        """Leave the seat to the next who joins from this machine under this name."""
        self._lock.release()


def _file_for(room: str, name: str, number: int) -> Path:
    folder = user_state_path("stack5", appauthor=False) / "seats-1"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / f"{hashed(f'{room} {name}')[:32]}-{number}"
