"""The result of `s5.shapes`, and how it shows as a frame, as text and in a notebook."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from ...collection.estimates import Estimate
from ...picture.arrangement import arrangement_svg
from ...text import say
from ...text.formats import decimal_point, number_text
from ...text.tables import Table, card
from .counting import Shape, pattern_text

if TYPE_CHECKING:
    import pandas as pd

SHOWN = 12
_COLUMNS = {
    "shape": "object",
    **dict.fromkeys(["games", "positions"], "int64"),
    **dict.fromkeys(["score", "baseline", "lift", "low", "high"], "float64"),
    "clear": "bool",
}


class RankedShape(NamedTuple):
    """A shape, the games and positions in which it had an owner, and what owners went on to score.

    `lift` is `score` less `baseline`. It is `clear` if it stands out even among all the shapes tried.
    """

    cells: Shape
    games: int
    positions: int
    score: float
    lift: Estimate
    clear: bool

    @property
    def pattern(self) -> str:
        """The shape in crosses, as `s5.find` takes it."""
        return pattern_text(self.cells)

    @property
    def baseline(self) -> float:
        """What the same side scored in like positions of other games."""
        return self.score - self.lift.value


@dataclass(frozen=True, repr=False)
class Shapes:
    """Shapes from the best for their owner to the worst. Indexing and iterating give them.

    `games` were counted, and `left_out` says how many were "undecided", too "short" or "repeated".
    """

    _rows: list[RankedShape]
    cells: int
    span: int
    games: int
    before_end: int
    left_out: dict[str, int]
    complete: bool
    lang: str = "en"

    def to_frame(self) -> pd.DataFrame:
        """A row a shape, by rank: shape, games, positions, score, baseline, lift, low, high and clear."""
        import pandas as pd

        rows = [
            (row.pattern, row.games, row.positions, row.score, row.baseline, *row.lift, row.clear)
            for row in self
        ]
        ranks = pd.RangeIndex(1, len(rows) + 1, name="rank")
        return pd.DataFrame(rows, ranks, list(_COLUMNS)).astype(_COLUMNS)

    def __getitem__(self, place: int) -> RankedShape:
        return self._rows[place]

    def __iter__(self) -> Iterator[RankedShape]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        head = [
            "",
            *(say(self.lang, f"shapes.column.{name}") for name in ("shape", "lift", "score", "games")),
        ]
        rows = [
            (rank, row.pattern, self._lift_text(row), self._score_text(row), row.games)
            for rank, row in best_and_worst(self, SHOWN)
        ]
        table = [Table(head, rows, words=[1, 2]).to_text()] if rows else []
        return "\n".join([title_of(self, self.lang), *self._notes(), *table])

    def _repr_html_(self) -> str:
        figures = "".join(self._figure(rank, row) for rank, row in best_and_worst(self, SHOWN))
        return card(title_of(self, self.lang), self._notes(), f"<div>{figures}</div>")

    def _figure(self, rank: int, row: RankedShape) -> str:
        """A shape's picture above its figures. It is an image, as an untrusted notebook drops inline SVG."""
        image = b64encode(arrangement_svg(row.cells, self.span).encode()).decode()
        lift = escape(self._lift_text(row))
        lines = [
            f"{rank}.",
            f'<img src="data:image/svg+xml;base64,{image}" alt="{row.pattern}" width="{20 * self.span}">',
            f"<strong>{lift}</strong>" if row.clear else lift,
            escape(self._score_text(row)),
            escape(say(self.lang, "plots.games", count=row.games)),
        ]
        look = "display:inline-block;width:14em;margin:0.5em 0;text-align:center;vertical-align:top"
        return f'<div style="{look}">{"<br>".join(lines)}</div>'

    def _lift_text(self, row: RankedShape) -> str:
        points = Estimate(*(100 * each for each in row.lift))._worded("+.1f", say(self.lang, "match.to"))
        return points.replace(".", decimal_point(self.lang)) + (" ◆" if row.clear else "")

    def _score_text(self, row: RankedShape) -> str:
        return say(self.lang, "shapes.score", score=row.score, baseline=row.baseline)

    def _notes(self) -> Iterator[str]:
        lang = self.lang
        clear = sum(row.clear for row in self)
        if not self:
            yield say(lang, "shapes.none")
        else:
            yield say(lang, "shapes.how", count=self.before_end)
            if clear:
                yield say(lang, "shapes.clear", count=clear, tried=len(self))
            else:
                yield say(lang, "shapes.nothing_clear", tried=len(self))
        if len(self) > SHOWN:
            yield say(lang, "shapes.shown")
        reasons = [
            say(lang, f"shapes.left_out.{reason}", number=number_text(self.left_out[reason], lang))
            for reason in ("undecided", "short", "repeated")
            if reason in self.left_out
        ]
        if reasons:
            yield say(lang, "shapes.left_out", reasons=", ".join(reasons))
        if not self.complete:
            yield say(lang, "match.incomplete", done=self.games)


def title_of(found: Shapes, lang: str) -> str:
    """The heading of a ranking, with its number of games."""
    return say(lang, "shapes.title", cells=found.cells, games=say(lang, "plots.games", count=found.games))


def best_and_worst(found: Shapes, count: int) -> list[tuple[int, RankedShape]]:
    """Up to `count` shapes, each with its rank: two thirds from the top, and the rest from the bottom."""
    ranked = list(enumerate(found, 1))
    worst = count // 3
    return ranked if len(ranked) <= count else ranked[: count - worst] + ranked[len(ranked) - worst :]
