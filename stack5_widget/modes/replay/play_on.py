"""The choice of whom to play against, when the user plays on from a position of a replay."""

from ...records import Game
from ...records.facts import seating_of
from ..context import Context
from ..play.setup import DEFAULT_LEVEL, opponent_choices
from ..view import blocks
from ..view.blocks import action, button
from ..view.snapshot import Block, Button


class PlayOn:
    """Offers the opponents for one game. Until the user chooses, it is the computer of that game, if any."""

    def __init__(self, context: Context, game: Game) -> None:
        self._context = context
        seating = seating_of(game)
        self._choices = opponent_choices(context.lang, seating.level if seating else None)
        self._level = seating.opponent if seating and seating.level else str(DEFAULT_LEVEL)
        if seating and seating.opponent == "bot":
            self._level = ""  # which only the board that played it still has
            self._choices[""] = context.say("replay.play_on.as_before")

    def on_opponent(self, name: str, value: str) -> None:
        """Choose the opponent."""
        if value in self._choices:
            self._level = value

    def form(self) -> Block:
        """The field in which the opponent is chosen."""
        label = self._context.say("replay.play_on.against")
        return blocks.form(
            "play on", [blocks.field("level", label, self._level, self._choices)], action("opponent")
        )

    def button(self, *, enabled: bool) -> Button:
        """The button that starts the game."""
        return button(
            self._context.say("replay.play_on"), action("play_on", level=self._level), enabled=enabled
        )
