"""The lock that all boards share, because two of them may show the same Game. Nothing slow runs under it."""

from collections.abc import Callable
from threading import RLock


class SharedLock:
    """Re-entrant. What is put off runs once the thread has let go of it altogether."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._depth = 0
        self._put_off: dict[Callable[[], None], None] = {}

    def put_off(self, slow: Callable[[], None]) -> None:
        self._put_off[slow] = None

    def __enter__(self) -> None:
        self._lock.acquire()
        self._depth += 1

    def __exit__(self, *error: object) -> None:
        self._depth -= 1
        due: dict[Callable[[], None], None] = {}
        if not self._depth:
            due, self._put_off = self._put_off, due
        self._lock.release()
        for slow in due:
            slow()


LOCK = SharedLock()
