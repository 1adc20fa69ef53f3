from stack5_widget.analysis.reviews import review_file
from tests.modes.home.boards import begun
from tests.widget.remote import FOUR_EACH

MISSED_WIN = [*FOUR_EACH, "e7-e8"]


def reviewed(board):
    begun(board, *MISSED_WIN).do("resign", sure=True)
    board.do("review")
    board.press("Full review")
    return board


def test_a_review_and_its_retries_are_there_after_a_restart(home):
    board = reviewed(home())
    review = board.widget.review
    board.do("retry", side="cross")
    last = len(board.blocks("dots")[0]["dots"]) - 1
    board.do("task", number=last)
    board.lay("e1-f1")

    again = home()
    assert again.widget.review.plies == review.plies
    again.do("retry", side="cross")
    assert [dot["done"] for dot in again.blocks("dots")[0]["dots"]] == [False] * last + [True]


def test_a_review_outlasts_the_engine_that_made_it(home, monkeypatch):
    review = reviewed(home()).widget.review
    monkeypatch.setattr(review_file, "EDITION", review_file.EDITION + 1)
    assert home().widget.review.plies == review.plies


def test_a_damaged_review_is_made_anew_and_kept(home, tmp_path):
    reviewed(home())
    (file,) = tmp_path.glob("home/*/review-*")
    file.write_text("damaged")
    board = home()
    assert board.widget.review is None
    board.do("review")
    assert home().widget.review.complete
