"""Enters many results at once, from a table or a file of games, and says what it has left out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from ..importing.result_tags import gives_result
from ..importing.tables.results import is_nobody
from ..records import Game
from ..records.facts import players_line, score_of
from ..records.identity import game_id
from ..rules import Side
from ..rules.outcome import UNFINISHED
from ..storage.ids import is_id
from ..text import name_key
from .changes import advance, record_of, with_result
from .finding import choose_meeting, due_by, id_of, only_meeting, seen_by
from .state import ID_TAG, REVISION_TAG, SWISS, Fixture, State
from .versions import digest, version_of, versions_since

_LINES_SHOWN = 10


class _LeftOut(Exception):
    """A row is not entered, though the others are. The text says why."""


@dataclass(eq=False)
class _Row:
    """A game, or a table's row with a result. `names` are spelt as in the tournament, if they are in it."""

    number: int
    game: Game
    names: tuple[str, str]
    round: int | None
    mark: str  # the same whenever this file is reported again

    @property
    def label(self) -> str:
        players = "".join(letter if letter.isprintable() else " " for letter in players_line(self.game))
        return f"Result {self.number} ({players or '? – ?'})"

    def is_of(self, event: str) -> bool | None:
        """Whether the tag Event names `event`, in whatever case and spacing. None if there is no such tag."""
        stated = self.game.tags.get("Event")
        return name_key(stated).rstrip(".") == name_key(event).rstrip(".") if stated else None


def enter_all(state: State, games: Iterable[Game]) -> list[str]:
    """Enter the results of games, or of a table's rows, that name their players.

    Returns lines for the organiser: what was left out, which results have changed, or that nothing was new.
    Raises ValueError for a row that could mean two things.
    """
    return _Report(state, games).enter()


class _Report:
    """One file of results on its way into a State."""

    def __init__(self, state: State, games: Iterable[Game]) -> None:
        self._state = state
        self._round = state.round
        self._spellings = {name_key(name): name for name in state.entrants}
        self._friendlies = set(state.friendlies)
        self._left_out: list[tuple[_Row, str]] = []
        self._changed: list[str] = []
        self._entered = 0
        self._rows = list(self._rows_of(games))
        self._orders = {row.names for row in self._rows}
        self._names_our_event = any(row.is_of(state.title) for row in self._rows)

    def enter(self) -> list[str]:
        """Enter the rows, and return the remarks. Those for a later Swiss round wait until it is paired."""
        state = self._state
        waiting = self._rows
        while waiting:
            paired = state.paired
            later = [row for row in waiting if state.system == SWISS and (row.round or 0) > paired]
            self._enter_rows(sorted(set(waiting) - set(later), key=lambda row: row.number))
            waiting = later
            if waiting:
                advance(state)
            if state.paired == paired:
                break
        self._left_out += [(row, f"round {row.round} has not been paired") for row in waiting]
        self._check_spelling()
        return self._remarks()

    def _rows_of(self, games: Iterable[Game]) -> Iterator[_Row]:
        """The games that have a result, without byes."""
        seen: Counter[str] = Counter()
        for number, game in enumerate(games, 1):
            if score_of(game) == UNFINISHED and not (game.moves or _stray_result(game)):
                continue
            crosses, rings = (game.player(side).strip() for side in Side)
            names = (
                self._spellings.get(name_key(crosses), crosses),
                self._spellings.get(name_key(rings), rings),
            )
            round = _stated_round(game)
            content = digest(names, round, game_id(game.tags) or (score_of(game), *map(str, game.moves)))
            seen[content] += 1
            row = _Row(number, game, names, round, digest(content, seen[content]))
            named = [name for name in names if name in self._state.entrants or not is_nobody(name)]
            if len(named) == 2 or game.moves:
                yield row
            elif not self._sitting_out.intersection(named):
                with _refusing(row):
                    raise ValueError("It does not name both players.")

    @cached_property
    def _sitting_out(self) -> set[str]:
        """Those who have no opponent in some round."""
        games = Counter(name for fixture in self._state.fixtures if fixture.rings for name in fixture._names)
        paired = self._state.paired
        return {name for name in self._state.entrants if games[name] < paired}

    def _enter_rows(self, rows: list[_Row]) -> None:
        """Find each row's fixture, and only then enter them, so that their order does not matter."""
        fixtures = self._state.fixtures
        place = {id(fixture): number for number, fixture in enumerate(fixtures)}
        meetings = defaultdict(list)
        for fixture in fixtures:
            meetings[frozenset(fixture._names)].append(fixture)
        claims = defaultdict(list)
        for row in rows:
            with self._trying(row):
                claims[place[id(self._fixture_for(row, meetings[frozenset(row.names)]))]].append(row)
        for number, rivals in claims.items():
            row = self._chosen(rivals, fixtures[number])
            with self._trying(row):
                fixtures[number] = self._merged(fixtures[number], row)

    def _fixture_for(self, row: _Row, meetings: list[Fixture]) -> Fixture:
        """The one of its players' `meetings` that a row is for. Raises _LeftOut if it is for none."""
        state = self._state
        game = row.game
        for name in row.names:
            if name not in state.entrants:
                raise _LeftOut(f"{name!r:.80} is not in this tournament" if name else "it names no players")
        saved_by = game.tags.get(ID_TAG)
        if state.id and is_id(saved_by) and saved_by != state.id:
            raise ValueError(
                "Another tournament has saved this table. Save this one's, and fill that in. "
                f"If the results do belong here, delete the column {ID_TAG}."
            )
        own_id = game_id(game.tags)
        for fixture in meetings:
            if own_id and own_id in fixture.record and id_of(fixture) == own_id:
                return fixture
        if game.moves and game.rules != state.rules:
            raise _LeftOut("it has other rules")
        if self._names_our_event and row.is_of(state.title) is False:
            raise _LeftOut("it is from another event")
        if row.mark in self._friendlies:
            raise _LeftOut("the two were not paired when it was first reported")
        if row.names[0] == row.names[1] or not meetings:
            if state.system == SWISS and row.round is None:
                state.friendlies += (row.mark,)
            raise _LeftOut("the two are not paired")
        if state.system == SWISS and row.round not in (None, meetings[0].round):
            raise _LeftOut(f"the two meet in round {meetings[0].round}, not {row.round}")
        return self._meeting_for(row, meetings)

    def _meeting_for(self, row: _Row, meetings: list[Fixture]) -> Fixture:
        """Which of two paired players' games a row is, going by its sides and its round."""
        game = row.game
        same_sides = [fixture for fixture in meetings if fixture._names == row.names]
        if game.moves and not same_sides:
            raise _LeftOut(f"{row.names[1]} was to have crosses")
        # A round robin's games can move, so in our own table the sides say more than the round.
        has_true_sides = bool(same_sides) and (bool(game.moves) or REVISION_TAG in game.tags)
        for fixture in same_sides if has_true_sides else meetings:
            if fixture.round == row.round:
                return fixture
        is_for_other_sides = any(fixture.round == row.round for fixture in meetings)
        if is_for_other_sides and row.names[::-1] not in self._orders:
            raise ValueError(
                f"In round {row.round}, {row.names[1]} has crosses. If it is that game, give its names and "
                f"result that way round. If it is their game of round {same_sides[0].round}, mend its Round."
            )
        due = due_by(same_sides, self._round)
        if has_true_sides or due or (same_sides and row.names[::-1] in self._orders):
            return only_meeting(due or same_sides, meetings, self._round)
        return choose_meeting(meetings, self._round, row.names[0], score_of(game))

    def _chosen(self, rivals: list[_Row], fixture: Fixture) -> _Row:
        """Of several rows for one fixture, the one that counts. Raises ValueError if nothing tells which."""
        if len(rivals) == 1:
            return rivals[0]
        held_id = id_of(fixture)

        def evidence(row: _Row) -> tuple[bool, ...]:
            return (
                bool(held_id) and game_id(row.game.tags) == held_id,
                score_of(row.game) != UNFINISHED,
                bool(row.game.moves) and row.round == fixture.round,
                bool(row.game.moves and row.is_of(self._state.title)),
            )

        def agrees(row: _Row) -> bool:
            is_same_game = not row.game.moves or row.game.moves == best.game.moves
            return is_same_game and _score_in(fixture, row) == _score_in(fixture, best)

        best = max(rivals, key=lambda row: (evidence(row), len(row.game)))
        for row in rivals:
            if agrees(row):
                continue
            if evidence(row) == evidence(best):
                with _refusing(row):
                    raise ValueError(
                        f"Result {best.number} gives this game another result or other moves. Take one out."
                    )
            self._left_out.append((row, f"result {best.number} is their game in this tournament"))
        return best

    def _merged(self, fixture: Fixture, row: _Row) -> Fixture:
        """The fixture with whatever the row has that is new to it."""
        game = row.game
        if score_of(game) == UNFINISHED:
            if fixture._is_open and _stray_result(game):
                raise _LeftOut(
                    f"in a saved table, the result belongs under Result, not {_stray_result(game)}"
                )
            return fixture
        versions = versions_since(self._state, fixture, game)
        is_edited = bool(game.moves) and version_of(game).moves not in [version.moves for version in versions]
        record = self._record(fixture, game, len({each.moves for each in versions}) > 1) if is_edited else ""
        result = _score_in(fixture, row)
        if result == versions[-1].score:
            result = fixture.result
        elif result in [version.score for version in versions]:
            done = "taken out" if fixture._is_open else f"corrected to {fixture.result}"
            raise _LeftOut(f"that result has been {done} since")
        elif not fixture._is_open:
            self._changed.append(f"{fixture.crosses} – {fixture.rings} from {fixture.result} to {result}")
        merged = with_result(fixture, result, record)
        self._entered += merged != fixture
        return merged

    def _record(self, fixture: Fixture, game: Game, is_held_edited: bool) -> str:
        """What to keep of a game whose moves or notes are new; '' if the fixture's own record has it all."""
        held = fixture.game
        if not held:
            return record_of(game)
        is_bare = version_of(game).moves == version_of(Game(game.rules, game.moves)).moves
        if is_bare and held.moves[: len(game)] == game.moves:
            return ""
        ids = {game_id(held.tags), game_id(game.tags)} - {""}
        goes_on = game.moves[: len(held)] == held.moves
        is_free = fixture._is_open and held.result != UNFINISHED  # taken out, to be played anew
        if not is_free and (len(ids) > 1 or not (goes_on or REVISION_TAG in game.tags)):
            raise _LeftOut("the tournament has another game of theirs")
        if is_held_edited and not fixture._is_open:
            raise _LeftOut("its moves or notes have also been changed in the tournament")
        game = game.copy()
        game.tags = game.tags if is_free else held.tags | game.tags
        return record_of(game)

    def _check_spelling(self) -> None:
        """Refuse a row whose unknown name may stand for an opponent whose game is still without a result."""
        state = self._state
        opponents: dict[str, str] = {}
        for fixture in state.in_round(self._round):
            if fixture._is_open:
                opponents |= dict(zip(fixture._names, fixture._names[::-1], strict=True))
        for row, _ in self._left_out:
            for name, other in (row.names, row.names[::-1]):
                opponent = opponents.get(name)
                if not opponent or other in state.entrants:
                    continue
                if not row.game.moves or get_close_matches(other, [opponent]):
                    with _refusing(row):
                        raise ValueError(
                            f"{other!r:.80} is not in this tournament, and {name} is due to meet {opponent}. "
                            "Mend the name, or take this result out if it is a friendly."
                        )

    def _remarks(self) -> list[str]:
        left_out = sorted(self._left_out, key=lambda each: each[0].number)
        lines = _first([f"{row.label} is left out: {cause}." for row, cause in left_out])
        if lines:
            lines.append("If one of these should count, enter it with report().")
        if self._changed:
            lines.append(f"Results that were in have changed: {'; '.join(_first(self._changed))}.")
        if not any(score_of(row.game) != UNFINISHED for row in self._rows):
            lines.insert(0, "Nothing was entered: no game has a result. Fill in the column Result, and save.")
        elif not self._entered:
            lines.insert(0, "Nothing was entered: no result is new. If you have added some, save the file.")
        return lines

    @contextmanager
    def _trying(self, row: _Row) -> Iterator[None]:
        """Within this, _LeftOut passes the row over, and any other refusal names it."""
        try:
            with _refusing(row):
                yield
        except _LeftOut as cause:
            self._left_out.append((row, str(cause)))


@contextmanager
def _refusing(row: _Row) -> Iterator[None]:
    """Within this, a refusal names the row."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{row.label}: {error} Nothing was entered.") from None


def _score_in(fixture: Fixture, row: _Row) -> str:
    """The row's result from the side of the fixture's crosses."""
    return seen_by(row.names[0], fixture, score_of(row.game))


def _stray_result(game: Game) -> str:
    """The name of a tag like Winner, or ''. In our own tables such a column is only a tag."""
    return next((name for name in game.tags if gives_result(name)), "")


def _stated_round(game: Game) -> int | None:
    stated = next((value for name, value in game.tags.items() if name.lower() in ("round", "runde")), "")
    stated = stated.removesuffix(".0")  # pandas makes it a float
    return int(stated) if stated.isdecimal() and len(stated) < 6 else None


def _first(lines: list[str]) -> list[str]:
    more = [f"… and {len(lines) - _LINES_SHOWN:,} more"] if len(lines) > _LINES_SHOWN else []
    return lines[:_LINES_SHOWN] + more
