"""Who played a game, who won it and how it ended. Nothing else reads these off its tags."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..rules import Side
from ..rules.outcome import UNFINISHED
from ..text import clipped, name_key, say
from ..text.formats import date_text
from .times import TimeControl

if TYPE_CHECKING:
    from .game import Game

PLAYER_TAGS = {Side.CROSS: "Crosses", Side.RING: "Rings"}
_AFFIX = "(?:player|spieler(?:in)?|name)?"
# What people and other programs call the players' tags: crosses' and rings', in letters and digits alone.
# The pair that stands higher counts, if a game has tags of several.
_PLAYER_SPELLINGS = [
    [re.compile(f"{_AFFIX}(?:{words}){_AFFIX}") for words in pair]
    for pair in [
        ("cross(?:es)?|kreuze?", "rings?|ringe|noughts"),
        ("playerx|xplayer|spielerx", "playero|oplayer|spielero"),
        ("white|weiss", "black|schwarz"),
        (
            "(?:player|spieler(?:in)?)(?:1|a|one)|(?:first|1st)player|ersterspieler",
            "(?:player|spieler(?:in)?)(?:2|b|two)|(?:second|2nd)player|zweiterspieler",
        ),
    ]
]
_IGNORED_IN_TAG_NAME = re.compile(r"\([xo×○]\)|[\W_]")
_SEATING = re.compile(
    r"against (?:(auto )?(?:level )?([1-7](?:\.[0-9]+)?|8)|(?:level )?(friend|bot)) as (cross|ring)(, timed)?"
)
PLAYING = "Playing"  # the tag of a game that an autosaving board holds: "now", or "aside" on top of that one
_EARLIER_TAGS = {side: f"Start{tag}" for side, tag in PLAYER_TAGS.items()}
NAME_TAGS = (*PLAYER_TAGS.values(), *_EARLIER_TAGS.values())
BOARD_TAGS = ("Seating", "StartPly", "Coach", "Takebacks", "Hints", "Thinking", PLAYING)
SEATING_TAGS = (*BOARD_TAGS, *NAME_TAGS, "Date", "TimeControl")  # all that a board writes by itself
TERMINATIONS = {"forfeit": "forfeit", "time": "time forfeit"}  # the tag's text by ending; the last is PGN's
# The same as other programs word it. These are a text's last words, since a player's name may come first.
_CAUSES = {
    "time": re.compile(
        r"(?:^(?:time|zeit)|\b(?:on time|auf zeit|time ?out|out ?of ?time|time forfeit|zeitüberschreitung))$"
    ),
    "forfeit": re.compile(r"\b(?:forfeit(?:ed|s)?|default|walkover|kampflos|abandoned|rules infraction)$"),
}
CUT_SHORT = "cut short"  # the Termination of a record that has only the first moves of its game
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
    """The side whose player a tag or a column of this name gives, such as Crosses, White or Player 1."""
    spelling = _player_spelling(name)
    return spelling[1] if spelling else None


@lru_cache(maxsize=1024)  # a search asks for every tag of every game
def _player_spelling(name: str) -> tuple[int, Side] | None:
    """The place of a tag's name among the spellings, and its side. None if the tag names no player."""
    letters = _IGNORED_IN_TAG_NAME.sub("", name[:60].casefold())
    for place, pair in enumerate(_PLAYER_SPELLINGS):
        for side, spelling in zip(Side, pair, strict=True):
            if spelling.fullmatch(letters):
                return place, side
    return None


def player_of(game: Game, side: Side) -> str:
    """The name of `side`'s player, or ''."""
    return player_in(game.tags.items(), side)


def player_in(tags: Iterable[tuple[str, str]], side: Side) -> str:
    """The name that these tags give `side`'s player, or ''.

    Both names come from one pair of tags. Beside Crosses, a tag like Player 2 need not be rings' player.
    """
    names: dict[tuple[int, Side], str] = {}
    for tag, value in tags:
        spelling = _player_spelling(str(tag))
        if spelling and (spelling not in names or tag == PLAYER_TAGS[side]):
            names[spelling] = value
    if not names:
        return ""
    place, _ = min(names)
    return names.get((place, side), "")


def name_of(game: Game, side: Side, lang: str) -> str:
    """The player's name, or else the side's."""
    return player_of(game, side) or say(lang, f"rules.side.{side}")


def players_line(game: Game, dash: str = "–", longest: int = 200) -> str:
    """Both players' names, like 'Team A – ?'; '' if neither has one."""
    names = [clipped(player_of(game, side), longest) for side in Side]
    return f" {dash} ".join(name or "?" for name in names) if any(names) else ""


def occasion_of(game: Game, lang: str) -> tuple[str, str]:
    """A game's event and date, as a reader of `lang` would write them. One that is missing is ''."""
    return game.tags.get("Event", ""), date_text(game.tags.get("Date", ""), lang)


def heading_of(game: Game, lang: str) -> tuple[str, str]:
    """A title for the game with its players, and a line with its event, date and result."""
    facts = [*occasion_of(game, lang), game.result.strip(UNFINISHED)]
    title = players_line(game, longest=60) or say(lang, "replay.title")
    return title, " · ".join(clipped(fact, 80) for fact in facts if fact)


def set_players(game: Game, names: dict[Side, str]) -> None:
    """Name the players of the sides in `names`."""
    earlier = {side: player_of(game, side) for side in Side}
    game.tags.update({tag: names[side] for side, tag in PLAYER_TAGS.items() if side in names})
    for side, name in earlier.items():
        if side not in names and player_of(game, side) != name:  # it was in a tag like Black
            game.tags[PLAYER_TAGS[side]] = name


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

    A result with no moves to go with it, as on a list of results, is merely "reported". A record that has
    only the first moves of its game is "cut_short".
    """
    outcome = game.position.outcome()
    return str(outcome.reason) if outcome else stated_ending(game, has_moves=bool(game.root.children))


def stated_ending(game: Game, *, has_moves: bool) -> str:
    """How a game ended whose board shows no ending. It goes by the result and the tags alone."""
    if game.result == UNFINISHED:
        return "unfinished"
    if game.tags.get("Termination") == CUT_SHORT:
        return "cut_short"
    winner = winner_of(game)
    cause = next(iter(_causes_by_tag(game).values()), "")
    if winner and cause:
        return cause
    if not (has_moves or seating_of(game)):
        return "reported"
    return "resignation" if winner else "agreed_draw"


def cause_in(text: str) -> str:
    """The cause of a loss that words like 'Team A won on time' give: "time", "forfeit", or else ''."""
    words = name_key(text[-100:]).strip(" .!)")
    return next((cause for cause, pattern in _CAUSES.items() if pattern.search(words)), "")


def _causes_by_tag(game: Game) -> dict[str, str]:
    """The cause that the tag Termination gives, by that tag's name, which may be in any case."""
    tags = (name for name in game.tags if str(name).lower() == "termination")
    causes = {name: cause_in(str(game.tags[name])) for name in tags}
    return {name: cause for name, cause in causes.items() if cause}


def explain_ending(game: Game, lang: str) -> str:
    """Why a finished game is over, in a sentence."""
    outcome = game.position.outcome()
    if outcome:
        return outcome.explain(lang)
    if ending_of(game) == "reported":
        return say(lang, "ending.reported")
    if ending_of(game) == "cut_short":
        return say(lang, "ending.cut_short")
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
    for name in _causes_by_tag(game):
        del game.tags[name]
