"""Simulated players, whose true rates are known."""

from random import Random
from types import SimpleNamespace

import pytest

from stack5_widget.analysis.insights.findings import headline
from stack5_widget.analysis.insights.rates import HEIGHTS, PHASES, clear_gaps, rates_of
from stack5_widget.analysis.insights.timeline import timeline_of
from stack5_widget.collection.estimates import clustered_share, share


def form(chance, rate, spread):
    """A game's own rate. `spread` is the correlation between two of its moves."""
    return chance.betavariate(rate * (1 / spread - 1), (1 - rate) * (1 / spread - 1))


def counts(chance, games, rate, spread):
    days = [(form(chance, rate, spread), chance.randint(3, 23)) for _ in range(games)]
    return [(sum(chance.random() < own for _ in range(moves)), moves) for own, moves in days]


@pytest.mark.parametrize("games", [3, 10, 40])
@pytest.mark.parametrize(("rate", "spread"), [(0.03, 0.05), (0.2, 0.01), (0.3, 0.25)])
def test_intervals_hold_the_truth_19_times_in_20(games, rate, spread):
    chance = Random(1)
    found = [clustered_share(counts(chance, games, rate, spread)) for _ in range(1000)]
    covered = sum(each.low <= rate <= each.high for each in found) / 1000
    assert 0.93 <= covered <= (0.98 if games == 40 else 1)


def test_counting_moves_as_independent_would_not():
    chance = Random(1)
    found = [share(*map(sum, zip(*counts(chance, 40, 0.3, 0.25), strict=True))) for _ in range(300)]
    assert sum(each.low <= 0.3 <= each.high for each in found) / 300 < 0.8


def test_little_evidence_claims_little():
    assert clustered_share([(3, 10), (0, 0)]) == (0.3, 0, 1)
    assert clustered_share([(0, 10)] * 5).high > 0.1
    assert clustered_share([(10, 10)] * 5).low < 0.9


def rates(chance, games, extra=lambda game, phase: 0):
    moves = []
    for game in range(games):
        own, side = form(chance, 0.2, 0.1), chance.choice(["cross", "ring"])
        for turn in range(chance.randint(4, 20)):
            phase = PHASES[turn // 7]
            wrong = chance.random() < own + extra(game, phase)
            about = {"game": game, "phase": phase, "side": side, "height": chance.choice(HEIGHTS)}
            moves.append(
                SimpleNamespace(kind="positional" * wrong, verdict=SimpleNamespace(loss=20 * wrong), **about)
            )
    return list(rates_of(moves, timeline_of(dict.fromkeys(range(games), "")).periods))


def test_an_even_player_is_seldom_told_of_a_weakness():
    chance = Random(2)
    assert sum(any(clear_gaps(rates(chance, 30))) for _ in range(200)) <= 10


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        (lambda game, phase: 0.3 * (phase == "middlegame"), "more frequent in the middlegame than"),
        (lambda game, phase: 0.5 * (1 - game / 60), "have become rarer"),
        (lambda game, phase: 0.5 * game / 60, "have become more frequent"),
        (lambda game, phase: 0, "no clear difference"),
    ],
)
def test_a_real_difference_is_named_and_nothing_else(extra, words):
    _, finding = headline(rates(Random(3), 60, extra), "en")
    assert words in finding
