"""Collections of games as data frames."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain, starmap
from math import nan
from sys import intern
from typing import TYPE_CHECKING, Any

from ..importing.given import Source
from ..records import Game
from ..records.facts import is_taken_over, player_at, stated_ending, winner_of
from ..records.reader import parse_records
from ..records.times import thinking_times
from ..rules import Position, Side
from ..rules.outcome import DRAW, UNFINISHED
from .estimates import share
from .finding import label_key
from .games import Selection, selection_of
from .grouping import NO_LABEL, grouped
from .packed import PackedGame
from .reference import SAMPLES_FILE
from .versions import is_id_tag

if TYPE_CHECKING:
    import pandas as pd

_TEXT = "object"
_COUNT = "int64"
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
_BY_SIDE = {"crosses": Side.CROSS.result, "draws": DRAW, "rings": Side.RING.result}  # columns of `results`
_AGAINST_ITSELF = "against_itself"  # stands in for the result of a game with one name on both sides
_text = cache(str)  # so that rows share their texts


def sample_games() -> list[Game]:
    """200 games that the computer played against itself at a mix of levels. No person played in them."""
    return parse_records(SAMPLES_FILE.read_text(encoding="utf-8"))


def games_frame(games: Source) -> pd.DataFrame:
    """A row a game: game (from 1), crosses, rings, result, winner, ending, plies, max_height, board, tiles
    and line, then a column for every other tag. Its rows, filtered or sorted, can stand for their games.
    """
    selection = selection_of(games)
    rows = starmap(_game_row, selection.numbered_outlines())
    return selection.linked(_frame(rows, _GAME_COLUMNS))


def moves_frame(games: Source) -> pd.DataFrame:
    """A row for each move of the main lines: game, ply, side, player, move, cross, ring (its two cells),
    level (1 on the board itself), choices (legal moves it was chosen from), mark, comment and result.

    If any game has times, there are also clock (seconds left after the move) and seconds (that it took).
    """
    selection = selection_of(games)
    rows = chain.from_iterable(starmap(_move_rows, selection.numbered(read_only=True)))
    return selection.linked(_frame(rows, _MOVE_COLUMNS))


def results(games: Source, by: str | Callable[[Game], object] = "player") -> pd.DataFrame:
    """How the games ended, by "player", "length", "ending", "board", a tag or any column of `games_frame`.

    `by` may also be a function that takes a game, changes nothing, and names the game's group. Games for
    which it gives None share the row "?", and a tuple gives the index several levels.
    `points` count a draw as half: the player's by player, otherwise crosses'. `score` is points a finished
    game, and `low` and `high` bound its 95% interval. Names and tags are told apart as `find` does.
    Games of a player against itself count once, in a column `against_itself`, and not for the score.
    Players with no name share the row "?", in which a game with no names counts for each of its sides.
    """
    if callable(by):
        return _results_by_function(selection_of(games), by)
    if not isinstance(by, str):
        raise TypeError(f"by is a name like 'player', or a function that takes a game, not {by!r:.60}.")
    frame = games_frame(games)
    frame.attrs.clear()
    if by == "player":
        return _results_by_player(frame)
    column = "plies" if by == "length" else by
    if column not in frame.columns:  # a tag's name may be in any case, as for `find`
        column = next((name for name in frame.columns if name.lower() == by.lower()), column)
    if column not in frame.columns:
        if not frame.empty:
            choices = ", ".join(["player", "length", *frame.columns[1:]])
            raise ValueError(f"Results cannot be split by {by!r}. Choose from: {choices}.")
        frame[column] = []
    groups = _one_spelling_each(frame[column].fillna(NO_LABEL))
    is_cut_short = frame["ending"] == "cut_short"
    # Of such a game, these columns describe only the record.
    if column in ("plies", "max_height") and is_cut_short.any():
        groups = groups.astype(object).mask(is_cut_short, "cut_short")
    return _count_results(groups.rename(by), frame["result"], _BY_SIDE)


def _player(game: Game, side: Side) -> str:
    return game.player(side) or NO_LABEL


def _game_row(number: int, packed: PackedGame) -> dict[str, Any]:
    """A row of `games_frame`. A tag that is named like a column gets the prefix tag_."""
    game = packed.heading()
    winner = winner_of(game)
    rules = game.rules
    row = {
        "game": number,
        "crosses": _player(game, Side.CROSS),
        "rings": _player(game, Side.RING),
        "result": game.result,
        "winner": _text(winner) if winner else None,
        "ending": str(packed.ending or stated_ending(game, has_moves=bool(packed.line))),
        "plies": packed.plies,
        "max_height": max(Counter(packed.line).values(), default=0),
        "board": intern(f"{rules.width}x{rules.height}"),
        "tiles": rules.tiles,
        "line": rules.line,
    }
    tags = (
        (name, text)
        for name, text in game.tags.items()
        if name not in _TAGS_WITH_A_COLUMN and not is_id_tag(name, text)
    )
    return row | {f"tag_{name}" if name in row else name: text for name, text in tags}


def _move_rows(number: int, game: Game) -> Iterable[dict[str, Any]]:
    """The rows of `moves_frame` for one game."""
    before = Position(game.rules)
    result = game.result
    players = {side: _player(game, side) for side in Side}
    for move, node, took in zip(game.moves, game.mainline(), thinking_times(game), strict=True):
        ply = before.ply + 1
        side = before.turn
        row = {
            "game": number,
            "ply": ply,
            "side": _text(side),
            "player": (player_at(game, ply) or NO_LABEL) if is_taken_over(game, ply) else players[side],
            "move": _text(move),
            "cross": _text(move.cross),
            "ring": _text(move.ring),
            "level": before.height_at(move.cross) + 1,
            "choices": len(before.legal_moves()),
            "mark": node.mark,
            "comment": node.comment,
            "result": result,
        }
        clock = node.clock if node.comment else None
        if clock is not None or took is not None:
            row["clock"] = nan if clock is None else clock
            row["seconds"] = nan if took is None else took
        yield row
        before = before.play(move)


def _frame(rows: Iterable[dict[str, Any]], usual_columns: dict[str, str]) -> pd.DataFrame:
    """Make a frame of rows that may lack some columns. With no rows, it has the `usual_columns` and types.

    It gathers by column, since a dict for each row would take several times the frame's memory.
    """
    import pandas as pd

    columns: dict[str, list[Any]] = defaultdict(list)
    length = 0
    for length, row in enumerate(rows, 1):
        for name, value in row.items():
            column = columns[name]
            if len(column) < length - 1:
                column += [nan] * (length - 1 - len(column))
            column.append(value)
    if not length:
        return pd.DataFrame(columns=list(usual_columns)).astype(usual_columns)
    for column in columns.values():
        column += [nan] * (length - len(column))
    return pd.DataFrame({name: pd.Series(columns.pop(name)) for name in list(columns)}, copy=False)


def _results_by_function(selection: Selection, by: Callable[[Game], object]) -> pd.DataFrame:
    """The table of `results` for the groups that a user's function names."""
    import pandas as pd

    groups, labels = grouped(selection, by)
    endings = pd.Series([game.result for _, game in selection.numbered_outlines()], dtype=_TEXT)
    return _count_results(pd.Series(groups, dtype=_COUNT), endings, _BY_SIDE).set_axis(labels)


def _results_by_player(frame: pd.DataFrame) -> pd.DataFrame:
    """The table of `results` by player, in which each game counts once for each of its players."""
    import pandas as pd

    # Seen from the rings' chair a result reads the other way round.
    for_rings = frame["result"].replace({side.result: side.other.result for side in Side})
    players = _one_spelling_each(pd.concat([frame["crosses"], frame["rings"]], ignore_index=True))
    crosses, rings = players[: len(frame)], players[len(frame) :].reset_index(drop=True)
    two_players = (crosses != rings) | (crosses == NO_LABEL)
    players = pd.concat([crosses, rings[two_players]], ignore_index=True).rename("player")
    for_crosses = frame["result"].where(two_players, _AGAINST_ITSELF)
    seen = pd.concat([for_crosses, for_rings[two_players]], ignore_index=True)
    counts = _count_results(
        players, seen, {"wins": Side.CROSS.result, "draws": DRAW, "losses": Side.RING.result}
    )
    return counts.sort_values(["score", "games"], ascending=False, kind="stable")


def _one_spelling_each(labels: pd.Series[Any]) -> pd.Series[Any]:
    """The labels, with texts that differ only in case, spacing or apostrophes spelt in the commonest way."""
    texts = [label for label in labels.value_counts().index if isinstance(label, str)]
    commonest = {label_key(text): text for text in reversed(texts)}
    respelt = {text: commonest[label_key(text)] for text in texts}
    return labels.map(respelt).fillna(labels) if len(commonest) < len(texts) else labels


def _count_results(groups: pd.Series[Any], results: pd.Series[Any], outcomes: dict[str, str]) -> pd.DataFrame:
    """Count and score each group's results. `outcomes` names the columns for a win, a draw and a loss."""
    import pandas as pd

    columns = {**outcomes, "unfinished": UNFINISHED}
    if (results == _AGAINST_ITSELF).any():
        columns[_AGAINST_ITSELF] = _AGAINST_ITSELF
    counted = {name: results == result for name, result in columns.items()}
    counts = pd.DataFrame(counted).groupby(groups).sum().astype("int64")
    counts.insert(0, "games", counts.sum(axis=1).astype("int64"))
    won, drawn, lost = (counts[name] for name in outcomes)
    points = won + drawn / 2
    finished = won + drawn + lost
    scores = pd.DataFrame(map(share, points, finished), counts.index, ["score", "low", "high"], float)
    return counts.assign(score=scores["score"], points=points, low=scores["low"], high=scores["high"])
