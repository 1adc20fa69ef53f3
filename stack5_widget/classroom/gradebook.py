"""The gradebook: who has done what of their homework.

It is plain Python, since the page has no pandas. Only `gradebook_frame` loads that.
"""

from __future__ import annotations

import os
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, NamedTuple

from ..storage.files import File
from ..teaching.progress.codes import codes_in
from ..teaching.progress.entries import Attempt, LogRow, Visit, instant
from ..teaching.progress.progress import Progress
from ..teaching.puzzles.puzzle import Task
from ..teaching.shipped import shipped_task
from ..text import clipped, name_key
from ..text.errors import UserError
from ..text.names import near_misses, on_roster
from .assignment import Assignment
from .hand_ins import HandIn, hand_ins_in
from .roster import LONGEST_NAME, Roster, read_roster

if TYPE_CHECKING:
    from .gradebook_frame import GradebookFrame


class WrongTry(NamedTuple):
    """A wrong answer that a learner gave."""

    time: datetime
    answer: str
    at_start: bool  # on the task's own position, and not further into a puzzle


class TaskWork:
    """One learner's work at one task, put together from any number of hand-ins.

    A try or a hint is known by its time, so it counts once however often it is handed in.
    What a device logged after the task was solved there is left out: it shows nothing of how hard it was.
    """

    def __init__(self) -> None:
        self.wrong_tries: Counter[WrongTry] = Counter()
        self.hints: Counter[datetime] = Counter()
        self.begun: datetime | None = None
        self.solved: datetime | None = None

    def add(self, entries: Iterable[LogRow]) -> None:
        """Take in the entries that one hand-in has for this task."""
        wrong_tries: Counter[WrongTry] = Counter()
        hints: Counter[datetime] = Counter()
        at_start = True
        for entry in sorted(entries, key=lambda entry: instant(entry.time)):
            time = instant(entry.time)
            at_least = 1 if isinstance(entry, Visit) and entry.hinted else 0
            # Older files have no row for each hint, only the count so far.
            taken = max(entry.hints - hints.total(), at_least)
            if taken:
                hints[time] += taken
            if taken or isinstance(entry, Attempt):
                self.begun = min(time, self.begun or time)
            if isinstance(entry, Attempt):
                if entry.solved:
                    self.solved = min(time, self.solved or time)
                    break
                if entry.correct:
                    at_start = False
                else:
                    wrong_tries[WrongTry(time, entry.answer, at_start)] += 1
        self.wrong_tries |= wrong_tries
        self.hints |= hints

    @property
    def first_try(self) -> bool:
        """Whether it was solved before any wrong try or hint."""
        helped = [*self.hints, *(wrong.time for wrong in self.wrong_tries)]
        return self.solved is not None and all(time > self.solved for time in helped)


class TaskInfo(NamedTuple):
    """What is known of a task. Of a teacher's own, without its assignment, only what the log says."""

    topic: str
    rule: int | None
    prompt: str
    task: Task | None

    def question(self, lang: str) -> str:
        """The prompt: in `lang` if the task is known, and else as the log has it."""
        return self.task.question(lang) if self.task else self.prompt


class Gradebook:
    """The work of a class, gathered from hand-ins and matched to the names on a roster.

    With assignments, only their tasks count. `aliases` lead from a name as typed to the one meant.
    `notes` tell of damaged files, and of names that need a look.
    """

    def __init__(
        self,
        found: Iterable[HandIn | UserError],
        roster: Roster | None = None,
        assignments: Sequence[Assignment] = (),
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        self.assignments = assignments
        self.roster = roster.names if roster else []
        self.learners = list(self.roster)
        self.notes = list(roster.notes if roster else ())
        self.unknown_names: dict[str, list[str]] = {}  # not on the roster, each with its near misses
        self.last_seen: dict[str, datetime | None] = {}  # of those who have handed in
        self.tasks = {
            task.id: TaskInfo(task.topic, task.rule, "", task) for each in assignments for task in each.tasks
        }
        self.work: defaultdict[tuple[str, str], TaskWork] = defaultdict(TaskWork)  # by learner and task
        self.sources: dict[str, list[str]] = {}  # of each learner's hand-ins
        self._aliases = {name_key(typed): meant for typed, meant in (aliases or {}).items()}
        for number, each in enumerate(found, 1):
            if isinstance(each, UserError):
                self.notes.append(each)
            else:
                self._take(self._learner_of(each, number), each)
        self.learners = [*self.roster, *sorted(self._off_roster(), key=name_key)]

    def _off_roster(self) -> list[str]:
        """The learners who have handed in, but are not on the roster."""
        return self.learners[len(self.roster) :]

    def _learner_of(self, hand_in: HandIn, number: int) -> str:
        """Find whose a hand-in is. A new name joins the learners, with a note if it is in doubt."""
        name = signed = " ".join(hand_in.progress.name.split())
        if not signed:
            name = str(PurePosixPath(hand_in.source).with_suffix("")) if hand_in.source else f"#{number}"
        name = clipped(name, LONGEST_NAME)
        name = self._aliases.get(name_key(name), name)
        known = on_roster(name, self.roster) or on_roster(name, self._off_roster())
        if known:
            return known
        self.learners.append(name)
        if self.roster:
            self.unknown_names[name] = near_misses(name, self.roster)
        near = self.unknown_names.get(name)
        if near:
            self.notes.append(UserError("class.trouble.near_miss", name=name, others=" / ".join(near)))
        elif not signed:
            self.notes.append(UserError("class.trouble.nameless", name=name))
        elif self.roster:
            self.notes.append(UserError("class.trouble.stranger", name=name))
        return name

    def _take(self, learner: str, hand_in: HandIn) -> None:
        """Add a hand-in to a learner's work."""
        progress = hand_in.progress
        self.sources.setdefault(learner, []).append(hand_in.source)
        by_id: defaultdict[str, list[LogRow]] = defaultdict(list)
        for entry in progress._entries():
            by_id[entry.exercise].append(entry)
        if not self.assignments:
            for id, entries in by_id.items():
                self._note_task(id, entries)
        times = []
        for id, info in self.tasks.items():
            ids = {id, *progress._ids_of(info.task)} if info.task else {id}
            entries = [entry for each in ids for entry in by_id.get(each, ())]
            if entries:
                self.work[learner, id].add(entries)
                times += [instant(entry.time) for entry in entries]
        if self.assignments and by_id and not times:
            return  # it is another week's work
        seen_before = self.last_seen.get(learner)
        if seen_before:
            times.append(seen_before)
        self.last_seen[learner] = max(times, default=None)

    def _note_task(self, id: str, entries: list[LogRow]) -> None:
        """Learn of a task from the log, once somebody has tried it or taken a hint."""
        if any(isinstance(entry, Attempt) or entry.hints for entry in entries) or id in self.tasks:
            prompts = [entry.prompt for entry in entries if isinstance(entry, Visit)]
            known = self.tasks.get(id)
            prompt = (known and known.prompt) or next(filter(None, prompts), "")
            self.tasks[id] = TaskInfo(entries[0].topic, entries[0].rule, prompt, shipped_task(id))


def gradebook(
    hand_ins: File | Progress | Iterable[File | Progress],
    roster: Iterable[str] | File | None = None,
    assignment: Assignment | File | Iterable[Assignment | File] | None = None,
    *,
    by: str | Sequence[str] = "learner",
    aliases: Mapping[str, str] | None = None,
) -> GradebookFrame:
    """A frame with a row for each learner: tasks `set`, `begun` and `solved`, `wrong` tries and `hints`.

    `hand_ins` is a folder, a file, a zip file, text with codes in it, or a list of those. `roster` is a
    list of names or a spreadsheet. With an `assignment`, or several, only its tasks count.
    `by` may also be "rule", "topic", "task", "assignment" or "week", or a list like ["learner", "week"].

    A damaged file, and a name that is not on the roster, each give a warning and a line in `.notes`.
    `aliases={"Tema A": "Team A"}` settles such a name.
    """
    from .gradebook_frame import frame_of

    is_path = isinstance(hand_ins, os.PathLike) or (isinstance(hand_ins, str) and not codes_in(hand_ins))
    if is_path and not os.path.exists(os.path.expanduser(str(hand_ins))):
        raise FileNotFoundError(f"There is no folder or file {str(hand_ins)!r:.100}, and it holds no code.")
    assignments = _assignments_in(assignment)
    roster_files = [Path(roster).expanduser().resolve()] if isinstance(roster, str | os.PathLike) else []
    class_list = None if roster is None else read_roster(roster)
    book = Gradebook(hand_ins_in(hand_ins, apart_from=roster_files), class_list, assignments, aliases)
    frame = frame_of(book, [by] if isinstance(by, str) else list(by))
    for note in frame.notes:
        warnings.warn(note, stacklevel=2)
    return frame


def _assignments_in(given: Any) -> list[Assignment]:
    """Load what is given as `assignment`: None, an assignment, a file, or several."""
    if given is None:
        return []
    if isinstance(given, Assignment | str | os.PathLike) or hasattr(given, "read"):
        given = [given]
    return [each if isinstance(each, Assignment) else Assignment.load(each) for each in given]
