"""Plays a tournament's games between levels and bots, which need no person."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from random import Random
from threading import Event
from typing import TypeAlias

from ..analysis.match_game import Pairing, Played, failure_at_start, play_pairing, random_opening
from ..players import Bot, Limit, Player, PlayerLike, as_player
from ..records.facts import BOTH_FORFEIT
from ..rules import Side
from ..text.errors import UserError
from .bot_code import note_code
from .changes import enter
from .state import Fixture, State

GameReport: TypeAlias = tuple[str, str, tuple[str, str]]  # a result, a record, and the faults of both sides

_OPENING_PLIES = 2
_GROUP = 6  # players; games go two groups at a time, so that a class's processes are never all alive


def due_games(state: State) -> list[Fixture]:
    """The open games in which both players are computers."""
    computers = {name for name, entrant in state.entrants.items() if entrant.is_computer}
    return [
        fixture for fixture in state.fixtures if fixture._is_open and computers.issuperset(fixture._names)
    ]


def batches(state: State, fixtures: list[Fixture]) -> Iterator[list[Fixture]]:
    """The fixtures in lots to play side by side, each of which needs only a few bots' processes."""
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
    """The Player that moves for a computer entrant: the one `given` in this session, or the stored one."""
    entrant = state.entrants[name]
    if name in given:
        return as_player(given[name])
    if entrant.function:
        raise UserError("tournament.refusal.function", name=name)
    try:
        return as_player(entrant.level or Bot(entrant.bot, name=name, megabytes=entrant.megabytes))
    except FileNotFoundError as error:
        raise UserError("tournament.refusal.bot_gone", error, name=name) from None


class Referee:
    """Sets games up so that each comes out the same in any order, and decides their results."""

    def __init__(self, given: Mapping[str, PlayerLike]) -> None:
        self._given = given
        self._players: dict[str, Player] = {}
        self._start_faults: dict[str, str] = {}  # of the players that have been tried; '' if one starts

    def pairing(self, state: State, fixture: Fixture) -> Pairing:
        """Everything that decides the fixture's game. A return game starts from the same random opening."""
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

    def play(self, pairing: Pairing, stop: Event) -> GameReport:
        """Play one game by itself, and leave no bot's process running."""
        with closing(pairing.players[Side.CROSS]), closing(pairing.players[Side.RING]):
            return self.verdict(pairing, play_pairing(pairing, stop))

    def verdict(self, pairing: Pairing, played: Played) -> GameReport:
        """What to enter for a game. If neither bot can even start, both forfeit."""
        game, forfeit, _ = played
        del game.tags["Event"]
        faults = dict.fromkeys(Side, "")
        if forfeit:
            loser = game.position.turn
            faults[loser] = forfeit.reason
            if len(game) == pairing.start.ply:  # so the winner has never had to move
                winner = pairing.names[loser.other]
                if winner not in self._start_faults:
                    failure = failure_at_start(self._players[winner], pairing.start.rules)
                    self._start_faults[winner] = failure.reason if failure else ""
                faults[loser.other] = self._start_faults[winner]
        result = BOTH_FORFEIT if all(faults.values()) else game.result
        return result, str(game), (faults[Side.CROSS], faults[Side.RING])


def settle(state: State, pairing: Pairing, verdict: GameReport) -> None:
    """Enter a game's result, unless somebody has entered one meanwhile, or the two are no longer paired."""
    crosses = pairing.names[Side.CROSS]
    for fixture in state.meetings(*pairing.names.values()):
        if fixture._is_open and fixture.round == pairing.number and fixture.crosses == crosses:
            note_code(state, fixture)
            enter(state, fixture, *verdict)
