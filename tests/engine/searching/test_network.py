"""The training script and the kernel each compute the network. They must agree."""

from random import Random

import numpy as np
import pytest

import stack5_widget as s5
from scripts.train_engine import model
from scripts.train_engine.batches import Batch
from scripts.train_engine.games import samples_of, self_play
from stack5_widget import engine
from stack5_widget.engine.kernel.layout import SCALE
from stack5_widget.engine.searching.deepening import Search
from stack5_widget.engine.searching.network import WEIGHTS_FILE, loading_network, shipped_weights
from stack5_widget.rules.symmetry import symmetries
from stack5_widget.runtime.scheduler import finish


@pytest.fixture(scope="module")
def end():
    engine.warm_up()
    position = s5.Position()
    while not position.outcome():
        position = position.play(s5.Engine(6, seed=2)(position))
    return position


def glance(position):
    from stack5_widget.engine.kernel.evaluate import evaluate

    search = Search(position, finish(loading_network(5)), None, 1)
    return evaluate(search.board, search.network) / SCALE, search.appeals()


def test_the_kernel_computes_what_was_fitted(end):
    notes = [(move, 0.5, True, True) for move in end.moves]
    batch = Batch(samples_of(end, notes))
    fitted = model.Prediction(shipped_weights(), batch)
    for ply, move in enumerate(end.moves):
        log_odds, appeals = glance(s5.Position().play(*end.moves[:ply]))
        assert log_odds == pytest.approx(fitted.log_odds[ply], abs=0.06)
        shortfall = fitted.appeal[batch.best][ply] - fitted.appeal[..., ply].max()
        assert appeals[move] == pytest.approx(shortfall, abs=0.8)


def test_turning_the_board_changes_no_score(end):
    position = s5.Position().play(*end.moves[:12])
    assert len({glance(symmetry.position(position))[0] for symmetry in symmetries(position.rules)}) == 1


def test_fitting_is_seeded_and_learns():
    samples = self_play(finish(loading_network(5)), 6, 300, 0.1, Random(1))
    assert np.array_equal(samples.label, self_play(finish(loading_network(5)), 6, 300, 0.1, Random(1)).label)
    start = model.untrained(np.random.default_rng(1))
    fitted = model.fit(start, samples, 40, 0.005, np.random.default_rng(1))
    assert (model.losses(fitted, samples) < 0.9 * model.losses(start, samples)).all()


def test_the_weights_are_small():
    assert WEIGHTS_FILE.stat().st_size < 1_000_000
