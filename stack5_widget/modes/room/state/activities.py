"""What the host has put on every device: a board to follow, a question or an assignment."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ....classroom.assignment import Assignment
from ....picture import Scene
from ....rules import Position
from ....storage.files import write_atomically
from ....storage.folders import ROOM_FOLDER
from ...context import Context
from ...host import LOCK
from ...learn.learner import Learner
from .files import Member, numbered_files
from .questions import Asked, ClassQuestion
from .table import Table

if TYPE_CHECKING:
    from .room import RoomState


class Slide(NamedTuple):
    """All that the class gets of the host's board: not the moves to come, and none of its messages."""

    position: Position
    scene: Scene
    comment: str = ""


@dataclass(eq=False)
class Presentation:
    """The host's board, as the class follows it. `source` is whoever puts up the slides."""

    source: object
    slide: Slide


@dataclass(eq=False)
class Classwork:
    """An assignment that is done in the room, and how many of its tasks each member has `solved`."""

    path: Path
    assignment: Assignment
    solved: dict[str, int] = field(default_factory=dict)


Activity: TypeAlias = Presentation | ClassQuestion | Classwork


class Activities:
    """Begins and ends the `current` activity. The games that were running when it began wait for its end."""

    def __init__(self, room: RoomState) -> None:
        self._room = room
        self._questions_folder = room.folder / ROOM_FOLDER / "questions"
        self.assignments_folder = room.folder / "assignments"
        self._questions: dict[Path, ClassQuestion] = {}
        self.current: Activity | None = None

    def holds_up(self, table: Table) -> bool:
        """Whether the activity comes before this table's game."""
        return self.current is not None and table.number <= self._room.settings.last_held

    def hand_in_of(self, member: str) -> Path:
        """The file with all that a member has done in assignments."""
        return self._room.folder / "hand-ins" / f"{member}.json"

    def questions(self) -> list[ClassQuestion]:
        """All that were asked in this room, oldest first."""
        return [self._question_at(path) for path in numbered_files(self._questions_folder, ".json")]

    def load(self) -> None:
        """Go on with the question or the assignment that was on when the room stopped."""
        stored = self._room.settings.activity
        path = self._room.folder / stored
        if stored and path.parent == self._questions_folder:
            self._show(self._question_at(path))
        elif stored:
            self._show(Classwork(path, Assignment.load(path)))

    def present(self, source: object, slide: Slide) -> None:
        """Writes that every device follows a board. Its later slides come through `turn`."""
        self._begin(Presentation(source, slide))

    def turn(self, source: object, slide: Slide) -> None:
        """Put up the next slide, if the class is following this source."""
        shown = self.current
        if isinstance(shown, Presentation) and shown.source is source and shown.slide != slide:
            shown.slide = slide
            self._room.note_detail()

    def ask(self, asked: Asked) -> ClassQuestion:
        """Writes a new question. One that is still open stays, so that a cell can be run again."""
        with self._room.arranging():
            question = self.current
            if not (
                isinstance(question, ClassQuestion) and question.asks(asked) and not question.is_revealed
            ):
                self._questions_folder.mkdir(exist_ok=True)
                numbers = [int(path.stem) for path in numbered_files(self._questions_folder, ".json")]
                path = self._questions_folder / f"{max(numbers, default=0) + 1:04}.json"
                question = self._questions[path] = ClassQuestion(path, self._room.note_detail, asked)
            self._begin(question)
            return question

    def hand_out(self, assignment: Assignment) -> None:
        """Writes an assignment into the folder, and opens it on every device."""
        with self._room.arranging():
            work = self.current
            if not (isinstance(work, Classwork) and work.assignment == assignment):
                work = Classwork(self.assignments_folder / f"{assignment._edition}.json", assignment)
                self.assignments_folder.mkdir(exist_ok=True)
                write_atomically(work.path, assignment._bytes())
            self._begin(work)

    def end(self) -> None:
        """Writes that the devices are the players' own again."""
        if self.current:
            self._begin(None)

    def rename(self, member: Member) -> None:
        """Writes a member's new name into their hand-in."""
        path = self.hand_in_of(member.id)
        if path.exists():
            learner = Learner(Context(self._room.lang), None, "")
            learner.keep_at_home(path)
            learner.rename(member.name)
            if learner.file:
                learner.file.flush()
                if learner.file.problem:
                    raise OSError(learner.file.problem)

    def _question_at(self, path: Path) -> ClassQuestion:
        if path not in self._questions:
            self._questions[path] = ClassQuestion(path, self._room.note_detail)
        return self._questions[path]

    def _begin(self, activity: Activity | None) -> None:
        room = self._room
        with room.arranging():
            path = ""
            if isinstance(activity, ClassQuestion | Classwork):
                path = activity.path.relative_to(room.folder).as_posix()
            room.file.change(activity=path, last_held=room.tables.last_number)
            self._show(activity)

    def _show(self, activity: Activity | None) -> None:
        with LOCK:
            self.current = activity
            for table in self._room.tables.running:
                table.hold(self.holds_up(table))
            if activity:
                self._room.challenges.drop_all_of(self._room.members.by_id)
            self._room.note_change()
