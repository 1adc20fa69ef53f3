"""The players and settings that a tournament is given."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from ..analysis.match_game import checked_limit
from ..players import Bot, PlayerLike, as_player
from ..records.times import TimeControl
from ..rules import check_range
from ..text import clipped, name_key
from .state import Entrant

Entry: TypeAlias = str | PlayerLike
Entries: TypeAlias = Iterable[Entry] | Mapping[str, PlayerLike | None]

_LONGEST_NAME = 100
_MOST_PLAYERS = 1000


def entrants_from(players: Entries) -> dict[Entrant, PlayerLike | None]:
    """Each with whatever moves for it."""
    if getattr(players, "ndim", 1) > 1:  # a frame would give its headings
        raise TypeError("players is a list of names, not a table. Give one column, like frame['Name'].")
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise TypeError(
            f"players is a list of names, levels or bots, not {players!r:.60}. Name a file with file=."
        )
    named = players.items() if isinstance(players, Mapping) else ((name_of(each), each) for each in players)
    entrants, keys = {}, set()
    for name, given in named:
        player = None if isinstance(given, str) and given == name else given
        entrants[entrant := _entrant(checked_name(name), player)] = player
        if name_key(entrant.name) in keys:
            raise ValueError(
                f"Two players are called {entrant.name!r}. Bots can be named like {{'Team A': bot}}."
            )
        keys.add(name_key(entrant.name))
    check_range("The number of players", len(entrants), 0, _MOST_PLAYERS)
    return entrants  # type: ignore[return-value]


def name_of(entry: Entry) -> str:
    if isinstance(entry, str) and re.search(r"[/\\].*\.py$|\.py:\w+$", entry):
        raise ValueError(f"{entry!r:.100} would be a person's name. For a bot, give s5.Bot({entry!r:.100}).")
    return entry if isinstance(entry, str) else as_player(entry).name


def checked_name(name: object) -> str:
    tidy = " ".join(name.split()) if isinstance(name, str) else ""
    if not 0 < len(tidy) <= _LONGEST_NAME:
        raise ValueError(f"A player's name is text of 1 to {_LONGEST_NAME} letters, not {name!r:.60}.")
    return clipped(tidy, _LONGEST_NAME)


def checked_settings(
    title: str | None, cycles: int | None, clock: str | None, seconds: float | None, nodes: int | None
) -> dict[str, Any]:
    """Those that are not None."""
    settings = {
        "title": None if title is None else clipped(" ".join(str(title).split()), 200),
        "cycles": None if cycles is None else check_range("cycles", cycles, 1, 100),
        "clock": None if clock is None else str(TimeControl.parse(clock)),
        **checked_limit(seconds, nodes)._asdict(),
    }
    return {name: value for name, value in settings.items() if value is not None}


def _entrant(name: str, given: Any) -> Entrant:
    if given is None:
        return Entrant(name)
    if isinstance(given, Bot):
        return Entrant(name, bot=given._source(), megabytes=given.megabytes)
    level = as_player(given).level
    return Entrant(name, level, function=level is None)
