"""The Games tab: choosing among the games, and narrowing them by words, a position or some cells."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from threading import Event
from typing import Generic, NamedTuple, TypeVar

from ...collection.finding import WordSearch
from ...collection.patterns import Pattern, pattern_of
from ...records import Game
from ...records.facts import players_line
from ...rules import Cell, Position, Rules
from ...runtime.scheduler import Steps, Work, as_steps, finish
from ...text import clipped
from ..context import Context
from ..view import blocks
from ..view.blocks import action, button, resized, size_field
from ..view.snapshot import Block, Row

_WAYS = ("position", "cells")

T = TypeVar("T")


class Lookup(Generic[T]):
    """Asks about the listed games, in a job if they are too many to go through under the lock.

    `answer` is the last one that came, and `question` the one that it answers.
    """

    def __init__(self, context: Context, name: str) -> None:
        self._context = context
        self._name = name
        self._asked: object = None
        self.question: object = None
        self.answer: T | None = None

    @property
    def is_busy(self) -> bool:
        return self._name in self._context.jobs

    def ask(self, question: object, edition: object, work: Work[T], *, quick: bool) -> None:
        """Have `work` answer the question. `edition` is any value that changes when the games do.

        Quick work is done at once, each time. Other work is done only for a new question or edition.
        """

        def keep(answer: T) -> None:
            self.question = question
            self.answer = answer

        if quick:
            self._context.jobs.cancel(self._name)
            self._asked = None
            keep(finish(as_steps(work, Event())))
        elif self._asked != (question, edition):
            self._asked = question, edition
            self._context.jobs.start(self._name, work, keep, lasting=True)


class Found(NamedTuple):
    """The games that a search has found."""

    places: Sequence[int]
    plies: dict[int, int]  # by place, if the board was asked about


class Finder:
    """The search of the Games tab.

    While a `way` is on, the list follows the board. What it has found stays when a game is picked.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self._search = WordSearch()
        self._lookup = Lookup[Found](context, "find")
        self.clear()

    def clear(self) -> None:
        """End the search, so that all games are listed."""
        self.query = ""
        self.way = ""  # one of _WAYS, or none
        self.cells: list[Cell] = []
        self._wanted: Position | Pattern | None = None

    @property
    def question(self) -> object:
        """What is being searched for, or None if all games are listed."""
        return (self.query, self._wanted) if self.query.strip() or self._wanted else None

    @property
    def is_busy(self) -> bool:
        return bool(self.question) and self._lookup.is_busy

    @property
    def found(self) -> Found:
        """The last answer, or all games while there is no question or no answer yet."""
        if self.question and self._lookup.answer:
            return self._lookup.answer
        return Found(range(len(self._context.listing)), {})

    def on_search(self, name: str, value: str) -> None:
        """Take the text of the search field."""
        self.query = value

    def on_find(self, way: str) -> None:
        """Switch finding by the position, or by marked cells, on or off."""
        self.way = way if way in _WAYS and way != self.way else ""
        self.cells = []
        self._wanted = None

    def on_find_all(self) -> None:
        """List all games again."""
        self.clear()

    def tap(self, cell: Cell) -> None:
        """Add a cell to the pattern, or take it out again."""
        if cell in self.cells:
            self.cells = [each for each in self.cells if each != cell]
        else:
            self.cells = [*self.cells, cell]

    def follow(self, position: Position, edition: object) -> None:
        """Search again if the question has changed with `position`, or the games with `edition`."""
        if self.way == "position":
            self._wanted = position
        elif self.way:
            self._wanted = pattern_of(position, self.cells) or None
        if not self.question:
            return
        listing = self._context.listing
        query, wanted = self.query, self._wanted  # as they are now, for a job that runs later

        def work(stop: Event) -> Steps[Found]:
            index = listing.index()
            places = self._search.places(index.games, query, listing.number)
            if not wanted:
                return Found(places, {})
            if isinstance(wanted, Position):
                plies = index.reaching(wanted)
            else:
                plies = yield from index.showing(wanted)
            return Found([place for place in places if place in plies], plies)

        is_pattern = isinstance(wanted, dict)
        self._lookup.ask(self.question, edition, work, quick=listing.is_quick and not is_pattern)

    def controls(self) -> list[Block]:
        """The search field and the buttons above the list."""
        say = self._context.say
        ways = (
            button(say(f"replay.find.{way}"), action("find", way=way), pressed=way == self.way)
            for way in _WAYS
        )
        everything = button(say("replay.find.all"), "find_all") if self._wanted else None
        return [
            blocks.form(
                "search", [blocks.field("query", say("replay.search"), self.query)], action("search")
            ),
            blocks.buttons("find", *ways, everything, look="quiet"),
        ]


_PAGE = 50  # games sent to the browser at a time


class GameList:
    """Lists the games a page at a time. `show` opens one at a ply, and `add` takes new ones."""

    def __init__(
        self, context: Context, show: Callable[[Game, int | None], None], add: Callable[[list[Game]], None]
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
        self._add([Game(resized(Rules(), size))])

    def panel(self, current: Game) -> list[Block]:
        """The search, one page of games, and the form for a new game."""
        say = self._context.say
        listed, plies = self.finder.found
        first = self._first()
        page = listed[first : first + _PAGE]
        if self.finder.is_busy:
            note = say("replay.searching")
        elif page:
            note = say("replay.listed", first=first + 1, last=first + len(page), count=len(listed))
        else:
            note = say("replay.no_match")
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
        facts = players_line(game, longest=60), game.tags.get("Event"), game.tags.get("Date")
        summary = [
            *(clipped(fact, 130) for fact in facts if fact),
            context.say("replay.tiles", count=len(game)),
        ]
        at_ply = {"ply": plies[place]} if place in plies else {}
        pick = action("pick", number=place, **at_ply)
        cells = str(listing.number(place)), " · ".join(summary), game.result
        rows.append(blocks.row(cells, pick, current=game is current))
    return rows
