"""Collections of games as data frames."""

from __future__ import annotations

from collections.abc import Iterable
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from ...records import Game, as_games, parse_games
from ...records.facts import ending_of, player_at, winner_of
from ...records.files import Source
from ...rules import Position, Side
from ...rules.outcome import DRAW, UNFINISHED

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
_NO_NAME = "?"  # as in PGN


def sample_games() -> list[Game]:
    """200 games that the computer played against itself at a mix of levels. No person played in them."""
    return parse_games(files(__package__).joinpath("samples.s5").read_text(encoding="utf-8"))


def games_frame(games: Source) -> pd.DataFrame:
    """A row a game: game (from 1), crosses, rings, result, winner, ending, plies, max_height, board, tiles
    and line, then a column for every other tag.
    """
    return _frame([_game_row(number, game) for number, game in enumerate(as_games(games), 1)], _GAME_COLUMNS)


def moves_frame(games: Source) -> pd.DataFrame:
    """A row for each move of the main lines: game, ply, side, player, move, cross, ring (its two cells),
    level (1 on the board itself), choices (legal moves it was chosen from), mark, comment and result.
    """
    rows = [row for number, game in enumerate(as_games(games), 1) for row in _move_rows(number, game)]
    return _frame(rows, _MOVE_COLUMNS)


def results(games: Source, by: str = "player") -> pd.DataFrame:
    """How the games ended, by "player", "length", "ending", "board", a tag or any column of `games_frame`.

    `score` is points a finished game, a draw being half: the player's by player, otherwise crosses'.
    """
    frame = games_frame(games)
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


def _game_row(number: int, game: Game) -> dict[str, Any]:
    winner, rules = winner_of(game), game.rules
    row = {
        "game": number,
        "crosses": _player(game, Side.CROSS),
        "rings": _player(game, Side.RING),
        "result": game.result,
        "winner": str(winner) if winner else None,
        "ending": ending_of(game),
        "plies": len(game),
        "max_height": int(game.position.heights.max()),
        "board": f"{rules.width}x{rules.height}",
        "tiles": rules.tiles,
        "line": rules.line,
    }
    tags = ((name, text) for name, text in game.tags.items() if name not in _TAGS_WITH_A_COLUMN)
    return row | {f"tag_{name}" if name in row else name: text for name, text in tags}


def _move_rows(number: int, game: Game) -> Iterable[dict[str, Any]]:
    before, result = Position(game.rules), game.result
    for move, node in zip(game.moves, game.mainline(), strict=True):
        yield {
            "game": number,
            "ply": before.ply + 1,
            "side": str(before.turn),
            "player": player_at(game, before.ply + 1) or _NO_NAME,
            "move": str(move),
            "cross": str(move.cross),
            "ring": str(move.ring),
            "level": before.height_at(move.cross) + 1,
            "choices": len(before.legal_moves()),
            "mark": node.mark,
            "comment": node.comment,
            "result": result,
        }
        before = node.position


def _frame(rows: list[dict[str, Any]], columns: dict[str, str]) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(rows) if rows else pd.DataFrame(columns=list(columns)).astype(columns)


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
    tally["score"] = (won + drawn / 2) / (tally["games"] - tally["unfinished"])
    return tally
