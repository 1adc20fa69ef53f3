"""What a learner sees between tasks: the overview, handing in, and the end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...teaching import lessons
from ...teaching.progress import codes
from ...teaching.progress.goes import MOST_STARS, stars
from ...text import clipped
from ..view import blocks
from ..view.blocks import action, button
from ..view.screen import Board, Screen
from ..view.snapshot import Block

if TYPE_CHECKING:
    from .mode import LearnMode


def stars_of(mode: LearnMode) -> list[int]:
    return stars(mode.progress, (chapter.tasks for chapter in mode.chapters))


def starry(count: int) -> str:
    return "★" * count + "☆" * (MOST_STARS - count)


def overview_screen(mode: LearnMode) -> Screen:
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
    say = mode.say
    is_course = not mode.assignment and [tuple(each.tasks) for each in mode.chapters] == [
        each.exercises for each in lessons()
    ]
    if is_course:
        title, onward = say("learn.end.course"), button(say("learn.end.play"), "first_game", primary=True)
    else:
        title, onward = say("learn.all_done"), None
    hand_in = button(say("learn.hand_in"), action("page", name="hand_in"), primary=bool(mode.assignment))
    earned = stars_of(mode)
    detail = [
        say("learn.end.stars", stars=sum(earned), most=MOST_STARS * len(earned)),
        say("learn.end.ready") * is_course,
        say("learn.end.hand_in") * bool(mode.assignment),
    ]
    panel = [blocks.buttons("end", onward, hand_in), *_chapter_list(mode)]
    screen = _screen(mode, title, " ".join(filter(None, detail)), panel)
    screen.ending = "won"
    return screen


def hand_in_screen(mode: LearnMode) -> Screen:
    say, name = mode.say, clipped(mode.progress.name, 60)
    back = button(say("play.back"), action("page", name="task"))
    if not name or mode.page == "sign":
        field = [blocks.field("name", say("home.name"), "")]
        form = mode.context.drafts.form("sign", field, action("sign"), say("home.ok"), back)
        return _screen(mode, say("learn.hand_in"), say("learn.hand_in.name"), [form])
    code = mode.progress.to_code(mode.assignment)
    as_code = [blocks.text("code", say("learn.hand_in.code")), blocks.copy(say("learn.hand_in.code"), code)]
    rename = button(say("home.rename"), action("page", name="sign")) if mode.signed_here else None
    panel = [
        blocks.buttons(
            "file", button(say("learn.hand_in.file"), action("export", format="hand-in"), primary=True)
        ),
        *(
            as_code
            if len(code) <= codes.LONGEST
            else [blocks.text("code", say("learn.hand_in.long"), "muted")]
        ),
        blocks.buttons("back", back, rename, look="quiet"),
    ]
    what = mode.assignment.title if mode.assignment else say("learn.hand_in.all")
    return _screen(mode, say("learn.hand_in"), f"{name}: {what}\n{say('learn.hand_in.how')}", panel)


def _screen(mode: LearnMode, title: str, detail: str, panel: list[Block]) -> Screen:
    if (total := len(mode.places)) > 1:
        panel.append(blocks.meter(mode.say("learn.progress", done=mode.done, total=total), mode.done / total))
    said = f"{title} {detail}"
    board, notice = Board(mode.trial.position.diagram()), mode.learner.question()
    return Screen(title, board, panel, detail=detail, notice=notice, announcement=said, spoken=said)


def _chapter_list(mode: LearnMode) -> list[Block]:
    rows = []
    for number, ((title, tasks), earned) in enumerate(zip(mode.chapters, stars_of(mode), strict=True)):
        tally = starry(earned) if earned else f"{sum(map(mode.learner.is_solved, tasks))}/{len(tasks)}"
        here = number == mode.place[0] and mode.page != "end"
        rows += [blocks.row(("", title, tally), action("chapter", number=number), current=here)] * bool(title)
    return [blocks.rows("chapters", mode.say("learn.overview"), rows, grow=len(rows) > 6)] if rows else []
