"""How the gradebook is shown."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING, Any

from ...classroom.insight import heat_map, wrong_answers
from ...classroom.tallies import label_of, table
from ...picture import Scene
from ...text import clipped
from ...text.formats import date_text
from ..view import blocks
from ..view.blocks import action, button
from ..view.screen import Board, Screen
from ..view.snapshot import Block, Shaded, TableCell
from .hand_ins_screen import hand_ins_view, notes_view

if TYPE_CHECKING:
    from .grading import GradebookMode

GROUPS = ("learner", "task", "topic", "rule", "week")
VIEWS = (*GROUPS, "heat", "wrong", "names", "roster")
COLUMNS = (*GROUPS, "set", "begun", "solved", "wrong", "hints", "first_try", "handed_in", "last_seen")
_MOST_ANSWERS = 12


def grading_screen(mode: GradebookMode) -> Screen:
    """The gradebook's screen: the choice of scope and view, that view, and ways to hand work in."""
    say = mode.say
    scene = mode.game.position.diagram()
    if mode.is_loading:
        return Screen(
            say("class.tab.gradebook"),
            Board(scene),
            [mode.tabs()],
            detail=say("class.reading"),
            thinking=True,
        )
    gradebook = mode.gradebook
    choices = [
        blocks.field("scope", say("class.assignment"), mode.scope, mode.scopes),
        blocks.field("view", say("class.view"), mode.view, {v: say(f"class.view.{v}") for v in VIEWS}),
    ]
    if mode.view == "names":
        shown = hand_ins_view(mode)
    elif mode.view == "roster":
        shown = mode.roster_form.blocks()
    elif not gradebook.learners:
        shown = [blocks.text("empty", say("class.empty"))]
    elif mode.view == "wrong":
        shown, scene = _wrong_answers_view(mode, scene)
    elif mode.view == "heat":
        shown = _heat_view(mode)
    else:
        shown = _figures_view(mode)
    paste = [blocks.field("text", say("class.codes"), "", area=True)]
    intake = [
        blocks.upload(say("class.drop"), many=True),
        mode.context.drafts.form("codes", paste, action("paste"), say("class.codes.take")),
    ]
    body = shown  # the wrong answers go on a projector, so no names stand beside them
    is_moving = mode.view == "names" and mode.sorting.moving
    if mode.view not in ("wrong", "roster") and not is_moving:
        body = [*notes_view(mode), *shown, *intake]
    panel = [mode.tabs(), blocks.form("choices", choices, action("set")), *body]
    detail = ""
    if gradebook.learners:
        detail = say("class.handed_in", done=len(gradebook.last_seen), total=len(gradebook.learners))
    return Screen(
        say("class.tab.gradebook"),
        Board(scene),
        panel,
        detail=detail,
        thinking=mode.is_reading,
        announcement=detail,
    )


def figures(mode: GradebookMode) -> tuple[list[str], list[list[Any]]]:
    """The frame's table, with headings and groups in the board's language."""
    gradebook = mode.gradebook
    by = mode.view if mode.view in GROUPS else GROUPS[0]
    head, rows = table(gradebook, [by])
    head = [name for name in head if name in COLUMNS]
    rows = [[label_of(gradebook, by, group, mode.context.lang), *rest][: len(head)] for group, *rest in rows]
    return [mode.say(f"class.column.{name}") for name in head], rows


def _figures_view(mode: GradebookMode) -> list[Block]:
    head, rows = figures(mode)
    cells = [[_written(value, mode.context.lang) for value in row] for row in rows]
    return [
        blocks.table("figures", mode.say(f"class.view.{mode.view}"), head, cells, [0]),
        blocks.buttons("save", button(mode.say("class.save"), action("export", format="csv")), look="quiet"),
    ]


def _written(value: object, lang: str) -> str:
    """A figure as the board shows it."""
    match value:
        case bool():
            return "✓" if value else "–"
        case float():
            return f"{value:.0%}"
        case datetime():
            return date_text(value.astimezone().date(), lang)
    return "" if value is None else str(value)


def _heat_view(mode: GradebookMode) -> list[Block]:
    """The heat map. Its columns have numbers, which the legend explains."""
    columns, names, cells, legend = heat_map(mode.gradebook, None, mode.context.lang)
    numbered = [each if each.startswith(f"{n}. ") else f"{n}. {each}" for n, each in enumerate(columns, 1)]
    head = ["", *map(str, range(1, len(columns) + 1))]
    rows: list[list[TableCell]] = []
    for name, row in zip(names, cells, strict=True):
        hinted = zip(row, numbered, strict=True)
        shaded = [Shaded(text=text, heat=heat, hint=hint) for (text, heat), hint in hinted]
        rows.append([name, *shaded])
    return [
        blocks.table("heat", mode.say("class.heat.title"), head, rows, [0]),
        blocks.text("legend", "\n".join([legend, *numbered]), "muted"),
    ]


def _wrong_answers_view(mode: GradebookMode, empty: Scene) -> tuple[list[Block], Scene]:
    """The list of the commonest wrong answers, and the board that shows the chosen one."""
    say = mode.say
    answers = wrong_answers(mode.gradebook, _MOST_ANSWERS, mode.context.lang)
    if not answers:
        return [blocks.text("empty", say("class.wrong.none"))], empty
    at = mode.answer if mode.answer in range(len(answers)) else 0
    rows = [
        blocks.row((clipped(said, 30), task, ""), action("answer", number=n), current=n == at)
        for n, (task, said, _) in enumerate(answers)
    ]
    return [
        blocks.rows("answers", say("class.wrong.title"), rows, grow=False),
        blocks.text("question", answers[at].task),
        blocks.text("legend", say("class.wrong.legend"), "muted"),
    ], answers[at].scene
