"""Cuts a text or a sheet into the numbered lines that the readers take, in flat memory."""

import re
from collections.abc import Iterator
from itertools import chain, compress, count, repeat
from operator import not_

from ..records.errors import MAX_BYTES, RecordError, RecordWarning, Unreadable
from ..records.lines import TextLine
from ..storage.decoding import UNDECODED, Piece
from ..storage.intake import Part
from ..storage.kinds import binary_kind, known_kind
from ..text import CODE_FENCE
from ..text.errors import Message
from .spelling import ANY_MOVE, plain

_ENDLESS = 50 * MAX_BYTES  # where we stop looking for the end of a line that is too long
_KEPT = 200  # characters of a bad line
_NEEDS_MENDING = re.compile(f"[\ufeff{UNDECODED}]")
_NOT_ASCII = re.compile(r"[^\0-\x7f]")


def lines_of(part: Part, encoding: str | None, warnings: list[RecordWarning]) -> Iterator[TextLine]:
    """The lines of `part` that are not blank. Raises UnreadableFileError if it is no text or sheet.

    `encoding` is the one that the user named, if any. A guess at it is added to `warnings`.
    """
    if part.pieces is None:
        return _sheet_lines(part)
    return iter(_TextLines(part, encoding, warnings))


class _TextLines:
    """Cuts a text into lines, many at a time, so that no Python runs for each of a million sound ones."""

    def __init__(self, part: Part, encoding: str | None, warnings: list[RecordWarning]) -> None:
        self._part = part
        self._named_encoding = encoding
        self._warnings = warnings
        self._piece = Piece("", "")  # the one being cut
        self._has_warned = False
        self._after_blank = False
        self._number = 0  # of the last line so far

    def __iter__(self) -> Iterator[TextLine]:
        return chain.from_iterable(map(self._lines, filter(None, self._batches())))

    def _lines(self, texts: list[str]) -> Iterator[TextLine]:
        """The next lines of the file, made from their `texts`. Blank ones and code fences are left out."""
        first = self._number + 1
        self._number += len(texts)
        errors = {} if all(map(str.isascii, texts)) else self._mend(texts, first)
        whole = "\n".join(texts)
        plain_texts = plain(whole).split("\n")
        sizes = list(map(len, f"{whole}\n".encode("utf-8", "replace").splitlines(keepends=True)))
        filled = list(map(bool, map(str.strip, plain_texts)))
        if "```" in whole:
            filled = [has and not CODE_FENCE.fullmatch(text) for has, text in zip(filled, texts, strict=True)]
        if max(sizes) > MAX_BYTES + 1:
            for number, size in enumerate(sizes, first):
                if size > MAX_BYTES + 1:
                    errors[number] = RecordError(Message("records.long_line"), number)
        for index in (number - first for number in errors):
            texts[index] = plain_texts[index] = _stand_in(plain_texts[index])
            sizes[index] = 0
            filled[index] = True
        gaps = [self._after_blank, *map(not_, filled)]
        self._after_blank = not filled[-1]
        line_errors = map(errors.get, count(first))
        rows = zip(count(first), texts, plain_texts, gaps, sizes, repeat(0), repeat(0), line_errors)
        return map(tuple.__new__, repeat(TextLine), compress(rows, filled))

    def _mend(self, texts: list[str], first: int) -> dict[int, RecordError]:
        """Take out byte-order marks, in place. Gives the errors of lines that are no text, by number."""
        errors = {}
        for index in compress(count(), map(_NEEDS_MENDING.search, texts)):
            texts[index] = texts[index].lstrip("\ufeff") or " "
            column = texts[index].find(UNDECODED) + 1
            if column and self._piece.encoding is not None:
                errors[first + index] = RecordError(self._undecodable(), first + index, column)
        return errors

    def _undecodable(self) -> Message:
        encoding = self._named_encoding or self._piece.encoding
        if encoding:
            return Message("records.wrong_encoding", encoding=encoding.replace("_", "-"))
        return Message("records.unknown_encoding")

    def _batches(self) -> Iterator[list[str]]:
        """The texts of the lines, with any line ends. Of an overlong line, only the start."""
        rest = ""
        dropped = 0  # characters of an overlong line whose start has been handed on already
        after_return = False
        for chunk in self._texts():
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
                dropped += len(rest)
                rest = ""
            if dropped > _ENDLESS:
                raise Unreadable(Message("records.endless_line"), self._number)
        if rest:
            yield [rest]

    def _texts(self) -> Iterator[str]:
        """The text of each piece, once its start has shown that the file is text."""
        foreign = known_kind(self._part.head)
        start = ""
        for piece in (piece for piece in self._part.pieces or () if piece.text):
            if len(start) < 512:
                start += piece.text[:512]
                foreign = foreign or binary_kind(start)
            if foreign:
                raise foreign
            self._piece = piece
            self._warn_of_guess(piece)
            yield piece.text

    def _warn_of_guess(self, piece: Piece) -> None:
        """Warn once, at the first line that was read as Windows-1252. Such a line is a piece of its own."""
        if self._has_warned or not piece.is_guess:
            return
        letter = _NOT_ASCII.search(piece.text)
        if letter:
            self._has_warned = True
            guess = Message("records.windows_1252")
            self._warnings.append(RecordWarning(guess, self._number + 1, letter.start() + 1))


def _sheet_lines(part: Part) -> Iterator[TextLine]:
    """A sheet's rows as lines with tabs, to be read as a saved table would be. Rows keep their numbers."""
    if part.error:
        raise part.error
    above = 0
    for number, cells in part.rows or ():
        text = "\t".join(map(_quoted, cells))
        size = len(text.encode(errors="replace"))
        plain_text = plain(text)
        if size > MAX_BYTES:
            error = RecordError(Message("records.long_line"), number)
            stand_in = _stand_in(plain_text)
            yield TextLine(number, stand_in, stand_in, number > above + 1, error=error)
        elif plain_text.strip():
            yield TextLine(number, text, plain_text, number > above + 1, size + 1)
        else:
            continue
        above = number


def _stand_in(text: str) -> str:
    """What is kept of a bad line. Its start may begin a game, which is then the one to blame."""
    start = text[:_KEPT].lstrip("\ufeff ")
    if start.startswith("["):
        return "[\0"
    return f"{start} \0" if ANY_MOVE.search(start) else "\0"


def _quoted(cell: str) -> str:
    """A cell in quotes only where it needs them, since a sheet may hold the lines of a record."""
    needs_quotes = "\t" in cell or cell.lstrip().startswith('"')
    return '"' + cell.replace('"', '""') + '"' if needs_quotes else cell
