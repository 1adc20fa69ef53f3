"""Lets moves that are on their way to an opponent go before all else that the server has to do."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_LONGEST_WAIT = 0.02  # seconds, so that a slow disk holds up nothing else


class Priority:
    """A saving thread needs the interpreter after each call to the system, and screens would keep it."""

    def __init__(self) -> None:
        self._saves = 0
        self._is_calm = asyncio.Event()

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Wrap the wait for a save."""
        self._saves += 1
        self._is_calm.clear()
        try:
            yield
        finally:
            self._saves -= 1
            if not self._saves:
                self._is_calm.set()

    async def give_way(self) -> None:
        """Let what has arrived go first, and wait a moment until no save is under way."""
        await asyncio.sleep(0.001)
        if self._saves:
            with suppress(asyncio.TimeoutError):
                await asyncio.wait_for(self._is_calm.wait(), _LONGEST_WAIT)
