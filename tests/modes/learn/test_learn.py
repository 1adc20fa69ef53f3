import base64

import pytest

import stack5_widget as s5
from tests.widget.remote import FOUR_EACH, Remote

CORNER = s5.Exercise(s5.Position(), "Into the corner.", answers=["a1-a2"], id="corner")


def solve(board, exercise):
    if exercise.kind == "lay":
        board.lay(exercise.answers[0])
    elif exercise.kind == "judge":
        board.do("judge", allowed=exercise.answers[0])
    else:
        for cell in exercise.answers:
            board.do("tap", cell=str(cell))
        board.do("check")


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_whole_course(lang):
    board = Remote(s5.learn(lang=lang))
    for exercise in (exercise for lesson in s5.lessons() for exercise in lesson.exercises):
        assert board.snapshot["head"]["detail"] == exercise.question(lang)
        board.do("hint")
        assert board.notice
        solve(board, exercise)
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
    solve(course, first)
    solve(own, CORNER)
    resumed = Remote(s5.learn(progress=path))
    assert resumed.snapshot["head"]["detail"] == second.question()
    assert {attempt.exercise for attempt in resumed.widget.attempts} == {first.id, "corner"}
    assert resumed.widget.progress.name == "Team A"


def test_progress_can_be_downloaded_and_opened_again():
    board, fresh = Remote(s5.learn(CORNER)), Remote(s5.learn(CORNER))
    solve(board, CORNER)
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
    solve(board, CORNER)
    board.widget.save(path := tmp_path / "a.json")
    assert s5.learn(CORNER, progress=path).attempts == board.widget.attempts
    with pytest.raises(ValueError, match="belongs to 'Team A'"):
        s5.learn(CORNER, progress=path, name="Team B")
    other = Remote(s5.learn(CORNER, name="Team B"))
    other.do("open", name="a.json", base64=base64.b64encode(path.read_bytes()).decode())
    assert (other.notice, other.widget.attempts) == ("That is the progress of Team A, not yours.", [])
