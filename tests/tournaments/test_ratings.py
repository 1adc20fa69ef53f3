from itertools import combinations
from math import isfinite
from random import Random
from statistics import fmean

import pytest

import stack5_widget as s5
from stack5_widget.tournaments.standings import LEVEL_RATINGS, fit_ratings


def test_many_games_give_the_lead_that_the_score_implies():
    fitted = fit_ratings({"A": None, "B": None}, [("A", "B", 1), ("B", "A", 0.5)] * 2000)
    assert fitted["A"].value - fitted["B"].value == pytest.approx(191, abs=1)
    assert fitted["A"].value + fitted["B"].value == pytest.approx(3000)


@pytest.mark.parametrize("games", [0, 1, 1000])
@pytest.mark.parametrize("level", [None, 1, 8])
def test_a_clean_sweep_is_finite(games, level):
    fitted = fit_ratings({"A": None, "B": level}, [("A", "B", 1)] * games)
    assert all(map(isfinite, fitted["A"]))
    assert fitted["A"].low < fitted["A"].value < fitted["A"].high
    assert not games or fitted["A"].value > fitted["B"].value


def test_levels_tie_the_others_down():
    cup = s5.tournament(["A", "B", 3], "round-robin", cycles=20)
    for round in range(1, 61):
        due = cup.pairings(round)[0]
        cup.report(due.crosses, due.rings, "1/2-1/2", round=round)
    ratings = cup.ratings().set_index("player")
    assert ratings.loc["Level 3"].tolist() == [LEVEL_RATINGS[3]] * 3
    assert ratings["rating"].tolist() == pytest.approx([LEVEL_RATINGS[3]] * 3, abs=2)


def test_the_intervals_hold_the_truth_19_times_in_20():
    lots, held = Random(1), []
    for _ in range(100):
        true = {name: lots.gauss(0, 200) for name in "ABCDEFGH"}
        games = [
            (a, b, float(lots.random() < 1 / (1 + 10 ** ((true[b] - true[a]) / 400))))
            for a, b in list(combinations(true, 2)) * 4
        ]
        fitted, shift = fit_ratings(dict.fromkeys(true), games), 1500 - fmean(true.values())
        held += [fitted[name].low < true[name] + shift < fitted[name].high for name in true]
    assert 0.92 < fmean(held) < 0.98
