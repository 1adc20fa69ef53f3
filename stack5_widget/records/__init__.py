"""The game tree, its reader and its writer."""

from .errors import RecordError, RecordWarning
from .game import Game
from .given import as_games
from .node import Node
from .reading import parse_game, parse_games, read_games
from .writing import write_games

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
