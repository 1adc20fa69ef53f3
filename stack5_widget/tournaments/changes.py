"""What can happen in a tournament. Each function changes a State, or raises ValueError."""

from dataclasses import replace

from ..records import Game
from ..records.facts import BOTH_FORFEIT, FORFEITS, score_of
from ..records.tags import parse_score
from ..rules import Side, check_range
from ..rules.outcome import UNFINISHED
from ..text import name_key
from ..text.errors import UserError
from .round_robin import schedule
from .state import BYE, MOST_ROUNDS, SWISS, Entrant, Fixture, State
from .swiss import pair_round

_TURNED = {"1-0": "0-1", "0-1": "1-0", "+/-": "-/+", "-/+": "+/-"}
_BY_PRESENCE = {(True, True): UNFINISHED, (True, False): "+/-", (False, True): "-/+"}


def advance(state: State, earlier: list[Fixture] | None = None) -> None:
    """Pair the next round if it is due, or note why that cannot be done."""
    state.obstacle = None
    if state.system != SWISS:
        state.obstacle = None if state.fixtures else UserError("tournament.refusal.nobody", round=1)
    elif state.is_complete and state.paired < state.planned:
        try:
            state.fixtures += pair_round(state, state.paired + 1, earlier or ())
        except UserError as error:
            state.obstacle = error


def fixture_of(state: State, one: str, other: str, round: int | None = None) -> Fixture:
    """If they meet more than once, and no `round` is given, `one` has crosses."""
    one, other = state.entrant(one).name, state.entrant(other).name
    found = [fixture for fixture in state.meetings(one, other) if round in (None, fixture.round)]
    if found[1:]:
        found = [fixture for fixture in found if fixture.crosses == one]
    if found[1:] and not (found := [fixture for fixture in found if fixture.round == state.round]):
        raise ValueError(f"{one} and {other} meet several times. Say which game with round=.")
    if found:
        return found[0]
    shown = round or state.round
    own = next((fixture for fixture in state.in_round(shown) if one in fixture._names), None)
    opponent = own and next((name for name in own._names if name != one), None)
    instead = f"meets {opponent}" if opponent else "has no game"
    raise ValueError(f"{one} and {other} are not paired. In round {shown}, {one} {instead}.")


def report(state: State, one: str, other: str, result: object, round: int | None = None) -> None:
    """`result` is from `one`'s side, unless it is a Game."""
    fixture = fixture_of(state, one, other, round)
    if isinstance(result, Game):
        report_game(state, fixture, result)
    elif isinstance(result, str) and result.strip() and (score := parse_score(result)):
        is_turned = fixture.crosses != state.entrant(one).name
        enter(state, fixture, _TURNED.get(score, score) if is_turned else score)
    else:
        raise ValueError(
            "A result is '1-0', '0-1' or '1/2-1/2'; '+/-', '-/+' or '0-0' for a forfeit; '*' for none; "
            f"or a Game. It cannot be {result!r:.60}."
        )


def report_game(state: State, fixture: Fixture, game: Game) -> None:
    """An unfinished game is kept, and changes no result."""
    if game.rules != state.rules:
        raise ValueError(f"That game has the rules {game.rules!r}, but this tournament has {state.rules!r}.")
    named = [name_key(game.player(side)) for side in Side]
    if named == [name_key(name) for name in fixture._names[::-1]]:
        raise ValueError(f"In that game {fixture.rings} has crosses, but {fixture.crosses} was to have them.")
    score = fixture.result if score_of(game) == UNFINISHED else score_of(game)
    enter(state, fixture, score, record=str(game))


def enter(
    state: State, fixture: Fixture, result: str, record: str = "", faults: tuple[str, str] | None = None
) -> None:
    """A correction leaves later rounds as they were paired. Taking a result out unpairs one not begun."""
    faults = faults or (fixture.faults if result == fixture.result else ("", ""))
    state.put(fixture, replace(fixture, result=result, record=record or fixture.record, faults=faults))
    if result == UNFINISHED and state.system == SWISS and fixture.round < state.paired:
        _unpair(state)
    advance(state)


def add(state: State, entrant: Entrant, round: int | None = None) -> None:
    """Somebody new; or back again, for `round` or else this one."""
    if known := state.find(entrant.name):
        round = round or state.round
        absent = tuple(each for each in known.absent if each != round or not can_come(state, known, round))
        _update(state, replace(with_player(known, entrant), absent=absent, withdrawn=0))
    else:
        first = state.paired + _is_begun(state, state.paired) if state.system == SWISS else state.round
        _update(state, replace(entrant, absent=tuple(range(1, first))))


def with_player(known: Entrant, given: Entrant) -> Entrant:
    """A bare name says nothing about who moves."""
    if not given.is_computer:
        return known
    return replace(given, name=known.name, absent=known.absent, withdrawn=known.withdrawn)


def absent(state: State, name: str, round: int | None) -> None:
    entrant = state.entrant(name)
    round = state.round if round is None else check_range("round", round, 1, state.planned or MOST_ROUNDS)
    if not entrant.is_at(round):
        return
    if not can_miss(state, entrant.name, round):
        raise UserError("tournament.refusal.has_played", name=entrant.name, round=round)
    _update(state, replace(entrant, absent=tuple(sorted({*entrant.absent, round}))))


def withdraw(state: State, name: str) -> None:
    if not (entrant := state.entrant(name)).withdrawn:
        first = state.round + (state.is_complete or has_played(state, entrant.name, state.round))
        _update(state, replace(entrant, withdrawn=first))


def has_played(state: State, name: str, round: int) -> bool:
    own = (fixture for fixture in state.fixtures if fixture.round == round and name in fixture._names)
    return any(fixture.result not in (UNFINISHED, BYE, *FORFEITS) for fixture in own)


def can_miss(state: State, name: str, round: int) -> bool:
    return not (_is_past(state, round) or has_played(state, name, round))


def can_come(state: State, entrant: Entrant, round: int) -> bool:
    """Not into a Swiss round that has begun without them."""
    seated = any(entrant.name in fixture._names for fixture in state.in_round(round))
    return not _is_past(state, round) and (state.system != SWISS or seated or not _is_begun(state, round))


def _is_past(state: State, round: int) -> bool:
    """A forfeit may have ended a Swiss round, which stays open to change until the next has begun."""
    return _is_begun(state, round + 1) if state.system == SWISS else round < state.round


def _update(state: State, entrant: Entrant) -> None:
    """Until a round has begun it is paired anew. After that, who is missing forfeits."""
    before, state.entrants[entrant.name] = state.entrants.get(entrant.name), entrant
    if before and (before.absent, before.withdrawn) == (entrant.absent, entrant.withdrawn):
        return
    earlier = _unpair(state) if state.system == SWISS else []
    if before and (state.system == SWISS or any(fixture._is_begun for fixture in state.fixtures)):
        _follow_presence(state, before)
    if state.system != SWISS:
        state.fixtures = schedule(state)
    advance(state, earlier)


def _follow_presence(state: State, before: Entrant) -> None:
    def is_there(entrant: Entrant, round: int) -> bool:
        """In a round robin, an absence only puts the game off."""
        return entrant.is_at(round) if state.system == SWISS else not entrant.is_out(round)

    now = state.entrants[before.name]
    for fixture in [fixture for fixture in state.fixtures if before.name in fixture._names]:
        if is_there(before, fixture.round) == is_there(now, fixture.round) or any(fixture.faults):
            continue
        if fixture.result == BYE:
            state.fixtures.remove(fixture)
        elif fixture.result in (UNFINISHED, *FORFEITS):
            crosses, rings = (is_there(state.entrants[name], fixture.round) for name in fixture._names)
            state.put(fixture, replace(fixture, result=_BY_PRESENCE.get((crosses, rings), BOTH_FORFEIT)))


def _unpair(state: State) -> list[Fixture]:
    """Take out the last round, unless it has begun."""
    last = state.paired
    taken = [] if _is_begun(state, last) else state.in_round(last)
    state.fixtures = state.fixtures[: len(state.fixtures) - len(taken)]
    return taken


def _is_begun(state: State, round: int) -> bool:
    return any(fixture._is_begun for fixture in state.fixtures if fixture.round == round)
