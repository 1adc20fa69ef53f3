"""Where a player goes wrong: as sentences, a table, a frame and example boards."""

from __future__ import annotations

from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import TYPE_CHECKING

from ...collection.estimates import Estimate
from ...records import Game
from ...records.facts import name_of
from ...rules import Side, check_range
from ...text import clipped, say
from ...text.tables import Table, card, unbroken
from ..reviews.reviewing import Reviews
from .rates import GROUPS, PlayedMove, Rate, caption_of, clear_gaps, moves_of, rates_of
from .timeline import Timeline, date_tag, timeline_of

if TYPE_CHECKING:
    import pandas as pd

_TABLES = ("all", *GROUPS, "time")
_COLUMNS = "by group games moves mistakes rate low high loss loss_low loss_high"
_MOVE_COLUMNS = "game player period ply side phase height move best loss label mistake kind"
_EXAMPLES_SHOWN = 3


class Findings:
    """A player's mistakes, from the moves in `reviews` for which `is_theirs(game, side)` holds.

    `player` is None if that is everybody.
    """

    def __init__(
        self, reviews: Reviews, player: str | None, is_theirs: Callable[[Game, Side], bool], lang: str
    ) -> None:
        self.reviews = reviews
        self.player = player
        self.lang = lang
        self._moves: list[PlayedMove] = []
        for number, review in zip(reviews.numbers, reviews, strict=True):
            sides = [side for side in Side if is_theirs(review.game, side)]
            self._moves += [move for move in moves_of(review, number, lang) if move.verdict.side in sides]
        games = {move.game: move.review.game for move in self._moves}
        self._timeline = timeline_of({number: date_tag(game) for number, game in games.items()})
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
        """The mistakes in the groups that `only` names: costliest first, but taking the kinds in turn.

        A game's second mistake waits until every other game has shown one of that kind.
        """
        wanted = {by: _group(by, group) for by, group in only.items()}
        fitting = [
            move
            for move in self._moves
            if move.kind and all(getattr(move, by) == group for by, group in wanted.items())
        ]
        fitting.sort(key=lambda move: -move.verdict.loss)
        games_in_turn = _in_turn(fitting, lambda move: (move.kind, move.game))
        return _in_turn(games_in_turn, lambda move: move.kind)

    def _move_rows(self) -> list[tuple[object, ...]]:
        """A row for each move, in the order of _MOVE_COLUMNS."""
        periods = {game: str(period) for period in self._timeline.periods for game in period.games}
        rows: list[tuple[object, ...]] = []
        for move in self._moves:
            verdict = move.verdict
            player = name_of(move.review.game, verdict.side, self.lang)
            where = move.game, player, periods.get(move.game, ""), verdict.ply
            groups = move.side, move.phase, move.height
            judged = str(verdict.move), str(verdict.best), verdict.loss, verdict.label
            rows.append((*where, *groups, *judged, bool(move.kind), move.kind))
        return rows

    def _title(self, lang: str, longest: int = 200) -> str:
        name = clipped(self.player, longest) if self.player else say(lang, "insights.everybody")
        return say(lang, "insights.title", name=name, count=self._rates[0].games if self._rates else 0)

    def _sentences(self) -> list[str]:
        cut_short = [] if self.complete else [say(self.lang, "insights.incomplete")]
        return [*cut_short, *headline(self._rates, self.lang)]

    def __repr__(self) -> str:
        return "\n".join([self._title(self.lang), *self._sentences()])

    def _repr_html_(self) -> str:
        title = self._title(self.lang)
        if not self._rates:
            return card(title, self._sentences())
        notes = " ".join(small_print(self._timeline, self.lang))
        small = f"<p><small>{escape(notes)}</small></p>"
        return card(title, self._sentences(), self._table().to_html(), small, self._boards())

    def _table(self) -> Table:
        """A row a group. The first of each kind of group has a heading beside it."""
        lang = self.lang
        head = [say(lang, f"insights.column.{key}") for key in ("moves", "mistakes", "rate", "loss")]
        rows = []
        above = "all"
        for each in self._rates:
            heading = "" if each.by == above else group_heading(each.by, self._timeline, lang)
            counts = str(each.moves), str(each.mistakes)
            loss = with_interval(each.loss, ".1f", each.games, lang)
            rows.append((heading, group_name(each, lang), *counts, rate_text(each, lang), loss))
            above = each.by
        return Table(["", "", *head], rows, words=[0, 1])

    def _boards(self) -> str:
        """The first examples as HTML, with PNG pictures, because an untrusted notebook shows no SVG."""
        figures = []
        for move in self.examples(_EXAMPLES_SHOWN):
            picture = b64encode(move.diagram().to_png(44)).decode()
            figures.append(
                '<div style="display:inline-block;vertical-align:top;width:250px;margin-right:1em">'
                f'<img width="250" alt="" src="data:image/png;base64,{picture}">'
                f"<p>{unbroken(caption_of(move))}</p></div>"
            )
        if not figures:
            return ""
        return f"<p>{escape(say(self.lang, 'review.key_legend'))}</p>{''.join(figures)}"


def _group(by: str, group: object) -> str:
    """The name of the group that a user means, as in `side="x"` or `height=3`."""
    if by not in GROUPS:
        raise TypeError(f"Mistakes can be narrowed by {', '.join(GROUPS)}, not by {by}.")
    if by == "side":
        name = str(Side.parse(group))  # type: ignore[arg-type]
    elif by == "height" and group == 3:
        name = "3+"
    else:
        name = str(group)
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


def headline(rates: Sequence[Rate], lang: str) -> Iterator[str]:
    """The findings as sentences. A difference is named only where the intervals show it."""
    if not rates:
        yield say(lang, "insights.no_moves")
        return
    whole = rates[0]
    if whole.games == 1:
        yield say(lang, "insights.one_game", mistakes=whole.mistakes, count=whole.moves)
    else:
        rate = rate_text(whole, lang)
        yield say(lang, "insights.whole", mistakes=whole.mistakes, moves=whole.moves, rate=rate)
        gaps = [_gap(worse, better, rates, lang) for worse, better in clear_gaps(rates)]
        yield from gaps
        if whole.mistakes and not gaps:
            yield say(lang, "insights.no_gap")
    proved = [each for each in rates if each.by == "kind" and each.group != "positional" and each.mistakes]
    if proved:
        proved.sort(key=lambda each: -each.mistakes)
        counts = ", ".join(f"{group_name(each, lang)} ({each.mistakes})" for each in proved)
        yield say(lang, "insights.proved", counts=counts)


def small_print(timeline: Timeline, lang: str) -> Iterator[str]:
    """The notes below the table: how to read it, and any doubt about the games' dates."""
    yield say(lang, "insights.small_print")
    if timeline.undated:
        yield say(lang, "insights.undated", count=timeline.undated)
    if timeline.guessed:
        yield say(lang, "insights.day_or_month" if timeline.by_date else "insights.dates_unclear")


def group_heading(by: str, timeline: Timeline, lang: str) -> str:
    """The heading above all the groups of one sort, such as the phases."""
    if by == "time":
        return say(lang, "insights.dates" if timeline.by_date else "insights.numbers")
    return say(lang, f"insights.by.{by}")


def group_name(rate: Rate, lang: str) -> str:
    """The name of a rate's group, in words."""
    if rate.by == "side":
        return say(lang, f"rules.side.{rate.group}")
    return rate.group if rate.by == "time" else say(lang, f"insights.group.{rate.group}")


def rate_text(rate: Rate, lang: str) -> str:
    """A rate, like '12% (9% to 15%)'. Small shares get a decimal, or their intervals would seem to touch."""
    return with_interval(rate.rate, ".1%" if rate.rate.high < 0.1 else ".0%", rate.games, lang)


def with_interval(estimate: Estimate, spec: str, games: int, lang: str) -> str:
    """An estimate in the format `spec`, with its interval unless it comes from a single game."""
    text = estimate._worded(spec, say(lang, "insights.to")) if games > 1 else format(estimate.value, spec)
    return text.replace(".", say(lang, "insights.decimal_point"))


def _gap(worse: Rate, better: Rate, rates: Sequence[Rate], lang: str) -> str:
    """The sentence that says that one group is clearly worse than another."""
    high, low = rate_text(worse, lang), rate_text(better, lang)
    if worse.by != "time":
        here, there = (say(lang, f"insights.where.{each.group}") for each in (worse, better))
        return say(lang, "insights.gap", here=here, there=there, high=high, low=low)
    return say(lang, "insights.worse" if worse is rates[-1] else "insights.better", high=high, low=low)
