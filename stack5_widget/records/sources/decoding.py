"""From an open file to numbered lines of text, in flat memory."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from itertools import chain, compress, count, repeat
from operator import not_
from typing import IO, Any

from ...runtime.files import unread_bytes
from ..errors import MAX_BYTES, Fault, Unreadable, Words
from .foreign import binary_kind, known_kind
from .lines import Line
from .spelling import plain

_CHUNK = 1 << 16
_ENDLESS = 50 * MAX_BYTES  # where we stop looking for the end of a line that is too long
_UNDECODED = re.compile("[\udc80-\udcff]")
_NEEDS_MENDING = re.compile("[\ufeff\udc80-\udcff]")
_FENCE = re.compile(r"```\w*\s*")  # comes along when a record is copied from a chat
_MARK_UNDECODED = "stack5_widget.mark"
_BYTE_ORDERS = {
    "utf-32-le": rb"\xff\xfe\0\0",
    "utf-32-be": rb"\0\0\xfe\xff",
    "utf-16-le": rb"\xff\xfe|(?:[^\0]\0){2}",
    "utf-16-be": rb"\xfe\xff|(?:\0[^\0]){2}",
}

# surrogateescape cannot do this for UTF-16, and 'replace' leaves a character that real text may hold.
codecs.register_error(_MARK_UNDECODED, lambda error: ("\udcff", getattr(error, "end", 0)))


class Decoder:
    """Iterates over a file's lines, leaving out blank ones. Raises Fault if the file is not text."""

    def __init__(self, stream: IO[Any], encoding: str | None, doubts: list[Fault]) -> None:
        raw = unread_bytes(stream)
        self._stream: IO[Any] = raw or stream
        self._legacy = getattr(stream, "encoding", None) if raw else None  # for lines that are not UTF-8
        self._encoding = encoding
        self._doubts = doubts
        self._from_bytes = self._warned = self._gap = False
        self._number = 0

    def __iter__(self) -> Iterator[Line]:
        return chain.from_iterable(map(self._lines, filter(None, self._batches())))

    def _lines(self, texts: list[str]) -> Iterator[Line]:
        """A large file has a million lines, so no Python runs for a sound one."""
        first, self._number = self._number + 1, self._number + len(texts)
        faults = {} if all(map(str.isascii, texts)) else self._mend(texts, first)
        whole = "\n".join(texts)
        simples = plain(whole).split("\n")
        sizes = list(map(len, f"{whole}\n".encode("utf-8", "replace").splitlines(keepends=True)))
        filled = list(map(bool, map(str.strip, simples)))
        if "```" in whole:
            filled = [has and not _FENCE.fullmatch(text) for has, text in zip(filled, texts, strict=True)]
        if max(sizes) > MAX_BYTES + 1:
            long = (number for number, size in enumerate(sizes, first) if size > MAX_BYTES + 1)
            faults = {number: Fault(Words("long_line"), number) for number in long} | faults
        for index in (number - first for number in faults):
            texts[index] = simples[index] = "[\0" if texts[index].lstrip("\ufeff ").startswith("[") else "\0"
            sizes[index], filled[index] = 0, True
        gaps, self._gap = [self._gap, *map(not_, filled)], not filled[-1]
        rows = zip(
            count(first), texts, simples, gaps, sizes, repeat(0), repeat(0), map(faults.get, count(first))
        )
        return map(tuple.__new__, repeat(Line), compress(rows, filled))

    def _mend(self, texts: list[str], first: int) -> dict[int, Fault]:
        """Mend the texts in place, and give the faults of those that cannot be, by line number."""
        faults = {}
        for index in compress(count(), map(_NEEDS_MENDING.search, texts)):
            try:
                if len(texts[index]) <= MAX_BYTES:
                    texts[index] = self._mended(texts[index], first + index)
            except Fault as fault:
                faults[first + index] = fault
        return faults

    def _mended(self, text: str, number: int) -> str:
        """Line by line, because a file may be UTF-8 for a long time and then go on in Windows-1252."""
        text = text.lstrip("\ufeff") or " "
        if not (self._from_bytes and (bad := _UNDECODED.search(text))):
            return text
        place = number, bad.start() + 1
        if self._encoding:
            raise Fault(Words("wrong_encoding", encoding=self._encoding), *place)
        try:
            text = text.encode("utf-8", "surrogateescape").decode(self._legacy or "cp1252")
        except UnicodeError:
            raise Fault(Words("unknown_encoding"), *place) from None
        if not (self._warned or self._legacy):
            self._warned = True
            self._doubts.append(Fault(Words("windows_1252"), *place))
        return text

    def _batches(self) -> Iterator[list[str]]:
        rest = ""
        dropped = 0  # characters of an overlong line whose start has been handed on already
        after_return = False
        for chunk in filter(None, self._chunks()):
            if after_return and chunk[0] == "\n":
                chunk = chunk[1:]
            after_return = chunk.endswith("\r")
            *texts, rest = (rest + chunk.replace("\r\n", "\n").replace("\r", "\n")).split("\n")
            if dropped and texts:
                del texts[0]
                dropped = 0
            yield texts
            if dropped or len(rest) > MAX_BYTES:
                if not dropped:
                    yield ["[" + rest if rest.isspace() else rest]
                dropped, rest = dropped + len(rest), ""
            if dropped > _ENDLESS:
                raise Unreadable(Words("endless_line"), self._number)
        if rest:
            yield [rest]

    def _chunks(self) -> Iterator[str]:
        try:
            head = self._head()
            sample = head.encode("utf-8", "replace") if isinstance(head, str) else head
            if cause := known_kind(sample):
                raise Unreadable(cause, 1)
            rest = iter(lambda: self._stream.read(_CHUNK) or None, None)
            chunks = chain([head], rest) if isinstance(head, str) else self._decoded(head, rest)
            first = next(chunks)
            if cause := binary_kind(first):
                raise Unreadable(cause, 1)
            yield first
            yield from chunks
        except UnicodeError as error:
            cause = Words("undecodable", error=str(error))
            raise Unreadable(cause, self._number + 1) from None

    def _head(self) -> str | bytes:
        """Enough to tell the kind of file by, even from a pipe that gives a few bytes at a time."""
        head: str | bytes = self._stream.read(_CHUNK) or b""
        while 0 < len(head) < 4096 and (more := self._stream.read(_CHUNK)):
            head += more
        return head

    def _decoded(self, head: bytes, rest: Iterator[bytes]) -> Iterator[str]:
        self._from_bytes = True
        if self._encoding is None or codecs.lookup(self._encoding).name == "utf-16":
            self._encoding = _wide_encoding(head) or self._encoding
        errors = _MARK_UNDECODED if self._encoding else "surrogateescape"
        decoder = codecs.getincrementaldecoder(self._encoding or "utf-8")(errors)
        for chunk in chain([head], rest):
            yield decoder.decode(chunk)
        yield decoder.decode(b"", True)


def _wide_encoding(head: bytes) -> str | None:
    for name, signature in _BYTE_ORDERS.items():
        if re.match(signature, head, re.DOTALL):
            return name
    return None
