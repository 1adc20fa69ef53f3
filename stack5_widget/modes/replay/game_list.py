"""Choosing among the games."""

from collections.abc import Callable, Iterable, Mapping

from ...records import Game
from ...records.facts import players_line
from ...rules import Rules
from ...text import clipped
from ..context import Context
from ..view import blocks
from ..view.blocks import action, button
from ..view.board_size import resized, size_field
from ..view.snapshot import Block, Row
from .finder import Finder

_PAGE = 50  # games sent to the browser at a time


class GameList:
    def __init__(
        self, context: Context, show: Callable[[Game, int | None], None], add: Callable[[list[Game]], None]
    ) -> None:
        self._context = context
        self._show, self._add = show, add
        self.finder = Finder(context)
        self._turned: tuple[object, int] = None, 0  # a page, and the question whose answer it is of

    def turn_to(self, place: int) -> None:
        self.finder.clear()
        self._turned = None, place // _PAGE

    def on_page(self, by: int) -> None:
        self._turned = self.finder.question, max(0, self._first() // _PAGE + by)

    def on_pick(self, number: int, ply: int = -1) -> None:
        if 0 <= number < len(listing := self._context.listing):
            self._show(listing.game(number), listing.ply(number) if ply < 0 else ply)

    def on_blank(self, size: str) -> None:
        self._add([Game(resized(Rules(), size))])

    def panel(self, current: Game) -> list[Block]:
        say, (listed, plies), first = self._context.say, self.finder.found, self._first()
        page = listed[first : first + _PAGE]
        count = say("replay.listed", first=first + 1, last=first + len(page), count=len(listed))
        note = say("replay.searching") if self.finder.is_busy else count if page else say("replay.no_match")
        panel = [
            *self.finder.controls(),
            blocks.rows("games", say("replay.tab.games"), game_rows(self._context, page, plies, current)),
            blocks.text("count", note, "muted"),
        ]
        if len(listed) > _PAGE:
            earlier = button(say("replay.earlier"), action("page", by=-1), enabled=first > 0, repeats=True)
            later = button(
                say("replay.later"), action("page", by=1), enabled=first + _PAGE < len(listed), repeats=True
            )
            panel.append(blocks.buttons("pages", earlier, later))
        size = size_field(Rules(), self._context.lang)
        return [*panel, blocks.form("blank", [size], action("blank"), say("replay.blank"))]

    def _first(self) -> int:
        page = self._turned[1] if self._turned[0] == self.finder.question else 0
        return min(page, max(0, len(self.finder.found[0]) - 1) // _PAGE) * _PAGE


def game_rows(context: Context, places: Iterable[int], plies: Mapping[int, int], current: Game) -> list[Row]:
    """An answer may be older than the list, and name places that are gone."""
    listing, rows = context.listing, []
    for place in (place for place in places if place < len(listing)):
        game = listing.look_at(place)
        facts = players_line(game, longest=60), game.tags.get("Event"), game.tags.get("Date")
        summary = [
            *(clipped(fact, 130) for fact in facts if fact),
            context.say("replay.tiles", count=len(game)),
        ]
        pick = action("pick", number=place, **{"ply": plies[place]} if place in plies else {})
        cells = str(listing.number(place)), " · ".join(summary), game.result
        rows.append(blocks.row(cells, pick, current=game is current))
    return rows
