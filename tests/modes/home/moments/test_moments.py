from random import Random
from threading import Event

import pytest

import stack5_widget as s5
from stack5_widget.analysis.reviews.judge import Judge
from stack5_widget.modes.home.moments.sides import own_side
from stack5_widget.modes.view.links import Link
from stack5_widget.records.facts import Seating, set_seating
from stack5_widget.teaching.moments.moment import LESSONS
from tests.modes.home.boards import finish, link_of, named
from tests.teaching.moments.examples import EXAMPLES, game_of
from tests.widget.remote import Remote

CROSS, RING = s5.Side
# So few tiles that the solver decides the moments, and no estimate.
GAME = "size=6x6&tiles=7&moves=a2-a3,b2-b3,c2-c3,d2-d3,a5-b5,a6-b6"
WON, MISSED = "You found the win!", "You could have won here!"


def reviewed(board):
    """Crosses miss a win, and take it one tile later."""
    board.do("follow", link=f"play?level=friend&side=cross&{GAME}")
    board.lay("e2-e1")
    board.press("Review the game")
    return board


def at_the_miss(board):
    board.press("× Crosses")
    board.do(**board.blocks("dots")[0]["dots"][-1]["action"])
    assert board.title == MISSED
    return board


def test_a_review_opens_on_the_good_moment_and_ends_at_the_game(home):
    board = reviewed(named(home(), "Team A"))
    assert (board.title, board.snapshot["notice"]["tone"]) == (WON, "good")
    assert board.detail.startswith("Team A · Moment 1 of ")
    assert board.widget.review.complete
    while "Next" in board.labels:
        assert {"Try again", "Lesson", "Full review"} <= set(board.labels)
        board.press("Next")
    board.press("Done")
    assert "Rematch" in board.labels


def test_a_plain_board_keeps_the_full_review():
    board = Remote(s5.view(game_of(*EXAMPLES["missed_win"])))
    board.press("Review the game")
    assert board.blocks("graph")
    assert not any("moments" in label for label in board.labels)


def test_trying_again_comes_back_and_is_remembered(home):
    board = at_the_miss(reviewed(home()))
    board.press("Try again")
    assert (board.ply, board.scene["marks"]) == (4, [])
    board.lay("a5-b5")
    assert board.snapshot["notice"]["tone"] == "bad"
    board.press("Try again")
    board.press("Hint")
    assert board.scene["marks"] == [[[4, 1], "green"]]
    board.lay("e2-f2")
    board.press("Back to my moments")
    for each in (board, home()):
        assert (each.title, each.blocks("dots")[0]["dots"][-1]["done"]) == (MISSED, True)
    assert (len(board.widget.games), len(board.widget.game)) == (1, 7)
    board.press("Full review")
    board.do("retry", side="cross")
    assert not any(dot["done"] for dot in board.blocks("dots")[0]["dots"])


def test_a_trap_is_played_out_to_the_win(home):
    board = home()
    game = game_of(*EXAMPLES["missed_trap"])
    board.do("follow", link=str(Link.to("moments", game.position, side="cross", moment=3)))
    board.press("Try again")
    board.lay("d3-c3")
    assert board.notice == "Good! Rings have answered. Go on!"
    board.lay(board.widget.position.winning_moves()[0])
    board.press("Back to my moments")
    assert board.title == "You could have set a trap!"


def test_the_lesson_counts_and_leads_back_even_after_a_restart(home):
    at_the_miss(reviewed(home())).press("Lesson")
    board = home()
    assert board.title == "Five in a row"
    board.press("← My moments")
    board.press("Lesson")
    lesson = next(each for each in s5.lessons() if each.id == "five")
    finish(board, lesson)
    assert {each.exercise for each in board.widget.progress.attempts} == {
        task.id for task in lesson.exercises
    }
    board.press("Back to my moments")
    assert board.title == MISSED
    board.press("Lesson")
    assert board.detail == lesson.exercises[0].question()


def test_a_strategy_lesson_opens_from_a_moment_and_outlasts_a_restart(home, monkeypatch):
    monkeypatch.setitem(LESSONS, "missed_win", "strategy.cover")
    at_the_miss(reviewed(home())).press("Lesson")
    board = home()
    assert board.title == "One tile, two jobs"
    finish(board, s5.lessons("strategy")[2])
    board.press("Back to my moments")
    assert board.title == MISSED


def test_the_full_review_is_one_tap_away_and_piles_nothing_up(home):
    board = at_the_miss(reviewed(home()))
    for _ in range(2):
        board.press("Full review")
        assert "accuracy" in board.notice
        board.press("← My moments")
        assert board.title == MISSED
    board.press("Back")
    assert "Rematch" in board.labels


def test_a_stored_review_gives_its_moments_with_no_search(home, monkeypatch):
    reviewed(named(home(), "Team A")).do("menu")
    monkeypatch.setattr(Judge, "weigh", None)
    board = home()
    board.do("room", place="view")
    board.press("← My moments")
    assert board.title == WON


def test_the_moments_follow_an_edit_in_the_full_review(home):
    board = reviewed(named(home(), "Team A"))
    board.press("Full review")
    board.do("seek", ply=7)
    board.press("Delete")
    board.press("← My moments")
    assert (board.snapshot["mode"], len(board.widget.review.plies)) == ("moments", 6)
    assert board.title != WON


@pytest.fixture
def held_review(monkeypatch):
    """An event that lets reviews go on."""
    go, weigh = Event(), Judge.weigh

    def waiting(judge, index):
        while not go.is_set():
            yield 0.005
        return (yield from weigh(judge, index))

    monkeypatch.setattr(Judge, "weigh", waiting)
    yield go
    go.set()


def test_one_can_go_to_and_fro_while_the_review_runs(home, held_review):
    board = home()
    board.do("follow", link=f"view?{GAME},e2-e1")
    board.send("review")
    assert board.notice == "Whose moments do you want to see?"
    board.send("side", side="cross")
    assert (board.notice, len(board.blocks("meter"))) == ("The computer is looking at your game.", 1)
    board.send("try_again")
    board.send("full_review")
    assert "← My moments" in board.labels
    board.send("moments")
    held_review.set()
    board.settle()
    assert board.title == WON


def test_two_people_each_have_their_moments_and_each_learner_their_ticks(home):
    board = reviewed(named(home(), "Team A"))
    board.press("Moments of ○ Rings")
    assert board.detail.startswith("Rings")
    board.press("Moments of × Team A")
    board.press("Try again")
    board.lay("e2-e1")
    board.do("learners")
    board = reviewed(named(board, "Team B"))
    assert board.detail.startswith("Team B")
    assert not any(dot["done"] for dot in board.blocks("dots")[0]["dots"])


@pytest.mark.parametrize(
    ("crosses", "rings", "seating", "own"),
    [
        ("Computer", "Team B", Seating("2", RING, level=2), RING),
        ("Player", "Team A", Seating("bot", CROSS), CROSS),
        ("Team B", "team  a", Seating("friend", CROSS), RING),
        ("", "", Seating("friend", CROSS), None),
        ("Team A", "Team A", None, None),
        ("Team B", "Team C", None, None),
        ("Level 3", "Team B", None, RING),
    ],
)
def test_whose_moments_they_are(crosses, rings, seating, own):
    game = s5.Game(tags={"Crosses": crosses, "Rings": rings})
    if seating:
        set_seating(game, seating)
    assert own_side(game, "Team A") is own


def test_against_the_computer_only_the_learners_side_is_offered(home):
    board = home()
    board.do("follow", link=f"play?level=1&side=ring&{GAME},e2-e1")
    board.press("Review the game")
    board.do("side", side="cross")
    assert board.snapshot["head"]["side"] == "ring"
    assert not any(label.startswith("Moments of") for label in board.labels)


def test_a_game_between_computers_gets_the_full_review(home):
    game = game_of(*EXAMPLES["won"])
    game.tags.update(Crosses="Level 2", Rings="Level 3")
    board = home()
    board.do("follow", link="view")
    board.upload(str(game).encode(), "game.s5")
    board.do("review")
    assert board.blocks("graph")
    assert "← My moments" not in board.labels


def test_a_game_too_short_for_a_moment_says_so(home):
    board = home()
    board.do("follow", link="moments?size=5x5&tiles=4&moves=a1-a2&side=ring")
    assert board.notice.startswith("There are too few tiles")
    assert "Full review" in board.labels


def test_the_language_can_change_at_any_point(home):
    board = at_the_miss(reviewed(home()))
    board.do("language", lang="de")
    assert board.title == "Hier konntest du gewinnen!"
    board.press("Noch einmal")
    board.do("language", lang="en")
    assert board.detail == "You play Crosses. Win with one tile."


def test_the_link_to_share_is_the_game_and_a_bad_link_adds_none(device):
    board = at_the_miss(reviewed(device("first")))
    assert "#view?" in link_of(board)
    other = device("second")
    for field in ("side=up", "moment=4", "task=none"):
        other.do("follow", link=f"moments?{GAME}&{field}")
        assert (other.snapshot["notice"]["tone"], other.widget.games) == ("bad", [])


def test_random_taps_raise_nothing_and_leave_the_game_alone(home):
    random = Random(1)
    board = reviewed(home())
    record = str(board.widget.game)
    for _ in range(150):
        mode = board.snapshot["mode"]
        if mode not in ("moments", "exercise"):
            board.do("room", place="view") if mode != "replay" else board.do("moments")
        elif (legal := board.snapshot["board"]["legal"].split()) and random.random() < 0.4:
            board.lay(random.choice(legal))
        else:
            taps = [each for each in board.buttons if each["action"]["do"] not in ("learners", "menu")]
            board.do(**random.choice(taps)["action"])
        assert "did not work" not in board.notice
    board.do("menu")
    assert list(map(str, board.widget.games)) == [record]
