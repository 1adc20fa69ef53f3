"""Play, teach and analyse Stack5 in Jupyter. Start with `home()`, `play()`, `learn()` or `view(path)`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .rules import Cell, IllegalMoveError, InvalidMoveError, Move, Outcome, Position, Rules, Side

if TYPE_CHECKING:
    from . import plots
    from .analysis import (
        find,
        games_frame,
        match,
        moves_frame,
        open_games,
        openings,
        results,
        review,
        review_games,
        sample_games,
        trace_search,
        tree_stats,
    )
    from .engine import Engine, perft, playouts, solve
    from .players import Bot
    from .records import Game, RecordError, RecordWarning, parse_game, read_games, write_games
    from .teaching import (
        Assignment,
        Exercise,
        gradebook,
        insights,
        lessons,
        load_exercises,
        load_puzzles,
        print_kit,
        progress_frame,
        worksheet,
    )
    from .widget import Stack5Widget, editor, home, learn, play, puzzles, tournament, view

__version__ = "1.0.0"

# Loaded on first use, so that `import stack5_widget` costs no Numba, matplotlib, pandas or ipywidgets.
_LAZY = {
    "analysis": "find games_frame match moves_frame open_games openings results review review_games "
    "sample_games trace_search tree_stats",
    "engine": "Engine perft playouts solve",
    "players": "Bot",
    "records": "Game RecordError RecordWarning parse_game read_games write_games",
    "teaching": "Assignment Exercise gradebook insights lessons load_exercises load_puzzles print_kit "
    "progress_frame worksheet",
    "widget": "Stack5Widget editor home learn play puzzles tournament view",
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
    "gradebook",
    "home",
    "insights",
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
    "sample_games",
    "solve",
    "tournament",
    "trace_search",
    "tree_stats",
    "view",
    "worksheet",
    "write_games",
]


def __getattr__(name: str) -> Any:
    if name in ("picture", "plots", *_LAZY):
        return import_module(f".{name}", __name__)
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f".{_HOMES[name]}", __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
