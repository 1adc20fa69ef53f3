"""Play, teach and analyse Stack5 in Jupyter. Start with `home()`, `play()`, `learn()` or `view(path)`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .rules import Cell, IllegalMoveError, InvalidMoveError, Move, Outcome, Position, Rules, Side

if TYPE_CHECKING:
    from . import plots
    from .analysis import grade, match, review, review_games, trace_search, tree_stats
    from .analysis.arrangements.ranking import shapes
    from .classroom.assignment import Assignment
    from .classroom.gradebook import gradebook
    from .classroom.printing.kit import print_kit
    from .classroom.printing.worksheets import worksheet
    from .collection.finding import find
    from .collection.frames import games_frame, moves_frame, results, sample_games
    from .collection.games import open_games
    from .collection.openings import openings
    from .collection.saving import write_games
    from .engine import Engine, perft, playouts, solve
    from .importing import parse_game, read_games
    from .players import Bot
    from .records import Game, RecordError, RecordWarning
    from .teaching import Exercise, insights, lessons, load_exercises, load_puzzles, progress_frame
    from .widget import Stack5Widget, editor, home, learn, play, puzzles, tournament, view, watch
    from .widget.room_host import room
    from .widget.seat import join

__version__ = "1.1.0"

# Loaded on first use, so that `import stack5_widget` costs no engine, matplotlib, pandas or ipywidgets.
_LAZY = {
    "analysis": "grade match review review_games trace_search tree_stats",
    "analysis.arrangements.ranking": "shapes",
    "classroom.assignment": "Assignment",
    "classroom.gradebook": "gradebook",
    "classroom.printing.kit": "print_kit",
    "classroom.printing.worksheets": "worksheet",
    "collection.finding": "find",
    "collection.frames": "games_frame moves_frame results sample_games",
    "collection.games": "open_games",
    "collection.openings": "openings",
    "collection.saving": "write_games",
    "engine": "Engine perft playouts solve",
    "importing": "parse_game read_games",
    "players": "Bot",
    "records": "Game RecordError RecordWarning",
    "teaching": "Exercise insights lessons load_exercises load_puzzles progress_frame",
    "widget": "Stack5Widget editor home learn play puzzles tournament view watch",
    "widget.room_host": "room",
    "widget.seat": "join",
}
_HOMES = {name: part for part, names in _LAZY.items() for name in names.split()}

__all__ = [
    "Assignment",
    "Bot",
    "Cell",
    "Engine",
    "Exercise",
    "Game",
    "IllegalMoveError",
    "InvalidMoveError",
    "Move",
    "Outcome",
    "Position",
    "RecordError",
    "RecordWarning",
    "Rules",
    "Side",
    "Stack5Widget",
    "editor",
    "find",
    "games_frame",
    "grade",
    "gradebook",
    "home",
    "insights",
    "join",
    "learn",
    "lessons",
    "load_exercises",
    "load_puzzles",
    "match",
    "moves_frame",
    "open_games",
    "openings",
    "parse_game",
    "perft",
    "play",
    "playouts",
    "plots",
    "print_kit",
    "progress_frame",
    "puzzles",
    "read_games",
    "results",
    "review",
    "review_games",
    "room",
    "sample_games",
    "shapes",
    "solve",
    "tournament",
    "trace_search",
    "tree_stats",
    "view",
    "watch",
    "worksheet",
    "write_games",
]


def __getattr__(name: str) -> Any:
    if name in ("analysis", "engine", "picture", "plots", "records", "teaching"):
        return import_module(f".{name}", __name__)
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f".{_HOMES[name]}", __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
