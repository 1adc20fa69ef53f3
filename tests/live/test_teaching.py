"""A board that the class follows, questions, and assignments."""

import warnings

import pandas as pd
import pytest

import stack5_widget as s5
from tests.live.tablet import CROSSES_WIN, Tablet, play, until

GAME = s5.Game(moves=CROSSES_WIN)
TASKS = {task.kind: task for lesson in s5.lessons() for task in lesson.exercises}
WIN = s5.Exercise(GAME.positions()[8], "Win!", ["e1-e2", "e1-f1"], explanation="That makes five.")


def heat_of(board):
    return {str(s5.Cell(*spot)): text for spot, text, *_ in board.snapshot["heat"]["cells"]}


def test_every_device_follows_the_hosts_board_and_gets_no_more_of_the_game(room, ann, ben):
    game = GAME.copy()
    game.mainline()[2].comment = "Look at the first rank."
    game.end.comment = "The secret end."
    board = s5.view(game, ply=2)
    room.show(board)
    until(lambda: ann.mode == "follow" and ann.ply == 2)
    board.ply = 3
    game.mainline()[2].arrows = ["a1-e1"]
    board.overlay = {"c1": 7}
    until(lambda: ben.snapshot["heat"] and ben.scene["arrows"])
    assert (ben.ply, ben.detail, heat_of(ben)) == (3, "Look at the first rank.", {"c1": "7"})
    assert Tablet(room.url, "Late").ply == 3
    assert not any(secret in "".join(ann.heard) for secret in ("secret", "g9-g8", "e1-f1"))
    room.show(None)
    board.ply = 5
    assert ann.look().mode == "lobby"


def test_only_the_board_that_was_shown_last_is_followed(room, ann):
    first, second = s5.view(GAME, ply=1), s5.view(GAME, ply=2)
    room.show(first)
    room.show(second)
    first.ply = 5
    assert ann.look().ply == 2
    room.show(GAME.positions()[4].diagram(marks=["e1"], caption="Here."))
    assert (ann.look().ply, len(ann.scene["marks"]), ann.detail) == (4, 1, "Here.")


def test_games_wait_with_their_clocks_stopped(room, ann, ben, pass_time):
    room.pair("Ann", "Ben", clock="1+0")
    play(ann, ben, ["e5-f5"])
    turn = ben.news["turn"]
    room.show(s5.Position())
    ben.look().do("lay", first="d4", second="e4", **turn)
    ben.do("back")
    assert ben.mode == "follow"
    pass_time(room, 500)
    room.show(None)
    assert (ben.look().title, ben.ply, ben.seats[1]["running"]) == ("Your move", 1, True)
    assert ben.seats[1]["clock"] > 40


def test_a_game_that_is_paired_during_a_lesson_is_played(room, ann, ben):
    cy = Tablet(room.url, "Cy")
    room.show(s5.Position())
    room.pair("Ann", "Ben")
    play(ann.look(), ben.look(), CROSSES_WIN)
    assert (ann.title, cy.look().mode) == ("You win!", "follow")
    ann.press("Back to the room")
    assert ann.mode == "follow"


def test_answers_arrive_live_and_the_class_sees_them_only_when_revealed(room, host, ann, ben):
    cy = Tablet(room.url, "Cy")
    question = room.ask(WIN)
    host.press("Class")
    ann.look().lay("h3-h4")
    ann.lay("e1-f1")
    ben.look().lay("c7-c8")
    assert question.answers[["player", "move", "correct"]].values.tolist() == [
        ["Ann", "e1-f1", True],
        ["Ben", "c7-c8", False],
    ]
    until(lambda: host.snapshot["heat"] and heat_of(host) == {"c7": "1", "e1": "1"})
    assert host.rows("answers") == [["Ann", "e1-f1", "✓"], ["Ben", "c7-c8", "✗"], ["Cy", "…", ""]]
    assert ann.notice == "Your answer is in: e1-f1. You can still change it."
    for tablet in (ben, cy):
        assert (tablet.look().snapshot["heat"], tablet.blocks("rows")) == (None, [])
        assert "That makes five" not in "".join(tablet.heard)
    assert [len(tablet.scene["ghosts"]) for tablet in (ann, ben, cy)] == [1, 1, 0]  # each their own

    host.press("Reveal to the class")
    assert heat_of(cy.look()) == heat_of(host)
    assert "That is right!" in ann.look().notice
    assert "Not this time" in ben.look().notice
    assert "That makes five." in cy.notice
    assert "Ann" not in cy.heard[-1]
    cy.do("lay", first="e1", second="e2")
    assert (len(question.answers), cy.notice) == (2, "The answers have been shown, so no more are taken.")


def test_a_right_and_a_wrong_answer_look_alike_until_then(room, ann, ben):
    room.ask(TASKS["judge"])
    ann.look().press("Allowed")
    ben.look().press("Not allowed")
    assert (ann.scene, ann.snapshot["notice"]["tone"]) == (ben.scene, ben.snapshot["notice"]["tone"])


def test_the_host_can_hide_the_answers_from_a_projector(room, host, ann):
    room.ask(WIN)
    ann.look().lay("e1-e2")
    host.press("Class")
    host.press("Hide on this screen")
    assert (host.snapshot["heat"], host.blocks("rows"), host.blocks("table")) == (None, [], [])
    assert host.blocks("meter")[0]["label"] == "Answers: 1 of 1"


def test_a_position_has_no_right_answer(room, ann):
    question = room.ask(s5.Position().play("e5-f5"), {"en": "Your reply?", "de": "Deine Antwort?"})
    assert list(question.answers.columns) == ["player", "move", "correct", "seconds"]
    ann.look().lay("e4-e5")
    assert (ann.snapshot["notice"]["tone"], len(question.answers)) == ("bad", 0)
    ann.lay("e4-d4")
    assert (ann.detail, question.heat) == ("Your reply?", {s5.Cell.parse("d4"): 1})
    assert question.answers["correct"][0] is pd.NA
    assert Tablet(room.url, "Kim", lang="de").detail == "Deine Antwort?"


def test_cells_verdicts_and_puzzles_are_graded(room, ann, ben):
    pick = room.ask(TASKS["pick"])
    ann.look().solve(TASKS["pick"])
    ben.look().do("tap", cell=str(TASKS["pick"].answers[0]))
    ben.do("tap", cell="a9")
    ben.press("Send my answer")
    judge = room.ask(TASKS["judge"])
    ann.look().solve(TASKS["judge"])
    ben.look().do("judge", allowed=not TASKS["judge"].answers[0])
    puzzle = s5.load_puzzles(plies=3)[0]
    win = room.ask(puzzle)
    ann.look().lay(puzzle.solutions[0])
    ben.look().lay(next(move for move in puzzle.position.legal_moves() if move not in puzzle.solutions))
    assert [list(each.answers["correct"]) for each in (pick, judge, win)] == [[True, False]] * 3


def test_an_answer_that_was_meant_for_the_last_question_does_not_count(room, ann):
    room.ask(s5.Position())
    late = ann.look().intent("lay", first="e5", second="f5")
    second = room.ask(s5.Position().play("a1-a2"))
    ann.deliver(late)
    ann.settle()
    assert (len(second.answers), ann.ply) == (0, 1)


def test_a_question_outlasts_a_rerun_and_a_restart(room, ann, reopen):
    room.ask(WIN)
    ann.look().lay("e1-e2")
    assert len(room.ask(WIN).answers) == 1
    room = reopen(room, ann)
    assert (ann.detail, ann.notice[:17]) == ("Win!", "Your answer is in")
    question = room.ask(WIN)
    assert list(question.answers["move"]) == ["e1-e2"]
    question.reveal()
    assert [len(room.ask(WIN).answers), *(len(each.answers) for each in room.questions)] == [0, 1, 0]


def test_what_cannot_be_asked_or_shown_is_refused(room):
    with pytest.raises(ValueError, match="game is over"):
        room.ask(GAME)
    with pytest.raises(TypeError, match=r"s5\.Assignment"):
        room.ask([WIN])
    with pytest.raises(TypeError, match="show takes"):
        room.show(room)


def test_an_assignment_goes_straight_into_the_gradebook(room, host, folder, ann, reopen):
    namesake = Tablet(room.url, "Ann")
    week = s5.Assignment("Week 1", [WIN, TASKS["judge"]])
    s5.tournament(room.players, room=room)
    room.ask(week)
    ann.look().lay("h3-h4")
    ann.do("dismiss")
    ann.lay("e1-e2")
    namesake.look().press("Hint")
    assert not {"Hand in", "Save"} & set(ann.labels)
    room = reopen(room, ann, namesake)
    ann.solve(TASKS["judge"])
    ann.press("Next")
    assert ann.detail == "Well done! Your teacher has your work."
    namesake.drop()
    room.rename("Ann (2)", "Ann B")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        book = s5.gradebook(folder, assignment=week)
        assert list(s5.read_games(folder)) == []
    assert book[["solved", "wrong", "hints"]].to_dict("index") == {
        "Ann": {"solved": 2, "wrong": 1, "hints": 0},
        "Ann B": {"solved": 0, "wrong": 0, "hints": 1},
    }


def test_the_host_walks_the_class_through_a_game(room, host, ann, ben, paired):
    play(ann, ben, CROSSES_WIN[:4])
    host.do("watch", game=paired.tags["GameId"])
    host.do("seek", ply=1)
    host.press("Take to the class")
    host.press("Show on all devices")
    host.do("step", by=2)
    assert ann.look().ply == 3
    host.lay("a5-a6")
    host.press("Clear")
    assert (ann.look().ply, len(paired)) == (0, 4)


def test_a_lesson_has_its_title_in_each_devices_language(room):
    room.ask(s5.lessons()[0])
    assert Tablet(room.url, "Kim", lang="de").title == s5.lessons()[0].title("de")


def test_a_host_with_no_notebook_teaches_from_the_board(room, folder, ann):
    host = Tablet(room.host_url)
    host.press("Class")
    host.lay("e5-f5")
    host.press("Show on all devices")
    host.lay("e4-d4")
    assert (ann.look().mode, ann.ply) == ("follow", 2)
    host.press("Ask for the next tile")
    ann.look().lay("a1-a2")
    assert host.look().table("answers") == [["Ann", "a1-a2", ""]]
    host.press("Back to playing")
    lesson = s5.lessons()[0]
    host.do("hand_out", material=f"lesson {lesson.id}")
    ann.look().solve(lesson.exercises[0])
    assert host.look().table("classwork")[0][1]["text"] == f"1 of {len(lesson.exercises)} solved"
    assert s5.gradebook(folder).loc["Ann", "solved"] == 1
