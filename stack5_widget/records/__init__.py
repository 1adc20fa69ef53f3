"""The game tree, its reader and its writer."""

from .errors import RecordError, RecordWarning
from .game import Game
from .node import Node

__all__ = ["Game", "Node", "RecordError", "RecordWarning"]
