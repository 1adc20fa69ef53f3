"""Narrowing the list of games: by words, by the position on the board, or by some of its cells."""

from collections.abc import Sequence
from threading import Event

from ...collection.finding import reaching
from ...collection.patterns import Pattern, pattern_of
from ...collection.search import GameSearch
from ...rules import Cell, Position
from ...runtime.scheduler import Steps
from ..context import Context
from ..view import blocks
from ..view.blocks import action, button
from ..view.snapshot import Block
from .lookup import Lookup

_WAYS = ("position", "cells")


class Finder:
    """While a `way` is on, the list follows the board. What it has found stays when a game is picked."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._search = GameSearch()
        self._lookup = Lookup[tuple[Sequence[int], dict[int, int]]](context, "find")
        self.clear()

    def clear(self) -> None:
        self.query = self.way = ""
        self.cells: list[Cell] = []
        self._wanted: Position | Pattern | None = None

    @property
    def question(self) -> object:
        """None if all games are listed."""
        return (self.query, self._wanted) if self.query.strip() or self._wanted else None

    @property
    def is_busy(self) -> bool:
        return bool(self.question) and self._lookup.is_busy

    @property
    def found(self) -> tuple[Sequence[int], dict[int, int]]:
        """The places, and the ply for each if the board was asked about."""
        return (self.question and self._lookup.answer) or (range(len(self._context.listing)), {})  # type: ignore[return-value]

    def on_search(self, name: str, value: str) -> None:
        self.query = value

    def on_find(self, way: str) -> None:
        self.way = way if way in _WAYS and way != self.way else ""
        self.cells, self._wanted = [], None

    def on_find_all(self) -> None:
        self.clear()

    def tap(self, cell: Cell) -> None:
        self.cells = (
            [each for each in self.cells if each != cell] if cell in self.cells else [*self.cells, cell]
        )

    def follow(self, position: Position, edition: object) -> None:
        if self.way:
            self._wanted = position if self.way == "position" else pattern_of(position, self.cells) or None
        listing, query, wanted = self._context.listing, self.query, self._wanted

        def work(stop: Event) -> Steps[tuple[Sequence[int], dict[int, int]]]:
            index, plies = listing.index(), {}
            places = self._search.numbers(index.entries, query, listing.number)
            if wanted:
                plies = (
                    reaching(index, wanted)
                    if isinstance(wanted, Position)
                    else (yield from index.showing(wanted))
                )
                places = [place for place in places if place in plies]
            return places, plies

        if self.question:
            self._lookup.ask(
                self.question, edition, work, quick=listing.is_quick and not isinstance(wanted, dict)
            )

    def controls(self) -> list[Block]:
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
