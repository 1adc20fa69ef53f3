"""Checks the players and settings that a tournament is given, and starts or resumes it with them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from math import isnan
from random import Random
from typing import Any, TypeAlias

from ..analysis.match_game import checked_limit
from ..players import Bot, PlayerLike, as_player
from ..records.times import TimeControl
from ..rules import Rules, check_range
from ..text import clipped, name_key
from ..text.errors import UserError
from .changes import advance, with_player
from .round_robin import check_size, schedule
from .state import MOST_PLAYERS, MOST_ROUNDS, ROUND_ROBIN, SWISS, Entrant, State

GivenPlayer: TypeAlias = str | PlayerLike
GivenPlayers: TypeAlias = Iterable[GivenPlayer] | Mapping[str, PlayerLike | None]

_LONGEST_NAME = 100
_NAMES_SHOWN = 5


def entrants_from(players: GivenPlayers) -> dict[Entrant, PlayerLike | None]:
    """The entrants, each with the level, bot or function that moves for it, or None for a person."""
    if getattr(players, "ndim", 1) > 1:  # a frame would give its headings
        raise TypeError("players is a list of names, not a table. Give one column, like frame['Name'].")
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise TypeError(
            f"players is a list of names, levels or bots, not {players!r:.60}. Name a file with file=."
        )
    named = (
        players.items() if isinstance(players, Mapping) else ((entry_name(each), each) for each in players)
    )
    entrants = {}
    name_keys = set()
    for name, given in named:
        player = None if isinstance(given, str) and given == name else given
        entrant = _entrant(checked_name(name), player)
        if name_key(entrant.name) in name_keys:
            raise ValueError(
                f"Two players are called {entrant.name!r}. Tell them apart, by an initial or a number. "
                "Bots can be named like {'Team A': bot}."
            )
        name_keys.add(name_key(entrant.name))
        entrants[entrant] = player
    check_range("The number of players", len(entrants), 0, MOST_PLAYERS)
    return entrants  # type: ignore[return-value]


def entry_name(entry: GivenPlayer) -> str:
    """The name under which a person, level, bot or function is entered. A bot's path is refused as one."""
    if isinstance(entry, str) and re.search(r"[/\\].*\.py$|\.py:\w+$", entry):
        raise ValueError(f"{entry!r:.100} would be a person's name. For a bot, give s5.Bot({entry!r:.100}).")
    if entry is None or (isinstance(entry, float) and isnan(entry)):  # as pandas reads an empty cell
        raise ValueError("A player has no name. Take the empty cells out, as with frame['Name'].dropna().")
    return entry if isinstance(entry, str) else as_player(entry).name


def checked_name(name: object) -> str:
    """A player's name with its spacing tidied. Raises ValueError if it is empty, too long or not text."""
    tidy = " ".join(name.split()) if isinstance(name, str) else ""
    if not 0 < len(tidy) <= _LONGEST_NAME:
        raise UserError("tournament.refusal.name", most=_LONGEST_NAME, name=f"{name!r:.60}")
    return clipped(tidy, _LONGEST_NAME)


def checked_settings(
    title: str | None, cycles: int | None, clock: str | None, seconds: float | None, nodes: int | None
) -> dict[str, Any]:
    """The settings that are not None, checked, under the names that a State has for them."""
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


@dataclass
class TournamentRequest:
    """The tournament that a user has asked for. None stands for what was left unsaid."""

    entrants: list[Entrant]
    system: str | None
    rounds: int | None
    seed: int | None
    rules: Rules | None
    settings: dict[str, Any]
    may_leave_out: bool = False  # whether stored players who are not given simply stay

    def __post_init__(self) -> None:
        if self.system not in (None, SWISS, ROUND_ROBIN):
            raise ValueError(f"system must be 'swiss' or 'round-robin', not {self.system!r:.60}.")
        if not isinstance(self.rules, Rules | None):
            raise TypeError(f"rules must be an s5.Rules, not {self.rules!r:.60}.")
        self.rounds = None if self.rounds is None else check_range("rounds", self.rounds, 1, MOST_ROUNDS)
        self.seed = None if self.seed is None else check_range("seed", self.seed, 0)

    def begin(self) -> State:
        """A new tournament, with its first round paired, or all rounds of a round robin."""
        count = len(self.entrants)
        if count < 2:
            raise ValueError(f"A tournament needs at least two players, not {count}.")
        seed = Random().getrandbits(32) if self.seed is None else self.seed
        state = State(self.system or SWISS, seed, self.rules or Rules(), **self.settings)
        state.entrants = {entrant.name: entrant for entrant in self.entrants}
        rounds_to_meet_all = count - 1 + count % 2
        if state.system == SWISS:
            if state.cycles > 1:
                raise ValueError("In a Swiss nobody meets twice. cycles is for system='round-robin'.")
            state.planned = self.rounds or min(rounds_to_meet_all, (count - 1).bit_length() + 1)
        else:
            needed = rounds_to_meet_all * state.cycles
            if self.rounds not in (None, needed):
                raise ValueError(
                    f"This round robin of {count} has {needed} rounds, not {self.rounds}. Leave out rounds; "
                    "cycles says how often each two meet."
                )
            check_size(count, state.cycles)
            check_range("The number of rounds", needed, 1, MOST_ROUNDS // 2)
            state.fixtures = schedule(state)
        advance(state)
        return state

    def renewed(self, stored: State) -> State | None:
        """A new tournament to take the place of a `stored` one whose names were replaced before it began.

        None in any other case. Unless another seed is given, the lots stay, so mending a name moves no board.
        """
        if any(fixture._is_begun for fixture in stored.fixtures):
            return None
        if not (self._unknown(stored) and self._left_out(stored)):
            return None
        seed = stored.seed if self.seed is None else self.seed
        return replace(replace(self, seed=seed).begin(), id=stored.id)

    def resume(self, state: State, file: object) -> None:
        """Bring the `state` stored in `file` into line with this request.

        What would make it another tournament is refused. The rest is taken as now given.
        """
        fixed = {
            "system": self.system,
            "seed": self.seed,
            "rules": self.rules,
            "cycles": self.settings.get("cycles"),
        }
        for name, given in fixed.items():
            stored = getattr(state, name)
            if given not in (None, stored):
                raise ValueError(
                    f"{file} holds a tournament with {name}={stored!r}, not {given!r}. "
                    "For a new one, name another file."
                )
        self._check_same_players(state, file)
        for given in self.entrants:
            known = state.entrant(given.name)
            state.entrants[known.name] = with_player(known, given)
        vars(state).update(self.settings)
        if state.system == SWISS and self.rounds not in (None, state.planned):
            begun = max((fixture.round for fixture in state.fixtures if fixture._is_begun), default=1)
            state.planned = check_range("rounds", self.rounds, begun)
            state.fixtures = [fixture for fixture in state.fixtures if fixture.round <= state.planned]

    def _check_same_players(self, state: State, file: object) -> None:
        """Refuse a list of players that is not the stored one, and say how they differ."""
        unknown, left_out = self._unknown(state), [] if self.may_leave_out else self._left_out(state)
        differences = [f"without {_listed(unknown)}"] if unknown else []
        differences += [f"that also has {_listed(left_out)}"] if left_out else []
        if differences:
            raise ValueError(
                f"{file} holds a tournament {' and '.join(differences)}. To go on with it, give its own "
                "players or none, and then use add() or withdraw(). For a new one, name another file."
            )

    def _unknown(self, state: State) -> list[str]:
        """The names that are given, but not stored."""
        return [given.name for given in self.entrants if not state.find(given.name)]

    def _left_out(self, state: State) -> list[str]:
        """The stored players who are not given, but for those who came late or have withdrawn.

        Those were entered after the list was written. Functions may be given alone, since a file has none.
        """
        given = {name_key(entrant.name) for entrant in self.entrants}
        expected = [
            entrant
            for entrant in state.entrants.values()
            if not (entrant.late or entrant.withdrawn or 1 in entrant.absent)  # format 1 has only the absence
        ]
        if all(entrant.function for entrant in self.entrants):
            expected = [entrant for entrant in expected if entrant.function and self.entrants]
        return [entrant.name for entrant in expected if name_key(entrant.name) not in given]


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(map(repr, names[:_NAMES_SHOWN])) + more
