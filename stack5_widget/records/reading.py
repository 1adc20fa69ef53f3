"""Reading whole files of games."""

from __future__ import annotations

import codecs
import io
import warnings
from collections.abc import Callable, Iterator
from typing import Literal, TypeVar

from .errors import Fault, RecordError, RecordWarning, Unreadable, Words
from .game import Game
from .notation.prose import may_be_record
from .notation.reader import RecordReader
from .sources.decoding import Decoder
from .sources.foreign import Foreign
from .sources.lines import Lines
from .sources.opening import Files, Opener, Part, open_bytes, parts_of
from .sources.packing import TooLarge
from .tables.finding import find_table

T = TypeVar("T")


def read_games(
    file: Files,
    *,
    encoding: str | None = None,
    on_error: Literal["raise", "skip"] = "raise",
    on_warning: Callable[[RecordWarning], object] | None = None,
) -> Iterator[Game]:
    """The games in a record, a table, a workbook, a gzip or zip archive, a folder or a list of those.

    They come one at a time, with every move checked. The content decides the kind of file and its encoding,
    unless `encoding` is given. A bad game raises RecordError; with `on_error="skip"` it gives a
    RecordWarning, and reading goes on with the next. A file that cannot be read at all raises either way,
    unless it is in a folder or an archive. Whatever else the reader has to guess at is a RecordWarning too.
    `on_warning` takes those in place of Python's warnings, which cannot be caught safely on a thread.
    """
    return scan(file, encoding, on_error, on_warning, lambda lines: None)


def scan(
    file: Files,
    encoding: str | None,
    on_error: str,
    on_warning: Callable[[RecordWarning], object] | None,
    shortcut: Callable[[Lines], T | None],
    opener: Opener = open_bytes,
) -> Iterator[Game | T]:
    """As `read_games`, but `shortcut` may take a record's next game from the lines, and give a stand-in."""
    if on_error not in ("raise", "skip"):
        raise ValueError(f"on_error must be 'raise' or 'skip', not {on_error!r}.")
    if encoding is not None:
        _check_encoding(encoding)
    return _games(parts_of(file, opener), encoding, on_error == "skip", on_warning or _warn, shortcut)


def parse_games(text: str) -> list[Game]:
    """The games in the text of a record or a table."""
    if not isinstance(text, str):
        raise TypeError(f"Give the record's text, not {text!r:.60}. For a file, use read_games.")
    return list(read_games(io.StringIO(text)))


def parse_game(text: str) -> Game:
    """The one game in `text`. Raises RecordError if it holds none, or several.

    >>> parse_game("E5 - F5, e4d4 0:1")
    <Game 2 plies, 0-1>
    """
    games = parse_games(text)
    if not games:
        raise RecordError(Words("no_game"))
    if len(games) > 1:
        raise RecordError(Words("many_games", count=len(games)))
    return games[0]


def _check_encoding(encoding: str) -> None:
    try:
        "".encode(codecs.lookup(encoding).name)
    except LookupError:
        raise ValueError(f"{encoding!r} is not an encoding. Try 'utf-8', 'cp1252' or 'cp850'.") from None


def _warn(warning: RecordWarning) -> None:
    warnings.warn(warning, stacklevel=3)


def _games(
    parts: Iterator[Part],
    encoding: str | None,
    skip: bool,
    warn: Callable[[RecordWarning], object],
    shortcut: Callable[[Lines], T | None],
) -> Iterator[Game | T]:
    for part in parts:
        doubts: list[Fault] = []
        number = 1
        lines = Lines(Decoder(part.stream, encoding, doubts) if part.stream else part.lines, doubts)
        try:
            if part.fault:
                raise part.fault
            table = find_table(lines)
            if not table and part.may_be_other and not may_be_record(lines):
                raise Foreign(Words("not_games"), 1)
            reader, is_text = table or RecordReader(lines), bool(part.stream)
            while reader.has_more():
                try:
                    game = (is_text and reader.is_between_games and shortcut(lines)) or reader.read()
                except Fault as fault:
                    if not skip or isinstance(fault, Unreadable):
                        raise
                    reader.skip()
                    cause = Words("skipped", cause=fault.cause, line=lines.last.number)
                    doubts.append(Fault(cause, fault.line, fault.column))
                    game = None
                if doubts:
                    for doubt in _due(doubts, lines):
                        warn(
                            RecordWarning(
                                doubt.cause, part.name, number, doubt.line, doubt.column, part.sheet
                            )
                        )
                if game:
                    yield game
                number += 1
        except Fault as fault:
            is_damage = fault.cause.key in ("cut_archive", "damaged_archive")  # met while reading ahead
            place = (
                part.name,
                number,
                lines.last.number if is_damage else fault.line,
                fault.column,
                part.sheet,
            )
            if part.may_be_other and (isinstance(fault, Foreign) or fault.cause.key == "foreign"):
                warn(RecordWarning(Words("passed_over", cause=fault.cause), *place))
            elif skip and part.among_others and not isinstance(fault, TooLarge):
                warn(RecordWarning(Words("skipped_file", cause=fault.cause), *place))
            else:
                raise RecordError(_with_guess(fault, doubts), *place) from None


def _with_guess(fault: Fault, doubts: list[Fault]) -> Words:
    guessed = any(doubt.cause.key == "windows_1252" and doubt.line <= fault.line for doubt in doubts)
    return Words("after_guess", cause=fault.cause) if guessed else fault.cause


def _due(doubts: list[Fault], lines: Lines) -> list[Fault]:
    """Take out the doubts about lines read so far. The decoder runs ahead, into later games."""
    due = [doubt for doubt in doubts if doubt.line <= lines.last.number]
    doubts[:] = [doubt for doubt in doubts if doubt.line > lines.last.number]
    return due
