"""A lesson of the course, opened from a moment."""

from dataclasses import replace

from ....teaching import Lesson
from ...learn.chapters import chapters_of
from ...learn.learner import Learner
from ...learn.mode import LearnMode
from ...view import blocks
from ...view.blocks import button
from ...view.links import Link
from ...view.screen import Screen
from .mode import MomentsMode


class MomentLessonMode(LearnMode):
    """One lesson, which counts as it does in the course. Its end leads back to the `moments`."""

    def __init__(self, moments: MomentsMode, lesson: Lesson, learner: Learner) -> None:
        super().__init__(moments.context, chapters_of([lesson], moments.context.lang), learner, chapter=0)
        self.moments = moments
        if self._has_ended:  # whoever has done it all before does it again from its start
            self._open(self.places[0])

    def own_link(self) -> Link:
        link = self.moments.own_link()
        return Link(link.place, {**link.fields, "task": self.task.id})

    def screen(self) -> Screen:
        screen = super().screen()
        if self.page != "end":
            return screen
        back = button(self.say("moments.back"), "moments", primary=True)
        return replace(screen, panel=[blocks.buttons("end", back)])
