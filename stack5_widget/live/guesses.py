"""The limit on guesses at a room's short code."""

from collections import OrderedDict, deque

from ..runtime.rate_limit import RateLimit

GUESSES_AT_ONCE = 10  # wrong codes from one address; then one a minute
ROOM_GUESSES_AT_ONCE = 100  # from all together; then two a minute
_REMEMBERED = 200


class Guesses:
    """Counts wrong codes: for each address, and for the room, since one guesser may have many addresses."""

    def __init__(self) -> None:
        self._of_room = RateLimit(ROOM_GUESSES_AT_ONCE, 2 / 60)
        self._by_address: OrderedDict[str, RateLimit] = OrderedDict()
        self._wrong: deque[str] = deque(maxlen=_REMEMBERED)

    def may_guess(self, address: str) -> bool:
        """Whether a code from this address is looked at now. If not, even the right one is refused."""
        own = self._by_address.get(address)
        return self._of_room.left >= 1 and (not own or own.left >= 1)

    def note_wrong(self, address: str, code: str) -> None:
        """Count a wrong code. One that has been tried before tells a guesser nothing, and is free."""
        if code in self._wrong:
            return
        self._wrong.append(code)
        self._of_room.take()
        self._by_address.setdefault(address, RateLimit(GUESSES_AT_ONCE, 1 / 60)).take()
        if len(self._by_address) > _REMEMBERED:
            self._by_address.popitem(last=False)
