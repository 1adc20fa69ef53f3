"""Everything that can happen in a tournament. Each change alters a State in place, or raises ValueError."""

from collections.abc import Iterable
from dataclasses import replace

from ..importing.spelling import parse_score
from ..importing.tables.reader import is_nobody
from ..records import Game
from ..records.facts import BOTH_FORFEIT, FORFEITS, players_line, score_of
from ..rules import Side, check_range
from ..rules.outcome import UNFINISHED
from ..text import name_key
from ..text.errors import UserError
from .pairing import pair_round, schedule
from .state import BYE, MOST_ROUNDS, SWISS, Entrant, Fixture, State

# A result as the other player sees it.
_REVERSED = {"1-0": "0-1", "0-1": "1-0", "+/-": "-/+", "-/+": "+/-"}
# The result of a game that has not been played, by whether crosses and rings are there.
_BY_PRESENCE = {(True, True): UNFINISHED, (True, False): "+/-", (False, True): "-/+"}


def advance(state: State, earlier: list[Fixture] | None = None) -> None:
    """Pair the next round if it is due, or note in `state.obstacle` why that cannot be done.

    Boards of an `earlier` pairing of that round stay if they can.
    """
    state.obstacle = None
    if state.system != SWISS:
        state.obstacle = None if state.fixtures else UserError("tournament.refusal.nobody", round=1)
    elif state.is_complete and state.paired < state.planned:
        try:
            state.fixtures += pair_round(state, state.paired + 1, earlier or ())
        except UserError as error:
            state.obstacle = error


def fixture_of(state: State, one: str, other: str, round: int | None = None) -> Fixture:
    """The game between two players. If they meet several times and no `round` is given, `one` has crosses."""
    one, other = state.entrant(one).name, state.entrant(other).name
    found = [fixture for fixture in state.meetings(one, other) if round in (None, fixture.round)]
    if len(found) > 1:
        found = [fixture for fixture in found if fixture.crosses == one]
    if len(found) > 1:
        found = [fixture for fixture in found if fixture.round == state.round]
        if not found:
            raise ValueError(f"{one} and {other} meet several times. Say which game with round=.")
    if found:
        return found[0]
    shown = round or state.round
    seated = next((fixture._names for fixture in state.in_round(shown) if one in fixture._names), ())
    opponents = [name for name in seated if name != one]
    instead = f"meets {opponents[0]}" if opponents else "has no game"
    raise ValueError(f"{one} and {other} are not paired. In round {shown}, {one} {instead}.")


def report(state: State, one: str, other: str, result: object, round: int | None = None) -> None:
    """Enter the result of two players' game: a score from `one`'s side, or the Game itself."""
    fixture = fixture_of(state, one, other, round)
    if isinstance(result, Game):
        report_game(state, fixture, result)
        return
    score = parse_score(result) if isinstance(result, str) and result.strip() else None
    if not score:
        raise ValueError(
            "A result is '1-0', '0-1' or '1/2-1/2'; '+/-', '-/+' or '0-0' for a forfeit; '*' for none; "
            f"or a Game. It cannot be {result!r:.60}."
        )
    if fixture.crosses != state.entrant(one).name:
        score = _REVERSED.get(score, score)
    enter(state, fixture, score)


def report_game(state: State, fixture: Fixture, game: Game) -> None:
    """Keep `game` as the fixture's record, and enter its result. An unfinished game changes no result."""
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
    """Set a fixture's result, and pair the next round if this one is now over.

    A correction leaves later rounds as they were paired. Taking a result out unpairs one that has not begun.
    """
    if faults is None:
        faults = fixture.faults if result == fixture.result else ("", "")
    state.put(fixture, replace(fixture, result=result, record=record or fixture.record, faults=faults))
    if result == UNFINISHED and state.system == SWISS and fixture.round < state.paired:
        _unpair(state)
    advance(state)


def add(state: State, entrant: Entrant, round: int | None = None) -> None:
    """Let a new player in; or take a known one back, for `round` or else for this one."""
    known = state.find(entrant.name)
    if known:
        round = round or state.round
        absent = tuple(each for each in known.absent if each != round or not can_come(state, known, round))
        _update(state, replace(with_player(known, entrant), absent=absent, withdrawn=0))
        return
    first_round = state.round
    if state.system == SWISS:
        first_round = state.paired + 1 if _is_begun(state, state.paired) else state.paired
    _update(state, replace(entrant, absent=tuple(range(1, first_round))))


def with_player(known: Entrant, given: Entrant) -> Entrant:
    """The `known` entrant with the level, bot or function now `given`. A bare name changes nothing."""
    if not given.is_computer:
        return known
    return replace(given, name=known.name, absent=known.absent, withdrawn=known.withdrawn)


def absent(state: State, name: str, round: int | None) -> None:
    """Leave a player out of `round`, by default this one. Refused if it is past or they played in it."""
    entrant = state.entrant(name)
    round = state.round if round is None else check_range("round", round, 1, state.planned or MOST_ROUNDS)
    if not entrant.is_at(round):
        return
    if not can_miss(state, entrant.name, round):
        raise UserError("tournament.refusal.has_played", name=entrant.name, round=round)
    _update(state, replace(entrant, absent=tuple(sorted({*entrant.absent, round}))))


def withdraw(state: State, name: str) -> None:
    """Leave a player out from this round on, or from the next if this one is over for them."""
    entrant = state.entrant(name)
    if entrant.withdrawn:
        return
    is_done = state.is_complete or _has_played(state, entrant.name, state.round)
    _update(state, replace(entrant, withdrawn=state.round + 1 if is_done else state.round))


def _has_played(state: State, name: str, round: int) -> bool:
    """Whether the player has a result in `round` that is neither a bye nor a forfeit."""
    own = (fixture for fixture in state.fixtures if fixture.round == round and name in fixture._names)
    return any(fixture.result not in (UNFINISHED, BYE, *FORFEITS) for fixture in own)


def can_miss(state: State, name: str, round: int) -> bool:
    """Whether the player can still be marked absent from `round`."""
    return not (_is_past(state, round) or _has_played(state, name, round))


def can_come(state: State, entrant: Entrant, round: int) -> bool:
    """Whether an absent player can still join `round`. A Swiss round that began without them is closed."""
    seated = any(entrant.name in fixture._names for fixture in state.in_round(round))
    return not _is_past(state, round) and (state.system != SWISS or seated or not _is_begun(state, round))


def _is_past(state: State, round: int) -> bool:
    """Whether `round` is closed to changes of who is there.

    A forfeit may have ended a Swiss round, so that stays open until the next has begun.
    """
    return _is_begun(state, round + 1) if state.system == SWISS else round < state.round


def _update(state: State, entrant: Entrant) -> None:
    """Store a new or changed entrant, and fit the pairings to that.

    Until a round has begun it is paired anew. After that, whoever is missing forfeits.
    """
    before = state.entrants.get(entrant.name)
    state.entrants[entrant.name] = entrant
    if before and (before.absent, before.withdrawn) == (entrant.absent, entrant.withdrawn):
        return
    earlier = _unpair(state) if state.system == SWISS else []
    if before and (state.system == SWISS or any(fixture._is_begun for fixture in state.fixtures)):
        _follow_presence(state, before)
    if state.system != SWISS:
        state.fixtures = schedule(state)
    advance(state, earlier)


def _follow_presence(state: State, before: Entrant) -> None:
    """Give or take back forfeits, in each round where an entrant's presence differs from `before`."""

    def is_there(entrant: Entrant, round: int) -> bool:
        # In a round robin, an absence only puts the game off.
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
    """Take out the last round, unless it has begun. Returns the fixtures that were taken out."""
    last = state.paired
    taken = [] if _is_begun(state, last) else state.in_round(last)
    state.fixtures = state.fixtures[: len(state.fixtures) - len(taken)]
    return taken


def _is_begun(state: State, round: int) -> bool:
    return any(fixture._is_begun for fixture in state.fixtures if fixture.round == round)


def report_all(state: State, games: Iterable[Game]) -> list[str]:
    """Enter the results of games, or of a table's rows, that name their players.

    Returns a line of text for each result that was in already and has changed.
    """
    entered: set[Fixture] = set()
    changed = []
    for number, game in enumerate(games, 1):
        try:
            before = _report_row(state, game)
            if not before:
                continue
            after = fixture_of(state, before.crosses, str(before.rings), before.round)
            if before.result not in (UNFINISHED, after.result):
                if before in entered:
                    raise ValueError("An earlier row gives this game another result.")
                changed.append(f"{after.crosses} – {after.rings} from {before.result} to {after.result}")
            entered.add(after)
        except ValueError as error:
            players = players_line(game) or "? – ?"
            raise ValueError(f"Result {number} ({players}): {error} Nothing was entered.") from None
    return changed


def _report_row(state: State, game: Game) -> Fixture | None:
    """Enter one result, and return its fixture as it was. Byes and rows with no result are passed over."""
    names = [game.player(side).strip() for side in Side]
    named = [name for name in names if state.find(name) or not is_nobody(name)]
    is_open = score_of(game) == UNFINISHED
    if len(named) < 2:
        if not game.moves and (is_open or any(_sits_out(state, name) for name in named)):
            return None
        raise ValueError("It does not name both players.")
    if is_open:
        return None
    stated = next((value for name, value in game.tags.items() if name.lower() in ("round", "runde")), "")
    round = int(stated) if stated.isdecimal() and len(stated) < 6 and state.cycles > 1 else None
    crosses, rings = names
    before = fixture_of(state, crosses, rings, round)
    report(state, crosses, rings, game if game.moves else score_of(game), round)
    return before


def _sits_out(state: State, name: str) -> bool:
    """Whether the player has no opponent in some round."""
    alone = (state.entrant(name).name,)
    return any(each._names == alone for round in range(state.paired) for each in state.in_round(round + 1))
