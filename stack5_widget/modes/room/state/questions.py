"""A question to the whole class, and its answers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from time import time
from typing import Any, NamedTuple

from ....classroom.assignment import from_row, to_row
from ....picture import Scene
from ....rules import Cell, Move, Position, Rules
from ....rules.cell_values import CellValues
from ....teaching import Exercise, Lesson, Task
from ....teaching.tasks.trial import Kind
from ....teaching.tasks.words import Text, in_language, side_names
from ....text import say
from .errors import RoomError
from .files import Member, RoomFile

VERDICTS = {True: "allowed", False: "not allowed"}  # as a learner's progress has them


class Asked(NamedTuple):
    """What a question asks. With no `task`, it is which tile to lay, and no answer is right or wrong."""

    position: Position
    task: Task | None = None
    prompt: Text = ""

    @property
    def kind(self) -> Kind:
        return self.task.kind if self.task else "lay"

    def diagram(self) -> Scene:
        """The board as the class first sees it."""
        return self.task.diagram() if self.task else self.position.diagram()

    def words(self, lang: str) -> str:
        """The question as text."""
        if self.prompt:
            return in_language(self.prompt, lang)
        if self.task:
            return self.task.question(lang)
        return say(lang, "room.question.plain", **side_names(self.position, lang))

    def is_right(self, answer: str) -> bool | None:
        """Whether an answer is right, or None if there is no task."""
        task = self.task
        if not task:
            return None
        right = task.answers if isinstance(task, Exercise) else task.solutions
        if self.kind == "judge":
            return answer == VERDICTS[bool(right[0])]
        if self.kind == "pick":
            return set(answer.split()) == set(map(str, right))
        return Move.parse(answer) in right

    def cells_of(self, answer: str) -> list[Cell]:
        """The cells that an answer counts for in the heat map. Of a tile, that with the mover's symbol."""
        if self.kind == "lay":
            return [Move.parse(answer).cell_of(self.position.turn)]
        return [*map(Cell.parse, answer.split())] if self.kind == "pick" else []


@dataclass(frozen=True)
class ClassAnswer:
    """What a member has answered: a move, cells or one of the VERDICTS, so many `seconds` after the start."""

    name: str
    text: str
    seconds: float


@dataclass(frozen=True)
class _StoredQuestion:
    """A question's file. `task` is as in an assignment, and `answers` are by the members' ids."""

    rules: tuple[int, ...] = ()
    moves: str = ""
    task: Any = None
    prompt: str | dict[str, str] = ""
    asked_at: float = 0
    revealed: bool = False
    answers: dict[str, ClassAnswer] = field(default_factory=dict)


class ClassQuestion:
    """A question in its file. `changed` hears of each answer, and of the revealing."""

    def __init__(self, path: Path, changed: Callable[[], None], asked: Asked | None = None) -> None:
        """Open the file at `path`, or write one for what is `asked` now."""
        self.path = path
        self._changed = changed
        self._file = RoomFile(path, "question", _StoredQuestion())
        if asked:
            self._file.change(**_fields_of(asked), asked_at=time())
        self.asked = asked or _asked_in(self._file.state)

    @property
    def answers(self) -> dict[str, ClassAnswer]:
        """Each member's latest answer, by their id."""
        return self._file.state.answers

    @property
    def is_revealed(self) -> bool:
        return self._file.state.revealed

    def asks(self, asked: Asked) -> bool:
        """Whether this is the same question."""
        return _fields_of(asked) == _fields_of(self.asked)

    def counts(self) -> list[tuple[str, int]]:
        """How often each answer was given, the commonest first."""
        return Counter(answer.text for answer in self.answers.values()).most_common()

    def heat(self) -> CellValues:
        """How many answers have chosen each cell."""
        chosen = (cell for answer in self.answers.values() for cell in self.asked.cells_of(answer.text))
        return tuple(sorted(Counter(chosen).items()))

    def answer(self, member: Member, text: str) -> None:
        """Writes a member's answer, in place of their earlier one. Refused once the answers are revealed."""
        with self._file.lock:
            if self.is_revealed:
                raise RoomError("room.question.too_late")
            answer = ClassAnswer(member.name, text, round(time() - self._file.state.asked_at, 1))
            self._file.change(answers=self.answers | {member.id: answer})
        self._changed()

    def reveal(self) -> None:
        """Writes that the class may see the answers, and that no more are taken."""
        self._file.change(revealed=True)
        self._changed()


def _fields_of(asked: Asked) -> dict[str, Any]:
    rules = asked.position.rules
    return {
        "rules": (rules.width, rules.height, rules.tiles, rules.line),
        "moves": " ".join(map(str, asked.position.moves)),
        "task": asked.task and to_row(asked.task),
        "prompt": asked.prompt,
    }


def _asked_in(stored: _StoredQuestion) -> Asked:
    task = None if stored.task is None else from_row(stored.task)
    if isinstance(task, Lesson):
        raise ValueError("A question holds one task, and not a lesson.")
    return Asked(Position(Rules(*stored.rules)).play(*stored.moves.split()), task, stored.prompt)
