"""Where a player goes wrong, and the forms that this can take."""

from __future__ import annotations

from base64 import b64encode
from collections import Counter
from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING

from ...records import Game
from ...records.facts import name_of
from ...rules import Side, check_range
from ...text import clipped, say
from ...text.tables import Table, card, unbroken
from ..reviews.reviewing import Reviews
from . import wording
from .dates import date_tag
from .moves import PlayedMove, moves_of
from .periods import timeline
from .rates import GROUPS, rates_of

if TYPE_CHECKING:
    import pandas as pd

_TABLES = ("all", *GROUPS, "time")
_COLUMNS = "by group games moves mistakes rate low high loss loss_low loss_high"
_MOVE_COLUMNS = "game player period ply side phase height move best loss label mistake kind"
_EXAMPLES_SHOWN = 3


class Findings:
    """The moves in `reviews` of whoever `is_theirs(game, side)`. `player` is None if that is everybody."""

    def __init__(
        self, reviews: Reviews, player: str | None, is_theirs: Callable[[Game, Side], bool], lang: str
    ) -> None:
        self.reviews, self.player, self.lang = reviews, player, lang
        self._moves: list[PlayedMove] = []
        for number, review in zip(reviews.numbers, reviews, strict=True):
            sides = [side for side in Side if is_theirs(review.game, side)]
            self._moves += [move for move in moves_of(review, number, lang) if move.verdict.side in sides]
        games = {move.game: move.review.game for move in self._moves}
        self._timeline = timeline({number: date_tag(game) for number, game in games.items()})
        self._rates = list(rates_of(self._moves, self._timeline.periods))

    @property
    def complete(self) -> bool:
        """False if the reviewing was interrupted."""
        return self.reviews.complete

    @property
    def headline(self) -> str:
        """The findings in a few sentences, which name a difference only if the intervals lie apart."""
        return " ".join(self._sentences())

    def to_frame(self, by: str | None = None) -> pd.DataFrame:
        """A row a group, or only those `by` "phase", "side", "height", "kind" or "time".

        `rate` is the share of the moves that were mistakes, from `low` to `high`, and `loss` the points lost
        a move. With by="move" there is a row for each move instead.
        """
        import pandas as pd

        if by == "move":
            return pd.DataFrame(self._move_rows(), columns=_MOVE_COLUMNS.split())
        if by not in (None, *_TABLES):
            raise ValueError(f"by must be {', '.join(map(repr, _TABLES))} or 'move', not {by!r:.60}.")
        rows = [(*each[:5], *each.rate, *each.loss) for each in self._rates if by in (None, each.by)]
        return pd.DataFrame(rows, columns=_COLUMNS.split())

    def examples(self, count: int = 6, **only: object) -> list[PlayedMove]:
        """The costliest mistakes, taking the kinds in turn. Each shows its board in a notebook.

        Narrow them by the groups of `to_frame`: `examples(phase="endgame", kind="missed_win")`.
        """
        return self._mistakes(only)[: check_range("count", count, 1)]

    def _mistakes(self, only: dict[str, object]) -> list[PlayedMove]:
        """A game's second mistake waits until every other game has shown one of that kind."""
        wanted = {by: _group(by, group) for by, group in only.items()}
        fitting = [
            move
            for move in self._moves
            if move.kind and all(getattr(move, by) == group for by, group in wanted.items())
        ]
        fitting.sort(key=lambda move: -move.verdict.loss)
        return _in_turn(_in_turn(fitting, lambda move: (move.kind, move.game)), lambda move: move.kind)

    def _move_rows(self) -> list[tuple[object, ...]]:
        periods = {game: str(period) for period in self._timeline.periods for game in period.games}
        return [
            (
                *(move.game, name_of(move.review.game, ply.side, self.lang), periods.get(move.game, "")),
                *(ply.ply, move.side, move.phase, move.height, str(ply.move), str(ply.best)),
                *(ply.loss, ply.label, bool(move.kind), move.kind),
            )
            for move, ply in ((move, move.verdict) for move in self._moves)
        ]

    def _title(self, lang: str, longest: int = 200) -> str:
        name = clipped(self.player, longest) if self.player else say(lang, "insights.everybody")
        return say(lang, "insights.title", name=name, count=self._rates[0].games if self._rates else 0)

    def _sentences(self) -> list[str]:
        cut_short = [] if self.complete else [say(self.lang, "insights.incomplete")]
        return [*cut_short, *wording.headline(self._rates, self.lang)]

    def __repr__(self) -> str:
        return "\n".join([self._title(self.lang), *self._sentences()])

    def _repr_html_(self) -> str:
        title = self._title(self.lang)
        if not self._rates:
            return card(title, self._sentences())
        notes = " ".join(wording.small_print(self._timeline, self.lang))
        small = f"<p><small>{escape(notes)}</small></p>"
        return card(title, self._sentences(), self._table().to_html(), small, self._boards())

    def _table(self) -> Table:
        """A row a group. The first of each kind of group has a heading beside it."""
        lang = self.lang
        head = [say(lang, f"insights.column.{key}") for key in ("moves", "mistakes", "rate", "loss")]
        rows = []
        above = "all"
        for each in self._rates:
            heading = "" if each.by == above else wording.heading(each.by, self._timeline, lang)
            counts = str(each.moves), str(each.mistakes)
            loss = wording.with_interval(each.loss, ".1f", each.games, lang)
            rows.append((heading, wording.group_name(each, lang), *counts, wording.shown(each, lang), loss))
            above = each.by
        return Table(["", "", *head], rows, words=[0, 1])

    def _boards(self) -> str:
        """As PNG, because an untrusted notebook shows no SVG."""
        figures = "".join(
            f'<div style="display:inline-block;vertical-align:top;width:250px;margin-right:1em">'
            f'<img width="250" alt="" src="data:image/png;base64,'
            f'{b64encode(move.diagram().to_png(44)).decode()}"><p>{unbroken(move._caption())}</p></div>'
            for move in self.examples(_EXAMPLES_SHOWN)
        )
        return figures and f"<p>{escape(say(self.lang, 'review.key_legend'))}</p>{figures}"


def _group(by: str, group: object) -> str:
    if by not in GROUPS:
        raise TypeError(f"Mistakes can be narrowed by {', '.join(GROUPS)}, not by {by}.")
    name = str(Side.parse(group) if by == "side" else "3+" if (by, group) == ("height", 3) else group)  # type: ignore[arg-type]
    if name not in GROUPS[by]:
        raise ValueError(f"{by} is one of {', '.join(map(repr, GROUPS[by]))}, not {group!r:.60}.")
    return name


def _in_turn(moves: list[PlayedMove], key: Callable[[PlayedMove], object]) -> list[PlayedMove]:
    """The first of each key, then the second of each, and so on."""
    seen = Counter[object]()

    def turn(move: PlayedMove) -> int:
        seen[key(move)] += 1
        return seen[key(move)]

    return sorted(moves, key=turn)
