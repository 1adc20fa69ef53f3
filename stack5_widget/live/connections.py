"""Guards that hold for every connection, before anything is known of it."""

import asyncio
from collections import OrderedDict
from random import uniform
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream, StreamClosedError

from ..runtime.rate_limit import RateLimit

MOST_STRANGERS = 300  # connections that have no seat yet; the oldest makes way
HELLO_SECONDS = 10
CONNECTIONS_AT_ONCE, CONNECTIONS_A_SECOND = 300, 10  # from one address, which may be a whole school's
_READS_AT_ONCE, _READS_A_SECOND = 400, 120  # a frame takes three or four
_ADDRESSES_REMEMBERED = 1000
_LONGEST_HEADERS = 32_000  # Jupyter's cookies for the same host come along
_MOST_UNSENT = 4_000_000  # bytes


class LimitedStream(IOStream):
    """A connection that ends if it sends too many frames. No handler would hear of a flood of empty ones."""

    def __init__(self, *given: Any, **options: Any) -> None:
        super().__init__(*given, **options)
        self._reads = RateLimit(_READS_AT_ONCE, _READS_A_SECOND)

    def read_bytes(self, *given: Any, **options: Any) -> Any:
        self._count_read()
        return super().read_bytes(*given, **options)

    def read_until_regex(self, *given: Any, **options: Any) -> Any:
        """Read a request's headers, which counts as much as many frames."""
        self._count_read(_READS_AT_ONCE // 10)
        return super().read_until_regex(*given, **options)

    def wind_down(self) -> None:
        """Take only the few frames more that a device has on their way when it is sent off."""
        self._reads = RateLimit(_READS_AT_ONCE // 10, 0)

    def _count_read(self, amount: int = 1) -> None:
        if not self._reads.take(amount):
            self.close()
            raise StreamClosedError  # or what is in its buffer would still be read


class GuardedServer(HTTPServer):
    """An HTTP server that takes no uploads, and drops connections that are not `admitted` in time.

    An address that connects over and over must wait, so that it cannot keep the server busy.
    """

    def initialize(self, *given: Any, **options: Any) -> None:
        options |= {"max_header_size": _LONGEST_HEADERS, "max_body_size": 1}
        super().initialize(*given, **options)
        self._strangers: dict[IOStream, asyncio.TimerHandle] = {}
        self._paces: OrderedDict[str, RateLimit] = OrderedDict()

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        limited = LimitedStream(
            stream.socket, max_buffer_size=2 * _LONGEST_HEADERS, max_write_buffer_size=_MOST_UNSENT
        )
        self._strangers[limited] = asyncio.get_running_loop().call_later(HELLO_SECONDS, self._drop, limited)
        if len(self._strangers) > MOST_STRANGERS:
            self._drop(next(filter(IOStream.closed, self._strangers), next(iter(self._strangers))))
        self._serve_in_turn(limited, address)

    def admitted(self, stream: IOStream) -> None:
        """Let a connection stay, since it has a seat."""
        timer = self._strangers.pop(stream, None)
        if timer:
            timer.cancel()

    def drop_strangers(self) -> None:
        """End all connections that have no seat."""
        for stream in list(self._strangers):
            self._drop(stream)

    def _serve_in_turn(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        if stream.closed():
            return
        pace = self._paces.setdefault(address[0], RateLimit(CONNECTIONS_AT_ONCE, CONNECTIONS_A_SECOND))
        if len(self._paces) > _ADDRESSES_REMEMBERED:
            self._paces.popitem(last=False)
        if pace.take():
            super().handle_stream(stream, address)
        else:
            asyncio.get_running_loop().call_later(uniform(0.1, 0.3), self._serve_in_turn, stream, address)

    def _drop(self, stream: IOStream) -> None:
        self.admitted(stream)
        stream.close()
