"""The game tree, its reader and its writer."""

from .errors import RecordError, RecordWarning
from .files import as_games, parse_game, parse_games, read_games, write_games
from .game import Game
from .node import Node

__all__ = [
    "Game",
    "Node",
    "RecordError",
    "RecordWarning",
    "as_games",
    "parse_game",
    "parse_games",
    "read_games",
    "write_games",
]
