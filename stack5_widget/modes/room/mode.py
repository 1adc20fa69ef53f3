"""The base class of a room's own modes."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

from ...records import Game
from ...rules import MoveLike
from ...rules.cell_values import CellValues
from ...text.tables import card
from ..jobs import Change
from ..mode import Mode
from ..view.screen import Board, Notice, Screen
from ..view.snapshot import Block
from .context import RoomContext


class RoomMode(Mode):
    """Shows a part of the room, which others change too. Its clicks name what they are about."""

    context: RoomContext

    def __init__(self, context: RoomContext) -> None:
        super().__init__(context)
        self.room = context.room
        self.game = Game()

    @property
    def heat(self) -> CellValues:
        """Numbers to draw on the cells."""
        return ()

    @abstractmethod
    def news_key(self) -> object:
        """A value that compares unequal once the room has something new for this screen. It must be quick."""

    def follow(self) -> None:
        """Take in what has changed in the room."""

    def still(self) -> str:
        """For a screen with no board, a line that has neither the link nor a name."""
        return card(self.say("room.still"), []) if self.name.startswith("room-") else ""

    def state_key(self) -> object:
        return None

    def position_changed(self) -> None:
        """Nothing here runs in the background."""

    def pushing(self, *moves: MoveLike) -> Iterator[Change]:
        raise ValueError("The host lays no tiles for the players. s5.join(room.url, name=...) takes a seat.")

    def page(
        self, title: str, panel: Sequence[Block], detail: str = "", notice: Notice | None = None
    ) -> Screen:
        """A screen with no board on show."""
        board = Board(self.game.position.diagram())
        return Screen(title, board, panel, detail=detail, notice=notice, announcement=title)
