"""The opening explorer beside a replay."""

from ...analysis import Openings
from ...analysis.collection.openings import indexing
from ...records import Node
from ...rules import Position
from ...rules.symmetry import twins
from ..context import Context
from ..view import blocks
from ..view.blocks import action
from ..view.screen import tiles_of
from ..view.snapshot import Block

# Large collections are indexed only to this depth, which keeps the index quick and small.
_WHOLE_GAMES_UP_TO = 1000
_OPENING_PLIES = 10
_ROWS = 40


class OpeningsTab:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._openings: Openings | None = None
        self._plies: int | None = None

    def build(self) -> None:
        """Afresh each time, since games may have been edited or added."""
        games = list(self._context.games)
        plies = None if len(games) <= _WHOLE_GAMES_UP_TO else _OPENING_PLIES

        def keep(built: Openings) -> None:
            self._openings, self._plies = built, plies

        self._context.jobs.start("openings", lambda _: indexing(games, plies), keep)

    def panel(self, position: Position, following: Node | None) -> list[Block]:
        """The move `following` in this game stands in for its mirror images."""
        say = self._context.say
        played = self._openings.at(position) if self._openings else []
        own = following.move if following else None
        alike = twins(position, own) if own else set()
        played = [row._replace(move=own) if own and row.move in alike else row for row in played]
        rows = [
            blocks.row(
                (str(row.move), f"{row.games}×"),
                action("move", move=str(row.move)),
                current=row.move == own,
                preview=tiles_of(position, [row.move]),
                bar=[count / row.games for count in (row.crosses, row.draws, row.rings)],
            )
            for number, row in enumerate(played)
            if number < _ROWS or row.move == own
        ]
        if "openings" in self._context.jobs:
            note = say("replay.openings.building")
        elif self._plies and position.ply >= self._plies:
            note = say("replay.openings.too_deep", count=self._plies)
        else:
            note = say("replay.openings.legend" if rows else "replay.openings.none")
        return [
            blocks.rows("openings", say("replay.tab.openings"), rows),
            blocks.text("openings", note, "muted"),
        ]
