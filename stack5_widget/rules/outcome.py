"""How a game ended on the board."""

from dataclasses import dataclass
from enum import Enum

from ..text import say
from .move import Cell, Side

DRAW = "1/2-1/2"
UNFINISHED = "*"


class Ending(str, Enum):
    """Why a game is over. Members compare equal to their text."""

    LINE = "line"
    OPPONENT_LINE = "opponent_line"
    BOTH_LINES = "both_lines"
    NO_TILES = "no_tiles"
    BLOCKED = "blocked"

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True)
class Outcome:
    """How a game ended on the board.

    `winner` is None in a draw. `lines` are the winner's full runs, `losing_lines` the loser's.
    """

    winner: Side | None
    reason: Ending
    line_length: int
    lines: tuple[tuple[Cell, ...], ...] = ()
    losing_lines: tuple[tuple[Cell, ...], ...] = ()

    @property
    def result(self) -> str:
        """The result as records write it: 1-0, 0-1 or 1/2-1/2."""
        return self.winner.result if self.winner else DRAW

    def headline(self, lang: str = "en") -> str:
        """Who won, in a few words."""
        return say(lang, f"rules.wins.{self.winner}" if self.winner else "rules.drawn")

    def explain(self, lang: str = "en") -> str:
        """Why the game is over, in a sentence."""
        names = {"line": say(lang, f"rules.line.{self.line_length}")}
        if self.winner:
            names["winner"] = say(lang, f"rules.side.{self.winner}")
            names["loser"] = say(lang, f"rules.side.{self.winner.other}")
        return say(lang, f"rules.ending.{self.reason}", **names)

    def __str__(self) -> str:
        return f"{self.headline()}. {self.explain()}"
