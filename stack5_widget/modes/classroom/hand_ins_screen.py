"""How the gradebook shows what is in doubt, and the single hand-ins."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from ...classroom.matching import Filed
from ...classroom.name_index import numbered
from ...teaching.progress.signers import spelling
from ...text import clipped
from ..view import blocks
from ..view.blocks import action, button
from ..view.snapshot import Block, TableCell

if TYPE_CHECKING:
    from .grading import GradebookMode

_MOST_NOTES = 40
_MOST_ALIASES = 60  # each lists all rows


def notes_view(mode: GradebookMode) -> list[Block]:
    """What needs a look: files that could not be read, and work in doubt, with buttons to settle it."""
    say = mode.say
    gradebook = mode.gradebook
    rows: list[list[TableCell]] = []
    unread = mode.class_store.fact("unread")
    if unread:
        answers = [button(say("home.ok"), "noted")]
        if not gradebook.matching.roster:  # it may have been meant as that
            answers.append(button(say("class.view.roster"), action("set", name="view", value="roster")))
        rows.append(["\n".join(map(str, unread[-_MOST_NOTES:])), answers])
    for note in gradebook.notes[:_MOST_NOTES]:
        typed = str(note.message.fields.get("name"))
        likely = gradebook.matching.doubts.get(typed, ())
        answers = [button(say("class.alias", name=n), action("alias", typed=typed, meant=n)) for n in likely]
        is_about_work = typed in gradebook.matching.doubts or "names" in note.message.fields
        if is_about_work and not likely and mode.view != "names":
            answers.append(button(say("class.view.names"), action("set", name="view", value="names")))
        rows.append([note.explain(mode.context.lang), answers])
    return [blocks.table("notes", say("class.notes"), [], rows, [0])] if rows else []


def hand_ins_view(mode: GradebookMode) -> list[Block]:
    """Each hand-in within the scope and who the names mean, or the form that moves one."""
    moving = mode.sorting.moving
    if moving:
        return _move_form(mode, moving)
    say = mode.say
    gradebook = mode.gradebook
    places = {learner: number for number, learner in enumerate(gradebook.learners)}
    each_once = {filed.id: filed for filed in gradebook.counted}
    rows: list[list[TableCell]] = []
    for filed in sorted(each_once.values(), key=lambda filed: places[filed.learner]):
        move = button(say("class.move"), action("moving", id=filed.id))
        remove = button(say("class.remove"), action("delete", id=filed.id))
        rows.append([filed.learner, _about(mode, filed), [move, remove]])
    listed = blocks.table("hand-ins", say("class.view.names"), [], rows, [0, 1])
    return [
        listed if rows else blocks.text("empty", say("class.empty")),
        *_aliases_form(mode),
        *mode.asides(lambda aside: clipped(" ".join(map(str, aside.facts["unread"])), 120), "notes"),
    ]


def _about(mode: GradebookMode, filed: Filed) -> str:
    """What a hand-in is for, and how it is signed where its row does not say that."""
    about = mode.sorting.describe(filed)
    signed = filed.signer.label if filed.name == filed.signer.name else filed.name
    if spelling(signed) == spelling(filed.learner):
        return about
    return f"{about}, {mode.say('class.hand_in.signed', name=signed)}"


def _aliases_form(mode: GradebookMode) -> list[Block]:
    """A choice of row for each name that is in doubt or has been mended. With no class list, for all."""
    matching = mode.gradebook.matching
    meant: dict[str, str] = {}
    for filed in matching.filed:
        if filed.is_moved:
            continue
        if filed.alias:
            meant[filed.signer.label] = filed.learner
        elif filed.learner in matching.doubts or not matching.roster:
            meant.setdefault(filed.learner, "")
    rows = _rows_to_choose(mode)
    fields = [
        blocks.field(f"alias {label}", mode.say("class.alias.of", name=label), row, rows)
        for label, row in islice(sorted(meant.items()), _MOST_ALIASES)
    ]
    return [blocks.form("names", fields, action("set"))] if fields else []


def _move_form(mode: GradebookMode, filed: Filed) -> list[Block]:
    say = mode.say
    sorting = mode.sorting
    gradebook = mode.gradebook
    fields = [
        blocks.field("move to", say("class.move.to"), sorting.row, _rows_to_choose(mode)),
        blocks.field("move name", say("class.move.name"), sorting.typed_name),
    ]
    known = gradebook.known_assignments
    weeks = dict(zip((each.stamp for each in known), numbered(each.title for each in known), strict=True))
    week = []
    if weeks and not filed.hand_in.progress._head.assignment:
        options = {"": say("class.move.week.any")} | weeks
        week.append(
            blocks.field("move week", say("class.move.week"), gradebook.crediting.meant_by(filed), options)
        )
    return [
        blocks.text("moving", f"{filed.learner}: {_about(mode, filed)}", "heading"),
        blocks.form("move", [*week, *fields], action("set")),
        blocks.buttons(
            "move",
            button(say("class.move.one"), action("move", all_of_theirs=False), primary=True),
            button(say("class.move.all"), action("move", all_of_theirs=True)),
            button(say("play.back"), action("moving", id="")),
        ),
    ]


def _rows_to_choose(mode: GradebookMode) -> dict[str, str]:
    gradebook = mode.gradebook
    rows = (*gradebook.matching.roster, *gradebook.learners)
    return {"": mode.say("class.alias.nobody")} | {row: row for row in rows}
