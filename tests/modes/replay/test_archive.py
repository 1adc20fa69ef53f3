"""What a learner deletes, reviews and retries in My games is there after a reload."""

import pytest

import stack5_widget as s5
from tests.widget.remote import FOUR_EACH, Remote

WON = [*FOUR_EACH, "e1-f1"]
SMALL = '[Board "5x4"] [Tiles "12"] [Line "4"] a1-a2 e4-e3 b1-b2 d4-d3 c1-c2 d2-d1 *'


@pytest.fixture
def reload(tmp_path):
    def my_games():
        s5.Stack5Widget.close_all()
        board = Remote(s5.home(folder=tmp_path))
        board.do("follow", link="view")
        return board

    return my_games


def played(board, *moves):
    board.do("follow", link="play?level=friend&side=cross")
    board.lay(*moves)
    board.do("follow", link="view")
    return board.widget.game.copy()


def bring_back(board):
    board.press("Games")
    board.press("Deleted (1)")
    board.choose("↩")


@pytest.mark.parametrize("is_typed", [False, True])
def test_deleted_moves_come_back_into_their_game(reload, is_typed):
    board = reload()
    board.do("paste", text=" ".join(WON)) if is_typed else played(board, *WON)
    board.press("Moves")
    board.do("main", ply=6)
    for _ in range(2):
        board.press("Delete")
    board = reload()
    assert list(map(len, board.widget.games)) == [4]
    bring_back(board)
    board = reload()
    assert [(len(game), game.result) for game in board.widget.games] == [(9, "1-0")]
    assert not any(label.startswith("Deleted") for label in board.labels)


def test_a_game_that_went_on_differently_stays_beside_the_one_brought_back(reload):
    board = reload()
    played(board, *WON)
    board.press("Moves")
    board.press("Delete")
    board.press("Play on from here")
    board.lay("a9-a8")
    bring_back(reload())
    assert [str(game.moves[-1]) for game in reload().widget.games] == ["a9-a8", "e1-f1"]


def test_the_only_game_is_deleted_and_brought_back(reload):
    board = reload()
    game = played(board, *WON)
    board.press("Delete this game")
    board = reload()
    assert not any(game.moves for game in board.widget.games)
    bring_back(board)
    assert reload().widget.games == [game]


def test_undo_and_redo_keep_the_deleted_games_in_step(reload):
    board = reload()
    game = played(board, *WON)
    board.press("Delete this game")
    board.do("undo")
    assert "Deleted (1)" not in board.labels
    board.do("redo")
    bring_back(board)
    board.do("undo")
    bring_back(reload())
    assert reload().widget.games == [game]


def test_the_same_click_twice_deletes_one_game(reload):
    board = reload()
    played(board, "a1-a2")
    played(board, "e5-f5")
    (delete,) = [button["action"] for button in board.buttons if button["label"] == "Delete this game"]
    board.deliver(board.intent(**delete), board.intent(**delete))
    assert len(board.widget.games) == 1


def test_tiles_on_a_running_game_stay_out_of_its_file(reload):
    board = reload()
    game = played(board, "e5-f5")
    board.lay("a1-a2", "c1-c2")
    assert (board.ply, reload().widget.games) == (3, [game])


def test_a_review_and_its_retries_outlast_a_reload(reload):
    board = reload()
    board.do("paste", text=SMALL)
    board.press("Review the game")
    board.press("Full review")
    review = board.widget.review
    fault = review.turning_point
    board.do("retry", side=str(fault.side))
    board.do(**next(dot["action"] for dot in board.blocks("dots")[0]["dots"] if dot["label"] == str(fault)))
    board.lay(fault.best)
    solved = [dot["done"] for dot in board.blocks("dots")[0]["dots"]]

    board = reload()
    assert board.widget.review.plies == review.plies
    board.do("retry", side=str(fault.side))
    assert ([dot["done"] for dot in board.blocks("dots")[0]["dots"]], sum(solved)) == (solved, 1)
    board.do("task", number=solved.index(True))
    board.press("Try it again")
    assert board.snapshot["board"]["input"] == "lay"
