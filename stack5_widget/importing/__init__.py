"""Reads games as people type and export them: records, score sheets, prose and tables.

All guessing lives here. `records` has the strict reader of our own format.
"""

from .given import as_games
from .reading import parse_game, parse_games, read_games

__all__ = ["as_games", "parse_game", "parse_games", "read_games"]
