"""Putting an assignment together."""

from functools import partial

from ...classroom.assignment import LONGEST_TITLE, Assignment, tasks_of
from ...teaching import Lesson, Puzzle, Task, lessons, load_puzzles
from ...text import clipped
from ..context import Context
from ..view import blocks
from ..view.blocks import action, button
from ..view.links import Link
from ..view.screen import Board, Screen
from ..view.snapshot import Block
from .class_store import ClassStore
from .mode import ClassroomMode
from .question import link_to_change


class SetMode(ClassroomMode):
    """The board shows one task: of the `source` that is being leafed through, or of the draft."""

    name = "set"

    def __init__(self, context: Context, class_store: ClassStore) -> None:
        super().__init__(context, class_store)
        self._sources: dict[str, Lesson | list[Puzzle]] = {lesson.id: lesson for lesson in lessons()}
        for puzzle in (*load_puzzles(), *load_puzzles(defence=True)):
            self._sources.setdefault(puzzle.topic, []).append(puzzle)  # type: ignore[union-attr]
        self._source, self._at = next(iter(self._sources)), 0
        self._chosen: int | None = len(class_store.draft) - 1 if class_store.draft else None

    def link(self) -> Link:
        return Link("set", {})

    def on_set(self, name: str, value: str) -> None:
        if name == "title":
            self.class_store.note(title=clipped(value, LONGEST_TITLE))
        elif name == "source" and value in self._sources:
            self._source, self._at, self._chosen = value, 0, None

    def on_leaf(self, step: int) -> None:
        if self._chosen is None:
            self._at = (self._at + step) % len(self._offered)
        self._chosen = None

    def on_take(self, whole: bool) -> None:
        """The task on offer, or the whole of its lesson. Leafing goes on, for the next click."""
        draft, source = self.class_store.draft, self._sources[self._source]
        if whole and isinstance(source, Lesson):
            self.class_store.draft = [
                *(each for each in draft if each not in (source, *source.exercises)),
                source,
            ]
        elif not self._has(task := self._offered[self._at]):
            self.class_store.draft = [*draft, task]
            self._at = min(self._at + 1, len(self._offered) - 1)
        self._chosen = None

    def on_choose(self, number: int) -> None:
        self._chosen = number

    def on_raise(self, number: int) -> None:
        if 0 < number < len(draft := self.class_store.draft):
            draft.insert(number - 1, draft.pop(number))
            self.class_store.draft, self._chosen = draft, number - 1

    def on_drop(self, number: int) -> None:
        if 0 <= number < len(draft := self.class_store.draft):
            undo = partial(self.class_store.note, tasks=self.class_store.fact("tasks"))
            self.tell_done(self.say("class.removed", name=self._label(draft.pop(number))), undo)
            self.class_store.draft, self._chosen = draft, None

    def on_publish(self) -> None:
        if not (title := self.class_store.fact("title")).strip():
            self.context.tell(self.say("class.set.no_title"), "warning")
        elif draft := self.class_store.draft:
            self.class_store.keep("set", assignment := Assignment(title, draft))
            self.class_store.note(title="", tasks=[])
            self.leads_to = Link("share", {"id": assignment._id})

    def screen(self) -> Screen:
        say, draft, lang = self.say, self.class_store.draft, self.context.lang
        chosen = self._chosen if self._chosen in range(len(draft)) else None
        task = self._offered[self._at] if chosen is None else tasks_of(draft[chosen])[0]
        rows = [
            blocks.row((f"{n + 1}.", self._label(item), ""), action("choose", number=n), current=n == chosen)
            for n, item in enumerate(draft)
        ]
        count = sum(len(tasks_of(item)) for item in draft)
        panel = [
            self.tabs(),
            blocks.form(
                "title",
                [blocks.field("title", say("class.title"), self.class_store.fact("title"))],
                action("set"),
            ),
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
            [*panel, blocks.buttons("publish", done)],
            below=[blocks.text("question", task.question(lang))],
            announcement=task.question(lang),
        )

    @property
    def _offered(self) -> tuple[Task, ...]:
        source = self._sources[self._source]
        return source.exercises if isinstance(source, Lesson) else tuple(source)

    def _has(self, task: Task) -> bool:
        return any(task.id == each.id for item in self.class_store.draft for each in tasks_of(item))

    def _offer(self, *, on_board: bool) -> list[Block]:
        say, lang, source = self.say, self.context.lang, self._sources[self._source]
        options = {
            key: say("learn.lesson", number=number, title=each.title(lang))
            if isinstance(each, Lesson)
            else f"{say('home.room.puzzles')}: {each[0]._kind_name(lang)}"
            for number, (key, each) in enumerate(self._sources.items(), 1)
        }
        is_new = not self._has(self._offered[self._at])
        whole = button(
            say("class.set.lesson"), action("take", whole=True), enabled=source not in self.class_store.draft
        )
        place = f"{self._at + 1}/{len(self._offered)}"
        return [
            blocks.form(
                "source",
                [blocks.field("source", say("class.set.source"), self._source, options)],
                action("set"),
            ),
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
            blocks.buttons(
                "more",
                whole if isinstance(source, Lesson) else None,
                button(say("class.set.own"), action("room", place="editor")),
            ),
        ]

    def _label(self, item: Lesson | Task) -> str:
        lang = self.context.lang
        if isinstance(item, Lesson):
            return f"{item.title(lang)} ({self.say('class.tasks', count=len(item.exercises))})"
        return clipped(item.question(lang), 120)
