"""`room`, and the host's board that it returns: all that a host calls."""

from __future__ import annotations

import os
import warnings
from typing import TYPE_CHECKING, Any

from ..classroom.assignment import Assignment
from ..collection.saving import write_games
from ..modes.context import Context
from ..modes.host import LOCK
from ..modes.room.host.session import HostSession
from ..modes.room.state.activities import Slide
from ..modes.room.state.files import Member
from ..modes.room.state.questions import Asked
from ..modes.room.state.saved_game import SavedGame
from ..modes.room.state.table import Table
from ..picture import Scene
from ..players import Player, PlayerLike, as_player
from ..records import Game
from ..records.times import TimeControl
from ..rules import Position, Rules, Side
from ..runtime import scheduler
from ..storage.files import File
from ..teaching import Exercise, Lesson, Puzzle
from ..teaching.tasks.words import Text, check_text
from ..tournaments.venue import Venue
from .question import Question
from .room_board import RoomBoard
from .widget import Stack5Widget

if TYPE_CHECKING:
    from ..live.hosting import LiveRoom


class Room(RoomBoard):
    """A live room, which shows itself as the host's board. Get one from `room`.

    A player is named as in `players`, in any case and spacing. Each change is on disk when its call returns.
    """

    def __init__(self, live: LiveRoom, lang: str) -> None:
        self._live = live
        self._state = live.state
        self._lang = lang
        self._lent: dict[Table, tuple[Game, SavedGame]] = {}  # each with how it stood when last brought up
        super().__init__(HostSession(live.state, live.server, lang))
        live.state.followers.append(self._follow_table)

    @property
    def url(self) -> str:
        """The link with which players join. It holds the room's secret."""
        return self._live.url

    @property
    def code(self) -> str:
        """The digits that players type if they have only the address."""
        return self._state.settings.keys.code

    @property
    def host_url(self) -> str:
        """The link that opens the host's board in a browser's tab. Whoever has it can run the room."""
        return self._live.host_url

    @property
    def players(self) -> list[str]:
        """The names of those who have come in the last twelve hours. A namesake has a number."""
        return self._state.rounds.names

    @property
    def games(self) -> list[Game]:
        """All the room's games, oldest first. They follow the play, and editing one changes no player's."""
        with LOCK:
            return [self._lend(table) for table in self._state.tables.by_id.values()]

    @property
    def questions(self) -> list[Question]:
        """All that were asked in this room, oldest first."""
        return [Question(self._state, each, self._lang) for each in self._state.activities.questions()]

    @property
    def door_open(self) -> bool:
        """Whether new players may join. Those who are known can always come back."""
        return self._state.settings.door_open

    @door_open.setter
    def door_open(self, is_open: bool) -> None:
        self._state.set_door(bool(is_open))

    def pair(
        self,
        crosses: str | PlayerLike,
        rings: str | PlayerLike,
        clock: str | None = None,
        rules: Rules | None = None,
    ) -> Game:
        """Begin a game on two players' devices, and return it. One of the two may be a level or a bot.

        If they are playing on these very terms already, that game goes on.
        """
        if not isinstance(rules, Rules | None):
            raise TypeError(f"rules must be an s5.Rules, not {rules!r:.60}.")
        control = None if clock is None else TimeControl.parse(clock)
        seated = dict(zip(Side, map(self._seated, (crosses, rings)), strict=True))
        table = self._state.pair(seated, control, rules or Rules())
        with LOCK:
            return self._lend(table)

    def adjourn(self, player: str) -> None:
        """Stop a player's game with no result, which frees both. The board's Go on resumes it."""
        with self._state.arranging():
            table = self._state.tables.running_of(self._state.members.named(player).id)
            if table:
                table.adjourn()

    def show(self, board: Stack5Widget | Position | Scene | Game | None) -> None:
        """Make every device follow a board, or show a position or a diagram. None ends this, or a question.

        Running games wait meanwhile, with their clocks stopped.
        """
        activities = self._state.activities
        if board is None:
            activities.end()
        elif isinstance(board, Stack5Widget) and not isinstance(board, RoomBoard):
            activities.present(board, _slide_of(board))
            board.observe(self._turn_slide, names="_snapshot")
            activities.turn(board, _slide_of(board))
        elif isinstance(board, Position | Game):
            position = board.position if isinstance(board, Game) else board
            activities.present(None, Slide(position, position.diagram()))
        elif isinstance(board, Scene):
            activities.present(None, Slide(Position(), board, board.caption))
        else:
            raise TypeError(
                f"show takes a board from s5.view or s5.editor, a position or None, not {board!r:.60}."
            )

    def ask(
        self,
        task: Position | Game | Stack5Widget | Exercise | Puzzle | Assignment | Lesson,
        prompt: Text = "",
    ) -> Question | None:
        """Put a position, an exercise or a puzzle on every device, and return the `Question`.

        `prompt` replaces its usual words. Asking what is still open gives the same question again.
        An assignment or a lesson is worked through instead, and goes into the gradebook of the room's folder.
        """
        activities = self._state.activities
        if isinstance(task, Assignment | Lesson):
            whole = task if isinstance(task, Assignment) else Assignment(task.title(self._lang), task)
            activities.hand_out(whole)
            return None
        return Question(self._state, activities.ask(_asked(task, check_text("prompt", prompt))), self._lang)

    def rename(self, player: str, name: str) -> None:
        """Give a player another name: here, in the tournament, in their games and in their hand-in."""
        if not isinstance(name, str):
            raise TypeError(f"A name is text, not {name!r:.60}.")
        self._state.rename(self._state.members.named(player).id, name)

    def remove(self, player: str) -> None:
        """Send a player away. Their game is adjourned, they leave the tournament, and their work stays."""
        self._state.remove(self._state.members.named(player).id)

    def move_seat(self, player: str) -> str:
        """A link that moves a player's seat to the device that opens it. It works once, for ten minutes."""
        self._state.check_open()
        keys = self._state.members.offer_transfer(self._state.members.named(player).id)
        return f"{self._live.server.address}#{keys.secret}"

    def save(self, file: File) -> None:
        """Write all of `games` into one file, as `write_games` does."""
        write_games(file, self.games)

    def close(self) -> None:
        """Close the room. Its devices wait, and come back when the folder is opened again."""
        if hasattr(self, "_live") and not self._state.is_closed:
            self._live.close()
        super().close()

    def __repr__(self) -> str:
        players = self._session.context.say("tournament.players", count=len(self.players))
        return f"<Room {self._state.folder.name!r}: {'closed' if self._state.is_closed else players}>"

    @property
    def _venue(self) -> Venue:
        self._state.check_open()
        return self._state.rounds

    def _catch_up(self) -> None:
        super()._catch_up()
        for table, (_, shown) in list(self._lent.items()):
            if shown is not table.saved:
                with LOCK:
                    self._lend(table)

    def _follow_table(self, table: Table) -> None:
        """Bring a game up to date at once. One that a board shows waits, since its observers may be slow."""
        if table in self._lent and not self._lent[table][0].watcher:
            with LOCK:
                self._lend(table)

    def _lend(self, table: Table) -> Game:
        """The program's own copy of a table's game, brought up to date."""
        game, shown = self._lent.get(table) or (Game(table.saved.position.rules), None)
        saved = table.saved
        if shown is not saved or (tuple(game.moves), game.result) != (saved.moves, saved.result):
            self._lent[table] = game, saved
            saved.put_into(game)
        return game

    def _seated(self, player: str | PlayerLike) -> Member | Player:
        return self._state.members.named(player) if isinstance(player, str) else as_player(player)

    def _turn_slide(self, change: Any) -> None:
        self._state.activities.turn(change.owner, _slide_of(change.owner))


def room(
    folder: str | os.PathLike[str] = "my-room",
    port: int = 0,
    lan: bool = False,
    *,
    address: str | None = None,
    lang: str = "en",
) -> Room:
    """Open a live room, in which devices play each other and follow a lesson. It shows the host's board.

    `folder` keeps its players, games, tournament and hand-ins, and opening it again resumes them all.
    `port` 0 takes the room's last port, or any free one.
    It listens to this machine alone, unless `lan=True` lets in all on the local network who have its link.
    `address` is where a reverse proxy offers it, like 'https://school.example/club/'.
    """
    if not scheduler.has_threads:
        raise RuntimeError("A browser cannot host a room. Open it from a Python on a computer.")
    from ..live.hosting import open_room

    live = open_room(folder, port, lan, address, lang)
    if live.state.problem:
        warnings.warn(Context("en").explain(live.state.problem), stacklevel=2)
    return Room(live, lang)


def _slide_of(board: Stack5Widget) -> Slide:
    with LOCK:
        session = board._session
        return Slide(session.mode.position, session.scene(), session.mode.screen().comment)


def _asked(given: object, prompt: Text) -> Asked:
    """What a host has given to `ask`, as one question."""
    if isinstance(given, Exercise | Puzzle):
        return Asked(given.position, given, prompt)
    position = given.position if isinstance(given, Game | Stack5Widget) else given
    if not isinstance(position, Position):
        raise TypeError(
            f"ask takes a position, an exercise or a puzzle, not {given!r:.60}. "
            "For several, give an s5.Assignment."
        )
    if position.outcome():
        raise ValueError("That game is over, so no tile can be laid. Ask about an earlier position.")
    return Asked(position, None, prompt)
