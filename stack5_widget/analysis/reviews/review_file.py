"""Reviews kept on disk as they are done, a game a line, so that long work can go on where it stopped."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple, TypeAlias

from ...records import Game
from ...rules import Move, Rules
from ...storage.appending import AppendingFile
from ...storage.decoding import decode
from ...storage.files import real_path
from ...storage.intake import parse_json
from ...storage.json_data import typed
from .judge import EDITION
from .valuation import Valuation

Weighed: TypeAlias = list[tuple[Valuation, Valuation]]  # for each ply, the best move and the one played

_HEADING = {"format": "stack5 reviews", "version": 1}
_LINE_START = b'{"rules":'
_LINE_END = b"]]}"
_LONGEST_LINE = 1 << 20  # bytes; far more than a game takes
_MOST_BYTES = 2 * 10**9  # of a file: about half a million games


class ReviewJob(NamedTuple):
    """All that a review depends on. Tags, comments, the language and the game's place have no part in it."""

    rules: tuple[int, ...]
    moves: str
    nodes: int
    edition: int

    @classmethod
    def of(cls, game: Game, nodes: int) -> ReviewJob:
        """The job of reviewing a game with an effort of `nodes`."""
        rules = game.rules
        moves = " ".join(map(str, game.moves))
        return cls((rules.width, rules.height, rules.tiles, rules.line), moves, nodes, EDITION)

    def game(self) -> Game:
        """The bare game that is to be reviewed."""
        return Game(Rules(*self.rules), self.moves.split())


@dataclass
class _StoredReview:
    """A line of the file. Its `plies` are checked only if it is wanted."""

    rules: tuple[int, ...]
    moves: str
    nodes: int
    edition: int
    plies: Any


@dataclass
class _StoredValuation:
    """A Valuation as it is written, with its moves as text."""

    line: str
    chance: float
    proven: str | None = None
    plies: int = 0
    exact: bool = False
    unbeatable: bool = False
    equals: str = ""


class ReviewFile(AppendingFile[bytes, bytes]):
    """A file of reviews. Lines are only added, so several collections, efforts and processes can share one.

    It may be large, so its `state` is only its last bytes, and is empty only if the file is.
    """

    def __init__(self, file: str | os.PathLike[str]) -> None:
        if not isinstance(file, str | os.PathLike):
            raise TypeError(f"file must be a path, like 'reviews.jsonl', not {file!r:.60}.")
        super().__init__(real_path(file), b"")
        self._has_begun()

    def read(self, wanted: Container[ReviewJob]) -> Iterator[tuple[ReviewJob, Weighed]]:
        """The stored reviews that are `wanted`. A cut or damaged line is passed over, to be done again."""
        return self._read(wanted.__contains__)

    def newest(self, job: ReviewJob) -> Weighed | None:
        """The last review of a job's game that was stored, by any edition and at any effort."""
        found = [*self._read(lambda stored: (stored.rules, stored.moves) == (job.rules, job.moves))]
        return found[-1][1] if found else None

    def _read(self, is_wanted: Callable[[ReviewJob], bool]) -> Iterator[tuple[ReviewJob, Weighed]]:
        if not self._has_begun():
            return
        with self.path.open("rb") as stream:
            for line in iter(partial(stream.readline, _LONGEST_LINE), b""):
                with suppress(ValueError):
                    stored = typed(self._json_in(line), _StoredReview)
                    job = ReviewJob(stored.rules, stored.moves, stored.nodes, stored.edition)
                    if is_wanted(job):
                        yield job, _weighed(stored.plies, job)

    def begin(self) -> None:
        """Write the heading if need be. Fails if the file cannot be written, before the work is done."""
        with self.locked():
            if not self._has_begun():
                self.save(b"")

    def add(self, job: ReviewJob, weighed: Weighed) -> None:
        """Store a finished review. Where the best move was played, it is written once."""
        plies = [[_written(each) for each in dict.fromkeys(pair)] for pair in weighed]
        line = _line({**job._asdict(), "plies": plies})
        self._check_size(len(line))
        self.save(line)

    def load(self) -> bytes:
        if not self._has_begun():
            return self.parse_uncut(b"")
        with self.path.open("rb") as stream:
            size = stream.seek(0, os.SEEK_END)
            stream.seek(max(0, size - _LONGEST_LINE))
            _, line_break, last_line = stream.read().rpartition(b"\n")
        return self.parse_uncut(line_break + last_line)

    def parse(self, data: bytes) -> bytes:
        """Refuse what a killed writer left of a line. Anything else stays, such as somebody's note."""
        last_line = data.rpartition(b"\n")[2]
        is_ours = last_line and _LINE_START.startswith(last_line[: len(_LINE_START)])
        if is_ours and not last_line.endswith(_LINE_END):
            raise ValueError(f"The last line of {self.path} is cut off.")
        return data

    def resume_points(self, data: bytes) -> Iterator[tuple[int, bytes]]:
        if b"\n" in data:
            yield data.rindex(b"\n") + 1, b""

    def merge(self, stored: bytes, edit: bytes) -> bytes:
        """The bytes to add for a new line, which are then the file's last."""
        if not (self.stamp and stored):
            return _line(_HEADING) + edit
        return edit if stored.endswith(b"\n") else b"\n" + edit

    def end_change(self, state: bytes) -> tuple[bytes, bytes] | None:
        return (b"", state) if self.state else None  # the heading must never be cut

    def dump(self, state: bytes) -> bytes:
        before = self.path.read_bytes() if self.stamp else b""
        return before.removesuffix(self.cut.end if self.cut else b"") + state

    def _has_begun(self) -> bool:
        """Whether the file has its heading; not if it is missing or empty. Any other file is refused."""
        if not self.path.exists():
            return False
        self._check_size()
        heading: object = None
        if self.path.is_file():
            with self.path.open("rb") as stream:
                first_line = stream.readline(_LONGEST_LINE)
            if not first_line:
                return False
            with suppress(ValueError):
                heading = self._json_in(first_line)
        if not isinstance(heading, dict) or heading.get("format") != _HEADING["format"]:
            raise ValueError(f"{self.path} is not a file of reviews, so it is left alone. Choose a new name.")
        if heading.get("version") != _HEADING["version"]:
            raise ValueError(
                f"{self.path} holds reviews in version {heading.get('version')!r:.20} of the format, which "
                "this release cannot read. Upgrade stack5-widget, or choose a new name."
            )
        return True

    def _check_size(self, added: int = 0) -> None:
        """Refuse a file past the limit, or one that so many `added` bytes would take there."""
        if self.path.exists() and self.path.stat().st_size + added > _MOST_BYTES:
            limit = f"{_MOST_BYTES / 10**9:g} GB"
            raise ValueError(
                f"{self.path} is at the limit of {limit} for a file of reviews. Choose a new name."
            )

    def _json_in(self, line: bytes) -> object:
        return parse_json(decode(line), self.path.name, "file of reviews")


def _line(row: dict[str, Any]) -> bytes:
    return json.dumps(row, separators=(",", ":")).encode() + b"\n"


def _written(valuation: Valuation) -> dict[str, Any]:
    """A valuation as it is stored, without the fields that have their defaults."""
    texts = {name: " ".join(map(str, getattr(valuation, name))) for name in ("line", "equals")}
    return {name: value for name, value in (valuation._asdict() | texts).items() if value or name == "chance"}


def _weighed(plies: object, job: ReviewJob) -> Weighed:
    """The stored plies of a job's review. Raises ValueError if they are damaged."""
    pairs = typed(plies, list[list[_StoredValuation]])
    if not all(pairs):
        raise ValueError("A ply has no valuation.")
    weighed = [(_valuation(pair[0]), _valuation(pair[-1])) for pair in pairs]
    if tuple(played.move for _, played in weighed) != _moves(job.moves):
        raise ValueError("These are the verdicts on other moves.")
    return weighed


def _valuation(stored: _StoredValuation) -> Valuation:
    line = _moves(stored.line)
    if not (line and 0 <= stored.chance <= 1 and stored.plies >= 0):
        raise ValueError("This is no valuation.")
    equals = _moves(stored.equals)
    return Valuation(
        line, stored.chance, stored.proven, stored.plies, stored.exact, stored.unbeatable, equals
    )


def _moves(text: str) -> tuple[Move, ...]:
    return tuple(map(_move, text.split()))


@cache
def _move(text: str) -> Move:
    return Move.parse(text)
