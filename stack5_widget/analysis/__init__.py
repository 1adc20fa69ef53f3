"""Reviews, tree statistics, collections and matches. Results are plain data with `to_frame()`."""

from .collection.frames import games_frame, moves_frame, results, sample_games
from .collection.openings import Openings, openings
from .contests.matches import Match, match
from .estimates import Estimate
from .reviews.review import Review
from .reviews.reviewing import Reviews, review, review_games
from .reviews.verdict import PlyReview, good_enough
from .tree.stats import TreeStats, tree_stats

__all__ = [
    "Estimate",
    "Match",
    "Openings",
    "PlyReview",
    "Review",
    "Reviews",
    "TreeStats",
    "games_frame",
    "good_enough",
    "match",
    "moves_frame",
    "openings",
    "results",
    "review",
    "review_games",
    "sample_games",
    "tree_stats",
]
