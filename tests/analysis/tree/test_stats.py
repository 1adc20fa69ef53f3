import json
import math
from collections import Counter
from pathlib import Path

import pytest

import stack5_widget as s5
from stack5_widget.engine.counting import census
from stack5_widget.rules.symmetry import canonical

TINY = s5.Rules(3, 3, 9, 3)
PERFT = [
    json.loads(line) for line in (Path(__file__).parents[2] / "vectors/perft.jsonl").read_text().splitlines()
]


def plain_levels(root, depth):
    """Each depth as its positions, with the number of move sequences that reach them."""
    level = Counter([root])
    for _ in range(depth + 1):
        yield level
        following = Counter()
        for position, paths in level.items():
            for move in position.legal_moves():
                following[position.play(move)] += paths
        level = following


@pytest.mark.parametrize(
    ("rules", "moves", "depth"),
    [
        (s5.Rules(3, 3, 4, 3), "", 4),
        (TINY, "a2-b2", 3),
        (TINY, "a1-b1 b2-a2 a2-a1 c3-c2", 5),
        (s5.Rules(4, 3, 5, 3), "", 3),
        (s5.Rules(3, 5, 9, 4), "b1-b2 b5-b4 a3-a2 c3-c2", 3),
    ],
)
def test_exact_counts_agree_with_the_plain_rules(rules, moves, depth):
    root = s5.Position(rules).play(*moves.split())
    stats = s5.tree_stats(root, depth)
    assert stats.exact
    assert len(stats.depths) == depth + 1
    for row, level in zip(stats.depths, plain_levels(root, depth), strict=True):
        results = Counter()
        for position, paths in level.items():
            results[position.outcome() and position.outcome().result] += paths
        moves = sum(paths * len(position.legal_moves()) for position, paths in level.items())
        assert (row.nodes, row.positions) == (level.total(), len(level))
        assert row.up_to_symmetry == len({canonical(position)[0] for position in level})
        assert (row.crosses, row.rings, row.draws) == (results["1-0"], results["0-1"], results["1/2-1/2"])
        assert row.branching == moves / results[None] if moves else math.isnan(row.branching)


@pytest.mark.parametrize("case", PERFT)
def test_nodes_agree_with_the_vectors(case):
    counts = [count for count in case["counts"] if count < 2_000_000]
    root = s5.Position(s5.Rules(**case["rules"])).play(*case["moves"].split())
    assert list(s5.tree_stats(root, len(counts)).to_frame()["nodes"]) == [1, *counts]


def test_the_standard_game_is_exact_to_depth_3_and_sampled_beyond():
    stats = s5.tree_stats(s5.Position(), depth=4, seed=1, progress=False)
    frame = stats.to_frame().set_index("depth")
    assert list(frame["method"]) == ["exact"] * 4 + ["sampled"]
    assert (frame["nodes"][3], frame["positions"][2]) == (20_876_608, 79_312 // 2)
    assert frame["nodes"][4] == pytest.approx(5_250_764_160, rel=0.002)
    assert "max_nodes" in stats.note
    assert "Sampled" in stats._repr_html_()


@pytest.mark.parametrize("budget", [{"max_nodes": 5_000}, {"max_megabytes": 1}])
def test_past_a_budget_it_samples_or_refuses_and_says_which(budget):
    stats = s5.tree_stats(s5.Rules(5, 5), 5, **budget)
    assert (stats.exact, stats.complete, len(stats.depths)) == (False, True, 6)
    assert next(iter(budget)) in stats.note
    with pytest.raises(ValueError, match=next(iter(budget))):
        s5.tree_stats(s5.Rules(5, 5), 5, over_budget="refuse", **budget)


def test_a_tight_memory_budget_changes_no_count():
    assert s5.tree_stats(s5.Rules(4, 4, 12, 4), 4, max_megabytes=1).depths[:4] == (
        s5.tree_stats(s5.Rules(4, 4, 12, 4), 3).depths
    )


def test_knuths_estimates_hold_the_exact_size_of_a_tiny_game():
    exact = s5.tree_stats(TINY, depth=99)
    assert "every game is over" in exact.note
    size = sum(row.nodes for row in exact.depths)
    leaves = sum(row.crosses + row.rings + row.draws for row in exact.depths)

    large = s5.tree_stats(TINY, samples=200_000, seed=1, progress=False)
    assert (large.sample.size.value, large.sample.leaves.value) == pytest.approx((size, leaves), rel=0.03)
    for column in ("nodes", "crosses", "rings", "draws"):
        assert list(large.to_frame()[column]) == pytest.approx(list(exact.to_frame()[column]), rel=0.15)

    sizes = [s5.tree_stats(TINY, samples=2_000, seed=seed).sample.size for seed in range(200)]
    assert 0.90 <= sum(low <= size <= high for _, low, high in sizes) / len(sizes) <= 0.99


def test_sampled_endings_and_lengths_agree_with_exact_chances():
    level, endings, lengths = {s5.Position(s5.Rules(3, 3, 6, 3)): 1.0}, Counter(), Counter()
    while level:
        following = Counter()
        for position, chance in level.items():
            if outcome := position.outcome():
                endings[str(outcome.reason)] += chance
                lengths[position.ply] += chance
            for move in (moves := position.legal_moves()):
                following[position.play(move)] += chance / len(moves)
        level = following
    stats = s5.tree_stats(s5.Rules(3, 3, 6, 3), samples=100_000, seed=2, progress=False)
    for by, chances in (("ending", endings), ("length", lengths)):
        assert stats.to_frame(by).set_index(by)["share"].to_dict() == pytest.approx(dict(chances), abs=0.005)


def test_sampled_outcomes_agree_with_the_c_baseline():
    outcomes = s5.tree_stats(samples=60_000, seed=3, progress=False).sample.outcomes
    shares = {name: estimate.value for name, estimate in outcomes.items()}
    assert shares == pytest.approx({"crosses": 0.387, "rings": 0.389, "draws": 0.224}, abs=0.007)


def test_the_largest_tree_has_finite_and_reproducible_estimates():
    first, again = (s5.tree_stats(s5.Rules(12, 12, 99), samples=3_000, seed=1).sample for _ in range(2))
    assert 1e160 < first.size.value < first.size.high < math.inf
    assert first.size == again.size


def test_a_finished_game_is_a_tree_of_one_node():
    game = s5.Game(s5.Rules(tiles=1), ["a1-a2"])
    assert [(row.nodes, row.draws) for row in s5.tree_stats(game, 3).depths] == [(1, 1)]
    sampled = s5.tree_stats(game)
    assert (sampled.sample.size.value, sampled.sample.endings["no_tiles"].value) == (1, 1)
    assert "drawn 100.0%" in repr(sampled)


@pytest.mark.parametrize(("work", "options"), [("count", {"depth": 5}), ("random_games", {"samples": 9_000})])
def test_an_interruption_keeps_what_is_done(monkeypatch, work, options):
    real = getattr(census, work)

    def interrupted(*arguments):
        pieces = real(*arguments)
        yield from (next(pieces), next(pieces))
        raise KeyboardInterrupt

    monkeypatch.setattr(census, work, interrupted)
    stats = s5.tree_stats(TINY, **options)
    assert not stats.complete
    assert "Incomplete" in repr(stats)
    assert stats.sample.games == 4_000 if stats.sample else len(stats.depths) == 2


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: s5.tree_stats("e5-f5"), "takes a Position"),
        (lambda: s5.tree_stats(depth=-1), "depth"),
        (lambda: s5.tree_stats(over_budget="guess"), "over_budget"),
        (lambda: s5.tree_stats(depth=1).to_frame("ending"), "samples="),
        (lambda: s5.tree_stats(depth=1).to_frame("size"), "by must be"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()
