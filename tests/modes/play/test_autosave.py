import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from IPython import InteractiveShell

import stack5_widget as s5
from tests.widget.remote import Remote

HERE = Path(__file__).parent
NEW = {"opponent": "friend", "side": "cross", "size": "9x9", "coach": False}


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
    with pytest.raises(OSError, match="Autosave is off"):
        board.widget.close()


def test_a_file_that_is_no_record_is_refused_and_kept(path):
    path.write_text("my homework")
    with pytest.raises(s5.RecordError):
        s5.play(None, autosave=path)
    assert path.read_text() == "my homework"


def test_a_failed_write_is_shown_and_made_good(path):
    board = Remote(s5.play(None, autosave=path))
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
    s5.play(None, rules=s5.Rules(7, 7), autosave=path).push("a1-a2")
    assert [game.rules.width for game in s5.read_games(path)] == [7]


def reopened(path, *arguments, **options):
    board = Remote(s5.play(*arguments, autosave=path, **options))
    board.settle()
    return board


def test_the_game_in_progress_comes_back_and_not_one_played_on_the_side(path):
    board = reopened(path, None)
    board.lay("e5-f5")
    board.do("new", **NEW)
    board.lay("a1-a2")
    for label in ("Games", "Moves", "Play on from here"):
        board.press(label)
    board.lay("i9-i8")
    on_the_side = board.widget.game

    board = reopened(path, None)
    assert board.widget.game == on_the_side
    board.press("Back")
    board.press("Games")
    board.do("blank", size="7x7")
    board.press("Back")
    board.lay("c1-c2")

    board = reopened(path)
    assert (board.widget.moves, board.title) == (["a1-a2", "c1-c2"], "Crosses to move")
    assert list(map(len, board.widget.games)) == [1, 2, 2, 0]


@pytest.mark.parametrize("way", ["autosave", "rescue"])
@pytest.mark.parametrize("opponent", [None, 1])
def test_the_whole_set_up_comes_back(path, way, opponent):
    start = s5.Game(moves=["e5-f5", "a1-a2", "c5-c6"])
    board = reopened(path, opponent, "ring", game=start, coach=True, names="Team A")
    board.lay("i9-i8")
    moves, tags, title = board.widget.moves, board.widget.game.tags, board.title
    for seed in range(4):
        options = (
            {"autosave": path} if way == "autosave" else {"game": s5.parse_game(board.snapshot["rescue"])}
        )
        again = Remote(s5.play(seed=seed, **options))
        again.settle()
        assert (again.widget.moves, again.title) == (moves, title)
        assert {"Playing": "now", **again.widget.game.tags} == tags
    again.do("choose", open=True)
    assert again.field("coach")[0]["value"] is True
    for _ in range(3):
        again.do("undo")
    assert again.widget.game.moves == start.moves


def test_arguments_given_on_purpose_reseat_a_rescued_game():
    board = Remote(s5.play(None, "cross"))
    board.lay("e5-f5")
    assert s5.play(3, "ring", game=board.widget.game).game.tags["Seating"] == "against level 3 as ring"


def test_a_ban_on_takebacks_comes_back(path):
    reopened(path, None, takebacks=False).lay("e5-f5")
    assert "Undo" not in reopened(path).labels


def test_other_arguments_are_told_that_the_saved_game_goes_on(path):
    reopened(path, 1, "cross").lay("e5-f5")
    assert "saved game goes on" in reopened(path, 2).notice
    assert reopened(path, 1).notice == ""


def test_nobody_else_plays_under_a_bots_name(path):
    def corner(position):
        return position.legal_moves()[0]

    reopened(path, corner, "cross").lay("e5-f5")
    board = reopened(path)
    assert "against the bot corner" in board.notice
    board.lay("i9-i8")
    assert board.ply == 3
    board = reopened(path, corner)
    assert (board.ply, board.notice) == (4, "")
    board = reopened(path, 1)
    board.lay("g9-g8")
    board.press("Play on against Computer, level 1")
    assert s5.moves_frame(path)["player"].tolist()[1::2] == ["corner", "corner", "Computer, level 1"]


@pytest.mark.parametrize(
    ("sample", "moves", "seating"),
    [
        ("autosave-release-1.s5", 3, "against level 2 as ring"),
        ("autosave-tagged.s5", 3, "against friend as cross"),
    ],
)
def test_stored_samples_resume(path, sample, moves, seating):
    shutil.copy(HERE / sample, path)
    board = reopened(path)
    assert (board.ply, board.widget.game.tags["Seating"], len(board.widget.games)) == (moves, seating, 2)


KEPT = {
    "only tags": b'[Event "Cup"]\n',
    "only a result": b'[Result "1-0"]\n\n1-0\n',
    "no moves": str(s5.Game(tags={"Seating": "against friend as cross", "Event": "Cup"})).encode(),
    "cp1250": '[Crosses "Łukasz"]\r\nE5 - F5 ; typed by hand\r\n'.encode("cp1250"),
    "utf-16": '[Crosses "Łukasz"]\ne5-f5 *'.encode("utf-16"),
    "a table": b"Crosses;Moves\nTeam A;e5-f5\n",
}


@pytest.mark.filterwarnings("ignore::stack5_widget.RecordWarning")
@pytest.mark.parametrize("content", KEPT.values(), ids=KEPT)
def test_opening_writes_nothing_and_playing_keeps_the_bytes(path, content):
    path.write_bytes(content)
    (theirs,), before = s5.read_games(path), path.stat().st_mtime_ns
    reopened(path, None).widget.close()
    board = reopened(path, None)
    assert (list(path.parent.iterdir()), path.stat().st_mtime_ns) == ([path], before)
    board.lay("a1-a2", "c1-c2")
    assert list(s5.read_games(path)) == [theirs, board.widget.game]
    assert any(file.read_bytes().startswith(content) for file in path.parent.iterdir())


def test_a_name_in_a_guessed_encoding_keeps_its_bytes_in_a_copy(path):
    reopened(path, None, names="Łukasz").lay("e5-f5")
    path.write_bytes(original := path.read_text("utf-8").encode("cp1250"))
    board = reopened(path)
    assert "Windows-1252" in board.notice
    board.lay("a1-a2")
    assert (saved(path), path.with_suffix(".s5.bak").read_bytes()) == ([["e5-f5", "a1-a2"]], original)
    assert "games.s5.bak" in board.notice
    board.lay("c1-c2")
    assert (board.notice, len(list(path.parent.iterdir()))) == ("", 2)


@pytest.mark.filterwarnings("ignore::stack5_widget.RecordWarning")
@pytest.mark.parametrize("goes_on_with", ["its last game", "a new game"])
def test_a_file_in_windows_1252_with_lines_in_utf_8_opens_whole_and_grows(path, goes_on_with):
    """The sample is a typed file in Windows-1252, to which the autosave of release 486248a added a game."""
    original = (HERE / "autosave-mixed-encodings.s5").read_bytes()
    assert ("Süd".encode("cp1252") in original, "棋".encode() in original) == (True, True)
    path.write_bytes(original)
    board = reopened(path)
    names = [["Gruppe Grün", "Gruppe Weiß"], ["Gruppe Süd", "棋"]]
    assert [[game.player(side) for side in s5.Side] for game in board.widget.games] == names
    assert (board.widget.moves, "{schön}" in str(board.widget.games[0])) == (["e5-f5"], True)
    if goes_on_with == "a new game":
        board.do("new", **NEW)
    board.lay("a1-a2")
    inode = path.stat().st_ino
    board.lay("c1-c2")
    assert (list(s5.read_games(path)), path.stat().st_ino) == (board.widget.games, inode)
    assert any(file.read_bytes().startswith(original) for file in path.parent.iterdir())


def test_a_file_cut_within_its_last_move_goes_on_from_the_one_before(path):
    reopened(path, None).lay("e5-f5", "a1-a2")
    path.write_bytes(path.read_bytes()[:-5])
    board = reopened(path)
    assert (board.widget.moves, "cut off" in board.notice) == (["e5-f5"], True)
    board.lay("c1-c2")
    assert saved(path) == [["e5-f5", "c1-c2"]]


def test_a_table_can_be_the_file(tmp_path):
    reopened(path := tmp_path / "games.csv", None).lay("e5-f5")
    reopened(path).lay("a1-a2")
    assert (saved(path), list(tmp_path.iterdir())) == ([["e5-f5", "a1-a2"]], [path])


def test_what_a_program_changes_is_saved(path):
    board = reopened(path, None)
    board.lay("e5-f5")
    board.do("new", **NEW)
    first, second = board.widget.games
    first.push("a1-a2")
    assert saved(path) == [["e5-f5", "a1-a2"], []]
    first.end.comment, second.tags["Event"] = "Why?", "Cup"
    board.do("new", **NEW)
    board.widget.game.tags["Round"] = "2"
    board.widget.close()
    assert list(s5.read_games(path)) == [first, second, board.widget.game]


def test_a_tag_is_saved_when_its_cell_ends(path, monkeypatch):
    shell = InteractiveShell()
    monkeypatch.setattr("stack5_widget.widget.kernel_events.get_shell", lambda: shell)
    shell.user_ns["board"] = s5.play(None, autosave=path)
    shell.run_cell("board.game.tags['Event'] = 'Cup'")
    assert next(s5.read_games(path)).tags["Event"] == "Cup"


def test_saving_to_the_boards_own_file_changes_nothing(path):
    board = reopened(path, None)
    for save in (board.widget.save, board.widget.game.save, os.utime):
        board.lay(board.widget.game.position.legal_moves()[0])
        save(path)
    board.lay("i9-i8")
    assert (board.notice, saved(path)) == ("", [board.widget.moves])


def test_an_observer_finds_its_move_in_the_file(path):
    board, seen = reopened(path, 1, "cross"), []
    board.widget.observe(
        lambda change: seen.append(saved(path)[0][: len(change["new"])] == change["new"]), "moves"
    )
    board.lay("e5-f5")
    assert seen == [True, True]


def test_a_failure_that_reads_differently_each_time_is_tried_once(path, monkeypatch):
    board, tries = reopened(path, None, lang="de"), []

    def fail(*_):
        tries.append(1)
        raise OSError(f"disk full {len(tries)}")

    monkeypatch.setattr(os, "fsync", fail)
    board.lay("e5-f5")
    assert (len(tries), "disk full 1" in board.notice) == (1, True)
    with pytest.raises(OSError, match="disk full"):
        board.widget.close()


WRITER = """
import sys, stack5_widget as s5
board = s5.play(None, autosave=sys.argv[1])
print(flush=True), input()
try:
    board.push(sys.argv[2])
    print(False)
except ValueError:
    print(bool(board._snapshot["notice"]))
"""


def test_of_two_processes_one_saves_and_the_other_is_told(path):
    reopened(path, None).lay("e5-f5")
    moves, pipes = ("a1-a2", "c1-c2"), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, path, move], **pipes) for move in moves]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        print(file=writer.stdin, flush=True)
    told = [writer.communicate()[0].strip() for writer in writers]
    assert sorted(told) == ["False", "True"]
    assert saved(path) == [["e5-f5", moves[told.index("False")]]]


def test_a_closed_board_hands_the_file_back(path):
    board = reopened(path, None)
    board.lay("e5-f5")
    s5.play(autosave=path).close()
    board.lay("a1-a2")
    assert (board.notice, saved(path)) == ("", [["e5-f5", "a1-a2"]])


def test_a_coach_that_was_sent_away_stays_away_and_names_last(path):
    board = reopened(path, None, "cross", coach=True, names=["Team A", "Team B"])
    board.do("new", **NEW)
    board = reopened(path, None, coach=True)
    assert ("Coach" in board.widget.game.tags, "saved game goes on" in board.notice) == (False, True)
    board.do("new", **NEW)
    assert board.title == "Team A to move"


def test_another_starting_game_is_told_that_the_saved_one_goes_on(path):
    reopened(path, None, game=s5.Game(moves="e5-f5")).lay("a1-a2")
    assert reopened(path, None, game=s5.Game(moves="e5-f5")).notice == ""
    assert "saved game goes on" in reopened(path, None, game=s5.Game(moves="c3-c4")).notice


def test_a_file_cut_within_a_new_games_tags_opens(path):
    path.write_text('[Crosses "Team A"] a1-a2 *\n[Format "1"]\n[Seating "against fr')
    assert list(map(len, reopened(path, None).widget.games)) == [1, 0]


def test_new_names_in_a_legacy_file_stay_as_they_are(path):
    path.write_bytes('[Crosses "Jürgen"] a1-a2 *'.encode("cp1252"))
    reopened(path, None, "cross", names=["Weiß…", "棋"]).lay("e5-f5")
    assert [reopened(path).widget.game.player(side) for side in s5.Side] == ["Weiß…", "棋"]


def test_a_script_that_ends_without_closing_saves_and_says_nothing(path):
    script = "import sys, stack5_widget as s5; b = s5.play(None, autosave=sys.argv[1])\n"
    script += "b.game.tags['Event'] = 'Cup'"
    assert subprocess.run([sys.executable, "-c", script, path], capture_output=True).stderr == b""
    assert next(s5.read_games(path)).tags["Event"] == "Cup"


@pytest.fixture
def full_disk(monkeypatch):
    def fail(*_):
        raise OSError("disk full")

    return lambda: monkeypatch.setattr(os, "fsync", fail)


@pytest.mark.parametrize("through", ["board", "game"])
def test_the_program_hears_of_a_move_that_could_not_be_written(path, full_disk, monkeypatch, through):
    board = reopened(path, None)
    board.lay("e5-f5")
    full_disk()
    with pytest.raises(OSError, match="Autosave failed: disk full"):
        (board.widget if through == "board" else board.widget.game).push("a1-a2")
    assert (board.ply, "disk full" in board.notice, saved(path)) == (2, True, [["e5-f5"]])
    with pytest.raises(OSError, match="disk full"):
        board.widget.close()
    assert board.widget.comm is None
    monkeypatch.undo()
    board.widget.save(path.with_name("rescued.s5"))
    assert saved(path.with_name("rescued.s5")) == [["e5-f5", "a1-a2"]]


def test_closing_makes_good_a_write_that_had_failed(path):
    board = s5.play(None, autosave=path)
    path.parent.rmdir()
    with pytest.raises(OSError, match="does not exist"):
        board.push("e5-f5")
    path.parent.mkdir()
    board.close()
    assert saved(path) == [["e5-f5"]]


def test_all_boards_close_though_one_cannot_be_saved(path, full_disk):
    boards = [reopened(path, None), Remote(s5.play(None))]
    full_disk()
    boards[0].lay("e5-f5")
    with pytest.warns(UserWarning, match="disk full"):
        s5.Stack5Widget.close_all()
    assert [board.widget.comm for board in boards] == [None, None]


def test_moves_that_were_never_written_outlast_a_takeover(path, monkeypatch):
    old = reopened(path, None)
    old.lay("e5-f5")
    with monkeypatch.context() as failing:
        failing.setattr(os, "fsync", lambda _: os.close(-1))
        old.lay("a1-a2")
        new = reopened(path)
    new.lay("c1-c2")
    old.press("Go on here")
    assert (old.notice, saved(path)) == ("", [["e5-f5", "c1-c2"], ["e5-f5", "a1-a2"]])


def test_notes_that_a_stopped_board_could_not_write_are_saved_once_it_goes_on(path):
    old = reopened(path, None)
    old.lay("e5-f5")
    game = old.widget.game
    reopened(path).lay("a1-a2")
    game.end.comment = "The centre"
    game.tags["Event"] = "Club night"
    with pytest.warns(UserWarning, match="Autosave is off"):
        old.widget._host.save_unseen_edits()  # as after any cell
    old.press("Go on here")
    (stored,) = s5.read_games(path)
    assert (len(stored), stored.tags["Event"], stored.mainline()[0].comment) == (
        2,
        "Club night",
        "The centre",
    )


def test_a_fresh_board_saved_over_other_games_keeps_them_and_says_so(path):
    s5.Game(moves="a1-a2").save(path)
    board = Remote(s5.play(None, lang="de"))
    board.lay("e5-f5")
    with pytest.warns(UserWarning, match="games.s5.bak") as caught:
        board.widget.save(path)
    assert (caught[0].filename, "games.s5.bak" in board.notice) == (__file__, True)
    board.lay("c1-c2")
    board.widget.save(path)
    assert [saved(file) for file in sorted(path.parent.iterdir())] == [[["e5-f5", "c1-c2"]], [["a1-a2"]]]


def test_a_program_goes_on_once_the_newer_board_is_closed(path):
    board = s5.play(None, autosave=path)
    board.push("e5-f5")
    s5.play(autosave=path).close()
    board.push("a1-a2")
    assert saved(path) == [["e5-f5", "a1-a2"]]
