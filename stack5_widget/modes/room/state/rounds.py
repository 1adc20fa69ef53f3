"""A room's tournament: its rounds open on the devices, and their results enter themselves."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

from ....importing import parse_game
from ....records.facts import set_tag
from ....records.times import TimeControl
from ....rules import Side
from ....rules.outcome import UNFINISHED
from ....text import name_key
from ....tournaments import changes
from ....tournaments.playing import player_for
from ....tournaments.standings import Standing, standings_of
from ....tournaments.state import Fixture, State
from ....tournaments.tournament import Tournament, tournament
from .files import Member
from .saved_game import SavedGame
from .table import Table
from .tables import Seated

if TYPE_CHECKING:
    from .room import RoomState


class Rounds:
    """The `Venue` of a room's tournament. An entrant is the member of the same name.

    A pairing that has been started holds its game as it began, and that game's id leads to its table.
    """

    def __init__(self, room: RoomState) -> None:
        self._room = room
        self.cup: Tournament | None = None
        self.state: State | None = None  # as of the last `follow`, for screens
        self.standings: list[Standing] = []
        self.results: dict[str, str] = {}  # that count, by their games' ids
        self._has_ended_game = False  # whose result may not be in yet

    @property
    def usual_file(self) -> Path:
        return self._room.folder / "tournament.json"

    @property
    def names(self) -> list[str]:
        return [member.name for member in self._room.members.current]

    @property
    def round_to_start(self) -> int:
        waiting = self._to_start(self.cup._ledger.state) if self.cup else []
        return waiting[0].round if waiting else 0

    def holds(self, cup: Tournament) -> bool:
        return bool(self.cup and self.cup._ledger.path == cup._ledger.path) and not self._room.is_closed

    def has_table(self, fixture: Fixture) -> bool:
        return self._table_of(fixture) is not None

    def is_running(self, fixture: Fixture) -> bool:
        table = self._table_of(fixture)
        return bool(table and table.saved.is_running)

    def awaited(self) -> list[str]:
        to_start = self._to_start(self.cup._ledger.state) if self.cup else []
        members = (self._room.members.find(name) for fixture in to_start for name in fixture._names)
        return [each.name for each in members if each and each.id not in self._room.members.present]

    def newcomers(self) -> list[str]:
        state = self.cup._ledger.state if self.cup else None
        if not state or state.is_complete or not changes.can_enter_late(state):
            return []
        entrants = set(map(name_key, state.entrants))
        return [name for name in self.names if name_key(name) not in entrants]

    def other_files(self) -> list[Path]:
        """The folder's other tournaments that were begun on the board or with no `file`."""
        files = sorted(self._room.folder.glob(f"{self.usual_file.stem}*.json"))
        return [file for file in files if not self.cup or file != self.cup._ledger.path]

    def return_to(self, file: Path) -> None:
        """Writes that the tournament in a file is the room's again."""
        self._take_up(tournament(file=file, lang=self._room.lang))

    def load(self) -> None:
        """Go on with the tournament that was on when the room stopped."""
        stored = self._room.settings.tournament
        if stored:
            self.return_to(self._room.folder / stored)

    def begin(self, system: str, rounds: int | None, clock: TimeControl | None) -> None:
        """Writes a new tournament of everybody who has come, in a file of its own."""
        usual = self.usual_file
        files = chain([usual], (usual.with_stem(f"{usual.stem}-{number}") for number in count(2)))
        file = next(each for each in files if not each.exists())
        self.hold(
            tournament(self.names, system, rounds, file, clock=clock and str(clock), lang=self._room.lang)
        )

    def hold(self, cup: Tournament) -> None:
        """Writes. One that is over takes no other's place: its cell has only been run again."""
        if not (cup.complete and self.cup) or self.holds(cup):
            self._take_up(cup)

    def start_round(self) -> None:
        """Writes the round's games, or lets them go on. Other games of their players are adjourned."""
        room = self._room
        with room.arranging():
            self.follow()
            cup = self.cup
            if self.round_to_start or any(table.is_in_tournament for table in room.tables.running):
                room.activities.end()
            if not (cup and self.round_to_start):
                return
            with cup._ledger.changing() as state:
                started = [self._begun(cup, state, fixture) for fixture in self._to_start(state)]
            for fixture, seated in started:
                self._open(fixture, seated, state)
            with cup._ledger.changing():  # has the tournament's boards look again
                pass
            self.follow()

    def follow(self, *, game_has_ended: bool = False) -> None:
        """Writes the results of games that have ended, and adjourns those that the host has decided."""
        self._has_ended_game |= game_has_ended
        cup = self.cup
        if not cup or (cup._ledger.state is self.state and not self._has_ended_game):
            return
        with self._room.arranging():
            self._has_ended_game = False
            try:
                self._enter_results(cup)
            except BaseException:
                self._has_ended_game = True
                raise
            state = cup._ledger.state
            wanted = {self._table_of(fixture) for fixture in state.fixtures if fixture._is_open}
            for table in self._room.tables.running:
                if table.is_in_tournament and table not in wanted:
                    table.adjourn()
            self.standings = standings_of(state)
            decided = (fixture for fixture in state.fixtures if fixture.record and not fixture._is_open)
            self.results = {_game_in(fixture.record).id: fixture.result for fixture in decided}
            self.state = state
            self._room.note_change()

    def rename(self, old: str, new: str) -> None:
        """Writes an entrant's new name, if the tournament has them."""
        if self.cup and self._has_person(old):
            with self.cup._ledger.changing() as state:
                changes.rename(state, old, new)

    def withdraw(self, name: str) -> None:
        """Writes that an entrant has left, if the tournament has them and is not over."""
        if self.cup and self._has_person(name) and not self.cup.complete:
            self.cup.withdraw(name)

    def _take_up(self, cup: Tournament) -> None:
        """Make a tournament the room's, and let its bots go on with their running games."""
        room = self._room
        path = cup._ledger.path
        assert path
        with room.arranging():
            stored = path.relative_to(room.folder) if path.is_relative_to(room.folder) else path
            room.file.change(tournament=stored.as_posix())
            cup._venue = self
            self.cup = cup
            self.follow(game_has_ended=True)
            state = cup._ledger.state
            for fixture in state.fixtures:
                table = self._table_of(fixture)
                has_bot = table and table.saved.is_running and len(table.members) == 1
                if table and has_bot and not self._lacks_function(cup, state, fixture):
                    room.tables.resume(table, self._seated(cup, state, fixture))

    def _has_person(self, name: str) -> bool:
        """Whether a person of this name is an entrant. A child may well call themselves "Level 2"."""
        entrant = self.cup._ledger.state.find(name) if self.cup else None
        return bool(entrant and not entrant.is_computer)

    def _table_of(self, fixture: Fixture) -> Table | None:
        """The table of a pairing that has been started, until its result has been entered from there."""
        game = _game_in(fixture.record) if fixture.record else None
        return self._room.tables.by_id.get(game.id) if game and not game.is_over else None

    def _enter_results(self, cup: Tournament) -> None:
        def ended(state: State) -> list[tuple[Fixture, Table]]:
            tables = ((fixture, self._table_of(fixture)) for fixture in state.fixtures if fixture._is_open)
            return [(fixture, table) for fixture, table in tables if table and table.saved.is_over]

        if ended(cup._ledger.state):
            with cup._ledger.changing() as state:
                for fixture, table in ended(state):
                    changes.enter(state, fixture, table.saved.result, table.saved.record)

    def _to_start(self, state: State) -> list[Fixture]:
        """The games of the earliest open round that could be played in the room, and are not running."""
        due = [
            fixture
            for fixture in state.fixtures
            if fixture._is_open and all(state.entrants[name].is_at(fixture.round) for name in fixture._names)
        ]
        round = min((fixture.round for fixture in due), default=0)
        members = {name_key(member.name) for member in self._room.members.by_id.values()}

        def waits(fixture: Fixture) -> bool:
            people = {name_key(name) for name in fixture._names if not state.entrants[name].is_computer}
            table = self._table_of(fixture)
            is_started = table and (table.saved.is_running or table.saved.is_over)
            return bool(people) and people <= members and not is_started

        return [fixture for fixture in due if fixture.round == round and waits(fixture)]

    def _begun(self, cup: Tournament, state: State, fixture: Fixture) -> tuple[Fixture, Seated]:
        """Give a pairing its game, so that it is not paired anew. One that was taken out starts afresh."""
        seated = self._seated(cup, state, fixture)
        if self.has_table(fixture):
            return fixture, seated
        game = state.game_of(fixture)
        if game.result != UNFINISHED:
            game = state.game_of(replace(fixture, record=""))
        set_tag(game, "Termination", "")
        self._room.tables.seat(game, seated, TimeControl.parse(state.clock) if state.clock else None)
        begun = replace(fixture, record=changes.record_of(game))
        state.put(fixture, begun)
        return begun, seated

    def _open(self, fixture: Fixture, seated: Seated, state: State) -> None:
        """Put a pairing's game on its players' devices."""
        tables = self._room.tables
        people = [each.id for each in seated.values() if isinstance(each, Member)]
        for other in filter(None, map(tables.running_of, people)):
            other.adjourn()
        table = self._table_of(fixture)
        if table:
            tables.resume(table, seated)
        else:
            tables.start(state.game_of(fixture), seated)

    def _seated(self, cup: Tournament, state: State, fixture: Fixture) -> Seated:
        return {
            side: player_for(state, name, cup._given)
            if state.entrants[name].is_computer
            else self._room.members.named(name)
            for side, name in zip(Side, fixture._names, strict=True)
        }

    @staticmethod
    def _lacks_function(cup: Tournament, state: State, fixture: Fixture) -> bool:
        """Whether a player is a function that has not been given since the restart."""
        return any(state.entrants[name].function and name not in cup._given for name in fixture._names)


@lru_cache(1024)
def _game_in(record: str) -> SavedGame:
    return SavedGame.of(parse_game(record))
