import base64
import re

import pytest

import stack5_widget as s5
from stack5_widget.modes.context import Context
from stack5_widget.modes.view import blocks
from stack5_widget.teaching import Lesson, Progress
from tests.widget.remote import FOUR_EACH, Remote

CORNER = s5.Exercise(s5.Position(), "Into the corner.", answers=["a1-a2"], id="corner")
TASKS = [task for lesson in s5.lessons() for task in lesson.exercises]


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_whole_course(lang):
    board = Remote(s5.learn(lang=lang))
    for exercise in (exercise for lesson in s5.lessons() for exercise in lesson.exercises):
        assert board.snapshot["head"]["detail"] == exercise.question(lang)
        board.do("hint")
        assert board.notice
        board.solve(exercise)
        assert board.snapshot["notice"]["tone"] == "good", exercise.id
        board.do("next")
    assert board.blocks("meter")[0]["share"] == 1


def test_attempts_can_be_read_from_python():
    board = Remote(s5.learn(CORNER))
    board.lay("a1-b2")
    assert board.snapshot["notice"]["tone"] == "bad"
    board.widget.push("a1-a2")
    assert [(a.answer, a.correct) for a in board.widget.attempts] == [("a1-b2", False), ("a1-a2", True)]


def test_progress_is_resumed_and_two_boards_share_a_file(tmp_path):
    path, (first, second, *_) = tmp_path / "me.json", s5.lessons()[0].exercises
    course, own = Remote(s5.learn(progress=path, name="Team A")), Remote(s5.learn(CORNER, progress=path))
    course.solve(first)
    own.solve(CORNER)
    resumed = Remote(s5.learn(progress=path))
    assert resumed.snapshot["head"]["detail"] == second.question()
    assert {attempt.exercise for attempt in resumed.widget.attempts} == {first.id, "corner"}
    assert resumed.widget.progress.name == "Team A"


def test_progress_can_be_downloaded_and_opened_again():
    board, fresh = Remote(s5.learn(CORNER)), Remote(s5.learn(CORNER))
    board.solve(CORNER)
    board.do("export", format="json")
    for _ in range(2):
        fresh.do("open", name="me.json", base64=board.snapshot["download"]["base64"])
    assert fresh.widget.attempts == board.widget.attempts
    fresh.do("open", name="me.json", base64=base64.b64encode(b"{").decode())
    assert "damaged" in fresh.notice


def test_a_puzzle_from_a_missed_win_plays_out_the_refutation():
    board = Remote(s5.puzzles(s5.Game(moves=[*FOUR_EACH, "e1-e2"]), plies=1))
    start = board.ply
    board.lay("a9-a8")
    assert (board.ply, len(board.snapshot["board"]["frames"])) == (start + 2, 1)
    board.press("Try again")
    board.lay(board.widget.game.position.winning_moves()[0])
    assert board.widget.attempts[-1].solved


def test_nothing_to_show_is_said_plainly():
    with pytest.raises(ValueError, match="missed"):
        s5.puzzles(s5.Game())
    with pytest.raises(ValueError, match="lesson must be"):
        s5.learn(lesson=99)


def test_saving_a_course_saves_progress_which_no_other_learner_takes_over(tmp_path):
    board = Remote(s5.learn(CORNER, name="Team A"))
    board.solve(CORNER)
    board.widget.save(path := tmp_path / "a.json")
    assert s5.learn(CORNER, progress=path).attempts == board.widget.attempts
    with pytest.raises(ValueError, match="belongs to 'Team A'"):
        s5.learn(CORNER, progress=board.widget.progress, name="Team B")
    assert s5.learn(CORNER, progress=path, name="Team B").attempts == []
    other = Remote(s5.learn(CORNER, name="Team B"))
    other.do("open", name="a.json", base64=base64.b64encode(path.read_bytes()).decode())
    assert (other.notice, other.widget.attempts) == ("That is the progress of Team A, not yours.", [])


@pytest.mark.parametrize(("then", "solved"), [("Skip", 0), ("Start over", 1)])
def test_hints_count_from_when_they_are_taken(tmp_path, then, solved):
    board = Remote(s5.learn(progress=tmp_path / "me.json"))
    for label in ("Hint", "Hint", "Hint", then):
        board.press(label)
    if solved:
        Remote(s5.learn(progress=tmp_path / "me.json")).solve(TASKS[0])
    (row,) = s5.progress_frame(tmp_path, by="exercise").to_dict("records")
    assert (row["hints"], row["solved"], row["wrong"], row["first_try"]) == (3, solved, 0, 0)
    assert row["prompt"] == TASKS[0].question()


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_last_hint_can_be_followed_in_its_order(lang):
    for task in (task for task in TASKS if task.kind == "lay"):
        board = Remote(s5.learn(task, lang))
        for _ in range(4):
            board.do("hint")
        cells = re.findall(r"\b[a-f][1-6]\b", board.snapshot["announcement"])[-2:]
        assert cells == [str(s5.Cell(*spot)) for spot in board.scene["ghosts"][0][:2]]
        first, second = reversed(cells) if "ring" in board.notice.lower() else cells
        board.do("lay", first=first, second=second)
        assert board.widget.progress.is_solved(task), task.id


def test_a_restart_returns_to_the_same_place_and_next_passes_solved_tasks(tmp_path):
    board = Remote(s5.learn(progress=(path := tmp_path / "me.json")))
    board.press("Skip")
    for task in TASKS[1:3]:
        board.solve(task)
        board.press("Next")
    board = Remote(s5.learn(progress=path))
    assert board.detail == TASKS[3].question()
    board.do("task", chapter=0, task=0)
    board.solve(TASKS[0])
    (onward,) = [button["action"] for button in board.buttons if button["label"] == "Next"]
    board.deliver(board.intent(**onward), board.intent(**onward))
    assert board.detail == TASKS[3].question()


def test_twins_with_other_prompts_are_two_tasks_and_old_ids_count(tmp_path):
    one, other = twins = [s5.Exercise(s5.Position(), prompt, "a1-a2") for prompt in ("Corner.", "Edge.")]
    board = Remote(s5.learn(twins, progress=tmp_path / "new.json"))
    board.solve(one)
    again = Remote(s5.learn(twins[::-1], progress=tmp_path / "new.json"))
    assert [dot["done"] for dot in again.blocks("dots")[0]["dots"]] == [False, True]
    assert [again.widget.progress.is_solved(task) for task in (one, other)] == [True, False]
    Remote(s5.learn(one, progress=tmp_path / "old.json")).solve(one)
    (dots,) = Remote(s5.learn(twins, progress=tmp_path / "old.json")).blocks("dots")
    assert [dot["done"] for dot in dots["dots"]] == [True, False]
    of_format_1 = Progress()
    of_format_1.attempts = Progress.load(tmp_path / "old.json").attempts
    assert Remote(s5.learn(twins, progress=of_format_1)).blocks("meter")[0]["share"] == 1


def test_after_a_wrong_try_two_clicks_are_a_tile():
    board = Remote(s5.learn(task := s5.lessons()[4].exercises[0]))
    board.lay("a1-a2")
    assert (board.snapshot["board"]["input"], board.snapshot["board"]["pickup"]) == ("lay", {"do": "dismiss"})
    board.solve(task)
    assert board.widget.progress.is_solved(task)


def test_a_wrong_pick_does_not_spoil_the_next_try():
    board = Remote(s5.learn(TASKS[3]))
    for cell in ("c4", "a2"):
        board.do("tap", cell=cell)
        board.do("check")
    assert [attempt.correct for attempt in board.widget.attempts] == [False, True]


def test_a_solved_defence_keeps_the_learners_symbol():
    board = Remote(s5.learn(puzzle := s5.load_puzzles(defence=True)[0]))
    board.lay(puzzle.solutions[0])
    assert board.snapshot["head"]["side"] == str(puzzle.position.turn)


def test_a_teachers_long_lesson_stays_whole():
    board = Remote(s5.learn([Lesson("a", "Week", TASKS[:9]), Lesson("b", "Week", TASKS[9:11])], lesson=2))
    assert (board.title, len(board.blocks("dots")[0]["dots"])) == ("2. Week", 2)


@pytest.mark.parametrize("is_seen", [False, True])
@pytest.mark.parametrize("rated", [False, True])
def test_a_hint_while_the_engine_loads_counts_only_if_it_was_seen(monkeypatch, rated, is_seen):
    monkeypatch.setattr(Context, "warming_up", lambda self: [blocks.text("warming up", "Loading")])
    board = Remote(s5.puzzles() if rated else s5.learn(s5.load_puzzles(plies=1)[:3]))
    board.settle()
    monkeypatch.setattr(Context, "warming_up", lambda self: [])  # it has loaded once the taps get through
    before = {button["label"]: button["action"] for button in board.buttons}
    board.do(**before["Hint"])
    assert board.notice
    if is_seen:
        board.press("Skip")
    else:
        board.do(**before["Skip"])
    assert s5.progress_frame(board.widget.progress, by="learner")["hints"].sum() == is_seen
