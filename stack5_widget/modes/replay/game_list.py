"""The Games tab: choosing among the games, a page at a time."""

from collections.abc import Callable, Iterable, Mapping

from ...records import Game
from ...records.facts import occasion_of, players_line
from ...rules import Rules
from ...text import clipped
from ..context import Context
from ..view import blocks
from ..view.blocks import action, button, resized, size_field
from ..view.snapshot import Block, Row
from .finder import Finder

_PAGE = 50  # games sent to the browser at a time


class GameList:
    """Lists the games a page at a time. `show` opens one at a ply, and `add` takes a new one."""

    def __init__(
        self, context: Context, show: Callable[[Game, int | None], None], add: Callable[[Game], object]
    ) -> None:
        self._context = context
        self._show = show
        self._add = add
        self.finder = Finder(context)
        self._page = 0
        self._paged_question: object = None  # the search that the page belongs to; another starts at 0

    def turn_to(self, place: int) -> None:
        """End any search, and turn to the page that has this place."""
        self.finder.clear()
        self._page = place // _PAGE
        self._paged_question = None

    def on_page(self, by: int) -> None:
        """Turn so many pages on, or back."""
        self._page = max(0, self._first() // _PAGE + by)
        self._paged_question = self.finder.question

    def on_pick(self, number: int, ply: int = -1) -> None:
        """Show the game at the place `number`: at `ply` if given, else where a search found it."""
        listing = self._context.listing
        if 0 <= number < len(listing):
            self._show(listing.game(number), listing.ply(number) if ply < 0 else ply)

    def on_blank(self, size: str) -> None:
        """Add an empty game on a board of this size."""
        self._add(Game(resized(Rules(), size)))

    def panel(self, current: Game) -> list[Block]:
        """The search, one page of games, and the form for a new game."""
        say = self._context.say
        listed, plies = self.finder.found
        first = self._first()
        page = listed[first : first + _PAGE]
        panel = [
            *self.finder.controls(),
            blocks.rows("games", say("replay.tab.games"), game_rows(self._context, page, plies, current)),
        ]
        if self.finder.is_busy:
            panel.append(blocks.text("count", say("replay.searching"), "muted"))
        elif page:
            note = say("replay.listed", first=first + 1, last=first + len(page), count=len(listed))
            panel.append(blocks.text("count", note, "muted"))
        else:
            panel += self.finder.no_match()
        if len(listed) > _PAGE:
            earlier = button(say("replay.earlier"), action("page", by=-1), enabled=first > 0, repeats=True)
            later = button(
                say("replay.later"), action("page", by=1), enabled=first + _PAGE < len(listed), repeats=True
            )
            panel.append(blocks.buttons("pages", earlier, later))
        size = size_field(Rules(), self._context.lang)
        return [*panel, blocks.form("blank", [size], action("blank"), say("replay.blank"))]

    def _first(self) -> int:
        """Where the page on show starts, among the games that were found."""
        page = self._page if self._paged_question == self.finder.question else 0
        last_page = max(0, len(self.finder.found.places) - 1) // _PAGE
        return min(page, last_page) * _PAGE


def game_rows(context: Context, places: Iterable[int], plies: Mapping[int, int], current: Game) -> list[Row]:
    """A row for the game at each place. A click opens it, at its ply in `plies` if it has one."""
    listing = context.listing
    rows = []
    for place in places:
        if place >= len(listing):  # a search's answer may be older than the list
            continue
        game = listing.look_at(place)
        at_ply = {"ply": plies[place]} if place in plies else {}
        pick = action("pick", number=place, **at_ply)
        cells = str(listing.number(place)), summary_of(game, context), game.result
        rows.append(blocks.row(cells, pick, current=game is current))
    return rows


def summary_of(game: Game, context: Context) -> str:
    """A game in one line: its players, event, date and length."""
    facts = players_line(game, longest=60), *occasion_of(game, context.lang)
    length = context.say("replay.tiles", count=len(game))
    return " · ".join([*(clipped(fact, 130) for fact in facts if fact), length])
