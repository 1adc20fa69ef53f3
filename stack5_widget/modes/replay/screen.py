"""How a replay is shown."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...records.facts import ending_of, explain_ending, name_of, players_line
from ...records.times import clocks_at, without_times
from ...rules import Side
from ...rules.outcome import UNFINISHED
from ...text import clipped
from ..view import blocks
from ..view.blocks import action, button
from ..view.screen import Board, Notice, Screen, joined, overlaid
from ..view.snapshot import Block, Button, Players, Seat
from .editing import DELETION

if TYPE_CHECKING:
    from .mode import ReplayMode

TABS = ("moves", "notes", "games", "openings", "file")


def replay_screen(replay: ReplayMode) -> Screen:
    game, cursor, say = replay.game, replay.cursor, replay.say
    node, position = cursor.node, cursor.position
    scene = position.diagram() if cursor.tried else node.diagram()
    scene = overlaid(scene, replay.live.marks(position), replay.live.ghosts())
    facts = [game.tags.get("Event"), game.tags.get("Date"), game.result.strip(UNFINISHED)]
    tabs = (button(say(f"replay.tab.{t}"), action("tab", name=t), pressed=t == replay.tab) for t in TABS)
    comment = "" if cursor.tried else clipped(without_times(node.comment), 500)
    way, laying = replay.finder.way, None if position.outcome() else position
    about = Notice(say(f"replay.find.{way}.how")) if way else _about_the_move(replay)
    return Screen(
        players_line(game, longest=60) or say("replay.title"),
        Board(scene, studying=True, picked=replay.finder.cells)
        if way == "cells"
        else Board(scene, laying, drawing=replay.switches["draw"], studying=True),
        [
            blocks.buttons("tabs", *tabs, look="tabs"),
            *replay.loader.panel(),
            *_tab_body(replay),
            *_tools(replay),
        ],
        detail=" · ".join(clipped(fact, 80) for fact in facts if fact),
        thinking=bool(replay.context.jobs),
        notice=joined(replay.loader.notice(), joined(about, replay.editor.notice())),
        announcement=f"{replay.context.last_move(position)} {comment}".strip(),
        below=[cursor.steps(autoplay=True), *replay.reviewer.graph(node)],
    )


def _about_the_move(replay: ReplayMode) -> Notice | None:
    game, cursor, lang = replay.game, replay.cursor, replay.context.lang
    if cursor.trail:
        outcome = cursor.position.outcome()
        return Notice(outcome.explain(lang)) if outcome else None
    verdict = replay.reviewer.verdict(cursor.node)
    if cursor.node is game.end and game.result != UNFINISHED:
        verdict = joined(verdict, Notice(explain_ending(game, lang)))
    if cursor.node in (game.root, game.end) or replay.reviewer.turns_at(cursor.node):
        verdict = joined(verdict, replay.reviewer.summary())
    return verdict or (None if game.root.children else Notice(replay.say("replay.empty")))


def _tab_body(replay: ReplayMode) -> list[Block]:
    cursor = replay.cursor
    node, position = cursor.node, cursor.position
    match replay.tab:
        case "notes":
            return replay.notes.panel()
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
    game, node = replay.game, replay.cursor.node
    if all(each.clock is None for each in game.mainline()):
        return []
    clocks, turn = clocks_at(node), node.position.turn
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
    """Quiet, so that the tab's own main button stands out."""
    say = replay.say
    switches = [
        button(
            say(f"replay.{name}"), action("switch", name=name), pressed=on, hint=say(f"replay.{name}.hint")
        )
        for name, on in (replay.live.switches | replay.switches).items()
    ]
    edits = [*(_edits(replay) if replay.tab == "moves" else ()), *_history(replay), replay.back_button()]
    return [
        blocks.buttons("switches", *switches, look="quiet"),
        *[blocks.buttons("editing", *edits, look="quiet")] * any(edits),
        *replay.context.warming_up(),
    ]


def _edits(replay: ReplayMode) -> list[Button | None]:
    cursor, say = replay.cursor, replay.say
    can_delete = bool(cursor.node.parent and not cursor.trail)
    delete = action("delete", node=cursor.id_of(cursor.node))
    return [
        button(say("replay.play_on"), "play_on", enabled=not cursor.position.outcome()),
        button(say("replay.delete"), delete, enabled=can_delete, hint=say("replay.delete.hint")),
        None
        if cursor.on_main_line or cursor.trail
        else button(say("replay.promote"), "promote", hint=say("replay.promote.hint")),
    ]


def _history(replay: ReplayMode) -> list[Button]:
    done, undone, say = replay.replay_state.history.done, replay.replay_state.history.undone, replay.say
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
