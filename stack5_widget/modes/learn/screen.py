"""How a task is shown."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...text import clipped
from ..view import blocks
from ..view.blocks import action, button
from ..view.screen import Board, Notice, Screen, joined, tiles_of
from ..view.snapshot import Action, Block, Dot

if TYPE_CHECKING:
    from .mode import LearnMode


def learn_screen(mode: LearnMode) -> Screen:
    trial, learner = mode.trial, mode.learner
    solved = {task.id for task in map(mode.task_at, mode.places) if learner.is_solved(task)}
    done, total = sum(mode.task_at(place).id in solved for place in mode.places), len(mode.places)
    panel = _chapter_list(mode, solved) if mode.listing else _task_controls(mode, solved)
    if total > 1:
        label = [clipped(learner.progress.name, 24), mode.say("learn.progress", done=done, total=total)]
        panel.append(blocks.meter(": ".join(filter(None, label)), done / total))
    if len(mode.chapters) > 1 or not learner.file or learner.file.problem or mode.listing:
        panel.append(
            blocks.buttons(
                "overview", button(mode.say("learn.overview"), "list", pressed=mode.listing), look="quiet"
            )
        )
    laid = mode.context.last_move(trial.position) if mode.feedback else ""
    return Screen(
        mode.chapters[mode.place[0]].title,
        _board(mode),
        panel + mode.context.warming_up(),
        detail=trial.prompt,
        side=mode.task.position.turn if trial.kind == "lay" else None,
        thinking=mode.waiting,
        notice=joined(learner.question(), _notice(mode, solved, all_done=done == total)),
        announcement=f"{laid} {trial.prompt}".strip(),
    )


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


def _notice(mode: LearnMode, solved: set[str], all_done: bool) -> Notice | None:
    say, feedback = mode.say, mode.feedback
    if not feedback:
        return Notice(mode.hint) if mode.hint else None
    if not feedback.correct:
        again = [button(say("learn.again"), "dismiss", primary=True)] if mode.shows_refutation else []
        return Notice(feedback.text, "bad", again)
    if not mode.trial.solved:
        return Notice(feedback.text, "good")
    tasks = mode.chapters[mode.place[0]].tasks
    praise = ""
    if all_done and len(mode.places) > 1:
        praise = say("learn.all_done")
    elif len(tasks) > 1 and all(task.id in solved for task in tasks):
        praise = say("learn.chapter_done")
    finished = all_done and mode.place == mode.places[-1]
    onward = [] if finished else [button(say("learn.next"), _onward(mode), primary=True)]
    return Notice(f"{feedback.text}\n{praise}".strip(), "good", onward)


def _onward(mode: LearnMode) -> Action:
    return action("next", leaving=mode.places.index(mode.place))


def _task_controls(mode: LearnMode, solved: set[str]) -> list[Block]:
    say, trial, (chapter, current) = mode.say, mode.trial, mode.place
    panel = []
    if trial.kind == "judge" and not trial.solved:
        verdicts = (
            button(say(f"learn.judge.{v}"), action("judge", allowed=v), primary=True) for v in (True, False)
        )
        panel.append(blocks.buttons("answer", *verdicts))
    if trial.kind == "pick" and not trial.solved:
        panel.append(
            blocks.buttons(
                "answer", button(say("learn.check"), "check", primary=True, enabled=bool(mode.picked))
            )
        )
    helps = blocks.buttons(
        "help",
        button(say("play.hint"), "hint", enabled=not trial.solved),
        button(say("learn.restart"), action("task", chapter=chapter, task=current)),
        button(say("learn.skip"), _onward(mode), enabled=not trial.solved) if len(mode.places) > 1 else None,
    )
    dots = [
        Dot(
            label=say("learn.task.solved" if task.id in solved else "learn.task", number=number + 1),
            action=action("task", chapter=chapter, task=number),
            done=task.id in solved,
            current=number == current,
        )
        for number, task in enumerate(mode.chapters[chapter].tasks)
    ]
    return [*panel, helps, *([blocks.dots(dots)] if len(dots) > 1 else [])]


def _chapter_list(mode: LearnMode, solved: set[str]) -> list[Block]:
    rows = []
    for number, (title, tasks) in enumerate(mode.chapters):
        done = sum(task.id in solved for task in tasks)
        cells = "", title, "✓" if done == len(tasks) else f"{done}/{len(tasks)}"
        rows.append(blocks.row(cells, action("chapter", number=number), current=number == mode.place[0]))
    return [
        blocks.rows("chapters", mode.say("learn.overview"), rows),
        blocks.buttons("save", button(mode.say("learn.save"), action("export", format="json")), look="quiet"),
        blocks.upload(mode.say("learn.load")),
    ]
