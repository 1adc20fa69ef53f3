"""What a learner sees: a task, and between tasks the overview, handing in, and the end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...teaching import lessons
from ...teaching.courses.proved_exercise import ProvedExercise
from ...teaching.progress import codes
from ...teaching.progress.practice import MOST_STARS, stars
from ...teaching.progress.signers import SIGN_LENGTH
from ...teaching.tasks.words import sentences
from ...text import clipped
from ..view import blocks
from ..view.blocks import action, button
from ..view.screen import Board, Notice, Screen, in_words, joined, tiles_of
from ..view.snapshot import Action, Block, Dot

if TYPE_CHECKING:
    from .mode import LearnMode


def course_screen(mode: LearnMode) -> Screen:
    """The screen of a task among others in a fixed order, with a dot for each of its chapter."""
    say = mode.say
    chapter, current = mode.place
    title, tasks = mode.chapters[chapter]
    solved = list(map(mode.is_solved, tasks))
    dots = [
        Dot(
            label=say("learn.task.solved" if done else "learn.task", number=number + 1),
            action=action("task", chapter=chapter, task=number),
            done=done,
            current=number == current,
        )
        for number, done in enumerate(solved)
    ]
    panel = task_buttons(mode)
    if len(dots) > 1:
        panel.append(blocks.dots(dots))
    total = len(mode.places)
    if total > 1:
        label = with_name(mode, say("learn.progress", done=mode.done, total=total))
        panel.append(blocks.meter(label, mode.done / total))
    if isinstance(mode.task, ProvedExercise):
        panel.append(blocks.text("evidence", mode.task.rule_of_thumb.evidence(mode.context.lang), "muted"))
    praise = ""
    if mode.trial.solved and len(tasks) > 1 and all(solved):
        count = _stars_of(mode)[chapter]
        praise = f"{_star_signs(count)} {say(f'learn.stars.{count}')}"
    return task_screen(mode, title, [*panel, page_buttons(mode)], notice_of(mode, praise))


def task_screen(mode: LearnMode, title: str, panel: list[Block], notice: Notice | None) -> Screen:
    """The screen of any task: its board and prompt, beside the given panel."""
    trial = mode.trial
    board = _board(mode)
    last_move = mode.context.last_move(mode.position) if mode.feedback else ""
    told = notice.text if notice else ""
    return Screen(
        title,
        board,
        panel + mode.context.warming_up(),
        detail=trial.prompt,
        side=mode.task.position.turn if trial.kind == "lay" else None,
        thinking=mode.waiting,
        notice=joined(mode.learner.question(), notice),
        announcement=sentences(last_move, trial.prompt, *in_words(board.scene, mode.context.lang)),
        spoken=told if trial.solved and notice else f"{told} {trial.prompt}".strip(),
    )


def with_name(mode: LearnMode, text: str) -> str:
    """The text after the learner's name, if there is one."""
    name = clipped(mode.progress.name, 24)
    return f"{name}: {text}" if name else text


def notice_of(mode: LearnMode, praise: str) -> Notice | None:
    """What the last try was told, or else the last hint. `praise` is added once the task is solved."""
    say = mode.say
    feedback = mode.feedback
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
    """The buttons that answer a task, and those for a hint, a restart and skipping it."""
    say = mode.say
    trial = mode.trial
    chapter, current = mode.place
    panel = []
    if trial.kind == "judge" and not trial.solved:
        verdicts = (
            button(say(f"learn.judge.{v}"), action("judge", allowed=v), primary=True) for v in (True, False)
        )
        panel.append(blocks.buttons("answer", *verdicts))
    if trial.kind == "pick" and not trial.solved:
        check = button(say("learn.check"), "check", primary=True, enabled=bool(mode.picked))
        panel.append(blocks.buttons("answer", check))
    hint = action("hint", loading=True) if mode.context.warming_up() else action("hint")
    helps = blocks.buttons(
        "help",
        button(say("play.hint"), hint, enabled=not trial.solved),
        button(say("learn.restart"), action("task", chapter=chapter, task=current)),
        button(say("learn.skip"), _onward(mode), enabled=not trial.solved) if len(mode.places) > 1 else None,
    )
    return [*panel, helps]


def page_buttons(mode: LearnMode) -> Block:
    """The buttons that lead to the overview and to handing in."""
    hand_in = button(mode.say("learn.hand_in"), action("page", name="hand_in")) if mode.assignment else None
    overview = button(mode.say("learn.overview"), "list", pressed=False)
    return blocks.buttons("overview", overview, hand_in, look="plain" if hand_in else "quiet")


def _board(mode: LearnMode) -> Board:
    """The task's board, with the frames that answer the last try."""
    trial = mode.trial
    frames = list(mode.feedback.frames) if mode.feedback else []
    open_board = trial.kind == "lay" and not (trial.solved or mode.waiting)
    return Board(
        mode.scene,
        trial.position if open_board else None,
        picked=() if trial.solved else sorted(mode.picked),
        frames=frames[:-1],
        showing=mode.feedback_count,
        pickup=action("dismiss") if mode.shows_refutation else None,
        held=tiles_of(trial.position, [mode.tried]) if mode.waiting and mode.tried else (),
    )


def _onward(mode: LearnMode) -> Action:
    return action("next", leaving=mode.places.index(mode.place), hints=mode.trial.hints_used)


def _stars_of(mode: LearnMode) -> list[int]:
    return stars(mode.progress, (chapter.tasks for chapter in mode.chapters), mode.assignment)


def _star_signs(count: int) -> str:
    return "★" * count + "☆" * (MOST_STARS - count)


def overview_screen(mode: LearnMode) -> Screen:
    """The list of chapters, with ways to hand in, save and load the progress."""
    say = mode.say
    panel = [
        *_chapter_list(mode),
        blocks.buttons(
            "overview",
            button(say("learn.overview"), "list", pressed=True),
            button(say("learn.hand_in"), action("page", name="hand_in")),
        ),
        blocks.buttons("save", button(say("learn.save"), action("export", format="json")), look="quiet"),
        blocks.upload(say("learn.load")),
    ]
    return _screen(mode, say("learn.overview"), mode.assignment.title if mode.assignment else "", panel)


def end_screen(mode: LearnMode) -> Screen:
    """The screen for when all is solved. The course leads on to a game, and an assignment to handing in."""
    say = mode.say
    earned = _stars_of(mode)
    title = say("learn.all_done")
    detail = [say("learn.end.stars", stars=sum(earned), most=MOST_STARS * len(earned))]
    onward = None
    if mode.assignment:
        detail.append(say("learn.end.hand_in"))
    elif _is_whole_course(mode, "strategy"):
        title = say("learn.end.course")
        detail.append(say("strategy.end"))
    elif _is_whole_course(mode, "rules"):
        title = say("learn.end.course")
        detail.append(say("learn.end.ready"))
        onward = button(say("learn.end.play"), "first_game", primary=True)
    hand_in = button(say("learn.hand_in"), action("page", name="hand_in"), primary=bool(mode.assignment))
    panel = [blocks.buttons("end", onward, hand_in), *_chapter_list(mode)]
    screen = _screen(mode, title, sentences(*detail), panel)
    screen.ending = "won"
    return screen


def _is_whole_course(mode: LearnMode, course: str) -> bool:
    shown = [tuple(chapter.tasks) for chapter in mode.chapters]
    return shown == [lesson.exercises for lesson in lessons(course)]


def hand_in_screen(mode: LearnMode) -> Screen:
    """The learner's work as a file and as a code, after a form that asks for a name if need be."""
    say = mode.say
    name = clipped(mode.progress.name, 60)
    back = button(say("play.back"), action("page", name="task"))
    if not name or mode.page == "sign":
        field = [blocks.field("name", say("home.name"), "")]
        form = mode.context.drafts.form("sign", field, action("sign"), say("home.ok"), back)
        return _screen(mode, say("learn.hand_in"), say("learn.hand_in.name"), [form])
    as_file = button(say("learn.hand_in.file"), action("export", format="hand-in"), primary=True)
    panel = [blocks.buttons("file", as_file)]
    code = mode.progress.to_code(mode.assignment)
    if len(code) <= codes.LONGEST_CODE:
        label = say("learn.hand_in.code")
        panel += [blocks.text("code", label), blocks.copy(label, code)]
    else:
        panel.append(blocks.text("code", say("learn.hand_in.long"), "muted"))
    sign = mode.progress.id[:SIGN_LENGTH]
    panel.append(blocks.text("sign", say("learn.hand_in.sign", sign=sign), "muted"))
    rename = button(say("home.rename"), action("page", name="sign")) if mode.signed_here else None
    panel.append(blocks.buttons("back", back, rename, look="quiet"))
    what = mode.assignment.title if mode.assignment else say("learn.hand_in.all")
    return _screen(mode, say("learn.hand_in"), f"{name}: {what}\n{say('learn.hand_in.how')}", panel)


def _screen(mode: LearnMode, title: str, detail: str, panel: list[Block]) -> Screen:
    """A screen between tasks, with a meter of the progress below its panel."""
    total = len(mode.places)
    if total > 1:
        panel.append(blocks.meter(mode.say("learn.progress", done=mode.done, total=total), mode.done / total))
    said = f"{title} {detail}"
    board = Board(mode.trial.position.diagram())
    notice = mode.learner.question()
    return Screen(title, board, panel, detail=detail, notice=notice, announcement=said, spoken=said)


def _chapter_list(mode: LearnMode) -> list[Block]:
    """A row for each chapter that has a title, with its stars or else how much of it is solved."""
    rows = []
    earned = _stars_of(mode)
    for number, (title, tasks) in enumerate(mode.chapters):
        if not title:
            continue
        if earned[number]:
            standing = _star_signs(earned[number])
        else:
            standing = f"{sum(map(mode.is_solved, tasks))}/{len(tasks)}"
        here = number == mode.place[0] and mode.page != "end"
        rows.append(blocks.row(("", title, standing), action("chapter", number=number), current=here))
    return [blocks.rows("chapters", mode.say("learn.overview"), rows, grow=len(rows) > 6)] if rows else []
