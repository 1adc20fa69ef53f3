"""Stars, the end of the course, handing in, and puzzles that adapt."""

import stack5_widget as s5
from stack5_widget.teaching.progress.practice import REPEAT_GAP
from tests.widget.remote import Remote

FIRST = s5.lessons()[0].exercises
PUZZLES = {puzzle.position: puzzle for puzzle in s5.load_puzzles(plies=1)}


def go_through(board, hints):
    board.do("chapter", number=0)
    for number, task in enumerate(FIRST):
        if number:
            board.press("Next")
        if number < hints:
            board.press("Hint")
        board.solve(task)
    return board.notice.splitlines()[-1][:3]


def test_stars_follow_the_best_go_at_each_task_and_are_kept(tmp_path):
    board = Remote(s5.learn(progress=tmp_path / "me.json"))
    assert [go_through(board, hints) for hints in (3, 2, 0, 4)] == ["★☆☆", "★★☆", "★★★", "★★★"]
    again = Remote(s5.learn(progress=tmp_path / "me.json"))
    again.press("Overview")
    assert [row["cells"][2] for row in again.blocks("rows")[0]["rows"][:2]] == ["★★★", "0/4"]


def test_the_course_ends_and_leads_to_a_game(tmp_path):
    board = Remote(s5.learn(progress=tmp_path / "me.json"))
    board.press("Hint")
    for task in (task for lesson in s5.lessons() for task in lesson.exercises):
        board.solve(task)
        board.press("Next")
    for shown in (board, Remote(s5.learn(progress=tmp_path / "me.json"))):
        assert (shown.title, shown.snapshot["head"]["ending"]) == ("You have finished the course!", "won")
        assert shown.detail.startswith("You have 38 of 39 stars.")
    board.press("Play your first game")
    board.lay("e5-f5")
    assert (board.snapshot["mode"], board.ply) == ("play", 2)
    board.press("Back")
    assert board.title == "You have finished the course!"


def test_handing_in_asks_for_a_name_and_holds_only_the_assignment(tmp_path):
    Remote(s5.learn(progress=tmp_path / "me.json")).solve(FIRST[0])
    s5.Assignment("Week 1", FIRST[1]).save(tmp_path / "week.json")
    board = Remote(s5.learn(tmp_path / "week.json", progress=tmp_path / "me.json"))
    board.solve(FIRST[1])
    board.press("Next")
    board.press("Hand in")
    board.do("sign", name=" ")
    assert board.notice == "Please type a name."
    board.do("sign", name="Tema A")
    board.press("Change name")
    board.do("sign", name="Team A")
    assert s5.gradebook(board.blocks("copy")[0]["text"])["solved"].to_dict() == {"Team A": 1}
    board.press("Download the file")
    assert board.snapshot["download"]["name"] == "stack5-Team-A-Week-1-hand-in.json"
    assert s5.gradebook(tmp_path)["solved"].to_dict() == {"Team A": 2}


def test_puzzles_follow_the_rating_and_a_skipped_one_comes_back(tmp_path):
    def reopened():
        return Remote(s5.puzzles(plies=1, progress=tmp_path / "me.json", seed=1))

    board, served = reopened(), []
    assert "an estimate, not measured on people" in board.blocks("text")[1]["text"]
    skipped = PUZZLES[board.widget.game.position]
    board.press("Skip")
    for _ in range(REPEAT_GAP):
        served.append(puzzle := PUZZLES[board.widget.game.position])
        assert reopened().widget.game.position == puzzle.position
        board.lay(puzzle.solutions[0])
        assert "(+" in board.blocks("text")[0]["text"]
        board.press("Next")
    assert served[-1].rating > served[0].rating + 100
    assert (board.title, PUZZLES[board.widget.game.position]) == ("Try this one again", skipped)
