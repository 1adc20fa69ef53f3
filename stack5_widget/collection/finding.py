"""Finding games by a position, a pattern, a player and tags."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, TypeAlias, overload

from ..importing.given import Source
from ..importing.spelling import parse_result
from ..records import Game, Node
from ..records.facts import player_in, side_called
from ..rules import Move, MoveLike, Position, Rules, Side
from ..runtime.scheduler import finish
from ..text import name_key
from ..text.tables import Table, card
from .games import Games, Selection, selection_of
from .index import Index
from .packed import PackedGame
from .patterns import Pattern, as_pattern
from .word_search import APOSTROPHES

if TYPE_CHECKING:
    import pandas as pd

PositionLike: TypeAlias = Position | Game | Node | Iterable[MoveLike]

_COLUMNS = ["game", "ply", "crosses", "rings", "result"]
_SHOWN = 10
_FACTS: dict[str, Callable[[PackedGame], object]] = {  # tags in a record, but not in a game
    "result": attrgetter("result"),
    "board": lambda game: f"{game.rules.width}x{game.rules.height}",
    "tiles": attrgetter("rules.tiles"),
    "line": attrgetter("rules.line"),
}


class Hits(Games):
    """The games that were found, each with the first ply at which it fits. `view` opens them there."""

    _pattern: Pattern | None = None  # that they show at that ply

    @overload
    def __getitem__(self, place: int) -> Game: ...
    @overload
    def __getitem__(self, place: slice) -> Games: ...
    def __getitem__(self, place: int | slice) -> Game | Games:
        part = super().__getitem__(place)
        if isinstance(part, Hits):
            part._pattern = self._pattern
        return part

    def to_frame(self) -> pd.DataFrame:
        """A row a game: game (from 1, in the whole collection), ply, crosses, rings and result."""
        import pandas as pd

        frame = pd.DataFrame(_rows(self._selection), columns=_COLUMNS)
        return self._selection.linked(frame.astype({"game": "int64", "ply": "int64"}))

    def _repr_html_(self) -> str:
        title = "1 game found" if len(self) == 1 else f"{len(self):,} games found"
        note = f"The first {_SHOWN} are shown." if len(self) > _SHOWN else ""
        rows = _rows(self._sliced(slice(_SHOWN)))
        return card(
            title, [note], Table([name.title() for name in _COLUMNS], rows, words=[2, 3, 4]).to_html()
        )


def pattern_behind(games: object) -> Pattern | None:
    """The pattern by which `games` were found, if they are the hits of one."""
    return games._pattern if isinstance(games, Hits) else None


def _rows(hits: Selection) -> list[tuple[object, ...]]:
    """The cells of `_COLUMNS` for each hit."""
    return [
        (number, ply, *(player_in(game.tags, side) or "?" for side in Side), game.result)
        for (number, game), ply in zip(hits.numbered_outlines(), hits.plies or (), strict=True)
    ]


def find(
    games: Source,
    position: PositionLike | None = None,
    *,
    pattern: str | Position | None = None,
    player: str | None = None,
    tags: Mapping[str, object] | None = None,
) -> Hits:
    """The games whose main line fits all that is asked.

    `position` is found whatever the order of moves and however the board was turned or mirrored.
    `pattern` is found anywhere on the board: rows like "X X ? X / . O2", or a position's covered cells.
    `player` had either side. Each of `tags` is text, or a function that takes the tag's text.
    Names and tags match across case and spacing.
    """
    if position is None and pattern is None and player is None and not tags:
        raise ValueError("Say what to find: position=, pattern=, player= or tags=.")
    wanted = None if pattern is None else as_pattern(pattern)
    tests = _tests(player, tags or {})
    selection = selection_of(games)
    numbers = selection.numbers()
    index = selection.store.index()

    plies = None  # by number, for the games that show what is asked of the board
    if wanted is not None:
        plies = finish(index.showing(wanted))
    if position is not None:
        reached = index.reaching(position_in(position, index, numbers))
        plies = reached if plies is None else {n: ply for n, ply in reached.items() if n in plies}
    if plies is not None:
        numbers = sorted(plies) if selection.chosen is None else [n for n in numbers if n in plies]
    elif selection.plies:  # hits of an earlier search keep theirs
        plies = dict(zip(numbers, selection.plies, strict=True))

    for test in tests:
        numbers = [number for number in numbers if test(index.games[number])]
    hits = Hits(Selection(selection.store, numbers, [plies[n] if plies else 0 for n in numbers]))
    hits._pattern = wanted or pattern_behind(games)
    return hits


def position_in(given: PositionLike, index: Index, numbers: Iterable[int]) -> Position:
    """The position that is meant. Moves are played from the empty board of the games' commonest rules."""
    if isinstance(given, Position):
        return given
    return as_position(given, index.commonest_rules(numbers) or Rules())


def as_position(given: PositionLike, rules: Rules) -> Position:
    """The position that is meant. Moves are played from the empty board of `rules`."""
    if isinstance(given, Position):
        return given
    if isinstance(given, Game | Node):
        return given.position
    if not isinstance(given, Iterable):
        raise TypeError(f"Give a Position, a Game or moves like 'e5-f5 e4-d4', not {given!r:.60}.")
    start = Position(rules)
    if isinstance(given, Move):
        return start.play(given)
    moves = given.split() if isinstance(given, str) else given
    return start.play(*moves)


def _tests(player: str | None, tags: Mapping[str, object]) -> list[Callable[[PackedGame], bool]]:
    """A test for each tag, and one for the player. A game must pass them all."""
    if not isinstance(player, str | None) or not isinstance(tags, Mapping):
        raise TypeError("player is a name, and tags a dict like {'Event': 'Club night'}.")
    tests = [_tag_test(str(name), wanted) for name, wanted in tags.items()]
    if player is not None:
        is_named = _text_test(player)
        tests.append(lambda game: any(is_named(player_in(game.tags, side) or "?") for side in Side))
    return tests


def _tag_test(name: str, wanted: object) -> Callable[[PackedGame], bool]:
    """A test of whether a game has the tag, with the `wanted` text or with one that this function accepts."""
    name = name.lower()
    if name == "result" and not callable(wanted):
        wanted = parse_result(str(wanted))
        if not wanted:
            raise ValueError("A result is '1-0', '0-1', '1/2-1/2' or '*'.")
    side = side_called(name)
    fits = wanted if callable(wanted) else _text_test(str(wanted))

    def test(game: PackedGame) -> bool:
        text: str | None
        if side:
            text = player_in(game.tags, side)
        elif name in _FACTS:
            text = str(_FACTS[name](game))
        else:
            text = next((str(value) for tag, value in game.tags if tag.lower() == name), None)
        return text is not None and bool(fits(text))

    return test


def _text_test(wanted: str) -> Callable[[str], bool]:
    """A test of whether a text is the `wanted` one, as `label_key` compares them."""
    key = label_key(wanted)
    return lru_cache(10_000)(lambda text: label_key(text) == key)


def label_key(text: str) -> str:
    """A key that is equal for names or tags that differ only in case, spacing or the kind of apostrophe."""
    return name_key(APOSTROPHES.sub("'", text))
