import pytest

import stack5_widget as s5
from stack5_widget.modes.home import bin
from stack5_widget.modes.home.home import Home
from stack5_widget.modes.home.navigation import Bookmark
from stack5_widget.modes.home.workspace import LearnerWorkspace
from tests.modes.home.boards import begun, bring_back_a_game, lines, names, own_things
from tests.widget.remote import Remote

MOVES = ("e5-f5", "a1-a2", "c1-c2")


def workspace_in(folder):
    return LearnerWorkspace(folder, None, "en")


def flushed(workspace):
    for file in workspace.context.files.values():
        file.flush()


def finished_in_my_games(board):
    begun(board, *MOVES).do("resign", sure=True)
    board.do("room", place="view")
    return board


def test_deleted_moves_are_brought_back_after_a_restart(home):
    board = finished_in_my_games(home())
    board.do("seek", ply=2)
    board.do("delete")
    board = home()
    assert lines(board) == ["e5-f5"]
    bring_back_a_game(board)
    assert [(len(game), game.result) for game in home().widget.games] == [(3, "1-0")]


def test_a_deleted_game_is_brought_back_after_a_restart(home):
    finished_in_my_games(home()).press("Delete this game")
    board = home()
    assert lines(board) == []
    bring_back_a_game(board)
    assert lines(home()) == [" ".join(MOVES)]
    assert own_things(home()).blocks("rows") == []


@pytest.mark.parametrize("place", ["play", "view"])
def test_a_tab_that_was_at_a_deleted_game_does_not_bring_it_back(home, tmp_path, place):
    board = begun(home(), *MOVES)
    board.do("room", place=place)
    link = f"{place}?v=2&game={board.widget.game.tags['GameId']}&moves={','.join(MOVES)}"
    board.do("room", place="view")
    board.press("Delete this game")
    tab = Remote(s5.Stack5Widget(Home(tmp_path / "home", bookmark=Bookmark("learner-1", link))))
    assert (tab.snapshot["mode"], lines(tab)) == ("menu", [])


def test_notes_that_an_undo_took_are_in_the_bin(home, tmp_path):
    board = begun(home(), *MOVES)
    board.do("undo")
    board.widget.game.end.comment = "Bold."
    board.do("undo", sure=True)
    (game,) = workspace_in(tmp_path / "home" / "learner-1").archive.deleted()
    assert (len(game), game.end.comment) == (2, "Bold.")


@pytest.mark.parametrize(
    ("intent", "arguments"),
    [("clear", {}), ("set", {"name": "size", "value": "7x7"}), ("follow", {"link": "editor?moves=i1-i2"})],
)
def test_a_position_that_was_wiped_is_brought_back_after_a_restart(home, intent, arguments):
    board = home()
    board.do("follow", link="editor?marks=green+c3&moves=a1-a2,b1-b2")
    board.do(intent, **arguments)
    board = own_things(home())
    board.choose("Position with 2 tiles")
    assert (board.snapshot["mode"], board.ply, len(board.scene["marks"])) == ("editor", 2, 1)


def test_a_removed_assignment_is_brought_back_after_a_restart(home):
    board = home()
    board.do("follow", link="share")
    board.upload(s5.Assignment("Woche Ä", s5.lessons()[2])._bytes())
    board.press("Remove")
    board.press("Undo")
    assert own_things(board).blocks("rows") == []
    board.do("follow", link="share")
    board.press("Remove")
    board = own_things(home())
    assert names(board) == ["Woche Ä"]
    board.choose("Woche Ä")
    (board := home()).do("follow", link="share")
    assert board.title == "Woche Ä"


def test_the_bin_keeps_the_latest_things_for_30_days(tmp_path, monkeypatch):
    monkeypatch.setattr(bin, "MOST_KEPT", 2)
    workspace = workspace_in(tmp_path)
    for move in MOVES:
        workspace.archive.keep_deleted(s5.Game(moves=move))
    flushed(workspace)
    now = bin.time()
    for days, kept in [(29, MOVES[1:]), (31, ())]:
        monkeypatch.setattr(bin, "time", lambda days=days: now + days * 24 * 3600)
        flushed(workspace := workspace_in(tmp_path))
        assert tuple(str(game.moves[0]) for game in workspace.archive.deleted()) == kept
        assert len(list(tmp_path.glob("deleted-*"))) == len(kept)


@pytest.mark.parametrize(
    "content", ["", "[]", '{"format": 1, "record": "1. zz"}', '{"format": 2}', '{"format": 1, "link": "x"}']
)
def test_a_damaged_file_in_the_bin_hides_no_other(tmp_path, content):
    workspace = workspace_in(tmp_path)
    workspace.archive.keep_deleted(s5.Game(moves="e5-f5"))
    flushed(workspace)
    (tmp_path / f"deleted-{int(1000 * bin.time())}-0.json").write_text(content)
    workspace = workspace_in(tmp_path)
    assert workspace.archive.deleted() == [s5.Game(moves="e5-f5")]
    assert not any(each.link for each in workspace.bin.contents().values())
