"""Reviews, tree statistics, collections and matches. Results are plain data with `to_frame()`."""

from .collection.finding import Hits, find
from .collection.frames import games_frame, moves_frame, results, sample_games
from .collection.games import Games, open_games
from .collection.openings import Openings, openings
from .contests.matches import Match, match
from .contests.tournaments.tournament import Tournament, tournament
from .estimates import Estimate
from .reviews.review import Review
from .reviews.reviewing import Reviews, review, review_games
from .reviews.verdict import PlyReview, good_enough
from .tree.stats import TreeStats, tree_stats
from .tree.trace import Trace, trace_search

__all__ = [
    "Estimate",
    "Games",
    "Hits",
    "Match",
    "Openings",
    "PlyReview",
    "Review",
    "Reviews",
    "Tournament",
    "Trace",
    "TreeStats",
    "find",
    "games_frame",
    "good_enough",
    "match",
    "moves_frame",
    "open_games",
    "openings",
    "results",
    "review",
    "review_games",
    "sample_games",
    "tournament",
    "trace_search",
    "tree_stats",
]
