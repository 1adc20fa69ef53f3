"""The games of some files, read as far as anybody has asked, and saved back without loss."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from itertools import chain, islice
from pathlib import Path
from threading import RLock
from time import monotonic
from typing import IO, Any
from warnings import warn
from weakref import finalize

from ..importing.reading import read_games, scan
from ..records import Game, RecordError, RecordWarning
from ..records.errors import OutOfStep
from ..records.identity import continues, game_id
from ..records.places import fingerprint
from ..rules import Side
from ..runtime.progress_bar import progress_bar
from ..runtime.scheduler import Steps
from ..storage.files import File
from ..storage.folders import paths_of
from ..storage.synced import StampedFile
from ..storage.workbooks import count_sheets
from ..text.errors import Message
from .overwriting import write_over
from .packed import FastReader, PackedGame, pack
from .stores import ALL, PackedStore

_GAMES_A_STEP = 100
_FEW_FILES = 20  # more are checked for changes only once a second, as are a folder's contents


class FileStore(PackedStore):
    """A store over whatever `read_games` takes. It notices when something else changes its files."""

    def __init__(
        self,
        source: Any,
        encoding: str | None = None,
        on_error: str = "raise",
        on_warning: Callable[[RecordWarning], object] | None = None,
        progress: bool = False,
    ) -> None:
        super().__init__()
        self._source = _absolute(source)
        self._encoding = encoding
        self._on_error = on_error
        self._on_warning = on_warning or (lambda warning: warn(warning, stacklevel=2))
        self._shows_progress = progress

        # The files, as they were when they were opened or last saved back.
        paths = paths_of(self._source)
        self._files = {path: StampedFile(path) for path in paths}
        self._checked_at = 0.0
        self._paths_by_target: dict[Path, list[Path]] = {}  # links may lead to one file twice
        for path in paths:
            self._paths_by_target.setdefault(path.resolve(), []).append(path)
        self.size = 0  # of all files, in bytes
        self._bytes_before: dict[Path, int] = {}
        for path, file in self._files.items():
            self._bytes_before[path] = self.size
            self.size += file.stamp[-1] if file.stamp else 0

        # How far the reading has come.
        self.is_complete = False
        self._reading_lock = RLock()
        self._open_file: tuple[Path, IO[bytes]] | None = None
        self._closing: finalize[[], FileStore] | None = None  # of that file, if the store dies half read
        self._warnings_given = 0
        self._skipped: Counter[Path | None] = Counter()  # how many games of each file
        self._twins: set[Path | None] = set()  # files of which some games were read from another
        self._numbers: dict[Path, range] = {}  # of each file's games
        self._unread: Iterator[PackedGame] | None = self._scan(source)

        # What has been saved.
        self._added: dict[Path, Sequence[Game]] = {}  # new games that were saved after a file's own
        self._rewritten: dict[Path, StampedFile] = {}  # as they were after we chose other games for them

        named = [Path(source)] if isinstance(source, str | os.PathLike) else list(self._files)[:3]
        self.name = ", ".join(path.name for path in named)

    def reading(self, count: int = ALL) -> Steps[None]:
        while len(self) < count and not self.is_complete:
            self._read_some(min(_GAMES_A_STEP, count - len(self)))
            yield None

    def read(self, count: int = ALL) -> None:
        if len(self) >= count or self.is_complete:
            return
        with progress_bar(self.name or "Games", 100, "%", self._shows_progress and count == ALL) as advance:
            shown = 0
            for _ in self.reading(count):
                percent = int(100 * self.share)
                advance(percent - shown)
                shown = percent

    def check(self) -> None:
        if monotonic() > self._checked_at + 1:
            self._check_now()
            self._checked_at = monotonic()
        elif len(self._files) <= _FEW_FILES:
            self._check_stamps()

    def numbers_in(self, file: File) -> range:
        path = self._own_path(file)
        if path is None:
            return range(0)
        self.read()
        return self._numbers.get(path, range(0))

    def has_twin(self, file: File) -> bool:
        path = self._own_path(file)
        if path is None:
            return False
        self.read()
        return path in self._twins

    def save(
        self,
        file: File,
        numbers: Sequence[int] | None,
        added: Sequence[Game] | None = None,
        instead: Mapping[int, Game] | None = None,
    ) -> None:
        """Save as any store does. Raises RecordError if `file` is its own, and holds what the store does not.

        That check, the write and taking the new stamp happen under one lock, so no writer can come between.
        The games can be saved elsewhere, whatever has become of their file.
        """
        path = self._own_path(file)
        if path is None:
            self._save_elsewhere(file, numbers, added or ())
            return
        self.read()
        if numbers is None:
            numbers = range(len(self))
        opened = self._files[path]
        goes_back = list(numbers) == list(self.numbers_in(file))
        may_undo_choice = (
            added is not None or not goes_back
        )  # a board or a list says what the file is to hold
        if goes_back and added is None:
            added = self._added.get(path)
        # Other games in the file leave the store out of step with it, so that write has a stamp of its own.
        # A single game cannot be saved back after it, since that would undo the choice.
        chosen = self._rewritten.setdefault(path, copy(opened))
        with (opened if goes_back else chosen).writing():
            if opened.is_overwritten and (chosen.is_overwritten or not may_undo_choice):
                raise OutOfStep(Message("records.changed", file=path.name), file=path.name)
            self._check_fully_read(path)
            super().save(file, numbers, added, instead)
            if goes_back:
                self._added[path] = added or ()

    def _save_elsewhere(self, file: File, numbers: Sequence[int] | None, added: Sequence[Game]) -> None:
        try:
            self.read(ALL if numbers is None else 0)
        except OutOfStep:
            games = chain(map(self.look_at, range(len(self))), self._unread_games(), added)
            write_over(file, games, [*self._held(), *added])
        else:
            super().save(file, numbers, added)

    def _unread_games(self) -> Iterator[Game]:
        """The games that the changed files hold by now, less those that were read before the change."""
        read = Counter(_identity(packed.unpack()) for packed in self._packed)
        try:
            games = read_games(
                self._source, encoding=self._encoding, on_error="skip", on_warning=self._on_warning
            )
            for number, game in enumerate(games):
                key = _identity(game)
                read[key] -= 1
                if read[key] < 0 and not (number < len(self) and _is_edit(game, self._packed[number])):
                    yield game
        except (OSError, RecordError):
            self._on_warning(
                RecordWarning(Message("records.rest_is_gone"), file=self.name, game=len(self) + 1)
            )

    def _own_path(self, file: File) -> Path | None:
        """The path by which the store knows `file`, if it is one of those that it reads."""
        if not isinstance(file, str | os.PathLike):
            return None
        target = Path(file).expanduser().resolve()
        paths = self._paths_by_target.get(target, [])
        if len(paths) > 1:
            raise OutOfStep(Message("records.opened_twice", file=target.name))
        return paths[0] if paths else None

    def _check_fully_read(self, path: Path) -> None:
        """Raise if replacing the file would lose games that were skipped, or a workbook's other sheets."""
        if self._skipped[path]:
            raise OutOfStep(Message("records.would_lose", file=path.name, count=self._skipped[path]))
        if path in self._twins:
            raise OutOfStep(Message("records.would_lose_twins", file=path.name))
        if count_sheets(path) > 1:
            raise OutOfStep(Message("records.would_lose_sheets", file=path.name))

    def _check_now(self) -> None:
        if set(paths_of(self._source)) != self._files.keys():
            raise self._changed()
        self._check_stamps()

    def _check_stamps(self) -> None:
        """Raise if somebody else has written one of the files. Our own choice of games does not count."""
        for path, file in self._files.items():
            if file.has_changed and self._rewritten.get(path, file).has_changed:
                raise self._changed()

    def _changed(self) -> OutOfStep:
        return OutOfStep(Message("records.changed", file=self.name), file=self.name)

    def _read_some(self, count: int) -> None:
        """Read up to `count` more games.

        An error or an interrupt ends the reader. The next one starts anew, and passes over what is here.
        """
        with self._reading_lock:
            if self.is_complete:
                return
            self.check()
            unread = self._unread or islice(self._scan(self._source), len(self), None)
            self._unread = None  # until this step has gone well
            wanted = len(self) + count
            try:
                self._packed.extend(islice(unread, count))
            except RecordError:
                self._check_now()  # a change of the file is the better explanation
                raise
            has_ended = len(self) < wanted
            if has_ended:
                self._check_now()
            else:
                self._update_share()
            self._unread = unread
            self.is_complete = has_ended

    def _update_share(self) -> None:
        if self._open_file and self.size:
            path, stream = self._open_file
            if not stream.closed and stream.seekable():
                self.share = (self._bytes_before.get(path, 0) + stream.tell()) / self.size

    def _scan(self, source: Any) -> Iterator[PackedGame]:
        """Start a reader at the first game. It notes which file each game is from, and repeats no warning."""
        warnings = 0
        games = 0
        current: Path | None = None
        first_of_current = 0

        def give_warning(warning: RecordWarning) -> None:
            nonlocal warnings
            warnings += 1
            if warnings > self._warnings_given:
                self._on_warning(warning)
                self._warnings_given = warnings
                self._skipped[current] += warning.skipped
                if warning.message.key == "records.twins":
                    self._twins.add(current)

        def open_file(path: Path) -> IO[bytes]:
            nonlocal current, first_of_current
            current = path
            first_of_current = games
            stream = path.open("rb")
            self._open_file = path, stream
            if self._closing:
                self._closing.detach()
            self._closing = finalize(self, stream.close)
            return stream

        def take(game: Game | PackedGame) -> PackedGame:
            nonlocal games
            games += 1
            # If our file is closed, the game is from an open file that the caller put in a list.
            if current and self._open_file and not self._open_file[1].closed:
                self._numbers[current] = range(first_of_current, games)
            return pack(game) if isinstance(game, Game) else game

        fast_reader = FastReader(self.size)
        return map(take, scan(source, self._encoding, self._on_error, give_warning, fast_reader, open_file))


def _identity(game: Game) -> str | int:
    """What a game is known by: its id, which outlasts edits, or else all that it holds."""
    return game_id(game.tags) or fingerprint(game)


def _is_edit(game: Game, earlier: PackedGame) -> bool:
    """Whether `game` is a new version of the `earlier` one in its place, going by players and moves."""
    old = earlier.unpack()
    same_players = all(game.player(side) == old.player(side) for side in Side)
    return same_players and not game_id(old.tags) and (continues(game, old) or continues(old, game))


def _absolute(source: Any) -> Any:
    """The source with its paths made absolute, so that a change of the working folder does not matter."""
    if isinstance(source, list | tuple):
        return list(map(_absolute, source))
    return Path(source).expanduser().absolute() if isinstance(source, str | os.PathLike) else source
