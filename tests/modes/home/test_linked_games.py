import shutil

import pytest

import stack5_widget as s5
from stack5_widget.records.facts import ending_of, seating_of
from tests.modes.home.boards import FRIENDS, SAMPLE, begun, lines, link_of, named, own_things


def send(sender, receiver):
    receiver.do("follow", link=link_of(sender))


def test_a_game_passed_to_and_fro_by_link_is_one_game(device):
    one, other = begun(device("one"), "e5-f5"), device("other")
    for move in ("a1-a2", "c1-c2", "e1-e2"):
        send(one, other)
        other.lay(move)
        one, other = other, one
    send(one, other)
    assert lines(device("one")) == lines(device("other")) == ["e5-f5 a1-a2 c1-c2 e1-e2"]


@pytest.mark.parametrize("from_menu", [False, True])
def test_a_game_from_before_there_were_ids_is_one_game_once_it_goes_on(device, tmp_path, from_menu):
    shutil.copytree(SAMPLE / "learner-1", tmp_path / "one" / "learner-1")
    one, other = device("one"), device("other")
    before = lines(one)
    if not from_menu:
        one.do("room", place="play")
    one.lay("c1-c2")
    send(one, other)
    other.lay("e1-e2")
    send(other, one)
    assert lines(one) == [line.replace("e5-f5 a1-a2", "e5-f5 a1-a2 c1-c2 e1-e2") for line in before]


def test_a_game_from_before_there_were_ids_is_one_game_if_it_goes_on_elsewhere(device, tmp_path):
    shutil.copytree(SAMPLE / "learner-1", tmp_path / "one" / "learner-1")
    one, other = device("one"), device("other")
    one.do("room", place="play")
    send(one, other)
    other.lay("c1-c2")
    send(other, one := device("one"))
    assert lines(one) == lines(device("one")) == ["e5-f5 a1-a2 c1-c2"]


def test_whoever_opens_a_friends_link_is_not_given_the_senders_side(device):
    one, other = begun(named(device("one"), "Team A"), "e5-f5"), named(device("other"), "Team B")
    send(one, other)
    assert other.title == "Rings to move"
    other.do("resign", sure=True)
    send(other, one)
    players = [[board.widget.game.player(side) for side in ("cross", "ring")] for board in (one, other)]
    assert (players, "Team B" in other.title) == ([["Team A", ""], ["", ""]], False)
    other.do("follow", link=FRIENDS)
    assert other.title == "Team B to move"


def test_no_link_starts_the_clock_of_a_friend_who_is_elsewhere(device):
    one, other = device("one"), device("other")
    one.do("follow", link=f"{FRIENDS}&clock=5+3")
    assert "#play?" in link_of(one)
    one.lay("e5-f5")
    assert "#view?" in link_of(one)
    other.do("follow", link=str(one.widget._session.mode.own_link()))
    assert (other.ply, seating_of(other.widget.game).clock) == (1, None)


@pytest.mark.parametrize("ends", [False, True])
def test_a_link_that_has_parted_says_so_and_keeps_the_players(device, ends):
    board = begun(named(device("one"), "Team A"), "e5-f5", "a1-a2")
    link = link_of(board)
    board.do("undo")
    board.lay("c1-c2")
    id = board.widget.game.tags["GameId"]
    board.do("follow", link=f"view?v=2&game={id}&result=1-0&moves=e5-f5,a1-a2" if ends else link)
    assert board.notice.startswith("This game went on differently")
    assert [game.player("cross") for game in board.widget.games] == ["Team A", "Team A"]


def test_an_older_link_opens_the_longer_game(device):
    board = begun(device("one"), "e5-f5")
    older = link_of(board)
    board.lay("a1-a2", "c1-c2")
    board.do("follow", link=older)
    assert board.notice.startswith("Your game has gone further")
    assert (board.ply, lines(board)) == (3, ["e5-f5 a1-a2 c1-c2"])


def test_two_games_that_begin_alike_stay_two(device):
    one, other = begun(device("one"), "e5-f5"), begun(device("other"), "e5-f5")
    send(one, other)
    assert lines(other) == ["e5-f5", "e5-f5"]


def test_versions_that_have_parted_are_both_kept_and_each_goes_on_as_one(device):
    one, other = begun(device("one"), "e5-f5"), device("other")
    send(one, other)
    one.lay("a1-a2")
    other.lay("c1-c2")
    for move in ("e1-e2", "g1-g2"):
        send(other, one)
        one.lay(move)
        send(one, other)
    assert lines(device("one")) == ["e5-f5 a1-a2", "e5-f5 c1-c2 e1-e2 g1-g2"]
    assert lines(device("other")) == ["e5-f5 c1-c2 e1-e2 g1-g2"]


def test_the_link_to_its_end_finishes_the_game_with_its_notes(device):
    one, other = begun(device("one"), "e5-f5"), device("other")
    one.widget.game.end.comment = "Bold."
    send(one, other)
    other.lay("a1-a2")
    other.do("resign", sure=True)
    send(other, one)
    (game,) = device("one").widget.games
    assert (len(game), game.result, game.mainline()[0].comment) == (2, "0-1", "Bold.")


def test_a_loss_on_time_stays_one(device):
    board = device("one")
    board.do("follow", link="view?v=2&game=0123456789ab&result=1-0&ended=time&moves=e5-f5")
    send(board, other := device("other"))
    assert ending_of(other.widget.game) == "time"


def test_a_game_that_came_to_be_looked_at_can_come_again_to_be_played(device):
    board = device("one")
    board.do("follow", link="view?v=2&game=0123456789ab&moves=e5-f5")
    board.do("follow", link="play?v=2&game=0123456789ab&level=friend&side=cross&moves=e5-f5,a1-a2")
    board.lay("c1-c2")
    assert (lines(board), board.notice) == (["e5-f5 a1-a2 c1-c2"], "Your game is waiting for you.")


def test_a_link_and_then_the_games_file_give_each_game_once(device):
    one, other = device("one"), device("other")
    for move in ("a1-a2", "c1-c2", "e1-e2"):
        send(begun(one, move), other)
    one.lay("e5-f5")
    own_things(other).upload(one.download("all.s5"))
    other.press("Yes, it is mine")
    assert lines(other) == lines(one) == ["a1-a2", "c1-c2", "e1-e2 e5-f5"]


@pytest.mark.parametrize("level", [1.5, 1.62])
def test_a_link_to_a_game_that_grows_with_you_gives_the_same_opponent(device, level):
    board = device("one")
    board.do("follow", link=f"play?v=2&level=auto&grown={level}&side=cross")
    board.lay("e5-f5")
    send(board, other := device("other"))
    for each in (other, device("other")):
        seating = seating_of(each.widget.game)
        assert (seating.opponent, seating.level) == ("auto", level)
        assert each.widget.game.player("ring") == board.widget.game.player("ring")


def test_a_link_that_only_sets_a_game_up_is_of_format_1(device):
    board = device("one")
    board.do("follow", link="play?level=friend&side=cross&start=1&moves=e5-f5")
    assert "v=2" not in link_of(board)
    board.lay("a1-a2")
    assert "v=2" in link_of(board)


def test_a_game_stored_with_no_id_takes_that_of_its_link(device, tmp_path):
    (folder := tmp_path / "one" / "learner-1").mkdir(parents=True)
    s5.Game(moves="e5-f5", tags={"Seating": "against friend as cross"}).save(folder / "games.s5")
    board = device("one")
    for moves in ("e5-f5", "e5-f5,a1-a2"):
        board.do("follow", link=f"play?v=2&game=0123456789ab&level=friend&side=cross&moves={moves}")
    assert lines(board) == ["e5-f5 a1-a2"]
