"""The board's colours. The widget's style sheet repeats them, and a test keeps the two alike."""

FRAME = "#2f4f48"
CELL = "#40655b"
COORDINATE = "#dcebe5"
CROSS = "#bf3a0b"
RING = "#0b5ca8"
TILE_EDGE = "#96733c"
HEIGHT_NUMBER = "#4a3a1c"
LAST_MOVE = "#a24fe0"
WINNING_LINE = "#ffe14d"
LEVELS = ("#dcc294", "#e9d7b2", "#f4e9cf", "#fdf8ea", "#ffffff")
ANNOTATIONS = {"green": "#1fbf5f", "red": "#f0353d", "blue": "#2f9bff", "yellow": "#ffc800"}
HEAT = ("#cdebd5", "#fbd178", "#c2410c")  # from all right at once to not solved; darker is worse


def level_colour(level: int) -> str:
    """The colour of a tile at `level`, counted from 1. Higher tiles are lighter."""
    return LEVELS[min(level, len(LEVELS)) - 1]
