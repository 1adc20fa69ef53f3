"""The tokens of this machine's seats in rooms, so that a restarted kernel comes back to the same one."""

from hashlib import sha256
from itertools import count

from filelock import FileLock, Timeout
from platformdirs import user_state_path

from ..modes.room.state.files import new_secret
from ..storage.files import write_atomically
from ..text import name_key


class SeatToken:
    """The `token` for a name in a room. While it is held, the same name gets another: that is a namesake."""

    def __init__(self, key: str, name: str) -> None:
        folder = user_state_path("stack5", appauthor=False) / "seats-1"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        stem = sha256(ascii((key, name_key(name))).encode()).hexdigest()[:32]
        for number in count(1):
            path = folder / f"{stem}-{number}"
            self._lock = FileLock(path.with_suffix(".held"), thread_local=False)
            try:
                self._lock.acquire(timeout=0)
                break
            except Timeout:
                continue
        if not path.exists():
            write_atomically(path, new_secret().encode())
        self.token = path.read_text("ascii")

    def release(self) -> None:
        """Leave the seat to the next who joins from this machine under this name."""
        self._lock.release()
