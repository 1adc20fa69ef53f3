"""Making an exercise of a position, by clicking its right answers."""

import hashlib
from dataclasses import replace
from typing import Any

from ...classroom.assignment import to_row
from ...picture import Scene
from ...picture.scene import drawing_of
from ...rules import Cell, Move, Position
from ...teaching import Exercise, Lesson, Task
from ...teaching.exercises.exercise import restore_plain_id
from ...teaching.shipped import shipped_task
from ...teaching.tasks.feedback import can_be_drawn
from ...teaching.tasks.trial import cells_on_board
from ...teaching.tasks.words import plain_prompt, side_names
from ...text import clipped
from ..context import Context
from ..view import blocks
from ..view.blocks import action, button
from ..view.links import Link
from ..view.screen import Board, Notice, Screen, move_from
from .class_store import ClassStore
from .mode import ClassroomMode

KINDS = ("lay", "pick", "judge")
_WORDS = ("caption", "hint")
_BOARD = ("size", "tiles", "line", "moves")
_CLEARED = ("cleared_answers", "cleared_cells")
_LONGEST = 200  # letters, as the editor's caption


class QuestionMode(ClassroomMode):
    """Lets a teacher make an exercise of a position, and adds it to the draft.

    All that has been entered is in its link, and so outlasts a reload. The store has it too, for when the
    teacher leaves the form and comes back.
    """

    name = "question"

    def __init__(self, context: Context, class_store: ClassStore, link: Link) -> None:
        super().__init__(context, class_store)
        link = _with_kept_form(link, class_store.fact("form"))
        self._position: Position = link.position()
        self._scene: Scene = link.drawn(self._position)
        self._link = link
        self._words = {name: clipped(link.fields.get(name, ""), _LONGEST) for name in _WORDS}
        self._kind = link.fields["kind"] if link.fields.get("kind") in KINDS else KINDS[0]
        with link.reading("answers"):
            self._moves = list(map(Move.parse, link.listed("answers")))
        with link.reading("cells"):
            self._cells = cells_on_board(self._position, link.listed("cells"))
        self._kept = dict(self.link().fields)  # as of the last change, so that looking writes nothing
        form = class_store.fact("form")
        self._cleared = (
            {name: str(form.get(name, "")) for name in _CLEARED} if _is_same_board(link, form) else {}
        )

    def link(self) -> Link:
        fields = {
            "answers": ",".join(map(str, self._moves)),
            "cells": ",".join(map(str, sorted(self._cells))),
        }
        return Link("question", {**self._link.fields, **fields, **self._words, "kind": self._kind})

    def look_up(self) -> None:
        fields = dict(self.link().fields)
        if fields != self._kept and not self.leads_to:
            self._kept = fields
            self.class_store.note(form=fields | self._cleared)

    def on_set(self, name: str, value: str) -> None:
        """Take a field of the form: the prompt, the hint or the kind of task."""
        if name in _WORDS:
            self._words[name] = clipped(value, _LONGEST)
        elif name == "kind" and value in KINDS:
            self._kind = value

    def on_lay(self, first: str, second: str) -> None:
        """Add a right move, or take it away if it is laid again. In a task to judge, set the move shown."""
        move = move_from(first, second, self._position.turn)
        if self._kind == "judge":
            if can_be_drawn(self._position, move):
                self._moves = [move]
        elif not self.context.refuses(self._position, move):
            moves = self._fitting_moves()
            self._moves = [each for each in moves if each != move] if move in moves else [*moves, move]

    def on_tap(self, cell: str) -> None:
        """Add a right cell, or take it away if it is tapped again."""
        if self._kind == "pick":
            self._cells ^= cells_on_board(self._position, Cell.parse(cell))

    def on_wins(self) -> None:
        """Add every move that wins at once to the right ones."""
        self._moves = list(dict.fromkeys([*self._fitting_moves(), *self._position.winning_moves()]))

    def on_clear(self) -> None:
        """Forget the right moves and cells, until `on_unclear`."""
        fields = self.link().fields
        self._cleared = dict(zip(_CLEARED, (fields["answers"], fields["cells"]), strict=True))
        self._moves = []
        self._cells = frozenset()

    def on_unclear(self) -> None:
        """Bring back the moves and cells that were cleared last."""
        moves, cells = (self._cleared.get(name, "").replace(",", " ") for name in _CLEARED)
        self._moves = list(map(Move.parse, moves.split()))
        self._cells = cells_on_board(self._position, cells)

    def on_last_tile(self) -> None:
        """Take back the tile that ended the game, and let laying it be the task."""
        position = self._position
        if position.outcome():
            *earlier, last = position.moves
            fields = {"moves": ",".join(map(str, earlier)), "answers": str(last), "kind": "lay"}
            self.leads_to = Link("question", {**self.link().fields, **fields})

    def on_take(self) -> None:
        """Put the exercise into the draft, in place of any that it changes, and go there."""
        answers = sorted(self._cells) if self._kind == "pick" else self._fitting_moves()
        if not answers or self._is_over:
            return
        given: dict[str, Any] = {"shown": answers[0]} if self._kind == "judge" else {"answers": answers}
        given |= {"marks": self._scene.marks, "arrows": self._scene.arrows}
        prompt = self._words["caption"].strip() or plain_prompt(self._position, self._kind)
        draft = self.class_store.draft
        replaced = self._link.fields.get("replaces")
        # Older links name the task by its id.
        at = next((n for n, each in enumerate(draft) if replaced in (_key_of(each), each.id)), len(draft))
        if at < len(draft):
            given |= self._kept_of(draft[at])
        exercise = Exercise(self._position, prompt, hints=self._words["hint"].strip(), **given)
        restore_plain_id(exercise)
        self.class_store.draft = [*draft[:at], exercise, *draft[at + 1 :]]
        self.class_store.note(form={})
        self.leads_to = Link("set", {})

    def screen(self) -> Screen:
        say = self.say
        kind = self._kind
        position = self._position
        moves = [] if kind == "pick" else self._fitting_moves()
        answers = sorted(self._cells) if kind == "pick" else moves
        scene = replace(self._scene, ghosts=position.diagram(ghosts=moves).ghosts, show_last=False)
        kinds = {each: say(f"class.kind.{each}") for each in KINDS}
        fields = [
            blocks.field("kind", say("class.question.kind"), kind, kinds),
            blocks.field("caption", say("class.question.prompt"), self._words["caption"]),
            blocks.field("hint", say("class.question.hint"), self._words["hint"]),
        ]
        back = (
            action("follow", link="set")
            if "replaces" in self._link.fields
            else action("room", place="editor")
        )
        lacks_wins = kind == "lay" and not set(position.winning_moves()) <= set(moves)
        told = say(f"class.kind.{kind}.how", **side_names(position, self.context.lang))
        if kind == "judge" and moves:
            verdict = "teaching.key.allowed" if position.is_legal(moves[0]) else "teaching.key.forbidden"
            told += " " + say(verdict)
        notice = Notice(told)
        if self._is_over:
            last_tile = button(say("class.question.last_tile"), "last_tile", primary=True)
            notice = Notice(say("class.question.over"), "warning", [last_tile])
        can_take = bool(answers) and not self._is_over
        clear = button(say("editor.clear"), "clear", enabled=bool(answers))
        if not answers and any(self._cleared.values()):
            clear = button(say("play.undo"), "unclear")
        return Screen(
            say("class.question.title"),
            Board(
                scene,
                None if kind == "pick" or position.outcome() else position,
                picked=self._cells if kind == "pick" else (),
            ),
            [
                blocks.form("question", fields, action("set")),
                blocks.text("answers", clipped(", ".join(map(str, answers)), 300), "muted"),
                blocks.buttons(
                    "answers",
                    button(say("class.question.wins"), "wins") if lacks_wins else None,
                    clear,
                ),
                blocks.buttons(
                    "done",
                    button(say("class.question.take"), "take", primary=not self._is_over, enabled=can_take),
                    button(say("play.back"), back),
                ),
            ],
            detail=self._words["caption"].strip() or plain_prompt(position, kind)[self.context.lang],
            notice=notice,
        )

    @property
    def _is_over(self) -> bool:
        """Whether the game has ended, which leaves nothing to ask. An existing task may be changed."""
        return bool(self._position.outcome()) and "replaces" not in self._link.fields

    def _kept_of(self, changed: Lesson | Task) -> dict[str, object]:
        """What a task has that the form does not show. In a correction, its id stays too."""
        if not isinstance(changed, Exercise):
            return {}
        keeps_id = self.class_store.fact("corrects") and changed.kind == self._kind
        return {"topic": changed.topic, "rule": changed.rule, "id": changed.id if keeps_id else None}

    def _fitting_moves(self) -> list[Move]:
        """The moves entered that fit this kind of task. They may be from another kind."""
        if self._kind == "judge":
            return [move for move in self._moves if can_be_drawn(self._position, move)][-1:]
        return list(filter(self._position.is_legal, self._moves))


def link_to_change(task: object) -> Link | None:
    """The link that opens a task in this form, or None unless the form can show all of it."""
    if not isinstance(task, Exercise) or shipped_task(task.id) or task.kind not in KINDS:
        return None
    plain = plain_prompt(task.position, task.kind)
    caption = "" if task.prompt == plain else task.prompt
    hint, *more_hints = task.hints or ("",)
    if more_hints or task.reason or task.explanation:
        return None
    if not (isinstance(caption, str) and isinstance(hint, str)):  # they are in several languages
        return None
    answers = ",".join(map(str, [task.shown] if task.shown else task.answers))
    drawing = {name: ",".join(each) for name, each in drawing_of(task.diagram()).items()}
    given = {"cells" if task.kind == "pick" else "answers": answers, "caption": caption, "hint": hint}
    return Link.to("question", task.position, **given, **drawing, kind=task.kind, replaces=_key_of(task))


def _key_of(item: Lesson | Task) -> str:
    """What tells an item of the draft from all others. Its id does not: two prompts may share one."""
    return hashlib.sha256(ascii(to_row(item)).encode()).hexdigest()[:12]


def _with_kept_form(link: Link, form: dict[str, object]) -> Link:
    """The link, with what was entered when the teacher last left the form for this task.

    The position may have been changed since, and the answers then no longer hold.
    """
    replaces = link.fields.get("replaces")
    is_whole = "kind" in link.fields and not replaces  # it is the form's own link
    if is_whole or form.get("replaces") != replaces:
        return link
    names = ["kind", *_WORDS, *(("answers", "cells") if _is_same_board(link, form) else ())]
    kept = {name: str(form[name]) for name in names if name in form}
    if replaces:
        return Link(link.place, {**link.fields, **kept})
    return Link(link.place, kept | {name: text for name, text in link.fields.items() if text})


def _is_same_board(link: Link, form: dict[str, object]) -> bool:
    return all(link.fields.get(name) == form.get(name) for name in _BOARD)
