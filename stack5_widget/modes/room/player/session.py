"""The session of one seat in a room, which all the tabs of its device share."""

from dataclasses import replace
from functools import partial
from time import monotonic
from typing import TypedDict

from ....text.errors import UserError
from ...intents import Intent
from ...mode import Mode
from ...play.setup import clock_text
from ...view.blocks import action, button
from ...view.screen import Notice, Screen, joined
from ..context import PlayerContext
from ..permissions import PLAYER
from ..session import RoomSession
from ..state.activities import Activity, Classwork, Presentation
from ..state.challenges import Challenge
from ..state.room import RoomState
from ..state.table import Table
from ..table_mode import TableMode
from .answering import AnswerMode
from .classwork import ClassworkMode
from .following import FollowMode
from .lobby import LobbyMode

_RETRY_SECONDS = 2  # a hand-in that could not be written is tried again this often


class Turn(TypedDict):
    """What a device adds to a tile, so that it can count only in this game, for this side, and now."""

    game: str
    side: str
    ply: int


class PlayerSession(RoomSession):
    """Keeps a device where the room wants it: at the host's activity, at its game, or in the lobby."""

    def __init__(self, room: RoomState, member: str, lang: str, last_game: str = "") -> None:
        """`last_game` is the id of what the device was showing before the room was restarted."""
        self._room = room
        self._member = member
        self._lobby = LobbyMode(PlayerContext(room, lang, member))
        self._place: tuple[Activity | Table | None, str] = (
            None,
            lang,
        )  # and the language that it was opened in
        self._stays_at = room.tables.by_id.get(last_game)  # a table that stays on show, though it may be over
        self._own_challenge: Challenge | None = None  # as last seen
        super().__init__(self._lobby, PLAYER)

    @property
    def problem(self) -> str:
        return super().problem and self.context.say("room.classwork.unsaved")

    @property
    def table(self) -> Table | None:
        """The table on show."""
        return next((mode.table for mode in self.modes if isinstance(mode, TableMode)), None)

    @property
    def turn(self) -> Turn | None:
        """The tile that this seat is to lay now, if it is its turn in a game."""
        mode = self.mode
        if not (isinstance(mode, TableMode) and mode.is_own_turn):
            return None
        return Turn(game=mode.table.id, side=str(mode.side), ply=mode.saved.position.ply)

    def screen(self) -> Screen:
        screen = super().screen()
        return replace(screen, notice=joined(self._challenge_notice(), screen.notice))

    def carry_out(self, intent: Intent) -> None:
        if isinstance(self.mode, ClassworkMode):
            try:
                self._room.check_open()
            except UserError as error:
                return self.context.report(error)
        return super().carry_out(intent)

    def on_back(self) -> None:
        """Return to the lobby, or from a review to its game. Nobody leaves a running game or an activity."""
        mode = self.mode
        if isinstance(mode, TableMode) and not mode.is_playing:
            self._stays_at = None
            super().on_back()
        elif len(self.modes) > 2:
            super().on_back()

    def on_accept(self, number: int) -> None:
        """Begin the game that another player has asked for."""
        challenge = self._room.challenges.to(self._member)
        if challenge and challenge.number == number:
            self.context.write_game(partial(self._start, challenge))

    def on_decline(self, number: int) -> None:
        """Turn a challenge down."""
        challenge = self._room.challenges.to(self._member)
        if challenge and challenge.number == number:
            self._room.challenges.cancel(challenge.by)

    def on_cancel(self) -> None:
        """Take this player's own challenge back."""
        self._room.challenges.cancel(self._member)
        self._own_challenge = None

    def on_rematch(self) -> None:
        """Ask the opponent for another game, with the sides swapped. The computer agrees at once."""
        mode = self.mode
        if not (isinstance(mode, TableMode) and mode.side and mode.saved.is_over and mode.table.seating):
            return
        room = self._room
        level = mode.table.seating.level
        clock = mode.table.seating.clock
        if room.activities.current:
            return
        if level:
            self.context.write_game(
                partial(room.pair_with_computer, self._member, mode.side.other, level, clock)
            )
        elif mode.opponent in (member.id for member in room.free_members()):
            room.challenges.put(self._member, mode.opponent, mode.side.other, clock, mode.game.rules)

    def _wanted_place(self) -> Activity | Table | None:
        """Where the room wants this device. None leaves it free."""
        activities = self._room.activities
        running = self._room.tables.running_of(self._member)
        table = running or self._stays_at
        if activities.current and not (
            table and table.side_of(self._member) and not activities.holds_up(table)
        ):
            return activities.current
        return table

    def _news_key(self) -> object:
        challenges = self._room.challenges
        member = self._member
        own = self._room.members.by_id.get(member), challenges.by(member), challenges.to(member)
        retry = any(file.problem for file in self.context.files.values()) and monotonic() // _RETRY_SECONDS
        return super()._news_key(), self._wanted_place(), own, self.context.lang, retry

    def _follow(self) -> None:
        place = self._wanted_place()
        if (place, self.context.lang) != self._place:
            self._show_only(self._lobby, *([self._mode_for(place)] if place else []))
            self._place = place, self.context.lang
            self._stays_at = place if isinstance(place, Table) else None
        self._follow_own_challenge()
        super()._follow()

    def _mode_for(self, place: Activity | Table) -> Mode:
        if isinstance(place, Table):
            return TableMode(self.context, place)
        if isinstance(place, Presentation):
            return FollowMode(self.context, place)
        if isinstance(place, Classwork):
            return ClassworkMode(self.context, place)
        return AnswerMode(self.context, place)

    def _follow_own_challenge(self) -> None:
        """Say if it has come to nothing. Two who have asked each other play, on the terms of the first."""
        room = self._room
        before = self._own_challenge
        own = self._own_challenge = room.challenges.by(self._member)
        theirs = own and room.challenges.by(own.to)
        if own and theirs and theirs.to == self._member and theirs.number < own.number:
            self.on_cancel()
            self.context.write_game(partial(self._start, theirs))
        elif before and not (own or room.activities.current or room.tables.running_of(self._member)):
            asked = room.members.by_id.get(before.to)
            self.context.tell(self.context.say("room.challenge.declined", name=asked.name if asked else "?"))

    def _start(self, challenge: Challenge) -> None:
        """Writes the game of a challenge."""
        challenger, challenged = map(self._room.members.get, (challenge.by, challenge.to))
        seated = {challenge.side: challenger, challenge.side.other: challenged}
        self._room.pair({**seated}, challenge.clock, challenge.rules)

    def _challenge_notice(self) -> Notice | None:
        """The challenge that this player has to answer, or else the one that they wait on."""
        say = self.context.say
        members = self._room.members.by_id
        theirs = self._room.challenges.to(self._member)
        own = self._room.challenges.by(self._member)
        if theirs and theirs.by in members:
            yes = button(say("room.challenge.accept"), action("accept", number=theirs.number), primary=True)
            no = button(say("room.challenge.decline"), action("decline", number=theirs.number))
            clock = clock_text(theirs.clock, self.context.lang)
            return Notice(
                say("room.challenge.from", name=members[theirs.by].name, clock=clock), "good", [yes, no]
            )
        if own and own.to in members:
            cancel = button(say("play.cancel"), "cancel")
            return Notice(say("room.challenge.sent", name=members[own.to].name), buttons=[cancel])
        return None
