"""A file of games that is changed at its end, move by move, while the bytes before stay as they are."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import compress, count
from operator import ne
from pathlib import Path
from typing import NamedTuple

from ..importing.reading import parse_game, read_games
from ..records.errors import RecordError, RecordWarning
from ..records.game import Game
from ..records.table_writer import Row, row_of, table_chunks
from ..records.writer import within_limit
from ..records.writing import GZIP, NOT_OURS, RECORD_START, SEPARATORS, WORKBOOK
from ..storage.appending import AppendingFile
from ..storage.copies import KeptCopyWarning, keep_copy
from ..storage.files import named_bytes, suffix_of
from ..storage.kinds import known_kind
from .merging import GamesMerger

_MOST_IN_PLACE = 4096  # bytes; to change more, the file is replaced as a whole
_LONGEST_CUT = 24  # bytes; a move with its number, or a result


class TakenError(ValueError):
    """Somebody else writes to a file that only one board may write to."""


class StoredGames(NamedTuple):
    """What a file of games holds, and how its bytes are laid out.

    The file is its `parts` with a line break between: a `head` that others wrote, then a record a game.
    """

    records: list[bytes]  # each game as we would write it
    parts: list[bytes]
    head: bytes = b""
    in_head: list[bytes] | None = None  # the records of the head's games, if others can follow it
    games: Sequence[Game] = ()  # as they were read
    warnings: Sequence[RecordWarning] = ()

    def head_fits(self, records: list[bytes]) -> bool:
        """Whether a file of these records can still begin with the head."""
        return self.in_head is not None and records[: len(self.in_head)] == self.in_head


class GamesFile(AppendingFile[StoredGames, list[bytes]]):
    """The file of a board's games. `save` takes the records of all of them, in UTF-8.

    The head is rewritten only when one of its games is edited, and then the file as it was gets a copy,
    of which `kept_copy` tells.
    """

    cut_error = RecordError

    def __init__(self, path: Path, *, shared: bool = False) -> None:
        """Read the file, if it is there.

        A `shared` one lies in a folder of ours, and several boards write it at once.
        Any other raises TakenError when it is saved after somebody else has changed it.
        """
        suffix = suffix_of(path)
        if suffix in (WORKBOOK, GZIP, *NOT_OURS):
            raise ValueError(f"Games are saved move by move as .s5, .csv or .tsv, not as {suffix}.")
        self._separator = SEPARATORS.get(suffix)  # of a table's columns
        super().__init__(path, StoredGames([], []), make_folder=shared)
        self.kept_copy: KeptCopyWarning | None = None
        self._has_others_bytes = False  # which we would not write again
        self._rows: dict[bytes, Row] = {}  # of a table, by record, so that a move words only its own game
        self._merger = GamesMerger()
        self._takes_changes = True
        self.refresh()
        self._takes_changes = shared
        self._own = self.state.records  # this board's games, as of its last save

    @property
    def has_others_games(self) -> bool:
        """Whether a save has met games, or changes to them, that this board does not have."""
        return self.state.records != self._own

    @property
    def warnings(self) -> list[RecordWarning]:
        """What the reader had to say of the file, and that its end is cut."""
        of_cut = [RecordWarning(*self.cut.error.args)] if self.cut else []
        return [*self.state.warnings, *of_cut]

    def encoded(self, record: str) -> bytes:
        """A game's record as `save` takes it. Raises ValueError if it is too long to be read again."""
        return within_limit(record, len(self.state.games))

    def save(self, edit: list[bytes]) -> None:
        super().save(edit)
        self._own = edit

    def load(self) -> StoredGames:
        data = self.read_bytes()
        if data == self._known_bytes():  # only the stamp has changed
            return self.state
        if not self._takes_changes:
            raise TakenError
        stored = self.parse_uncut(data)
        self._has_others_bytes = bool(self.cut or (stored.head and data != self._table(stored.records)))
        return stored

    def parse(self, data: bytes) -> StoredGames:
        kind = known_kind(data[:4096])
        if kind:  # what could be read from it could not be written back
            raise RecordError(kind.message, file=str(self.path))
        warnings: list[RecordWarning] = []
        games = self._games_in(data, warnings)
        records = [within_limit(str(game), number) for number, game in enumerate(games, 1)]
        if self._separator:
            self._rows = dict(zip(records, map(row_of, games), strict=True))
        head, others = _split_head(data, records)
        can_grow = not head or others < len(games) or self._takes_another(data, games)
        in_head = records[:others] if can_grow and not self._separator else None
        return StoredGames(records, _parts(head, records[others:]), head, in_head, games, warnings)

    def resume_points(self, data: bytes) -> Iterator[tuple[int, bytes]]:
        """Only a game of ours can have been cut. It loses its last words, or goes if it is bare tags."""
        before, _, last_paragraph = data.rpartition(b"\n\n")
        if before and last_paragraph and RECORD_START.startswith(last_paragraph):
            start = len(data) - len(last_paragraph)  # not even the first tag is whole
        else:
            start = data.rfind(RECORD_START)
        if start < 0:
            return
        if b"\n\n" not in data[start:].replace(b"\r", b""):
            after_blank_line = data.endswith(b"\n\n", 0, start)
            length = start - 1 if after_blank_line else start
            yield length, b""
        for end in range(len(data), max(start, len(data) - _LONGEST_CUT), -1):
            if data[end : end + 1] in (b"", b" ", b"\n"):
                yield end, b" *\n"

    def merge(self, stored: StoredGames, edit: list[bytes]) -> StoredGames:
        records = self._merger.merged(stored.records, self._own, edit) if self.stamp else edit
        if stored.head_fits(records):
            parts = _parts(stored.head, records[len(stored.in_head or ()) :])
        elif self._separator:
            parts = [self._table(records)]
        else:
            parts = records
        return stored._replace(records=records, parts=parts)

    def dump(self, state: StoredGames) -> bytes:
        return b"\n".join(state.parts)

    def end_change(self, state: StoredGames) -> tuple[bytes, bytes] | None:
        same = _count_same(self.state.parts, state.parts)
        line_break = [b""] if same else []
        old = b"\n".join(line_break + self.state.parts[same:])
        new = b"\n".join(line_break + state.parts[same:])
        return (old, new) if len(old) <= _MOST_IN_PLACE else None

    def write(self, state: StoredGames) -> None:
        if not (state.records or self.stamp):
            return
        if self._has_others_bytes and self.stamp and (self.cut or not state.head_fits(state.records)):
            self.kept_copy = KeptCopyWarning(self.path, keep_copy(self.path))
            self._has_others_bytes = False
        super().write(state)

    def _known_bytes(self) -> bytes:
        """The file as we last read or wrote it."""
        data = self.dump(self.state)
        return data.removesuffix(self.cut.closing) + self.cut.end if self.cut else data

    def _games_in(self, data: bytes, warnings: list[RecordWarning]) -> list[Game]:
        return list(read_games(named_bytes(data, self.path), on_warning=warnings.append))

    def _takes_another(self, data: bytes, games: list[Game]) -> bool:
        """Whether a record can follow `data`. Not after a table, UTF-16, or tags that would run into its."""
        with suppress(RecordError):
            return self._games_in(data + b"\n" + str(Game()).encode(), []) == [*games, Game()]
        return False

    def _table(self, records: list[bytes]) -> bytes:
        """The games as a table, or nothing if the file is no table."""
        if not self._separator:
            return b""
        self._rows = {
            record: self._rows.get(record) or row_of(parse_game(record.decode())) for record in records
        }
        return b"".join(table_chunks(map(self._rows.__getitem__, records), self._separator))


def _split_head(data: bytes, records: list[bytes]) -> tuple[bytes, int]:
    """What comes before the last games that are written just as we would, and how many games that holds."""
    others = len(records)
    end = len(data)
    while others and data.endswith(records[others - 1], 0, end):
        start = end - len(records[others - 1])
        follows_a_line = start > 1 and data.endswith(b"\n", 0, start)
        if start and not follows_a_line:
            break
        others -= 1
        end = max(0, start - 1)
    return data[:end], others


def _parts(head: bytes, records: list[bytes]) -> list[bytes]:
    return [head, *records] if head else records


def _count_same(one: list[bytes], other: list[bytes]) -> int:
    """How many items two lists start with alike. With no loop in Python, since this runs for every move."""
    differing = compress(count(), map(ne, one, other))
    return next(differing, min(len(one), len(other)))
