"""Starts a tournament, or checks that the one in a file is the one that was asked for."""

from dataclasses import dataclass
from random import Random
from typing import Any

from ..rules import Rules, check_range
from .changes import advance, with_player
from .round_robin import schedule
from .state import MOST_ROUNDS, ROUND_ROBIN, SWISS, Entrant, State


@dataclass
class Request:
    """None is what was left unsaid."""

    entrants: list[Entrant]
    system: str | None
    rounds: int | None
    seed: int | None
    rules: Rules | None
    settings: dict[str, Any]

    def __post_init__(self) -> None:
        if self.system not in (None, SWISS, ROUND_ROBIN):
            raise ValueError(f"system must be 'swiss' or 'round-robin', not {self.system!r:.60}.")
        if not isinstance(self.rules, Rules | None):
            raise TypeError(f"rules must be an s5.Rules, not {self.rules!r:.60}.")
        self.rounds = None if self.rounds is None else check_range("rounds", self.rounds, 1, MOST_ROUNDS)
        self.seed = None if self.seed is None else check_range("seed", self.seed, 0)

    def begin(self) -> State:
        if (count := len(self.entrants)) < 2:
            raise ValueError(f"A tournament needs at least two players, not {count}.")
        seed = Random().getrandbits(32) if self.seed is None else self.seed
        state = State(self.system or SWISS, seed, self.rules or Rules(), **self.settings)
        state.entrants = {entrant.name: entrant for entrant in self.entrants}
        all_meet = count - 1 + count % 2
        if state.system == SWISS:
            if state.cycles > 1:
                raise ValueError("In a Swiss nobody meets twice. cycles is for system='round-robin'.")
            state.planned = self.rounds or min(all_meet, (count - 1).bit_length() + 1)
        elif self.rounds not in (None, needed := all_meet * state.cycles):
            raise ValueError(
                f"This round robin of {count} has {needed} rounds, not {self.rounds}. Leave out rounds; "
                "cycles says how often each two meet."
            )
        else:
            check_range("The number of games", count * (count - 1) // 2 * state.cycles, 1, 100_000)
            check_range("The number of rounds", needed, 1, MOST_ROUNDS // 2)
            state.fixtures = schedule(state)
        advance(state)
        return state

    def resume(self, state: State, file: object) -> None:
        """What would make it another tournament is refused. The rest is taken as now given."""
        fixed = {"system": self.system, "seed": self.seed, "rules": self.rules}
        for name, given in (fixed | {"cycles": self.settings.get("cycles")}).items():
            if given not in (None, stored := getattr(state, name)):
                raise ValueError(
                    f"{file} holds a tournament with {name}={stored!r}, not {given!r}. "
                    "For a new one, name another file."
                )
        for given in self.entrants:
            if not (known := state.find(given.name)):
                raise ValueError(
                    f"{file} holds a tournament without {given.name!r}. Open it with the players it has, and "
                    "use add() for a late entry. For a new tournament, name another file."
                )
            state.entrants[known.name] = with_player(known, given)
        vars(state).update(self.settings)
        if state.system == SWISS and self.rounds not in (None, state.planned):
            begun = max((fixture.round for fixture in state.fixtures if fixture._is_begun), default=1)
            state.planned = check_range("rounds", self.rounds, begun)
            state.fixtures = [fixture for fixture in state.fixtures if fixture.round <= state.planned]
            advance(state)
