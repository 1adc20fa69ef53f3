"""Collections of games as data frames."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import chain, starmap
from math import nan
from sys import intern
from typing import TYPE_CHECKING, Any

from ..importing import parse_games
from ..importing.given import Source
from ..records import Game
from ..records.facts import is_taken_over, player_at, stated_ending, winner_of
from ..records.times import thinking_times
from ..rules import Position, Side
from ..rules.outcome import DRAW, UNFINISHED
from .estimates import share
from .games import selection_of
from .packed import PackedGame
from .reference import SAMPLES_FILE

if TYPE_CHECKING:
    import pandas as pd

_TEXT, _COUNT = "object", "int64"
_GAME_COLUMNS = {
    "game": _COUNT,
    **dict.fromkeys(["crosses", "rings", "result", "winner", "ending"], _TEXT),
    **dict.fromkeys(["plies", "max_height"], _COUNT),
    "board": _TEXT,
    **dict.fromkeys(["tiles", "line"], _COUNT),
}
_MOVE_COLUMNS = {
    **dict.fromkeys(["game", "ply"], _COUNT),
    **dict.fromkeys(["side", "player", "move", "cross", "ring"], _TEXT),
    **dict.fromkeys(["level", "choices"], _COUNT),
    **dict.fromkeys(["mark", "comment", "result"], _TEXT),
}
_TAGS_WITH_A_COLUMN = {"Format", "Crosses", "Rings", "Result", "Board", "Tiles", "Line"}
_NO_TIMES = {"clock": None, "seconds": None}
_NO_NAME = "?"  # as in PGN
_name = cache(str)  # so that rows share their texts


def sample_games() -> list[Game]:
    """200 games that the computer played against itself at a mix of levels. No person played in them."""
    return parse_games(SAMPLES_FILE.read_text(encoding="utf-8"))


def games_frame(games: Source) -> pd.DataFrame:
    """A row a game: game (from 1), crosses, rings, result, winner, ending, plies, max_height, board, tiles
    and line, then a column for every other tag. Its rows, filtered or sorted, can stand for their games.
    """
    collection = selection_of(games)
    return collection.linked(_frame(starmap(_game_row, collection.numbered_outlines()), _GAME_COLUMNS))


def moves_frame(games: Source) -> pd.DataFrame:
    """A row for each move of the main lines: game, ply, side, player, move, cross, ring (its two cells),
    level (1 on the board itself), choices (legal moves it was chosen from), mark, comment and result.

    If any game has times, there are also clock (seconds left after the move) and seconds (that it took).
    """
    collection = selection_of(games)
    rows = chain.from_iterable(starmap(_move_rows, collection.numbered(read_only=True)))
    return collection.linked(_frame(rows, _MOVE_COLUMNS))


def results(games: Source, by: str = "player") -> pd.DataFrame:
    """How the games ended, by "player", "length", "ending", "board", a tag or any column of `games_frame`.

    `points` count a draw as half: the player's by player, otherwise crosses'. `score` is points a finished
    game, and `low` and `high` bound its 95% interval.
    """
    frame = games_frame(games)
    frame.attrs.clear()
    if by == "player":
        return _results_by_player(frame)
    column = "plies" if by == "length" else by
    if column not in frame.columns:
        if not frame.empty:
            choices = ", ".join(["player", "length", *frame.columns[1:]])
            raise ValueError(f"Results cannot be split by {by!r}. Choose from: {choices}.")
        frame[column] = []
    outcomes = {"crosses": Side.CROSS.result, "draws": DRAW, "rings": Side.RING.result}
    return _tally(frame[column].fillna(_NO_NAME).rename(by), frame["result"], outcomes)


def _player(game: Game, side: Side) -> str:
    return game.player(side) or _NO_NAME


def _game_row(number: int, entry: PackedGame) -> dict[str, Any]:
    game = entry.heading()
    winner, rules = winner_of(game), game.rules
    row = {
        "game": number,
        "crosses": _player(game, Side.CROSS),
        "rings": _player(game, Side.RING),
        "result": game.result,
        "winner": _name(winner) if winner else None,
        "ending": str(entry.ending or stated_ending(game, has_moves=bool(entry.line))),
        "plies": entry.plies,
        "max_height": max(Counter(entry.line).values(), default=0),
        "board": intern(f"{rules.width}x{rules.height}"),
        "tiles": rules.tiles,
        "line": rules.line,
    }
    tags = ((name, text) for name, text in game.tags.items() if name not in _TAGS_WITH_A_COLUMN)
    return row | {f"tag_{name}" if name in row else name: text for name, text in tags}


def _move_rows(number: int, game: Game) -> Iterable[dict[str, Any]]:
    before, result = Position(game.rules), game.result
    players = {side: _player(game, side) for side in Side}
    for move, node, took in zip(game.moves, game.mainline(), thinking_times(game), strict=True):
        times = {"clock": node.clock if node.comment else None, "seconds": took}
        ply, side = before.ply + 1, before.turn
        yield {
            "game": number,
            "ply": ply,
            "side": _name(side),
            "player": (player_at(game, ply) or _NO_NAME) if is_taken_over(game, ply) else players[side],
            "move": _name(move),
            "cross": _name(move.cross),
            "ring": _name(move.ring),
            "level": before.height_at(move.cross) + 1,
            "choices": len(before.legal_moves()),
            "mark": node.mark,
            "comment": node.comment,
            "result": result,
            **(
                {name: nan if time is None else time for name, time in times.items()}
                if times != _NO_TIMES
                else {}
            ),
        }
        before = before.play(move)


def _frame(rows: Iterable[dict[str, Any]], always: dict[str, str]) -> pd.DataFrame:
    """Gathered by column, since a dict for each row would take several times the frame's memory."""
    import pandas as pd

    columns: dict[str, list[Any]] = defaultdict(list)
    length = 0
    for length, row in enumerate(rows, 1):
        for name, value in row.items():
            if len(column := columns[name]) < length - 1:
                column += [nan] * (length - 1 - len(column))
            column.append(value)
    if not length:
        return pd.DataFrame(columns=list(always)).astype(always)
    for column in columns.values():
        column += [nan] * (length - len(column))
    return pd.DataFrame({name: pd.Series(columns.pop(name)) for name in list(columns)}, copy=False)


def _results_by_player(frame: pd.DataFrame) -> pd.DataFrame:
    import pandas as pd

    # Seen from the rings' chair a result reads the other way round.
    for_rings = frame["result"].replace({side.result: side.other.result for side in Side})
    players = pd.concat([frame["crosses"], frame["rings"]], ignore_index=True).rename("player")
    seen = pd.concat([frame["result"], for_rings], ignore_index=True)
    tally = _tally(players, seen, {"wins": Side.CROSS.result, "draws": DRAW, "losses": Side.RING.result})
    return tally.sort_values(["score", "games"], ascending=False, kind="stable")


def _tally(groups: pd.Series[Any], results: pd.Series[Any], outcomes: dict[str, str]) -> pd.DataFrame:
    import pandas as pd

    counted = {name: results == result for name, result in {**outcomes, "unfinished": UNFINISHED}.items()}
    tally = pd.DataFrame(counted).groupby(groups).sum().astype("int64")
    tally.insert(0, "games", tally.sum(axis=1).astype("int64"))
    won, drawn, _ = (tally[name] for name in outcomes)
    points, finished = won + drawn / 2, tally["games"] - tally["unfinished"]
    scores = pd.DataFrame(map(share, points, finished), tally.index, ["score", "low", "high"], float)
    return tally.assign(score=scores["score"], points=points, low=scores["low"], high=scores["high"])
