"""The strategy course on a board, in the menu, as homework and in the gradebook."""

import pytest

import stack5_widget as s5
from tests.classroom.learners import gradebook
from tests.modes.classroom.screens import at, drafted, publish, table, texts
from tests.modes.home.boards import FRIENDS, SITE, finish, link_of
from tests.widget.remote import FOUR_EACH, Remote

LESSONS = s5.lessons(course="strategy")
STACK = LESSONS[1]


def menu_rows(board):
    board.do("menu")
    return {row["cells"][1]: row["cells"][2] for row in board.blocks("rows")[0]["rows"]}


def test_the_whole_course_is_played_through_and_cites_its_matches(tmp_path):
    board = Remote(s5.learn(course="strategy", progress=tmp_path / "mine.json"))
    for lesson in LESSONS:
        assert lesson.rule_of_thumb.evidence() in texts(board)
        finish(board, lesson)
    assert board.title == "You have finished the course!"
    assert "27 of 27 stars" in Remote(s5.learn(course="strategy", progress=tmp_path / "mine.json")).detail
    assert Remote(s5.learn(progress=tmp_path / "mine.json")).title.startswith("1. ")


def test_a_course_in_the_wrong_place_is_explained():
    with pytest.raises(TypeError, match=r"learn\(course='strategy'\)"):
        s5.learn("strategy")
    with pytest.raises(ValueError, match="not both"):
        s5.learn(STACK, course="strategy")
    with pytest.raises(ValueError, match="from 1 to 9"):
        s5.learn(course="strategy", lesson=10)


def test_the_menu_counts_it_and_a_restart_returns_to_it(tmp_path):
    board = Remote(s5.home(folder=tmp_path))
    board.choose("Strategy")
    finish(board, LESSONS[0])
    board = Remote(s5.home(folder=tmp_path))
    assert board.title == "2. Stack your tiles"
    assert (menu_rows(board)["Strategy"], menu_rows(board)["Learn"]) == ("1/9", "0/13")
    assert s5.lessons()[0].title() in board.notice


def test_it_is_suggested_after_the_rules_and_a_first_game(tmp_path):
    board = at(Remote(s5.home(folder=tmp_path)), "learn")
    for lesson in s5.lessons():
        finish(board, lesson)
    at(board, FRIENDS).lay(*FOUR_EACH, "e1-f1")
    board.do("menu")
    assert board.notice == "Your next lesson: Cover, do not block"
    board.press("Go on")
    assert board.title == "1. Cover, do not block"


def test_a_boards_link_opens_the_same_task(tmp_path, monkeypatch):
    monkeypatch.setenv("STACK5_SITE", SITE)
    link = link_of(Remote(s5.learn(STACK.exercises[1])))
    assert link.endswith("#learn?v=2&course=strategy&task=strategy.stack.2")
    assert at(Remote(s5.home(folder=tmp_path)), link).detail == STACK.exercises[1].question()


def test_a_teacher_sets_a_lesson_and_the_gradebook_names_it(tmp_path, monkeypatch):
    monkeypatch.setenv("STACK5_SITE", SITE)
    teacher = at(Remote(s5.home(folder=tmp_path / "teacher")), "set")
    assert "Strategy: 2. Stack your tiles" in str(teacher.field("source"))
    teacher.type("source", STACK.id)
    teacher.press("Add the whole lesson")
    assert drafted(teacher) == ["Stack your tiles (3 tasks)"]
    learner = Remote(s5.home(folder=tmp_path / "learner"))
    learner.do("add", name="Team A")
    at(learner, publish(teacher, "Week 9"))
    assert STACK.rule_of_thumb.evidence() in texts(learner)
    finish(learner, STACK)
    learner.press("Hand in")
    at(teacher, "gradebook").upload(learner.download("hand-in"), "work.json")
    assert table(teacher, "figures")[0][:4] == ["Team A", "3", "3", "3"]
    teacher.type("view", "topic")
    assert table(teacher, "figures")[0][0] == "Stack your tiles"


def test_the_first_answer_as_a_wrong_second_move_solves_nothing():
    task = STACK.exercises[0]
    week = s5.Assignment("Week 9", [task])
    board = Remote(s5.learn(week, name="Team A"))
    board.lay(task.answers[0], task.answers[0])
    (row,) = gradebook(board.widget.progress.to_code(week), assignment=week).itertuples()
    assert (row.solved, row.wrong) == (0, 1)
