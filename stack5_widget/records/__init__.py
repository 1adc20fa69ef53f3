"""The game tree, and the strict reader and writer of our own format."""

from .errors import RecordError, RecordWarning
from .game import Game
from .node import Node

__all__ = ["Game", "Node", "RecordError", "RecordWarning"]
