"""How one of a room's games is shown."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...records.facts import winner_of
from ...rules import Side
from ...rules.outcome import DRAW
from ...text import points_text
from ...tournaments.state import POINTS
from ..play.screen import why_over
from ..view import blocks
from ..view.blocks import action, button
from ..view.screen import Board, Notice, Screen, joined
from ..view.snapshot import Block, Button, PlayerResult
from .lists import names_at, result_of, seats_at, standings

if TYPE_CHECKING:
    from .table_mode import TableMode


def table_screen(mode: TableMode) -> Screen:
    """The board, the players with their clocks, the moves, and what can be done now."""
    shown = mode.cursor.node.position
    title, side = _headline(mode)
    seats = seats_at(mode.table, mode.room, mode.context.lang)
    for seat, score in zip(seats, _scores(mode), strict=False):
        seat["score"] = score
    round = mode.saved.tags.get("Round")
    can_lay = mode.is_own_turn and not mode.is_looking_back
    return Screen(
        title,
        Board(mode.cursor.node.diagram(), shown if can_lay else None, studying=not mode.is_playing),
        [
            blocks.players(seats, shown, mode.context.lang),
            mode.cursor.move_list(tree=False),
            mode.cursor.steps(autoplay=False),
            _actions(mode),
            *(standings(mode.context) if round and not mode.is_playing else ()),
        ],
        detail=mode.say("tournament.round", round=round) if round else "",
        side=side,
        thinking=mode.review is not None,
        notice=_question(mode) or _notice(mode),
        ending=_ending(mode),
        announcement=f"{mode.context.last_move(shown)} {title}".strip(),
    )


def _headline(mode: TableMode) -> tuple[str, Side | None]:
    """The screen's title, and the side whose symbol goes with it."""
    say = mode.say
    names = names_at(mode.table, mode.context.lang)
    if mode.saved.is_running:
        turn = mode.saved.position.turn
        return say("play.your_move") if mode.is_own_turn else say("play.to_move", name=names[turn]), turn
    if not mode.saved.is_over:
        return say("room.adjourned"), None
    winner = winner_of(mode.game)
    if not winner:
        return say("rules.drawn"), None
    return say("play.you_win") if winner is mode.side else say("play.wins", name=names[winner]), winner


def _ending(mode: TableMode) -> PlayerResult | None:
    if not (mode.side and mode.saved.is_over):
        return None
    winner = winner_of(mode.game)
    if not winner:
        return "drawn"
    return "won" if winner is mode.side else "lost"


def _scores(mode: TableMode) -> list[str]:
    """Each side's points in this run of games; nothing until these two have finished one."""
    points = dict.fromkeys(Side, 0.0)
    for table in (*mode.earlier_games, mode.table):
        is_swapped = table.saved.member(Side.CROSS) != mode.saved.member(Side.CROSS)
        for side in Side:
            earned = 0.5 if table.saved.result == DRAW else float(table.saved.result == side.result)
            points[side.other if is_swapped else side] += earned
    return [points_text(points[side]) for side in Side] if any(points.values()) else []


def _question(mode: TableMode) -> Notice | None:
    """What the player has to answer: whether to resign, or an offer of a draw."""
    say = mode.say
    if not (mode.side and mode.is_playing):
        return None
    names = names_at(mode.table, mode.context.lang)
    if mode.is_resigning:
        yes = button(say("play.resign.yes"), action("resign", sure=True))
        no = button(say("play.resign.no"), "take_back", primary=True)
        return Notice(say("play.resign.ask", name=names[mode.side]), "warning", [yes, no])
    if mode.table.offer is mode.side.other:
        yes = button(say("play.draw.yes"), "accept_draw")
        no = button(say("play.resign.no"), "decline_draw", primary=True)
        return Notice(say("play.draw.ask", name=names[mode.side.other]), "warning", [yes, no])
    return None


def _notice(mode: TableMode) -> Notice | None:
    """The most pressing thing that there is to say about the game."""
    say = mode.say
    if mode.review:
        return Notice(say("replay.reviewing"))
    if mode.saved.is_over:
        return joined(_decision(mode), _game_over(mode))
    if not mode.saved.is_running:
        return _decision(mode) or Notice(say("room.adjourned.how"))
    if mode.is_looking_back:
        return Notice(say("play.looking_back"), buttons=[button(say("play.return"), "take_back")])
    if not mode.side:
        return None
    if mode.opponent and mode.opponent not in mode.room.members.present:
        name = names_at(mode.table, mode.context.lang)[mode.side.other]
        return Notice(say("room.opponent_away", name=name), "warning")
    if mode.table.offer is mode.side:
        return Notice(say("room.draw.offered"))
    if mode.saved.position.ply < mode.side:  # this side has laid no tile yet
        return Notice(say(f"play.how.{mode.side}"))
    return None


def _decision(mode: TableMode) -> Notice | None:
    """What counts in the tournament, if that is not what happened on the board."""
    result = result_of(mode.table, mode.room)
    if result == mode.saved.result:
        return None
    names = names_at(mode.table, mode.context.lang).values()
    points = ", ".join(
        f"{name} {points_text(each)}" for name, each in zip(names, POINTS[result], strict=True)
    )
    return Notice(mode.say("room.decided", points=points), "warning")


def _game_over(mode: TableMode) -> Notice:
    """How the game ended, with the ways on from there."""
    say = mode.say
    lang = mode.context.lang
    text = why_over(mode.game, names_at(mode.table, lang), lang)
    choices: list[Button] = [button(say("play.review"), "review", enabled=bool(mode.saved.moves))]
    if _may_rematch(mode):
        choices.insert(0, button(say("play.again"), "rematch", primary=True, hint=say("play.again.hint")))
    return Notice(text, "good" if _ending(mode) == "won" else "info", choices)


def _may_rematch(mode: TableMode) -> bool:
    """Whether the opponent can be asked for another game, and no challenge is open here."""
    room = mode.room
    own = mode.context.member
    if not mode.side or mode.table.is_in_tournament or room.activities.current:
        return False
    if not mode.opponent:
        return bool(mode.table.seating and mode.table.seating.level)
    is_free = mode.opponent in room.members.present and not room.tables.running_of(mode.opponent)
    return is_free and not (room.challenges.by(own) or room.challenges.to(own))


def _actions(mode: TableMode) -> Block:
    """The buttons of a player, or else those that lead away from the game."""
    say = mode.say
    adjourn = (
        button(say("room.adjourn"), "adjourn", hint=say("room.adjourn.hint")) if mode.may_adjourn else None
    )
    if mode.is_playing:
        draw = button(say("play.draw"), "offer_draw", enabled=mode.may_offer_draw)
        return blocks.buttons("during", draw, button(say("play.resign"), "resign"), adjourn)
    is_adjourned = not (mode.saved.is_running or mode.saved.is_over or mode.table.is_in_tournament)
    return blocks.buttons(
        "around",
        button(say("room.back"), "back"),
        button(say("tournament.go_on"), "go_on") if is_adjourned else None,
        adjourn,
        button(say("room.to_class"), "to_class"),
    )
