"""A class over several weeks, against a plain account of who has done and handed in what."""

from collections import defaultdict
from dataclasses import dataclass, field

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

import stack5_widget as s5
from stack5_widget.teaching.progress.progress import hand_in_id, progress_of_code
from tests.classroom.test_assignment import SITE
from tests.modes.classroom.screens import at, press_in, publish, table
from tests.modes.machines import WithFolder, pick, picks, run
from tests.widget.remote import Remote

TASKS = [task for lesson in s5.lessons() for task in lesson.exercises if task.kind == "lay"][:4]
ROSTER = ["Team Red", "Team Blue", "Solo", "Club", "Club"]
ROWS = [*ROSTER[:-1], "Club (2)"]
# Whose a device is, and how they sign on it. Only Solo's name says who is meant.
OWNERS = [
    ("Team Red", "Team"),
    ("Team Blue", "Team"),
    ("Solo", "Solo"),
    ("Solo", "solo"),
    ("Club", "Club"),
    ("Club (2)", "Club"),
]


@dataclass(eq=False)
class Week:
    title: str
    tasks: list
    link: str = ""


@dataclass(eq=False)
class Device:
    owner: str
    name: str
    board: Remote | None = None
    row: str = ""  # where its work counts; '' while that is in doubt
    tries: dict = field(default_factory=lambda: defaultdict(list))  # (task, whether right), by week


@dataclass(eq=False)
class HandIn:
    device: Device
    week: Week
    tries: list
    moved_to: str = ""
    is_removed: bool = False


class School(WithFolder):
    @initialize()
    def begin(self):
        self.teacher = at(self.opened("teacher"), "gradebook?view=roster")
        self.teacher.type("roster", "\n".join(ROSTER))
        self.devices = [Device(owner, name, row=owner if owner == "Solo" else "") for owner, name in OWNERS]
        self.weeks = []
        self.hand_ins = {}
        self.set_a_week({0, 1})
        self.set_a_week({1, 2})

    def opened(self, name):
        board = Remote(s5.home(folder=self.folder / str(name)))
        board.settle()
        return board

    def add_to_draft(self, task):
        self.teacher.type("source", task.topic)
        lesson = next(each for each in s5.lessons() if each.id == task.topic)
        while not any(f" {lesson.exercises.index(task) + 1}/" in label for label in self.teacher.labels):
            self.teacher.press("›")
        self.teacher.do("take", whole=False)

    def turn_to(self, week, view):
        at(self.teacher, f"gradebook?view={view}").settle()
        options = self.teacher.field("scope")[0]["options"]
        edition = next(key for key, label in options if label.startswith(f"{week.title} ("))
        self.teacher.type("scope", edition)
        return edition

    def board_of(self, device, week):
        device.board = device.board or self.opened(self.devices.index(device))
        return at(device.board, week.link)

    def kept(self, *, removed=False):
        return [id for id, each in self.hand_ins.items() if each.is_removed == removed]

    @precondition(lambda self: len(self.weeks) < 4)
    @rule(numbers=st.sets(st.integers(0, 3), min_size=1, max_size=3))
    def set_a_week(self, numbers):
        week = Week(f"Week {len(self.weeks) + 1}", [TASKS[number] for number in sorted(numbers)])
        at(self.teacher, "set")
        for task in week.tasks:
            self.add_to_draft(task)
        week.link = publish(self.teacher, week.title)
        self.weeks.append(week)

    @rule(week=picks)
    def correct_a_week(self, week):
        week = pick(self.weeks, week)
        at(self.teacher, f"share?id={self.turn_to(week, 'learner')}").press("Correct it")
        for task in [task for task in TASKS if task not in week.tasks][:1]:
            self.add_to_draft(task)
            week.tasks.append(task)
        week.link = publish(self.teacher, week.title)

    @rule(device=picks, week=picks, task=picks, right=st.booleans())
    def work(self, device, week, task, right):
        device, week = pick(self.devices, device), pick(self.weeks, week)
        board = self.board_of(device, week)
        unsolved = [each for each in week.tasks if (each, True) not in device.tries[week]]
        if not unsolved:
            assert board.title == "You have solved every task!"
            return
        assert board.detail in [each.question() for each in unsolved]
        task = pick(unsolved, task)
        board.do("task", chapter=0, task=week.tasks.index(task))
        board.lay(task.answers[0] if right else "a1-c3")
        device.tries[week].append((task, right))

    @rule(device=picks, week=picks, task=picks, right=st.booleans(), as_file=st.booleans())
    def work_and_hand_in(self, device, week, task, right, as_file):
        self.work(device, week, task, right)
        self.hand_in(device, week, as_file)

    @rule(device=picks, week=picks, as_file=st.booleans())
    def hand_in(self, device, week, as_file):
        device, week = pick(self.devices, device), pick(self.weeks, week)
        board = self.board_of(device, week)
        board.do("page", name="hand_in")
        if not board.blocks("copy"):
            board.do("sign", name=device.name)
        code = board.blocks("copy")[0]["text"]
        at(self.teacher, "gradebook")
        if as_file:
            self.teacher.upload(board.download("hand-in"), "work.json")
        else:
            self.teacher.do("paste", text=f"Here it is: {code}")
        assert self.teacher.notice.startswith(f"Taken in: {device.name}")
        new = HandIn(device, week, list(device.tries[week]))
        self.hand_ins.setdefault(hand_in_id(progress_of_code(code)), new).is_removed = False

    @precondition(lambda self: self.kept())
    @rule(number=picks, row=st.sampled_from([None, *ROWS]), undo=st.booleans())
    def move(self, number, row, undo):
        """One hand-in to any row, or with None, all from its device to their owner."""
        moved = self.hand_ins[id := pick(self.kept(), number)]
        self.turn_to(moved.week, "names")
        self.teacher.do("moving", id=id)
        self.teacher.type("move to", row or moved.device.owner)
        self.teacher.press("Move this hand-in" if row else "Move all from this learner")
        if undo:
            self.teacher.press("Undo")
        elif row:
            moved.moved_to = row
        else:
            moved.device.row = moved.device.owner
            for each in map(self.hand_ins.get, self.kept()):
                if each.device is moved.device and each.moved_to:
                    each.moved_to = moved.device.owner

    @precondition(lambda self: self.kept())
    @rule(number=picks, undo=st.booleans())
    def remove(self, number, undo):
        removed = self.hand_ins[id := pick(self.kept(), number)]
        self.turn_to(removed.week, "names")
        ids = [row[-1][0]["action"]["id"] for row in table(self.teacher, "hand-ins")]
        press_in(self.teacher, "hand-ins", "Remove", ids.index(id))
        if undo:
            self.teacher.press("Undo")
        removed.is_removed = not undo

    @precondition(lambda self: self.kept(removed=True))
    @rule()
    def reload_and_bring_all_back(self):
        self.reload(None)
        self.teacher.do("own_things")
        rows = [row for block in self.teacher.blocks("rows") for row in block["rows"]]
        for row in rows:
            if "hand-in" in row["cells"][1]:
                self.teacher.do(**row["action"])
        for each in self.hand_ins.values():
            each.is_removed = False

    @rule(device=st.none() | picks)
    def reload(self, device):
        if device is None:
            self.teacher = self.opened("teacher")
        else:
            pick(self.devices, device).board = None

    def expected(self, week):
        """(solved, wrong) by row, and by device for the work whose owner is in doubt."""
        tries = defaultdict(set)
        for each in map(self.hand_ins.get, self.kept()):
            if each.week is week:
                own = {(each.device, number, *tried) for number, tried in enumerate(each.tries)}
                tries[each.moved_to or each.device.row or each.device] |= own
        return {
            row: (len({task for *_, task, right in own if right}), sum(not right for *_, right in own))
            for row, own in tries.items()
        }

    @invariant()
    def each_week_has_the_work_that_was_handed_in_for_it_in_the_right_rows(self):
        for week in self.weeks:
            self.turn_to(week, "learner")
            rows = table(self.teacher, "figures")
            shown = {row[0]: (int(row[3]), int(row[4])) for row in rows if row[7] == "✓"}
            assert all(row[2:6] == ["0"] * 4 for row in rows if row[0] not in shown)
            assert {row[1] for row in rows} == {str(len(week.tasks))}
            expected = self.expected(week)
            assert [shown.pop(row, None) for row in ROWS] == [expected.pop(row, None) for row in ROWS]
            assert sorted(shown.values()) == sorted(expected.values())


@pytest.mark.parametrize("examples", [1, pytest.param(20, marks=pytest.mark.thorough)])
def test_no_work_is_lost_or_credited_to_another_learner_or_week(monkeypatch, examples):
    monkeypatch.setenv("STACK5_SITE", SITE)
    monkeypatch.setattr("os.fsync", lambda _: None)
    run(School, examples)
