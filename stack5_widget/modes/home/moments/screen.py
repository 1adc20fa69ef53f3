"""How the moments of a game are shown, and the screens that stand in while there is none."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....records.facts import name_of
from ....rules import Side
from ....rules.move import SYMBOLS
from ....teaching.moments.moment import Moment
from ....teaching.moments.telling import story_of
from ....teaching.tasks.words import sentences
from ....text import clipped
from ...view import blocks
from ...view.blocks import action, button
from ...view.screen import Board, Notice, Screen, in_words
from ...view.snapshot import Block, Button, Dot
from .sides import people_in

if TYPE_CHECKING:
    from .mode import MomentsMode

_FEW_PLIES = 6  # a game of no more is too short to be praised for having no mistake


def moments_screen(mode: MomentsMode) -> Screen:
    """The moment on show; or else the question whose, the wait for the review, or that there is none."""
    say = mode.say
    if mode.moment:
        return _moment_screen(mode, mode.moment)
    if mode.side is None:
        choices = [button(_player(mode, side), action("side", side=str(side))) for side in Side]
        return _plain_screen(mode, Notice(say("moments.whose"), buttons=choices))
    if not mode.reviewer.is_reviewed:
        return _plain_screen(mode, Notice(say("moments.waiting")) if mode.reviewer.is_running else None)
    return _plain_screen(
        mode, Notice(say("moments.none" if len(mode.game) > _FEW_PLIES else "moments.short"))
    )


def _moment_screen(mode: MomentsMode, moment: Moment) -> Screen:
    """A moment's board and words. The main button is Try again for an open fault, and else leads on."""
    say = mode.say
    lang = mode.context.lang
    story = story_of(moment, lang)
    is_open = not (moment.is_good or moment.verdict.ply in mode.solved)
    buttons = [
        button(say("learn.again"), "try_again", primary=is_open),
        button(say("moments.lesson"), "moment_lesson", hint=moment.lesson.title(lang)),
        _onward(mode, primary=not is_open),
    ]
    detail = _name(mode, moment.verdict.side)
    if len(mode.moments) > 1:
        detail += " · " + say("moments.place", number=mode.number + 1, total=len(mode.moments))
    said = f"{story.title} {story.text}"
    return Screen(
        story.title,
        Board(story.scene),
        [*_dots(mode), _ways_out(mode)],
        detail=detail,
        side=mode.side,
        notice=Notice(story.text, "good" if moment.is_good else "warning", buttons),
        announcement=sentences(said, *in_words(story.scene, lang)),
        spoken=said,
    )


def _onward(mode: MomentsMode, *, primary: bool) -> Button:
    """The button to the next moment. After the last, it leads to the game just played, or to the menu."""
    if mode.number + 1 < len(mode.moments):
        return button(mode.say("learn.next"), action("moment", number=mode.number + 1), primary=primary)
    return button(mode.say("moments.done"), "back" if mode.can_go_back else "menu", primary=primary)


def _plain_screen(mode: MomentsMode, notice: Notice | None) -> Screen:
    """The end of the game, with a notice in place of a moment."""
    progress = [] if mode.reviewer.is_reviewed else mode.reviewer.panel(None)
    said = notice.text if notice else ""
    return Screen(
        mode.say("moments.heading"),
        Board(mode.game.position.diagram()),
        [*progress, _ways_out(mode), *mode.context.warming_up()],
        detail=_name(mode, mode.side) if mode.side else "",
        side=mode.side,
        thinking=mode.reviewer.is_running,
        notice=notice,
        announcement=said,
        spoken=said,
    )


def _dots(mode: MomentsMode) -> list[Block]:
    """A dot for each moment, if there are several. One that has been tried again with success has a tick."""
    dots = []
    for number, moment in enumerate(mode.moments):
        is_solved = moment.verdict.ply in mode.solved
        label = mode.say("moments.dot.solved" if is_solved else "moments.dot", number=number + 1)
        does = action("moment", number=number)
        dots.append(Dot(label=label, action=does, done=is_solved, current=number == mode.number))
    return [blocks.dots(dots)] if len(dots) > 1 else []


def _ways_out(mode: MomentsMode) -> Block:
    """The buttons to the other player's moments, to the full review, and back to the game."""
    full = button(mode.say("moments.full"), "full_review")
    return blocks.buttons("ways out", _other_player(mode), full, mode.back_button(), look="quiet")


def _other_player(mode: MomentsMode) -> Button | None:
    if mode.side is None or mode.side.other not in people_in(mode.game):
        return None
    other = mode.side.other
    return button(mode.say("moments.other", name=_player(mode, other)), action("side", side=str(other)))


def _name(mode: MomentsMode, side: Side) -> str:
    return clipped(name_of(mode.game, side, mode.context.lang), 20)


def _player(mode: MomentsMode, side: Side) -> str:
    """A player's name after their symbol, which tells namesakes apart."""
    return f"{SYMBOLS[side]} {_name(mode, side)}"
