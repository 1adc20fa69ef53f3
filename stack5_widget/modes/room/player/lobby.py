"""What a player sees between games."""

from functools import partial
from random import choice

from ....records.times import TimeControl
from ....rules import Side
from ....rules.options import STANDARD
from ...play.setup import chosen_clock, clock_field
from ...view import blocks
from ...view.blocks import action, button
from ...view.opponents import level_choices
from ...view.screen import Screen
from ...view.snapshot import Block
from ..context import RoomContext
from ..lists import game_list, standings
from ..mode import RoomMode

_OWN_GAMES_SHOWN = 10
_FIRST_LEVEL = "2"


class LobbyMode(RoomMode):
    """Lists whom to challenge, the games to watch, the player's own, and the tournament."""

    name = "lobby"

    def __init__(self, context: RoomContext) -> None:
        super().__init__(context)
        self.clock: TimeControl | None = None  # for the games that this player asks for
        self._level = _FIRST_LEVEL

    def news_key(self) -> object:
        return self.room.version

    def on_set(self, name: str, value: str) -> None:
        """Take the choice of a clock, or of the computer's level."""
        if name == "clock":
            self.clock = chosen_clock(value)
        elif name == "level" and value in level_choices(self.context.lang):
            self._level = value

    def on_challenge(self, member: str) -> None:
        """Ask a free member for a game. The sides are drawn by lot."""
        own = self.context.member
        if member != own and member in (each.id for each in self.room.free_members()):
            self.room.challenges.put(own, member, choice(list(Side)), self.clock, STANDARD)

    def on_computer(self) -> None:
        """Begin a game against the computer."""
        seat = self.context.member, choice(list(Side))
        self.context.write_game(partial(self.room.pair_with_computer, *seat, float(self._level), self.clock))

    def screen(self) -> Screen:
        say = self.say
        own = self.context.member
        tables = self.room.tables
        panel = [
            *standings(self.context),
            *self._opponents(),
            *game_list("running", say("room.lobby.watch"), tables.running, self.context),
            *game_list(
                "own", say("room.lobby.own"), tables.all_of(own)[: -_OWN_GAMES_SHOWN - 1 : -1], self.context
            ),
        ]
        name = self.room.members.get(own).name
        return self.page(say("room.lobby.hello", name=name), panel, self._whats_next(name))

    def _whats_next(self, name: str) -> str:
        """Whom the player meets in the tournament's round, or else that the host may start a game."""
        state = self.room.rounds.state
        entrant = state.find(name) if state and not state.is_complete else None
        for fixture in state.in_round(state.round) if state and entrant else ():
            if entrant and entrant.name in fixture._names:
                if fixture.rings is None:
                    return self.say("room.lobby.bye", round=fixture.round)
                if fixture._is_open:
                    (opponent,) = set(fixture._names) - {entrant.name}
                    return self.say("room.lobby.next", round=fixture.round, name=opponent)
        return self.say("room.lobby.wait")

    def _opponents(self) -> list[Block]:
        """The free members, the computer, and the clock for a game against either."""
        say = self.say
        lang = self.context.lang
        rows = [
            blocks.row(("", member.name, say("room.lobby.challenge")), action("challenge", member=member.id))
            for member in self.room.free_members()
            if member.id != self.context.member
        ]
        title = say("room.lobby.play")
        level = blocks.field("level", say("room.computer"), self._level, level_choices(lang))
        return [
            blocks.text("free", title, "heading"),
            blocks.rows("free", title, rows, grow=False)
            if rows
            else blocks.text("alone", say("room.lobby.alone"), "muted"),
            blocks.form("game", [clock_field(self.clock, lang), level], action("set")),
            blocks.buttons("computer", button(say("room.lobby.computer"), "computer")),
        ]
