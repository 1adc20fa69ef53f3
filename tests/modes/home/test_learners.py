import json
import shutil

import pytest

import stack5_widget as s5
from stack5_widget.modes.home import bin
from stack5_widget.site.host import PageHost
from stack5_widget.teaching import Progress
from tests.modes.home.boards import (
    HOMEWORK,
    SAMPLE,
    begun,
    delete_learner,
    files,
    lines,
    named,
    names,
    own_things,
)


class Tab:
    """The page's Python, as a browser's tab starts it."""

    def __init__(self, folder, bookmark, reloaded):
        start = {"lang": "en", "link": "", "bookmark": bookmark, "reloaded": reloaded}
        self.host = PageHost(str(folder), json.dumps(start), self.take)

    def take(self, text, unsaved):
        self.mode = json.loads(text)["mode"]

    @property
    def bookmark(self):
        return json.loads(self.host.bookmark)


@pytest.fixture
def two_learners(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "home")


def test_a_restored_tab_asks_who_is_playing_and_a_reloaded_one_does_not(two_learners):
    bookmark = ["learner-1", "play?level=friend&side=cross&moves=e5-f5,a1-a2"]
    assert Tab(two_learners, bookmark, reloaded=True).mode == "play"
    restored = Tab(two_learners, bookmark, reloaded=False)
    restored.host.return_to(json.dumps(bookmark))
    assert (restored.mode, restored.bookmark) == ("learners", ["", "menu"])
    assert Tab(two_learners, restored.bookmark, reloaded=True).mode == "learners"


def test_back_to_another_learners_place_changes_no_learner(two_learners):
    tab = Tab(two_learners, ["learner-2", "menu"], reloaded=True)
    tab.host.return_to(json.dumps(["learner-1", "editor"]))
    assert (tab.mode, tab.bookmark) == ("menu", ["learner-2", "menu"])


def test_nobodys_work_is_at_hand_before_a_learner_is_chosen(home, two_learners):
    before = files(two_learners)
    board = home()
    assert (board.labels, names(board)) == (["Somebody new"], ["Team A", "Team B"])
    assert (board.ply, board.snapshot["rescue"], board.widget.games) == (0, "", [])
    board.do("rename", name="Team C")
    board.do("remove", folder="learner-2")
    board.do("export", format="all.s5")
    for intent in ("menu", "own_things", "first_game"):
        board.do(intent)
    assert (board.title, board.snapshot["download"]) == ("Who is playing?", None)
    board.widget.close()
    assert files(two_learners) == before


@pytest.mark.parametrize("place", ["menu", "play", "learn", "view", "assignment"])
def test_the_next_child_can_say_who_they_are_on_every_screen(home, place):
    begun(named(home(), "Team A"), "e5-f5").do("follow", link=place)
    board = home()
    board.press("Not Team A?")
    assert (board.title, board.labels, board.ply) == ("Who is playing?", ["Somebody new", "☰ Menu"], 0)
    board.press("Somebody new")
    board.do("add", name="Team B")
    assert ("Not Team B?" in board.labels, lines(board)) == (True, [])


def test_homework_that_opened_for_the_last_child_follows_the_next(home):
    board = named(home(), "Team A")
    board.do("follow", link=HOMEWORK)
    board.press("Not Team A?")
    board.do("add", name="Team B")
    assert (board.title, board.widget.progress.name) == ("Week 2", "Team B")


def test_a_game_that_came_by_link_does_not_follow_the_next_child(home):
    board = named(home(), "Team A")
    board.do("follow", link="play?level=friend&moves=e5-f5")
    board.press("Not Team A?")
    assert lines(named(board, "Team B")) == []


@pytest.mark.parametrize(
    ("answer", "games", "learners"),
    [("Yes, it is mine", ["e5-f5"], ["Team A"]), ("No, I am new", [], ["Guest", "Team A"])],
)
def test_a_guest_who_takes_a_name_is_asked_whose_the_work_is(home, answer, games, learners):
    board = begun(home(), "e5-f5")
    board.press("Who is playing?")
    board.press("Somebody new")
    board.do("add", name="Team A")
    assert (board.title, "1 game" in board.notice) == ("Is this yours?", True)
    board.press(answer)
    assert lines(board) == games
    board.press("Not Team A?")
    assert names(board) == learners


def test_a_deleted_learner_is_brought_back_whole_after_a_restart(home, two_learners):
    board = home("en")
    board.choose("Team A")
    own_things(board).press("Delete …")
    board.press("Cancel")
    board.press("Delete …")
    sure = next(button["action"] for button in board.buttons if button["label"] == "Delete")
    board.deliver(board.intent(**sure), board.intent(**sure))
    assert (names(board), board.notice) == (["Team B"], "Team A has been deleted.")

    board = home("en")
    board.press("Not Team B?")
    board.press("Deleted names")
    board.choose("Team A")
    assert (lines(board), len(board.widget.attempts)) == (["e5-f5 a1-a2"], 4)
    assert names(home("en")) == ["Team A", "Team B"]


def test_the_only_learner_can_be_brought_back_beside_a_namesake(home):
    delete_learner(begun(named(home(), "Team A"), "e5-f5"))
    board = named(home(), "Team A")
    assert lines(board) == []
    board.press("Not Team A?")
    board.press("Deleted names")
    board.choose("Team A")
    assert (lines(board), names(home())) == (["e5-f5"], ["Team A 2", "Team A"])


@pytest.mark.parametrize(("days", "folders"), [(29, ["learner-1", "learner-2"]), (31, ["learner-1"])])
def test_a_deleted_learners_files_go_after_30_days(home, two_learners, monkeypatch, days, folders):
    board = home()
    board.choose("Team B")
    delete_learner(board)
    later = bin.time() + days * 24 * 3600
    monkeypatch.setattr(bin, "time", lambda: later)
    home()
    assert sorted(folder.name for folder in two_learners.iterdir()) == folders


def test_a_learner_who_plays_on_at_another_board_is_not_deleted(home):
    playing = begun(named(home(), "Team A"), "e5-f5")
    playing.do("menu")
    deleting = home()
    deleting.do("menu")
    begun(playing, "a1-a2")
    delete_learner(deleting)
    playing.lay("c1-c2")
    assert lines(home()) == ["a1-a2 c1-c2", "e5-f5"]


def test_deleting_a_teacher_names_the_class_list_assignments_and_hand_ins(home):
    week = s5.Assignment("Week 2", s5.lessons()[2])
    work = Progress("Team A")
    work.record(task := week.tasks[0], trial := task.start(), "a2-b2", trial.answer("a2-b2"))
    board = home()
    board.do("follow", link="share")
    board.upload(week._bytes())
    board.do("follow", link="gradebook")
    board.upload(b"Name\nTeam A\nTeam B\n", "class.csv")
    board.upload(work.to_code().encode(), "mail.txt")
    own_things(board).press("Delete …")
    assert "the class list, 1 assignment, 1 hand-in." in board.notice


@pytest.mark.parametrize("content", [b"", b"[]", b'{"name": "Tea', b'{"name": 1}'])
def test_a_damaged_profile_is_named_and_kept_and_the_name_stays(home, two_learners, content):
    (two_learners / "learner-1" / "learner.json").write_bytes(content)
    board = home()
    board.choose("Team A")
    assert "learner.json could not be read" in board.notice
    board.lay("c1-c2")
    assert [file.read_bytes() for file in two_learners.glob("*/learner.json.bak*")] == [content]
    again = home()
    again.choose("Team A")
    assert "could not be read" not in again.notice


def test_a_links_language_does_not_replace_the_learners_own(home):
    board = home()
    board.press("Deutsch")
    board.do("follow", link="learn?lang=en")
    assert (board.snapshot["lang"], home().snapshot["lang"]) == ("en", "de")
    board.do("menu")
    assert board.snapshot["lang"] == "de"


def test_a_links_language_stays_for_a_learner_who_has_chosen_none(home):
    board = home()
    for lang in ("de", "en", "de"):
        board.do("follow", link=f"learn?lang={lang}")
        board.do("menu")
        assert (board.snapshot["lang"], home().snapshot["lang"]) == (lang, lang)


def test_a_save_reads_no_other_learners_files(home, two_learners, monkeypatch):
    board = home()
    board.choose("Team A")
    board.do("room", place="play")
    opened = []
    real_open = type(two_learners).open
    monkeypatch.setattr(
        type(two_learners), "open", lambda path, *a, **k: opened.append(path) or real_open(path, *a, **k)
    )
    board.lay("c1-c2")
    assert {path.parent.name for path in opened if two_learners in path.parents} == {"learner-1"}
