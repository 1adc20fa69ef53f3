"""How a replay is shown."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...records.facts import ending_of, explain_ending, heading_of, name_of
from ...records.times import clocks_at
from ...rules import Position, Side
from ...rules.outcome import UNFINISHED
from ...text import clipped
from ..view import blocks
from ..view.blocks import action, button
from ..view.cursor import comment_on
from ..view.screen import Board, Notice, Screen, joined, overlaid
from ..view.snapshot import Block, Button, Players, Seat
from .history import DELETION

if TYPE_CHECKING:
    from .mode import ReplayMode

TABS = ("moves", "notes", "games", "openings", "file")


def replay_screen(replay: ReplayMode) -> Screen:
    """All that the replay shows: the board, the open tab, the tools and any notice."""
    game = replay.game
    cursor = replay.cursor
    position = cursor.position
    say = replay.say
    title, detail = heading_of(game, replay.context.lang)
    tabs = (button(say(f"replay.tab.{t}"), action("tab", name=t), pressed=t == replay.tab) for t in TABS)
    comment = "" if cursor.tried else comment_on(cursor.node)
    way = replay.finder.way
    about = Notice(say(f"replay.find.{way}.how")) if way else _about_the_move(replay)
    return Screen(
        title,
        _board(replay, position),
        [
            blocks.buttons("tabs", *tabs, look="tabs"),
            *(replay.files.progress() or replay.loader.panel()),
            *_tab_body(replay),
            *_tools(replay),
        ],
        detail=detail,
        thinking=bool(replay.context.jobs),
        notice=joined(replay.loader.notice(), joined(about, replay.editor.notice())),
        announcement=f"{replay.context.last_move(position)} {comment}".strip(),
        comment=comment,
        below=[cursor.steps(autoplay=True), *replay.reviewer.graph(cursor.node)],
    )


def _board(replay: ReplayMode, position: Position) -> Board:
    """The board with its overlays. It takes tiles, or cells while the user marks a pattern."""
    scene = position.diagram() if replay.cursor.tried else replay.cursor.node.diagram()
    marks = [*replay.finder.marks(position), *replay.live.marks(position)]
    scene = overlaid(scene, marks, replay.live.ghosts())
    if replay.finder.way == "cells":
        return Board(scene, studying=True, picked=replay.finder.cells)
    laying = None if position.outcome() else position
    return Board(scene, laying, drawing=replay.switches["draw"], studying=True)


def _about_the_move(replay: ReplayMode) -> Notice | None:
    """What there is to say here: the review's verdict, how the game ended, the review's summary."""
    game = replay.game
    cursor = replay.cursor
    lang = replay.context.lang
    if cursor.trail:
        outcome = cursor.position.outcome()
        return Notice(outcome.explain(lang)) if outcome else None
    verdict = replay.reviewer.verdict(cursor.node)
    if cursor.node is game.end and game.result != UNFINISHED:
        verdict = joined(verdict, Notice(explain_ending(game, lang)))
    if cursor.node in (game.root, game.end) or replay.reviewer.turns_at(cursor.node):
        verdict = joined(verdict, replay.reviewer.summary(cursor.node))
    if not verdict and not game.root.children:
        return Notice(replay.say("replay.empty"))
    return verdict


def _tab_body(replay: ReplayMode) -> list[Block]:
    """The content of the open tab."""
    cursor = replay.cursor
    node = cursor.node
    position = cursor.position
    match replay.tab:
        case "notes":
            return replay.notes.panel()
        case "games" if replay.list_editor.shows_deleted:
            return replay.list_editor.deleted_panel()
        case "games":
            return replay.game_list.panel(replay.game)
        case "openings":
            following = None if cursor.tried else next(iter(node.children), None)
            return replay.openings.panel(replay.game, position, following)
        case "file":
            return replay.files.panel(replay.game, reviewed=replay.reviewer.review is not None)
    return [
        *_clocks(replay),
        *replay.live.panel(position),
        cursor.move_list(replay.reviewer.mark_of),
        *replay.reviewer.panel(None if cursor.trail or replay.live.switches["analysis"] else node),
    ]


def _clocks(replay: ReplayMode) -> list[Block]:
    """Both players with the time that they had left here, if the game has times."""
    game = replay.game
    node = replay.cursor.node
    if all(each.clock is None for each in game.mainline()):
        return []
    clocks = clocks_at(node)
    turn = node.position.turn
    if node is game.end and ending_of(game) == "time":
        clocks[turn] = 0
    seats = [
        Seat(
            side=str(side),
            name=clipped(name_of(game, side, replay.context.lang), 80),
            active=side is turn,
            score="",
            clock=clocks.get(side),
            running=False,
        )
        for side in Side
    ]
    return [Players(kind="players", key="players", players=seats, supply="", share=0)]


def _tools(replay: ReplayMode) -> list[Block]:
    """The switches and editing buttons below every tab. Quiet, so that the tab's main button stands out."""
    say = replay.say
    forced = {"explore": True} if replay.is_running else {}
    switches = [
        button(
            say(f"replay.{name}"),
            action("switch", name=name),
            enabled=name not in forced,
            pressed=on,
            hint=say(f"replay.{name}.hint"),
        )
        for name, on in (replay.live.switches | replay.switches | forced).items()
    ]
    tools = [blocks.buttons("switches", *switches, look="quiet")]
    move_buttons = _move_buttons(replay) if replay.tab == "moves" else []
    list_buttons = replay.list_editor.buttons() if replay.tab == "games" else []
    edits = [*move_buttons, *list_buttons, *_history_buttons(replay), replay.back_button()]
    if any(edits):
        tools.append(blocks.buttons("editing", *edits, look="quiet"))
    if replay.tab == "moves":
        tools.append(replay.play_on.form())
    return [*tools, *replay.context.warming_up()]


def _move_buttons(replay: ReplayMode) -> list[Button]:
    """Play on, Delete and, in a variation, Promote."""
    cursor = replay.cursor
    say = replay.say
    can_delete = bool(cursor.node.parent and not cursor.trail)
    delete = action("delete", node=cursor.id_of(cursor.node))
    buttons = [
        replay.play_on.button(enabled=not cursor.position.outcome()),
        button(say("replay.delete"), delete, enabled=can_delete, hint=say("replay.delete.hint")),
    ]
    if not (cursor.on_main_line or cursor.trail):
        buttons.append(button(say("replay.promote"), "promote", hint=say("replay.promote.hint")))
    return buttons


def _history_buttons(replay: ReplayMode) -> list[Button]:
    """Undo and Redo, once there is anything to undo or redo."""
    done = replay.replay_state.history.done
    undone = replay.replay_state.history.undone
    say = replay.say
    trying = bool(replay.cursor.trail)
    label = say("replay.restore" if done and done[-1].kind == DELETION and not trying else "replay.undo")
    undo = button(label, "undo", enabled=bool(done or trying), shortcut="Control+Z", repeats=True)
    redo = button(
        say("replay.redo"),
        "redo",
        enabled=bool(undone and not trying),
        shortcut="Control+Shift+Z Control+Y",
        repeats=True,
    )
    return [undo, redo] if done or undone or trying else []
