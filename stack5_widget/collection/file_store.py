"""The games of some files, read as far as anybody has asked."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import accumulate, islice
from pathlib import Path
from threading import RLock
from time import monotonic
from typing import IO, Any
from warnings import warn as warn_in_python

from ..importing.reading import scan
from ..records import Game, RecordError, RecordWarning
from ..records.errors import OutOfStep
from ..runtime.progress_bar import progress_bar
from ..runtime.scheduler import Steps
from ..storage.files import File, stamp_of
from ..storage.folders import paths_of
from ..storage.workbooks import count_sheets
from ..text.errors import Message
from .entries import Entry, entry_of
from .fast_reader import FastReader
from .stores import ALL, PackedStore

_GAMES_A_STEP = 100
_FEW_FILES = 20  # more are looked at only once a second


class FileStore(PackedStore):
    def __init__(
        self,
        source: Any,
        encoding: str | None = None,
        on_error: str = "raise",
        on_warning: Callable[[RecordWarning], object] | None = None,
        progress: bool = False,
    ) -> None:
        super().__init__()
        self._source = _anchored(source)
        self._options = encoding, on_error
        self._on_warning = on_warning or (lambda warning: warn_in_python(warning, stacklevel=2))
        self._progress = progress
        self._members: dict[Path, list[Path]] = {}  # by the file that they lead to
        paths = paths_of(self._source)
        for path in paths:
            self._members.setdefault(path.resolve(), []).append(path)
        self._stamps, self._looked = _stamps_of(paths), 0.0
        *starts, self.size = accumulate(
            (stamp[-1] if stamp else 0 for stamp in self._stamps.values()), initial=0
        )
        self._starts = dict(zip(self._stamps, starts, strict=True))
        self._at: tuple[int, IO[bytes]] | None = None  # the file being read, after so many bytes of others
        self._lock = RLock()
        self._warnings = 0  # that have been told of
        self._skipped: Counter[Path | None] = Counter()
        self._rewritten: dict[Path, object] = {}  # stamps, after other games of ours were written there
        self._numbers: dict[Path, range] = {}  # of each file's games
        self._coming: Iterator[Entry] | None = self._scan(source)
        self.is_complete = False
        is_one = isinstance(source, str | os.PathLike)
        self.name = Path(source).name if is_one else ", ".join(path.name for path in list(self._stamps)[:3])
        self._added: dict[Path, Sequence[Game]] = {}  # a board has saved these into a file, after the others

    def reading(self, count: int = ALL) -> Steps[None]:
        while len(self) < count and not self.is_complete:
            self._read_some(min(_GAMES_A_STEP, count - len(self)))
            yield None

    def read(self, count: int = ALL) -> None:
        if len(self) >= count or self.is_complete:
            return
        with progress_bar(self.name or "Games", 100, "%", self._progress and count == ALL) as advance:
            shown = 0
            for _ in self.reading(count):
                advance((percent := int(100 * self.share)) - shown)
                shown = percent

    def check(self) -> None:
        if len(self._stamps) <= _FEW_FILES or monotonic() > self._looked + 1:
            self._check_now()
            self._looked = monotonic()

    def numbers_in(self, file: File) -> range:
        if not (path := self._member(file)):
            return range(0)
        self.read()
        return self._numbers.get(path, range(0))

    @contextmanager
    def saving(
        self, file: File, numbers: Sequence[int] | None, added: Sequence[Game] | None = None
    ) -> Iterator[Iterable[Game]]:
        """Games that have been read can be saved elsewhere, whatever has become of their file."""
        path = self._member(file)
        self.read(ALL if numbers is None or path else 0)
        written = range(len(self)) if numbers is None else numbers
        home = path if written == self.numbers_in(file) else None
        if path:
            self._check_replacing(path, goes_back=bool(home))
        added = self._added.get(home, ()) if home and added is None else added or ()
        with super().saving(file, numbers, added) as games:
            yield games
        if home:
            self._stamps[home], self._added[home] = stamp_of(home), added
        elif path:
            self._rewritten[path] = stamp_of(path)

    def saving_these(self, file: File, games: list[Game]) -> AbstractContextManager[Iterable[Game]]:
        """For a list in which some games are those of `file`."""
        count = len(numbers := self.numbers_in(file))
        if [game._receipt and game._origin for game in games[:count]] == [(self, each) for each in numbers]:
            return self.saving(file, numbers, games[count:])
        return self.saving(file, (), games)

    def _member(self, file: File) -> Path | None:
        """The file as the collection calls it, if it is one of those that it reads."""
        if not isinstance(file, str | os.PathLike):
            return None
        real = Path(file).expanduser().resolve()
        found = self._members.get(real, [])
        if found[1:]:
            raise OutOfStep(Message("records.opened_twice", file=real.name))
        return found[0] if found else None

    def _check_replacing(self, path: Path, *, goes_back: bool) -> None:
        """Whoever chooses the games to write may do so twice. Going back would undo that choice."""
        known = self._stamps[path], None if goes_back else self._rewritten.get(path)
        if path.exists() and stamp_of(path) not in known:
            raise OutOfStep(Message("records.changed", file=path.name), file=path.name)
        if self._skipped[path]:
            raise OutOfStep(Message("records.would_lose", file=path.name, count=self._skipped[path]))
        if count_sheets(path) > 1:
            raise OutOfStep(Message("records.would_lose_sheets", file=path.name))

    def _check_now(self) -> None:
        if _stamps_of(paths_of(self._source)) != self._stamps:
            raise OutOfStep(Message("records.changed", file=self.name), file=self.name)

    def _read_some(self, count: int) -> None:
        """An error or an interrupt ends the reader. The next starts anew, and passes over what is here."""
        with self._lock:
            if self.is_complete:
                return
            self.check()
            coming, self._coming = self._coming or islice(self._scan(self._source), len(self), None), None
            wanted = len(self) + count
            try:
                self._entries.extend(islice(coming, count))
            except RecordError:
                self._check_now()
                raise
            if len(self) < wanted:
                self._check_now()
            elif self._at and self.size and not self._at[1].closed and self._at[1].seekable():
                self.share = (self._at[0] + self._at[1].tell()) / self.size
            self._coming, self.is_complete = coming, len(self) < wanted

    def _scan(self, source: Any) -> Iterator[Entry]:
        met = first = count = 0
        current: Path | None = None

        def tell(warning: RecordWarning) -> None:
            nonlocal met
            if (met := met + 1) > self._warnings:
                self._on_warning(warning)
                self._warnings = met
                self._skipped[current] += warning.skipped

        def open_file(path: Path) -> IO[bytes]:
            nonlocal current, first
            current, first = path, count
            self._at = self._starts.get(path, 0), path.open("rb")
            return self._at[1]

        def entry(game: Game | Entry) -> Entry:
            nonlocal count
            count += 1
            if current and self._at and not self._at[1].closed:  # else it is from an open file in a list
                self._numbers[current] = range(first, count)
            return entry_of(game) if isinstance(game, Game) else game

        return map(entry, scan(source, *self._options, tell, FastReader(self.size), open_file))


def _stamps_of(paths: list[Path]) -> dict[Path, tuple[int, int, int] | None]:
    return {path: stamp_of(path) for path in paths}


def _anchored(source: Any) -> Any:
    """So that a change of the working folder does not matter."""
    if isinstance(source, list | tuple):
        return list(map(_anchored, source))
    return Path(source).expanduser().absolute() if isinstance(source, str | os.PathLike) else source
