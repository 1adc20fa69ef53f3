"""From files, folders, archives and workbooks to the texts and sheets in them, one at a time."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any, TypeAlias, cast

from ...runtime.files import File
from ..errors import Unreadable, Words
from .foreign import Foreign, packed_kind
from .lines import Line
from .packing import CHUNK, Allowance, gunzipped, opened_zip, unzipped
from .parts import is_litter, natural, paths_of

Files: TypeAlias = File | list[File] | list[str] | list[Path] | tuple[File, ...]
Opener: TypeAlias = Callable[[Path], IO[bytes]]

_MOST_NESTED = 3
_GZIP, _ZIP, _OFFICE = b"\x1f\x8b", (b"PK\x03\x04", b"PK\x05\x06"), b"\xd0\xcf\x11\xe0"
# These may quote games, or hold copies of those beside them.
_NO_GAMES = re.compile(
    r"(?:.*[/\\])?(?:readme|liesmich|licen[cs]e)(?:\.\w+)?|.*(?:\.py|\.bak\d*|~)", re.I | re.S
)


@dataclass(frozen=True)
class Part:
    """A text (`stream`), a sheet (`lines`), or the `fault` that keeps a file from being either."""

    name: str
    among_others: bool = False  # in a folder, an archive or a workbook, and not asked for by name
    sheet: str = ""
    stream: IO[Any] | None = None
    lines: Iterable[Line] = ()
    fault: Unreadable | None = None

    @property
    def may_be_other(self) -> bool:
        """Whether it is no error if this holds no games."""
        return self.among_others and not self.name.lower().endswith((".s5", ".s5.gz"))


def parts_of(source: Files, opener: Opener) -> Iterator[Part]:
    """Each must be read before the next is asked for. `source` is checked at once, and opened only then."""
    files = source if isinstance(source, list | tuple) else [source]
    return chain.from_iterable([_checked(file, opener) for file in files])


def open_bytes(path: Path) -> IO[bytes]:
    return path.open("rb")


def _checked(file: File, opener: Opener) -> Iterator[Part]:
    if not isinstance(file, str | os.PathLike):
        if not hasattr(file, "read"):
            raise TypeError(f"Give a path or an open file to read, or a list of them, not {file!r:.60}.")
        name = getattr(file, "name", "")
        return _guarded(Part(name if isinstance(name, str) else ""), partial(_in_stream, file))
    if isinstance(file, str) and "\n" in file:
        raise ValueError("This looks like a record's text, not a file's name. Use parse_game(text).")
    path = Path(file).expanduser().absolute()
    if file == "" or not path.exists():
        raise FileNotFoundError(f"There is no file {path if file else repr(file)}.")
    if path.is_dir():
        return _in_folder(path, os.fspath(file), opener)
    return _guarded(Part(os.fspath(file)), partial(_in_file, path, opener))


def _guarded(part: Part, inside: Callable[[Part], Iterator[Part]]) -> Iterator[Part]:
    """A fault becomes a part, so that the files after it can still be read."""
    try:
        if part.among_others and _NO_GAMES.fullmatch(part.name):
            raise Foreign(Words("not_games"), 1)
        yield from inside(part)
    except Unreadable as fault:
        yield replace(part, fault=fault)


def _in_folder(folder: Path, name: str, opener: Opener) -> Iterator[Part]:
    for path in paths_of(folder):
        part = Part(os.path.join(name, path.relative_to(folder)), True)
        yield from _guarded(part, partial(_in_file, path, opener))


def _in_file(path: Path, opener: Opener, part: Part) -> Iterator[Part]:
    with opener(path) as stream:
        yield from _in_stream(stream, part)


def _in_stream(stream: IO[Any], part: Part) -> Iterator[Part]:
    if getattr(stream, "encoding", None):
        yield replace(part, stream=stream)
    else:
        yield from _in_chunks(iter(lambda: stream.read(CHUNK) or None, None), Allowance(), 0, part)


def _in_chunks(chunks: Iterator[Any], allowance: Allowance, depth: int, part: Part) -> Iterator[Part]:
    head = next(chunks, b"")
    while len(head) < 4 and (more := next(chunks, None)) is not None:
        head += more
    chunks = chain([head], chunks)
    if isinstance(head, str) or not head.startswith((_GZIP, *_ZIP, _OFFICE)):
        yield replace(part, stream=cast(IO[Any], _Stream(chunks)))
        return
    if depth == _MOST_NESTED:
        raise Unreadable(Words("nested_archives", limit=_MOST_NESTED), 1)
    chunks = chunks if depth else allowance.earning(chunks)
    if head.startswith(_GZIP):
        yield from _in_chunks(gunzipped(chunks, allowance), allowance, depth + 1, part)
        return
    with _seekable(chunks) as file:
        yield from (
            _in_workbook(file, part) if head.startswith(_OFFICE) else _in_zip(file, allowance, depth, part)
        )


def _in_zip(file: IO[bytes], allowance: Allowance, depth: int, part: Part) -> Iterator[Part]:
    with opened_zip(file, allowance) as archive:
        names = archive.namelist()
        mimetype = next(unzipped(archive, archive.getinfo("mimetype")), b"") if "mimetype" in names else b""
        if b"opendocument.spreadsheet" in mimetype or {"xl/workbook.xml", "xl/workbook.bin"} & set(names):
            yield from _in_workbook(file, part)
            return
        if cause := packed_kind(names, mimetype):
            raise Foreign(cause, 1)
        for member in sorted(archive.infolist(), key=lambda member: natural(member.filename)):
            if not (member.filename.endswith(("/", "\\")) or is_litter(member.filename)):
                inner = Part(f"{part.name}/{member.filename}" if part.name else member.filename, True)
                yield from _guarded(
                    inner, partial(_in_chunks, unzipped(archive, member), allowance, depth + 1)
                )


def _in_workbook(file: IO[bytes], part: Part) -> Iterator[Part]:
    from .sheets import sheet_lines

    with sheet_lines(file) as (count, sheets):
        for name, lines in sheets:
            yield replace(part, among_others=part.among_others or count > 1, sheet=name, lines=lines)


@contextmanager
def _seekable(chunks: Iterable[bytes]) -> Iterator[IO[bytes]]:
    """A zip's list of members is at its end. A copy also stays the same while the file is written anew."""
    import tempfile

    with tempfile.TemporaryFile() as file:
        file.writelines(chunks)
        file.seek(0)
        yield file


class _Stream:
    """Gives a chunk at a time, whatever the size asked for."""

    def __init__(self, chunks: Iterator[Any]) -> None:
        self._chunks = filter(None, chunks)

    def read(self, size: int = -1) -> Any:
        return next(self._chunks, b"")
