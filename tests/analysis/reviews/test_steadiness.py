"""A review spends its effort where a label is in doubt, and gives one answer for one position."""

from dataclasses import replace
from itertools import pairwise
from statistics import pstdev

import pytest
from matplotlib.figure import Figure

import stack5_widget as s5
from stack5_widget.analysis.reviews import reviewing
from stack5_widget.analysis.reviews.alternatives import Alternatives
from stack5_widget.analysis.reviews.judge import RivalStatus, worth_searching
from stack5_widget.analysis.reviews.valuation import Valuation, searched
from stack5_widget.analysis.reviews.verdict import review_move
from stack5_widget.rules.symmetry import twins
from stack5_widget.runtime.scheduler import finish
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
    estimates = [RivalStatus(1, 0.5, 0, lead, is_proven=False, is_last=False) for lead in leads]
    assert worth_searching(estimates, 7) == [2, 3]
    assert worth_searching(estimates, 3) == []
    assert worth_searching([each._replace(is_proven=True) for each in estimates], 1000) == []


def test_a_valuation_swings_less_with_the_effort_than_a_search_does():
    searches, valuations = [], []
    for position in GAME.positions()[2:10]:
        efforts = (2_000, 4_000, 8_000, 16_000)
        searches.append(pstdev(s5.Engine().analyse(position, None, n, 1).lines[0].chance for n in efforts))
        valuations.append(pstdev(searched(position, None, n, None).chance for n in efforts))
    assert 0 < sum(valuations) < 0.8 * sum(searches)


def test_the_plots_give_the_reviews_answer(review, analysis):
    moment, by_move = review.turning_point, {line.move: line for line in analysis.lines}
    assert set(by_move) == set(analysis.position.legal_moves())
    assert (analysis.lines[0].move, analysis.lines[0].chance) == (moment.best, moment.before)
    assert by_move[moment.move].chance == moment.after
    assert str(moment.best) in s5.plots.move_quality(analysis, ax=Figure().add_subplot()).get_title()
    with pytest.raises(ValueError, match=f"from 1 to {len(GAME)}"):
        review.analyse(0)
    with pytest.raises(ValueError, match="no such move"):
        review.analyse(replace(moment, ply=1))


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


def test_the_boards_analysis_gives_the_reviews_answer(review, analysis):
    board, moment = Remote(s5.view(review)), review.turning_point
    board.do("step", by=-1)
    board.do("switch", name="analysis")
    (block,) = board.blocks("rows")
    assert block["rows"][0]["cells"][0] == f"{moment.before:.0%}"
    assert [row["cells"][1].split()[0] for row in block["rows"]] == [str(x.move) for x in analysis.lines[:3]]


def test_mirror_images_are_rated_alike():
    review = s5.review(s5.Game(moves=["e7-f7"]), nodes=2000, progress=False)
    (first,), position = review.plies, s5.Position()
    for move in (first.move, first.best, s5.Move.parse("b2-c2")):
        images = twins(position, move)
        lines = finish(Alternatives(position, first).analysing(images)).lines
        assert len({line.chance for line in lines if line.move in images}) == 1
        assert all(position.play(*line.pv).moves[0] == line.move for line in lines)


@pytest.mark.parametrize(("chance", "stays_first"), [(0.97, True), (0.6, False)])
def test_only_a_proof_beyond_the_margin_displaces_the_reviews_choice(chance, stays_first):
    position = s5.Position().play("a5-a6", "i9-i8", "b5-b4", "g9-g8", "c5-c6", "i1-i2", "d5-d4", "g1-g2")
    guess = Valuation((s5.Move.parse("a9-a8"),), chance)
    verdict = replace(review_move(position, guess.move, nodes=1), weighed=(guess, guess))
    lines = finish(Alternatives(position, verdict).analysing(position.winning_moves())).lines
    assert (lines[0].move == guess.move) == stays_first


def test_retry_leaves_the_first_tile_alone():
    review = s5.review(s5.Game(moves=["e5-f5"]), nodes=1, progress=False)
    review.plies[0] = replace(review.plies[0], before=0.5, after=0.42)
    assert [b["enabled"] for b in Remote(s5.view(review)).buttons if "Retry" in b["label"]] == [False, False]


def test_a_review_made_on_the_board_opens_at_its_turning_point():
    board = Remote(s5.view(s5.Game(moves="a5-a6 i9-i8 b5-b4 g9-g8 c5-c6 i1-i2 d5-d4 g1-g2 e5-e6")))
    board.do("step", by=9)
    board.press("Review the game")
    assert board.ply == board.blocks("graph")[0]["turn"] < 9


def test_a_review_has_one_main_button(review):
    board = Remote(s5.view(review))
    assert [button["label"] for button in board.buttons if button["primary"]] == ["Retry rings' mistakes"]
    assert [block["look"] for block in board.blocks("buttons")] == ["tabs", "plain", "quiet", "quiet"]
    board.do("instead", move=str(review.turning_point.best))
    assert sum(button["primary"] for button in board.buttons) == 1
