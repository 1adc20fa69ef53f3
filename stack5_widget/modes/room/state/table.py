"""One game in a room, in a file of its own."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from ....collection.games_file import GamesFile
from ....records import Game
from ....records.facts import seating_of, set_loss, set_players, set_result, set_tag
from ....rules import Move, Side
from ....rules.outcome import DRAW, UNFINISHED
from ...host import LOCK
from ...play.clock import Clock
from .errors import RoomError
from .files import Member
from .saved_game import ADJOURNED, SEAT_TAGS, SavedGame

if TYPE_CHECKING:
    from .room import RoomState

_NOTE_SECONDS = 3  # a running clock is written this often, so a crash gives no more than that back


class _Draft(NamedTuple):
    """The game that a table changes. During a write it is ahead of what anybody may see."""

    file: GamesFile
    game: Game
    clock: Clock | None


class Table:
    """Decides what happens in one game. Others see only `saved`, which is replaced once a change is on disk.

    The `room` is told of each change, without the lock.
    """

    def __init__(self, room: RoomState, path: Path, game: Game) -> None:
        self.path = path
        self.number = int(path.stem)
        self.saved = SavedGame.of(game)
        self.id = self.saved.id
        self.seating = seating_of(game)
        self.offer: Side | None = None  # who is offering a draw
        self.look_at = inf  # the time at which `look_at_clock` has something to do
        self._room = room
        self._now = room.clock.now
        self._writing = Lock()
        self._draft: _Draft | None = None  # only while the game runs, so that old games take little memory
        self._times = _times_on(Clock.of(game))
        self._offered_at: dict[Side, int] = {}  # the ply
        self._awaited = set(Side)  # whose clock does not run, since they have not come to the table yet
        self._is_held = False
        self._is_stuck = False  # whether the last write has failed

    @property
    def members(self) -> list[str]:
        """The ids of the people who play here."""
        return [id for id in map(self.saved.member, Side) if id]

    @property
    def is_in_tournament(self) -> bool:
        return "Round" in self.saved.tags

    @property
    def clock(self) -> Clock | None:
        """The clock, while the game runs."""
        return self._draft.clock if self._draft else None

    @property
    def times(self) -> dict[Side, float]:
        """The seconds that each side has left. Empty in a game with no clock."""
        return _times_on(self.clock) or self._times

    def side_of(self, member: str) -> Side | None:
        """The side that this member plays here, if any."""
        return next((side for side in Side if member and self.saved.member(side) == member), None)

    def arrive(self, side: Side) -> None:
        """Let a side's clock run from now on, since its player is here."""
        with LOCK:
            self._awaited.discard(side)
            self._follow_clock()

    def hold(self, is_held: bool) -> None:
        """Stop the clocks while the players' devices show something else, or let them go on."""
        with LOCK:
            self._is_held = is_held
            self._follow_clock()

    def may_offer_draw(self, side: Side) -> bool:
        """Whether `side` may offer a draw now: once both have laid a tile, and once for each tile."""
        ply = self.saved.position.ply
        return self.saved.is_running and ply > 1 and not self.offer and self._offered_at.get(side) != ply

    def offer_draw(self, side: Side) -> None:
        """Put an offer, which stands until the other side answers it or lays a tile."""
        self.offer = side
        self._offered_at[side] = self.saved.position.ply

    def open(self, people: dict[Side, Member]) -> None:
        """Writes that a new, adjourned or resumed game is running, with these people at it."""

        def edit(game: Game) -> None:
            if not self.saved.is_over:
                set_tag(game, "Termination", "")
            set_players(game, {side: member.name for side, member in people.items()})
            game.tags |= {SEAT_TAGS[side]: member.id for side, member in people.items()}

        if not self.saved.is_running:
            self._awaited = set(Side)
        self._change(edit)

    def lay(self, side: Side, ply: int, move: Move) -> None:
        """Writes the tile that `side` lays on `ply` earlier ones. One that lies there already is no error."""

        def edit(game: Game) -> None:
            if game.moves[ply : ply + 1] == [move]:
                return
            if not self.saved.is_running or (len(game), game.position.turn) != (ply, side):
                raise RoomError("play.stale")
            if not self._flag_falls(game):
                game.push(move)

        self._change(edit)

    def give_up(self, side: Side, *, forfeit: bool = False) -> None:
        """Writes that `side` has resigned, or that its bot has failed."""
        self._change_running(lambda game: set_loss(game, side, "forfeit" if forfeit else "resignation"))

    def agree_draw(self, side: Side) -> None:
        """Writes a draw, if the other side's offer still stands."""
        self._change_running(lambda game: set_result(game, DRAW) if self.offer is side.other else None)

    def adjourn(self) -> None:
        """Writes that the game has been stopped with no result."""
        self._change_running(lambda game: set_tag(game, "Termination", ADJOURNED))

    def rename(self, side: Side, name: str) -> None:
        """Writes a player's new name."""
        self._change(lambda game: set_players(game, {side: name}))

    def look_at_clock(self) -> None:
        """Writes the time that the mover has used, or their loss if it is up."""
        self._change_running(lambda game: None)

    def stop_clock(self) -> None:
        """Writes what the clock shows, and lets it stand."""
        if self.clock:
            self.hold(True)
            self.look_at_clock()

    def release(self) -> None:
        """Let go of the file, once the room is closed."""
        with self._writing:
            if self._draft:
                self._draft.file.release_lock()

    def _change_running(self, edit: Callable[[Game], None]) -> None:
        """Make a change, unless the game has stopped or the mover's time has run out first."""
        self._change(
            lambda game: edit(game) if self.saved.is_running and not self._flag_falls(game) else None
        )

    def _change(self, edit: Callable[[Game], None]) -> None:
        """Edit the draft, write it, and then show it. After a failed write all is as it was."""
        with self._writing:
            try:
                self._room.check_open()
            except BaseException:
                self._stop_until_written()
                raise
            before = self.saved
            draft = self._draft or self._read()
            with LOCK:
                edit(draft.game)
                self._draft = draft
                self._is_stuck = False
                self._follow_clock()
                after = SavedGame.of(draft.game)
            try:
                draft.file.keep_lock()
                draft.file.save([*draft.file.state.records[:-1], draft.file.encoded(after.record)])
            except BaseException:
                with LOCK:
                    before.put_into(draft.game)
                    self._stop_until_written()
                draft.file.release_lock()
                raise
            with LOCK:
                self._show(after)
            if not after.is_running:  # from now on the host may save notes into it
                draft.file.release_lock()
        self._room.follow_table(self, before)

    def _stop_until_written(self) -> None:
        """Let the clock stand: nobody loses time while no move can be kept."""
        with LOCK:
            self._is_stuck = True
            self._follow_clock()

    def _show(self, saved: SavedGame) -> None:
        """Let everybody see a change that is on disk."""
        is_passed_over = saved.position.ply > self.saved.position.ply and saved.position.turn is self.offer
        if is_passed_over or not saved.is_running:
            self.offer = None
        if not saved.is_running:
            self._times = self.times
            self._draft = None
        self.saved = saved

    def _read(self) -> _Draft:
        """Take the game from its file, where the host may have given it notes since it stopped."""
        file = GamesFile(self.path, shared=True)
        game = file.state.games[-1] if file.state.games else self.saved.as_game()
        return _Draft(file, game, Clock.of(game, self._now))

    def _flag_falls(self, game: Game) -> bool:
        """End the game if the mover's time is up, and return whether it was."""
        clock = self.clock
        if not (clock and clock.is_running) or clock.left(game.position.turn):
            return False
        set_loss(game, game.position.turn, "time")
        return True

    def _follow_clock(self) -> None:
        """Charge a new move, let the mover's clock run or stand, and say when to look at it again."""
        self.look_at = inf
        if not (self._draft and self._draft.clock):
            return
        game, clock = self._draft.game, self._draft.clock
        turn = game.position.turn
        is_running = game.result == UNFINISHED and game.tags.get("Termination") != ADJOURNED
        clock.follow(run=is_running and not (self._is_held or self._is_stuck or turn in self._awaited))
        if clock.is_running:
            self.look_at = self._now() + min(clock.left(turn), _NOTE_SECONDS)


def _times_on(clock: Clock | None) -> dict[Side, float]:
    return {side: round(clock.left(side), 2) for side in Side} if clock else {}
