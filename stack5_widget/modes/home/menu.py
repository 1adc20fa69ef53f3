"""A home's menu. `Home` takes its intents."""

from collections.abc import Iterator

from ...classroom.assignment import Assignment
from ...records import Game
from ...records.facts import seating_of, winner_of
from ...rules import MoveLike
from ...teaching import Lesson, Progress, lessons
from ...text import LANGUAGES, say
from ...text.formats import number_text
from ..jobs import Change
from ..mode import Mode
from ..play.past_games import level_after
from ..view import blocks
from ..view.blocks import action, button
from ..view.links import Link
from ..view.opponents import AUTO
from ..view.screen import Board, Notice, Screen
from ..view.snapshot import Action
from .workspace import LearnerWorkspace

# The menu's places, each with its sign.
SIGNS = {
    "play": "▸",
    "learn": "✓",
    "strategy": "◆",
    "puzzles": "★",
    "assignment": "☑\ufe0e",
    "view": "↺",
    "editor": "✎",
}
FIRST_GAME = "play?level=1&coach=1"


class MenuMode(Mode):
    """The menu, beside a board on which a tile starts a game or goes on with one."""

    name = "menu"

    def __init__(self, workspace: LearnerWorkspace) -> None:
        super().__init__(workspace.context)
        self._workspace = workspace
        self.in_progress = workspace.game_in_progress()
        self.game = self.in_progress or Game()
        self.progress: Progress = workspace.learner.progress

    def link(self) -> Link:
        return Link("menu", {})

    def state_key(self) -> object:
        return self.game.end

    def position_changed(self) -> None:
        """Nothing here runs in the background."""

    def pushing(self, *moves: MoveLike) -> Iterator[Change]:
        raise ValueError("The board shows its menu. Choose Play there first.")

    def screen(self) -> Screen:
        position = self.game.position
        seating = seating_of(self.game)
        own_turn = not seating or seating.opponent == "friend" or seating.side is position.turn
        counts = self._counts()
        rows = [
            blocks.row(
                (sign, self.say(f"home.room.{place}"), counts.get(place, "")), action("room", place=place)
            )
            for place, sign in SIGNS.items()
        ]
        languages = (
            button(
                say(lang, "home.language"), action("language", lang=lang), pressed=lang == self.context.lang
            )
            for lang in LANGUAGES
        )
        return Screen(
            "Stack5",
            Board(position.diagram(), position if own_turn and not position.outcome() else None),
            [
                blocks.rows("rooms", self.say("home.menu"), rows, grow=False),
                blocks.buttons(
                    "languages",
                    *languages,
                    button(self.say("home.own"), "own_things"),
                    button(self.say("home.teachers"), action("follow", link="set")),
                    look="quiet",
                ),
            ],
            detail=self.say("home.motto"),
            notice=self._suggestion(),
            announcement=self.say("home.menu"),
        )

    def _counts(self) -> dict[str, str]:
        """The figure that stands beside a place in the menu, for those that have one."""
        solved = {each.exercise for each in self.progress.attempts if each.solved}
        puzzles = sum(id.startswith(("puzzle-", "defence-")) for id in solved)
        return {
            "learn": self._lessons_done("rules"),
            "strategy": self._lessons_done("strategy"),
            "puzzles": str(puzzles or ""),
            "assignment": str(len(self._open_homework()) or ""),
            "view": str(len(self.context.games) or ""),
        }

    def _lessons_done(self, course: str) -> str:
        total = len(lessons(course))
        return f"{total - len(self._open_lessons(course))}/{total}"

    def _open_lessons(self, course: str) -> dict[int, Lesson]:
        """The lessons of a course that are not yet done, by their numbers from 1."""
        is_solved = self._workspace.learner.is_solved
        numbered = enumerate(lessons(course), 1)
        return {number: lesson for number, lesson in numbered if not all(map(is_solved, lesson.exercises))}

    def _open_homework(self) -> list[Assignment]:
        homework = self._workspace.class_store.assignments("homework").values()
        return [each for each in homework if self._workspace.learner.solved_in(each) < len(each.tasks)]

    def _suggestion(self) -> Notice:
        """What to do next: an open game, homework, a harder level, a lesson, a first game or puzzles.

        Strategy comes after the rules and a first game.
        """
        say = self.say

        def offer(text: str, label: str, does: Action) -> Notice:
            return Notice(text, buttons=[button(label, does, primary=True)])

        if self.in_progress:
            return offer(say("home.next.game"), say("home.go_on"), action("room", place="play"))
        homework = self._open_homework()
        if homework:
            latest = action("follow", link=f"assignment?id={homework[-1]._edition}")
            return offer(say("home.next.homework", title=homework[-1].title), say("home.go_on"), latest)
        played = [(game, seating) for game in self.context.games if (seating := seating_of(game))]
        if played:
            last, seating = played[-1]
            has_won = winner_of(last) is seating.side
            level = level_after(seating.level) if seating.level and has_won else None
            if level and seating.opponent != AUTO:
                lang = self.context.lang
                coach = "&coach=1" if seating.coach else ""
                return offer(
                    say("home.next.level", level=number_text(seating.level or 0, lang)),
                    say("home.try_level", level=number_text(level, lang)),
                    action("follow", link=f"play?level={level}{coach}"),
                )
        course = "strategy" if played and not self._open_lessons("rules") else "rules"
        waiting = self._open_lessons(course)
        if waiting:
            number = min(waiting)
            learn = action("follow", link=str(Link.to_course(course, lesson=str(number))))
            if not (played or self._workspace.learner.progress.attempts):
                return offer(say("home.next.new"), say("home.start_learning"), learn)
            title = waiting[number].title(self.context.lang)
            return offer(say("home.next.lesson", title=title), say("home.go_on"), learn)
        if not played:
            first = action("follow", link=FIRST_GAME)
            return offer(say("home.next.first_game"), say("home.try_level", level=1), first)
        return offer(say("home.next.puzzles"), say("home.room.puzzles"), action("room", place="puzzles"))
