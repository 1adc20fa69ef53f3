"""Grades a folder of bots: each plays the same games against fixed levels."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from math import nan
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

from ..collection.estimates import paired_score
from ..engine.arguments import check_level, check_seconds
from ..players import Bot, Failure, Limit, Player, as_player
from ..players.submissions import Submission, submissions
from ..records.facts import winner_of
from ..rules import Position, Rules, Side, check_range
from ..rules.options import STANDARD
from ..runtime.progress_bar import progress_bar
from .match_game import Pairing, checked_limit, failure_at_start, play_all
from .matches import match_pairings

if TYPE_CHECKING:
    import pandas as pd

_OPENING_PLIES = 2
_LEVEL_NODES = 1_000_000  # about what level 8 searches in its two seconds; no lower level needs so many


def grade(
    folder: str | os.PathLike[str],
    against: float | Iterable[float] = (1, 2, 3),
    games: int = 20,
    *,
    seconds: float = 1,
    seed: int = 0,
    rules: Rules = STANDARD,
    nodes: int | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Have each submission in `folder` play `games` games against each level. Gives a row a submission.

    `score` is points a game, and `low` and `high` bound its 95% interval; `score_2` and so on are those
    against one level. `failures` counts forfeited games. The first has its `reason`, and `failure` has its
    traceback, position and output. A submission that cannot start forfeits every game.
    Everybody meets the same openings. `seconds` limits a submission's moves, and `nodes` a level's.
    Interrupting returns the rows that are finished, with a warning.
    """
    import pandas as pd

    if not isinstance(folder, str | os.PathLike):
        raise TypeError(f"folder must be the path of a folder of submissions, not {folder!r:.60}.")
    exam = _Exam(
        _checked_levels(against),
        check_range("games", games, 1),
        check_range("seed", seed, 0),
        Position(rules).rules,
        Limit(check_seconds(seconds)),
        checked_limit(None, _LEVEL_NODES if nodes is None else nodes),
    )
    everything = submissions(Path(folder).expanduser())
    found = [each for each in everything if each.name]
    for each in everything:
        if not each.name:
            warnings.warn(f"{each.path.name} is left out: {each.problem}.", stacklevel=2)
    if not found:
        raise ValueError(f"{folder} holds no submissions. Each is a .py file, a notebook, a folder or a zip.")
    rows = []
    with (
        suppress(KeyboardInterrupt),
        progress_bar("Grading", len(found) * exam.size, "game", progress) as bar,
    ):
        for submission in found:
            rows.append(_row(submission, exam.sit(submission, bar)))
    if len(rows) < len(found):
        warnings.warn(f"Interrupted: {len(rows)} of {len(found)} submissions are graded.", stacklevel=2)
    columns = list(_row(found[0], _Marks({level: [] for level in exam.levels})))
    frame = pd.DataFrame(rows, columns=columns).set_index("player")
    frame.attrs["complete"] = len(rows) == len(found)
    return frame


@dataclass
class _Marks:
    """How one submission has done."""

    points: dict[float, list[float]]  # of each game, by level
    failures: list[Failure] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)  # of each of its moves


@dataclass(frozen=True)
class _Exam:
    """The games that every submission plays."""

    levels: list[float]
    games: int  # against each level
    seed: int
    rules: Rules
    limit: Limit
    level_limit: Limit

    @property
    def size(self) -> int:
        return len(self.levels) * self.games

    def sit(self, submission: Submission, advance: Callable[[int], object]) -> _Marks:
        """Play a submission's games, and end its processes. Calls `advance` with the games that are done."""
        failure: Failure | None
        try:
            if not submission.bot:
                raise FileNotFoundError(submission.problem)
            player = as_player(Bot(submission.bot))
        except FileNotFoundError as error:  # it may also have gone while the others played
            failure = Failure(str(error), str(error), Position(self.rules), "")
        else:
            with closing(player):
                failure = failure_at_start(player, self.rules)
                if not failure:
                    return self._play(player, advance)
        advance(self.size)
        return _Marks({level: [0] * self.games for level in self.levels}, [failure] * self.size)

    def _play(self, player: Player, advance: Callable[[int], object]) -> _Marks:
        pairings = [pairing for level in self.levels for pairing in self._pairings(player, level)]
        played = play_all(pairings, None, title="", progress=False, each=lambda index, game: advance(1))
        if len(played) < len(pairings):
            raise KeyboardInterrupt  # which play_all has caught
        marks = _Marks({level: [] for level in self.levels})
        for index, (game, forfeit, seconds) in played.items():
            side = Side.CROSS if pairings[index].players[Side.CROSS] is player else Side.RING
            points = {side: 1, side.other: 0, None: 0.5}[winner_of(game)]
            marks.points[self.levels[index // self.games]].append(points)
            marks.failures += [forfeit.failure] if forfeit else []
            marks.seconds += seconds[side]
        return marks

    def _pairings(self, player: Player, level: float) -> list[Pairing]:
        """The games of `s5.match(player, level)` with this seed, but with no clock on the level."""
        players = player, as_player(level)
        names = player.name, players[1].name
        pairings = match_pairings(
            players, names, self.games, self.seed, self.rules, _OPENING_PLIES, self.limit
        )
        return [replace(pairing, level_limit=self.level_limit) for pairing in pairings]


def _checked_levels(against: Any) -> list[float]:
    """The levels that `against` names, each once."""
    is_several = isinstance(against, Iterable) and not isinstance(against, str)
    try:
        levels = list(dict.fromkeys(map(check_level, against if is_several else [against])))
    except ValueError:
        levels = []
    if not levels:
        raise ValueError(f"against must be a level from 1 to 8, or a list of them, not {against!r:.60}.")
    return levels


def _row(submission: Submission, marks: _Marks) -> dict[str, Any]:
    """A submission's row of the frame."""
    pairs = {
        level: [points[first : first + 2] for first in range(0, len(points), 2)]
        for level, points in marks.points.items()
    }
    # The levels share their openings, but a pair against one level says little about that against the next.
    scores = {"": paired_score([pair for own in pairs.values() for pair in own])}
    scores |= {f"_{level:g}": paired_score(own) for level, own in pairs.items()}
    first = marks.failures[0] if marks.failures else None
    return {
        "player": submission.name,
        "games": sum(map(len, marks.points.values())),
        **{
            f"{column}{suffix}": number
            for suffix, score in scores.items()
            for column, number in zip(("score", "low", "high"), score, strict=True)
        },
        "failures": len(marks.failures),
        "reason": first.reason if first else "",
        "mean_seconds": fmean(marks.seconds) if marks.seconds else nan,
        "max_seconds": max(marks.seconds, default=nan),
        "file": str(submission.bot or submission.path),
        "failure": first,
    }
