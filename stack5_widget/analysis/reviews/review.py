"""A reviewed game, and its forms: a frame, text, a notebook's card and an annotated record."""

from __future__ import annotations

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from statistics import fmean, harmonic_mean
from string import Formatter
from typing import TYPE_CHECKING

from ...articles import PAGE_SUFFIXES
from ...engine import Analysis
from ...records import Game, Node
from ...records.facts import is_taken_over, name_of, winner_of
from ...rules import Side, check_range
from ...rules.move import SYMBOLS
from ...runtime.parallel import cores
from ...runtime.progress_bar import progress_bar
from ...runtime.scheduler import finish
from ...storage.copies import write_keeping
from ...storage.files import File, suffix_of
from ...text import LANGUAGES, catalogue, say
from ...text.tables import Table, card
from .alternatives import Alternatives
from .verdict import MARKS, THRESHOLDS, PlyReview, as_columns

if TYPE_CHECKING:
    import pandas as pd

_HALVING_LOSS = 16  # points lost that halve a move's accuracy, close to lichess's curve
_LEVEL = 0.45  # from this winning chance up, a player is not behind
_MOVES_AT_ONCE = 16
_COLUMNS = ["ply", "side", "move", "before", "after", "loss", "best", "line", "label", "reason"]

# To find an earlier review's verdict in a comment: how the keys of its messages start, and what fills them.
_REASONS = (
    *("better", "missed_win", "slower_win", "had_win", "allowed_win", "allowed_long_win", "completed_"),
    *("left_threat", "no_defence", "two_threats", "many_threats", "forces_win", "made_line"),
)
_CELL = r"[a-z]\d+"
_FIELDS = {
    "move": f"{_CELL}-{_CELL}",
    "moves": r"\w+ \w+",
    "count": r"\d+",
    "line": r"\w+",
    "cells": rf"(?:{_CELL},?\s)+\w+\s{_CELL}",
}


@dataclass(frozen=True, repr=False)
class Review:
    """A verdict on each move of `game`, which is a copy of the game that was reviewed.

    If the work was interrupted, `plies` covers only the start of it and `complete` is False.
    """

    game: Game
    plies: list[PlyReview]
    lang: str
    complete: bool

    @property
    def accuracy(self) -> dict[Side, float | None]:
        """Each side's accuracy, from 0 to 100; None for a side that has made no move."""
        return {
            side: _accuracy([ply.loss for ply in counted_plies(self) if ply.side is side]) for side in Side
        }

    @property
    def turning_point(self) -> PlyReview | None:
        """The loser's costliest error since last standing level; with no such move, the game's costliest."""
        errors = [ply for ply in counted_plies(self) if ply.label]
        winner = winner_of(self.game)
        if winner:
            level = [ply.ply for ply in self.plies if ply.side is not winner and ply.before >= _LEVEL]
            since = max(level, default=0)
            errors = [ply for ply in errors if ply.side is not winner and ply.ply >= since] or errors
        return max(errors, key=lambda ply: (ply.loss, ply.ply), default=None)

    @property
    def chances(self) -> list[float]:
        """Crosses' winning chance on the empty board and after each reviewed move."""
        later = [ply.after if ply.side is Side.CROSS else round(1 - ply.after, 3) for ply in self.plies]
        return [self.plies[0].before if self.plies else 0.5, *later]

    def to_frame(self) -> pd.DataFrame:
        """A row a ply: ply, side, move, before, after, loss, best, line, label and reason.

        The reason follows as data: reason_kind (the first), reason_kinds, missed_in and missed_move,
        allowed_in and allowed_move, forced_in, and threats. Wins are counted in the winner's moves.
        """
        import pandas as pd

        rows = [
            (
                *(ply.ply, str(ply.side), str(ply.move), ply.before, ply.after, ply.loss),
                *(str(ply.best), " ".join(map(str, ply.line)), ply.label, ply.reason),
                *as_columns(ply.reasons).values(),
            )
            for ply in self.plies
        ]
        frame = pd.DataFrame(rows, columns=[*_COLUMNS, *as_columns(())])
        return frame.astype(dict.fromkeys(("missed_in", "allowed_in", "forced_in"), "Int64"))

    def analyse(self, ply: PlyReview | int, progress: bool = True) -> Analysis:
        """Every move that was possible at `ply`, from 1, best first and in agreement with the review.

        It takes some seconds, and is what `plots.move_quality` and `plots.search_tree` draw.
        """
        if not self.plies or (isinstance(ply, PlyReview) and ply not in self.plies):
            raise ValueError(f"This review has no such move: {ply}.")
        number = check_range("ply", ply.ply if isinstance(ply, PlyReview) else ply, 1, len(self.plies))
        position = self.game.positions()[number - 1]
        alternatives = Alternatives(position, self.plies[number - 1])
        moves = position.legal_moves()
        with progress_bar("Analysis", len(moves), "move", progress) as advance:
            for start in range(0, len(moves), _MOVES_AT_ONCE):
                batch = moves[start : start + _MOVES_AT_ONCE]
                finish(alternatives.analysing(batch, cores()))
                advance(len(batch))
        return finish(alternatives.analysing(moves))  # which only gathers what is known by now

    def _graph_points(self) -> list[tuple[float, str]]:
        """Crosses' winning chance at each ply from 0, with the mark of the move that led there."""
        return list(zip(self.chances, ["", *(ply.mark for ply in self.plies)], strict=True))

    def annotated(self) -> Game:
        """A copy of the game with the review's marks, comments, better lines and evaluations.

        Comments, marks and variations that were there before stay, but an earlier review's verdicts go.
        """
        game = self.game.copy()
        for ply, node in zip(self.plies, game.mainline(), strict=False):
            _annotate(node, ply)
        return game

    def to_html(self) -> str:
        """A report in one page that needs no other file and no network, with a board to step through."""
        from .report import report

        return report(self)

    def save(self, file: File) -> None:
        """Write the report if the name ends in .html, otherwise the annotated record.

        In the file that the game came from, the record replaces only that game. Any other content, such as
        another report, is kept beside the file.
        """
        if suffix_of(file) in PAGE_SUFFIXES:
            # The same review gives the same bytes, so saving it again makes no copy.
            write_keeping(file, self.to_html().encode("utf-8", "replace"), loses_nothing=lambda _: False)
        else:
            self.annotated().save(file)

    def _faults(self) -> list[PlyReview]:
        """The players' moves that have a label, or passed over a proven win."""
        return [ply for ply in counted_plies(self) if ply.is_fault]

    def _notes(self) -> list[str]:
        """Sentences that say whether the review is incomplete, and where the game turned."""
        notes = []
        if not self.complete:
            notes.append(say(self.lang, "review.incomplete", done=len(self.plies), count=len(self.game)))
        turn = self.turning_point
        if turn:
            notes.append(say(self.lang, "review.turning_point", move=f"{turn} ({turn.swing})"))
        return notes

    def __repr__(self) -> str:
        lines = [title_of(self)]
        accuracies = [
            f"{player_label(self, side)} {accuracy_text(accuracy)}"
            for side, accuracy in self.accuracy.items()
            if accuracy is not None
        ]
        if accuracies:
            lines.append(f"{say(self.lang, 'review.accuracy')}: {', '.join(accuracies)}")
        lines += self._notes()
        lines += [f"{ply} {ply.comment()}" for ply in self._faults()]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        head = [say(self.lang, f"review.{key}") for key in ("move", "chance", "verdict")]
        errors = Table(head, [(ply, ply.swing, ply.comment()) for ply in self._faults()], words=[0, 2])
        return card(title_of(self), self._notes(), players_table(self).to_html(), errors.to_html())


def counted_plies(review: Review) -> list[PlyReview]:
    """The moves that count for the game's players: not those that they took over from others."""
    return [ply for ply in review.plies if not is_taken_over(review.game, ply.ply)]


def label_counts(review: Review, side: Side) -> list[int]:
    """How many inaccuracies, mistakes and blunders `side` made."""
    counts = Counter(ply.label for ply in counted_plies(review) if ply.side is side)
    return [counts[label] for label in THRESHOLDS]


def title_of(review: Review) -> str:
    """The players' names and the result."""
    crosses, rings = (name_of(review.game, side, review.lang) for side in Side)
    players = say(review.lang, "review.title", crosses=crosses, rings=rings)
    result = review.game.result
    return f"{players}: {say(review.lang, 'review.unfinished') if result == '*' else result}"


def player_label(review: Review, side: Side) -> str:
    """A player's name with its symbol, which tells two players of one name apart."""
    return f"{SYMBOLS[side]} {name_of(review.game, side, review.lang)}"


def players_table(review: Review) -> Table:
    """A row for each player, with the accuracy and a count of each label."""
    keys = ["player", "accuracy", *(f"count.{label}" for label in THRESHOLDS)]
    rows = [
        (player_label(review, side), accuracy_text(accuracy), *label_counts(review, side))
        for side, accuracy in review.accuracy.items()
    ]
    return Table([say(review.lang, f"review.{key}") for key in keys], rows, words=[0])


def accuracy_text(accuracy: float | None) -> str:
    """Like '87%', or a dash for a side that has made no move."""
    return "–" if accuracy is None else f"{accuracy:.0f}%"


def _accuracy(losses: list[float]) -> float | None:
    """A side's accuracy, from the points that each of its moves lost.

    The harmonic mean makes one blunder count, which many easy moves would otherwise hide.
    """
    if not losses:
        return None
    scores = [100 * math.pow(0.5, loss / _HALVING_LOSS) for loss in losses]
    return round((fmean(scores) + harmonic_mean(scores)) / 2, 1)


def _annotate(node: Node, ply: PlyReview) -> None:
    """Write a verdict into a record's node, in place of what an earlier review wrote there."""
    earlier = _any_verdict().search(node.comment) if node.evaluation else None
    said = " ".join(earlier[0].split()) if earlier else ""
    if not any(said == ply.comment(lang) for lang in LANGUAGES):
        if earlier and node.mark == _marks_by_label().get(earlier["label"]):
            node.mark = ""
        own = node.comment.replace(earlier[0], "", 1).strip() if earlier else node.comment
        node.comment = own if ply.comment() in own else f"{own} {ply.comment()}".strip()
    node.evaluation = ply.evaluation
    node.mark = node.mark or ply.mark
    branch = node.parent
    if ply.is_fault and branch:
        for move in ply.line:
            branch = branch.add(move)


@cache
def _marks_by_label() -> dict[str, str]:
    return {say(lang, f"review.label.{label}"): mark for lang in LANGUAGES for label, mark in MARKS.items()}


@cache
def _any_verdict() -> re.Pattern[str]:
    """A pattern for a verdict in any language.

    A label alone does not match: a review always goes on to say what was better.
    """
    keys = tuple(f"review.{kind}" for kind in _REASONS)
    wordings = (text for lang in LANGUAGES for key, text in catalogue(lang).items() if key.startswith(keys))
    reason = "|".join(map(_pattern, wordings))
    label = "|".join(map(re.escape, _marks_by_label()))
    return re.compile(rf"(?:(?P<label>{label})\.\s+)?(?:(?:{reason})\s*)+")


def _pattern(wording: str) -> str:
    """A pattern for a message with its fields filled in, wherever its lines break."""
    pattern = ""
    for words, field, _, _ in Formatter().parse(wording):
        pattern += r"\s".join(map(re.escape, words.split(" ")))
        if field:
            pattern += _FIELDS[field]
    return pattern
