import io

import pytest

import stack5_widget as s5
from stack5_widget.teaching.progress.stamps import same_assignment
from stack5_widget.text.packing import packed
from tests.classroom.learners import (
    CLIMB,
    STEP,
    WEEK_1,
    WEEK_2,
    WOBBLE,
    code,
    gradebook,
    old_file,
    solving,
    turn_to,
)

SMALL = s5.Position(s5.Rules(5, 5)).play("b2-b3", "c2-c3")
FIGURES = ["solved", "wrong", "hints", "handed_in"]
WAYS = {
    "file": lambda board, week: io.BytesIO(board.download("hand-in")),
    "code": lambda board, week: board.widget.progress.to_code(week),
    "all work as a file": lambda board, week: io.BytesIO(board.download("json")),
    "all work as a code": lambda board, week: board.widget.progress.to_code(),
}
each_way = pytest.mark.parametrize("hand_in", WAYS.values(), ids=WAYS)


def figures(book):
    return book[FIGURES].to_numpy().tolist()


def after_week_1():
    board = solving(WEEK_1, name="Club")
    turn_to(board, CLIMB)
    board.press("Hint")
    board.lay("a2-b2")
    board.solve(CLIMB)
    return board


def own_week(answers, prompt="Go up.", title="Own"):
    return s5.Assignment(title, [s5.Exercise(SMALL, prompt, answers)])


@each_way
def test_a_shared_task_credits_no_other_week(hand_in):
    board = after_week_1()
    for week, expected in ((WEEK_1, [1, 1, 1, True]), (WEEK_2, [0, 0, 0, False])):
        book = gradebook(hand_in(board, WEEK_1), ["Club"], week)
        assert (figures(book), book.notes) == ([expected], [])


@each_way
def test_each_week_has_its_own_work_at_a_shared_task(hand_in):
    first = after_week_1()
    last_week = hand_in(first, WEEK_1)
    second = solving(WEEK_2, progress=first.widget.progress)
    assert (second.detail, second.blocks("meter")[0]["share"]) == (WEEK_2.tasks[0].question(), 0)
    turn_to(second, CLIMB)
    second.solve(CLIMB)
    book = gradebook([last_week, hand_in(second, WEEK_2)], ["Club"], [WEEK_1, WEEK_2]).by("assignment")
    assert book[["solved", "wrong", "hints", "first_try"]].T.to_dict("list") == {
        "Week 1": [1, 1, 1, 0],
        "Week 2": [1, 0, 0, 1],
    }


def test_practice_solves_a_task_but_hands_in_no_homework():
    progress = solving([CLIMB, STEP], CLIMB, name="Club").widget.progress
    assert figures(gradebook(progress, None, WEEK_2)) == [[1, 0, 0, False]]
    assert figures(gradebook(progress.to_code(WEEK_2), None, WEEK_2)) == [[1, 0, 0, True]]
    assert figures(gradebook(progress.to_code(WEEK_1), None, WEEK_2)) == [[0, 0, 0, False]]
    assert solving(WEEK_2, progress=progress).detail == WEEK_2.tasks[0].question()


def test_an_older_hand_in_counts_as_before_with_a_note_if_it_may_be_another_weeks():
    board = solving(WEEK_1, WOBBLE, STEP, CLIMB, name="Club")
    assert gradebook(old_file(board), None, WEEK_1).notes == []
    book = gradebook(old_file(board), None, WEEK_2)
    assert figures(book) == [[1, 0, 0, True]]
    assert book.notes[0].startswith("Work by Club counts for “Week 2”, but does not say")


@each_way
@pytest.mark.parametrize(("answers", "prompt"), [("b2-c2 b3-c3", "Go up."), ("b2-c2", "Go up!")])
def test_work_still_counts_when_a_task_is_corrected(hand_in, answers, prompt):
    week, corrected = own_week("b2-c2"), own_week(answers, prompt)
    board = solving(week, week.tasks[0], name="Club")
    book = gradebook(hand_in(board, week), None, corrected)
    assert (corrected.id, figures(book), book.notes) == (week.id, [[1, 0, 0, True]], [])
    again = solving(corrected, progress=board.widget.progress)
    assert (again.title, again.detail[:22]) == ("You have solved every task!", "You have 3 of 3 stars.")
    assert figures(gradebook(hand_in(again, corrected), None, corrected)) == [[1, 0, 0, True]]


@each_way
def test_a_try_is_right_once_the_teacher_has_added_its_answer(hand_in):
    week = own_week("b2-c2")
    board = solving(week, name="Club")
    board.lay("a1-a2", "b3-c3")
    assert figures(gradebook(hand_in(board, week), None, own_week("b2-c2 b3-c3"))) == [[1, 1, 0, True]]


def test_two_tasks_that_ask_alike_do_not_take_each_others_work():
    week = s5.Assignment("Own", [s5.Exercise(SMALL, "Lay it.", answer) for answer in ("a1-a2", "e1-e2")])
    board = solving(week, week.tasks[0], name="Club")
    assert figures(gradebook(board.widget.progress, None, week)) == [[1, 0, 0, True]]


def test_work_at_a_task_that_has_gone_gets_a_note():
    week = own_week("b2-c2")
    corrected = s5.Assignment("Own", own_week("a1-a2", "Stay low."), id=week.id)
    book = gradebook(code("Club", week.tasks[0], week=week), None, corrected)
    assert (figures(book), book.notes[0][:33]) == ([[0, 0, 0, True]], "Some work by Club does not count:")
    old = old_file(solving(week, week.tasks[0], name="Club"))
    assert gradebook(old, None, own_week("b2-c2 b3-c3")).notes[0].startswith("Some work by Club")


def test_a_changed_title_gets_a_note_with_the_id_that_mends_it():
    work = code("Club", STEP, CLIMB)
    (note,) = gradebook(work, None, s5.Assignment("Stacking", WEEK_1)).notes
    assert f"id='{WEEK_1.id}'" in note
    assert figures(gradebook(work, None, s5.Assignment("Stacking", WEEK_1, id=WEEK_1.id))) == [
        [2, 0, 0, True]
    ]


def test_two_assignments_of_one_title_stay_apart():
    weeks = [s5.Assignment("Homework", CLIMB, id=month) for month in ("May", "June")]
    book = gradebook(code("Club", CLIMB, week=weeks[1]), None, weeks)
    assert book.by("assignment")["solved"].to_dict() == {"Homework": 0, "Homework (2)": 1}


@each_way
def test_weeks_of_one_title_stay_apart_without_an_id(hand_in):
    first, second = (s5.Assignment("Homework", week) for week in (WEEK_1, WEEK_2))
    board = solving(first, CLIMB, name="Club")
    book = gradebook(hand_in(board, first), ["Club"], [first, second])
    assert (book.by("assignment")["solved"].tolist(), book.notes) == ([1, 0], [])
    assert figures(gradebook(hand_in(board, first), ["Club"], second)) == [[0, 0, 0, False]]
    assert solving(second, progress=board.widget.progress).blocks("meter")[0]["share"] == 0


def test_a_correction_of_most_tasks_gets_a_note_with_the_id_that_mends_it():
    work = code("Club", CLIMB)
    (note,) = gradebook(work, None, s5.Assignment(WEEK_1.title, WEEK_2)).notes
    assert note.startswith("Work by Club is for another assignment called “Week 1”")
    assert f"id='{WEEK_1.stamp}'" in note
    book = gradebook(work, None, s5.Assignment(WEEK_1.title, WEEK_2, id=WEEK_1.stamp))
    assert (figures(book), book.notes) == ([[1, 0, 0, True]], [])


@pytest.mark.parametrize("count", [3, 8, 40])
def test_work_still_counts_when_any_one_task_is_swapped_added_or_dropped(count):
    spare, *tasks = s5.load_puzzles(plies=1)[: count + 1]
    week = s5.Assignment("Puzzles", tasks)
    for gone in tasks:
        rest = [task for task in tasks if task is not gone]
        for corrected in ([*rest, spare], rest, [spare, *reversed(tasks)]):
            assert same_assignment(s5.Assignment("Puzzles", corrected).stamp, week.stamp)


@pytest.mark.parametrize("count", [4, 10, 20, 32])
def test_weeks_of_one_title_are_one_only_if_they_share_more_than_half(count):
    puzzles = [*s5.load_puzzles()]
    for start in range(20):
        first, half, most = (
            s5.Assignment("Homework", puzzles[start + shift : start + shift + count]).stamp
            for shift in (0, count // 2, count // 2 - 1)
        )
        assert (same_assignment(first, half), same_assignment(first, most)) == (False, True)


def test_a_hand_in_counts_once_among_weeks_that_look_like_corrections():
    first, second = (s5.Assignment("Homework", [*WEEK_1, task]) for task in WEEK_2.tasks[:2])
    book = gradebook(code("Club", STEP, CLIMB, week=first), None, [first, second])
    assert book.by("assignment")["solved"].to_dict() == {"Homework": 2, "Homework (2)": 0}


def test_two_weeks_with_one_id_are_refused():
    weeks = [s5.Assignment(week.title, week, id="3b") for week in (WEEK_1, WEEK_2)]
    with pytest.raises(ValueError, match=r"'Week 1'.*'Week 2'.* have one id"):
        gradebook(code("Club", CLIMB, week=weeks[0]), None, weeks)


def test_the_id_in_a_note_counts_the_work_at_both_editions():
    short, long = (s5.Assignment("Homework", tasks) for tasks in ([CLIMB], WEEK_1))
    work = [code("Club", CLIMB, week=short), code("Team", STEP, week=long)]
    (note,) = gradebook(work, None, long).notes
    assert f"id='{long.id}'" in note
    book = gradebook(work, None, s5.Assignment("Homework", WEEK_1, id=long.id))
    assert (book["solved"].tolist(), book.notes) == ([1, 1], [])


def test_an_older_hand_in_with_other_tasks_gets_a_note_though_it_has_most_of_these():
    old = old_file(solving(WEEK_1, WOBBLE, STEP, CLIMB, name="Club"))
    (note,) = gradebook(old, None, s5.Assignment("Week 3", [STEP, CLIMB, WEEK_2.tasks[0]])).notes
    assert note.startswith("Work by Club counts for “Week 3”, but does not say")


def test_an_older_code_gets_a_note_when_its_task_has_been_corrected():
    week = own_week("b2-c2")
    rows = [[week.tasks[0].id, [[10**15, 0, 2, "b2-c2", ""]], "", None]]
    old = f"S5H1({packed(['Club', rows], b'+/')})"
    assert figures(gradebook(old, None, week)) == [[1, 0, 0, True]]
    assert gradebook(old, None, own_week("b2-c2 b3-c3")).notes[0].startswith("Some work by Club")


def test_the_recipe_of_stamps_stays_since_stored_work_holds_them():
    assert [WEEK_1.stamp, own_week("b2-c2").stamp] == [
        "65af16a60e0f-x2crMK8bD0OmVSc1lP",
        "5b3975651c3c-fMDBMF",
    ]


@pytest.mark.parametrize("is_old", [False, True])
def test_progress_frame_and_gradebook_agree_on_a_double_hand_in(tmp_path, is_old):
    board = after_week_1()
    for name in ("early.json", "late.json"):
        (tmp_path / name).write_bytes(old_file(board).read() if is_old else board.download("json"))
        turn_to(board, STEP)
        board.press("Hint")
        board.solve(STEP)
    columns = ["solved", "wrong", "hints", "first_try"]
    for ours, theirs in (("learner", "learner"), ("rule", "rule"), ("exercise", "task")):
        frame = s5.progress_frame(tmp_path, by=ours)
        assert frame[columns].to_dict() == gradebook(tmp_path, by=theirs)[columns].to_dict()
    assert s5.progress_frame(tmp_path, by="learner").loc["Club", columns].tolist() == [2, 1, 2, 0]
    assert len(s5.progress_frame(tmp_path)) == 3


def test_a_code_names_an_own_task_by_its_prompt():
    week = own_week("b2-c2")
    assert gradebook(code("Club", week.tasks[0], week=week), by="task")["prompt"].tolist() == ["Go up."]
