"""The one way in for files: from a path, folder, archive, mail or open file to named texts and sheets.

Records, class lists, hand-ins and JSON files all come through here, and so share the limits.
"""

from __future__ import annotations

import io
import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeAlias

from .archives import CHUNK, Allowance, gunzipped, member_name, opened_zip, unzipped
from .decoding import HEAD, UNDECODED, Piece, decode_stream
from .errors import FileTooLargeError, NoJsonError, UnreadableFileError
from .files import File, name_of
from .folders import files_in, is_litter, natural
from .kinds import packed_kind

if TYPE_CHECKING:
    from .mails import Mail
    from .workbooks import Rows

Files: TypeAlias = File | list[File] | list[str] | list[Path] | tuple[File, ...]
Opener: TypeAlias = Callable[[Path], IO[bytes]]

MOST_TEXT = 50_000_000  # characters of a file that is read whole
_MOST_NESTED = 3
_GZIP, _ZIP, _OFFICE = b"\x1f\x8b", (b"PK\x03\x04", b"PK\x05\x06"), b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Part:
    """One text or sheet that was found. It has `pieces`, `rows` or an `error`, unless it `is_unwanted`."""

    name: str
    among_others: bool = False  # in a folder, an archive or a workbook, and not asked for by name
    path: Path | None = None  # if it is a file of its own on disk
    head: bytes = b""  # the first bytes of a text, which tell what kind of file it is
    pieces: Iterator[Piece] | None = None
    mail: str = ""  # the name of the mail whose text or attachment it is
    sheet: str = ""
    rows: Rows | None = None
    error: UnreadableFileError | None = None
    is_unwanted: bool = False

    def text(self, most: int = MOST_TEXT) -> str:
        """The whole text, or '' for a sheet. Raises UnreadableFileError, also past `most` characters."""
        if self.error:
            raise self.error
        texts, size = [], 0
        for piece in self.pieces or ():
            texts.append(piece.text)
            size += len(piece.text)
            if size > most:
                raise FileTooLargeError("files.past_limit", megabytes=most // 10**6)
        return "".join(texts).lstrip("\ufeff")


@dataclass(frozen=True)
class Intake:
    """How files are taken in.

    `is_wanted` is asked of each file in a folder or an archive, before that is opened. `encoding` overrules
    what the bytes say. `opener` opens each file on disk.
    """

    is_wanted: Callable[[Part], bool] = lambda part: True
    encoding: str | None = None
    opener: Opener = lambda path: path.open("rb")

    def parts(self, source: Files) -> Iterator[Part]:
        """The texts and sheets in a file, a folder or a list of those. Read each before asking for the next.

        A missing file raises at once. A damaged one becomes a part, so that those after it can be read.
        """
        files = source if isinstance(source, list | tuple) else [source]
        return chain.from_iterable([self._start(file) for file in files])

    def _start(self, file: File) -> Iterator[Part]:
        """Check `file` now, and open it only when its first part is asked for."""
        if not isinstance(file, str | os.PathLike):
            if not hasattr(file, "read"):
                raise TypeError(f"Give a path or an open file to read, or a list of them, not {file!r:.60}.")
            name = getattr(file, "name", "")
            return self._guarded(Part(name if isinstance(name, str) else ""), partial(self._in_stream, file))
        path = Path(file).expanduser().absolute()
        if file == "" or not path.exists():
            raise FileNotFoundError(f"There is no file {path if file else repr(file)}.")
        if path.is_dir():
            return self._in_folder(path, os.fspath(file))
        return self._guarded(Part(os.fspath(file), path=path), partial(self._in_file, path))

    def _guarded(self, part: Part, inside: Callable[[Part], Iterator[Part]]) -> Iterator[Part]:
        """The parts `inside` a file, or the file itself if it is unwanted or unreadable."""
        if part.among_others and not self.is_wanted(part):
            yield replace(part, is_unwanted=True)
            return
        try:
            yield from inside(part)
        except UnreadableFileError as error:
            yield replace(part, error=error)

    def _in_folder(self, folder: Path, name: str) -> Iterator[Part]:
        for path in files_in(folder):
            part = Part(os.path.join(name, path.relative_to(folder)), among_others=True, path=path)
            yield from self._guarded(part, partial(self._in_file, path))

    def _in_file(self, path: Path, part: Part) -> Iterator[Part]:
        with self.opener(path) as stream:
            yield from self._in_stream(stream, part)

    def _in_stream(self, stream: IO[Any], part: Part) -> Iterator[Part]:
        legacy = None
        if _is_unread_text_file(stream):
            # On Windows nobody need have chosen its encoding, so that is only the second choice after UTF-8.
            legacy = stream.encoding  # type: ignore[attr-defined]
            stream = stream.buffer  # type: ignore[attr-defined]
        yield from self._in_chunks(_chunks_of(stream), Allowance(_size_of(stream)), 0, part, legacy)

    def _in_chunks(
        self, chunks: Iterator[Any], allowance: Allowance, depth: int, part: Part, legacy: str | None = None
    ) -> Iterator[Part]:
        """The parts in one file's content. `depth` counts the archives around it."""
        head = _head_of(chunks)
        chunks = chain([head], chunks)
        if isinstance(head, str):
            pieces = (Piece(text) for text in chunks)
            yield replace(part, head=head[:HEAD].encode(errors="replace"), pieces=pieces)
        elif head.startswith((_GZIP, *_ZIP, _OFFICE)) or part.name.lower().endswith(".eml"):
            if depth == _MOST_NESTED:
                raise UnreadableFileError("files.nested_archives", limit=_MOST_NESTED)
            yield from self._unpacked(
                head, chunks if depth else allowance.earning(chunks), allowance, depth, part
            )
        else:
            yield replace(part, head=head[:HEAD], pieces=decode_stream(chunks, self.encoding, legacy))

    def _unpacked(
        self, head: bytes, chunks: Iterator[bytes], allowance: Allowance, depth: int, part: Part
    ) -> Iterator[Part]:
        if head.startswith(_GZIP):
            yield from self._in_chunks(gunzipped(chunks, allowance), allowance, depth + 1, part)
            return
        is_workbook = head.startswith(_OFFICE) and not part.name.lower().endswith(".msg")
        if is_workbook or head.startswith(_ZIP):
            with _seekable(chunks) as file:
                yield from (
                    _in_workbook(file, part) if is_workbook else self._in_zip(file, allowance, depth, part)
                )
        else:
            from .mails import read_mail

            yield from self._in_mail(read_mail(_whole(chunks)), allowance, depth, part)

    def _in_mail(self, mail: Mail, allowance: Allowance, depth: int, part: Part) -> Iterator[Part]:
        """A mail's own text, and then what is attached to it, forwarded mails too."""
        if mail.text.strip() or not mail.attached:
            among_others = part.among_others or bool(mail.attached)
            yield replace(part, among_others=among_others, mail=part.name, pieces=iter([Piece(mail.text)]))
        for name, content in mail.attached:
            if isinstance(content, bytes):
                inside = partial(self._in_chunks, iter([content]), allowance, depth + 1)
            else:
                inside = partial(self._in_mail, content, allowance, depth)
            yield from self._guarded(Part(f"{part.name}/{name}", among_others=True, mail=part.name), inside)

    def _in_zip(self, file: IO[bytes], allowance: Allowance, depth: int, part: Part) -> Iterator[Part]:
        """The members of a zip file, unless it is a workbook or a document that is packed as one."""
        with opened_zip(file, allowance) as archive:
            names, mimetype = archive.namelist(), b""
            if "mimetype" in names:
                mimetype = next(unzipped(archive, archive.getinfo("mimetype")), b"")
            if b"opendocument.spreadsheet" in mimetype or {"xl/workbook.xml", "xl/workbook.bin"} & set(names):
                yield from _in_workbook(file, part)
                return
            document = packed_kind(names, mimetype)
            if document:
                raise document
            members = [(member_name(member), member) for member in archive.infolist()]
            for path, member in sorted(members, key=lambda named: natural(named[0])):
                if path.endswith("/") or is_litter(path):
                    continue
                name = f"{part.name}/{path}" if part.name else path
                inside = partial(self._in_chunks, unzipped(archive, member), allowance, depth + 1)
                yield from self._guarded(Part(name, among_others=True, mail=part.mail), inside)


def read_json(file: File, kind: str, most: int = MOST_TEXT) -> object:
    """The data in a JSON file of at most `most` characters. Raises NoJsonError."""
    if not (isinstance(file, str | os.PathLike) or hasattr(file, "read")):
        raise TypeError(f"Give the path of the {kind}, or an open file, not {file!r:.60}.")
    try:
        text = _only_text(file, most)
    except UnreadableFileError as error:
        raise NoJsonError(name_of(file), kind, str(error).rstrip(".")) from None
    return parse_json(text, name_of(file), kind)


def parse_json(text: str, name: str, kind: str) -> object:
    """The data in the text of the JSON file `name`. Raises NoJsonError."""
    if UNDECODED in text:
        cause = "it is not text"
    else:
        try:
            return json.loads(without_fence(text))
        except json.JSONDecodeError as error:
            cause = f"line {error.lineno} is not JSON ({error.msg})" if text.strip() else "it is empty"
        except ValueError:
            cause = "it holds a number of thousands of digits"
        except RecursionError:
            cause = "it is nested too deeply"
    raise NoJsonError(name, kind, cause)


def without_fence(text: str) -> str:
    """A text without the code fence that a chat has put around it. Its lines keep their numbers."""
    inner = text.strip()
    if not (inner.startswith("```") and inner.endswith("\n```")):
        return text
    return inner[inner.index("\n") :].removesuffix("```")


def _only_text(file: File, most: int) -> str:
    """The text of a file that is not a folder, an archive of several or a workbook."""
    if isinstance(file, str | os.PathLike) and Path(file).expanduser().is_dir():
        raise IsADirectoryError(f"{file} is a folder. Name one file.")
    for part in Intake().parts(file):
        if not part.among_others and part.rows is None:
            return part.text(most)
        break
    return UNDECODED


def _is_unread_text_file(stream: IO[Any]) -> bool:
    """Whether this is a file open in text mode, in a legacy encoding, with all its bytes still to be had."""
    if isinstance(stream, io.TextIOWrapper) and not stream.encoding.lower().startswith("utf"):
        with suppress(io.UnsupportedOperation):
            stream.reconfigure(errors=stream.errors)  # refused once text has been read ahead
            return True
    return False


def _size_of(stream: IO[Any]) -> int:
    """The size of the file on disk behind a stream, or 0 if there is none."""
    with suppress(AttributeError, OSError):
        return os.fstat(stream.fileno()).st_size
    return 0


def _chunks_of(stream: IO[Any]) -> Iterator[Any]:
    try:
        yield from iter(lambda: stream.read(CHUNK) or None, None)
    except UnicodeError as error:  # from a file that was opened in text mode
        raise UnreadableFileError("files.undecodable", error=str(error)) from None


def _head_of(chunks: Iterator[Any]) -> Any:
    """Take enough to tell the kind of file by, even from a pipe that gives a few bytes at a time."""
    head = next(chunks, b"")
    while len(head) < HEAD and (more := next(chunks, None)) is not None:
        head += more
    return head


def _in_workbook(file: IO[bytes], part: Part) -> Iterator[Part]:
    from .workbooks import opened_workbook

    with opened_workbook(file) as (count, sheets):
        for name, rows in sheets:
            yield replace(part, among_others=part.among_others or count > 1, sheet=name, rows=rows)


@contextmanager
def _seekable(chunks: Iterable[bytes]) -> Iterator[IO[bytes]]:
    """A temporary copy, since a zip's list of members is at its end, and the file may be written anew."""
    import tempfile

    with tempfile.TemporaryFile() as file:
        file.writelines(chunks)
        file.seek(0)
        yield file


def _whole(chunks: Iterable[bytes]) -> bytes:
    """All the bytes of a file that cannot be read as a stream. Raises FileTooLargeError."""
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > MOST_TEXT:
            raise FileTooLargeError("files.past_limit", megabytes=MOST_TEXT // 10**6)
    return bytes(data)
