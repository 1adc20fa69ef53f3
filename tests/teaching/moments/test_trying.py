import pytest

import stack5_widget as s5
from stack5_widget.teaching.moments.moment import FAULTS, FEATS, LESSONS
from stack5_widget.teaching.moments.trying import trial_of
from tests.teaching.moments.examples import example


@pytest.mark.parametrize("kind", LESSONS)
def test_the_hints_lead_to_the_end_of_any_moment(kind):
    trial = trial_of(example(kind), "de")
    while not trial.solved:
        while trial.hints_left:
            trial.hint()
        (ghost,) = trial.scene.ghosts
        assert trial.answer(s5.Move(*ghost[:2])).correct


@pytest.mark.parametrize("kind", FAULTS)
def test_the_fault_from_the_game_is_refused(kind):
    moment = example(kind)
    trial = trial_of(moment, "en")
    assert not trial.answer(moment.verdict.move).correct
    assert trial.position == moment.position


@pytest.mark.parametrize("kind", FEATS)
def test_the_good_move_from_the_game_is_right_again(kind):
    moment = example(kind)
    assert trial_of(moment, "en").answer(moment.verdict.move).correct


def test_any_tile_that_stops_the_row_will_do_and_a_forbidden_one_is_explained():
    for move in ("c3-b3", "d3-d2", "c3-d3", "d3-c3"):
        trial = trial_of(example("left_row"), "en")
        feedback = trial.answer(move)
        assert (trial.solved, bool(feedback.broken)) == (move != "d3-d2", move == "d3-d2")
