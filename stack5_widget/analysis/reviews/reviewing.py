"""Reviewing one game, or many side by side."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from threading import Event
from typing import TYPE_CHECKING, overload

from ...engine import Stopped
from ...records import Game, as_games
from ...records.facts import player_at
from ...records.files import Source
from ...rules import Side, check_range
from ...runtime.parallel import cores, side_by_side
from ...runtime.progress_bar import progress_bar
from ...runtime.scheduler import finish
from ...text import check_language
from ..display import card, table
from .judge import DEFAULT_NODES, Judge
from .review import Review
from .verdict import THRESHOLDS, PlyReview, reviewing_ply

if TYPE_CHECKING:
    import pandas as pd

_GAMES_SHOWN = 10


@dataclass(frozen=True, repr=False)
class Reviews(Sequence[Review]):
    """The reviews of a collection, in its order. `numbers` counts their games as `games_frame` does."""

    reviews: list[Review]
    numbers: list[int]
    complete: bool

    def to_frame(self) -> pd.DataFrame:
        """A row a ply: the columns of `Review.to_frame`, after `game` and `player`."""
        import pandas as pd

        frames = [
            review.to_frame().assign(
                game=number,
                player=[player_at(review.game, p.ply) or review._name(p.side) for p in review.plies],
            )
            for number, review in zip(self.numbers, self.reviews, strict=True)
            if review.plies
        ]
        columns = ["game", "player", *Review(Game(), [], "en", True).to_frame().columns]
        return pd.concat(frames, ignore_index=True)[columns] if frames else pd.DataFrame(columns=columns)

    def summary(self) -> pd.DataFrame:
        """A row for each side of each game: game, side, player, accuracy, and a count of each label."""
        import pandas as pd

        rows = [
            (
                *(number, str(side), review._name(side), accuracy),
                *(sum(p.side is side and p.label == label for p in review._own()) for label in THRESHOLDS),
            )
            for number, review in zip(self.numbers, self.reviews, strict=True)
            for side, accuracy in review.accuracy.items()
        ]
        return pd.DataFrame(rows, columns=["game", "side", "player", "accuracy", *THRESHOLDS])

    @overload
    def __getitem__(self, index: int) -> Review: ...
    @overload
    def __getitem__(self, index: slice) -> list[Review]: ...
    def __getitem__(self, index: int | slice) -> Review | list[Review]:
        return self.reviews[index]

    def __len__(self) -> int:
        return len(self.reviews)

    def __repr__(self) -> str:
        return f"<{self._title()}>"

    def _repr_html_(self) -> str:
        rows = [
            (
                number,
                review._title(),
                *(_percent(review.accuracy[side]) for side in Side),
                review.turning_point,
            )
            for number, review in islice(zip(self.numbers, self.reviews, strict=True), _GAMES_SHOWN)
        ]
        header = ("Game", "Players", "Crosses' accuracy", "Rings' accuracy", "Turning point")
        note = f"The first {_GAMES_SHOWN} are shown." if len(self) > _GAMES_SHOWN else ""
        return card(self._title(), [note], table(header, rows))

    def _title(self) -> str:
        games = "1 game" if len(self) == 1 else f"{len(self):,} games"
        return f"Reviews of {games}{'' if self.complete else ' (incomplete: interrupted)'}"


def review(
    game: Source,
    *,
    lang: str = "en",
    nodes: int = DEFAULT_NODES,
    progress: bool = True,
    stop: Event | None = None,
    on_ply: Callable[[int, int], object] | None = None,
) -> Review:
    """Judge every move of a game, or of a file that holds one game.

    `nodes` is the effort a ply, spent where a label is in doubt; the same effort always gives the same
    review. `on_ply(done, total)` is called after each verdict. Interrupting, or setting `stop`, returns what
    is done, marked incomplete.
    """
    check_language(lang)
    nodes = check_range("nodes", nodes, 1)
    game = _only_game(game).copy()
    plies: list[PlyReview] = []
    with suppress(KeyboardInterrupt, Stopped), progress_bar("Review", len(game), "ply", progress) as advance:
        judge = Judge(game.positions(), nodes, cores())
        for index in range(len(game)):
            plies.append(finish(reviewing_ply(judge, index, lang), stop))
            advance(1)
            if on_ply:
                on_ply(len(plies), len(game))
    return Review(game, plies, lang, complete=len(plies) == len(game))


def review_games(
    games: Source,
    executor: Executor | None = None,
    *,
    lang: str = "en",
    nodes: int = DEFAULT_NODES,
    progress: bool = True,
) -> Reviews:
    """Review every game, on a thread a core or on `executor`. Interrupting returns those that are done."""
    work = partial(_review_job, lang=check_language(lang), nodes=check_range("nodes", nodes, 1))
    jobs = [game.copy() for game in as_games(games)]
    done = side_by_side(work, jobs, executor, title="Reviews", progress=progress)
    return Reviews(list(done.values()), [index + 1 for index in done], complete=len(done) == len(jobs))


def _review_job(game: Game, stop: Event | None, *, lang: str, nodes: int) -> Review:
    judge = Judge(game.positions(), nodes)
    plies = [finish(reviewing_ply(judge, index, lang), stop) for index in range(len(game))]
    return Review(game, plies, lang, complete=True)


def _only_game(source: Source) -> Game:
    games = list(islice(as_games(source), 2))
    if not games:
        raise ValueError("There is no game to review.")
    if len(games) > 1:
        raise ValueError("review() takes one game, and this is several. Pick one, or use review_games().")
    return games[0]


def _percent(accuracy: float | None) -> str:
    return "–" if accuracy is None else f"{accuracy:.0f}%"
