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
from .finder import Lookup, Played
from .game_list import game_rows

_ROWS = 40
_GAMES = 3
_SOURCES = ("own", "computer")


class _Explored(NamedTuple):
    """What the games did in one position."""

    moves: list[Continuation]
    places: list[int]  # of the games that reach the position
    by_last_move: int  # how many of them do so as the board did, and not in another order


class OpeningsTab:
    """Shows what was played in the position on the board, in the listed games or in computer play."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._chosen = ""
        self._lookup = Lookup[_Explored](context, "openings")

    @property
    def _source(self) -> str:
        """Whose games are explored. Unless the user has chosen, computer play stands in for no games."""
        listing = self._context.listing
        if self._chosen:
            return self._chosen
        has_no_moves = len(listing) == 1 and not listing.look_at(0).root.children
        return "computer" if has_no_moves else "own"

    def on_openings_of(self, source: str) -> None:
        """Choose whose games are explored."""
        if source in _SOURCES:
            self._chosen = source

    def follow(self, position: Position, edition: object) -> None:
        """Look `position` up, if it is new or the games have changed with `edition`."""
        listing = self._context.listing
        source = self._source

        def work(stop: Event) -> _Explored:
            index = listing.index() if source == "own" else _computer_index()
            arrivals = index.arrivals(position)
            places = sorted(place for arrival in arrivals for place in arrival.numbers)
            by_last_move = len(index.playing(*Played.last_in(position))) if position.moves else len(places)
            return _Explored(continuations(index, position, arrivals), places, by_last_move)

        is_loaded = _computer_index.cache_info().currsize > 0
        quick = listing.is_quick if source == "own" else is_loaded
        self._lookup.ask((source, position), edition, work, quick=quick)

    def panel(self, game: Game, position: Position, following: Node | None) -> list[Block]:
        """The moves played here, and the first games that came here. `following` is this game's next move."""
        say = self._context.say
        source = self._source
        here = self._lookup.answer if self._lookup.question == (source, position) else None
        rows = _rows(here.moves, position, following) if here else []
        if here:
            note = say(f"replay.openings.{source}.{'legend' if rows else 'none'}")
        else:
            note = say("replay.searching")
        sources = (
            button(say(f"replay.openings.{each}"), action("openings_of", source=each), pressed=each == source)
            for each in _SOURCES
        )
        panel = [
            blocks.buttons("sources", *sources, look="quiet"),
            blocks.rows("openings", say("replay.tab.openings"), rows),
            blocks.text("openings", note, "muted"),
        ]
        if here and here.by_last_move < len(here.places):
            others = len(here.places) - here.by_last_move
            text = say(
                "replay.openings.orders", move=position.moves[-1], direct=here.by_last_move, count=others
            )
            panel.append(blocks.text("orders", text, "muted"))
        if here and here.places and position.ply and source == "own":
            first = here.places[:_GAMES]
            games = game_rows(self._context, first, dict.fromkeys(first, position.ply), game)
            panel.append(blocks.rows("games", say("replay.tab.games"), games, grow=False))
            if len(here.places) > _GAMES:
                panel.append(self._list_buttons(here, position))
        return panel

    def _list_buttons(self, here: _Explored, position: Position) -> Block:
        """The way to the games that the last move's row counted, and to all that reach the position."""
        say = self._context.say
        counted = None
        if 0 < here.by_last_move < len(here.places):
            label = say("replay.openings.games_with", count=here.by_last_move, move=position.moves[-1])
            counted = button(label, action("games_here", by_this_move=True))
        everything = button(say("replay.openings.games", count=len(here.places)), "games_here")
        return blocks.buttons("games", counted, everything, look="quiet")


def _rows(played: list[Continuation], position: Position, following: Node | None) -> list[Row]:
    """A row for each common move, and for the one `following` here, which stands in for its mirror images."""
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
    """Crosses' score with its interval, or a dash if no game has finished."""
    value, low, high = row.score
    return "–" if isnan(value) else f"{value:.0%} ({100 * low:.0f}–{100 * high:.0f})"


@cache
def _computer_index() -> Index:
    """The index of the study of computer play, made once."""
    return Index(list(map(outline_of, reference_games())))
