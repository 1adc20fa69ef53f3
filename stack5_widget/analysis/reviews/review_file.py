"""Reviews kept on disk as they are done, a game a line, so that long work can go on where it stopped."""

from __future__ import annotations

import json
import os
from collections.abc import Container, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias

from ...records import Game
from ...rules import Move, Rules
from ...storage.files import locked, write_atomically
from .judge import EDITION
from .valuation import Valuation

Weighed: TypeAlias = list[tuple[Valuation, Valuation]]  # for each ply, the best move and the one played

_HEADING = {"format": "stack5 reviews", "version": 1}
_LINE_START = b'{"rules":'
_LONGEST_LINE = 1 << 20  # bytes; far more than a game takes
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


class Job(NamedTuple):
    """All that a review depends on. Tags, comments, the language and the game's place have no part in it."""

    rules: tuple[int, ...]
    moves: str
    nodes: int
    edition: int

    @classmethod
    def of(cls, game: Game, nodes: int) -> Job:
        rules, moves = game.rules, " ".join(map(str, game.moves))
        return cls((rules.width, rules.height, rules.tiles, rules.line), moves, nodes, EDITION)

    def game(self) -> Game:
        return Game(Rules(*self.rules), self.moves.split())


class ReviewFile:
    """Lines are only ever added, so several collections, efforts and processes can share one file."""

    def __init__(self, file: str | os.PathLike[str]) -> None:
        if not isinstance(file, str | os.PathLike):
            raise TypeError(f"file must be a path, like 'reviews.jsonl', not {file!r:.60}.")
        self._path = Path(file).expanduser().resolve()
        self._has_begun()

    def read(self, wanted: Container[Job]) -> Iterator[tuple[Job, Weighed]]:
        """A line that is cut or damaged is passed over, so its game is reviewed again."""
        if not self._has_begun():
            return
        with self._path.open("rb") as stream:
            for line in stream:
                with suppress(*_DAMAGE):
                    row = json.loads(line)
                    job = Job(tuple(row["rules"]), row["moves"], row["nodes"], row["edition"])
                    if job in wanted:
                        yield job, _weighed(row["plies"], job)

    def begin(self) -> None:
        """Fails if the file cannot be written, which is better known before the work than after."""
        with locked(self._path):
            if not self._has_begun():
                write_atomically(self._path, _line(_HEADING))

    def add(self, job: Job, weighed: Weighed) -> None:
        plies = [[_written(each) for each in dict.fromkeys(pair)] for pair in weighed]
        with locked(self._path):
            self.begin()
            with self._path.open("r+b") as stream:
                _end_last_line(stream)
                stream.write(_line({**job._asdict(), "plies": plies}))
                stream.flush()
                os.fsync(stream.fileno())

    def _has_begun(self) -> bool:
        """False if the file is missing or empty. Anything but a file of reviews is refused."""
        if not self._path.exists():
            return False
        heading: Any = None
        if self._path.is_file():
            with self._path.open("rb") as stream:
                if not (first := stream.readline(_LONGEST_LINE)):
                    return False
            with suppress(*_DAMAGE):
                heading = json.loads(first)
        if not isinstance(heading, dict) or heading.get("format") != _HEADING["format"]:
            raise ValueError(
                f"{self._path} is not a file of reviews, so it is left alone. Choose a new name."
            )
        if heading.get("version") != _HEADING["version"]:
            raise ValueError(
                f"{self._path} holds reviews in version {heading.get('version')!r:.20} of the format, which "
                "this release cannot read. Upgrade stack5-widget, or choose a new name."
            )
        return True


def _line(row: dict[str, Any]) -> bytes:
    return json.dumps(row, separators=(",", ":")).encode() + b"\n"


def _end_last_line(stream: IO[bytes]) -> None:
    """Take away what a killed writer left of a line. Anything else stays, and gets its line end."""
    size = stream.seek(0, os.SEEK_END)
    stream.seek(size - 1)
    if stream.read(1) == b"\n":
        return
    stream.seek(max(0, size - _LONGEST_LINE))
    last = stream.read().rpartition(b"\n")[2]
    if _LINE_START.startswith(last[: len(_LINE_START)]) and not last.endswith(b"]]}"):
        stream.truncate(stream.seek(size - len(last)))
    else:
        stream.write(b"\n")


def _written(valuation: Valuation) -> dict[str, Any]:
    """What is as usual is left out."""
    texts = {name: " ".join(map(str, getattr(valuation, name))) for name in ("line", "equals")}
    return {name: value for name, value in (valuation._asdict() | texts).items() if value or name == "chance"}


def _weighed(plies: list[list[dict[str, Any]]], job: Job) -> Weighed:
    weighed = [(_valuation(pair[0]), _valuation(pair[-1])) for pair in plies]
    if tuple(played.move for _, played in weighed) != _moves(job.moves):
        raise ValueError("These are the verdicts on other moves.")
    return weighed


def _valuation(written: dict[str, Any]) -> Valuation:
    moves: dict[str, Any] = {name: _moves(written.get(name, "")) for name in ("line", "equals")}
    found = Valuation(**(written | moves))
    if not (found.line and 0 <= found.chance <= 1 and found.plies >= 0):
        raise ValueError("This is no valuation.")
    return found


def _moves(text: str) -> tuple[Move, ...]:
    return tuple(map(_move, text.split()))


@cache
def _move(text: str) -> Move:
    return Move.parse(text)
