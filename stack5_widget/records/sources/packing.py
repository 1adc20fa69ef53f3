"""Unpacking gzip and zip as streams, within limits that no real collection comes near."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING

from ..errors import Unreadable, Words

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

CHUNK = 1 << 16
MOST_BYTES = 2_000_000_000
_FREE_BYTES = 50_000_000
_MOST_RATIO = 100  # games pack to about a fifth
_GZIP = 16 + zlib.MAX_WBITS


class TooLarge(Unreadable):
    """Never skipped: the rest of such an archive is not to be trusted."""


class Allowance:
    """What one file may unpack to, with all the archives within it."""

    def __init__(self) -> None:
        self.packed = self.unpacked = 0

    def earning(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """Pass on the file's own bytes."""
        for chunk in chunks:
            self.packed += len(chunk)
            if self.packed > MOST_BYTES:
                raise too_large()
            yield chunk

    def spend(self, size: int) -> int:
        self.unpacked += size
        if self.unpacked > min(MOST_BYTES, _FREE_BYTES + _MOST_RATIO * self.packed):
            raise too_large()
        return size


def too_large() -> TooLarge:
    return TooLarge(
        Words("too_large", free=_FREE_BYTES // 10**6, ratio=_MOST_RATIO, most=MOST_BYTES // 10**9), 1
    )


def gunzipped(chunks: Iterable[bytes], allowance: Allowance) -> Iterator[bytes]:
    """A scout runs ahead through whatever packs suspiciously well, since counting is quicker than reading."""
    scout, reader = _Gunzip(), _Gunzip()
    held: list[bytes] = []
    for chunk in chunks:
        held.append(chunk)
        if sum(allowance.spend(len(piece)) for piece in scout.feed(chunk)) <= _MOST_RATIO * len(chunk):
            yield from reader.feed(*held)
            held.clear()
    yield from reader.feed(*held)
    if not reader.is_whole:
        raise Unreadable(Words("cut_archive"), 1)


def gzipped(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Raises ValueError for what could not be read again."""
    packer, allowance = zlib.compressobj(wbits=_GZIP), Allowance()
    try:
        for chunk in chunks:
            yield from allowance.earning([packer.compress(chunk)])
            allowance.spend(len(chunk))
    except TooLarge as fault:
        raise ValueError(f"These games could not be read again as .gz: {fault.cause.explain('en')}") from None
    yield packer.flush()


class _Gunzip:
    """The gzip module cannot be fed, and reads on past what it was asked for."""

    def __init__(self) -> None:
        self._member = zlib.decompressobj(_GZIP)

    @property
    def is_whole(self) -> bool:
        return self._member.eof

    def feed(self, *chunks: bytes) -> Iterator[bytes]:
        for data in chunks:
            while True:
                if self._member.eof:  # files that were joined follow, or padding
                    if not (data := data.lstrip(b"\0")):
                        break
                    self._member = zlib.decompressobj(_GZIP)
                with _naming_damage():
                    piece = self._member.decompress(data, CHUNK)
                data = self._member.unused_data if self._member.eof else self._member.unconsumed_tail
                if not (piece or data):
                    break
                yield piece


def opened_zip(file: IO[bytes], allowance: Allowance) -> ZipFile:
    """The sizes that it states are spent at once. No member gives more than it states."""
    from zipfile import ZipFile

    with _naming_damage():
        archive = ZipFile(file)
    allowance.spend(sum(member.file_size for member in archive.infolist()))
    return archive


def unzipped(archive: ZipFile, member: ZipInfo) -> Iterator[bytes]:
    from zipfile import ZIP_DEFLATED, ZIP_STORED

    # zipfile unpacks the other methods without a limit on memory.
    if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Unreadable(Words("locked_member"), 1)
    with _naming_damage(), archive.open(member) as stream:
        yield from iter(lambda: stream.read(CHUNK), b"")


@contextmanager
def _naming_damage() -> Iterator[None]:
    from zipfile import BadZipFile

    try:
        yield
    except (
        BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        OSError,
        OverflowError,
        ValueError,
    ) as error:
        raise Unreadable(
            Words("damaged_archive", error=str(error)[:100] or type(error).__name__), 1
        ) from None
