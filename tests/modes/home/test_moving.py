import gzip
import json
import shutil
from pathlib import Path

import pytest

import stack5_widget as s5
from stack5_widget.modes.home import moving
from tests.modes.home.boards import HOMEWORK, SAMPLE, begun, files, finish, lines, named, names, own_things

FILE = Path(__file__).with_name("learner-format-1.json")


def file_of(board):
    return own_things(board).download("everything")


def bring(content, board, answer):
    own_things(board).upload(content)
    assert board.title == "Is this yours?"
    board.press(answer)
    return board


@pytest.fixture
def first(device):
    """A device on which Team A has a lesson done, homework, and a game under way."""
    board = named(device("first"), "Team A")
    board.do("follow", link="learn")
    finish(board, s5.lessons()[0])
    board.do("follow", link=HOMEWORK)
    return begun(board, "e5-f5")


def test_one_file_takes_all_of_a_learner_to_a_new_device(first, device):
    first.do("language", lang="de")
    second = own_things(device("second"))
    second.upload(file_of(first))
    assert second.notice.splitlines() == [
        "This file is from Team A.",
        "In the file: 1 game, 4 solved tasks, 1 piece of homework.",
    ]
    second.press("Yes, it is mine")
    assert second.notice.startswith("Team A hat jetzt alles aus der Datei. 1 Partie ist neu.")
    again = own_things(device("second"))
    assert (again.title, again.detail) == (first.title, first.detail)
    assert (again.widget.games, again.widget.attempts) == (first.widget.games, first.widget.attempts)
    assert set(again.widget.progress.ids) >= set(first.widget.progress.ids)


def test_homework_that_both_devices_have_is_there_once(first, device):
    second = named(device("second"), "Team A")
    second.do("follow", link=HOMEWORK)
    assert "1 piece of homework" in own_things(bring(file_of(first), second, "Yes, add it to Team A")).detail


def test_nothing_is_added_until_the_user_agrees(first, device, tmp_path):
    second = own_things(device("second"))
    second.upload(file_of(first))
    second.press("Cancel")
    second.do("move_in", folder="learner-1")
    assert (lines(second), second.widget.attempts) == ([], [])


def test_a_game_played_on_elsewhere_and_brought_back_goes_on_as_the_longer(first, device):
    second = bring(file_of(first), device("second"), "Yes, it is mine")
    second.press("Go on")
    second.lay("a1-a2", "c1-c2")
    begun(first, "i1-i2")
    bring(file_of(second), first, "Yes, add it to Team A").press("Go on")
    assert (first.ply, lines(first)) == (3, ["e5-f5 a1-a2 c1-c2", "i1-i2"])


def test_a_game_that_went_on_differently_on_two_devices_is_kept_both_ways_once(first, device):
    second = bring(file_of(first), device("second"), "Yes, it is mine")
    for board, move in ((first, "a1-a2"), (second, "c1-c2")):
        board.do("room", place="play")
        board.lay(move)
    assert "1 game went on differently" in bring(file_of(second), first, "Yes, add it to Team A").notice
    for sender, receiver in 2 * [(second, first), (first, second)]:
        bring(file_of(sender), receiver, "Yes, add it to Team A")
    assert lines(first) == lines(second) == ["e5-f5 a1-a2", "e5-f5 c1-c2"]
    assert len(first.widget.attempts) == len(second.widget.attempts) == 4


@pytest.mark.parametrize(
    ("answer", "learners"),
    [("Yes, add it to Teem A", ["Teem A"]), ("No, add Team A as somebody new", ["Teem A", "Team A"])],
)
def test_a_slightly_different_name_is_no_dead_end(first, device, answer, learners):
    second = bring(file_of(first), named(device("second"), "Teem A"), answer)
    assert (lines(second), len(second.widget.attempts)) == (["e5-f5"], 4)
    second.do("learners")
    assert names(second) == learners


@pytest.mark.parametrize("at_the_board", [[], ["Team B"]])
def test_a_namesakes_file_can_become_somebody_new(first, device, at_the_board):
    second = device("second")
    for name in ("Team A", *at_the_board):
        named(second, name)
    own_things(second).upload(file_of(first))
    assert "It may be from another Team A" in second.notice
    second.press("No, add Team A as somebody new")
    assert ("Not Team A 2?" in second.labels, lines(second)) == (True, ["e5-f5"])
    own_things(second).upload(file_of(first))
    assert second.labels[:2] == ["Yes, add it to Team A 2", "Cancel"]


def test_a_game_from_before_there_were_ids_stays_one_game_by_file(device, tmp_path):
    shutil.copytree(SAMPLE / "learner-1", tmp_path / "old" / "learner-1")
    old = device("old")
    old.do("language", lang="en")
    new = bring(file_of(old), device("new"), "Yes, it is mine")
    bring((SAMPLE / "learner-1" / "games.s5").read_bytes(), new, "Yes, add it to Team A").press("Go on")
    new.lay("c1-c2")
    bring(file_of(new), device("old"), "Yes, add it to Team A")
    assert lines(device("old")) == lines(new) == ["e5-f5 a1-a2 c1-c2"]


def test_a_file_finds_its_owner_by_id_whoever_is_at_the_board(first):
    content = file_of(first)
    first.do("rename", name="Team Z")
    bring(content, named(first, "Team B"), "Add it to Team Z")
    assert ("Not Team Z?" in first.labels, lines(first)) == (True, ["e5-f5"])


def test_the_two_older_downloads_open_in_the_same_place(device):
    board = device("second")
    bring((SAMPLE / "learner-1" / "games.s5").read_bytes(), board, "Yes, it is mine")
    bring((SAMPLE / "learner-1" / "progress.json").read_bytes(), board, "Yes, it is mine")
    assert (lines(board), len(board.widget.attempts)) == (["e5-f5 a1-a2"], 4)
    assert ("Not Team A?" in board.labels, board.notice) == (True, "Your game is waiting for you.")


def test_go_on_opens_the_longer_of_two_games_with_no_id(device, tmp_path):
    shutil.copytree(SAMPLE / "learner-1", tmp_path / "old" / "learner-1")
    board = device("old")
    board.do("language", lang="en")
    longer = (SAMPLE / "learner-1" / "games.s5").read_bytes().replace(b"a1-a2", b"a1-a2 2. c1-c2")
    bring(longer, board, "Yes, add it to Team A").press("Go on")
    assert board.ply == 3


@pytest.mark.parametrize("place", ["view", "learn", "assignment"])
def test_the_file_is_known_at_any_other_upload(first, device, place):
    second = device("second")
    second.do("follow", link=place)
    second.upload(file_of(first))
    assert second.title == "Is this yours?"


def test_a_large_file_is_packed(first, device, monkeypatch):
    monkeypatch.setattr(moving, "_MOST_UNPACKED", 100)
    content = file_of(first)
    assert json.loads(gzip.decompress(content))["name"] == "Team A"
    assert lines(bring(content, device("second"), "Yes, it is mine")) == ["e5-f5"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_format_1_opens_whole(device, encoding):
    board = bring(FILE.read_text("utf-8").encode(encoding), device("second"), "Yes, it is mine")
    assert own_things(board).detail == (
        "2 games, 4 solved tasks, 1 piece of homework, the class list, 1 assignment, 1 hand-in"
    )
    board.do("follow", link="view")
    board.do("pick", number=0)
    assert board.widget.review.complete


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda text: text[:500], "is damaged"),
        (lambda text: text.replace('"format": 1', '"format": 2', 1), "newer Stack5"),
        (lambda text: text.replace('"format": 1', '"format": null', 1), "is damaged"),
        (lambda text: text.replace('"games":', '"gamez":'), "is damaged"),
        (lambda text: text.replace("stack5-progress", "other"), "is damaged"),
        (lambda text: '{"kind": "stack5-assignment"}', "no games and no progress"),
        (lambda text: "", "no games and no progress"),
        (lambda text: "Dear diary", "no games and no progress"),
        (lambda text: text + " " * moving.MOST_BYTES, "too large"),
    ],
)
def test_a_file_that_will_not_do_is_explained_and_changes_nothing(first, tmp_path, change, said):
    own_things(first)
    before = files(tmp_path)
    first.upload(change(FILE.read_text("utf-8")).encode(), "mine.json")
    assert (said in first.notice, first.title, files(tmp_path)) == (True, "Team A", before)


def test_a_file_brings_only_the_files_that_belong_in_a_learners_folder(device, tmp_path):
    data = json.loads(FILE.read_text("utf-8"))
    data["files"] = {"../set-1.json": "{}", "set-1/../../x.json": "{}", "games.s5": "", "set-1.json": "{}"}
    bring(json.dumps(data).encode(), board := device("second"), "Yes, it is mine")
    written = {path.name for path in files(tmp_path)}
    assert written == {"class.json", "games.s5", "learner.json", "progress.json", "set-1.json"}
    assert len(lines(board)) == 2
