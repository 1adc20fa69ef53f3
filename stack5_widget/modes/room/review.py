"""The review of a room's game."""

from dataclasses import replace

from ...analysis import Review
from ...records import Game
from ..context import Context
from ..replay.mode import ReplayMode
from ..replay.state import ReplayState
from ..view.screen import Screen


class ReviewMode(ReplayMode):
    """A replay of a copy of the game, open at its turning point. Tiles are only tried out."""

    def __init__(self, context: Context, game: Game, review: Review) -> None:
        game = game.copy()
        context.games[:] = [game]
        state = ReplayState(context)
        state.reviewer_of(game).review = replace(review, game=game, lang=context.lang)
        super().__init__(state, game)
        self.parts = [self.cursor, self.editor]
        self.switches["explore"] = True
        self.cursor.on_main(review.turning_point.ply if review.turning_point else len(game))

    def screen(self) -> Screen:
        screen = super().screen()
        return replace(screen, panel=[block for block in screen.panel if block["key"] != "buttons tabs"])

    def on_tab(self, name: str) -> None:
        """Stay with the moves. The other tabs are about files and collections."""
