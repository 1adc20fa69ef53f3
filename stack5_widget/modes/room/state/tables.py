"""All the games of a room, and seating people at new ones."""

from __future__ import annotations

from concurrent.futures import Future
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from ....collection.games_file import GamesFile
from ....players import Player, as_player
from ....records import Game
from ....records.facts import Seating, seating_of, set_players, set_seating, set_tag
from ....records.identity import game_id, give_new_id
from ....records.times import TimeControl
from ....rules import Side
from ....runtime.scheduler import Stopped, Task
from ...host import LOCK
from ...play.setup import title_of
from .computer import playing
from .errors import RoomError
from .files import Member, numbered_files
from .saved_game import SEAT_TAGS
from .table import Table

if TYPE_CHECKING:
    from .room import RoomState

Seated: TypeAlias = dict[Side, Member | Player]

MOST_COMPUTERS = 32  # at a time, for the games that players ask for themselves


class Tables:
    """The room's tables by their games' ids, oldest first. A member plays at one at a time."""

    def __init__(self, room: RoomState) -> None:
        self._room = room
        self._folder = room.folder / "games"
        self.by_id: dict[str, Table] = {}  # replaced, and never changed
        self.last_number = 0
        self._latest: dict[str, Table] = {}  # by member; the same
        self._computers: dict[Table, Task[None]] = {}

    @property
    def running(self) -> list[Table]:
        return [table for table in self.latest if table.saved.is_running]

    @property
    def latest(self) -> list[Table]:
        """The tables at which somebody is playing, or has played last."""
        return sorted(set(self._latest.values()), key=lambda table: table.number)

    @property
    def is_computer_free(self) -> bool:
        """Whether a player may ask for another game against the computer."""
        return sum(len(table.members) == 1 for table in self.running) < MOST_COMPUTERS

    def latest_of(self, member: str) -> Table | None:
        """The table at which a member is playing, or has played last."""
        return self._latest.get(member)

    def running_of(self, member: str) -> Table | None:
        """The table at which a member is playing."""
        table = self._latest.get(member)
        return table if table and table.saved.is_running else None

    def all_of(self, member: str) -> list[Table]:
        """A member's tables, oldest first."""
        return [table for table in self.by_id.values() if table.side_of(member)]

    def load(self) -> None:
        """Take in the folder's games, and let those go on that were running. Damaged ones are reported."""
        for path in numbered_files(self._folder, ".s5"):
            self.last_number = int(path.stem)
            try:
                for game in GamesFile(path).state.games[-1:]:
                    if seating_of(game) and game_id(game.tags) and game_id(game.tags) not in self.by_id:
                        table = Table(self._room, path, game)
                        self._add(table)
                        if table.saved.is_running:
                            self._open(table)
            except (OSError, ValueError) as error:
                self._room.report(error)

    def seat(self, game: Game, seated: Seated, clock: TimeControl | None) -> None:
        """Put into a game's tags who plays it, and how."""
        people = {side: each for side, each in seated.items() if isinstance(each, Member)}
        first = min(people)
        other = seated[first.other]
        level = None if isinstance(other, Member) else other.level
        opponent = "friend" if isinstance(other, Member) else f"{level:g}" if level else "bot"
        for side, each in seated.items():
            if not game.player(side):
                name = each.name if isinstance(each, Member) else title_of(each, self._room.lang)
                set_players(game, {side: name})
            set_tag(game, SEAT_TAGS[side], people[side].id if side in people else "")
        game.tags.setdefault("Date", f"{date.today():%Y.%m.%d}")
        if not game_id(game.tags):
            give_new_id(game)
        set_seating(game, Seating(opponent, first, takebacks=False, level=level, hints=False, clock=clock))

    def start(self, game: Game, seated: Seated) -> Table:
        """Writes a new table for a game that has been seated. Hold the room's `arranging`."""
        path = self._folder / f"{self.last_number + 1:04}.s5"
        while path.exists():  # the host has put a file of that name there
            path = path.with_stem(f"{int(path.stem) + 1:04}")
        table = Table(self._room, path, game)
        self.resume(table, seated)
        return table

    def resume(self, table: Table, seated: Seated | None = None) -> None:
        """Writes that a game goes on, if its players are free. Hold the room's `arranging`."""
        for member in self._people_at(table, seated).values():
            if self.running_of(member.id) not in (None, table):
                raise RoomError("room.refusal.busy", name=member.name)
        self._open(table, seated)

    def stop(self) -> None:
        """Stop the computers, and write what the clocks show."""
        for task in self._computers.values():
            task.cancel()
        for table in self.running:
            self._room.attempt(table.stop_clock)

    def _open(self, table: Table, seated: Seated | None = None) -> None:
        """Let a table's game run. A bot that is not among the `seated` is waited for."""
        was_running = table.saved.is_running
        table.open(self._people_at(table, seated))
        with LOCK:
            self._add(table)
            table.hold(self._room.activities.holds_up(table))
            for side in Side:
                if table.saved.member(side) in self._room.members.present:
                    table.arrive(side)
        for side in Side:
            if not table.saved.member(side):
                level = table.seating and table.seating.level
                player = seated[side] if seated else as_player(level) if level else None
                if player and not isinstance(player, Member):
                    self._let_play(table, side, player, anew=not was_running)
        self._room.note_change()
        self._room.wake(table.members)

    def _people_at(self, table: Table, seated: Seated | None) -> dict[Side, Member]:
        """The members who are `seated`, or else those whom the game names. Refused if one is gone."""
        if seated:
            return {side: each for side, each in seated.items() if isinstance(each, Member)}
        ids = {side: table.saved.member(side) for side in Side}
        return {side: self._room.members.get(id) for side, id in ids.items() if id}

    def _add(self, table: Table) -> None:
        self.by_id = self.by_id | {table.id: table}
        self.last_number = max(self.last_number, table.number)
        self._latest = self._latest | {id: table for id in table.members if not self.running_of(id)}

    def _let_play(self, table: Table, side: Side, player: Player, *, anew: bool) -> None:
        """Have a computer play at a table. One that is at it already stays, unless it is to start `anew`."""
        self._computers = {each: task for each, task in self._computers.items() if not task.done()}
        earlier = self._computers.get(table)
        if earlier and not anew:
            return
        if earlier:
            earlier.cancel()
        work = partial(playing, table, side, player, self._room.report)
        self._computers[table] = Task("computer", work, self._report_failure)

    def _report_failure(self, task: Future[None]) -> None:
        error = task.exception()
        if error and not isinstance(error, Stopped):
            self._room.report(error)
