"""Everything that can happen in a tournament. Each change alters a State in place, or raises ValueError.

A change that ends a round does not pair the next. The Ledger does, once the change is stored.
"""

from dataclasses import replace

from ..importing.spelling import parse_score
from ..records import Game
from ..records.facts import BOTH_FORFEIT, FORFEITS, score_of
from ..rules import check_range
from ..rules.outcome import UNFINISHED
from ..text.errors import UserError
from .finding import check_fits, fixture_of, fixture_of_game, seen_by
from .pairing import pair_round
from .round_robin import check_size, schedule
from .state import BYE, ID_TAG, MOST_PLAYERS, MOST_ROUNDS, REVISION_TAG, SWISS, Entrant, Fixture, State
from .versions import has_older_notes

# The result of a game that has not been played, by whether crosses and rings are there.
_BY_PRESENCE = {(True, True): UNFINISHED, (True, False): "+/-", (False, True): "-/+"}


def advance(state: State, earlier: list[Fixture] | None = None) -> None:
    """Pair the next round if it is due, or note in `state.obstacle` why that cannot be done.

    Boards of an `earlier` pairing of that round stay if they can.
    """
    state.obstacle = None
    if state.system != SWISS:
        state.obstacle = None if state.fixtures else UserError("tournament.refusal.nobody", round=1)
    elif state.is_round_due:
        try:
            state.fixtures += pair_round(state, state.paired + 1, earlier or ())
        except UserError as error:
            state.obstacle = error


def report(state: State, one: str, other: str, result: object, round: int | None = None) -> Fixture:
    """Enter the result of two players' game: a score from `one`'s side, or the Game itself.

    A game that is reported again leaves the notes that it has got since. Returns the fixture as it was.
    """
    one, other = state.entrant(one).name, state.entrant(other).name
    if isinstance(result, Game):
        fixture = fixture_of_game(state, one, other, result, round)
        report_game(state, fixture, result, keep_record=has_older_notes(state, fixture, result))
        return fixture
    score = parse_score(result) if isinstance(result, str) and result.strip() else None
    if not score:
        raise UserError("tournament.refusal.result", result=f"{result!r:.60}")
    fixture = fixture_of(state, one, other, round, score)
    enter(state, fixture, seen_by(one, fixture, score))
    return fixture


def report_game(state: State, fixture: Fixture, game: Game, *, keep_record: bool = False) -> None:
    """Keep `game` as the fixture's record, and enter its result. An unfinished game changes no result."""
    check_fits(state, fixture, game)
    score = fixture.result if score_of(game) == UNFINISHED else score_of(game)
    enter(state, fixture, score, "" if keep_record else record_of(game))


def record_of(game: Game) -> str:
    """The text that a fixture keeps of a game."""
    if game.tags.keys() & {REVISION_TAG, ID_TAG}:
        game = game.copy()
        game.tags.pop(REVISION_TAG, None)
        game.tags.pop(ID_TAG, None)
    return str(game)


def enter(
    state: State, fixture: Fixture, result: str, record: str = "", faults: tuple[str, str] | None = None
) -> None:
    """Set a fixture's result.

    A correction leaves later rounds as they were paired. Taking a result out unpairs one that has not begun.
    """
    state.put(fixture, with_result(fixture, result, record, faults))
    if result == UNFINISHED and state.system == SWISS and fixture.round < state.paired:
        _unpair(state)


def with_result(
    fixture: Fixture, result: str, record: str = "", faults: tuple[str, str] | None = None
) -> Fixture:
    """The fixture with this result. Its record stays unless one is given; its faults, if the result does."""
    if faults is None:
        faults = fixture.faults if result == fixture.result else ("", "")
    return replace(fixture, result=result, record=record or fixture.record, faults=faults)


def add(state: State, entrant: Entrant, round: int | None = None) -> None:
    """Let a new player in, or take a known one back, for `round` or else for this one."""
    known = state.find(entrant.name)
    if known:
        _update(state, _returned(state, with_player(known, entrant), round or state.round))
        return
    if not can_enter_late(state):
        raise UserError("tournament.refusal.too_late", name=entrant.name)
    if len(state.entrants) >= MOST_PLAYERS:
        raise UserError("tournament.refusal.full", most=MOST_PLAYERS)
    if state.system != SWISS:
        check_size(len(state.entrants) + 1, state.cycles)
    first = max(round or 1, _round_to_join(state))
    _update(state, replace(entrant, late=True, absent=tuple(range(1, first))))


def _returned(state: State, entrant: Entrant, round: int) -> Entrant:
    """The entrant as back for `round`. In a Swiss, the rounds that they were out of stay missed."""
    missed = {each for each in entrant.absent if each != round or not can_come(state, entrant, round)}
    if entrant.withdrawn and state.system == SWISS:
        out = range(entrant.withdrawn, max(round, state.paired) + 1)
        missed.update(each for each in out if each < round or not can_come(state, entrant, each))
    return replace(entrant, absent=tuple(sorted(missed)), withdrawn=0)


def has_left(state: State, entrant: Entrant) -> bool:
    """Whether the player has withdrawn, or is absent from this round and could still join it."""
    is_away = state.round in entrant.absent and can_come(state, entrant, state.round)
    return is_away or bool(entrant.withdrawn)


def can_enter_late(state: State) -> bool:
    """Whether a round is left for a newcomer. A round robin always makes room."""
    return state.system != SWISS or _round_to_join(state) <= state.planned


def _round_to_join(state: State) -> int:
    if state.system != SWISS:
        return state.round
    return state.paired + 1 if _is_begun(state, state.paired) else state.paired


def with_player(known: Entrant, given: Entrant) -> Entrant:
    """The `known` entrant with the level, bot or function now `given`. A bare name changes nothing."""
    if not given.is_computer:
        return known
    return replace(
        known, level=given.level, bot=given.bot, megabytes=given.megabytes, function=given.function
    )


def absent(state: State, name: str, round: int | None) -> None:
    """Leave a player out of `round`, by default this one. Refused if it is past or they played in it.

    After an earlier absence `round` is needed, or the call that made it would cost another when run again.
    """
    entrant = state.entrant(name)
    if round is None:
        round = state.round
        missed = [each for each in entrant.absent if each < round]
        if missed and entrant.is_at(round):
            key = "tournament.refusal.which_absence"
            raise UserError(key, name=entrant.name, missed=missed[-1], round=round)
    else:
        round = checked_round(state, round)
    if not entrant.is_at(round):
        return
    if not can_miss(state, entrant.name, round):
        raise UserError("tournament.refusal.has_played", name=entrant.name, round=round)
    _update(state, replace(entrant, absent=tuple(sorted({*entrant.absent, round}))))


def checked_round(state: State, round: int) -> int:
    """The number of a round that the tournament has or may get. Raises ValueError for any other."""
    return check_range("round", round, 1, state.planned or MOST_ROUNDS)


def withdraw(state: State, name: str) -> None:
    """Leave a player out from this round on, or from the next if this one is over for them."""
    entrant = state.entrant(name)
    if entrant.withdrawn:
        return
    round = state.round
    own = (fixture for fixture in state.in_round(round) if entrant.name in fixture._names)
    is_done = state.is_complete or any(not fixture._is_open and _stands(state, fixture) for fixture in own)
    _update(state, replace(entrant, withdrawn=round + 1 if is_done else round))


def rename(state: State, old: str, new: str) -> None:
    """Give an entrant another name, in all their pairings too. Refused if another entrant has it."""
    entrant = state.entrant(old)
    if state.find(new) not in (None, entrant):
        raise UserError("tournament.known", name=new)

    def renamed(name: str) -> str:
        return new if name == entrant.name else name

    state.entrants = {
        renamed(name): replace(each, name=renamed(name)) for name, each in state.entrants.items()
    }
    state.fixtures = [
        replace(each, crosses=renamed(each.crosses), rings=each.rings and renamed(each.rings))
        for each in state.fixtures
    ]


def _stands(state: State, fixture: Fixture) -> bool:
    """Whether a result stays, whoever comes or goes: one that was entered, or a begun round's bye."""
    if fixture.rings is None:
        return fixture.result == BYE and _is_begun(state, fixture.round)
    return any(fixture.faults) or fixture.result not in (UNFINISHED, _by_presence(state, fixture))


def _by_presence(state: State, fixture: Fixture) -> str:
    """A game's result by who is there: none, or a forfeit. In a round robin, an absence only puts it off."""
    crosses, rings = (
        entrant.is_at(fixture.round) if state.system == SWISS else not entrant.is_out(fixture.round)
        for entrant in map(state.entrants.__getitem__, fixture._names)
    )
    return _BY_PRESENCE.get((crosses, rings), BOTH_FORFEIT)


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

    Until a round has begun it is paired anew. After that, whoever is missing forfeits, and a bye stays.
    """
    before = state.entrants.get(entrant.name)
    if before and (before.absent, before.withdrawn) == (entrant.absent, entrant.withdrawn):
        state.entrants[entrant.name] = entrant
        return
    earlier = _unpair(state) if state.system == SWISS else []
    is_under_way = any(fixture._is_begun for fixture in state.fixtures)
    following = [
        number
        for number, fixture in enumerate(state.fixtures)
        if is_under_way and fixture.rings and entrant.name in fixture._names and not _stands(state, fixture)
    ]
    state.entrants[entrant.name] = entrant
    for number in following:
        fixture = state.fixtures[number]
        state.fixtures[number] = replace(fixture, result=_by_presence(state, fixture))
    if state.system != SWISS:
        state.fixtures = schedule(state, keep_rounds=before is not None and before.absent == entrant.absent)
    elif earlier:
        advance(state, earlier)  # quick, since most boards stay


def _unpair(state: State) -> list[Fixture]:
    """Take out the last round, unless it has begun. Returns the fixtures that were taken out."""
    last = state.paired
    taken = [] if _is_begun(state, last) else state.in_round(last)
    state.fixtures = state.fixtures[: len(state.fixtures) - len(taken)]
    return taken


def _is_begun(state: State, round: int) -> bool:
    return any(fixture._is_begun for fixture in state.fixtures if fixture.round == round)
