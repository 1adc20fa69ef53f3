"""Writes games over a file, and first keeps a copy of it unless they are known to hold all that it does."""

from __future__ import annotations

import gzip
import io
import os
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from ..importing.reading import read_games
from ..records import Game
from ..records.errors import MAX_BYTES
from ..records.identity import game_id, keeps_all_of
from ..records.places import fingerprint, note_place
from ..records.writer import own_tags
from ..records.writing import GZIP, RECORD_START, WORKBOOK, check_target, chunks_of, is_table
from ..storage.archives import gzipped
from ..storage.copies import write_keeping
from ..storage.files import File, is_file, real_path, suffix_of


def write_over(file: File, games: Iterable[Game], own: Sequence[Game] = ()) -> None:
    """Write exactly `games`, in the format that the file's name asks for.

    `own` are those of them that the caller keeps. They remember their place in the file.
    """
    check_target(file)
    written = _Written(file, own)
    chunks = written.chunks(games)
    packed = gzipped(chunks) if suffix_of(file) == GZIP else chunks
    write_keeping(file, packed, loses_nothing=written.hold_all_of)
    if isinstance(file, str | os.PathLike):
        path = real_path(file)
        for number, game in written.own_by_number.items():
            note_place(game, path, number)


class _Written:
    """What is known of the games that a save has written, without holding on to them."""

    def __init__(self, file: File, own: Sequence[Game]) -> None:
        self._file = file
        self._is_table = is_table(file)
        self._replaces = is_file(file)
        self._own = {id(game) for game in own}
        self._own_by_id = {game_id(game.tags): game for game in own if game_id(game.tags)}
        self.own_by_number: dict[int, Game] = {}
        self._records: Counter[int] = Counter()  # the hashes of their texts
        self._fingerprints: Counter[int] = Counter()  # of earlier versions, and in a table of themselves

    def chunks(self, games: Iterable[Game]) -> Iterator[bytes]:
        """The new file's bytes, before any packing."""
        for chunk in chunks_of(self._noted(games), self._file):
            if self._replaces and not self._is_table:
                self._records[hash(chunk.strip())] += 1
            yield chunk

    def hold_all_of(self, old: Path) -> bool:
        """Whether the old file has nothing but these games, or earlier versions of them.

        That is sure only if it is just as we would write it. Anything else may have notes that no game keeps.
        """
        with suppress(BadZipFile, EOFError, zlib.error), self._opened(old) as stream:
            return self._hold_table(old, stream) if self._is_table else self._hold_records(stream)
        return False

    def _noted(self, games: Iterable[Game]) -> Iterator[Game]:
        for number, game in enumerate(games):
            if id(game) in self._own:
                self.own_by_number[number] = game
            if self._replaces and (game._places or self._is_table):
                now = fingerprint(game)
                self._fingerprints.update({place.fingerprint for place in game._places} - {now})
                self._fingerprints[now] += self._is_table
            yield game

    def _opened(self, old: Path) -> IO[bytes] | gzip.GzipFile:
        return gzip.open(old) if suffix_of(self._file) == GZIP else old.open("rb")

    def _hold_records(self, stream: IO[bytes] | gzip.GzipFile) -> bool:
        """Compare the texts first, so that of a large file only the games that differ are parsed."""
        for number, record in enumerate(_records_in(stream)):
            if _take(self._records, hash(record)):
                continue
            games = list(read_games(io.BytesIO(record), on_warning=lambda _: None))
            is_ours = [str(game).encode().strip() for game in games] == [record]
            if not (is_ours and self._hold(number, games[0])):
                return False
        return True

    def _hold_table(self, old: Path, stream: IO[bytes] | gzip.GzipFile) -> bool:
        """Write the games that we hold of the old table again, and see whether that gives the same table."""
        stored = enumerate(read_games(old, on_warning=lambda _: None))
        again = chunks_of((game for number, game in stored if self._hold(number, game)), self._file)
        if suffix_of(self._file) == WORKBOOK:
            return _checksums(old) == _checksums(io.BytesIO(b"".join(again)))
        return all(stream.read(len(chunk)) == chunk for chunk in again) and not stream.read(1)

    def _hold(self, number: int, stored: Game) -> bool:
        """Whether a written game is the `stored` one, was made from it, or has all that it has."""
        if _take(self._fingerprints, fingerprint(stored)):
            return True
        same_id = self._own_by_id.get(game_id(stored.tags))
        if same_id:
            return keeps_all_of(same_id, stored)
        game = self.own_by_number.get(number)
        if not game or not stored.tags.items() <= own_tags(game).items():
            return False
        return keeps_all_of(game, stored)


def _take(counts: Counter[int], key: int) -> bool:
    """Count `key` off, if any is left."""
    if counts[key] <= 0:
        return False
    counts[key] -= 1
    return True


def _records_in(stream: IO[bytes] | gzip.GzipFile) -> Iterator[bytes]:
    """A file's text, cut where each record of ours starts. Raises ValueError for a piece past the limit."""
    record = bytearray()
    while line := stream.readline(MAX_BYTES):
        line = line.replace(b"\r\n", b"\n")
        if record and line == RECORD_START + b"\n":
            yield bytes(record).strip()
            record.clear()
        record += line
        if len(record) > MAX_BYTES + 1:
            raise ValueError("This is no record of ours.")
    yield bytes(record).strip()


def _checksums(workbook: Path | IO[bytes]) -> dict[str, int]:
    """A checksum for each part of a workbook, but for the one that says when it was made."""
    with ZipFile(workbook) as archive:
        return {
            part.filename: part.CRC for part in archive.infolist() if part.filename != "docProps/core.xml"
        }
