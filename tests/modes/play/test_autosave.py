import pytest

import stack5_widget as s5
from tests.widget.remote import Remote


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.s5"


def saved(path):
    return [list(map(str, game.moves)) for game in s5.read_games(path)]


def test_a_game_resumes_with_its_opponent_and_sides(path):
    board = Remote(s5.play(None, autosave=path))
    board.lay("e5-f5")
    board.do("new", opponent="2", side="ring", size="7x7", coach=False)
    moves = board.widget.moves
    assert saved(path) == [["e5-f5"], moves]

    resumed = Remote(s5.play(None, autosave=path))
    assert (resumed.widget.moves, resumed.title) == (moves, "Your move")
    resumed.lay(resumed.widget.game.position.legal_moves()[0])
    assert list(map(len, saved(path))) == [1, 3]


def test_the_older_of_two_boards_stops_writing(path):
    old, new = Remote(s5.play(None, autosave=path)), Remote(s5.play(None, autosave=path))
    old.lay("a1-a2")
    new.lay("e5-f5")
    assert saved(path) == [["e5-f5"]]
    assert "Autosave is off" in old.notice


def test_somebody_elses_change_is_not_overwritten(path):
    board = Remote(s5.play(None, autosave=path))
    path.write_text("a1-a2 c1-c2")
    board.lay("e5-f5")
    assert saved(path) == [["a1-a2", "c1-c2"]]
    assert "Autosave is off" in board.notice


def test_a_file_that_is_no_record_is_refused_and_kept(path):
    path.write_text("my homework")
    with pytest.raises(s5.RecordError):
        s5.play(None, autosave=path)
    assert path.read_text() == "my homework"


def test_a_failed_write_is_shown_and_made_good(path):
    board = Remote(s5.play(None, autosave=path))
    path.unlink()
    path.parent.rmdir()
    board.lay("e5-f5")
    assert "Autosave failed" in board.notice
    path.parent.mkdir()
    board.lay("a1-a2")
    assert (board.notice, saved(path)) == ("", [["e5-f5", "a1-a2"]])


def test_games_played_elsewhere_stay_as_they_are(path):
    theirs = s5.Game(moves=["a1-a2"], tags={"Crosses": "Team A", "Rings": "Team B"})
    theirs.save(path)
    Remote(s5.play(1, "cross", autosave=path)).lay("e5-f5")
    first, second = s5.read_games(path)
    assert (first, len(second)) == (theirs, 2)


def test_before_any_move_new_arguments_count(path):
    s5.play(1, "cross", autosave=path)
    s5.play(None, rules=s5.Rules(7, 7), autosave=path)
    assert [game.rules.width for game in s5.read_games(path)] == [7]
