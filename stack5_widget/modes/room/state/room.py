"""A room as a whole: its folder, its parts, and the changes that concern several of those."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from threading import Event, RLock, Semaphore

from ....players import Player, as_player
from ....records import Game
from ....records.times import TimeControl
from ....rules import Rules, Side
from ....rules.options import STANDARD
from ....runtime.pausable_clock import PausableClock
from ....runtime.scheduler import Steps, Task
from ....storage.folders import ROOM_FOLDER
from ....text.errors import UserError
from ...host import LOCK
from .activities import Activities
from .challenges import Challenges
from .errors import RoomError
from .files import Keys, Member, RoomFile, Settings, new_secret
from .members import Members
from .reviews import Reviews
from .rounds import Rounds
from .saved_game import SEAT_TAGS, SavedGame
from .table import Table
from .tables import MOST_COMPUTERS, Seated, Tables

JOB_LANES = 2  # so many of the players' tries are graded at a time
_TICK_SECONDS = 0.1
_SILENCE_SECONDS = 3  # of all devices, after which the clocks stand; each is heard every two


class RoomState:
    """All that a room knows. It has its folder to itself until it is closed.

    Screens tell by two counts whether to look again: `version` rises when a list has changed, and
    `detail_version` also with each move and answer. The transport sets `wake`, to hear at once whose game
    has moved, and beats the `clock` while devices are heard from.
    """

    def __init__(self, folder: Path, lang: str) -> None:
        """Open the room in `folder`, or make one. Raises UserError if it is damaged, or open elsewhere."""
        from filelock import FileLock, Timeout

        self.folder = folder
        self.lang = lang
        self.version = self.detail_version = 0
        self.problem: BaseException | None = None  # the last that the host has yet to see
        self.is_closed = False
        self.wake: Callable[[Iterable[str]], None] = lambda members: None
        self.followers: list[Callable[[Table], None]] = []  # hear of each change to a game, without the lock
        self.clock = PausableClock(_SILENCE_SECONDS)
        self.clock.beat()
        self.lanes = Semaphore(JOB_LANES)
        self._arranging = RLock()
        own = folder / ROOM_FOLDER
        own.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds the secrets
        self._folder_lock = FileLock(own / "open.lock", thread_local=False)
        try:
            self._folder_lock.acquire(timeout=1)  # a killed host takes a moment to go
        except Timeout:
            raise UserError("room.file.open_elsewhere", folder=folder) from None
        try:
            self._open(own / "room.json")
        except BaseException:
            self._folder_lock.release()
            raise
        self._ticker = Task[None]("room clocks", self._ticking)

    @property
    def settings(self) -> Settings:
        return self.file.state

    @contextmanager
    def arranging(self) -> Iterator[None]:
        """Keep other threads from seating people meanwhile. Raises RoomError if the room is closed."""
        with self._arranging:
            self.check_open()
            yield

    def check_open(self) -> None:
        """Raise if the room is closed, or if its folder has gone: a write would then begin another."""
        if self.is_closed:
            raise RoomError("room.refusal.closed")
        if not self.file.path.exists():
            raise UserError("room.file.gone", folder=self.folder)

    def note_change(self) -> None:
        """Have all lists shown anew."""
        with LOCK:
            self.version += 1
            self.detail_version += 1

    def note_detail(self) -> None:
        """Have the host's screens shown anew."""
        with LOCK:
            self.detail_version += 1

    def report(self, error: BaseException | None) -> None:
        """Show the host what has gone wrong where nobody could catch it. None puts that away."""
        self.problem = error
        self.note_detail()

    def attempt(self, work: Callable[[], object]) -> None:
        """Do work whose failure must stop nothing else, and report that."""
        try:
            work()
        except Exception as error:
            if not self.is_closed and repr(error) != repr(self.problem):
                self.report(error)

    def follow_table(self, table: Table, before: SavedGame) -> None:
        """Tell of a change to a game, and enter its result if it has ended."""
        if (before.is_running, before.is_over) == (table.saved.is_running, table.saved.is_over):
            self.note_detail()
        else:
            self.note_change()
        self.wake(table.members)
        if table.is_in_tournament and table.saved.is_over and not before.is_over:
            self.attempt(partial(self.rounds.follow, game_has_ended=True))
        for follower in self.followers:
            self.attempt(partial(follower, table))

    def note_presence(self, member: str, is_present: bool) -> None:
        """Take note that a member's device has come or gone."""
        with LOCK:
            self.members.note_presence(member, is_present)
            table = self.tables.running_of(member)
            side = table and table.side_of(member)
            if not is_present:
                self.challenges.drop_all_of([member])
            elif table and side:
                table.arrive(side)

    def pair(self, seated: Seated, clock: TimeControl | None, rules: Rules = STANDARD) -> Table:
        """Writes a new game. One that runs on these very terms stays, so that a cell can be run again."""
        people = [each.id for each in seated.values() if isinstance(each, Member)]
        if not people or len(set(people)) < len(people):
            raise RoomError("room.refusal.two_players")
        with self.arranging():
            game = Game(rules)
            self.tables.seat(game, seated, clock)
            table = self.tables.running_of(people[0])
            if table and _terms(table.saved) == _terms(game):
                self.go_on(table, seated)
                return table
            table = self.tables.start(game, seated)
            with LOCK:
                self.challenges.drop_all_of(people)
            return table

    def pair_with_computer(self, member: str, side: Side, level: float, clock: TimeControl | None) -> None:
        """Writes a game that a player asks of the computer, unless that has too many."""
        with self.arranging():
            if not self.tables.is_computer_free:
                raise RoomError("room.refusal.computers", most=MOST_COMPUTERS)
            self.pair({side: self.members.get(member), side.other: as_player(level)}, clock)

    def pair_everybody(self, level: float, clock: TimeControl | None) -> None:
        """Writes games, by lots, for all who are connected and free. The computer takes the odd seat."""
        with self.arranging():
            free: list[Member | Player] = [*self.free_members()]
            Random().shuffle(free)
            if len(free) % 2:
                free.append(as_player(level))
            self.activities.end()
            for crosses, rings in zip(free[::2], free[1::2], strict=True):
                self.pair({Side.CROSS: crosses, Side.RING: rings}, clock)

    def free_members(self) -> list[Member]:
        """Those who are connected, and in no running game."""
        present = (member for member in self.members.by_id.values() if member.id in self.members.present)
        return [member for member in present if not self.tables.running_of(member.id)]

    def go_on(self, table: Table, seated: Seated | None = None) -> None:
        """Writes that a game goes on. An activity that would hide it ends."""
        with self.arranging():
            self.tables.resume(table, seated)
            if self.activities.holds_up(table):
                self.activities.end()

    def rename(self, id: str, name: str) -> None:
        """Writes a member's new name: in the tournament, the room, their games and their hand-in."""
        with self.arranging():
            name = self.members.free_name(id, name)
            self.rounds.rename(self.members.get(id).name, name)
            self.members.rename(id, name)
            for table in self.tables.all_of(id):
                self.attempt(partial(table.rename, table.side_of(id) or Side.CROSS, name))
            self.activities.rename(self.members.get(id))

    def remove(self, id: str) -> None:
        """Writes that a member is gone. Their game is adjourned, and all that they have done stays."""
        with self.arranging():
            table = self.tables.running_of(id)
            if table:
                table.adjourn()
            self.rounds.withdraw(self.members.get(id).name)
            self.members.remove(id)

    def set_door(self, is_open: bool) -> None:
        """Writes whether new players may join."""
        with self.arranging():
            self.file.change(door_open=is_open)
        self.note_change()

    def close(self) -> None:
        """Write the clocks, stop all work, and let go of the folder."""
        self._ticker.cancel()
        with self._arranging:
            if self.is_closed:
                return
            self.tables.stop()
            self.is_closed = True
        for table in self.tables.by_id.values():
            table.release()
        self.reviews.close()
        self._folder_lock.release()
        self.note_change()

    def _open(self, path: Path) -> None:
        """Read the folder. What is damaged, apart from the room's own file, is reported and left alone."""
        self.file = RoomFile(path, "room", Settings(Keys.new(), new_secret()))
        self.file.change()
        self.members = Members(self.file, self.note_change)
        self.challenges = Challenges(self.note_change)
        self.tables = Tables(self)
        self.activities = Activities(self)
        self.rounds = Rounds(self)
        self.reviews = Reviews()
        for load in (self.tables.load, self.activities.load, self.rounds.load):
            self.attempt(load)

    def _ticking(self, stop: Event) -> Steps[None]:
        """Watch the clocks, and the tournament, which any board or process may change."""
        while True:
            yield _TICK_SECONDS
            now = self.clock.now()
            for table in self.tables.running:
                if table.look_at <= now:
                    self.attempt(table.look_at_clock)
            self.attempt(self.rounds.follow)


def _terms(game: Game | SavedGame) -> object:
    """A key that is equal for games of the same players, sides, clock and rules."""
    return [
        game.tags.get(tag) for tag in (*SEAT_TAGS.values(), "Seating", "TimeControl")
    ], game.position.rules
