"""Holds a tournament's state, in step with its file and with whoever shows it.

The file is JSON, with a line for each player and each pairing.
"""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from threading import RLock
from typing import Any
from weakref import WeakMethod

from ..importing import parse_game
from ..records.facts import FORFEITS
from ..rules import Rules, check_range
from ..rules.outcome import UNFINISHED
from ..storage.errors import NoJsonError
from ..storage.intake import read_json
from ..storage.json_data import typed
from ..storage.synced import SyncedFile
from .changes import advance
from .entries import checked_name, checked_settings
from .state import BYE, MOST_ROUNDS, PLAYED, ROUND_ROBIN, SWISS, Entrant, Fixture, State

FORMAT = 1
_KIND = "stack5 tournament"
_SETTINGS = ("title", "system", "seed", "cycles", "clock", "seconds", "nodes")
_LARGEST = 500_000_000  # bytes


_to_json = json.JSONEncoder(ensure_ascii=False).encode


class TournamentFile(SyncedFile[State, State]):
    """The file that holds a tournament. Hold its lock from reading the state to saving the changed copy."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, State(SWISS, 0, Rules()))

    def load(self) -> State:
        state = read_state(self.path)
        advance(state)
        return state

    def dump(self, state: State) -> bytes:
        return file_bytes(state, self.path.parent)

    def merge(self, stored: State, edit: State) -> State:
        return edit  # it was made of `stored`, under the lock

    def write(self, state: State) -> None:
        if not self.stamp or state != self.state:
            super().write(state)


def file_bytes(state: State, folder: Path) -> bytes:
    """The content of a tournament's file. Bots' paths start from its `folder`, so both can be moved."""
    head = {"kind": _KIND, "format": FORMAT, **{name: getattr(state, name) for name in _SETTINGS}}
    head |= {"rounds": state.planned or None, "rules": asdict(state.rules)}
    players = [_without_defaults(entrant) for entrant in state.entrants.values()]
    for player in players:
        bot = player.get("bot", "")
        if _is_path(bot) and Path(bot).anchor == folder.anchor:
            player["bot"] = Path(os.path.relpath(bot, folder)).as_posix()
    lines = [f"{_to_json(name)}: {_to_json(value)}" for name, value in head.items()]
    for name, rows in (("players", players), ("pairings", map(_without_defaults, state.fixtures))):
        lines.append(f'"{name}": [\n' + ",\n".join(map(_to_json, rows)) + "\n]")
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode(errors="backslashreplace")


def _without_defaults(row: Entrant | Fixture) -> dict[str, Any]:
    """The fields of a row that differ from their defaults."""
    return {f.name: value for f in fields(row) if (value := getattr(row, f.name)) != f.default}


def _is_path(bot: str) -> bool:
    """Whether a bot's source names a file, and not a module."""
    return ".py:" in bot


@dataclass
class _StoredPlayer:
    """A line under "players"."""

    name: str
    level: int | float | None = None  # a whole number stays one, so that it is written as it was
    bot: str = ""
    megabytes: int = 0
    function: bool = False
    absent: tuple[int, ...] = ()
    withdrawn: int = 0


@dataclass
class _StoredPairing:
    """A line under "pairings"."""

    round: int
    crosses: str
    rings: str | None
    result: str = UNFINISHED
    record: str = ""
    faults: tuple[str, str] = ("", "")


@dataclass
class _StoredTournament:
    """The whole file, apart from its kind and format."""

    title: str | None
    system: str
    seed: int
    cycles: int | None
    clock: str | None
    seconds: int | float | None
    nodes: int | None
    rules: dict[str, int]
    players: list[_StoredPlayer]
    pairings: list[_StoredPairing]
    rounds: int | None = None


def read_state(path: Path) -> State:
    """Read a tournament. Raises ValueError, naming the file and cause, if it is damaged or too new."""
    try:
        data = _json_in(path)
        if not isinstance(data, dict) or data.get("kind") != _KIND:
            raise ValueError("it is some other kind of file")
        version = check_range("format", data.get("format"), 1)
        if version > FORMAT:
            raise ValueError(f"it has format {version}, from a later release. Update stack5-widget")
        return _checked_state(typed(data, _StoredTournament), path.parent)
    except (ValueError, TypeError, OverflowError) as error:
        cause = str(error).rstrip(".")
    raise ValueError(f"Cannot open {path} as a tournament: {cause}. The file is unchanged.")


def _json_in(path: Path) -> object:
    """The data in the file. Raises ValueError with only the cause."""
    if path.stat().st_size > _LARGEST:
        raise ValueError("it is far too large")
    try:
        return read_json(path, "tournament", _LARGEST)
    except NoJsonError as error:
        raise ValueError(f"it is damaged, or was cut off: {error.cause}") from None


def _checked_state(stored: _StoredTournament, folder: Path) -> State:
    """The state in a file whose types are right. Raises ValueError if its values do not fit together."""
    if stored.system not in (SWISS, ROUND_ROBIN):
        raise ValueError(f"{stored.system!r:.60} is no system")
    state = State(
        stored.system,
        check_range("seed", stored.seed, 0),
        Rules(**stored.rules),
        planned=check_range("rounds", stored.rounds, 1, MOST_ROUNDS) if stored.system == SWISS else 0,
        **checked_settings(stored.title, stored.cycles, stored.clock, stored.seconds, stored.nodes),
    )
    for player in stored.players:
        entrant = _checked_entrant(player, folder)
        if state.find(entrant.name):
            raise ValueError(f"{entrant.name} is listed twice")
        state.entrants[entrant.name] = entrant
    seats: set[tuple[int, str]] = set()
    for pairing in stored.pairings:
        state.fixtures.append(_checked_fixture(pairing, state))
        for name in _names_in(pairing):
            if (pairing.round, name) in seats:
                raise ValueError(f"{name} plays twice in round {pairing.round}")
            seats.add((pairing.round, name))
    state.fixtures.sort(key=lambda fixture: fixture.round)
    if state.planned:
        state.planned = max(state.planned, state.paired)
    return state


def _checked_entrant(stored: _StoredPlayer, folder: Path) -> Entrant:
    if stored.level is not None and not 1 <= stored.level <= 8:
        raise ValueError(f"{stored.level!r:.60} is no level")
    bot = stored.bot
    return Entrant(
        checked_name(stored.name),
        stored.level,
        Path(os.path.normpath(folder / bot)).as_posix() if _is_path(bot) else bot,
        check_range("megabytes", stored.megabytes, 1 if bot else 0),
        stored.function,
        tuple(check_range("round", each, 1, MOST_ROUNDS) for each in stored.absent),
        check_range("withdrawn", stored.withdrawn, 0, MOST_ROUNDS + 1),
    )


def _checked_fixture(stored: _StoredPairing, state: State) -> Fixture:
    round = check_range("round", stored.round, 1, MOST_ROUNDS)
    results = (BYE,) if stored.rings is None else (*PLAYED, *FORFEITS, UNFINISHED)
    if stored.result not in results:
        raise ValueError(f"{stored.result!r:.60} in round {round} is no result")
    for name in _names_in(stored):
        if name not in state.entrants:
            raise ValueError(f"round {round} has {name!r:.80}, who is not among the players")
    try:
        if stored.record and parse_game(stored.record).rules != state.rules:
            raise ValueError("it has other rules")
    except ValueError as error:
        raise ValueError(f"the game of {stored.crosses} in round {round} is damaged: {error}") from None
    return Fixture(round, stored.crosses, stored.rings, stored.result, stored.record, stored.faults)


def _names_in(pairing: _StoredPairing) -> list[str]:
    return [name for name in (pairing.crosses, pairing.rings) if name is not None]


class Ledger:
    """The one owner of a tournament's state, which it keeps in the file at `path`, if there is one.

    A state that it has handed out is never changed. Several ledgers, in any processes, may share a file.
    """

    def __init__(self, path: Path | None, new: Callable[[], State]) -> None:
        """Open the file. If there is none yet, begin with what `new` gives, and write that."""
        self.path = path
        self._lock = RLock()
        self._watchers: list[WeakMethod[Callable[[], None]]] = []
        self._file = TournamentFile(path) if path else None
        if not self._catch_up():
            self._state = new()
            with self.changing():
                pass

    @property
    def state(self) -> State:
        """Where the tournament stands, with whatever others have written to the file."""
        with self._lock:
            self._catch_up()
            return self._state

    def watch(self, method: Callable[[], None]) -> None:
        """Have `method` called after each change, for as long as its object lives."""
        alive = [watcher for watcher in self._watchers if watcher()]
        self._watchers = [*alive, WeakMethod(method)]

    @contextmanager
    def changing(self) -> Iterator[State]:
        """Give a copy of the state to change. If that raises, or cannot be written, all stays as it was."""
        with self._lock, self._file.locked() if self._file else nullcontext():
            state = self.state.copy()
            yield state
            if self._file:
                self._file.save(state)
            self._state = state
        for watcher in self._watchers:
            method = watcher()
            if method:
                method()

    def _catch_up(self) -> bool:
        """Take the state from the file. Returns whether there is one."""
        if not (self._file and self._file.refresh()):
            return False
        self._state = self._file.state
        return True
