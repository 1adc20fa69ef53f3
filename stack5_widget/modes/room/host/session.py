"""The session of the host's board, in a notebook or in a browser's tab."""

from dataclasses import replace

from ....rules import Position
from ....tournaments.sheets import as_page
from ....tournaments.tournament import Tournament
from ...keeper import Keeper
from ...mode import Mode
from ...tournament.mode import TournamentMode
from ...view import blocks
from ...view.blocks import action, button
from ...view.screen import Notice, Screen, joined
from ...view.snapshot import Block
from ..context import RoomContext
from ..permissions import HOST
from ..session import RoomSession
from ..state.activities import Classwork
from ..state.questions import ClassQuestion
from ..state.room import RoomState
from ..table_mode import TableMode
from .demonstration import DemonstrationMode
from .door import DoorMode, Network
from .new_tournament import NewTournamentMode
from .overview import OverviewMode, Terms
from .players import PlayersMode
from .results import AnswersMode, ClassworkProgressMode

SECTIONS = ("door", "players", "boards", "class", "tournament")


class HostSession(RoomSession):
    """One of the `SECTIONS` at a time, under a row of tabs."""

    def __init__(self, room: RoomState, network: Network, lang: str) -> None:
        context = RoomContext(room, lang)
        self._room = room
        self._network = network
        self._terms = Terms(context)
        self._section = "door"
        if network.is_shared and room.activities.current:
            self._section = "class"
        elif network.is_shared and room.tables.running:
            self._section = "boards"
        self._subject: object = None  # what the section's mode was made for
        self._demonstration: DemonstrationMode | None = None
        self._hides_answers = False
        self._tournament_writers: list[Keeper] = []
        super().__init__(DoorMode(context, network), HOST)

    @property
    def keepers(self) -> list[Keeper]:
        return [*super().keepers, *self._tournament_writers]

    def screen(self) -> Screen:
        say = self.context.say
        screen = super().screen()
        problem = self._room.problem
        if self._room.is_closed:
            return replace(screen, notice=Notice(say("room.refusal.closed"), "warning"), panel=[])
        if isinstance(self.mode, TournamentMode):
            new = blocks.buttons("new", button(say("room.tournament.new"), "new_tournament"), look="quiet")
            screen = replace(screen, panel=[*screen.panel, new])
        if problem:
            text = say("room.problem", error=self.context.explain(problem))
            notice = Notice(text, "bad", [button(say("home.ok"), "seen")])
            screen = replace(screen, notice=joined(notice, screen.notice))
        return screen

    def on_section(self, name: str) -> None:
        """Turn to one of the SECTIONS."""
        if name in SECTIONS:
            self._section = name
            self._subject = None

    def on_seen(self) -> None:
        """Put the room's last problem away."""
        self._room.report(None)

    def on_end(self) -> None:
        """Give the devices back to the players."""
        self.context.write(self._room.activities.end)

    def on_to_class(self) -> None:
        """Take the position of the game on show to the board for the class."""
        if isinstance(self.mode, TableMode):
            self._demonstration = DemonstrationMode(
                self.context, self.mode.game.position, self.mode.position.ply
            )
            self.on_section("class")

    def on_new_tournament(self) -> None:
        """Open the form for another tournament. The present one stays in its file."""
        self._show_only(NewTournamentMode(self.context))

    def on_print(self) -> None:
        """Download the tournament's tables as a page to print."""
        mode = self.mode
        if isinstance(mode, TournamentMode):
            page = as_page(mode.ledger.state, self.context.lang, mode.chosen_round)
            self._downloads.start(self._asker, "tournament.html", lambda _: page)

    def _wanted_subject(self) -> tuple[str, object]:
        """The section, and in two of them what that is about now."""
        activity = self._room.activities.current
        if self._section == "class" and isinstance(activity, ClassQuestion | Classwork):
            return self._section, activity
        return self._section, self._room.rounds.cup if self._section == "tournament" else None

    def _news_key(self) -> object:
        room = self._room
        return super()._news_key(), self._wanted_subject(), room.problem, room.version

    def _follow(self) -> None:
        subject = self._wanted_subject()
        if subject != self._subject:
            self._subject = subject
            if isinstance(self.mode, AnswersMode):
                self._hides_answers = self.mode.is_hidden
            self._show_only(self._mode_for(*subject))
        super()._follow()

    def _mode_for(self, section: str, subject: object) -> Mode:
        context = self.context
        match section, subject:
            case "door", _:
                return DoorMode(context, self._network)
            case "players", _:
                return PlayersMode(context, self._network, self._terms)
            case "boards", _:
                return OverviewMode(context, self._terms)
            case _, ClassQuestion() as question:
                return AnswersMode(context, question, self._hides_answers)
            case _, Classwork() as work:
                return ClassworkProgressMode(context, work)
            case "class", _:
                self._demonstration = self._demonstration or DemonstrationMode(context, Position())
                return self._demonstration
            case _, Tournament() as cup:
                mode = TournamentMode(context, cup)
                self._tournament_writers = [
                    *(each for each in self._tournament_writers if each.dirty),
                    mode.writer,
                ]
                return mode
        return NewTournamentMode(context)

    def _bar(self) -> list[Block]:
        say = self.context.say
        tabs = (
            button(say(f"room.section.{name}"), action("section", name=name), pressed=name == self._section)
            for name in SECTIONS
        )
        return [blocks.buttons("sections", *tabs, look="tabs")]
