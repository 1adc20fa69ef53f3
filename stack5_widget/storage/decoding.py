"""Turns bytes into text, as a stream. Libraries say which encoding they have."""

import codecs
import json
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

UNDECODED = "\udcff"  # stands for bytes that are no text; no real text holds half a surrogate pair
HEAD = 4096  # bytes from which the kind of a file is told

_UTF_8, _WINDOWS = "utf_8", "cp1252"
_WINDOWS_CONSOLE = "cp850"
_LONGEST_LINE = 1_100_000  # bytes that are held back while a line has not ended
# What comes along with pasted or exported text: a terminal's colours, padding, and marks of no width.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\0\x1a\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_MARK_UNDECODED = "stack5_widget.mark"

codecs.register_error(_MARK_UNDECODED, lambda error: (UNDECODED, getattr(error, "end", 0)))


class Piece(NamedTuple):
    """Some of a file's text, and the encoding that it had: '' if none fits, None if it came as text."""

    text: str
    encoding: str | None = None
    is_guess: bool = False  # it was not UTF-8, and nobody has said what it is


def decode(data: bytes) -> str:
    """The text of a whole file. Bytes that fit no encoding become UNDECODED."""
    return "".join(piece.text for piece in decode_stream([data])).removeprefix("\ufeff")


def without_invisibles(text: str) -> str:
    """A text without the signs that nobody typed or can see."""
    return _INVISIBLE.sub("", text)


def decode_name(data: bytes) -> str:
    """The name of a zip's member: in UTF-8 if that fits, or else in the code page of Western Windows."""
    return _piece(data, _WINDOWS_CONSOLE).text


def decode_stream(
    chunks: Iterable[bytes], encoding: str | None = None, legacy: str | None = None
) -> Iterator[Piece]:
    """The text of a file in `encoding`, or else in UTF-8, UTF-16, UTF-32 or a code page.

    That is `legacy`, or else Windows-1252. The first chunk must hold the file's HEAD.
    """
    chunks = iter(chunks)
    head = next(chunks, b"")
    chunks = chain([head], chunks)
    if not encoding or codecs.lookup(encoding).name == "utf-16":  # that name leaves the byte order open
        encoding = _wide_encoding(head) or encoding
    if encoding:
        yield from (Piece(text, encoding) for text in codecs.iterdecode(chunks, encoding, _MARK_UNDECODED))
        return
    for block in _whole_lines(chunks):
        whole = _piece(block, legacy)
        if whole.encoding == _UTF_8:
            yield whole
        else:
            # One file can hold both: release 1.0 added its UTF-8 lines to files in Windows-1252.
            for line in block.splitlines(keepends=True):
                yield _piece(line.removeprefix(codecs.BOM_UTF8), legacy)


def _wide_encoding(head: bytes) -> str:
    """The form of UTF-16 or UTF-32 that a file's first bytes show, or ''."""
    # charset_normalizer weighs the whole text, and reads UTF-8 with some UTF-16 after it as Chinese.
    encoding = json.detect_encoding(head)
    if encoding.endswith(("-le", "-be")):
        # No byte-order mark. The second letter must agree, since many binary files start with a zero.
        letter_size = len(" ".encode(encoding))
        return encoding if json.detect_encoding(head[letter_size:]) == encoding else ""
    return encoding if encoding in ("utf-16", "utf-32") else ""


def _piece(data: bytes, legacy: str | None) -> Piece:
    encoding = _UTF_8 if data.isascii() else _encoding_of(data, legacy or _WINDOWS)
    text = data.decode(encoding or _UTF_8, _MARK_UNDECODED)
    return Piece(text, encoding, is_guess=encoding == _WINDOWS and not legacy)


def _encoding_of(data: bytes, code_page: str) -> str:
    """UTF-8 if it fits, else `code_page` if that does, else ''."""
    from charset_normalizer import from_bytes

    # No threshold: moves and names look too little like prose for it.
    matches = from_bytes(
        data, steps=1, threshold=math.inf, cp_isolation=[_UTF_8, code_page], preemptive_behaviour=False
    )
    fitting = [match.encoding for match in matches]
    # We write UTF-8, and that must come back the same even where another reading looks likelier.
    return _UTF_8 if _UTF_8 in fitting else next(iter(fitting), "")


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, cut only at line ends, so that no letter is cut in two."""
    rest = b""
    for chunk in chunks:
        data = rest + chunk
        end = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
        if len(data) - end > _LONGEST_LINE:
            end = len(data)
        yield data[:end]
        rest = data[end:]
    yield rest
