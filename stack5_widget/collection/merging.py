"""Merges what one board has changed in its games into a file that other boards have changed meanwhile."""

import re
from collections import Counter

from ..importing.reading import parse_game
from ..records.identity import ID_TAG, continues
from ..storage.ids import is_id, new_id

_ID = re.compile(rf'^\[{ID_TAG} "(.+)"\]$'.encode(), re.MULTILINE)


class GamesMerger:
    """Merges one board's saves, record by record.

    Where two boards have changed one game, its versions are joined if one continues the other.
    If they have parted, both stay, and this board's gets an id of its own.
    """

    def __init__(self) -> None:
        self._new_ids: dict[bytes, str] = {}  # the board goes on with the old id until it reads the file anew

    def merged(self, stored: list[bytes], before: list[bytes], now: list[bytes]) -> list[bytes]:
        """The `stored` records, with the changes that the board has made between `before` and `now`."""
        if stored == before:
            return now
        gone = Counter(map(self._as_stored, (Counter(before) - Counter(now)).elements()))
        new = Counter(now) - (Counter(before) | Counter(stored))
        records = list((Counter(stored) - gone).elements())
        for record in map(self._as_stored, new.elements()):
            own_id = _id_in(record)
            other = next((each for each in records if _id_in(each) == own_id), None) if own_id else None
            if other:
                joined = _joined(other, record)
                if joined:
                    records.remove(other)
                else:
                    self._new_ids[own_id] = new_id()
                record = joined or self._as_stored(record)
            records.append(record)
        return records

    def _as_stored(self, record: bytes) -> bytes:
        """The board's record as the file has it: under a new id, if its game has parted."""
        from .versions import PARTED_TAG

        old_id = _id_in(record)
        if old_id not in self._new_ids:
            return record
        game = parse_game(record.decode())
        game.tags.setdefault(PARTED_TAG, old_id.decode())
        game.tags[ID_TAG] = self._new_ids[old_id]
        return self._as_stored(str(game).encode())


def _id_in(record: bytes) -> bytes:
    found = _ID.search(record)
    return found[1] if found and is_id(found[1].decode()) else b""


def _joined(stored: bytes, own: bytes) -> bytes | None:
    """One record with all that two versions of a game have, or None if they have parted."""
    from .versions import take_in

    game, other = parse_game(own.decode()), parse_game(stored.decode())
    if not (continues(game, other) or continues(other, game)):
        return None
    take_in(game, other)
    return str(game).encode()
