"""A review spends its effort where a label is in doubt, and gives one answer for one position."""

from itertools import pairwise

import pytest
from matplotlib.figure import Figure

import stack5_widget as s5
from stack5_widget.analysis.reviews import reviewing
from stack5_widget.analysis.reviews.alternatives import Alternatives
from stack5_widget.analysis.reviews.doubt import Estimate, worth_searching
from stack5_widget.analysis.reviews.verdict import review_move
from tests.widget.remote import Remote

GAME = next(game for game in s5.sample_games() if 20 <= len(game) <= 30 and game.result == "1-0")


@pytest.fixture(scope="module")
def review():
    return s5.review(GAME, nodes=16_000, progress=False)


@pytest.fixture(scope="module")
def analysis(review):
    return review.analyse(review.turning_point)


@pytest.mark.parametrize("cores", [1, 5])
def test_the_number_of_cores_changes_nothing(review, cores, monkeypatch):
    monkeypatch.setattr(reviewing, "cores", lambda: cores)
    assert s5.review(GAME, nodes=16_000, progress=False) == review


def test_a_move_starts_from_what_the_last_one_left(review):
    assert all(
        one.after + other.before == pytest.approx(1, abs=0.051) for one, other in pairwise(review.plies)
    )


def test_what_later_plies_prove_counts_for_earlier_ones():
    """At this effort no search sees seven plies ahead, but the game shows the way."""
    for puzzle in s5.load_puzzles(plies=5):
        game = s5.Game(moves=[*puzzle.moves, *puzzle.line])
        alone = review_move(game.positions()[len(puzzle.moves) - 2], puzzle.moves[-2], nodes=1)
        ply = s5.review(game, nodes=1, progress=False).plies[len(puzzle.moves) - 2]
        if alone.after < 1 and ply.after == 1:
            assert ply.evaluation.startswith("#")
            return
    pytest.fail("No proof was carried back.")


def test_effort_goes_to_a_label_in_doubt_and_to_the_position_after_it():
    leads = [0.6, 0.6, 0.08, 0.6, 0.6, 0.6]
    estimates = [Estimate(1, 0.5, 0, lead, is_proven=False, is_last=False) for lead in leads]
    assert worth_searching(estimates, 7) == [2, 3]
    assert worth_searching(estimates, 3) == []
    assert worth_searching([each._replace(is_proven=True) for each in estimates], 1000) == []


def test_the_plots_give_the_reviews_answer(review, analysis):
    moment, by_move = review.turning_point, {line.move: line for line in analysis.lines}
    assert set(by_move) == set(analysis.position.legal_moves())
    assert (analysis.lines[0].move, analysis.lines[0].chance) == (moment.best, moment.before)
    assert by_move[moment.move].chance == moment.after
    assert str(moment.best) in s5.plots.move_quality(analysis, ax=Figure().add_subplot()).get_title()
    with pytest.raises(ValueError, match=f"from 1 to {len(GAME)}"):
        review.analyse(0)


def test_retry_accepts_just_the_moves_that_the_plots_show_as_good(review, analysis):
    moment = review.turning_point
    alternatives = Alternatives(analysis.position, moment)
    for line in (*analysis.lines[:12], *analysis.lines[12::40]):
        assert alternatives.is_as_good(line.move, None) == (round(moment.before - line.chance, 3) < 0.05)


def test_retry_accepts_another_move_that_is_as_good():
    game = s5.Game(moves="a5-a6 i9-i8 b5-b4 g9-g8 c5-c6 i1-i2 d5-d4 g1-g2 a9-a8")
    review = s5.review(game, nodes=2000, progress=False)
    board = Remote(s5.view(review))
    board.do("retry", side="cross")
    board.do(**board.blocks("dots")[0]["dots"][-1]["action"])
    other = next(move for move in game.positions()[8].winning_moves() if move != review.plies[8].best)
    board.lay(other)
    assert board.notice == f"Yes, {other} is a good move."


def test_the_boards_analysis_gives_the_reviews_answer(review):
    board, moment = Remote(s5.view(review)), review.turning_point
    board.do("step", by=-1)
    board.do("switch", name="analysis")
    chance, line = board.blocks("rows")[0]["rows"][0]["cells"]
    assert (chance, line.split()[0]) == (f"{moment.before:.0%}", str(moment.best))


def test_a_review_has_one_main_button(review):
    board = Remote(s5.view(review))
    assert [button["label"] for button in board.buttons if button["primary"]] == ["Retry rings' mistakes"]
    assert [block["look"] for block in board.blocks("buttons")] == ["tabs", "plain", "quiet", "quiet"]
    board.do("instead", move=str(review.turning_point.best))
    assert sum(button["primary"] for button in board.buttons) == 1
