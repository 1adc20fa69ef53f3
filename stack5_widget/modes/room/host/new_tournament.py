"""The form for a tournament of everybody in the room."""

from functools import partial

from ....tournaments.state import ROUND_ROBIN, SWISS
from ...play.setup import chosen_clock, clock_field
from ...view import blocks
from ...view.blocks import action, button
from ...view.screen import Notice, Screen
from ..mode import RoomMode
from ..state.errors import RoomError

_MOST_ROUNDS_OFFERED = 9


class NewTournamentMode(RoomMode):
    """Asks for the system, the rounds and the clock."""

    name = "room-list"

    def news_key(self) -> object:
        return self.room.version

    def on_begin(self, system: str, rounds: str, clock: str) -> None:
        """Begin the tournament. Its first round waits for the host."""
        if len(self.room.members.current) < 2:
            raise RoomError("room.refusal.two_players")
        count = int(rounds) if rounds and system == SWISS else None
        self.context.write(partial(self.room.rounds.begin, system, count, chosen_clock(clock)))

    def on_return_to(self, file: str) -> None:
        """Go on with an earlier tournament of the folder."""
        for path in self.room.rounds.other_files():
            if path.name == file:
                self.context.write(partial(self.room.rounds.return_to, path))

    def screen(self) -> Screen:
        say = self.say
        systems = {SWISS: say("tournament.swiss"), ROUND_ROBIN: say("tournament.round_robin")}
        counts = {str(count): str(count) for count in range(1, _MOST_ROUNDS_OFFERED + 1)}
        fields = [
            blocks.field("system", say("room.tournament.system"), SWISS, systems),
            blocks.field(
                "rounds", say("room.tournament.rounds"), "", {"": say("room.tournament.usual")} | counts
            ),
            clock_field(None, self.context.lang),
        ]
        cancel = (
            button(say("play.cancel"), action("section", name="tournament")) if self.room.rounds.cup else None
        )
        form = blocks.form("tournament", fields, action("begin"), say("room.tournament.begin"), cancel)
        players = say("room.tournament.who", count=len(self.room.members.current))
        files = [path.name for path in self.room.rounds.other_files()]
        earlier = (button(say("room.tournament.earlier", file=f), action("return_to", file=f)) for f in files)
        state = self.room.rounds.state
        warning = (
            Notice(say("room.tournament.unfinished"), "warning") if state and not state.is_complete else None
        )
        panel = [form, blocks.buttons("earlier", *earlier, look="quiet")]
        return self.page(say("room.tournament.new"), panel, players, warning)
