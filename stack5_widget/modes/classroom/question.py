"""Making an exercise of a position, by clicking its right answers."""

from dataclasses import replace

from ...picture import Scene
from ...picture.scene import drawing_of
from ...rules import Cell, Move, Position
from ...teaching import Exercise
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
_LONGEST = 200  # letters, as the editor's caption


class QuestionMode(ClassroomMode):
    """Lets a teacher make an exercise of a position, and adds it to the draft.

    All that has been entered is in its link, and so outlasts a reload.
    """

    name = "question"

    def __init__(self, context: Context, class_store: ClassStore, link: Link) -> None:
        super().__init__(context, class_store)
        self._position: Position = link.position()
        self._scene: Scene = link.drawn(self._position)
        self._link = link
        self._words = {name: clipped(link.fields.get(name, ""), _LONGEST) for name in _WORDS}
        self._kind = link.fields["kind"] if link.fields.get("kind") in KINDS else KINDS[0]
        with link.reading("answers"):
            self._moves = list(map(Move.parse, link.listed("answers")))
        with link.reading("cells"):
            self._cells = cells_on_board(self._position, link.listed("cells"))

    def link(self) -> Link:
        fields = {
            "answers": ",".join(map(str, self._moves)),
            "cells": ",".join(map(str, sorted(self._cells))),
        }
        return Link("question", {**self._link.fields, **fields, **self._words, "kind": self._kind})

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
        """Forget the right moves and cells."""
        self._moves = []
        self._cells = frozenset()

    def on_take(self) -> None:
        """Put the exercise into the draft, in place of any that it changes, and go there."""
        answers = sorted(self._cells) if self._kind == "pick" else self._fitting_moves()
        if not answers:
            return
        given = {"shown": answers[0]} if self._kind == "judge" else {"answers": answers}
        prompt = self._words["caption"].strip() or plain_prompt(self._position, self._kind)
        drawn = {"marks": self._scene.marks, "arrows": self._scene.arrows}
        exercise = Exercise(self._position, prompt, hints=self._words["hint"].strip(), **given, **drawn)  # type: ignore[arg-type]
        draft = self.class_store.draft
        replaced_id = self._link.fields.get("replaces")
        at = next((n for n, each in enumerate(draft) if each.id == replaced_id), len(draft))
        self.class_store.draft = [*draft[:at], exercise, *draft[at + 1 :]]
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
        is_change = "replaces" in self._link.fields
        lacks_wins = kind == "lay" and not set(position.winning_moves()) <= set(moves)
        told = say(f"class.kind.{kind}.how", **side_names(position, self.context.lang))
        if kind == "judge" and moves:
            verdict = "teaching.key.allowed" if position.is_legal(moves[0]) else "teaching.key.forbidden"
            told += " " + say(verdict)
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
                    button(say("editor.clear"), "clear", enabled=bool(answers)),
                ),
                blocks.buttons(
                    "done",
                    button(say("class.question.take"), "take", primary=True, enabled=bool(answers)),
                    button(say("play.back"), action("room", place="set" if is_change else "editor")),
                ),
            ],
            detail=self._words["caption"].strip() or plain_prompt(position, kind)[self.context.lang],
            notice=Notice(told),
        )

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
    return Link.to("question", task.position, **given, **drawing, kind=task.kind, replaces=task.id)
