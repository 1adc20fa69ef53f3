"""A tournament's file: JSON, with a line for each player and each pairing."""

import json
import os
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from ..importing import parse_game
from ..players.bot_files import BOT_SUFFIXES
from ..records.facts import FORFEITS
from ..rules import Rules, check_range
from ..rules.outcome import UNFINISHED
from ..storage.errors import NoJsonError
from ..storage.intake import read_json
from ..storage.json_data import typed
from ..storage.synced import SyncedFile
from ..text import name_key
from ..text.errors import UserError
from .bot_code import note_code_by_times
from .entries import checked_name, checked_settings
from .state import BYE, MOST_PLAYERS, MOST_ROUNDS, PLAYED, ROUND_ROBIN, SWISS, Entrant, Fixture, State

FORMAT = 2  # format 1 is the same, but without `id`, `late`, `digest`, `earlier` and `friendlies`
_KIND = "stack5 tournament"
_SETTINGS = ("title", "system", "seed", "cycles", "clock", "seconds", "nodes")
_LARGEST = 100_000_000  # bytes

_to_json = json.JSONEncoder(ensure_ascii=False).encode


class TournamentFile(SyncedFile[State, State]):
    """The file that holds a tournament. Hold its lock from reading the state to saving the changed copy."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, State(SWISS, 0, Rules()))

    def load(self) -> State:
        return read_state(self.path)

    def dump(self, state: State) -> bytes:
        content = file_bytes(state, self.path.parent)
        _check_size(self.path, len(content))  # or it could not be opened again
        return content

    def merge(self, stored: State, edit: State) -> State:
        return edit  # it was made of `stored`, under the lock

    def write(self, state: State) -> None:
        if not self.stamp or state != self.state:
            super().write(state)


def file_bytes(state: State, folder: Path) -> bytes:
    """The content of a tournament's file. Bots' paths start from its `folder`, so both can be moved."""
    head = {"kind": _KIND, "format": FORMAT, **{name: getattr(state, name) for name in _SETTINGS}}
    head |= {"rounds": state.planned or None, "rules": asdict(state.rules)}
    head |= {"id": state.id} if state.id else {}
    head |= {"friendlies": state.friendlies} if state.friendlies else {}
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
    return bot.rpartition(":")[0].endswith(BOT_SUFFIXES)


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
    players: list[Entrant]
    pairings: list[Fixture]
    rounds: int | None = None
    friendlies: tuple[str, ...] = ()
    id: str = ""


def read_state(path: Path) -> State:
    """Read a tournament. Raises UserError, naming the file, if it is damaged, too new or too large."""
    _check_size(path, path.stat().st_size)
    try:
        data = read_json(path, "tournament", _LARGEST)
    except NoJsonError as error:
        raise _damaged(path, error.cause) from None
    if not isinstance(data, dict) or data.get("kind") != _KIND:
        raise UserError("tournament.file.other_kind", file=path)
    try:
        version = check_range("format", data.get("format"), 1)
        if version <= FORMAT:
            state = _checked_state(typed(data, _StoredTournament), path.parent)
            if version == 1:
                note_code_by_times(state, path)
            return state
    except (ValueError, TypeError, OverflowError) as error:
        raise _damaged(path, error) from None
    raise UserError("tournament.file.newer", file=path)


def _damaged(path: Path, cause: object) -> UserError:
    return UserError("tournament.file.damaged", f"Cause: {str(cause).rstrip('.')}.", file=path)


def _check_size(path: Path, size: int) -> None:
    if size > _LARGEST:
        raise UserError("tournament.file.too_large", file=path, megabytes=_LARGEST // 10**6)


def _checked_state(stored: _StoredTournament, folder: Path) -> State:
    """The state in a file whose types are right. Raises ValueError if its values do not fit together."""
    if stored.system not in (SWISS, ROUND_ROBIN):
        raise ValueError(f"{stored.system!r:.60} is no system")
    state = State(
        stored.system,
        check_range("seed", stored.seed, 0),
        Rules(**stored.rules),
        planned=check_range("rounds", stored.rounds, 1, MOST_ROUNDS) if stored.system == SWISS else 0,
        friendlies=stored.friendlies,
        id=stored.id,
        **checked_settings(stored.title, stored.cycles, stored.clock, stored.seconds, stored.nodes),
    )
    check_range("The number of players", len(stored.players), 0, MOST_PLAYERS)
    name_keys = set()
    for player in stored.players:
        entrant = _checked_entrant(player, folder)
        if name_key(entrant.name) in name_keys:
            raise ValueError(f"{entrant.name} is listed twice")
        name_keys.add(name_key(entrant.name))
        state.entrants[entrant.name] = entrant
    seats: set[tuple[int, str]] = set()
    for pairing in stored.pairings:
        _check_fixture(pairing, state)
        state.fixtures.append(pairing)
        for name in pairing._names:
            if (pairing.round, name) in seats:
                raise ValueError(f"{name} plays twice in round {pairing.round}")
            seats.add((pairing.round, name))
    state.fixtures.sort(key=lambda fixture: fixture.round)
    if state.planned:
        state.planned = max(state.planned, state.paired)
    return state


def _checked_entrant(stored: Entrant, folder: Path) -> Entrant:
    if stored.level is not None and not 1 <= stored.level <= 8:
        raise ValueError(f"{stored.level!r:.60} is no level")
    bot = stored.bot
    check_range("megabytes", stored.megabytes, 1 if bot else 0)
    check_range("withdrawn", stored.withdrawn, 0, MOST_ROUNDS + 1)
    for round in stored.absent:
        check_range("round", round, 1, MOST_ROUNDS)
    bot = Path(os.path.normpath(folder / bot)).as_posix() if _is_path(bot) else bot
    return replace(stored, name=checked_name(stored.name), bot=bot)


def _check_fixture(stored: Fixture, state: State) -> None:
    round = check_range("round", stored.round, 1, MOST_ROUNDS)
    results = (BYE,) if stored.rings is None else (*PLAYED, *FORFEITS, UNFINISHED)
    if stored.result not in results:
        raise ValueError(f"{stored.result!r:.60} in round {round} is no result")
    for name in stored._names:
        if name not in state.entrants:
            raise ValueError(f"round {round} has {name!r:.80}, who is not among the players")
    try:
        if stored.record and parse_game(stored.record).rules != state.rules:
            raise ValueError("it has other rules")
    except ValueError as error:
        raise ValueError(f"the game of {stored.crosses} in round {round} is damaged: {error}") from None
