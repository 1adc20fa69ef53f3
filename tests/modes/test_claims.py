"""One live board for a game, and no loss on time where nobody looks."""

import json
import threading

import pytest

import stack5_widget as s5
from stack5_widget.records.facts import ending_of
from stack5_widget.site.host import PageHost
from tests.modes.fake_time import is_ticking
from tests.widget.remote import Remote

TIMED = "play?level=friend&side=cross&clock=1+0"


@pytest.fixture(params=["home", "autosave"])
def cell(request, tmp_path):
    """Runs a cell that shows a timed game. Its `stored` gives the number of moves and the result of each."""
    is_home = request.param == "home"
    file = tmp_path / ("learner-1/games.s5" if is_home else "games.s5")

    def run():
        if not is_home:
            return Remote(s5.play(None, "cross", clock="1+0", autosave=file))
        board = Remote(s5.home(folder=tmp_path))
        if not file.exists():
            board.do("follow", link=TIMED)
        return board

    run.file = file
    run.stored = lambda: [(len(game), game.result) for game in s5.read_games(file)]
    return run


def clocks(board):
    return [seat["clock"] for seat in board.blocks("players")[0]["players"]]


def test_a_game_that_is_finished_after_a_rerun_stays_one_game(cell, fake_time):
    old = cell()
    old.lay("e5-f5")
    new = cell()
    assert ("opened on another board" in old.notice, is_ticking(old)) == (True, False)
    assert old.snapshot["board"]["legal"] == ""
    new.lay("a1-a2")
    new.do("resign", sure=True)
    before = cell.file.read_bytes()
    fake_time.wait(100)
    old.lay("c1-c2")
    old.widget.close()
    assert (cell.stored(), cell.file.read_bytes()) == ([(2, "0-1")], before)


def test_go_on_here_takes_the_game_back_as_it_stands(cell, fake_time):
    old = cell()
    old.lay("e5-f5", "a1-a2")
    new = cell()
    new.press("Undo")
    new.lay("c1-c2")
    fake_time.wait(10, watching=[new])
    old.press("Go on here")
    assert (old.widget.moves, clocks(old), is_ticking(old)) == (["e5-f5", "c1-c2"], [50, 60], True)
    assert (new.title, is_ticking(new)) == ("Stopped here", False)
    old.lay("i9-i8")
    assert cell.stored() == [(3, "*")]


def test_a_program_is_refused_by_a_board_that_was_taken_over(cell):
    old = cell()
    old.lay("e5-f5")
    game = old.widget.game
    cell()
    for push in (old.widget.push, game.push):
        with pytest.raises(ValueError, match="opened on another board"):
            push("a1-a2")
    assert (len(game), cell.stored()) == (1, [(1, "*")])


@pytest.mark.parametrize("meanwhile", [[], ["a1-a2", "c1-c2"], ["Undo", "c1-c2"]])
def test_a_game_that_a_program_holds_is_live_again_after_go_on_here(cell, fake_time, meanwhile):
    old = cell()
    old.lay("e5-f5", "g1-g2")
    game = old.widget.game
    replay = s5.view(game, ply=2)
    new = cell()
    for step in meanwhile:
        new.press(step) if step == "Undo" else new.lay(step)
    old.press("Go on here")
    assert (old.widget.game is game, replay.moves) == (True, new.widget.moves)
    game.tags["Event"] = "Club night"
    game.push("i9-i8")
    assert (old.widget.moves, list(s5.read_games(cell.file))) == ([*new.widget.moves, "i9-i8"], [game])


def test_a_board_that_is_never_shown_lets_no_flag_fall(cell, fake_time):
    cell().lay("e5-f5")
    cell()
    fake_time.wait(100)
    assert (cell.stored(), clocks(cell())) == ([(1, "*")], [60, 60])


def test_a_closed_view_pauses_the_clock_where_it_was_last_seen(cell, fake_time):
    board = cell()
    board.lay("e5-f5")
    fake_time.wait(10, watching=[board])
    fake_time.wait(20)
    board.widget._host.save_unseen_edits()  # as after any cell
    fake_time.wait(100)
    assert (cell.stored(), clocks(board), is_ticking(board)) == ([(1, "*")], [60, 50], False)
    assert "clock has stopped" in board.notice
    board.press("Start the clock")
    fake_time.wait(50, watching=[board])
    assert (cell.stored(), ending_of(board.widget.game)) == ([(1, "1-0")], "time")


def test_a_device_that_wakes_up_finds_the_clock_paused(cell, fake_time):
    board = cell()
    board.lay("e5-f5")
    fake_time.skip(1000)
    board.do("poll")
    assert (clocks(board), is_ticking(board)) == ([60, 60], False)
    board.lay("a1-a2")
    assert (cell.stored(), is_ticking(board)) == ([(2, "*")], True)


def test_the_computer_does_not_move_on_a_board_that_was_taken_over(tmp_path):
    may_move = threading.Event()

    def bot(position):
        assert may_move.wait(60)
        return position.legal_moves()[0]

    path = tmp_path / "games.s5"
    old = Remote(s5.play(bot, "cross", autosave=path))
    old.send("lay", first="e5", second="f5")
    new = Remote(s5.play(bot, "cross", autosave=path))
    may_move.set()
    for board in (old, new):
        board.settle()
    assert (old.ply, new.ply, [len(game) for game in s5.read_games(path)]) == (1, 2, [2])


def test_boards_on_different_games_of_a_home_both_play(tmp_path, fake_time):
    boards = [Remote(s5.home(folder=tmp_path)) for _ in range(2)]
    for board, move in zip(boards, ("e5-f5", "a1-a2"), strict=True):
        board.do("follow", link=TIMED)
        board.lay(move)
    fake_time.wait(60, watching=boards)
    assert [ending_of(game) for game in s5.read_games(tmp_path / "learner-1/games.s5")] == ["time", "time"]


def test_a_copy_and_a_replay_of_a_game_leave_its_board_alone(fake_time):
    board = Remote(s5.play(None, clock="1+0"))
    board.lay("e5-f5")
    copy = s5.play(game=board.widget.game)
    replay = Remote(s5.view(board.widget.game))
    fake_time.wait(30, watching=[board])
    board.lay("a1-a2")
    fake_time.wait(100)
    assert (clocks(board), replay.widget.moves) == ([60, 30], ["e5-f5", "a1-a2"])
    assert (board.widget.game.result, copy.game.result, copy.moves) == ("*", "*", ["e5-f5"])


def test_closed_boards_leave_no_notes(cell, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    cell().lay("e5-f5")
    cell()
    assert len(list(tmp_path.rglob("*.live"))) == 1
    s5.Stack5Widget.close_all()
    assert list(tmp_path.rglob("*.live")) == []


@pytest.mark.parametrize(
    ("learner", "problem", "tiles"), [("learner-1", ["full"], 2), ("learner-1", [], 1), ("gone", ["full"], 1)]
)
def test_a_reload_adds_its_bookmarks_moves_only_if_they_were_never_stored(tmp_path, learner, problem, tiles):
    def opened(link, bookmark):
        start = json.dumps({"lang": "en", "link": link, "bookmark": bookmark})
        tab = PageHost(str(tmp_path), start, lambda *_: None)
        tab.flush()
        return json.loads(tab.bookmark)[1]

    link = opened(TIMED + "&moves=e5-f5", None)
    opened("", [learner, link.replace("e5-f5", "e5-f5,a1-a2"), *problem])
    assert [len(game) for game in s5.read_games(tmp_path / "learner-1/games.s5")] == [tiles]


def test_a_tab_stops_when_it_finds_another_tabs_note(tmp_path):
    snapshots = []
    start = json.dumps({"lang": "en", "link": TIMED + "&moves=e5-f5", "bookmark": None})
    tab = PageHost(str(tmp_path), start, lambda snapshot, _: snapshots.append(json.loads(snapshot)))
    tab.flush()
    (note,) = tmp_path.rglob("*.live")
    note.write_text("another tab")
    tab.flush()
    tab.flush()
    tab.show()
    assert (snapshots[-1]["head"]["title"], snapshots[-1]["busy"]) == ("Stopped here", False)
    assert note.read_text() == "another tab"
