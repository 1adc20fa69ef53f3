import threading

import pytest

import stack5_widget as s5
from tests.widget.remote import FOUR_EACH, Remote

NEW = {"opponent": "friend", "side": "random", "size": "7x7", "coach": False}


class SlowBot:
    """Moves only when it is let."""

    def __init__(self):
        self.may_move = threading.Event()
        self.threads = []

    def __call__(self, position):
        self.threads.append(threading.current_thread())
        self.may_move.wait(60)
        return position.legal_moves()[0]


def test_the_first_click_puts_the_movers_own_symbol():
    board = Remote(s5.play(None))
    board.do("lay", first="e5", second="f5")
    board.do("lay", first="a1", second="a2")
    assert board.widget.moves == ["e5-f5", "a2-a1"]
    assert "cross on a2, ring on a1" in board.snapshot["announcement"]


def test_an_illegal_try_is_explained_and_marked():
    board = Remote(s5.play(None, lang="de"))
    board.lay("e5-f5", "d5-e5")
    assert "wackelt" in board.notice
    assert sorted(board.scene["marks"]) == [[[3, 4], "red"], [[4, 4], "red"]]
    board.lay("d5-d4")
    assert (board.notice, board.scene["marks"], board.ply) == ("", [], 2)


def test_five_for_both_is_explained():
    board = Remote(s5.play(None))
    board.lay(*FOUR_EACH, "e1-e2")
    assert board.title == "Rings win"
    assert "five in a row for both" in board.notice
    assert board.snapshot["board"]["legal"] == ""


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_whole_game_against_a_level(level):
    board, player = Remote(s5.play(level, seed=level)), s5.Engine(2, seed=1)
    board.settle()
    while board.widget.game.result == "*":
        board.lay(player(board.widget.game.position))
    assert board.notice == board.widget.game.position.outcome().explain()
    assert f"Computer, level {level}" in board.widget.game.tags.values()


def test_sides_are_drawn_by_lot():
    tags = [s5.play(1, seed=seed).game.tags for seed in range(12)]
    assert {each["Crosses"] for each in tags} == {"Player", "Computer, level 1"}


def test_the_game_is_live():
    widget, seen = s5.play(None), []
    widget.observe(lambda change: seen.append(change["new"]), names="moves")
    widget.push("e5-f5")
    widget.game.push("e4-f4")
    widget.game.pop()
    with pytest.raises(s5.IllegalMoveError):
        widget.push("a1-a2", "a1-a2")
    assert seen == [["e5-f5"], ["e5-f5", "e4-f4"], ["e5-f5"]]
    assert Remote(widget).ply == 1


def test_an_observer_may_answer_a_move():
    board = Remote(widget := s5.play(None))
    widget.observe(lambda change: len(change["new"]) == 1 and widget.push("a1-a2"), names="moves")
    board.lay("e5-f5")
    assert (widget.moves, board.ply) == (["e5-f5", "a1-a2"], 2)


def test_an_observers_error_is_shown():
    board = Remote(widget := s5.play(None))
    widget.observe(lambda change: 1 / 0, names="moves")
    board.lay("e5-f5")
    assert "ZeroDivisionError" in board.notice
    assert board.ply == 1


def test_undo_takes_back_both_moves_but_not_the_starting_position():
    start = s5.Game(moves=["e5-f5", "a1-a2"])
    board = Remote(s5.play(1, "cross", game=start))
    board.lay("i9-i8")
    assert board.ply == 4
    board.press("Undo")
    board.do("undo")
    assert board.widget.moves == ["e5-f5", "a1-a2"]
    assert start == s5.Game(moves=["e5-f5", "a1-a2"])


def test_takebacks_can_be_forbidden():
    board = Remote(s5.play(None, takebacks=False))
    board.lay("e5-f5")
    board.do("undo")
    assert board.ply == 1
    assert "Undo" not in [button["label"] for button in board.buttons]


def test_resigning_asks_first():
    board = Remote(s5.play(1, "cross"))
    board.press("Resign")
    assert board.widget.game.result == "*"
    board.press("Yes, give up")
    assert (board.widget.game.result, board.notice) == ("0-1", "Crosses gave up.")


def test_looking_back_changes_nothing():
    board = Remote(s5.play(None))
    board.lay("e5-f5", "a1-a2")
    board.do("go", node=board.blocks("moves")[0]["moves"][0]["id"])
    assert board.ply == 1
    board.lay("i9-i8")
    assert (board.ply, board.widget.moves) == (2, ["e5-f5", "a1-a2"])


def test_a_new_game_keeps_the_last(tmp_path):
    board = Remote(s5.play(None))
    board.lay("e5-f5")
    board.do("new", **NEW)
    board.widget.save(tmp_path / "games.s5")
    saved = [(game.rules.width, len(game)) for game in s5.read_games(tmp_path / "games.s5")]
    assert saved == [(9, 1), (7, 0)]


@pytest.mark.parametrize(("do", "arguments"), [("undo", {}), ("new", NEW), ("resign", {"sure": True})])
def test_a_late_reply_is_dropped(do, arguments):
    board = Remote(s5.play(bot := SlowBot(), "cross"))
    board.send("lay", first="e5", second="f5")
    assert board.snapshot["head"]["thinking"]
    board.do(do, **arguments)
    before = board.widget.moves
    bot.may_move.set()
    for thread in threading.enumerate():
        if thread.name.startswith("stack5"):
            thread.join()
    assert board.widget.moves == before
    assert max(map(len, board.widget.games)) <= 1
    assert threading.main_thread() not in bot.threads


def test_nobody_lays_for_the_computer():
    board = Remote(s5.play(bot := SlowBot(), "ring"))
    board.send("lay", first="e5", second="f5")
    assert (board.ply, board.notice) == (0, "One moment: it is not your turn yet.")
    bot.may_move.set()


@pytest.mark.parametrize(
    ("fault", "words"),
    [(lambda: 1 / 0, "ZeroDivisionError"), (lambda: "f5-e5", "one tile"), (lambda: None, "not a move")],
)
def test_a_failing_bot_keeps_the_game(fault, words):
    answers = [lambda: "a1-a2", fault]
    board = Remote(s5.play(lambda position: answers.pop()(), "cross"))
    board.lay("e5-f5")
    assert words in board.notice
    assert board.widget.moves == ["e5-f5"]
    board.press("Ask for a move again")
    assert board.widget.moves == ["e5-f5", "a1-a2"]


def test_a_hint_shows_a_winning_move():
    board = Remote(s5.play(None, game=s5.Game(moves=FOUR_EACH)))
    board.press("Hint")
    ((cross, ring, _),) = board.scene["ghosts"]
    assert board.widget.game.position.play((cross, ring)).outcome().result == "1-0"


def test_the_coach_warns_and_lets_the_player_choose():
    board = Remote(s5.play(None, game=s5.Game(moves=FOUR_EACH), coach=True))
    assert board.scene["marks"]
    board.lay("e1-e2")
    assert (board.snapshot["notice"]["tone"], len(board.widget.game)) == ("warning", 8)
    board.press("Take it back")
    assert board.ply == 8
    board.lay("e1-e2")
    board.press("Play it anyway")
    board.press("Review the game")
    assert board.widget.review.plies[-1].label == "blunder"
    board.press("Back")
    assert board.title == "Rings win"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"opponent": 9}, "1 to 8"),
        ({"opponent": "easy"}, "1 to 8"),
        ({"side": "left"}, "'random'"),
        ({"lang": "fr"}, "'de'"),
        ({"rules": 9}, "s5.Rules"),
        ({"position": s5.Position(), "game": s5.Game()}, "not both"),
        ({"position": s5.Position(), "rules": s5.Rules(7, 7)}, "differs"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, words):
    with pytest.raises((ValueError, TypeError), match=words):
        s5.play(**arguments)


def test_two_people_are_called_by_name():
    board = Remote(s5.play(None, "cross", names=["Team A", "Team B"], game=s5.Game(moves=FOUR_EACH)))
    assert board.title == "Team A to move"
    board.lay("e1-e2")
    assert board.title == "Team B wins!"
    board.do("new", **NEW)
    board.press("Games")
    assert (board.snapshot["mode"], len(board.widget.game)) == ("replay", 9)


def test_the_computers_move_leaves_the_question_of_resigning_open():
    board = Remote(s5.play(bot := SlowBot(), "ring"))
    board.send("resign")
    bot.may_move.set()
    board.settle()
    board.press("Yes, give up")
    assert (board.ply, board.widget.game.result) == (1, "1-0")


def test_a_failure_replaces_the_plea_to_wait():
    may_fail = threading.Event()
    board = Remote(s5.play(lambda position: may_fail.wait(60) / 0, "ring"))
    board.send("tap", cell="e5")
    may_fail.set()
    board.settle()
    assert ("ZeroDivisionError" in board.notice, "not your turn" in board.notice) == (True, False)
    assert "Ask for a move again" in board.labels


@pytest.mark.parametrize(("answer", "words"), [("a1-c3", "nebeneinander"), (None, "kein Zug")])
def test_a_bots_bad_move_is_explained_in_german(answer, words):
    board = Remote(s5.play(lambda position: answer, "ring", lang="de"))
    board.settle()
    assert words in board.notice


def test_what_follows_a_tile_waits_for_the_coach():
    board = Remote(s5.play(None, coach=True))
    tiles = [board.intent("lay", first=f"{file}1", second=f"{file}2") for file in "ac"]
    board.deliver(*tiles, board.intent("resign", sure=True))
    board.settle()
    assert (board.widget.moves, board.widget.game.result) == (["a1-a2", "c2-c1"], "0-1")


def test_closing_keeps_the_tile_that_the_coach_is_looking_at():
    board = Remote(s5.play(None, coach=True))
    board.send("lay", first="a1", second="a2")
    board.widget.close()
    assert len(board.widget.game) == 1


@pytest.mark.parametrize(("first", "second"), [("a5", "`5"), ("e1", "e0"), ("i5", "j5")])
def test_a_tile_over_the_edge_gets_the_rule(first, second):
    board = Remote(s5.play(None))
    board.do("lay", first=first, second=second)
    assert board.notice == "The whole tile must lie on the board."


def test_a_hint_for_rings_names_the_ring_first():
    board = Remote(s5.play(None, game=s5.Game(moves=FOUR_EACH[:7])))
    board.press("Hint")
    assert board.notice.startswith("Try the ring on")


def test_a_long_name_ends_in_an_ellipsis():
    assert Remote(s5.play(None, "cross", names="N" * 30)).title == "N" * 23 + "… to move"
