"""Finding games by a position, a pattern, a player and tags."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, TypeAlias

from ..importing.given import Source
from ..records import Game, Node
from ..records.facts import player_in, side_called
from ..records.tags import parse_result
from ..rules import Move, MoveLike, Position, Rules, Side
from ..runtime.scheduler import finish
from ..text import name_key
from ..text.tables import card, table
from .games import Games, Selection, selection_of
from .index import Index
from .packed import PackedGame
from .patterns import as_pattern

if TYPE_CHECKING:
    import pandas as pd

PositionLike: TypeAlias = Position | Game | Node | Iterable[MoveLike]
_COLUMNS = ["game", "ply", "crosses", "rings", "result"]
_SHOWN = 10
_FACTS: dict[str, Callable[[PackedGame], object]] = {  # tags in a record, but not in a game
    "result": attrgetter("result"),
    "board": lambda entry: f"{entry.rules.width}x{entry.rules.height}",
    "tiles": attrgetter("rules.tiles"),
    "line": attrgetter("rules.line"),
}


class Hits(Games):
    """The games that were found, each with the first ply at which it fits. `view` opens them there."""

    def to_frame(self) -> pd.DataFrame:
        """A row a game: game (from 1, in the whole collection), ply, crosses, rings and result."""
        import pandas as pd

        frame = pd.DataFrame(self._rows(), columns=_COLUMNS)
        return self._selection.linked(frame.astype({"game": "int64", "ply": "int64"}))

    def _rows(self) -> list[tuple[object, ...]]:
        return [
            (number, ply, *(player_in(entry.tags, side) or "?" for side in Side), entry.result)
            for (number, entry), ply in zip(
                self._selection.numbered_outlines(), self._selection.plies or (), strict=True
            )
        ]

    def _repr_html_(self) -> str:
        title = f"{len(self):,} game{'s' * (len(self) != 1)} found"
        note = f"The first {_SHOWN} are shown." if len(self) > _SHOWN else ""
        rows = Hits._rows(self[:_SHOWN])  # type: ignore[arg-type]
        return card(title, [note], table([name.title() for name in _COLUMNS], rows))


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
    looks = None if pattern is None else as_pattern(pattern)
    tests = _tests(player, tags or {})
    collection = selection_of(games)
    numbers, index = collection.numbers(), collection.store.index()
    plies = None if looks is None else finish(index.showing(looks))
    if position is not None:
        reached = reaching(index, position_in(position, index, numbers))
        plies = reached if plies is None else {n: ply for n, ply in reached.items() if n in plies}
    if plies is not None:
        numbers = sorted(plies) if collection.chosen is None else [n for n in numbers if n in plies]
    elif collection.plies:
        plies = dict(zip(numbers, collection.plies, strict=True))
    for test in tests:
        numbers = [number for number in numbers if test(index.entries[number])]
    return Hits(Selection(collection.store, numbers, [plies[n] if plies else 0 for n in numbers]))


def reaching(index: Index, position: Position) -> dict[int, int]:
    return dict.fromkeys((n for arrival in index.arrivals(position) for n in arrival.numbers), position.ply)


def position_in(given: PositionLike, index: Index, numbers: Iterable[int]) -> Position:
    """Moves are played from the empty board of the games' commonest rules."""
    if isinstance(given, Position | Game | Node):
        return given if isinstance(given, Position) else given.position
    if not isinstance(given, Iterable):
        raise TypeError(f"Give a Position, a Game or moves like 'e5-f5 e4-d4', not {given!r:.60}.")
    moves = [given] if isinstance(given, Move) else given.split() if isinstance(given, str) else given
    return Position(index.commonest_rules(numbers) or Rules()).play(*moves)


def _tests(player: str | None, tags: Mapping[str, object]) -> list[Callable[[PackedGame], bool]]:
    if not isinstance(player, str | None) or not isinstance(tags, Mapping):
        raise TypeError("player is a name, and tags a dict like {'Event': 'Club night'}.")
    tests = [_tag_test(str(name), wish) for name, wish in tags.items()]
    if player is not None:
        is_named = _text_test(player)
        tests.append(lambda entry: any(is_named(player_in(entry.tags, side) or "?") for side in Side))
    return tests


def _tag_test(name: str, wish: object) -> Callable[[PackedGame], bool]:
    name = name.lower()
    if name == "result" and not callable(wish) and not (wish := parse_result(str(wish))):
        raise ValueError("A result is '1-0', '0-1', '1/2-1/2' or '*'.")
    side, fits = side_called(name), wish if callable(wish) else _text_test(str(wish))

    def text_in(entry: PackedGame) -> str | None:
        if side:
            return player_in(entry.tags, side)
        if name in _FACTS:
            return str(_FACTS[name](entry))
        return next((str(text) for tag, text in entry.tags if tag.lower() == name), None)

    return lambda entry: (text := text_in(entry)) is not None and bool(fits(text))


def _text_test(wish: str) -> Callable[[str], bool]:
    key = name_key(wish)
    return lru_cache(10_000)(lambda text: name_key(text) == key)
