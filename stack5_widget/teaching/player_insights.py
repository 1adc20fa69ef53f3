"""Where a player goes wrong, with puzzles to mend it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from itertools import chain, islice
from typing import Any, TypeVar

from ..analysis.insights.findings import Findings
from ..analysis.reviews.judge import DEFAULT_NODES
from ..analysis.reviews.review import Review
from ..analysis.reviews.reviewing import Reviews, review_numbered
from ..importing.given import Source, numbered_games
from ..records import Game
from ..records.facts import player_of
from ..rules import Side, check_range
from ..text import check_language, clipped
from ..text.names import near_misses, unspaced
from .puzzles.puzzle import Puzzle
from .puzzles.sources import puzzles_of

_Item = TypeVar("_Item", Game, Review)
_NAMES_LISTED = 8


class Insights(Findings):
    """A player's mistakes by phase, side, height, kind and time. `reviews` are those of the games."""

    def puzzles(self, count: int = 20, *, progress: bool = True, **only: object) -> list[Puzzle]:
        """Up to `count` of the mistakes as puzzles for `learn`, narrowed as `examples` are.

        Only what the solver proves becomes one: a win that was missed, or a loss that could be stopped.
        """
        return puzzles_of(self._mistakes(only), check_range("count", count, 1), progress)


def insights(
    games: Source | Review | Iterable[Review],
    player: str | None = None,
    *,
    executor: Executor | None = None,
    lang: str | None = None,
    nodes: int = DEFAULT_NODES,
    progress: bool = True,
    file: str | os.PathLike[str] | None = None,
) -> Insights:
    """Where `player` goes wrong in `games`, or without a name, where everybody does.

    That player's games are reviewed as by `review_games`, which explains `executor`, `nodes` and `file`.
    Given finished reviews, it searches nothing.
    """
    chosen = _PlayerFilter(player)
    source = _with_reviews_gathered(games)
    given = source if isinstance(source, Reviews) else None
    if given and not lang:
        lang = given[0].lang
    lang = check_language(lang or "en")
    if given is None:
        own = chosen.among(numbered_games(source))
        reviews = review_numbered(own, executor, lang, nodes, progress, file)
    elif file is not None:
        raise ValueError("These games are reviewed already, so there is nothing to keep in file=.")
    else:
        kept = dict(chosen.among(zip(given.numbers, given, strict=True)))
        reviews = Reviews(list(kept.values()), list(kept), given.complete)
    return Insights(reviews, chosen.name, chosen.plays, lang)


class _PlayerFilter:
    """Picks the games of one player, whose name may be in any case and spacing. None is everybody."""

    def __init__(self, name: str | None) -> None:
        if not isinstance(name, str | None):
            raise TypeError(f"player must be a name, not {name!r:.60}.")
        self.name = name

    def plays(self, game: Game, side: Side) -> bool:
        """Whether the player has this side."""
        return self.name is None or unspaced(_name_in(game, side)) == unspaced(self.name)

    def among(self, items: Iterable[tuple[int, _Item]]) -> Iterator[tuple[int, _Item]]:
        """Yield the player's numbered games or reviews, and raise ValueError if there are none.

        From the first of them on, `name` is spelled as it is there.
        """
        others: dict[str, str] = {}
        found = self.name is None
        for number, item in items:
            game = item.game if isinstance(item, Review) else item
            sides = [side for side in Side if self.plays(game, side)]
            if sides:
                if not found:
                    self.name = _name_in(game, sides[0])
                    found = True
                yield number, item
            elif not found:
                for side in Side:
                    name = _name_in(game, side)
                    others[unspaced(name)] = name
        if not found:
            raise ValueError(_nobody_called(self.name or "", list(others.values())))


def _with_reviews_gathered(given: Any) -> Any:
    """Turn one review or several into `Reviews`. Games stay as lazy as they came."""
    if isinstance(given, Review):
        given = [given]
    if isinstance(given, Iterator) and not hasattr(given, "read"):
        start = list(islice(given, 1))
        given = chain(start, given)
    else:
        start = list(given[:1]) if isinstance(given, list | tuple) else []
    if not (start and isinstance(start[0], Review)):
        return given
    reviews = list(given)
    if not all(isinstance(each, Review) for each in reviews):
        raise TypeError("Give games or reviews, not some of each.")
    return Reviews(reviews, list(range(1, len(reviews) + 1)), all(each.complete for each in reviews))


def _name_in(game: Game, side: Side) -> str:
    return " ".join(player_of(game, side).split()) or "?"


def _nobody_called(name: str, names: list[str]) -> str:
    """The message for a name that is in no game, with the names that may be meant."""
    missing = f"Nobody called {clipped(name, 60)!r} played in these games."
    near = near_misses(name, names)
    if near:
        return f"{missing} Did you mean {' or '.join(map(repr, near))}?"
    if not names:
        return f"{missing} There are none."
    if names == ["?"]:
        return f"{missing} They name no players: leave player= out."
    players = ", ".join(map(repr, sorted(names)[:_NAMES_LISTED]))
    more = f" and {len(names) - _NAMES_LISTED} more" if len(names) > _NAMES_LISTED else ""
    return f"{missing} The players are {players}{more}."
