"""The opening explorer beside a replay."""

from functools import cache
from math import isnan
from threading import Event
from typing import NamedTuple

from ...collection.index import Index
from ...collection.openings import Continuation, continuations
from ...collection.packed import outline_of
from ...collection.reference import reference_games
from ...records import Game, Node
from ...rules import Position
from ...rules.symmetry import twins
from ..context import Context
from ..view import blocks
from ..view.blocks import action, button
from ..view.screen import tiles_of
from ..view.snapshot import Block, Row
from .game_list import game_rows
from .lookup import Lookup

_ROWS = 40
_GAMES = 3
_SOURCES = ("own", "computer")


class _Here(NamedTuple):
    moves: list[Continuation]
    places: list[int]  # of the games that reach the position


class OpeningsTab:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._chosen = ""
        self._lookup = Lookup[_Here](context, "openings")

    @property
    def _source(self) -> str:
        """Computer play stands in for a user who has no games yet."""
        listing = self._context.listing
        return self._chosen or _SOURCES[len(listing) == 1 and not listing.look_at(0).root.children]

    def on_openings_of(self, source: str) -> None:
        if source in _SOURCES:
            self._chosen = source

    def follow(self, position: Position, edition: object) -> None:
        listing, source = self._context.listing, self._source

        def work(stop: Event) -> _Here:
            index = listing.index() if source == "own" else _reference()
            arrivals = index.arrivals(position)
            places = sorted(place for arrival in arrivals for place in arrival.numbers)
            return _Here(continuations(index, position, arrivals), places)

        quick = listing.is_quick if source == "own" else bool(_reference.cache_info().currsize)
        self._lookup.ask((source, position), edition, work, quick=quick)

    def panel(self, game: Game, position: Position, following: Node | None) -> list[Block]:
        say, source = self._context.say, self._source
        here = self._lookup.answer if self._lookup.question == (source, position) else None
        rows = _rows(here.moves, position, following) if here else []
        note = (
            say(f"replay.openings.{source}.{'legend' if rows else 'none'}")
            if here
            else say("replay.searching")
        )
        sources = (
            button(say(f"replay.openings.{each}"), action("openings_of", source=each), pressed=each == source)
            for each in _SOURCES
        )
        panel = [
            blocks.buttons("sources", *sources, look="quiet"),
            blocks.rows("openings", say("replay.tab.openings"), rows),
            blocks.text("openings", note, "muted"),
        ]
        if here and here.places and position.ply and source == "own":
            first = here.places[:_GAMES]
            games = game_rows(self._context, first, dict.fromkeys(first, position.ply), game)
            panel.append(blocks.rows("games", say("replay.tab.games"), games, grow=False))
            if here.places[_GAMES:]:
                more = button(say("replay.openings.games", count=len(here.places)), "games_here")
                panel.append(blocks.buttons("games", more, look="quiet"))
        return panel


def _rows(played: list[Continuation], position: Position, following: Node | None) -> list[Row]:
    """The move `following` in this game stands in for its mirror images."""
    own = following.move if following else None
    alike = twins(position, own) if own else set()
    played = [row._replace(move=own) if own and row.move in alike else row for row in played]
    return [
        blocks.row(
            (str(row.move), f"{row.games}×", _score(row)),
            action("move", move=str(row.move)),
            current=row.move == own,
            preview=tiles_of(position, [row.move]),
            bar=[count / row.games for count in (row.crosses, row.draws, row.rings)],
        )
        for number, row in enumerate(played)
        if number < _ROWS or row.move == own
    ]


def _score(row: Continuation) -> str:
    value, low, high = row.score
    return "–" if isnan(value) else f"{value:.0%} ({100 * low:.0f}–{100 * high:.0f})"


@cache
def _reference() -> Index:
    return Index(list(map(outline_of, reference_games())))
