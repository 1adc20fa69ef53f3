"""The training script and the kernel each compute the network. They must agree. Run by `make test-numba`."""

import numpy as np
import pytest

import stack5_widget as s5
from scripts.train_engine import __main__ as training
from scripts.train_engine import model
from scripts.train_engine.fitting import fit
from scripts.train_engine.games import BEST, PLAYED, self_play
from scripts.train_engine.samples import samples_of
from stack5_widget.engine.backends.boards import decode, decode_line
from stack5_widget.engine.kernel.evaluate import MOST_ESTIMATED, evaluate
from stack5_widget.engine.kernel.layout import DOUBT_UNIT, MOST_DOUBT, SCALE
from stack5_widget.engine.searching.network import (
    WEIGHTS_FILE,
    loading_network,
    read_weights,
    shipped_weights,
    tabulate,
)
from stack5_widget.engine.searching.thinking import RootSearch
from stack5_widget.rules.symmetry import symmetries
from stack5_widget.runtime.scheduler import finish

STANDARD = s5.Rules()
BOARDS = [STANDARD, s5.Rules(12, 7), s5.Rules(6, 5, line=4)]


def games(rules, count=1, seed=2):
    return self_play(finish(loading_network(rules.line)), rules, count, 300, 0.1, seed)


def longest_game(rules):
    return max((games(rules, seed=seed) for seed in range(5)), key=lambda one: (one.notes > 0).sum())


def glance(position, network):
    search = RootSearch(position, network, None, 1)
    score = evaluate(search.board, search.network)
    return score / SCALE, (search.board["doubt"] + 0.5) * DOUBT_UNIT / SCALE, search.appeals()


def positions(played):
    moves = played.notes[0, :, PLAYED]
    return s5.Game(played.rules, decode_line(moves[moves > 0].tolist(), 0)).positions()


def with_little_to_round(weights, times=4):
    """Larger features under smaller weights, so that the kernel's integers lose less."""
    larger = {name: weights[name] * times for name in ("third", "by_trait")}
    smaller = {name: weights[name] / times for name in ("by_sum", "by_peak", "appeal", "appeal_by_opinion")}
    return weights | larger | smaller


def found_and_fitted(weights, rules):
    """For each position of a game: the log-odds, their doubt, and the surprise of any best move."""
    played, network = longest_game(rules), tabulate(weights, rules.line)
    samples, plies = samples_of(played), np.flatnonzero(played.notes[0, :, BEST])
    assert len(plies) > 2
    found, fitted, by_ply = [], model.predict(weights, {rules: samples})[0], positions(played)
    for ply, best in zip(plies, samples.best, strict=True):
        log_odds, doubt, appeals = glance(by_ply[ply], network)
        appeal = appeals[decode(int(played.notes[0, ply, BEST]), ply)]
        surprise = np.logaddexp.reduce([*appeals.values()]) - appeal if best >= 0 else 0
        found.append((log_odds, doubt, surprise))
    fitted[:, 0] = fitted[:, 0].clip(-MOST_ESTIMATED / SCALE, MOST_ESTIMATED / SCALE)
    fitted[:, 1] = fitted[:, 1].clip(0, MOST_DOUBT * DOUBT_UNIT / SCALE)
    return np.array(found).T, fitted.T


@pytest.mark.parametrize("rules", BOARDS)
def test_the_kernel_computes_what_was_fitted(rules):
    found, fitted = found_and_fitted(with_little_to_round(shipped_weights()), rules)
    assert found[0] == pytest.approx(fitted[0], abs=0.04)
    assert found[1] == pytest.approx(fitted[1], abs=0.1)
    assert found[2] == pytest.approx(fitted[2], abs=0.3)


@pytest.mark.parametrize("rules", BOARDS)
def test_rounding_changes_the_shipped_network_little(rules):
    found, fitted = found_and_fitted(shipped_weights(), rules)
    assert np.sqrt(np.mean((found[0] - fitted[0]) ** 2)) < 0.06
    assert found[0] == pytest.approx(fitted[0], abs=0.2)
    assert found[1] == pytest.approx(fitted[1], abs=0.1)
    assert found[2] == pytest.approx(fitted[2], abs=0.3)


def test_turning_the_board_changes_no_score():
    position, network = positions(longest_game(STANDARD))[12], finish(loading_network(STANDARD.line))
    assert len({glance(symmetry.position(position), network)[0] for symmetry in symmetries(STANDARD)}) == 1


def test_fitting_is_seeded_and_learns():
    samples = samples_of(games(STANDARD, 6))
    assert np.array_equal(samples.label, samples_of(games(STANDARD, 6)).label)
    start = model.untrained(np.random.default_rng(1))
    before = model.losses(start, STANDARD, samples)
    fitted = fit(start, {STANDARD: samples}, 40, 0.1, np.random.default_rng(1))
    assert (np.array(model.losses(fitted, STANDARD, samples)) < 0.9 * np.array(before)).all()


def test_a_run_goes_on_where_it_was_stopped(tmp_path):
    small = "--generations 2 --games 3 --nodes 100 --steps 2 --calibration-games 4"
    training.main([str(tmp_path), *small.split()])
    whole, kept = read_weights(tmp_path / "weights.npz"), tmp_path / "generation-2/games-1.npz"
    written = kept.stat().st_mtime_ns
    for name in ("generation-2/games-0.npz", "generation-2/weights.npz", "weights.npz"):
        (tmp_path / name).unlink()
    training.main([str(tmp_path), *small.split()])
    assert kept.stat().st_mtime_ns == written
    assert all(
        np.array_equal(values, whole[name]) for name, values in read_weights(tmp_path / "weights.npz").items()
    )


def test_the_weights_are_small():
    assert WEIGHTS_FILE.stat().st_size < 1_000_000
