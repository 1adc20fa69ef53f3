"""Who played a game, who won it and how it ended. Nothing else reads these off its tags."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..rules import Side
from ..rules.outcome import UNFINISHED
from ..text import clipped, say
from .times import TimeControl

if TYPE_CHECKING:
    from .game import Game

PLAYER_TAGS = {Side.CROSS: "Crosses", Side.RING: "Rings"}
_SPELLINGS = {Side.CROSS: ("crosses", "cross", "kreuz", "kreuze"), Side.RING: ("rings", "ring", "ringe")}
_SEATING = re.compile(
    r"against (?:(auto )?(?:level )?([1-7](?:\.[0-9]+)?|8)|(?:level )?(friend|bot)) as (cross|ring)(, timed)?"
)
PLAYING = "Playing"  # the tag of a game that an autosaving board holds: "now", or "aside" on top of that one
_EARLIER_TAGS = {side: f"Start{tag}" for side, tag in PLAYER_TAGS.items()}
NAME_TAGS = (*PLAYER_TAGS.values(), *_EARLIER_TAGS.values())
BOARD_TAGS = ("Seating", "StartPly", "Coach", "Takebacks", "Hints", "Thinking", PLAYING)
SEATING_TAGS = (*BOARD_TAGS, *NAME_TAGS, "Date", "TimeControl")  # all that a board writes by itself
TERMINATIONS = {"forfeit": "forfeit", "time": "time forfeit"}  # the tag's text by ending; the last is PGN's
BOTH_FORFEIT = "0-0"
FORFEITS = ("+/-", BOTH_FORFEIT, "-/+")  # the scores of games that were not played
_FORFEIT_TAGS = {
    "+/-": ("1-0", "forfeit"),
    "-/+": ("0-1", "forfeit"),
    BOTH_FORFEIT: (UNFINISHED, "double forfeit"),
}
# For records that have nothing but a name to go by. This is part of the format, and follows no catalogue.
_COMPUTERS_NAME = re.compile(r"computer|(computer\W+)?(level|stufe) \d+([.,]\d+)?\)?", re.IGNORECASE)


class Seating(NamedTuple):
    """How a board set a game up: the first player's `side`, against a level, "auto", "friend" or "bot".

    `start` is the number of tiles that lay there when these players sat down. `level` is the computer's.
    """

    opponent: str
    side: Side
    start: int = 0
    coach: bool = False
    takebacks: bool = True
    level: float | None = None
    hints: bool = True
    clock: TimeControl | None = None


def side_called(name: str) -> Side | None:
    """The side whose player a tag or a column of this name gives."""
    return next((side for side in Side if name.lower() in _SPELLINGS[side]), None)


def player_of(game: Game, side: Side) -> str:
    """The name of `side`'s player, or ''."""
    return player_in(game.tags.items(), side)


def player_in(tags: Iterable[tuple[str, str]], side: Side) -> str:
    """The name that these tags give `side`'s player, in any case or in German; or ''."""
    lower = {name.lower(): value for name, value in tags}
    return next((lower[name] for name in _SPELLINGS[side] if name in lower), "")


def name_of(game: Game, side: Side, lang: str) -> str:
    """The player's name, or else the side's."""
    return player_of(game, side) or say(lang, f"rules.side.{side}")


def players_line(game: Game, dash: str = "–", longest: int = 200) -> str:
    """Both players' names, like 'Team A – ?'; '' if neither has one."""
    names = [clipped(player_of(game, side), longest) for side in Side]
    return f" {dash} ".join(name or "?" for name in names) if any(names) else ""


def set_players(game: Game, names: dict[Side, str]) -> None:
    """Name the players of the sides in `names`."""
    game.tags.update({tag: names[side] for side, tag in PLAYER_TAGS.items() if side in names})


def hand_over(game: Game, earlier: Game) -> None:
    """Note that the moves so far are not the present players', but those of `earlier`'s."""
    for side in Side:
        last_ply = len(game) - (len(game) - side) % 2  # of that side
        game.tags[_EARLIER_TAGS[side]] = player_at(earlier, last_ply) or "?"


def is_taken_over(game: Game, ply: int) -> bool:
    """Whether move `ply`, from 1, was made before the game's players took it over from others."""
    return _EARLIER_TAGS[Side.CROSS] in game.tags and ply <= _start_ply(game)


def player_at(game: Game, ply: int) -> str:
    """Who made move `ply`, from 1."""
    side = Side.CROSS if ply % 2 else Side.RING
    return game.tags.get(_EARLIER_TAGS[side], "?") if is_taken_over(game, ply) else player_of(game, side)


def seating_of(game: Game) -> Seating | None:
    """How a board set `game` up. None if no board did."""
    found = _SEATING.fullmatch(str(game.tags.get("Seating")))
    if not found:
        return None
    auto, level, other, side, timed = found.groups()
    return Seating(
        opponent="auto" if auto else level or other,
        side=Side.parse(side),
        start=min(_start_ply(game), len(game)),
        coach=game.tags.get("Coach") == "on",
        takebacks=game.tags.get("Takebacks") != "off",
        level=float(level) if level else None,
        hints=game.tags.get("Hints") != "off",
        clock=TimeControl.of(game) if timed else None,
    )


def set_seating(game: Game, seating: Seating) -> None:
    """Note in the tags how a board set `game` up. What is as usual gets no tag."""
    auto = "auto " if seating.opponent == "auto" else ""
    opponent = f"{auto}level {seating.level:g}" if seating.level else seating.opponent
    timed = ", timed" if seating.clock else ""
    set_tag(game, "Seating", f"against {opponent} as {seating.side}{timed}")
    if seating.clock:
        game.tags["TimeControl"] = seating.clock.tag
    set_start_ply(game, seating.start)
    set_tag(game, "Coach", "on" if seating.coach else "")
    set_tag(game, "Takebacks", "" if seating.takebacks else "off")
    set_tag(game, "Hints", "" if seating.hints else "off")


def thinking_of(game: Game) -> float:
    """The seconds that a board's clock had run on the coming move."""
    found = re.fullmatch(r"([0-9]{1,6}(?:\.[0-9])?) s at ply ([0-9]{1,2})", str(game.tags.get("Thinking")))
    return float(found[1]) if found and int(found[2]) == len(game) else 0.0


def set_thinking(game: Game, seconds: float) -> None:
    """Note the seconds that a board's clock has run on the coming move."""
    set_tag(game, "Thinking", f"{seconds:.1f} s at ply {len(game)}" if seconds >= 0.1 else "")


def set_start_ply(game: Game, start: int) -> None:
    """Note how many tiles lay there when the present players sat down."""
    set_tag(game, "StartPly", str(start or ""))


def set_tag(game: Game, name: str, value: str) -> None:
    """Set a tag, or remove it if `value` is empty."""
    if value:
        game.tags[name] = value
    else:
        game.tags.pop(name, None)


def _start_ply(game: Game) -> int:
    found = re.fullmatch("[0-9]{1,2}", str(game.tags.get("StartPly")))
    return int(found[0]) if found else 0


def is_computer(game: Game, side: Side) -> bool:
    """Whether one of our levels played `side`."""
    seating = seating_of(game)
    if seating:
        return side is not seating.side and seating.level is not None
    stated = game.tags.get(f"{PLAYER_TAGS[side]}Type")
    return stated == "computer" if stated else bool(_COMPUTERS_NAME.fullmatch(player_of(game, side).strip()))


def winner_of(game: Game) -> Side | None:
    """The side that won. None for a draw or an unfinished game."""
    result = game.result
    return next((side for side in Side if side.result == result), None)


def points_of(game: Game, side: Side) -> float | None:
    """`side`'s points: 1 for a win and a half for a draw. None while the game is unfinished."""
    if game.result == UNFINISHED:
        return None
    winner = winner_of(game)
    return float(winner is side) if winner else 0.5


def ending_of(game: Game) -> str:
    """An `Ending` from the board, else "resignation", "forfeit", "time", "agreed_draw" or "unfinished".

    A result with no moves to go with it, as on a list of results, is merely "reported".
    """
    outcome = game.position.outcome()
    return str(outcome.reason) if outcome else stated_ending(game, has_moves=bool(game.root.children))


def stated_ending(game: Game, *, has_moves: bool) -> str:
    """How a game ended whose board shows no ending. It goes by the result and the tags alone."""
    if game.result == UNFINISHED:
        return "unfinished"
    winner = winner_of(game)
    for ending, text in TERMINATIONS.items():
        if winner and game.tags.get("Termination") == text:
            return ending
    if not (has_moves or seating_of(game)):
        return "reported"
    return "resignation" if winner else "agreed_draw"


def explain_ending(game: Game, lang: str) -> str:
    """Why a finished game is over, in a sentence."""
    outcome = game.position.outcome()
    if outcome:
        return outcome.explain(lang)
    if ending_of(game) == "reported":
        return say(lang, "ending.reported")
    winner = winner_of(game)
    if winner:
        return say(lang, f"ending.{ending_of(game)}.{winner.other}")
    return say(lang, "ending.agreed_draw")


def set_loss(game: Game, loser: Side, ending: Literal["resignation", "forfeit", "time"]) -> None:
    """End a game that the board has not decided."""
    set_result(game, loser.other.result)
    if ending in TERMINATIONS:
        game.tags["Termination"] = TERMINATIONS[ending]


def score_of(game: Game) -> str:
    """The result, or one of the FORFEITS for a game that nobody sat down to."""
    stated = None if game.root.children else (game.result, game.tags.get("Termination"))
    return next((score for score, tags in _FORFEIT_TAGS.items() if tags == stated), game.result)


def set_score(game: Game, score: str) -> None:
    """Give `game` a result, or one of the FORFEITS."""
    result, termination = _FORFEIT_TAGS.get(score, (score, ""))
    set_result(game, result)
    set_tag(game, "Termination", termination)


def set_result(game: Game, result: str) -> None:
    """Set the result, and drop the cause of an earlier one."""
    game.result = result
    if game.tags.get("Termination") in TERMINATIONS.values():
        del game.tags["Termination"]
