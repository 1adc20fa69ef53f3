import io

import pytest

import stack5_widget as s5
from stack5_widget.picture import Scene, Tile
from stack5_widget.teaching import puzzles_from
from tests.widget.remote import FOUR_EACH, Remote

MOVES = [*FOUR_EACH, "a9-a8", "c9-c8", "e9-e8"]


@pytest.fixture(scope="module")
def review():
    return s5.review(
        s5.Game(moves=MOVES, tags={"Crosses": "Team A", "Rings": "Team B"}), nodes=2000, progress=False
    )


def test_it_opens_at_the_turning_point_and_sums_up_there_and_at_both_ends(review):
    board = Remote(s5.view(review))
    assert board.ply == board.blocks("graph")[0]["turn"] == review.turning_point.ply
    for by in (0, 99, -99):
        board.do("step", by=by)
        assert ("Team A" in board.notice, "accuracy" in board.notice, "Turning point" in board.notice) == (
            True,
        ) * 3


def test_each_accuracy_has_the_sign_of_its_side(review):
    lines = Remote(s5.view(review)).notice.splitlines()
    assert [line.partition(":")[0] for line in lines if "accuracy" in line] == ["× Team A", "○ Team B"]


def test_the_turning_point_is_named_once_wherever_it_is_summed_up(review):
    board = Remote(s5.view(review))
    for by in (0, -99):
        board.do("step", by=by)
        assert board.notice.count(str(review.turning_point)) == 1


def test_downloads_are_of_the_game_as_it_is_now(review):
    board = Remote(s5.view(review))
    board.do("step", by=99)
    board.press("Delete")
    board.press("Notes")
    board.type("comment", "my <idea>")
    board.type("Crosses", "Team C")
    (record,) = s5.read_games(io.BytesIO(board.download("review.s5")))
    assert (len(record), record.tags["Crosses"], "my <idea>" in record.end.comment) == (10, "Team C", True)
    shown, _ = board.download("html").decode().split("<details>")
    assert ("Team C" in shown, "my &lt;idea&gt;" in shown, "Team A" in shown) == (True, True, False)
    assert len(board.blocks("graph")[0]["points"]) == 11


def test_the_picture_has_the_better_move(review):
    board = Remote(s5.view(review))
    tiles, ghosts = (
        tuple(Tile(tuple(a), tuple(b), n) for a, b, n in board.scene[k]) for k in ("tiles", "ghosts")
    )
    assert len(ghosts) == 1
    assert board.download("svg").decode() == Scene(9, 9, tiles, ghosts=ghosts).to_svg()


def test_the_better_line_is_stepped_through_and_changes_nothing(review):
    fault = max((ply for ply in review.plies if ply.is_fault), key=lambda ply: len(ply.line))
    board = Remote(s5.view(review))
    board.do("main", ply=fault.ply)
    board.choose("Better")
    board.do("step", by=99)
    assert (len(fault.line) > 1, board.ply) == (True, fault.ply - 1 + len(fault.line))
    assert board.widget.game == review.game


def test_a_review_goes_on_while_another_game_is_looked_at():
    board = Remote(s5.view([s5.Game(moves=["e5-f5"]), s5.Game(moves=["a1-a2"])]))
    board.deliver(
        board.intent("review"), board.intent("pick", number=1), board.intent("play_on"), board.intent("back")
    )
    board.settle()
    board.do("pick", number=0)
    assert board.widget.review.complete


def test_after_playing_on_only_the_new_moves_are_the_new_players(review):
    board = Remote(s5.view(review.game.copy()))
    board.do("seek", ply=10)
    board.press("Play on from here")
    board.lay("e1-f1")
    game = board.widget.game
    assert s5.moves_frame(game)["player"].tolist() == ["Team A", "Team B"] * 5 + ["Player"]
    mine = s5.review(game, nodes=2000, progress=False)
    assert (list(mine.accuracy.values()), mine.turning_point) == ([100, None], None)
    assert (puzzles_from(game), len(puzzles_from(game, player="Team A")) > 0) == ([], True)
    again = Remote(s5.view(mine))
    assert [button["enabled"] for button in again.buttons if "mistakes" in button["label"]] == [False]


def test_moves_played_again_before_the_old_start_are_ones_own(review):
    board = Remote(s5.view(review.game.copy()))
    board.do("seek", ply=6)
    board.press("Play on from here")
    while len(board.widget.game) > 2:  # the computer may reply in between
        board.widget.game.pop()
    board.settle()
    board.lay("e5-f5")
    assert s5.moves_frame(board.widget.game)["player"].tolist()[:3] == ["Team A", "Team B", "Player"]


@pytest.mark.parametrize("way_back", ["Back to the game", "Undo"])
def test_leaving_the_better_line_leads_back_to_the_move(review, way_back):
    fault = max((ply for ply in review.plies if ply.is_fault), key=lambda ply: len(ply.line))
    board = Remote(s5.view(review))
    board.do("main", ply=fault.ply)
    board.choose("Better")
    board.press(way_back)
    assert (board.ply, board.notice.startswith(str(fault))) == (fault.ply, True)


def test_a_review_from_the_empty_board_ends_at_the_turning_point():
    small = s5.Rules(5, 4, 12, 4)
    board = Remote(
        s5.view(s5.Game(small, "a1-a2 e4-e3 b1-b2 d4-d3 c1-c2 d2-d1", {"Crosses": "A", "Rings": "A"}))
    )
    board.press("Review the game")
    assert board.ply == board.widget.review.turning_point.ply
    assert ("× A: " in board.notice, "○ A: " in board.notice) == (True, True)
