"""Reviews, insights, matches and the game tree. Results are plain data with `to_frame()`."""

from .grading import grade
from .matches import Match, match
from .reviews.review import Review
from .reviews.reviewing import Reviews, review, review_games
from .reviews.verdict import PlyReview, good_enough
from .tree.stats import TreeStats, tree_stats
from .tree.trace import Trace, trace_search

__all__ = [
    "Match",
    "PlyReview",
    "Review",
    "Reviews",
    "Trace",
    "TreeStats",
    "good_enough",
    "grade",
    "match",
    "review",
    "review_games",
    "trace_search",
    "tree_stats",
]
