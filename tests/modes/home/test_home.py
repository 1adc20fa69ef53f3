import json
import shutil

import pytest

import stack5_widget as s5
from stack5_widget.modes.home import bin
from stack5_widget.modes.home.profile import Profile
from stack5_widget.teaching import Progress
from tests.modes.home.boards import FRIENDS, SAMPLE, begun, files, finish, lines, names, own_things
from tests.widget.remote import FOUR_EACH, Remote


def test_opening_writes_nothing(home, tmp_path):
    assert (home().title, list(tmp_path.iterdir())) == ("Stack5", [])
    shutil.copytree(SAMPLE / "learner-1", tmp_path / "home" / "learner-1")
    before = files(tmp_path)
    home().widget.close()
    assert files(tmp_path) == before


def test_a_tile_on_the_menus_board_starts_a_game_and_goes_on_with_it(home):
    board = home()
    board.lay("e5-f5")
    assert (board.snapshot["mode"], board.ply) == ("play", 2)
    board.press("☰ Menu")
    assert (board.notice, board.ply) == ("Your game is waiting for you.", 2)
    board.lay(board.widget.game.position.legal_moves()[0])
    assert [len(game) for game in board.widget.games] == [4]


@pytest.mark.parametrize(
    "link",
    [
        "play?level=2&side=ring&coach=1&start=1&size=7x6&moves=a1-a2",
        "view?ply=1&tried=c1-c2&result=0-1&moves=a1-a2,b1-b2",
        "editor?arrows=red+a1-b2&marks=green+c3,blue+d4&caption=%3Cb%3E+%26&moves=a1-a2",
        "learn?lesson=4",
        "puzzles?plies=3&defence=0",
    ],
)
def test_it_comes_back_where_it_was(home, link):
    first = home()
    first.do("follow", link=link)
    assert first.snapshot["mode"] != "menu"
    shown = first.title, first.detail, first.scene, first.labels, first.widget.games
    again = home()
    assert (again.title, again.detail, again.scene, again.labels, again.widget.games) == shown


def test_looking_into_every_room_leaves_no_game(home):
    board = home()
    for room in ("Play", "Learn", "Puzzles", "My games", "Build"):
        board.choose(room)
        assert board.snapshot["mode"] != "menu"
        assert lines(board) == []
    assert lines(home()) == []


def test_it_suggests_what_to_do_next(home):
    board = home()
    board.press("Learn the rules")
    finish(board, s5.lessons()[0])
    board.do("menu")
    assert s5.lessons()[1].title() in board.notice
    board.press("Go on")
    for lesson in s5.lessons()[1:]:
        finish(board, lesson)
    board.do("menu")
    assert "Play level 1" in board.labels
    board.do("follow", link=f"play?level=3&moves={','.join(FOUR_EACH)}")
    board.lay("e1-f1")
    board.do("menu")
    assert board.notice == "You beat level 3!"
    board.press("Play level 4")
    assert (
        "level 4" in board.blocks("players")[0]["players"][board.widget.game.position.turn.other - 1]["name"]
    )


def test_each_learner_has_their_own_games_progress_and_language(home, tmp_path):
    board = home()
    board.do("add", name=" Team  A ")
    board.press("Deutsch")
    board.choose("Lernen")
    finish(board, s5.lessons()[0])
    board.do("learners")
    board.do("add", name="team a")
    assert "gibt es hier schon" in board.notice
    board.do("add", name="../Team B")
    board.lay("e5-f5")
    assert (board.snapshot["lang"], board.widget.game.player("cross")) == ("en", "../Team B")

    board = home()
    assert board.title == "Who is playing?"
    board.choose("Team A")
    assert (board.snapshot["lang"], board.widget.games, len(board.widget.attempts)) == ("de", [], 4)
    board.do("learners")
    board.do("rename", name="Team C")
    assert json.loads(board.download("json"))["name"] == "Team C"
    stored = Progress.load(min(tmp_path.glob("home/*/progress.json")))
    assert (stored.name, len(stored.attempts)) == ("Team C", 4)
    assert home("en").snapshot["lang"] == "en"


def test_a_link_waits_until_one_of_several_learners_is_chosen(home, tmp_path):
    shutil.copytree(SAMPLE, tmp_path / "home")
    board = home()
    board.do("follow", link="learn?lesson=3")
    assert board.title == "Who is playing?"
    board.choose("Team A")
    assert (board.title[:2], board.widget.progress.name) == ("3.", "Team A")


def test_a_folder_of_format_1_opens_whole(home, tmp_path):
    shutil.copytree(SAMPLE, tmp_path / "home")
    board = home()
    board.choose("Team B")
    assert [(game.moves, game.result) for game in board.widget.games] == [([s5.Move.parse("b2-b3")], "1-0")]
    board.do("learners")
    board.choose("Team A")
    assert (board.ply, len(board.widget.attempts)) == (2, 4)
    board.choose("Stellung")
    assert (board.detail.splitlines()[-1], len(board.scene["arrows"]), board.ply) == ("Wer gewinnt?", 1, 1)


def test_a_folder_of_format_2_opens_whole(home, tmp_path, monkeypatch):
    folder = shutil.copytree(SAMPLE.with_name("format-2"), tmp_path / "home")
    monkeypatch.setattr(bin, "time", lambda: Profile(folder / "learner-1").deleted)
    board = own_things(home())
    assert (
        board.detail
        == "2 games, 4 solved tasks, 1 piece of homework, the class list, 1 assignment, 1 hand-in"
    )
    assert names(board) == ["1 game", "Position with 1 tile"]
    board.do("follow", link="view")
    board.do("pick", number=0)
    board.do("retry", side="cross")
    assert board.blocks("dots")[0]["dots"][-1]["done"]
    board.do("back")
    board.press("← My moments")
    assert board.snapshot["mode"] == "moments"
    board.do("learners")
    board.press("Deleted names")
    board.choose("Team B")
    assert lines(board) == ["b2-b3"]


@pytest.mark.parametrize("name", ["games.s5", "progress.json"])
def test_a_damaged_file_is_named_and_left_alone(home, tmp_path, name):
    folder = shutil.copytree(SAMPLE / "learner-1", tmp_path / "home" / "learner-1")
    (folder / name).write_bytes(b'[Format "9"] {')
    board = home("en")
    assert f"{name} could not be read" in board.notice
    board.do("follow", link="learn?lesson=2")
    finish(board, s5.lessons()[1])
    board.do("follow", link=FRIENDS)
    board.lay("c1-c2")
    again = home("en")
    assert (again.ply, again.widget.games, again.notice) == (1, board.widget.games, "")
    assert (folder / name).read_bytes() == b'[Format "9"] {'


@pytest.mark.parametrize(
    "content", ["", "[]", '{"name": 1, "lang": [], "seen": "x", "at": "play", "link.play": "?"}']
)
def test_a_damaged_profile_costs_no_game(home, tmp_path, content):
    folder = shutil.copytree(SAMPLE / "learner-1", tmp_path / "home" / "learner-1")
    (folder / "learner.json").write_text(content)
    assert lines(home()) == ["e5-f5 a1-a2"]


def test_a_folder_that_cannot_be_written_is_reported_and_nothing_is_lost(tmp_path):
    (blocker := tmp_path / "blocker").touch()
    board = Remote(s5.home(folder=blocker / "home"))
    board.do("follow", link=FRIENDS)
    board.lay("a1-a2")
    assert "Autosave failed" in board.notice
    blocker.unlink()
    board.lay("c1-c2")
    assert lines(Remote(s5.home(folder=blocker / "home"))) == ["a1-a2 c1-c2"]


def test_a_program_can_reach_into_a_game(home):
    board = home()
    with pytest.raises(ValueError, match="menu"):
        board.widget.push("a1-a2")
    board.do("follow", link=FRIENDS)
    board.widget.push("a1-a2")
    board.widget.game.tags["Event"] = "Club night"
    board.widget.close()
    assert home().widget.game.tags["Event"] == "Club night"


@pytest.mark.parametrize("place", ["menu", "editor", "view"])
def test_save_writes_the_learners_games_outside_a_lesson(home, tmp_path, place):
    board = begun(home(), "e5-f5")
    board.do("follow", link=place)
    board.widget.save(tmp_path / "copy.s5")
    assert [len(game) for game in s5.read_games(tmp_path / "copy.s5")] == [1]


@pytest.mark.parametrize("detour", [["Play on from here", "Back"], ["Delete"]])
def test_the_game_in_progress_outlives_a_look_at_it(home, detour):
    board = begun(home(), "e5-f5", "a1-a2", "c1-c2")
    board.do("room", place="view")
    board.do("step", by=-1)
    for label in ("Moves", *detour):
        board.press(label)
    board.do("follow", link="play?level=1&side=cross")
    board.do("menu")
    assert board.notice == "Your game is waiting for you."


def test_the_menu_shows_what_another_board_has_played(home):
    one = begun(home(), "e5-f5")
    other = home()
    other.lay("a1-a2")
    one.do("poll")
    one.press("Go on here")
    one.lay("c1-c2")
    other.press("☰ Menu")
    other.lay("i1-i2")
    assert lines(home()) == ["e5-f5 a1-a2 c1-c2 i1-i2"]


def test_two_boards_never_take_one_learner_for_another(home):
    one, other = home(), home()
    one.do("add", name="Team A")
    begun(one, "e5-f5")
    other.do("add", name="Team B")
    assert lines(other) == []
    other.do("learners")
    other.choose("Team A")
    other.press("My name and files")
    other.press("Delete …")
    other.press("Delete")
    other.do("add", name="Team C")
    one.do("menu")
    assert one.notice == "Team A has been deleted on another board."
    assert [row["cells"][1] for row in home().blocks("rows")[0]["rows"]] == ["Team B", "Team C"]


def test_a_download_that_is_opened_again_adds_nothing(home):
    board = begun(home(), "e5-f5")
    own = board.download("all.s5")
    board.do("room", place="view")
    board.upload(own + b"\n1. a1-a2 *")
    assert (board.notice.splitlines()[1:], lines(board)) == (["1 game was here already."], ["a1-a2", "e5-f5"])


def test_a_file_cut_off_in_its_last_move_is_reported(home, tmp_path):
    begun(home(), "e5-f5", "a1-a2").widget.close()
    (file,) = tmp_path.glob("home/*/games.s5")
    file.write_bytes(file.read_bytes()[:-5])
    board = home()
    assert ("games.s5" in board.notice, board.ply) == (True, 2)


def test_an_earlier_game_goes_on_as_it_was(home):
    board = begun(begun(home(), "e5-f5"), "a1-a2")
    board.do("room", place="view")
    board.do("pick", number=0)
    board.do("seek", ply=1)
    board.do("play_on")
    board.lay("c1-c2")
    assert lines(board) == ["a1-a2", "e5-f5 c1-c2"]


def test_a_first_tile_waits_until_the_new_game_is_set_up(home):
    board = home()
    board.choose("Play")
    board.lay("e5-f5")
    assert (board.ply, "press “Start”" in board.notice) == (0, True)


def test_a_game_that_only_the_computer_has_opened_is_not_kept(home):
    for _ in range(2):
        (board := home()).do("follow", link="play?level=1&side=ring")
        assert home().scene == board.scene
    assert lines(home()) == []


def test_a_finished_game_comes_back_finished(home):
    begun(home(), "e5-f5").do("resign", sure=True)
    assert (home().title, len(home().widget.games)) == ("Crosses win", 1)


def test_undo_brings_back_the_position_that_a_link_has_replaced(home):
    board = home()
    for moves in ("a1-a2,b1-b2", "e5-f5"):
        board.do("follow", link=f"editor?moves={moves}")
    board.press("Undo")
    assert board.ply == 2


def test_a_download_bears_the_learners_name(home):
    board = home()
    board.do("add", name="../Team Ä")
    board.do("export", format="json")
    assert board.snapshot["download"]["name"] == "stack5-Team-Ä-progress.json"


@pytest.mark.parametrize("label", ["Play level 1.25", "Play"])
def test_the_next_game_keeps_the_coach(home, label):
    board = home()
    board.do("follow", link=f"play?level=1&coach=1&moves={','.join(FOUR_EACH)}")
    board.lay("e1-f1")
    board.do("menu")
    board.choose(label) if label == "Play" else board.press(label)
    assert board.widget.game.tags["Coach"] == "on"


def test_the_menu_writes_a_level_as_its_language_does(home):
    board = home("de")
    board.do("follow", link=f"play?level=1.25&moves={','.join(FOUR_EACH)}")
    board.lay("e1-f1")
    board.do("menu")
    assert (board.notice, board.labels[0]) == (
        "Du hast gegen Stufe 1,25 gewonnen!",
        "Gegen Stufe 1,5 spielen",
    )
