"""Following the host's board."""

from ....records import Game
from ....rules.cell_values import CellValues
from ...view.screen import Board, Screen
from ..context import RoomContext
from ..mode import RoomMode
from ..state.activities import Presentation


class FollowMode(RoomMode):
    """Shows the slide that the host has put up. Nothing can be clicked."""

    name = "follow"

    def __init__(self, context: RoomContext, presentation: Presentation) -> None:
        super().__init__(context)
        self._presentation = presentation
        self.follow()

    @property
    def heat(self) -> CellValues:
        return self._slide.scene.heat  # type: ignore[return-value]  # a board's are by Cell

    def news_key(self) -> object:
        return self._presentation.slide

    def follow(self) -> None:
        self._slide = self._presentation.slide
        position = self._slide.position
        self.game = Game(position.rules, position.moves)

    def state_key(self) -> object:
        return self._slide.position

    def screen(self) -> Screen:
        position, scene, comment = self._slide
        said = f"{self.context.last_move(position)} {comment}".strip()
        return Screen(self.say("room.follow"), Board(scene), [], detail=comment, announcement=said)
