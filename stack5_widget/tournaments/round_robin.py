"""Lays out all rounds of a round robin, and fits them to players who come late or miss a round."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations

from ..text.errors import UserError
from .state import MOST_GAMES, Fixture, State

_MOST_ASKED = 40  # players who are asked to change their opponent, to make room for one more in a round


def check_size(players: int, cycles: int) -> None:
    """Refuse a round robin with more games than a tournament may have."""
    if players * (players - 1) // 2 * cycles > MOST_GAMES:
        raise UserError("tournament.refusal.too_many_games", most=MOST_GAMES)


def schedule(state: State, *, keep_rounds: bool = False) -> list[Fixture]:
    """All fixtures of a round robin, laid out for the players who are now in it.

    Results stay in their rounds, as do the current round's games. An absent player's game is put off.
    With `keep_rounds`, once the tournament has begun no game moves unless that is needed.
    """
    names = [name for name, entrant in state.entrants.items() if not entrant.withdrawn]
    if not any(fixture._is_begun for fixture in state.fixtures):
        fresh = _berger(names, state.cycles)
        return _fitted(state, fresh, 1) if any(state.entrants[name].absent for name in names) else fresh
    missing = _missing_games(state, names)
    if keep_rounds and not (missing or any(_is_put_off(state, fixture) for fixture in state.fixtures)):
        return state.fixtures
    return _fitted(state, [*state.fixtures, *missing], state.round)


def _is_put_off(state: State, fixture: Fixture) -> bool:
    """Whether an open game stands in a round that one of its players misses."""
    return fixture._is_open and any(fixture.round in state.entrants[name].absent for name in fixture._names)


def _berger(names: list[str], cycles: int) -> list[Fixture]:
    """Berger's tables, the usual ones for a round robin, in which sides alternate as far as they can."""
    circle = len(names) - 1 + len(names) % 2
    last_two_swapped = {circle - 2: circle - 1, circle - 1: circle - 2}
    fixtures = []
    for low, high in combinations(range(len(names)), 2):
        if high == circle:
            round = 2 * low % circle
            low_first = 2 * low < circle
        else:
            round = (low + high) % circle
            low_first = (low + high) % 2 == 1
        for cycle in range(cycles):
            first, second = (low, high) if low_first != cycle % 2 else (high, low)
            moved = last_two_swapped.get(round, round) if _swaps(len(names), cycle, cycles) else round
            fixtures.append(Fixture(cycle * circle + moved + 1, names[first], names[second]))
    return sorted(fixtures, key=lambda fixture: fixture.round)


def _swaps(players: int, cycle: int, cycles: int) -> bool:
    """Whether the last two rounds of a cycle, counted from 0, change places.

    In an even field, two players would otherwise have one side three times running where two cycles meet.
    """
    if players == 4:  # so few rounds that a swap also reaches the cycle's start
        return cycles > 1 and cycle % 2 == 0
    return players > 4 and players % 2 == 0 and cycle < cycles - 1


def _missing_games(state: State, names: list[str]) -> list[Fixture]:
    """A newcomer's games, as yet in no round."""
    listed = {frozenset(fixture._names) for fixture in state.fixtures}
    return [
        Fixture(0, one, other) if (low + high + cycle) % 2 else Fixture(0, other, one)
        for cycle in range(state.cycles)
        for (low, one), (high, other) in combinations(enumerate(names), 2)
        if frozenset((one, other)) not in listed
    ]


def _fitted(state: State, fixtures: list[Fixture], round: int) -> list[Fixture]:
    """The fixtures, with each open one put into `round` or a later one in which both players are free.

    Of the layouts with the fewest rounds, it is the one that moves least, or else that alternates sides best.
    """
    here = set(state.present(round))
    seated = [each for each in fixtures if each.round == round and not _is_put_off(state, each)]
    idle = here.difference(*(each._names for each in seated))

    def must_stay(fixture: Fixture) -> bool:
        return not fixture._is_open or (fixture.round == round and here.issuperset(fixture._names))

    def can_stay(fixture: Fixture) -> bool:
        has_place = fixture.round > round and not _is_put_off(state, fixture)
        return must_stay(fixture) or (has_place and not idle.issuperset(fixture._names))

    ways = ((can_stay, True), (must_stay, True), (must_stay, False))
    layouts = (_laid_out(state, fixtures, round, stays, minds_sides) for stays, minds_sides in ways)
    return min(layouts, key=lambda layout: layout[-1].round if layout else 0)


def _laid_out(
    state: State, fixtures: list[Fixture], round: int, stays: Callable[[Fixture], bool], minds_sides: bool
) -> list[Fixture]:
    """The fixtures, with all but those that stay filled into the rounds from `round` on."""
    rounds: defaultdict[int, list[Fixture]] = defaultdict(list)
    waiting: defaultdict[str, dict[int, Fixture]] = defaultdict(dict)  # each player's games, by number
    # A game that is put off queues last, so that the other rounds can stay as they are.
    queue = sorted(fixtures, key=lambda fixture: (_is_put_off(state, fixture), fixture.round))
    for number, fixture in enumerate(queue):
        if stays(fixture):
            rounds[fixture.round].append(fixture)
        else:
            for name in fixture._names:
                waiting[name][number] = fixture
    sides: defaultdict[str, str] = defaultdict(str)
    for earlier in range(1, round):
        _note_sides(sides, rounds[earlier])
    while any(waiting.values()):
        busy = {name for fixture in rounds[round] for name in fixture._names}
        free = {
            name: games
            for name, games in waiting.items()
            if games and name not in busy and round not in state.entrants[name].absent
        }
        for number in _RoundFiller(free, sides if minds_sides else defaultdict(str)).games():
            rounds[round].append(replace(queue[number], round=round))
            for name in queue[number]._names:
                del waiting[name][number]
        _note_sides(sides, rounds[round])
        round += 1
    return [fixture for number in sorted(rounds) for fixture in rounds[number]]


def _note_sides(sides: defaultdict[str, str], fixtures: list[Fixture]) -> None:
    """Bring each player's last two sides, like 'xo', up to date with a round."""
    for fixture in fixtures:
        for name, side in zip(fixture._names, "xo", strict=True):
            sides[name] = sides[name][-1:] + side


class _RoundFiller:
    """Picks one round's games. Those with the most games to go are seated first, which keeps the rounds few.

    It is not exact, since an exact matching for each round takes time by the square of the number of games.
    """

    def __init__(self, waiting: dict[str, dict[int, Fixture]], sides: defaultdict[str, str]) -> None:
        """`waiting` has the games of each player who is free, by number, and `sides` their last two sides."""
        self._waiting = waiting
        self._sides = sides
        self._seats: dict[str, int] = {}  # each seated player's game
        self._had_turn: set[str] = set()

    def games(self) -> list[int]:
        """The numbers of the games to play."""
        for name in sorted(self._waiting, key=lambda name: -len(self._waiting[name])):
            self._had_turn.add(name)
            if name not in self._seats and not self._seat(name, {name}, is_choosy=True):
                self._seat(name, {name}, is_choosy=False)
        return sorted(set(self._seats.values()))

    def _seat(self, name: str, asked: set[str], *, is_choosy: bool) -> bool:
        """Find a game for a player, if need be by moving others who have not been `asked` yet."""
        for number, other in self._options(name, asked, is_choosy):
            if other not in self._seats:
                self._seats[name] = self._seats[other] = number
                return True
        for number, other in self._options(name, asked, is_choosy):
            if len(asked) > _MOST_ASKED:
                break
            rival = _opponent(self._waiting[other][self._seats[other]], other)
            asked |= {other, rival}
            if rival not in self._had_turn:
                del self._seats[rival]
            elif not self._seat(rival, asked, is_choosy=is_choosy):
                continue
            self._seats[name] = self._seats[other] = number
            return True
        return False

    def _options(self, name: str, asked: set[str], is_choosy: bool) -> Iterator[tuple[int, str]]:
        """A player's possible games and opponents. If choosy, none that make a side three times running."""
        for number, fixture in self._waiting[name].items():
            other = _opponent(fixture, name)
            is_third = self._sides[fixture.crosses] == "xx" or self._sides[str(fixture.rings)] == "oo"
            if other in self._waiting and other not in asked and not (is_choosy and is_third):
                yield number, other


def _opponent(fixture: Fixture, name: str) -> str:
    return str(fixture.rings) if name == fixture.crosses else fixture.crosses
