"""Pictures of analysis results. Each plot takes an Axes as `ax` (or makes one) and returns it."""

from .cell_values import cells
from .classes import class_heat_map, wrong_answers
from .game_tree import branching, lengths, nodes, outcomes
from .opening_moves import openings
from .reviews import diagrams, insights, winning_chance
from .searches import move_quality, search_tree
from .shape_ranks import shapes
from .stack_heights import growth, heights, mean_heights, stacks

__all__ = [
    "branching",
    "cells",
    "class_heat_map",
    "diagrams",
    "growth",
    "heights",
    "insights",
    "lengths",
    "mean_heights",
    "move_quality",
    "nodes",
    "openings",
    "outcomes",
    "search_tree",
    "shapes",
    "stacks",
    "winning_chance",
    "wrong_answers",
]
