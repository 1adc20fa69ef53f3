"""A tournament's file: JSON, with a line for each player and each pairing."""

import json
import os
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any, TypeVar

from ..importing import parse_game
from ..records.facts import FORFEITS
from ..rules import Rules, check_range
from ..rules.outcome import UNFINISHED
from .entries import checked_name, checked_settings
from .state import BYE, MOST_ROUNDS, PLAYED, ROUND_ROBIN, SWISS, Entrant, Fixture, State

T = TypeVar("T")

FORMAT = 1
_KIND = "stack5 tournament"
_SETTINGS = ("title", "system", "seed", "cycles", "clock", "seconds", "nodes")
_LARGEST = 500_000_000  # bytes


def file_bytes(state: State, folder: Path) -> bytes:
    """Bots are named as seen from the file's `folder`, so that the two can be moved together."""
    head = {"kind": _KIND, "format": FORMAT, **{name: getattr(state, name) for name in _SETTINGS}}
    head |= {"rounds": state.planned or None, "rules": asdict(state.rules)}
    players = [_stated(entrant) for entrant in state.entrants.values()]
    for player in (player for player in players if _is_path(player.get("bot", ""))):
        if Path(player["bot"]).anchor == folder.anchor:
            player["bot"] = Path(os.path.relpath(player["bot"], folder)).as_posix()
    lines = [f"{_dumped(name)}: {_dumped(value)}" for name, value in head.items()]
    for name, rows in (("players", players), ("pairings", map(_stated, state.fixtures))):
        lines.append(f'"{name}": [\n' + ",\n".join(map(_dumped, rows)) + "\n]")
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode(errors="backslashreplace")


def read_state(path: Path) -> State:
    """Raises ValueError, naming the file and the cause, if it is damaged or from a later release."""
    try:
        if path.stat().st_size > _LARGEST:
            raise ValueError("it is far too large")
        stored = json.loads(path.read_bytes())
        if not isinstance(stored, dict) or stored.get("kind") != _KIND:
            raise ValueError("it is some other kind of file")
        if (version := check_range("format", stored.get("format"), 1)) > FORMAT:
            raise ValueError(f"it has format {version}, from a later release. Update stack5-widget")
        return _state(stored, path.parent)
    except (json.JSONDecodeError, UnicodeDecodeError, RecursionError) as error:
        cause = f"it is not JSON, or was cut off ({error})"
    except KeyError as error:
        cause = f"{error} is missing"
    except (ValueError, TypeError, OverflowError) as error:
        cause = str(error).rstrip(".")
    raise ValueError(f"Cannot open {path} as a tournament: {cause}. The file is unchanged.")


def _state(stored: dict[str, Any], folder: Path) -> State:
    if stored["system"] not in (SWISS, ROUND_ROBIN):
        raise ValueError(f"{stored['system']!r:.60} is no system")
    state = State(
        stored["system"],
        check_range("seed", stored["seed"], 0),
        Rules(**_typed(stored["rules"], dict)),
        planned=check_range("rounds", stored["rounds"], 1, MOST_ROUNDS) if stored["system"] == SWISS else 0,
        **checked_settings(
            **{name: stored[name] for name in ("title", "cycles", "clock", "seconds", "nodes")}
        ),
    )
    for player in _typed(stored["players"], list):
        if state.find((entrant := _entrant(_typed(player, dict), folder)).name):
            raise ValueError(f"{entrant.name} is listed twice")
        state.entrants[entrant.name] = entrant
    seats: set[tuple[int, str]] = set()
    for pairing in _typed(stored["pairings"], list):
        state.fixtures.append(fixture := _fixture(_typed(pairing, dict), state))
        for name in fixture._names:
            if (fixture.round, name) in seats:
                raise ValueError(f"{name} plays twice in round {fixture.round}")
            seats.add((fixture.round, name))
    state.fixtures.sort(key=lambda fixture: fixture.round)
    state.planned = state.planned and max(state.planned, state.paired)
    return state


def _entrant(stored: dict[str, Any], folder: Path) -> Entrant:
    level, bot = stored.get("level"), _typed(stored.get("bot", ""), str)
    if level is not None and not (type(level) in (int, float) and 1 <= level <= 8):
        raise ValueError(f"{level!r:.60} is no level")
    return Entrant(
        checked_name(_typed(stored["name"], str)),
        level,
        Path(os.path.normpath(folder / bot)).as_posix() if _is_path(bot) else bot,
        check_range("megabytes", stored.get("megabytes", 0), bool(bot)),
        _typed(stored.get("function", False), bool),
        tuple(check_range("round", each, 1, MOST_ROUNDS) for each in _typed(stored.get("absent", []), list)),
        check_range("withdrawn", stored.get("withdrawn", 0), 0, MOST_ROUNDS + 1),
    )


def _fixture(stored: dict[str, Any], state: State) -> Fixture:
    round = check_range("round", stored["round"], 1, MOST_ROUNDS)
    result, record = stored.get("result", UNFINISHED), _typed(stored.get("record", ""), str)
    is_bye = stored["rings"] is None
    if result not in ((BYE,) if is_bye else (*PLAYED, *FORFEITS, UNFINISHED)):
        raise ValueError(f"{result!r:.60} in round {round} is no result")
    names = [_typed(stored[side], str) for side in ("crosses", "rings")[: 2 - is_bye]]
    if strangers := [name for name in names if name not in state.entrants]:
        raise ValueError(f"round {round} has {strangers[0]!r:.80}, who is not among the players")
    try:
        if record and parse_game(record).rules != state.rules:
            raise ValueError("it has other rules")
    except ValueError as error:
        raise ValueError(f"the game of {names[0]} in round {round} is damaged: {error}") from None
    first, second = (_typed(fault, str) for fault in _typed(stored.get("faults", ["", ""]), list))
    return Fixture(round, names[0], stored["rings"], result, record, (first, second))


def _typed(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise ValueError(f"it has {value!r:.60} in place of a {kind.__name__}")
    return value


def _stated(row: Entrant | Fixture) -> dict[str, Any]:
    """Without what is as usual."""
    return {f.name: value for f in fields(row) if (value := getattr(row, f.name)) != f.default}


def _is_path(bot: str) -> bool:
    return ".py:" in bot


_dumped = json.JSONEncoder(ensure_ascii=False).encode
