"""A class's work, by learner and task, in plain Python: the page has no pandas."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from ..teaching.progress.entries import Attempt, Entry, Visit, instant
from ..teaching.puzzles.puzzle import Task
from ..teaching.shipped import shipped_task
from ..text import clipped, name_key
from ..text.errors import UserError
from ..text.names import near_misses, on_roster
from .assignment import Assignment
from .hand_ins import HandIn
from .roster import LONGEST_NAME, Roster
from .work import Work


class About(NamedTuple):
    """What is known of a task. Of a teacher's own, without its assignment, only what the log says."""

    topic: str
    rule: int | None
    prompt: str
    task: Task | None

    def question(self, lang: str) -> str:
        return self.task.question(lang) if self.task else self.prompt


class Gradebook:
    """With assignments, only their tasks count. `aliases` lead from a name as typed to the one meant."""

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
        self.unsure: dict[str, list[str]] = {}  # names that are not on the roster, and their near misses
        self.last_seen: dict[str, datetime | None] = {}  # of those who have handed in
        self.tasks = {
            task.id: About(task.topic, task.rule, "", task) for each in assignments for task in each.tasks
        }
        self.work: defaultdict[tuple[str, str], Work] = defaultdict(Work)
        self.sources: dict[str, list[str]] = {}  # of each learner's hand-ins
        self._aliases = {name_key(typed): meant for typed, meant in (aliases or {}).items()}
        for number, each in enumerate(found, 1):
            if isinstance(each, UserError):
                self.notes.append(each)
            else:
                self._take(self._learner_of(each, number), each)
        self.learners[len(self.roster) :] = sorted(self.learners[len(self.roster) :], key=name_key)

    def _learner_of(self, hand_in: HandIn, number: int) -> str:
        name = signed = " ".join(hand_in.progress.name.split())
        if not signed:
            name = str(PurePosixPath(hand_in.source).with_suffix("")) if hand_in.source else f"#{number}"
        name = clipped(name, LONGEST_NAME)
        name = self._aliases.get(name_key(name), name)
        if known := on_roster(name, self.roster) or on_roster(name, self.learners[len(self.roster) :]):
            return known
        self.learners.append(name)
        if self.roster:
            self.unsure[name] = near_misses(name, self.roster)
        if near := self.unsure.get(name):
            self.notes.append(UserError("class.trouble.near_miss", name=name, others=" / ".join(near)))
        elif not signed:
            self.notes.append(UserError("class.trouble.nameless", name=name))
        elif self.roster:
            self.notes.append(UserError("class.trouble.stranger", name=name))
        return name

    def _take(self, learner: str, hand_in: HandIn) -> None:
        progress = hand_in.progress
        self.sources.setdefault(learner, []).append(hand_in.source)
        by_id: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in progress._entries():
            by_id[entry.exercise].append(entry)
        if not self.assignments:
            for id, entries in by_id.items():
                self._note_task(id, entries)
        times = []
        for id, about in self.tasks.items():
            ids = {id, *progress._ids_of(about.task)} if about.task else {id}
            if entries := [entry for each in ids for entry in by_id.get(each, ())]:
                self.work[learner, id].add(entries)
                times += [instant(entry.time) for entry in entries]
        if times or not (by_id and self.assignments):  # else it is another week's work
            self.last_seen[learner] = max(filter(None, [*times, self.last_seen.get(learner)]), default=None)

    def _note_task(self, id: str, entries: list[Entry]) -> None:
        if any(isinstance(entry, Attempt) or entry.hints for entry in entries) or id in self.tasks:
            prompts = [entry.prompt for entry in entries if isinstance(entry, Visit)]
            known = self.tasks.get(id)
            prompt = (known and known.prompt) or next(filter(None, prompts), "")
            self.tasks[id] = About(entries[0].topic, entries[0].rule, prompt, shipped_task(id))
