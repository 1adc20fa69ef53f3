"""Long mixed runs of tries, hints, skips and restarts, against plain counts."""

from collections import Counter

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

import stack5_widget as s5
from stack5_widget.teaching import Progress
from tests.modes.machines import WithFolder, check_traits, pick, picks, run
from tests.widget.remote import Remote

LESSONS = s5.lessons()[:2]
TASKS = [task for lesson in LESSONS for task in lesson.exercises]
HOMEWORK = s5.Exercise(s5.Position(), "Into the corner.", "a1-a2", id="corner")


class Learning(WithFolder):
    @initialize()
    def begin(self):
        self.path = self.folder / "me.json"
        self.board = Remote(s5.learn(LESSONS, progress=self.path, name="Team A"))
        self.other = s5.learn(HOMEWORK, progress=self.path)
        self.tries, self.solved, self.wrong, self.hints = [], set(), Counter(), Counter()
        self.arrive(TASKS[0])

    def arrive(self, task):
        self.task, self.again, self.finished = task, task.id in self.solved, False
        self.hints_left = task.start().hints_left

    def leave_the_end(self):
        assert self.board.title == "You have solved every task!"
        self.board.do("chapter", number=0)
        self.arrive(TASKS[0])

    def following(self, skipping):
        at = TASKS.index(self.task)
        return (TASKS[at:] + TASKS[:at])[skipping:]

    def unsolved(self, tasks, otherwise):
        return next((task for task in tasks if task.id not in self.solved), otherwise)

    @precondition(lambda self: not self.finished)
    @rule()
    def answer_rightly(self):
        self.board.solve(self.task)
        self.tries.append(self.task.id)
        self.solved.add(self.task.id)
        self.finished = True

    @precondition(lambda self: not self.finished)
    @rule()
    def answer_wrongly(self):
        if self.task.kind == "lay":
            self.board.lay("a1-c3")
        elif self.task.kind == "judge":
            self.board.do("judge", allowed=not self.task.answers[0])
        else:
            self.board.do("tap", cell="e5")
            self.board.do("check")
        self.tries.append(self.task.id)
        self.wrong[self.task.id] += self.task.id not in self.solved

    @precondition(lambda self: not self.finished)
    @rule()
    def hint(self):
        self.board.press("Hint")
        self.hints[self.task.id] += self.hints_left > 0 and self.task.id not in self.solved
        self.hints_left -= 1

    @rule()
    def go_on(self):
        self.board.do("next")
        others = self.following(skipping=1)
        if len(self.solved) == len(TASKS) and (not self.again or self.task is TASKS[-1]):
            return self.leave_the_end()
        self.arrive(others[0] if self.again else self.unsolved(others, others[0]))

    @rule(number=picks)
    def open_any_task_or_start_over(self, number):
        chapter, task = divmod(number % len(TASKS), 4)
        self.board.do("task", chapter=chapter, task=task)
        self.arrive(pick(TASKS, number))

    @rule()
    def work_on_another_board(self):
        self.other.push("i9-i8")
        self.tries.append("corner")
        self.wrong["corner"] += 1

    @rule()
    def open_ones_own_download(self):
        self.board.upload(self.board.download("json"))
        self.arrive(self.unsolved(self.following(skipping=0), TASKS[0]))
        self.board.do("task", chapter=TASKS.index(self.task) // 4, task=TASKS.index(self.task) % 4)

    @rule(closing=st.booleans())
    def restart(self, closing):
        if closing:
            self.board.widget.close()
        before = [file.read_bytes() for file in self.folder.iterdir()]
        self.board = Remote(s5.learn(LESSONS, progress=self.path, name="Team A"))
        assert [file.read_bytes() for file in self.folder.iterdir()] == before
        self.arrive(self.unsolved(self.following(skipping=0), TASKS[0]))
        if len(self.solved) == len(TASKS):
            self.leave_the_end()

    @precondition(lambda self: self.tries)
    @rule()
    def the_teacher_counts(self):
        frame = s5.progress_frame(self.folder, by="exercise")
        (progress := Progress.load(self.path)).name = "Team A"
        book = s5.gradebook([progress, progress.to_code()], by="task")
        for column, counts in (
            ("wrong", self.wrong),
            ("hints", self.hints),
            ("solved", Counter(self.solved)),
        ):
            assert +Counter(frame[column].to_dict()) == +counts
            assert +Counter(book[column].to_dict()) == +counts

    @invariant()
    def board_and_file_hold_what_was_done(self):
        check_traits(self.board)
        assert self.board.detail == self.task.question()
        assert self.board.blocks("meter")[0]["share"] == len(self.solved) / len(TASKS)
        saved = Progress.load(self.path).attempts if self.tries else []
        assert [attempt.exercise for attempt in saved] == self.tries


def test_learning():
    run(Learning, examples=15)
