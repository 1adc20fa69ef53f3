"""Reads whole files of games: finds the reader for each text or sheet, and places what goes wrong."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Callable, Iterator
from typing import Literal, TypeAlias, TypeVar
from warnings import warn

from ..records.errors import RecordError, RecordWarning, Unreadable
from ..records.game import Game
from ..records.lines import Lines
from ..records.places import note_place
from ..records.reader import read_record, record_ahead
from ..records.tags import FORMAT, tag_text
from ..storage.errors import FileTooLargeError, ForeignFileError, UnreadableFileError
from ..storage.files import is_file, real_path
from ..storage.folders import ROOM_FOLDER
from ..storage.intake import Files, Intake, Opener, Part
from ..storage.kinds import own_kind
from ..text.errors import Message, UserError
from .prose import LOOK_AHEAD, may_be_record
from .result_tags import result_kind
from .source_lines import lines_of
from .tables.finding import find_table
from .twins import StandIn, Twins
from .typed_reader import TypedReader
from .typed_tags import starts_tag

T = TypeVar("T", bound=StandIn)
Warn: TypeAlias = Callable[[RecordWarning], object]

_OUR_FIRST_LINE = tag_text("Format", str(FORMAT), special=True)
# These may quote games, or hold copies of those beside them.
_NO_GAMES = re.compile(r"(?:.*[/\\])?(?:readme|liesmich|licen[cs]e)(?:\.\w+)?|.*(?:\.py|~)", re.I | re.S)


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
    on_warning: Warn | None,
    fast_reader: Callable[[Lines], T | None],
    opener: Opener = Intake.opener,
) -> Iterator[Game | T]:
    """Read as `read_games` does, but let `fast_reader` take a record's next game and give a stand-in."""
    if on_error not in ("raise", "skip"):
        raise ValueError(f"on_error must be 'raise' or 'skip', not {on_error!r}.")
    if encoding is not None:
        _check_encoding(encoding)
    files = file if isinstance(file, list | tuple) else [file]
    for each in files:
        if isinstance(each, str) and "\n" in each:
            raise ValueError("This looks like a record's text, not a file's name. Use parse_game(text).")
    intake = Intake(lambda part: not _NO_GAMES.fullmatch(part.name), encoding, opener)
    # Each of a list's files is read as asked, so only files within one folder or archive can be twins.
    sources = [(intake.parts([each]), Twins()) for each in files]
    readers = (
        _PartReader(part, encoding, on_error == "skip", on_warning or _warn, twins)
        for parts, twins in sources
        for part in parts
        if not _belongs_to_room(part)
    )
    return (game for reader in readers for game in reader.games(fast_reader))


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
        raise RecordError(Message("records.no_game"))
    if len(games) > 1:
        raise RecordError(Message("records.many_games", count=len(games)))
    return games[0]


def _belongs_to_room(part: Part) -> bool:
    """Whether this is a tournament, an assignment or a hand-in that a live room keeps beside its games."""
    folders = part.path.parents[:2] if part.path and part.among_others and own_kind(part.head) else ()
    return any((folder / ROOM_FOLDER).is_dir() for folder in folders)


def _check_encoding(encoding: str) -> None:
    try:
        "".encode(codecs.lookup(encoding).name)
    except LookupError:
        raise ValueError(f"{encoding!r} is not an encoding. Try 'utf-8', 'cp1252' or 'cp850'.") from None


def _warn(warning: RecordWarning) -> None:
    warn(warning, stacklevel=3)


def _read_strictly(lines: Lines) -> Game | None:
    """Take the next game if it is in our own form. Otherwise leave its lines, and give None.

    The lenient reader then has the word, since it may make sense of the game, or say better what is wrong.
    """
    first = lines.peek()
    if not first or first.start or first.text != _OUR_FIRST_LINE:
        return None
    try:
        record = record_ahead(lines)
    except (Unreadable, UnreadableFileError) as error:
        lines.postpone(error)  # a bad move above the damage is to be named first
        return None
    if not record or (record.following and not starts_tag(record.following)):
        return None
    try:
        game = read_record(record)
    except RecordError:
        return None
    lines.drop(record.length)
    return game


def _needs_weighing(lines: Lines) -> bool:
    """Whether the next game is not ours, and has a tag like Winner, which a fast reader would not weigh."""
    first = lines.peek()
    if not first or first.text == _OUR_FIRST_LINE:
        return False
    for line in lines.ahead(LOOK_AHEAD):
        if not line.text.startswith("["):
            break
        name = line.text[1:].partition(' "')[0]
        if name != "Result" and result_kind(name):
            return True
    return False


class _PartReader:
    """Reads the games of one text or sheet, and gives its errors and warnings their file and game."""

    def __init__(self, part: Part, encoding: str | None, skips: bool, on_warning: Warn, twins: Twins) -> None:
        self._part = part
        self._encoding = encoding
        self._twins = twins
        self._has_repeats = False
        # Of an open file only the name is known.
        is_on_disk = part.path or (not part.among_others and is_file(part.name))
        self._path = real_path(part.path or part.name) if is_on_disk else None
        self._skips = skips
        self._on_warning = on_warning
        self._warnings: list[RecordWarning] = []
        self._lines = Lines(lines_of(part, encoding, self._warnings), self._warnings)
        self._number = 1  # of the game being read
        # Nobody asked for this file by name, and its name does not promise games.
        self._may_be_other = part.among_others and not part.name.lower().endswith((".s5", ".s5.gz"))

    def games(self, fast_reader: Callable[[Lines], T | None]) -> Iterator[Game | T]:
        """The games, as far as they can be read."""
        try:
            yield from self._read(fast_reader)
        except RecordError as error:
            self._give_up(error, error)
        except UnreadableFileError as error:
            self._give_up(RecordError(error.message, self._lines.last.number), error)

    def _read(self, fast_reader: Callable[[Lines], T | None]) -> Iterator[Game | T]:
        lines = self._lines
        if self._part.is_unwanted:
            raise ForeignFileError("records.not_games")
        table = find_table(lines)
        if not table and self._may_be_other and not may_be_record(lines):
            raise ForeignFileError("records.not_games")
        reader = table or TypedReader(lines)
        is_text = self._part.pieces is not None
        while reader.has_more():
            try:
                game: Game | T | None = None
                if isinstance(reader, TypedReader) and reader.is_between_games and is_text:
                    game = None if _needs_weighing(lines) else fast_reader(lines) or _read_strictly(lines)
                game = game or reader.read()
            except RecordError as error:
                if not self._skips or isinstance(error, Unreadable):
                    raise
                reader.skip()
                skipped = Message("records.skipped", cause=error.message, line=lines.last.number)
                self._warnings.append(RecordWarning(skipped, error.line, error.column))
                game = None
            if self._warnings:
                self._warn_of_lines_so_far()
            if game and not self._is_repeat(game):
                if self._path and isinstance(game, Game):
                    note_place(game, self._path, self._number - 1, self._encoding)
                yield game
            self._number += 1
        self._warn_of_lines_so_far()

    def _is_repeat(self, game: Game | StandIn) -> bool:
        """Whether a file of the same name but for its ending has given this game. Warns of the first."""
        if not self._part.among_others:
            return False
        self._twins.start(self._part.name)
        if not self._twins.is_repeat(game):
            return False
        if not self._has_repeats:
            self._has_repeats = True
            warning = RecordWarning(Message("records.twins", twin=self._twins.twin), self._lines.last.number)
            self._on_warning(RecordWarning(warning.message, *self._place(warning)))
        return True

    def _warn_of_lines_so_far(self) -> None:
        """Give the warnings that are due. The others wait, since decoding runs ahead into later games."""
        last = self._lines.last.number
        due = [warning for warning in self._warnings if warning.line <= last]
        self._warnings[:] = [warning for warning in self._warnings if warning.line > last]
        for warning in due:
            self._on_warning(RecordWarning(warning.message, *self._place(warning)))

    def _give_up(self, error: RecordError, cause: UserError) -> None:
        """Pass over the rest of the part with a warning, where that is allowed. Otherwise raise."""
        place = self._place(error)
        if self._may_be_other and isinstance(cause, ForeignFileError):
            self._on_warning(RecordWarning(Message("records.passed_over", cause=error.message), *place))
        elif self._skips and self._part.among_others and not isinstance(cause, FileTooLargeError):
            self._on_warning(RecordWarning(Message("records.skipped_file", cause=error.message), *place))
        elif self._follows_a_guess(error):
            raise RecordError(Message("records.after_guess", cause=error.message), *place) from None
        else:
            raise RecordError(error.message, *place) from None

    def _follows_a_guess(self, error: RecordError) -> bool:
        """Whether the error may come from a wrong guess at the encoding."""
        earlier = (warning for warning in self._warnings if warning.line <= error.line)
        return any(warning.message.key == "records.windows_1252" for warning in earlier)

    def _place(self, error: RecordError | RecordWarning) -> tuple[int, int, str, int, str]:
        """The line, column, file, game and sheet, as errors and warnings take them."""
        return error.line, error.column, self._part.name, self._number, self._part.sheet
