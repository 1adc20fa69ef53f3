"""A file of games that is changed at its end, move by move, while the bytes before stay as they are."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import compress, count
from operator import ne
from pathlib import Path

from ..importing.reading import read_games
from ..records.errors import RecordError, RecordWarning
from ..records.game import Game
from ..records.table_writer import table_chunks
from ..records.writer import within_limit
from ..records.writing import GZIP, NOT_OURS, SEPARATORS, WORKBOOK
from ..storage.files import named_bytes, replace_end, suffix_of, write_atomically
from ..storage.kinds import known_kind

_IN_PLACE = 4096  # bytes; to change more, the file is replaced as a whole
_OURS = b'[Format "1"]'
_LONGEST_CUT = 24  # bytes; a move with its number, or a result


class GrowingFile:
    """The file is its parts with a line break between: a head that others wrote, then a record a game.

    The head is rewritten only when one of its games is edited, and then the file as it was gets a copy.
    """

    def __init__(self, path: Path, data: bytes) -> None:
        if (suffix := suffix_of(path)) in (WORKBOOK, GZIP, *NOT_OURS):
            raise ValueError(f"Games are saved move by move as .s5, .csv or .tsv, not as {suffix}.")
        if cause := known_kind(data[:4096]):  # what could be read from it could not be written back
            raise RecordError(cause.message, file=str(path))
        self._path = path
        self._separator = SEPARATORS.get(suffix)
        self.warnings: list[RecordWarning] = []
        self.games, sound = self._games_in(data, self.warnings)
        self._legacy = any(warning.message.key == "records.windows_1252" for warning in self.warnings)
        self.records = [self.encoded(str(game)) for game in self.games]
        kept, end = len(self.records), len(data)
        while kept and sound and data.endswith(record := self.records[kept - 1], 0, end):
            start = end - len(record)
            if start and (start < 2 or data[start - 1 : start] != b"\n"):
                break
            kept, end = kept - 1, max(0, start - 1)
        self._head = [data[:end]] if end else []
        self._parts = self._head + self.records[kept:]
        can_grow = not end or kept < len(self.games) or (sound and self._takes_another(data))
        self._in_head = self.records[:kept] if can_grow and not self._separator else None
        self._original = data if end and data != self._table(self.records) else b""

    def encoded(self, record: str) -> bytes:
        """What was read as Windows-1252 goes back as the same bytes, whichever encoding it really was."""
        data = within_limit(record, len(self.games))
        if self._legacy:
            return b"\n".join(map(_as_legacy, data.split(b"\n")))
        return data

    def is_unchanged(self) -> bool:
        return self._path.read_bytes() == b"\n".join(self._parts)

    def write(self, records: list[bytes], *, exists: bool) -> None:
        if self._in_head is not None and records[: len(self._in_head)] == self._in_head:
            parts = self._head + records[len(self._in_head) :]
        else:
            parts = [self._table(records)] if self._separator else records
            self._keep_original()
        same = min(len(parts), len(self._parts))
        same = next(compress(count(), map(ne, parts, self._parts)), same)
        old, new = (b"\n".join([b""] * bool(same) + each[same:]) for each in (self._parts, parts))
        if not (exists and len(old) <= _IN_PLACE and replace_end(self._path, old, new)):
            write_atomically(self._path, b"\n".join(parts))
        self._parts = parts

    def _games_in(self, data: bytes, warnings: list[RecordWarning]) -> tuple[list[Game], bool]:
        """And whether the file is sound. A power cut can leave our last game without its last few letters."""
        try:
            return self._parsed(data, warnings), True
        except RecordError as error:
            for mended in _without_the_cut(data):
                with suppress(RecordError):
                    games = self._parsed(mended, [])
                    warnings.append(RecordWarning(*error.args))
                    return games, False
            raise

    def _parsed(self, data: bytes, warnings: list[RecordWarning]) -> list[Game]:
        return list(read_games(named_bytes(data, self._path), on_warning=warnings.append))

    def _takes_another(self, data: bytes) -> bool:
        """Not a table, UTF-16, or tags that would run into the next game's."""
        with suppress(RecordError):
            return self._parsed(data + b"\n" + str(Game()).encode(), []) == [*self.games, Game()]
        return False

    def _table(self, records: list[bytes]) -> bytes:
        if not self._separator:
            return b""
        return b"".join(table_chunks(self._parsed(b"\n".join(records), []), self._separator))

    def _keep_original(self) -> None:
        if self._original:
            names = (self._path.with_name(f"{self._path.name}.bak{number or ''}") for number in count())
            write_atomically(next(name for name in names if not name.exists()), self._original)
            self._original = b""


def _without_the_cut(data: bytes) -> Iterator[bytes]:
    """A file that ends in a game of ours, less that game's last words, or less its bare tags."""
    if (last := data.rfind(_OURS)) < 0:
        return
    if b"\n\n" not in data[last:].replace(b"\r", b""):
        yield data[:last]
    for end in range(len(data), max(last, len(data) - _LONGEST_CUT), -1):
        if data[end : end + 1] in b" \n":
            yield data[:end] + b" *\n"


def _as_legacy(line: bytes) -> bytes:
    """Unless it cannot be written so, or would then pass for other letters in UTF-8."""
    legacy = line.decode().encode("cp1252", "replace")
    is_sound = legacy.decode("cp1252") == line.decode() and legacy.decode(errors="ignore").encode() != legacy
    return legacy if is_sound else line
