"""Watching two players, and what a board says of a bot that fails."""

import threading

import pytest

import stack5_widget as s5
from tests.widget.remote import Remote

SMALL = s5.Rules(5, 5, 8, 4)


def first(position):
    return position.legal_moves()[0]


def last(position):
    return position.legal_moves()[-1]


def shaky(position):
    print("thinking about ply", position.ply)
    return first(position) if position.ply < 2 else {}["best"]


def test_two_players_finish_a_game_under_their_names():
    board = s5.watch(first, 1, delay=0, rules=SMALL, seed=1)
    view = Remote(board)
    view.settle()
    assert board.position.outcome()
    assert [board.game.player(side) for side in s5.Side] == ["first", "Level 1"]
    assert [seat["name"] for seat in view.blocks("players")[0]["players"]] == ["first", "Level 1"]
    assert all(
        first(before) == move
        for before, move in zip(board.game.positions()[::2], board.game.moves[::2], strict=False)
    )
    view.press("Rematch")
    assert [game.player("cross") for game in board.games] == ["first", "Level 1"]
    assert board.position.outcome()


def test_equal_players_are_told_apart():
    board = s5.watch(1, 1, paused=True, lang="de")
    assert [board.game.player(side) for side in s5.Side] == ["Stufe 1 A", "Stufe 1 B"]


def test_it_steps_a_tile_at_a_time_and_goes_on():
    board = s5.watch(first, last, delay=0, paused=True, rules=SMALL)
    view = Remote(board)
    view.settle()
    assert board.ply == 0
    view.press("Step")
    view.press("Step")
    board.ply = 1
    view.press("Step")
    assert (board.ply, len(board.moves)) == (3, 3)
    view.press("Go on")
    assert board.position.outcome()


def test_a_pause_holds_back_the_move_that_was_under_way(board_scheduling):
    asked, gate = [], threading.Event()

    def slow(position):
        asked.append(position.ply)
        assert board_scheduling == "turns" or gate.wait(60)
        return first(position)

    board = s5.watch(slow, last, paused=True)
    view = Remote(board)
    view.send("pause", paused=False)
    view.send("pause", paused=True)
    gate.set()
    view.settle()
    assert board.moves == []
    view.press("Step")
    assert (board.ply, asked) == (1, [0])


def test_the_speed_changes_at_once():
    board = s5.watch(first, last, delay=600, rules=SMALL)
    view = Remote(board)
    for _ in range(7):
        view.send("speed", faster=True)
    view.settle()
    assert board.position.outcome()
    view.do("speed", faster=False)
    assert "0.1 s before each tile" in [block["text"] for block in view.blocks("text")]


def test_whoever_looks_back_stays_there_while_the_game_goes_on():
    board = s5.watch(first, last, delay=600, rules=SMALL, position=s5.Position(SMALL).play("c3-c4"))
    board.ply = 0
    board.push("a1-a2")
    assert (board.ply, len(board.moves)) == (0, 2)
    assert list(s5.moves_frame(board.game)["player"]) == ["?", "last"]


@pytest.mark.parametrize("panel", [True, False])
def test_the_stop_button_pauses(panel):
    board = s5.watch(first, last, delay=600, panel=panel)
    board._host.interrupt()
    assert "Go on" in Remote(board).labels


@pytest.mark.parametrize("delay", [-1, "fast", float("nan"), float("inf")])
def test_a_delay_that_is_none_is_refused(delay):
    with pytest.raises(ValueError, match="delay must be"):
        s5.watch(1, 2, delay)


@pytest.mark.parametrize("start", [lambda: s5.watch(shaky, last, delay=0), lambda: s5.play(shaky, "ring")])
def test_a_failure_shows_its_traceback_its_position_and_what_was_printed(start):
    board = start()
    view = Remote(board)
    heard = []
    board.observe(lambda change: heard.append(change.new), names="error")
    view.settle()
    if board.error is None:
        view.lay("i9-i8")
    error = board.error
    assert error.position == board.position == eval(repr(error.position))
    assert '{}["best"]' in error.traceback
    assert error.output == "thinking about ply 0\nthinking about ply 2\n"
    shown = [block["text"] for block in view.blocks("text") if block["style"] == "code"]
    assert shown[0].startswith("Traceback")
    assert '{}["best"]' in shown[0]
    assert shown[1:] == [error.output.rstrip(), repr(error.position)]
    assert "shaky could not move: KeyError" in view.notice
    view.press("Ask for a move again")
    assert heard[-1] is board.error is not error
    assert board.game.result == "*"
