"""Reviewing one game, or many side by side."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from threading import Event
from typing import TYPE_CHECKING, overload

from ...engine import Stopped
from ...importing import as_games
from ...importing.given import Source, numbered_games
from ...records import Game
from ...records.facts import name_of, player_at
from ...rules import check_range
from ...runtime.parallel import cores, side_by_side
from ...runtime.progress_bar import progress_bar
from ...runtime.scheduler import finish
from ...text import check_language
from ...text.tables import Table, card
from .judge import DEFAULT_NODES, Judge
from .review import Review, accuracy_text, label_counts, title_of
from .review_file import ReviewFile, ReviewJob, Weighed
from .verdict import THRESHOLDS, PlyReview, reviewing_ply, verdict_on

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

        frames = []
        for number, review in zip(self.numbers, self.reviews, strict=True):
            if review.plies:
                game = review.game
                players = [
                    player_at(game, ply.ply) or name_of(game, ply.side, review.lang) for ply in review.plies
                ]
                frames.append(review.to_frame().assign(game=number, player=players))
        columns = ["game", "player", *Review(Game(), [], "en", True).to_frame().columns]
        return pd.concat(frames, ignore_index=True)[columns] if frames else pd.DataFrame(columns=columns)

    def summary(self) -> pd.DataFrame:
        """A row for each side of each game: game, side, player, accuracy, and a count of each label."""
        import pandas as pd

        rows = []
        for number, review in zip(self.numbers, self.reviews, strict=True):
            for side, accuracy in review.accuracy.items():
                player = name_of(review.game, side, review.lang)
                rows.append((number, str(side), player, accuracy, *label_counts(review, side)))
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
            (number, title_of(review), *map(accuracy_text, review.accuracy.values()), review.turning_point)
            for number, review in islice(zip(self.numbers, self.reviews, strict=True), _GAMES_SHOWN)
        ]
        head = ("Game", "Players", "Crosses' accuracy", "Rings' accuracy", "Turning point")
        note = f"The first {_GAMES_SHOWN} are shown." if len(self) > _GAMES_SHOWN else ""
        return card(self._title(), [note], Table(head, rows, words=[1, 4]).to_html())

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
    file: str | os.PathLike[str] | None = None,
) -> Reviews:
    """Review every game, on a thread a core or on `executor`. Interrupting returns those that are done.

    Each review is added to `file` as soon as it is done, and those that are there already are not made again.
    """
    return review_numbered(numbered_games(games), executor, lang, nodes, progress, file)


def review_numbered(
    games: Iterable[tuple[int, Game]],
    executor: Executor | None,
    lang: str,
    nodes: int,
    progress: bool,
    file: str | os.PathLike[str] | None,
) -> Reviews:
    """As `review_games`, for some games of a collection with their numbers. They are gone through once."""
    check_language(lang)
    nodes = check_range("nodes", nodes, 1)
    kept = None if file is None else ReviewFile(file)
    wanted = [(number, game.copy(), ReviewJob.of(game, nodes)) for number, game in games]
    distinct = dict.fromkeys(job for _, _, job in wanted)
    known: dict[ReviewJob, Weighed] = {job: [] for job in distinct if not job.moves}
    known.update(kept.read(distinct) if kept else ())
    jobs = [job for job in distinct if job not in known]
    if kept and jobs:
        kept.begin()

    def keep(index: int, weighed: Weighed) -> None:
        if kept:
            kept.add(jobs[index], weighed)
        known[jobs[index]] = weighed

    side_by_side(_weigh, jobs, executor, title="Reviews", progress=progress, each=keep)
    done = {number: review_of(game, known[job], lang) for number, game, job in wanted if job in known}
    return Reviews(list(done.values()), list(done), complete=len(done) == len(wanted))


def _weigh(job: ReviewJob, stop: Event | None) -> Weighed:
    """The best move and the one played, for each ply of one game. It may run in another process."""
    game = job.game()
    judge = Judge(game.positions(), job.nodes)
    return [finish(judge.weigh(index), stop) for index in range(len(game))]


def review_of(game: Game, weighed: Weighed, lang: str) -> Review:
    """The review of a game whose moves have all been weighed."""
    plies = [verdict_on(before, *pair, lang) for before, pair in zip(game.positions(), weighed, strict=False)]
    return Review(game, plies, lang, complete=True)


def _only_game(source: Source) -> Game:
    games = list(islice(as_games(source), 2))
    if not games:
        raise ValueError("There is no game to review.")
    if len(games) > 1:
        raise ValueError("review() takes one game, and this is several. Pick one, or use review_games().")
    return games[0]
