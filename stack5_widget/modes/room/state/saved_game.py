"""A game as it is on disk. It never changes, so any thread may read it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from ....records import Game
from ....records.facts import PLAYER_TAGS, set_result
from ....records.identity import game_id
from ....rules import Move, Position, Side
from ....rules.outcome import UNFINISHED

SEAT_TAGS = {side: f"{tag}Seat" for side, tag in PLAYER_TAGS.items()}  # each has a member's id
ADJOURNED = "adjourned"  # the Termination of a game that has been stopped, and may go on later


@dataclass(frozen=True, eq=False)
class SavedGame:
    """A game's main line, with a comment for each move, and its `record`."""

    position: Position
    comments: tuple[str, ...]
    tags: dict[str, str]
    result: str
    record: str

    @classmethod
    def of(cls, game: Game) -> SavedGame:
        """The game as it is now."""
        comments = tuple(node.comment for node in game.mainline())
        return cls(game.position, comments, dict(game.tags), game.result, str(game))

    @property
    def id(self) -> str:
        return game_id(self.tags)

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.position.moves

    @cached_property
    def moves_text(self) -> str:
        return " ".join(map(str, self.moves))

    @property
    def is_over(self) -> bool:
        return self.result != UNFINISHED

    @property
    def is_running(self) -> bool:
        """Whether it is neither over nor adjourned."""
        return not self.is_over and self.tags.get("Termination") != ADJOURNED

    def member(self, side: Side) -> str:
        """The id of the member who plays a side, or '' for the computer."""
        return self.tags.get(SEAT_TAGS[side], "")

    def as_game(self) -> Game:
        """A new Game that stands as this does."""
        game = Game(self.position.rules)
        self.put_into(game)
        return game

    def put_into(self, game: Game) -> None:
        """Bring a game's main line, tags and result to where this stands. Common moves keep their notes."""
        laid = tuple(game.moves)
        is_agreed = game.result != UNFINISHED and not game.position.outcome()
        if is_agreed and (laid, game.result) != (self.moves, self.result):
            set_result(game, UNFINISHED)
        while laid != self.moves[: len(laid)]:
            game.pop()
            laid = laid[:-1]
        game.tags = dict(self.tags)
        if len(laid) < len(self.moves):
            game.push(*self.moves[len(laid) :])
        for node, comment in zip(game.mainline(), self.comments, strict=True):
            if comment and not node.comment:
                node.comment = comment
        if game.result != self.result:
            game.result = self.result
