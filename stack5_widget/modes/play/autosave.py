"""Keeps a board's games in a file, move by move."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import TypeAlias, cast

from ...collection.games_file import GamesFile, TakenError
from ...records import Game, Node
from ...records.facts import is_computer, seating_of
from ...records.identity import game_id, give_old_games_ids, is_old
from ...rules import Side
from ...storage.files import real_path
from ...storage.ids import is_id
from ...storage.synced import StampedFile
from ..claims import NOTE_SUFFIX, Claim, note_for
from ..context import Context
from ..jobs import Change
from ..kept_file import KeptFile
from .held_games import reusing_held
from .setup import as_seated

Encoded: TypeAlias = bytes | ValueError  # a game's record, or why it cannot be saved


class KeptGames(KeptFile):
    """Loads a file's games into `context.games`, and writes each change to those back."""

    def __init__(self, context: Context, file: GamesFile) -> None:
        self._file = file
        super().__init__(self._file, self._explain_failure)
        self._context = context
        stored = self._file.state
        context.games = reusing_held(stored.games, context.games)
        roots = (game.root for game in context.games)
        self._records: dict[Node, Encoded] = dict(zip(roots, stored.records, strict=True))
        self._wanted: list[Encoded] | None = None  # what the file should hold

    def tell_warnings(self) -> None:
        """Show the first few things that were odd about the file when it was read."""
        texts = [warning.explain(self._context.lang) for warning in self._file.warnings[:3]]
        if texts:
            self._context.tell("\n".join(texts), "warning")

    def keep(self, changed: Iterable[Game], record: Callable[[Game], str]) -> None:
        """Become dirty if the games differ from those at the last call. The first call only takes note.

        `record` gives a game's text. It is asked only for new games, and those that may have `changed`.
        """
        for game in changed:
            self._records[game.root] = self._encode(game, record)
        games = self._context.games
        try:
            wanted = self._records_of(games)
        except KeyError:
            for game in games:
                if game.root not in self._records:
                    self._records[game.root] = self._encode(game, record)
            wanted = self._records_of(games)
        earlier = self._wanted
        self._wanted = wanted
        if self.problem or earlier not in (None, wanted):
            self.dirty = True

    def _records_of(self, games: list[Game]) -> list[Encoded]:
        """Look up each game's record. With no loop in Python, since this runs for every move."""
        return list(map(self._records.__getitem__, map(attrgetter("root"), games)))

    def _encode(self, game: Game, record: Callable[[Game], str]) -> Encoded:
        try:
            return self._file.encoded(record(game))
        except ValueError as error:
            return error

    def _write(self, records: list[bytes]) -> Change | None:
        """Save these records. If the file as it was has got a copy for that, the board is to say so."""
        self._file.save(records)
        copy = self._file.kept_copy
        self._file.kept_copy = None
        if not copy:
            return None
        return partial(self._context.tell, copy.message.explain(self._context.lang), "warning")

    def _wanted_records(self) -> list[bytes]:
        """The records to write. Raises the error of the first game that has none."""
        wanted = self._wanted or []
        if set(map(type, wanted)) - {bytes}:
            raise next(each for each in wanted if isinstance(each, ValueError))
        return cast(list[bytes], wanted)

    def _explain_failure(self, error: Exception) -> str:
        if isinstance(error, TakenError):
            return self._context.say("play.autosave.taken", file=self.path.name)
        return self._context.say("play.autosave.failed", error=self._context.explain(error))


class Autosave(KeptGames):
    """The autosave in a user's file. Only the newest board on it writes, and over nobody else's change."""

    def __init__(self, context: Context, path: str | os.PathLike[str]) -> None:
        if not isinstance(path, str | os.PathLike):
            raise TypeError(f"autosave takes a path, since it rewrites the file, not {path!r:.60}.")
        real = real_path(path)
        if not real.parent.is_dir():
            raise FileNotFoundError(f"Cannot autosave to {path}: the folder {real.parent} does not exist.")
        self._claim = _claim_on(real)  # first, so that an earlier board writes nothing after we have read
        try:
            super().__init__(context, GamesFile(real))
        except BaseException:
            self._claim.release()
            raise

    @property
    def claims(self) -> list[Claim]:
        return [self._claim]

    def take_back(self) -> bool:
        """Claim the file again if the newer board has left it as it was. Returns whether it has."""
        if not self._claim.is_free or self.has_news:
            return False
        self._claim = _claim_on(self.path)
        return True

    def close(self) -> None:
        self._claim.release()

    def _save(self) -> Change | None:
        with self._file.locked():
            if self._claim.is_lost:
                raise TakenError
            return self._write(self._wanted_records())


def _claim_on(path: Path) -> Claim:
    """Claim a whole file, and wait for a write that an earlier board has under way."""
    claim = Claim(note_for(path))
    claim.publish()
    with suppress(OSError), StampedFile(path).locked():  # a file that cannot be written can still be opened
        pass
    return claim


class SharedGames(KeptGames):
    """An autosave that makes this board's own changes to whatever the file holds by then.

    Boards may play different games in it at once. Blank games are not kept.
    """

    def __init__(self, context: Context, path: Path) -> None:
        file = GamesFile(real_path(path), shared=True)
        give_old_games_ids(file.state.games)
        super().__init__(context, file)
        self._wanted = list(file.state.records)
        # An id that was given just now is written only along with a change, so that opening writes nothing.
        self._as_stored = {
            file.encoded(str(game)): record
            for game, record in zip(file.state.games, file.state.records, strict=True)
            if is_old(game) and game_id(game.tags)
        }

    @property
    def has_news(self) -> bool:
        return super().has_news or self._file.has_others_games

    def note_for(self, game: Game) -> Path:
        """Where the claim on one of the games is noted. Those with no id share a note."""
        id = game_id(game.tags)
        return self.path.with_name((id if is_id(id) else "game") + NOTE_SUFFIX)

    def _encode(self, game: Game, record: Callable[[Game], str]) -> Encoded:
        encoded = b"" if is_blank(game) else super()._encode(game, record)
        return self._as_stored.get(encoded, encoded) if isinstance(encoded, bytes) else encoded

    def _save(self) -> Change | None:
        return self._write(list(filter(None, self._wanted_records())))


def is_blank(game: Game) -> bool:
    """Whether no person has laid a tile or written a word. The computer may have opened."""
    seating = seating_of(game)
    if not seating:
        return game == Game(game.rules)
    computer_opens = not seating.start and is_computer(game, Side.CROSS)
    most_moves = 1 if computer_opens else 0
    return len(game) <= most_moves and game == as_seated(game, len(game))
