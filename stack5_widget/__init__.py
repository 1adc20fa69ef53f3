"""Play, teach and analyse Stack5 in Jupyter. Start with `home()`, `play()`, `learn()` or `view(path)`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .rules import Cell, IllegalMoveError, InvalidMoveError, Move, Outcome, Position, Rules, Side

if TYPE_CHECKING:
    from . import plots
    from .analysis import (
        games_frame,
        match,
        moves_frame,
        openings,
        results,
        review,
        review_games,
        sample_games,
        tree_stats,
    )
    from .engine import Engine, perft, playouts, solve
    from .records import Game, RecordError, RecordWarning, parse_game, read_games, write_games
    from .teaching import Exercise, lessons, load_exercises, load_puzzles, progress_frame, worksheet
    from .widget import Stack5Widget, editor, home, learn, play, puzzles, view

__version__ = "1.0.0"

# Loaded on first use, so that `import stack5_widget` costs no Numba, matplotlib, pandas or ipywidgets.
_LAZY = {
    "analysis": "games_frame match moves_frame openings results review review_games sample_games tree_stats",
    "engine": "Engine perft playouts solve",
    "records": "Game RecordError RecordWarning parse_game read_games write_games",
    "teaching": "Exercise lessons load_exercises load_puzzles progress_frame worksheet",
    "widget": "Stack5Widget editor home learn play puzzles view",
}
_HOMES = {name: part for part, names in _LAZY.items() for name in names.split()}

__all__ = [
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
    "games_frame",
    "home",
    "learn",
    "lessons",
    "load_exercises",
    "load_puzzles",
    "match",
    "moves_frame",
    "openings",
    "parse_game",
    "perft",
    "play",
    "playouts",
    "plots",
    "progress_frame",
    "puzzles",
    "read_games",
    "results",
    "review",
    "review_games",
    "sample_games",
    "solve",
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
