"""Doing an assignment in the room."""

from dataclasses import replace

from ....teaching import Lesson
from ....text import LANGUAGES
from ...learn.chapters import chapters_of
from ...learn.learner import Learner
from ...learn.mode import LearnMode
from ...view.screen import Screen
from ..context import RoomContext
from ..state.activities import Classwork


class ClassworkMode(LearnMode):
    """An assignment as on any board. Each try goes straight into the member's hand-in."""

    context: RoomContext

    def __init__(self, context: RoomContext, work: Classwork) -> None:
        learner = Learner(context, None, context.room.members.get(context.member).name)
        learner.progress.ids = (context.member,)
        learner.keep_at_home(context.room.activities.hand_in_of(context.member))
        chapters = chapters_of(work.assignment, context.lang)
        lesson, *more = work.assignment
        if isinstance(lesson, Lesson) and not more and work.assignment.title in map(lesson.title, LANGUAGES):
            chapters = chapters_of([lesson], context.lang)  # with its title in this device's language
        super().__init__(context, chapters, learner, assignment=work.assignment)
        self._work = work

    def look_up(self) -> None:
        """Follow a change of name, and let the host see how far the work has got."""
        room = self.context.room
        member = room.members.by_id.get(self.context.member)
        if member and member.name != self.progress.name:
            self.learner.rename(member.name)
        if member and self._work.solved.get(member.id) != self.done:
            self._work.solved[member.id] = self.done
            room.note_detail()

    def screen(self) -> Screen:
        screen = super().screen()
        if self.page != "end":
            return screen
        done = self.say("room.classwork.done")
        return replace(screen, detail=done, announcement=done, spoken=done)
