"""Making an exercise of a position, by clicking its right answers."""

from dataclasses import replace

from ...picture import Scene
from ...picture.scene import drawing_of
from ...rules import Cell, Move, Position
from ...teaching import Exercise
from ...teaching.exercises.answers import cells_on_board
from ...teaching.shipped import shipped_task
from ...teaching.tasks.feedback import can_be_drawn
from ...teaching.tasks.words import names, plain_prompt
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
    """All that has been entered is in its link, and so outlasts a reload."""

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
        if name in _WORDS:
            self._words[name] = clipped(value, _LONGEST)
        elif name == "kind" and value in KINDS:
            self._kind = value

    def on_lay(self, first: str, second: str) -> None:
        """A tile that is laid again is taken away."""
        move = move_from(first, second, self._position.turn)
        if self._kind == "judge":
            self._moves = [move] if can_be_drawn(self._position, move) else self._moves
        elif not self.context.refuses(self._position, move):
            answers = self._answers()
            self._moves = [each for each in [*answers, move] if each != move or move not in answers]

    def on_tap(self, cell: str) -> None:
        if self._kind == "pick":
            self._cells ^= cells_on_board(self._position, Cell.parse(cell))

    def on_wins(self) -> None:
        self._moves = list(dict.fromkeys([*self._answers(), *self._position.winning_moves()]))

    def on_clear(self) -> None:
        self._moves, self._cells = [], frozenset()

    def on_take(self) -> None:
        if not (answers := sorted(self._cells) if self._kind == "pick" else self._answers()):
            return
        given = {"shown": answers[0]} if self._kind == "judge" else {"answers": answers}
        prompt = self._words["caption"].strip() or plain_prompt(self._position, self._kind)
        drawn = {"marks": self._scene.marks, "arrows": self._scene.arrows}
        exercise = Exercise(self._position, prompt, hints=self._words["hint"].strip(), **given, **drawn)  # type: ignore[arg-type]
        draft, old = self.class_store.draft, self._link.fields.get("replaces")
        at = next((n for n, each in enumerate(draft) if each.id == old), len(draft))
        self.class_store.draft = [*draft[:at], exercise, *draft[at + 1 :]]
        self.leads_to = Link("set", {})

    def screen(self) -> Screen:
        say, kind, position = self.say, self._kind, self._position
        moves = [] if kind == "pick" else self._answers()
        answers = sorted(self._cells) if kind == "pick" else moves
        scene = replace(self._scene, ghosts=position.diagram(ghosts=moves).ghosts, show_last=False)
        fields = [
            blocks.field(
                "kind", say("class.question.kind"), kind, {k: say(f"class.kind.{k}") for k in KINDS}
            ),
            blocks.field("caption", say("class.question.prompt"), self._words["caption"]),
            blocks.field("hint", say("class.question.hint"), self._words["hint"]),
        ]
        is_change = "replaces" in self._link.fields
        wins = kind == "lay" and not set(position.winning_moves()) <= set(moves)
        told = say(f"class.kind.{kind}.how", **names(position, self.context.lang))
        if kind == "judge" and moves:
            told += " " + say(
                "teaching.key.allowed" if position.is_legal(moves[0]) else "teaching.key.forbidden"
            )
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
                    button(say("class.question.wins"), "wins") if wins else None,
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

    def _answers(self) -> list[Move]:
        """What was entered for another kind of task stays, as far as it fits this one."""
        if self._kind == "judge":
            return [move for move in self._moves if can_be_drawn(self._position, move)][-1:]
        return list(filter(self._position.is_legal, self._moves))


def link_to_change(task: object) -> Link | None:
    """None unless this form can show all of the task."""
    if not isinstance(task, Exercise) or shipped_task(task.id) or task.kind not in KINDS:
        return None
    plain = plain_prompt(task.position, task.kind)
    caption, (hint, *more) = "" if task.prompt == plain else task.prompt, task.hints or ("",)
    if more or task.reason or task.explanation or not (isinstance(caption, str) and isinstance(hint, str)):
        return None
    answers = ",".join(map(str, [task.shown] if task.shown else task.answers))
    drawing = {name: ",".join(each) for name, each in drawing_of(task.diagram()).items()}
    given = {"cells" if task.kind == "pick" else "answers": answers, "caption": caption, "hint": hint}
    return Link.to("question", task.position, **given, **drawing, kind=task.kind, replaces=task.id)
