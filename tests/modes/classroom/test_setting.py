import io

import pytest

import stack5_widget as s5
from tests.classroom.learners import WEEK_1
from tests.classroom.test_assignment import SITE, SMALL
from tests.modes.classroom.screens import at, drafted, press_in, publish, table, texts
from tests.widget.remote import FOUR_EACH


def add_own(board, caption):
    at(board, "question?moves=b2-b3&kind=lay&answers=a1-a2").type("caption", caption)
    board.press("Add to the assignment")
    return board


def listed(board):
    return [row["cells"] for row in at(board, "assignment").blocks("rows")[0]["rows"]]


def test_puzzles_that_were_set_before_are_named_and_passed(home):
    board = at(home(), "set")
    board.type("source", "win in 1")
    for number in (1, 2):
        board.press(f"Add task {number}/230")
    publish(board, "Week 1")
    board = at(home(), "set")
    board.type("source", "win in 1")
    assert ("Add task 3/230" in board.labels, "Set before: 1–2" in texts(board)) == (True, True)
    board.press("‹")
    assert "You have set this task before, in: Week 1" in texts(board)


def test_the_second_of_two_tasks_with_one_answer_is_changed(home):
    board = add_own(add_own(home(), "Corner."), "Edge.")
    board.press("Change")
    board.type("caption", "Low.")
    board.press("Add to the assignment")
    assert drafted(board) == ["Corner.", "Low."]


def test_a_removed_task_comes_back_to_its_place_after_a_reload(home):
    board = add_own(add_own(home(), "Corner."), "Edge.")
    board.choose("Corner.")
    board.press("Remove")
    press_in(board := home(), "aside", "Bring back")
    assert (drafted(board), table(board, "aside")) == (["Corner.", "Edge."], [])


def test_a_copy_is_a_new_assignment_and_sets_the_draft_aside(home):
    board = at(add_own(home(), "Corner."), "share")
    board.upload(WEEK_1._bytes())
    board.press("Change a copy")
    assert (len(drafted(board)), board.field("title")[0]["value"]) == (3, "Week 1 (2)")
    publish(board, "week 1")
    copy = s5.Assignment.load(io.BytesIO(board.download("assignment")))
    assert (copy.title, copy.id == WEEK_1.id) == ("week 1 (2)", False)
    press_in(board := at(home(), "set"), "aside", "Bring back")
    assert drafted(board) == ["Corner."]


def test_a_correction_takes_the_assignments_place_and_work_still_counts(home):
    board = add_own(home(), "Corner.")
    learner = at(home("learner"), publish(board, "Week 1"))
    learner.lay("a1-a2")
    code = learner.widget.progress.to_code()
    board.press("Correct it")
    board.press("Change")
    board.lay("a1-b1")
    board.type("caption", "Any way into the corner.")
    board.press("Add to the assignment")
    at(learner, publish(board, "The first week"))
    assert listed(learner) == [["✓", "The first week", "1/1"]]
    at(board, "gradebook").do("paste", text=code)
    assert (len(board.field("scope")[0]["options"]), table(board, "figures")[0][3]) == (2, "1")


def test_homework_from_a_cell_is_replaced_by_its_correction_but_not_by_a_namesake(home):
    board = home()
    for tasks in (s5.Exercise(SMALL, "Up.", "b2-c2"), s5.Exercise(SMALL, "Up.", "b2-c2 b3-c3"), WEEK_1):
        at(board, s5.Assignment("Homework", tasks).link(SITE).removeprefix(SITE))
    assert listed(board) == [["", "Homework (2)", "0/3"], ["", "Homework", "0/1"]]


def test_an_earlier_link_undoes_a_correction_only_when_asked(home):
    earlier, corrected = (
        s5.Assignment("Week 1", tasks).link(SITE).removeprefix(SITE) for tasks in (WEEK_1.tasks[:2], WEEK_1)
    )
    at(at(home(), earlier), corrected)
    board = at(home(), earlier)
    assert board.notice.startswith("“Week 1” has been corrected")
    assert listed(board) == [["", "Week 1", "0/3"]]
    at(board, earlier).press("Take the earlier tasks")
    assert listed(board) == [["", "Week 1", "0/2"]]


@pytest.mark.parametrize("place", ["assignment", "gradebook"])
def test_a_file_that_replaces_an_assignment_says_so(home, place):
    board = home()
    for tasks in (WEEK_1, WEEK_1.tasks[:2]):
        at(board, place).upload(s5.Assignment("Week 1", tasks)._bytes())
    assert board.notice.startswith("This takes the place of the “Week 1” that was here.")


def test_a_link_is_pasted_into_homework(home):
    board = at(home(), "assignment")
    assert "iPad" in " ".join(texts(board))
    board.do("paste", text="See you!")
    assert board.notice.startswith("There is no link")
    board.do("paste", text=f"For Monday: {WEEK_1.link(SITE)} See you!")
    assert (board.title, listed(home())) == ("Week 1", [["", "Week 1", "0/3"]])


@pytest.mark.parametrize(("more", "answers"), [((), "a1-a2"), (("e5-e6",), "")])
def test_going_back_to_the_position_keeps_the_form(home, more, answers):
    board = at(home(), "editor?moves=b2-b3")
    board.press("Make it a homework task")
    board.type("caption", "Corner.")
    board.type("hint", "Low.")
    board.lay("a1-a2")
    board.press("Back")
    (board := home()).lay(*more)
    board.press("Make it a homework task")
    assert [board.field(name)[0]["value"] for name in ("caption", "hint")] == ["Corner.", "Low."]
    assert texts(board)[0] == answers


def test_a_change_outlasts_back_and_the_next_task_starts_empty(home):
    board = add_own(home(), "Corner.")
    board.press("Change")
    board.type("hint", "Low.")
    board.press("Back")
    board.press("Change")
    assert board.field("hint")[0]["value"] == "Low."
    board.press("Add to the assignment")
    assert at(board, "question?moves=b2-b3").field("hint")[0]["value"] == ""


def test_cleared_answers_come_back_after_a_reload(home):
    board = at(home(), "question?moves=b2-b3")
    board.lay("a1-a2", "c1-c2")
    board.press("Clear")
    (board := home()).press("Undo")
    assert texts(board)[0] == "a1-a2, c1-c2"


def test_a_won_position_is_no_task_but_its_last_tile_can_be(home):
    board = at(home(), f"question?moves={','.join(FOUR_EACH)},e1-e2&kind=pick&cells=a1")
    board.do("take")
    assert board.notice == "This game is over, so there is nothing left to solve."
    board.press("Ask for the last tile")
    board.press("Add to the assignment")
    (task,) = board.widget._session.mode.class_store.draft
    assert (task.position.ply, list(map(str, task.answers))) == (8, ["e1-e2"])
