"""Finds the pairing that a result or a game belongs to, and refuses where that is in doubt."""

from ..importing.tables.results import is_nobody
from ..records import Game
from ..records.facts import is_computer, score_of
from ..records.identity import game_id
from ..rules import Side
from ..text import name_key
from ..text.errors import UserError, quote
from .state import Fixture, State

_REVERSED = {"1-0": "0-1", "0-1": "1-0", "+/-": "-/+", "-/+": "+/-"}


def seen_by(name: str, fixture: Fixture, score: str) -> str:
    """A score from crosses' side as `name` sees it, or the other way round."""
    return score if name == fixture.crosses else _REVERSED.get(score, score)


def fixture_of(state: State, one: str, other: str, round: int | None = None, score: str = "") -> Fixture:
    """The game between two players: that of `round`, or else the one that is due.

    `score` is what is being reported for it, from `one`'s side.
    """
    one, other = state.entrant(one).name, state.entrant(other).name
    found = [fixture for fixture in state.meetings(one, other) if round in (None, fixture.round)]
    if found:
        return choose_meeting(found, state.round, one, score)
    shown = round or state.round
    seated = next((fixture._names for fixture in state.in_round(shown) if one in fixture._names), ())
    for opponent in set(seated) - {one}:
        raise UserError("tournament.refusal.meets_another", one=one, other=other, round=shown, name=opponent)
    raise UserError("tournament.refusal.has_no_game", one=one, other=other, round=shown)


def choose_meeting(meetings: list[Fixture], round: int, first: str, score: str) -> Fixture:
    """Which of two players' games a `score` is for, if it comes in `round` and names `first` first.

    People name the two in either order, so the order counts only among games that are due or over.
    """
    if len(meetings) == 1:
        return meetings[0]
    due = _due_or_first(meetings, round)
    if len(due) == 1 and (due[0]._is_open or due[0].result == seen_by(first, due[0], score)):
        return due[0]
    # With names against this round's sides, it could as well be a correction, or a cell that is run again.
    likely = [fixture for fixture in due if fixture.round == round and fixture._is_open]
    likely = likely or due
    return only_meeting([fixture for fixture in likely if fixture.crosses == first], meetings, round)


def only_meeting(candidates: list[Fixture], meetings: list[Fixture], round: int) -> Fixture:
    """The one of the `candidates`, or of several that of `round`. Raises UserError if that leaves a doubt."""
    if len(candidates) > 1:
        candidates = [fixture for fixture in candidates if fixture.round == round]
    if candidates:
        return candidates[0]
    raise _which_game(meetings)


def due_by(fixtures: list[Fixture], round: int) -> list[Fixture]:
    """Those of the games that are due, begun or over by `round`."""
    return [fixture for fixture in fixtures if fixture.round <= round or fixture._is_begun]


def _due_or_first(meetings: list[Fixture], round: int) -> list[Fixture]:
    return due_by(meetings, round) or meetings[:1]


def _which_game(meetings: list[Fixture]) -> UserError:
    one, other = meetings[0]._names
    rounds = ", ".join(str(fixture.round) for fixture in meetings)
    return UserError("tournament.refusal.which_game", one=one, other=other, rounds=rounds)


def fixture_of_game(state: State, one: str, other: str, game: Game, round: int | None) -> Fixture:
    """The pairing of two players that `game` is for: by its id, or else by `round` and who has crosses."""
    own_id = game_id(game.tags)
    for fixture in state.fixtures:
        if own_id and own_id in fixture.record and id_of(fixture) == own_id:
            if set(fixture._names) == {one, other} and round in (None, fixture.round):
                return fixture
            crosses, rings = fixture._names
            raise UserError("tournament.refusal.game_of", one=crosses, other=rings, round=fixture.round)
    meetings = state.meetings(one, other)
    fitting = [fixture for fixture in meetings if not _misnamed(state, fixture, game)]
    if round is None and 0 < len(fitting) < len(meetings):
        fixture = only_meeting(fitting, meetings, state.round)
        if fixture not in _due_or_first(meetings, state.round):  # or the two sat down the wrong way round
            raise _which_game(meetings)
        return fixture
    return fixture_of(state, one, other, round, score_of(game))


def id_of(fixture: Fixture) -> str:
    """The id of the game that a fixture holds, or ''."""
    game = fixture.game
    return game_id(game.tags) if game else ""


def check_fits(state: State, fixture: Fixture, game: Game) -> None:
    """Refuse a game that has other rules than the tournament, or other players or sides than the fixture."""
    if game.rules != state.rules:
        raise UserError("tournament.refusal.rules", given=repr(game.rules), rules=repr(state.rules))
    crosses, rings = fixture._names
    misnamed = _misnamed(state, fixture, game)
    for name in misnamed:
        if name_key(name) not in (name_key(crosses), name_key(rings)):
            raise UserError("tournament.refusal.stranger", name=quote(name), one=crosses, other=rings)
    if misnamed:
        raise UserError("tournament.refusal.sides", one=crosses, other=rings)


def _misnamed(state: State, fixture: Fixture, game: Game) -> list[str]:
    """The names in `game` that are not those of the fixture's player of that side. It may have none."""
    wrong = []
    for side, expected in zip(Side, fixture._names, strict=True):
        name = game.player(side)
        # A board calls a level "Level 2", whatever the tournament calls it.
        is_its_level = state.entrants[expected].level and is_computer(game, side) and not state.find(name)
        if not (name_key(name) == name_key(expected) or is_nobody(name) or is_its_level):
            wrong.append(name)
    return wrong
