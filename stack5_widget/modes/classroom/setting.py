"""Putting an assignment together."""

from functools import partial
from itertools import groupby

from ...classroom.assignment import LONGEST_TITLE, Assignment, tasks_of, to_row
from ...storage.ids import new_id
from ...teaching import Lesson, Puzzle, Task, lessons, load_puzzles
from ...teaching.courses.lookup import shipped_lessons
from ...teaching.puzzles.puzzle import topic_name
from ...text import clipped
from ..context import Context
from ..view import blocks
from ..view.blocks import action, button
from ..view.links import Link
from ..view.screen import Board, Notice, Screen
from ..view.snapshot import Block
from .class_store import Aside, ClassStore, items_of
from .mode import ClassroomMode
from .question import link_to_change


class SetMode(ClassroomMode):
    """Lets a teacher leaf through lessons and puzzles, and gather tasks in the draft of an assignment.

    The board shows one task: the one on offer from the source being leafed through, or one of the draft.
    """

    name = "set"

    def __init__(self, context: Context, class_store: ClassStore) -> None:
        super().__init__(context, class_store)
        self._sources: dict[str, Lesson | list[Puzzle]] = dict(shipped_lessons())
        for puzzle in (*load_puzzles(), *load_puzzles(defence=True)):
            self._sources.setdefault(puzzle.topic, []).append(puzzle)  # type: ignore[union-attr]
        self._source = next(iter(self._sources))
        self._set_in: dict[str, list[str]] = {}  # the titles of the assignments that have a task, by its id
        for assignment in class_store.assignments("set").values():
            for task in assignment.tasks:
                self._set_in.setdefault(task.id, []).append(assignment.title)
        self._at = self._first_new(0)  # which of the source's tasks is on offer
        # Which item of the draft is on the board; None while the task on offer is.
        self._chosen: int | None = len(class_store.draft) - 1 if class_store.draft else None

    def link(self) -> Link:
        return Link("set", {})

    def on_set(self, name: str, value: str) -> None:
        """Take a field of the form: the title, or the source of tasks."""
        if name == "title":
            self.class_store.note(title=clipped(value, LONGEST_TITLE))
        elif name == "source" and value in self._sources:
            self._source = value
            self._at = self._first_new(0)
            self._chosen = None

    def on_leaf(self, step: int) -> None:
        """Offer the next or the previous task. From an item of the draft, first return to the offer."""
        if self._chosen is None:
            self._at = (self._at + step) % len(self._offered)
        self._chosen = None

    def on_take(self, whole: bool) -> None:
        """Add the task on offer to the draft, or the whole of its lesson. The offer then moves on."""
        draft = self.class_store.draft
        source = self._sources[self._source]
        task = self._offered[self._at]
        if whole and isinstance(source, Lesson):
            others = [each for each in draft if each not in (source, *source.exercises)]
            self.class_store.draft = [*others, source]
        elif not self._is_in_draft(task):
            self.class_store.draft = [*draft, task]
            self._at = self._first_new(min(self._at + 1, len(self._offered) - 1))
        self._chosen = None

    def on_choose(self, number: int) -> None:
        """Show an item of the draft on the board."""
        self._chosen = number

    def on_raise(self, number: int) -> None:
        """Move an item of the draft up by one."""
        draft = self.class_store.draft
        if 0 < number < len(draft):
            draft.insert(number - 1, draft.pop(number))
            self.class_store.draft = draft
            self._chosen = number - 1

    def on_drop(self, number: int) -> None:
        """Remove an item from the draft, and offer to undo that."""
        draft = self.class_store.draft
        if 0 <= number < len(draft):
            dropped = draft.pop(number)
            aside = self.class_store.set_aside("task", {"tasks": [to_row(dropped)]}, number)
            undo = partial(self.class_store.bring_back, aside)
            self.tell_done(self.say("class.removed", name=self._label(dropped)), undo)
            self.class_store.draft = draft
            self._chosen = None

    def on_publish(self) -> None:
        """Make an assignment of the draft, and go on to handing it out."""
        title = self.class_store.fact("title")
        draft = self.class_store.draft
        if not title.strip():
            self.context.tell(self.say("class.set.no_title"), "warning")
        elif draft:
            corrected = self._corrected
            edition = corrected._edition if corrected else ""
            assignment = Assignment(
                self.free_title(title, edition), draft, id=corrected.stamp if corrected else new_id()
            )
            self.class_store.keep("set", assignment, in_place_of=edition)
            self.class_store.note(title="", tasks=[], corrects="")
            self.leads_to = Link("share", {"id": assignment._edition})

    def on_bring_back(self, id: str) -> None:
        """Put back a task or a draft that was set aside."""
        self.class_store.bring_back(id)

    def on_anew(self) -> None:
        """Let the draft become a new assignment, and not a correction."""
        self.class_store.note(corrects="", title=self.free_title(self.class_store.fact("title")))

    def screen(self) -> Screen:
        say = self.say
        lang = self.context.lang
        draft = self.class_store.draft
        chosen = self._chosen if self._chosen in range(len(draft)) else None
        task = self._offered[self._at] if chosen is None else tasks_of(draft[chosen])[0]
        rows = [
            blocks.row((f"{n + 1}.", self._label(item), ""), action("choose", number=n), current=n == chosen)
            for n, item in enumerate(draft)
        ]
        count = sum(len(tasks_of(item)) for item in draft)
        title = blocks.field("title", say("class.title"), self.class_store.fact("title"))
        panel = [
            self.tabs(),
            blocks.form("title", [title], action("set")),
            *self._offer(on_board=chosen is None),
            blocks.text("draft", say("class.set.so_far", tasks=say("class.tasks", count=count)), "heading"),
            blocks.rows("draft", say("class.tab.set"), rows, grow=False),
        ]
        if chosen is not None:
            higher = button(say("class.set.raise"), action("raise", number=chosen), enabled=chosen > 0)
            link = link_to_change(draft[chosen])
            change = button(say("class.set.change"), action("follow", link=str(link))) if link else None
            remove = button(say("class.remove"), action("drop", number=chosen))
            panel.append(blocks.buttons("chosen", higher, change, remove))
        done = button(say("class.set.publish"), "publish", primary=True, enabled=bool(draft))
        return Screen(
            say("class.set.title"),
            Board(task.answer_key(lang) if chosen is not None else task.diagram()),
            [*panel, blocks.buttons("publish", done), *self.asides(self._aside_label, "draft", "task")],
            notice=self._correcting(),
            below=[blocks.text("question", task.question(lang))],
            announcement=task.question(lang),
        )

    @property
    def _offered(self) -> tuple[Task, ...]:
        """The tasks of the source that is being leafed through."""
        source = self._sources[self._source]
        return source.exercises if isinstance(source, Lesson) else tuple(source)

    @property
    def _corrected(self) -> Assignment | None:
        """The assignment whose place the draft is to take, if any."""
        return self.class_store.assignments("set").get(self.class_store.fact("corrects"))

    def _correcting(self) -> Notice | None:
        corrected = self._corrected
        if not corrected:
            return None
        anew = button(self.say("class.set.anew"), "anew")
        return Notice(self.say("class.set.correcting", title=corrected.title), "info", [anew])

    def _first_new(self, start: int) -> int:
        """The number of the source's first task from `start` on that was never set, or else `start`."""
        offered = self._offered
        return next((n for n in range(start, len(offered)) if offered[n].id not in self._set_in), start)

    def _set_before(self) -> list[Block]:
        """A line that says where the task on offer has been set, or else which of the source's have."""
        titles = self._set_in.get(self._offered[self._at].id)
        numbers = [n for n, task in enumerate(self._offered, 1) if task.id in self._set_in]
        if titles:
            text = self.say("class.set.was_in", titles=clipped(", ".join(titles), 200))
        elif numbers:
            text = self.say("class.set.were_set", numbers=clipped(_in_runs(numbers), 200))
        else:
            return []
        return [blocks.text("before", text, "muted")]

    def _aside_label(self, aside: Aside) -> str:
        items = items_of(aside.facts["tasks"])
        if aside.kind == "task":
            return ", ".join(map(self._label, items))
        tasks = self.say("class.tasks", count=sum(len(tasks_of(item)) for item in items))
        return f"{aside.facts['title'] or self.say('class.aside.draft')} ({tasks})"

    def _is_in_draft(self, task: Task) -> bool:
        return any(task.id == each.id for item in self.class_store.draft for each in tasks_of(item))

    def _offer(self, *, on_board: bool) -> list[Block]:
        """The blocks in which a source is chosen, leafed through and taken from."""
        say = self.say
        source = self._sources[self._source]
        field = blocks.field("source", say("class.set.source"), self._source, self._source_labels())
        is_new = not self._is_in_draft(self._offered[self._at])
        whole = button(
            say("class.set.lesson"), action("take", whole=True), enabled=source not in self.class_store.draft
        )
        place = f"{self._at + 1}/{len(self._offered)}"
        return [
            blocks.form("source", [field], action("set")),
            blocks.buttons(
                "leaf",
                button("‹", action("leaf", step=-1), hint=say("class.set.before"), repeats=True),
                button(
                    say("class.set.take" if is_new else "class.set.taken", place=place),
                    action("take", whole=False),
                    enabled=is_new and on_board,
                    repeats=True,
                ),
                button("›", action("leaf", step=1), hint=say("class.set.after"), repeats=True),
            ),
            *self._set_before(),
            blocks.buttons(
                "more",
                whole if isinstance(source, Lesson) else None,
                button(say("class.set.own"), action("room", place="editor")),
            ),
        ]

    def _source_labels(self) -> dict[str, str]:
        lang = self.context.lang
        labels = {}
        for course, start in (("rules", ""), ("strategy", f"{self.say('home.room.strategy')}: ")):
            for number, lesson in enumerate(lessons(course), 1):
                labels[lesson.id] = start + self.say("learn.lesson", number=number, title=lesson.title(lang))
        for key, source in self._sources.items():
            if not isinstance(source, Lesson):
                labels[key] = f"{self.say('home.room.puzzles')}: {topic_name(source[0], lang)}"
        return labels

    def _label(self, item: Lesson | Task) -> str:
        """How the draft lists an item."""
        lang = self.context.lang
        if isinstance(item, Lesson):
            return f"{item.title(lang)} ({self.say('class.tasks', count=len(item.exercises))})"
        return clipped(item.question(lang), 120)


def _in_runs(numbers: list[int]) -> str:
    """Rising numbers as text, with each run of them shortened.

    >>> _in_runs([1, 2, 3, 7])
    '1–3, 7'
    """
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
