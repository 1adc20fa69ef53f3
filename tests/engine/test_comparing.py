"""The sequential test by which changes to the engine are judged."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from scripts.compare_engines import Score, level, scores


def test_a_score_has_an_interval_even_after_a_clean_sweep():
    assert str(Score([(1, 0.5), (0, 1), (1, 1), (0, 0.5)])).startswith("62.5% (")
    sweep = Score([(1, 1)] * 10)
    assert sweep.share == 1
    assert str(sweep) == "100.0% (82.1% to 100.0%): 20 won, 0 drawn, 0 lost"


def test_evidence_grows_with_the_games_and_is_even_halfway():
    pairs = [(1, 1), (1, 0), (1, 0), (0, 0), (1, 1)]  # 60%
    few, many = Score(pairs * 4), Score(pairs * 40)
    assert 0 < 5 * few.evidence(0.1) < many.evidence(0.1)
    assert many.evidence(0.2) == pytest.approx(0)
    assert many.evidence(0.3) < 0


def test_a_player_is_exactly_even_with_itself():
    with ThreadPoolExecutor(1) as pool:
        so_far = list(scores(pool, partial(level, 1), partial(level, 1), 24))
    assert [(len(score.pairs), score.share) for score in so_far] == [(10, 0.5), (12, 0.5)]
