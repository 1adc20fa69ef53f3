"""Steering a board from Python, and following it."""

import threading

import ipywidgets
import numpy as np
import pytest
import traitlets

import stack5_widget as s5
from tests.widget.remote import FOUR_EACH, Remote

RECORD = "e5-f5 {First} e4-f4 (a1-a2 c1-c2 g1-g2) d4-d5 g4-g5 *"


def replay(**options):
    game = s5.parse_game(RECORD)
    board = s5.view(game, **options)
    return game, board, Remote(board)


def heard(board, *names):
    changes = []
    board.observe(lambda change: changes.append((change.name, change.new)), names=list(names))
    return changes


def test_ply_and_position_are_what_is_on_show_whoever_moved_the_board():
    game, board, view = replay()
    changes = heard(board, "ply", "position")
    board.ply = np.int64(3)
    assert (view.ply, board.ply, board.position) == (3, 3, game.positions()[3])
    view.do("step", by=-1)
    board.ply = 2.0
    positions = game.positions()
    assert changes == [("position", positions[3]), ("ply", 3), ("position", positions[2]), ("ply", 2)]


def test_in_a_variation_they_follow_that_line():
    game, board, view = replay(ply=2)
    changes = heard(board, "ply", "position")
    view.do("sibling", by=1)
    aside = s5.Position().play("e5-f5", "a1-a2")
    assert changes == [("position", aside)]
    board.ply = 4
    assert board.position == aside.play("c1-c2", "g1-g2")
    board.position = game.position
    assert view.blocks("moves")[0]["moves"][-1]["id"] == view.blocks("moves")[0]["current"]


def test_a_position_that_the_game_lacks_is_only_tried_out():
    game, board, view = replay()
    other = s5.Position().play("e5-f5", "i9-i8", "h9-h8")
    board.position = other
    assert (board.position, view.ply, "Add to the game" in view.labels) == (other, 3, True)
    board.ply = 2
    assert board.position.moves == other.moves[:2]
    board.ply = 0
    board.ply = 4
    assert board.position == game.position
    assert game == s5.parse_game(RECORD)


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("ply", 5, "from 0 to 4, not 5"),
        ("ply", -1, "from 0 to 4"),
        ("ply", "2", "whole number"),
        ("ply", 1.5, "whole number"),
        ("ply", None, "whole number"),
        ("position", "e5-f5", "s5.Position"),
        ("position", s5.Position(s5.Rules(7, 7)), "other rules"),
        ("game", "club.s5", "s5.Game"),
        ("selected", "z9", "off the board"),
        ("selected", 5, "not a cell"),
        ("size", 3, "from 80 to 2000"),
        ("panel", "no", "True or False"),
        ("error", None, "read-only"),
    ],
)
def test_a_value_that_cannot_hold_is_refused_and_changes_nothing(name, value, words):
    _, board, view = replay(ply=1)
    before = view.snapshot
    with pytest.raises((ValueError, TypeError, traitlets.TraitError), match=words):
        setattr(board, name, value)
    assert (view.snapshot, board.ply) == (before, 1)


@pytest.mark.parametrize("join", [traitlets.link, traitlets.dlink])
def test_a_linked_slider_may_run_past_the_end(join):
    _, board, view = replay()
    slider = ipywidgets.IntSlider(value=30, max=45)
    join((slider, "value"), (board, "ply"))
    assert board.ply == 4
    slider.value = 2
    assert (board.ply, view.ply) == (2, 2)
    slider.value = 40
    assert (board.ply, slider.value) == (4, 40)


def test_a_link_goes_both_ways_with_no_echo():
    _, board, view = replay()
    slider = ipywidgets.IntSlider(max=4)
    traitlets.link((board, "ply"), (slider, "value"))
    of_slider, of_board = heard(slider, "value"), heard(board, "ply")
    slider.set_state({"value": 3})
    view.do("step", by=-1)
    assert [new for _, new in of_slider] == [new for _, new in of_board] == [3, 2]
    assert view.notice == ""


def test_a_browsers_link_is_answered_only_if_it_is_refused(monkeypatch):
    _, board, _ = replay()
    sent = []
    monkeypatch.setattr(board, "_send", lambda message, buffers: sent.append(message["state"]))
    changes = heard(board, "ply")
    for ply in (2, 30):
        board.set_state({"ply": ply})
    assert changes == [("ply", 2), ("ply", 4)]
    assert [state for state in sent if "ply" in state] == []
    board.set_state({"ply": "x"})
    assert sent[-1] == {"ply": 4}


def test_a_closed_board_says_that_it_cannot_be_moved():
    _, board, _ = replay()
    board.close()
    with pytest.raises(ValueError, match="closed"):
        board.ply = 2


def test_two_boards_follow_each_other_by_position():
    game, board, view = replay()
    other = s5.view(panel=False)
    traitlets.link((board, "position"), (other, "position"))
    view.do("seek", ply=3)
    assert other.position == game.positions()[3]
    Remote(other).lay("a9-b9")
    assert board.position == game.positions()[3].play("a9-b9")
    assert (game, other.game) == (s5.parse_game(RECORD), s5.Game())


def test_an_observer_that_moves_the_board_leaves_no_trait_behind():
    game, board, _ = replay()
    board.observe(lambda change: change.new.ply > 2 and setattr(board, "ply", 1), names="position")
    changes = heard(board, "ply")
    board.ply = 4
    assert (changes, board.position) == ([("ply", 1)], game.positions()[1])


def test_one_failing_observer_does_not_silence_the_others():
    _, board, view = replay()
    board.observe(lambda _: 1 / 0, names="position")
    changes = heard(board, "ply")
    board.ply = 2
    assert changes == [("ply", 2)]
    assert "ZeroDivisionError" in view.notice


def test_observers_hear_of_the_computers_move_with_all_traits_in_step():
    board = s5.play(1, "cross", seed=1)
    seen = []
    done = threading.Event()
    board.observe(lambda _: seen.append((board.ply, board.position.ply, len(board.moves))), names="ply")
    board.observe(lambda change: change.new == 2 and done.set(), names="ply")
    Remote(board).lay("e5-f5")
    assert done.wait(60)
    assert seen == [(1, 1, 1), (2, 2, 2)]


def test_the_cell_in_hand_is_told_and_can_be_set():
    _, board, view = replay()
    changes = heard(board, "selected")
    board.set_state({"_hand": ["c3", 0.1]})
    board.set_state({"_hand": ["z77", 0.2]})
    assert (board.selected, view.snapshot["hand"]) == (s5.Cell(2, 2), ["", 0])
    board.selected = "d4"
    assert view.snapshot["hand"] == ["d4", 1]
    board.ply = 1
    assert (board.selected, view.snapshot["hand"]) == (None, ["", 1])
    assert [new for _, new in changes] == [(2, 2), (3, 3), None]


def test_no_cell_is_in_hand_where_no_tile_can_be_laid():
    board = s5.play(None, game=s5.Game(moves=FOUR_EACH))
    board.ply = 2
    with pytest.raises(ValueError, match="No tile can be laid"):
        board.selected = "e5"


def test_an_assigned_game_is_shown_live_and_joins_the_list():
    game, board, view = replay(ply=3)
    other = game.copy()
    changes = heard(board, "game")
    board.game = other
    assert board.game is other is changes[0][1]
    other.root.comment = "The copy"
    assert view.blocks("moves")[0]["comment"] == "The copy"
    board.game = game
    assert (board.ply, list(map(id, board.games))) == (3, [id(game), id(other)])
    empty = s5.view()
    empty.game = game
    assert empty.games == [game]


def test_a_casual_game_waits_behind_an_assigned_one():
    board = s5.play(None)
    board.push("e5-f5")
    own, view = board.game, Remote(board)
    board.game = s5.parse_game(RECORD)
    assert view.snapshot["mode"] == "replay"
    board.game = own
    view.lay("a1-a2")
    assert (view.snapshot["mode"], len(own)) == ("play", 2)


def test_looking_at_another_game_writes_it_to_no_file(tmp_path):
    board = s5.play(None, autosave=tmp_path / "own.s5")
    board.push("e5-f5")
    stored = (tmp_path / "own.s5").read_bytes()
    with pytest.raises(ValueError, match="keeps its games in a file"):
        board.game = s5.parse_game(RECORD)
    board.ply = 0
    assert (tmp_path / "own.s5").read_bytes() == stored


@pytest.mark.parametrize("strict", [{"takebacks": False}, {"hints": False}, {"clock": "5+3"}])
def test_a_fair_game_can_be_looked_back_on_and_no_more(strict):
    board = s5.play(None, **strict)
    board.push("e5-f5", "e4-f4")
    view = Remote(board)
    board.position = s5.Position().play("e5-f5")
    view.lay("a1-a2")
    assert (board.moves, board.ply) == (["e5-f5", "e4-f4"], 2)
    with pytest.raises(ValueError, match="only the positions of its own game"):
        board.position = board.position.play("a1-a2")
    with pytest.raises(ValueError, match="until it is over"):
        board.game = board.game.copy()


@pytest.mark.parametrize("start", [s5.learn, lambda: s5.puzzles(plies=1, seed=1)])
def test_a_task_cannot_be_got_round(start):
    board = start()
    position = board.position
    board.ply, board.position = position.ply, position
    for name, value in [
        ("ply", position.ply + 1),
        ("position", position.play(position.legal_moves()[0])),
        ("game", s5.Game()),
    ]:
        with pytest.raises(ValueError, match=r"s5\.view"):
            setattr(board, name, value)
    assert (board.position, board.attempts) == (position, [])


def test_a_refutation_is_the_position_on_show():
    board = s5.puzzles(plies=3, seed=1)
    view = Remote(board)
    start = board.position
    view.lay(start.legal_moves()[0])
    assert board.ply == view.ply > start.ply


def test_an_editor_takes_a_position_as_a_step_that_can_be_undone():
    board = s5.editor(s5.Position().play("a1-a2"))
    board.position = s5.Position(s5.Rules(7, 7)).play("c3-c4", "d3-d4")
    view = Remote(board)
    assert (view.ply, view.scene["width"]) == (2, 7)
    view.do("undo")
    assert board.position == s5.Position().play("a1-a2")


@pytest.mark.parametrize("start", [lambda game: s5.view(game, ply=4), lambda game: s5.play(None, game=game)])
def test_notes_set_from_python_show_at_once(start):
    board = start(s5.parse_game(RECORD))
    view, node = Remote(board), board.game.end
    node.comment = "Look here"
    assert "Look here" in str(view.snapshot["panel"]) + view.detail
    node.mark = "!?"
    assert view.blocks("moves")[0]["moves"][-1]["mark"] == "!?"
    node.marks = ["red e5"]
    assert view.scene["marks"] == [[[4, 4], "red"]]
    node.arrows.append("a1-c3")
    assert view.scene["arrows"] == [[[0, 0], [2, 2], "green"]]
    node.marks.clear()
    assert view.scene["marks"] == []


def test_a_bare_board_keeps_only_comments_warnings_and_questions():
    game, board, view = replay(panel=False, size=240, ply=1)
    shown = view.snapshot
    assert (shown["bare"], shown["size"], shown["panel"], view.notice) == (True, 240, [], "First")
    view.lay("e5-e6")
    assert "wobbles" in view.notice
    view.lay("a9-b9")
    assert "Add to the game" in view.labels
    assert game == s5.parse_game(RECORD)
    board.position = s5.Position().play("a1-a2")
    assert view.notice == ""
    board.panel, board.size = True, None
    assert view.blocks("moves")
    assert view.snapshot["size"] is None
