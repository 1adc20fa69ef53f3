"""Reading and writing whole files of games."""

from __future__ import annotations

import codecs
import io
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO, Any, Literal, TypeAlias

from ..rules import Position
from ..runtime.files import File, suffix_of, write_atomically
from .errors import Fault, RecordError, RecordWarning, Unreadable, Words
from .game import Game
from .notation.reader import RecordReader
from .notation.writer import record_text, within_limit
from .sources.decoding import Decoder
from .sources.lines import Lines
from .tables.reader import find_table
from .tables.writer import table_chunks

Source: TypeAlias = Game | Position | File | Iterable[Game]
SEPARATORS = {".csv": ",", ".tsv": "\t"}
_NOT_OURS = (".xlsx", ".xls", ".ods", ".docx", ".pdf", ".png", ".gif", ".html", ".ipynb", ".gz", ".zip")


def read_games(
    file: File,
    *,
    encoding: str | None = None,
    on_error: Literal["raise", "skip"] = "raise",
    on_warning: Callable[[RecordWarning], object] | None = None,
) -> Iterator[Game]:
    """The games in a record or a table, one at a time, with every move checked.

    The content decides the kind of file and its encoding, unless `encoding` is given. A bad game raises
    RecordError; with `on_error="skip"` it gives a RecordWarning, and reading goes on with the next. A file
    that is not text raises either way. Whatever else the reader has to guess at is a RecordWarning too.
    `on_warning` takes those in place of Python's warnings, which cannot be caught safely on a thread.
    """
    if on_error not in ("raise", "skip"):
        raise ValueError(f"on_error must be 'raise' or 'skip', not {on_error!r}.")
    if encoding is not None:
        _check_encoding(encoding)
    if isinstance(file, str | os.PathLike):
        path = _existing(file)
        return _games(lambda: path.open("rb"), os.fspath(file), encoding, on_error == "skip", on_warning)
    if not hasattr(file, "read"):
        raise TypeError(f"Give a path or an open file to read, not {file!r:.60}.")
    name = getattr(file, "name", "")
    return _games(
        lambda: nullcontext(file),
        name if isinstance(name, str) else "",
        encoding,
        on_error == "skip",
        on_warning,
    )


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


def write_games(file: File, games: Game | Iterable[Game]) -> None:
    """Write a record, or a table if the name ends in .csv or .tsv.

    A file at a path is replaced only once the new one is whole, so `games` may come from that very file.
    Raises ValueError for a game that could not be read again.
    """
    suffix = check_suffix(file)
    if isinstance(games, str | os.PathLike):
        raise TypeError(f"write_games takes the file first and then the games, not {games!r:.60}.")
    each = as_games(games)
    if suffix in SEPARATORS:
        write_atomically(file, table_chunks(each, SEPARATORS[suffix]))
    else:
        write_atomically(
            file, (b"\n" * (n > 1) + within_limit(record_text(g), n) for n, g in enumerate(each, 1))
        )


def check_suffix(file: File) -> str:
    """The name's ending, unless it promises a kind of file that a record is not."""
    suffix = suffix_of(file)
    if suffix in _NOT_OURS:
        raise ValueError(f"Games are saved as .s5, .csv or .tsv, not as {suffix}.")
    return suffix


def as_games(source: Source) -> Iterator[Game]:
    """The games in a file or an iterable; a game on its own; or the game that leads to a position."""
    if isinstance(source, Game | Position):
        return iter([_as_game(source)])
    if isinstance(source, str | os.PathLike) or hasattr(source, "read"):
        return read_games(source)  # type: ignore[arg-type]
    if not isinstance(source, Iterable):
        raise TypeError(f"Give a game, several games or a file of games, not {source!r:.60}.")
    return map(_as_game, source)


def _as_game(item: object) -> Game:
    if isinstance(item, Position):
        return Game(item.rules, item.moves)
    if not isinstance(item, Game):
        raise TypeError(f"{item!r:.60} is not a Game.")
    return item


def _check_encoding(encoding: str) -> None:
    try:
        "".encode(codecs.lookup(encoding).name)
    except LookupError:
        raise ValueError(f"{encoding!r} is not an encoding. Try 'utf-8', 'cp1252' or 'cp850'.") from None


def _existing(file: str | os.PathLike[str]) -> Path:
    """Checked at once: the file itself is opened only when the first game is asked for."""
    if isinstance(file, str) and "\n" in file:
        raise ValueError("This looks like a record's text, not a file's name. Use parse_game(text).")
    path = Path(file).expanduser().absolute()
    if path.is_dir():
        raise IsADirectoryError(f"{file} is a folder. Name a file of games in it.")
    if not path.exists():
        raise FileNotFoundError(f"There is no file {path}.")
    return path


def _games(
    opened: Callable[[], AbstractContextManager[IO[Any]]],
    name: str,
    encoding: str | None,
    skip: bool,
    on_warning: Callable[[RecordWarning], object] | None,
) -> Iterator[Game]:
    doubts: list[Fault] = []
    number = 1
    with opened() as stream:
        lines = Lines(Decoder(stream, encoding, doubts), doubts)
        try:
            reader = find_table(lines) or RecordReader(lines)
            while reader.has_more():
                try:
                    game = reader.read()
                except Fault as fault:
                    if not skip or isinstance(fault, Unreadable):
                        raise
                    reader.skip()
                    cause = Words("skipped", cause=fault.cause, line=lines.last.number)
                    doubts.append(Fault(cause, fault.line, fault.column))
                    game = None
                for doubt in _due(doubts, lines):
                    warning = RecordWarning(doubt.cause, name, number, doubt.line, doubt.column)
                    if on_warning:
                        on_warning(warning)
                    else:
                        warnings.warn(warning, stacklevel=2)
                if game:
                    yield game
                number += 1
        except Fault as fault:
            guessed = any(doubt.cause.key == "windows_1252" and doubt.line <= fault.line for doubt in doubts)
            cause = Words("after_guess", cause=fault.cause) if guessed else fault.cause
            raise RecordError(cause, name, number, fault.line, fault.column) from None


def _due(doubts: list[Fault], lines: Lines) -> list[Fault]:
    """Take out the doubts about lines read so far. The decoder runs ahead, into later games."""
    due = [doubt for doubt in doubts if doubt.line <= lines.last.number]
    doubts[:] = [doubt for doubt in doubts if doubt.line > lines.last.number]
    return due
