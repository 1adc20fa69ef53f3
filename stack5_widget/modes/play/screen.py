"""How a game in progress is shown."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...records import Game
from ...records.facts import ending_of, explain_ending, name_of, points_of, winner_of
from ...rules import Position, Side
from ...teaching import threats
from ...text import clipped, points_text, say
from ...text.formats import number_text
from ..view import blocks
from ..view.blocks import action, button, size_field
from ..view.cursor import comment_on
from ..view.screen import Board, Notice, Screen, overlaid, tiles_of
from ..view.snapshot import Block, PlayerResult, Seat
from .setup import title_of

if TYPE_CHECKING:
    from .mode import PlayMode


def play_screen(play: PlayMode) -> Screen:
    """The screen of a game: the board, the players, and the moves or the form for a new game."""
    context = play.context
    shown = play.cursor.node.position
    title, side = _headline(play)
    panel = [] if play.setting_up else [players_block(play, shown)]
    comment = comment_on(play.cursor.node)
    if play.choosing:
        panel.append(_new_game_form(play))
    else:
        panel += play.replies.details()
        panel += [play.cursor.move_list(tree=False), play.cursor.steps(autoplay=False), *_actions(play)]
    return Screen(
        title,
        _board(play, shown),
        panel + context.warming_up(),
        detail=play.say("play.chin_up") if _ending(play) == "lost" and not play.choosing else comment,
        comment=comment,
        side=side,
        thinking=any(job in context.jobs for job in ("reply", "hint", "coach", "draw")),
        notice=_question(play) or _notice(play),
        ending=_ending(play),
        announcement=f"{context.last_move(shown)} {title}".strip(),
    )


def _board(play: PlayMode, shown: Position) -> Board:
    """The position shown, with the coach's marks, or a tile that the coach holds back."""
    if play.warned:
        return Board(play.warned.scene)
    move = play.checking
    if move:
        return Board(play.game.position.diagram(), held=tiles_of(play.game.position, [move]))
    scene = play.cursor.node.diagram()
    if play.setup.coach and not play.bots_turn:
        scene = overlaid(scene, threats(shown))
    return Board(scene, shown if play.can_lay else None)


def _headline(play: PlayMode) -> tuple[str, Side | None]:
    """The screen's title, and the side whose symbol goes with it."""
    if play.setting_up:
        return play.say("play.new"), None
    if play.over:
        winner = winner_of(play.game)
        return _result(play, winner), winner
    turn = play.game.position.turn
    return _whose_move(play, turn), turn


def _result(play: PlayMode, winner: Side | None) -> str:
    if not winner:
        return play.say("rules.drawn")
    if play.setup.bot and winner is play.setup.side:
        return play.say("play.you_win")
    name = _person(play, winner)
    return play.say("play.wins", name=name) if name else play.say(f"rules.wins.{winner}")


def _whose_move(play: PlayMode, turn: Side) -> str:
    if not play.setup.bot:
        name = _person(play, turn)
        return play.say("play.to_move" if name else f"play.to_move.{turn}", name=name)
    if play.replies.stalled or (play.bots_turn and play.setup.missing_bot):
        return play.say("play.stalled")
    return play.say("play.thinking" if play.bots_turn else "play.your_move")


def _ending(play: PlayMode) -> PlayerResult | None:
    """How the game ended for those at the board. Between two people, a win is always "won"."""
    if not play.over:
        return None
    winner = winner_of(play.game)
    if not winner:
        return "drawn"
    return "lost" if play.setup.bot and winner is not play.setup.side else "won"


def _person(play: PlayMode, side: Side) -> str:
    """The name of one of two people at the board, if it was given."""
    return "" if play.setup.bot else clipped(play.game.player(side), 24)


def _question(play: PlayMode) -> Notice | None:
    """What a player has to answer: the coach's warning, whether to resign, or an offer of a draw."""
    say = play.say
    if play.warned:
        choices = [
            button(say("play.take_back"), "take_back", primary=True),
            button(say("play.insist"), "insist"),
        ]
        return Notice(play.warned.text, "warning", choices)
    if play.resigning:
        choices = [
            button(say("play.resign.yes"), action("resign", sure=True)),
            button(say("play.resign.no"), "take_back", primary=True),
        ]
        name = _person(play, play.resigning)
        text = say("play.resign.ask" if name else f"play.resign.ask.{play.resigning}", name=name)
        return Notice(text, "warning", choices)
    if play.offering:
        choices = [
            button(say("play.draw.yes"), "accept_draw"),
            button(say("play.resign.no"), "take_back", primary=True),
        ]
        name = _person(play, play.offering)
        text = say("play.draw.ask" if name else f"play.draw.ask.{play.offering}", name=name)
        return Notice(text, "warning", choices)
    return None


def _notice(play: PlayMode) -> Notice | None:
    """The most pressing thing that there is to say about the game."""
    say = play.say
    game = play.game
    setup = play.setup
    if play.looking_back:
        return Notice(say("play.looking_back"), buttons=[button(say("play.return"), "take_back")])
    if play.over:
        return _game_over(play)
    if setup.missing_bot and setup.bot:
        instead = button(say("play.substitute", name=title_of(setup.bot, play.context.lang)), "substitute")
        return Notice(say("play.awaited", name=clipped(setup.missing_bot, 60)), "warning", [instead])
    if play.replies.stalled:
        return play.replies.stalled
    if play.is_paused and not play.bots_turn:
        start = button(say("play.paused.go_on"), "start_clock", primary=True)
        return Notice(say("play.paused"), "warning", [start])
    if setup.coach and play.can_lay:
        colours = sorted({mark.colour for mark in threats(game.position)})
        if colours:
            return Notice(" ".join(say(f"play.coach.{colour}") for colour in colours))
    is_first_turn = len(game) - setup.start < (2 if setup.bot else 1)
    if play.can_lay and is_first_turn:
        lines = [say(f"play.how.{game.position.turn}")]
        if setup.auto and setup.level:
            lines.append(say("play.auto.now", level=number_text(setup.level, play.context.lang)))
        return Notice("\n".join(lines))
    return None


def _game_over(play: PlayMode) -> Notice:
    """How the game ended, with the ways on from there."""
    say = play.say
    names = {side: _person(play, side) for side in Side}
    lines = [why_over(play.game, names, play.context.lang)]
    if play.setup.auto:
        level = play.setup.next_level(play.context)
        lines.append(say("play.auto.next", level=number_text(level, play.context.lang)))
    if play.is_single:
        onward = button(say("play.back"), "back", primary=True)
    else:
        onward = button(say("play.again"), "rematch", primary=True, hint=say("play.again.hint"))
    review = button(say("play.review"), "review", enabled=len(play.game) > 0)
    choices = [] if play.choosing else [onward, review]
    return Notice("\n".join(lines), "good" if _ending(play) == "won" else "info", choices)


def why_over(game: Game, names: dict[Side, str], lang: str) -> str:
    """Why the game is over. Players are called by their `names`, where those are not empty."""
    winning_side = winner_of(game)
    if winning_side:
        winner = names[winning_side]
        loser = names[winning_side.other]
        line = say(lang, f"rules.line.{game.rules.line}")
        match ending_of(game):
            case "line" if winner:
                return say(lang, "rules.ending.line", winner=winner, line=line)
            case "opponent_line" if winner and loser:
                return say(lang, "rules.ending.opponent_line", winner=winner, loser=loser, line=line)
            case "both_lines" if loser:
                return say(lang, "play.ended.both_lines", loser=loser, line=line)
            case "resignation" if loser:
                return say(lang, "play.ended.resignation", loser=loser)
            case "time" if loser:
                return say(lang, "play.ended.time", loser=loser)
            case "forfeit" if loser:
                return say(lang, "play.ended.forfeit", loser=loser)
    return explain_ending(game, lang)


def players_block(play: PlayMode, shown: Position) -> Block:
    """Both players with their scores and clocks, and the tiles that are left."""
    to_move = None if play.over else shown.turn
    scores = _scores(play)
    clock = play.clock
    players = [
        Seat(
            side=str(side),
            name=clipped(name_of(play.game, side, play.context.lang), 80),
            active=side is to_move,
            score=scores.get(side, ""),
            clock=round(clock.left(side), 2) if clock else None,
            running=bool(clock and clock.is_running) and side is play.game.position.turn,
        )
        for side in Side
    ]
    if play.setup.bot:
        own = players[play.setup.side - 1]
        if own["name"] == play.say("play.player"):
            own["name"] = play.say("play.you")
    return blocks.players(players, shown, play.context.lang)


def _scores(play: PlayMode) -> dict[Side, str]:
    """Each side's points in this run of games; nothing until these two have finished one."""
    sides = play.setup.side, play.setup.side.other
    points = [
        before + (points_of(play.game, side) or 0)
        for side, before in zip(sides, play.score_before, strict=True)
    ]
    return dict(zip(sides, map(points_text, points), strict=True)) if any(points) else {}


def _actions(play: PlayMode) -> list[Block]:
    """Two rows of buttons: those for this game, and those that lead away from it."""
    say = play.say
    during = []
    if play.setup.hints:
        during.append(button(say("play.hint"), "hint", enabled=play.can_lay))
    if play.setup.takebacks:
        can_undo = bool(play.undo_plies or play.warned or play.ended_off_the_board)
        during.append(button(say("play.undo"), "undo", enabled=can_undo, shortcut="Control+Z", repeats=True))
    if play.setup.choice != "bot":
        during.append(button(say("play.draw"), "offer_draw", enabled=play.may_offer_draw))
    during.append(button(say("play.resign"), "resign", enabled=not play.over))
    around = [
        None if play.is_single else button(say("play.new"), action("choose", open=True)),
        button(say("play.save"), action("export", format="all.s5"), hint=say("play.save.hint")),
        button(say("replay.tab.games"), "earlier_games") if play.may_browse else None,
        play.back_button(),
    ]
    return [
        blocks.buttons("during", *during, look="quiet" if play.over else "plain"),
        blocks.buttons("around", *around, look="quiet"),
    ]


def _new_game_form(play: PlayMode) -> Block:
    say = play.say
    lang = play.context.lang
    fields = [*play.setup.fields(lang), size_field(play.game.rules, lang)]
    if play.setup.hints:
        fields.append(blocks.field("coach", say("play.coach"), play.setup.coach))
    if play.setup.start:
        fields.append(blocks.field("same_start", say("play.same_start"), False))
    cancel = button(say("play.cancel"), action("choose", open=False), shortcut="Escape")
    return blocks.form("new", fields, action("new"), say("play.start"), cancel)
