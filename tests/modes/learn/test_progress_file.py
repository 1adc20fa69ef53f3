import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import stack5_widget as s5
from stack5_widget.modes.context import Context
from stack5_widget.modes.learn.progress_file import ProgressFile
from stack5_widget.teaching import Attempt, Progress
from stack5_widget.teaching.progress.entries import END, Head, file_bytes, now
from tests.widget.remote import Remote

SAMPLES = Path(__file__).parents[2] / "teaching" / "samples"
FIRST, SECOND, *_ = s5.lessons()[0].exercises


@pytest.fixture
def path(tmp_path):
    return tmp_path / "me.json"


def test_format_1_is_left_alone_by_opening_and_whole_after_a_try(path):
    shutil.copy(old := SAMPLES / "progress-format-1.json", path)
    board = Remote(s5.learn(progress=path))
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], old.read_bytes())
    board.lay("a1-c3", "a1-c4")
    assert Progress.load(path).attempts == [*Progress.load(old).attempts, *board.widget.attempts[-2:]]


@pytest.mark.parametrize("is_the_same_child", [False, True])
def test_another_name_gets_a_question_and_nobodys_work_is_lost(path, is_the_same_child):
    Remote(s5.learn(progress=path, name="Tem A")).solve(FIRST)
    before = path.read_bytes()
    board = Remote(s5.learn(lang="de", progress=path, name="Team A"))
    assert board.notice.startswith("In me.json steht der Fortschritt von Tem A.")
    board.press("Tipp")
    if is_the_same_child:
        board.press("Ich bin Tem A: Nenn mich Team A")
    board.solve(SECOND if is_the_same_child else FIRST)
    again = Remote(s5.learn(progress=path, name="Team A"))
    assert (again.notice, len(again.widget.attempts)) == ("", 1 + is_the_same_child)
    assert (path.read_bytes() != before) == is_the_same_child
    assert s5.progress_frame(path.parent, by="learner").shape[0] == 2 - is_the_same_child


@pytest.mark.parametrize(("answer", "name", "tries"), [("No", "", 0), ("Yes, that is me", "Gruppe Grün", 7)])
def test_with_no_name_a_classmates_file_gets_a_question(path, answer, name, tries):
    board = Remote(s5.learn(progress=path))
    board.lay("a1-c3")
    board.upload((SAMPLES / "progress-format-1.json").read_bytes())
    assert (board.notice.split("\n")[0], len(board.widget.attempts)) == (
        "That is the progress of Gruppe Grün. Is that you?",
        1,
    )
    board.press(answer)
    assert (Progress.load(path).name, len(Progress.load(path).attempts)) == (name, tries + 1)


def test_the_lesson_goes_on_without_its_folder_and_is_saved_once_that_is_back(path):
    board = Remote(s5.learn(lang="de", progress=path))
    board.lay("a1-c3")
    shutil.rmtree(path.parent)
    board.solve(FIRST)
    assert ("Ordner" in board.notice, "Gut gemacht" in board.notice) == (True, True)
    path.parent.mkdir()
    board.press("Weiter")
    assert (board.notice, len(Progress.load(path).attempts)) == ("", 2)


def test_a_last_row_that_was_cut_off_does_not_lock_the_learner_out(path):
    Remote(s5.learn(progress=path)).lay("a1-c3", "a1-c4")
    path.write_bytes(path.read_bytes()[:-40])
    Remote(s5.learn(progress=path)).solve(FIRST)
    assert [attempt.answer for attempt in Progress.load(path).attempts][:-1] == ["a1-c3"]


def test_a_cut_at_any_byte_of_the_added_rows_loses_only_unfinished_ones(path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    answers = ("a1-a2", '} and "} and \\', "b1-b2")
    *rows, next_row = (Attempt("task", "", None, each, False, False, 0, "", now()) for each in answers)
    whole = file_bytes(Head("Team A"), rows)
    for length in range(len(file_bytes(Head("Team A"), rows[:1])) - len(END), len(whole)):
        path.write_bytes(whole[:length])
        file = ProgressFile(Context("en"), path, lambda *_: None)
        file.add(Head("Team A"), [next_row], "new")
        file.flush()
        kept = rows if length >= len(whole) - len(END) else rows[:1]
        assert (file.problem, path.read_bytes()) == ("", file_bytes(Head("Team A"), [*kept, next_row]))


def test_tries_made_on_a_board_that_shares_the_progress_are_saved_once(path):
    board = Remote(s5.learn(progress=path))
    s5.learn(progress=board.widget.progress).push("a1-c3")
    board.widget.save(path)
    board.lay("a1-c4")
    assert Progress.load(path).attempts == board.widget.attempts
    assert len(board.widget.attempts) == 2


WRITER = """
import sys, stack5_widget as s5
board = s5.learn(progress=sys.argv[1])
print(flush=True), input()
board.push(*["a1-c3"] * 30)
"""


def test_two_processes_keep_every_try_however_alike(path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, path], **pipes) for _ in range(2)]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        print(file=writer.stdin, flush=True)
    for writer in writers:
        writer.communicate()
    assert len(Progress.load(path).attempts) == 60


@pytest.mark.parametrize(("answer", "tries"), [("No", [1, 1]), ("Yes, that is me", [2])])
def test_a_board_with_no_name_asks_before_it_adds_to_a_named_file(path, answer, tries):
    s5.learn(progress=path, name=7).push("a1-c3")
    board = Remote(s5.learn(progress=path, name=None))
    assert board.notice == "That is the progress of 7. Is that you?"
    board.press(answer)
    board.lay("a1-c4")
    assert [len(Progress.load(file).attempts) for file in path.parent.iterdir()] == tries


def test_saving_on_purpose_writes_what_a_program_has_made_of_the_progress(path):
    widget = s5.learn(progress=path, name="Tem A")
    widget.push("a1-c3", "a1-c4")
    widget.progress.name = "Team A"
    del widget.progress.attempts[0]
    widget.save(path)
    assert (Progress.load(path).name, [each.answer for each in Progress.load(path).attempts]) == (
        "Team A",
        ["a1-c4"],
    )


def test_an_empty_file_or_a_missing_folder_stops_no_lesson(path):
    path.touch()
    s5.learn(progress=path).push("a1-c3")
    assert len(Progress.load(path).attempts) == 1
    assert "Ordner" in Remote(s5.learn(lang="de", progress=path.parent / "gone" / "me.json")).notice


def test_a_rename_takes_along_what_another_board_saved_under_the_new_name(path):
    s5.learn(progress=path, name="Tem A").push("a1-c3")
    asking = Remote(s5.learn(progress=path, name="Team A"))
    s5.learn(progress=path, name="Team A").push("a1-c4")
    asking.press("I am Tem A: call me Team A")
    assert (list(path.parent.iterdir()), len(Progress.load(path).attempts)) == ([path], 2)


def test_a_learner_keeps_their_id_and_somebody_else_gets_a_new_one(path):
    first = s5.learn(progress=path, name="Team A")
    first.push("a1-c3")
    assert (
        s5.learn(progress=path, name="Team A").progress.ids == first.progress.ids == Progress.load(path).ids
    )
    assert s5.learn(progress=path, name="Team B").progress.id != first.progress.id
    (nameless := Remote(s5.learn(progress=path))).press("No")
    assert first.progress.id not in nameless.widget.progress.ids


@pytest.mark.parametrize("sample", ["progress-format-1.json", "progress-format-2.json"])
def test_an_older_file_gets_one_id_however_often_it_is_opened(path, sample):
    shutil.copy(SAMPLES / sample, path)
    ids = s5.learn(progress=path).progress.ids
    s5.learn(progress=path).push("a1-c3")
    assert (len(ids), Progress.load(path).ids, s5.learn(progress=path).progress.ids) == (1, ids, ids)


def test_python_hears_of_a_file_that_cannot_be_written(path):
    board = s5.learn(progress=path)
    shutil.rmtree(path.parent)
    with pytest.raises(OSError, match="could not be saved"):
        board.push("a1-c3")
    with pytest.raises(OSError, match="could not be saved"):
        board.close()
    assert len(board.attempts) == 1


def test_a_file_past_the_limit_is_refused(path):
    with path.open("wb") as file:
        file.truncate(4 * 10**9)
    with pytest.raises(ValueError, match="50 MB"):
        s5.learn(progress=path)
