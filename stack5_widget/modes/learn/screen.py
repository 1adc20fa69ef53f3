"""How a task is shown."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...picture import Scene
from ...picture.scene import spot_name
from ...text import clipped
from ..view import blocks
from ..view.blocks import action, button
from ..view.screen import Board, Notice, Screen, joined, tiles_of
from ..view.snapshot import Action, Block, Dot
from .pages import starry, stars_of

if TYPE_CHECKING:
    from .mode import LearnMode


def course_screen(mode: LearnMode) -> Screen:
    """A task among others in a fixed order."""
    say, (chapter, current) = mode.say, mode.place
    title, tasks = mode.chapters[chapter]
    solved = list(map(mode.learner.is_solved, tasks))
    dots = [
        Dot(
            label=say("learn.task.solved" if done else "learn.task", number=number + 1),
            action=action("task", chapter=chapter, task=number),
            done=done,
            current=number == current,
        )
        for number, done in enumerate(solved)
    ]
    panel = [*task_buttons(mode), *([blocks.dots(dots)] if len(dots) > 1 else [])]
    if (total := len(mode.places)) > 1:
        label = [clipped(mode.progress.name, 24), say("learn.progress", done=mode.done, total=total)]
        panel.append(blocks.meter(": ".join(filter(None, label)), mode.done / total))
    praise = ""
    if mode.trial.solved and len(tasks) > 1 and all(solved):
        count = stars_of(mode)[chapter]
        praise = f"{starry(count)} {say(f'learn.stars.{count}')}"
    return task_screen(mode, title, [*panel, own_buttons(mode)], notice_of(mode, praise))


def task_screen(mode: LearnMode, title: str, panel: list[Block], notice: Notice | None) -> Screen:
    trial, board = mode.trial, _board(mode)
    laid = mode.context.last_move(trial.position) if mode.feedback else ""
    if mode.shows_refutation:
        laid = mode.context.last_move(
            trial.position.play(*(tile[:2] for tile in board.scene.tiles[trial.position.ply :]))
        )
    return Screen(
        title,
        board,
        panel + mode.context.warming_up(),
        detail=trial.prompt,
        side=mode.task.position.turn if trial.kind == "lay" else None,
        thinking=mode.waiting,
        notice=joined(mode.learner.question(), notice),
        announcement=" ".join(filter(None, [laid, trial.prompt, *_in_words(mode, board.scene)])),
        spoken=notice.text
        if trial.solved and notice
        else f"{notice.text if notice else ''} {trial.prompt}".strip(),
    )


def notice_of(mode: LearnMode, praise: str) -> Notice | None:
    say, feedback = mode.say, mode.feedback
    if not feedback:
        return Notice(mode.hint) if mode.hint else None
    if not feedback.correct:
        again = [button(say("learn.again"), "dismiss", primary=True)] if mode.shows_refutation else []
        return Notice(feedback.text, "bad", again)
    if not mode.trial.solved:
        return Notice(feedback.text, "good")
    goes_on = len(mode.places) > 1 or mode.assignment
    onward = [button(say("learn.next"), _onward(mode), primary=True)] if goes_on else []
    return Notice(f"{feedback.text}\n{praise}".strip(), "good", onward)


def task_buttons(mode: LearnMode) -> list[Block]:
    say, trial, (chapter, current) = mode.say, mode.trial, mode.place
    panel = []
    if trial.kind == "judge" and not trial.solved:
        verdicts = (
            button(say(f"learn.judge.{v}"), action("judge", allowed=v), primary=True) for v in (True, False)
        )
        panel.append(blocks.buttons("answer", *verdicts))
    if trial.kind == "pick" and not trial.solved:
        check = button(say("learn.check"), "check", primary=True, enabled=bool(mode.picked))
        panel.append(blocks.buttons("answer", check))
    helps = blocks.buttons(
        "help",
        button(say("play.hint"), "hint", enabled=not trial.solved),
        button(say("learn.restart"), action("task", chapter=chapter, task=current)),
        button(say("learn.skip"), _onward(mode), enabled=not trial.solved) if len(mode.places) > 1 else None,
    )
    return [*panel, helps]


def own_buttons(mode: LearnMode) -> Block:
    """The ways to the other pages."""
    hand_in = button(mode.say("learn.hand_in"), action("page", name="hand_in")) if mode.assignment else None
    overview = button(mode.say("learn.overview"), "list", pressed=False)
    return blocks.buttons("overview", overview, hand_in, look="plain" if hand_in else "quiet")


def _board(mode: LearnMode) -> Board:
    trial, frames = mode.trial, list(mode.feedback.frames if mode.feedback else ())
    scene = frames[-1] if mode.shows_refutation and not mode.waiting else trial.scene
    open_board = trial.kind == "lay" and not (trial.solved or mode.waiting)
    return Board(
        scene,
        trial.position if open_board else None,
        picked=() if trial.solved else sorted(mode.picked),
        frames=frames[:-1],
        showing=mode.showing,
        pickup=action("dismiss") if mode.shows_refutation else None,
        held=tiles_of(trial.position, [mode.tried]) if mode.waiting and mode.tried else (),
    )


def _in_words(mode: LearnMode, scene: Scene) -> list[str]:
    """The task's words point at the board and name no cell. A screen reader's user needs the names."""
    by_colour: dict[str, list[str]] = {}
    for cell, colour in scene.marks:
        by_colour.setdefault(colour, []).append(spot_name(cell))
    return [
        *(mode.say(f"learn.marked.{colour}", cells=", ".join(cells)) for colour, cells in by_colour.items()),
        *(mode.say("learn.ghost", cross=spot_name(g.cross), ring=spot_name(g.ring)) for g in scene.ghosts),
    ]


def _onward(mode: LearnMode) -> Action:
    return action("next", leaving=mode.places.index(mode.place))
