"""Unpacking gzip and zip as streams, within limits that no real collection comes near."""

from __future__ import annotations

import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, TYPE_CHECKING

from .decoding import decode_name
from .errors import FileTooLargeError, UnreadableFileError

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

CHUNK = 1 << 16
MOST_BYTES = 2_000_000_000
_FREE_BYTES = 50_000_000
_MOST_RATIO = 100  # games pack to about a fifth
_NAME_IS_UTF_8 = 1 << 11
_GZIP = 16 + zlib.MAX_WBITS


class Allowance:
    """What one file may unpack to, with all the archives within it. `size` is its own, if that is known."""

    def __init__(self, size: int = 0) -> None:
        self._size = size
        self.packed = self.unpacked = 0

    def earning(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """Pass on the file's own bytes. Each raises what may be unpacked."""
        for chunk in chunks:
            self.packed += len(chunk)
            if max(self.packed, self._size) > MOST_BYTES:
                raise _too_large()
            yield chunk

    def spend(self, size: int) -> int:
        """Count `size` unpacked bytes, and give that number back. Raises if they are too many."""
        self.unpacked += size
        if self.unpacked > min(MOST_BYTES, _FREE_BYTES + _MOST_RATIO * self.packed):
            raise _too_large()
        return size


def _too_large() -> FileTooLargeError:
    free, most = _FREE_BYTES // 10**6, MOST_BYTES // 10**9
    return FileTooLargeError("files.too_large", free=free, ratio=_MOST_RATIO, most=most)


def gunzipped(chunks: Iterable[bytes], allowance: Allowance) -> Iterator[bytes]:
    """Unpack a gzip stream.

    A scout runs ahead through whatever packs suspiciously well, so that a bomb is refused before it is read.
    """
    scout, reader = _Gunzip(), _Gunzip()
    held: list[bytes] = []
    for chunk in chunks:
        held.append(chunk)
        unpacked = sum(allowance.spend(len(piece)) for piece in scout.feed(chunk))
        if unpacked <= _MOST_RATIO * len(chunk):
            yield from reader.feed(*held)
            held.clear()
    yield from reader.feed(*held)
    if not reader.is_whole:
        raise UnreadableFileError("files.cut_archive")


def gzipped(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Pack a stream as gzip. Raises ValueError for what could not be read again."""
    packer, allowance = zlib.compressobj(wbits=_GZIP), Allowance()
    try:
        for chunk in chunks:
            yield from allowance.earning([packer.compress(chunk)])
            allowance.spend(len(chunk))
    except FileTooLargeError as error:
        raise ValueError(f"These games could not be read again as .gz: {error}") from None
    yield packer.flush()


class _Gunzip:
    """Unpacks gzip as it is fed. The gzip module reads for itself, so no scout could run ahead of it."""

    def __init__(self) -> None:
        self._member = zlib.decompressobj(_GZIP)

    @property
    def is_whole(self) -> bool:
        return self._member.eof

    def feed(self, *chunks: bytes) -> Iterator[bytes]:
        for data in chunks:
            while True:
                if self._member.eof:  # files that were joined follow, or padding
                    data = data.lstrip(b"\0")
                    if not data:
                        break
                    self._member = zlib.decompressobj(_GZIP)
                with _naming_damage():
                    piece = self._member.decompress(data, CHUNK)
                data = self._member.unused_data if self._member.eof else self._member.unconsumed_tail
                if not (piece or data):
                    break
                yield piece


def opened_zip(file: IO[bytes], allowance: Allowance) -> ZipFile:
    """Open a zip file. The sizes that it states are spent at once, and no member gives more than that."""
    from zipfile import ZipFile

    with _naming_damage():
        archive = ZipFile(file)
    allowance.spend(sum(member.file_size for member in archive.infolist()))
    return archive


def member_name(member: ZipInfo) -> str:
    """The path of a zip's member as its maker saw it, with / between its steps.

    Many programs write UTF-8 without saying so, and Windows writes the code page of its console.
    """
    name = member.filename
    if not member.flag_bits & _NAME_IS_UTF_8:
        with suppress(UnicodeEncodeError):  # zipfile has found the real name in an extra field
            name = decode_name(name.encode("cp437"))
    # A Mac writes an accent apart from its letter.
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def unzipped(archive: ZipFile, member: ZipInfo) -> Iterator[bytes]:
    """The bytes of one member of a zip file."""
    from zipfile import ZIP_DEFLATED, ZIP_STORED

    # zipfile unpacks the other methods without a limit on memory.
    if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise UnreadableFileError("files.locked_member")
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
        cause = str(error)[:100] or type(error).__name__
        raise UnreadableFileError("files.damaged_archive", error=cause) from None
