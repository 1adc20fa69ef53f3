"""How the gradebook is shown."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING, Any

from ...classroom.insight import heat_map, wrong_answers
from ...classroom.tallies import label_of, table
from ...picture import Scene
from ...text import clipped
from ..view import blocks
from ..view.blocks import action, button
from ..view.screen import Board, Screen
from ..view.snapshot import Block, Shaded, TableCell

if TYPE_CHECKING:
    from .grading import GradebookMode

GROUPS = ("learner", "task", "rule", "week")
VIEWS = (*GROUPS, "heat", "wrong", "names")
COLUMNS = (*GROUPS, "set", "begun", "solved", "wrong", "hints", "first_try", "handed_in", "last_seen")
_MOST_ANSWERS = 12
_MOST_NOTES = 40


def grading_screen(mode: GradebookMode) -> Screen:
    """The gradebook's screen: the choice of scope and view, that view, and ways to hand work in."""
    say = mode.say
    gradebook = mode.gradebook
    scene = mode.game.position.diagram()
    choices = [
        blocks.field("scope", say("class.assignment"), mode.scope, mode.scopes),
        blocks.field("view", say("class.view"), mode.view, {v: say(f"class.view.{v}") for v in VIEWS}),
    ]
    if mode.view == "names":
        shown = _names_view(mode)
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
    body = shown if mode.view == "wrong" else [*_notes(mode), *shown, *intake]  # no names on the projector
    panel = [mode.tabs(), blocks.form("choices", choices, action("set")), *body]
    detail = ""
    if gradebook.learners:
        detail = say("class.handed_in", done=len(gradebook.last_seen), total=len(gradebook.learners))
    return Screen(say("class.tab.gradebook"), Board(scene), panel, detail=detail, announcement=detail)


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
    cells = [[_written(value) for value in row] for row in rows]
    return [
        blocks.table("figures", mode.say(f"class.view.{mode.view}"), head, cells, [0]),
        blocks.buttons("save", button(mode.say("class.save"), action("export", format="csv")), look="quiet"),
    ]


def _written(value: object) -> str:
    """A figure as the board shows it."""
    match value:
        case bool():
            return "✓" if value else "–"
        case float():
            return f"{value:.0%}"
        case datetime():
            return f"{value.astimezone():%Y-%m-%d}"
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


def _notes(mode: GradebookMode) -> list[Block]:
    """What needs a look: files that could not be read, and names in doubt, with buttons to settle them."""
    say = mode.say
    gradebook = mode.gradebook
    rows: list[list[TableCell]] = []
    unread = mode.class_store.fact("unread")
    if unread:
        rows.append(["\n".join(map(str, unread[-_MOST_NOTES:])), [button(say("home.ok"), "noted")]])
    for note in gradebook.notes[:_MOST_NOTES]:
        typed = str(note.message.fields.get("name"))
        likely = gradebook.unknown_names.get(typed, ())
        answers = [button(say("class.alias", name=n), action("alias", typed=typed, meant=n)) for n in likely]
        if typed in gradebook.unknown_names and not likely:
            answers.append(button(say("class.alias.choose"), action("set", name="view", value="names")))
        rows.append([note.explain(mode.context.lang), answers])
    return [blocks.table("notes", say("class.notes"), [], rows, [0])] if rows else []


def _names_view(mode: GradebookMode) -> list[Block]:
    """The class list, who each other name means, and each learner's hand-ins."""
    say = mode.say
    gradebook = mode.gradebook
    class_store = mode.class_store
    meant = {"": say("class.alias.nobody")} | {name: name for name in gradebook.roster}
    aliases = dict.fromkeys(gradebook.unknown_names, "") | class_store.fact("aliases")
    fields = [
        blocks.field("roster", say("class.roster.how"), class_store.fact("roster"), area=True),
        *(
            blocks.field(f"alias {typed}", say("class.alias.of", name=typed), str(name), meant)
            for typed, name in sorted(aliases.items())
        ),
    ]
    rows: list[list[TableCell]] = []
    for name in gradebook.learners:
        files = gradebook.sources.get(name)
        if files:
            remove = button(say("class.remove"), action("delete", learner=name))
            rows.append([name, say("class.hand_ins", count=len(files)), [remove]])
    return [
        blocks.form("names", fields, action("set")),
        blocks.table("hand-ins", say("class.view.names"), [], rows, [0]),
    ]
