"""The choice of whom to play against, when the user plays on from a position of a replay."""

from ...records import Game
from ...records.facts import seating_of
from ...rules.outcome import UNFINISHED
from ..context import Context
from ..view import blocks
from ..view.blocks import action, button
from ..view.opponents import DEFAULT_LEVEL, opponent_choices
from ..view.snapshot import Block, Button

_AS_BEFORE = ""  # a bot has no level, and only the board that played it still has it


class PlayOn:
    """Offers the opponents to play on against, from the positions of one game."""

    def __init__(self, context: Context, game: Game) -> None:
        self._context = context
        self._game = game
        self._chosen: str | None = None

    def on_opponent(self, name: str, value: str) -> None:
        """Choose the opponent."""
        if value in self._choices():
            self._chosen = value

    def form(self) -> Block:
        """The field in which the opponent is chosen."""
        label = self._context.say("replay.play_on.against")
        return blocks.form(
            "play on", [blocks.field("level", label, self._opponent(), self._choices())], action("opponent")
        )

    def button(self, *, enabled: bool) -> Button:
        """The button that starts the game."""
        return button(
            self._context.say("replay.play_on"), action("play_on", level=self._opponent()), enabled=enabled
        )

    def _choices(self) -> dict[str, str]:
        seating = seating_of(self._game)
        choices = opponent_choices(self._context.lang, seating.level if seating else None)
        if seating and seating.opponent == "bot":
            choices[_AS_BEFORE] = self._context.say("replay.play_on.as_before")
        return choices

    def _opponent(self) -> str:
        """The user's choice, or else the game's own computer. A learner's running game keeps a friend."""
        seating = seating_of(self._game)
        goes_on = self._context.is_personal and self._game.result == UNFINISHED
        if self._chosen is not None:
            return self._chosen
        if seating and seating.opponent == "bot":
            return _AS_BEFORE
        return seating.opponent if seating and (seating.level or goes_on) else str(DEFAULT_LEVEL)
