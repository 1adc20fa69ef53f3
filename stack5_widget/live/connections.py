"""Guards that hold for every connection, before anything is known of it."""

import asyncio
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream

from ..runtime.rate_limit import RateLimit

MOST_STRANGERS = 300  # connections that have no seat yet; the oldest makes way
HELLO_SECONDS = 10
BYTES_A_SECOND = 16_000
_BYTES_AT_ONCE = 64_000
_LONGEST_HEADERS = 32_000  # Jupyter's cookies for the same host come along
_MOST_UNSENT = 4_000_000  # bytes


class _LimitedStream(IOStream):
    """A connection that ends if it sends too much. No handler would hear of a flood of empty frames."""

    def __init__(self, *given: Any, **options: Any) -> None:
        super().__init__(*given, **options)
        self._bytes = RateLimit(_BYTES_AT_ONCE, BYTES_A_SECOND)

    def read_from_fd(self, buf: bytearray | memoryview) -> int | None:
        count = super().read_from_fd(buf)
        return count if not count or self._bytes.take(count) else 0  # which means that the other end has gone


class GuardedServer(HTTPServer):
    """An HTTP server that takes no uploads, and drops connections that are not `admitted` in time."""

    def initialize(self, *given: Any, **options: Any) -> None:
        options |= {"max_header_size": _LONGEST_HEADERS, "max_body_size": 1}
        super().initialize(*given, **options)
        self._strangers: dict[IOStream, asyncio.TimerHandle] = {}

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        limited = _LimitedStream(stream.socket, read_chunk_size=4096, max_write_buffer_size=_MOST_UNSENT)
        self._strangers[limited] = asyncio.get_running_loop().call_later(HELLO_SECONDS, self._drop, limited)
        if len(self._strangers) > MOST_STRANGERS:
            self._drop(next(filter(IOStream.closed, self._strangers), next(iter(self._strangers))))
        super().handle_stream(limited, address)

    def admitted(self, stream: IOStream) -> None:
        """Let a connection stay, since it has a seat."""
        timer = self._strangers.pop(stream, None)
        if timer:
            timer.cancel()

    def drop_strangers(self) -> None:
        """End all connections that have no seat."""
        for stream in list(self._strangers):
            self._drop(stream)

    def _drop(self, stream: IOStream) -> None:
        self.admitted(stream)
        stream.close()
