"""Narrowing the list of games by words, a position, a move or some cells."""

from collections.abc import Sequence
from threading import Event
from typing import Generic, NamedTuple, TypeVar

from ...collection.patterns import Pattern, cells_showing, pattern_of
from ...collection.word_search import WordSearch
from ...picture import Mark
from ...rules import Cell, Move, Position
from ...runtime.scheduler import Steps, Work, as_steps, finish
from ..context import Context
from ..view import blocks
from ..view.blocks import action, button
from ..view.snapshot import Block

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


class Played(NamedTuple):
    """A move, and the position in which it was played."""

    before: Position
    move: Move

    @classmethod
    def last_in(cls, position: Position) -> "Played":
        """The last move of a position that has one."""
        return cls(Position(position.rules).play(*position.moves[:-1]), position.moves[-1])


class Finder:
    """The search of the Games tab.

    While a `way` is on, the list follows the board. What it has found stays when a game is picked,
    and a line above the list says so.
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
        self._wanted: Position | Played | Pattern | None = None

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

    def on_find_by_words(self) -> None:
        """Search all games for the words, whatever their moves."""
        self.on_find("")

    def find_last_move(self, position: Position) -> None:
        """List the games that reach `position` by its last move."""
        if position.moves:
            self._wanted = Played.last_in(position)

    def marks(self, position: Position) -> list[Mark]:
        """Frames on the cells where `position` shows the pattern that the listed games were found by."""
        pattern = self._wanted if isinstance(self._wanted, dict) else self._context.listing.pattern
        if self.way or not pattern:
            return []
        return [Mark(cell, "yellow") for cell in cells_showing(pattern, position)]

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
            elif isinstance(wanted, Played):
                plies = index.playing(*wanted)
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
            *self._filters(),
        ]

    def no_match(self) -> list[Block]:
        """Why the list is empty, and the way to search more widely if there is one."""
        say = self._context.say
        is_whole = self._context.listing.store.is_complete
        if self._wanted and self.query.strip():
            widen = button(say("replay.find.words_only"), "find_by_words")
            return [
                blocks.text("count", say("replay.no_match.both"), "muted"),
                blocks.buttons("widen", widen),
            ]
        return [blocks.text("count", say("replay.no_match" if is_whole else "replay.no_match.yet"), "muted")]

    def _filters(self) -> list[Block]:
        """A line that says what narrows the list, apart from the words in the search field."""
        say = self._context.say
        listing = self._context.listing
        wanted = self._wanted
        lines = [say("replay.only.given", total=len(listing.store))] if listing.is_part else []
        if isinstance(wanted, Position):
            lines.append(say("replay.only.position"))
        elif isinstance(wanted, Played):
            lines.append(say("replay.only.move", move=wanted.move))
        elif wanted:
            lines.append(say("replay.only.pattern"))
        return [blocks.text("filters", " ".join(lines))] if lines else []
