"""Reviews, tree statistics, collections and matches. Results are plain data with `to_frame()`."""

from .collection import games_frame, moves_frame, results, sample_games
from .estimates import Estimate
from .explorer import Openings, openings
from .game_review import Review
from .matches import Match, match
from .reviewing import Reviews, review, review_games
from .tree import TreeStats, tree_stats
from .verdict import PlyReview, good_enough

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
