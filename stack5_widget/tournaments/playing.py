"""The games that need no person."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from random import Random
from threading import Event
from typing import TypeAlias

from ..analysis.match_game import Pairing, Played, play_pairing, random_opening
from ..players import Bot, Limit, Player, PlayerFault, PlayerLike, as_player
from ..records.facts import BOTH_FORFEIT
from ..rules import Position, Rules, Side
from ..runtime.scheduler import finish
from .changes import enter
from .state import Fixture, State

Verdict: TypeAlias = tuple[str, str, tuple[str, str]]  # a result, a record, and the faults of both sides

_OPENING_PLIES = 2
_GROUP = 6  # players; games go two groups at a time, so that a class's processes are never all alive


def due_games(state: State) -> list[Fixture]:
    computers = {name for name, entrant in state.entrants.items() if entrant.is_computer}
    return [
        fixture for fixture in state.fixtures if fixture._is_open and computers.issuperset(fixture._names)
    ]


def batches(state: State, fixtures: list[Fixture]) -> Iterator[list[Fixture]]:
    if len(fixtures) <= len(state.entrants):  # a round, in which a process serves one game anyway
        yield from (fixtures[start : start + _GROUP] for start in range(0, len(fixtures), _GROUP))
        return
    bots = [name for name, entrant in state.entrants.items() if entrant.bot]
    groups = {name: number // _GROUP for number, name in enumerate(bots)}
    grouped: dict[frozenset[int], list[Fixture]] = {}
    for fixture in fixtures:
        grouped.setdefault(frozenset(groups.get(name, 0) for name in fixture._names), []).append(fixture)
    yield from grouped.values()


def player_for(state: State, name: str, given: Mapping[str, PlayerLike]) -> Player:
    entrant = state.entrants[name]
    if name in given:
        return as_player(given[name])
    if entrant.function:
        raise ValueError(f"{name} is a function, which no file can hold. Give it among the players again.")
    return as_player(entrant.level or Bot(entrant.bot, name=name, megabytes=entrant.megabytes))


class Referee:
    """Sets games up so that each comes out the same in any order, and enters their results."""

    def __init__(self, given: Mapping[str, PlayerLike]) -> None:
        self._given = given
        self._players: dict[str, Player] = {}
        self._at_start: dict[str, str] = {}  # the faults of those that have been tried

    def pairing(self, state: State, fixture: Fixture) -> Pairing:
        """A return game starts from the same random opening."""
        for name in set(fixture._names) - set(self._players):
            self._players[name] = player_for(state, name, self._given)
        alike = [each for each in state.meetings(*fixture._names) if each.crosses == fixture.crosses]
        lot = f"{state.seed} {sorted(fixture._names)} {alike.index(fixture)}"
        names = dict(zip(Side, fixture._names, strict=True))
        return Pairing(
            fixture.round,
            random_opening(state.rules, _OPENING_PLIES, Random(lot)),
            {side: self._players[name] for side, name in names.items()},
            names,
            Random(f"{lot} {fixture.crosses}").getrandbits(32),
            Limit(state.seconds, state.nodes),
        )

    def play(self, pairing: Pairing, stop: Event) -> Verdict:
        """One game alone, after which no process is left."""
        with closing(pairing.players[Side.CROSS]), closing(pairing.players[Side.RING]):
            return self.verdict(pairing, play_pairing(pairing, stop))

    def verdict(self, pairing: Pairing, played: Played) -> Verdict:
        """A bot that cannot even start wins nothing from another such."""
        game, forfeit = played
        del game.tags["Event"]
        faults, loser = dict.fromkeys(Side, ""), game.position.turn
        if forfeit:
            faults[loser] = forfeit.reason
            if len(game) == pairing.start.ply:
                if (winner := pairing.names[loser.other]) not in self._at_start:
                    self._at_start[winner] = _fault_at_start(self._players[winner], pairing.start.rules)
                faults[loser.other] = self._at_start[winner]
        result = BOTH_FORFEIT if all(faults.values()) else game.result
        return result, str(game), (faults[Side.CROSS], faults[Side.RING])


def settle(state: State, pairing: Pairing, verdict: Verdict) -> None:
    """Unless somebody has entered a result meanwhile, or the two are no longer paired."""
    for fixture in state.meetings(*pairing.names.values()):
        if fixture._is_open and (fixture.round, fixture.crosses) == (
            pairing.number,
            pairing.names[Side.CROSS],
        ):
            enter(state, fixture, *verdict)


def _fault_at_start(player: Player, rules: Rules) -> str:
    try:
        with closing(player.for_game("")) as seated:
            finish(seated.ready(Position(rules), None))
    except PlayerFault as fault:
        return fault.reason
    return ""
