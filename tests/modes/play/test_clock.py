import pytest

import stack5_widget as s5
from stack5_widget.modes.play import clock
from stack5_widget.records.facts import ending_of
from stack5_widget.records.times import TimeControl
from stack5_widget.runtime import pausable_clock as attention
from tests.widget.remote import Remote, let_work_run


@pytest.fixture
def wait(monkeypatch):
    """Lets so many seconds pass, for the clocks alone."""
    now = [0.0]
    monkeypatch.setattr(attention, "monotonic", lambda: now[0])
    monkeypatch.setattr(attention.PAUSABLE_CLOCK, "_state", (0, None))
    return lambda seconds: now.__setitem__(0, now[0] + seconds)


def clocks(board):
    """Each side's seconds, and whose run."""
    board.do("poll")
    seats = board.blocks("players")[0]["players"]
    return *(seat["clock"] for seat in seats), next((seat["side"] for seat in seats if seat["running"]), None)


def timed(wait, **options):
    board = Remote(s5.play(None, "cross", clock="5+3", **options))
    for seconds, move in [(99, "e5-f5"), (10, "a1-a2"), (20.5, "c3-c4")]:
        wait(seconds)
        board.lay(move)
    return board


def test_they_start_with_the_first_tile_and_go_into_the_record(wait):
    assert clocks(Remote(s5.play(None, clock="5+3"))) == (300, 300, None)
    board = timed(wait)
    wait(7)
    assert clocks(board) == (285.5, 286, "ring")
    game = s5.parse_game(str(board.widget.game))
    assert [node.comment for node in game.mainline()] == [
        f"[%clk 0:0{t}]" for t in ("5:03", "4:53", "4:45.5")
    ]
    assert game.tags["TimeControl"] == "300+3"
    assert s5.moves_frame(game)[["clock", "seconds"]].values.tolist() == [[303, 0], [293, 10], [285.5, 20.5]]


def test_the_computers_first_tile_starts_no_clock(wait):
    board = Remote(s5.play(1, "ring", clock="1+0", seed=1))
    board.settle()
    wait(500)
    assert (board.ply, clocks(board)) == (1, (60, 60, None))
    board.lay("a1-a2")
    wait(5)
    assert (board.ply, clocks(board)) == (3, (60, 55, "ring"))


def test_an_undo_sets_them_back_without_a_question_about_notes(wait):
    board = timed(wait)
    wait(50)
    board.press("Undo")
    assert (board.ply, clocks(board)) == (2, (303, 293, "cross"))


def test_a_restart_finds_them_as_they_stood(wait, tmp_path):
    board = timed(wait, autosave=tmp_path / "games.s5", hints=False)
    wait(33)
    board.do("poll")
    (tmp_path / "left.s5").write_bytes((tmp_path / "games.s5").read_bytes())  # as a killed kernel leaves it
    wait(9999)
    again = Remote(s5.play(autosave=tmp_path / "left.s5"))
    assert clocks(again) == (285.5, 260, "ring")
    assert "Hint" not in again.labels
    again.lay("i9-i8")
    assert (again.widget.game.end.clock, "Thinking" in again.widget.game.tags) == (263, False)


def test_a_tile_laid_too_late_loses_on_time_and_an_undo_plays_on(wait):
    board = timed(wait)
    wait(293)
    board.lay("i9-i8")
    game = board.widget.game
    assert (board.ply, game.result, ending_of(game), board.notice) == (
        3,
        "1-0",
        "time",
        "Rings ran out of time.",
    )
    assert clocks(board) == (285.5, 0, None)
    board.press("Undo")
    assert clocks(board) == (285.5, 293, "ring")
    wait(3)
    board.do("resign", sure=True)
    assert ending_of(game) == "resignation"
    board.press("Undo")
    assert clocks(board) == (285.5, 290, "ring")


def test_the_flag_falls_with_nobody_looking():
    widget = s5.play(None, "cross", clock="0.001+0")
    widget.push("e5-f5")
    for _ in range(30_000):
        if widget.game.result != "*":
            break
        let_work_run()
    assert (widget.game.result, ending_of(widget.game)) == ("1-0", "time")


def test_they_stand_while_a_cell_keeps_clicks_waiting(wait):
    board = timed(wait)
    attention.PAUSABLE_CLOCK.note(in_cell=True)
    for _ in range(3):  # this kernel still listens
        wait(1)
        board.do("poll")
    wait(9999)
    attention.PAUSABLE_CLOCK.note(in_cell=False)
    wait(10)
    assert clocks(board) == (285.5, 293 - 3 - 1.5 - 10, "ring")


def test_a_failed_bots_clock_stands(wait):
    board = Remote(s5.play(lambda position: 1 / 0, "cross", clock="1+0"))
    board.lay("e5-f5")
    wait(99)
    assert clocks(board) == (60, 60, None)


@pytest.mark.parametrize("control", ["0.1+0", "0.05+1", "1+0", "30+0"])
def test_the_computers_budget_lasts_the_longest_game(wait, control):
    game = s5.Game()
    timer = clock.Clock(TimeControl.parse(control), game, 0, 0)
    for move in max(s5.sample_games(), key=len).moves:
        timer.follow(run=True)
        assert 0.05 < timer.budget() <= 2
        wait(timer.budget() + 0.01)
        assert timer.left(game.position.turn) > 0
        game.push(move)


def test_new_game_sets_and_removes_it_and_a_rematch_keeps_it(wait):
    board = Remote(s5.play(None))
    board.press("New game")
    assert board.field("clock")[0]["options"][:2] == [["none", "No clock"], ["1+0", "1 min + 0 s a move"]]
    settings = {"opponent": "friend", "side": "cross", "size": "9x9", "coach": False}
    board.do("new", clock="3+2", **settings)
    board.lay("e5-f5")
    board.do("resign", sure=True)
    board.do("rematch")
    assert clocks(board) == (180, 180, None)
    board.do("new", clock="none", **settings)
    assert clocks(board) == (None, None, None)
    assert "TimeControl" not in board.widget.game.tags


def test_a_replay_shows_the_clocks_and_keeps_their_text_out_of_the_moves(wait):
    game = timed(wait).widget.game.copy()
    game.end.comment += " Slow."
    board = Remote(s5.view(game))
    assert clocks(board) == (300, 300, None)
    board.do("seek", ply=3)
    assert clocks(board) == (285.5, 293, None)
    assert [move["comment"] for move in board.blocks("moves")[0]["moves"]] == ["", "", "Slow."]
    assert not Remote(s5.view(s5.Game(moves="e5-f5"))).blocks("players")


def test_the_menu_pauses_and_a_link_carries_the_clock(wait, tmp_path):
    board = Remote(s5.home(folder=tmp_path))
    board.do("follow", link="play?level=friend&clock=5+3")
    board.lay("e5-f5")
    wait(10)
    board.do("menu")
    wait(999)
    board.do("room", place="play")
    assert clocks(board) == (303, 290, "ring")


def test_a_fair_game_has_no_hint_no_coach_and_no_way_to_the_analysis():
    board = Remote(s5.play(None, hints=False))
    board.lay("e5-f5")
    board.do("new", opponent="friend", side="cross", size="9x9", coach=True)
    board.lay("e5-f5")
    board.do("hint")
    board.do("earlier_games")
    assert (board.scene["ghosts"], board.snapshot["mode"]) == ([], "play")
    assert "Coach" not in board.widget.game.tags
    assert not {"Hint", "Games"} & set(board.labels)
    with pytest.raises(ValueError, match="coach"):
        s5.play(hints=False, coach=True)


@pytest.mark.parametrize("text", ["", "0+3", "fast", "5+", "-1+0", 5, "99999+0"])
def test_a_bad_clock_is_refused(text):
    with pytest.raises(ValueError, match=r"like '5\+3'"):
        s5.play(clock=text)
