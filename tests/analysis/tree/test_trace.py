from math import inf
from random import Random

import pytest
from matplotlib.figure import Figure

import stack5_widget as s5
from stack5_widget.analysis.tree import trace as minimax

START = s5.Position(s5.Rules(3, 3, line=3)).play("a1-b1", "b3-c3")


def noisy(position):
    return Random(str(position)).randrange(-5, 6)


def negamax(position, depth):
    if outcome := position.outcome():
        return {None: 0, position.turn: inf}.get(outcome.winner, -inf)
    if depth == 0:
        return noisy(position)
    return max(-negamax(position.play(move), depth - 1) for move in position.legal_moves())


@pytest.mark.parametrize("depth", [1, 2, 3])
@pytest.mark.parametrize("start", [START, START.play("a2-b2")])
def test_every_method_finds_the_value_and_each_bound_is_true(start, depth):
    ways = [{"pruning": False}, {}, {"ordering": True}]
    traces = [s5.trace_search(start, depth, noisy, **way) for way in ways]
    for trace in traces:
        assert trace.value == negamax(start, depth) == -negamax(start.play(trace.move), depth - 1)
        assert trace.savings()["nodes"].tolist() == [each.nodes for each in traces]
        for row in trace.to_frame().query("depth < 3").itertuples():
            true = negamax(start.play(*row.line.split()), depth - row.depth) * (-1) ** row.depth
            assert {"=": true == row.value, "≥": true >= row.value, "≤": true <= row.value}[row.bound]
    assert (traces[0].cutoffs, traces[0].nodes) == (0, sum(s5.perft(start, d) for d in range(depth + 1)))


def test_pruning_and_ordering_save_nodes_on_one_narrow_tree():
    position = s5.Position().play("e5-f5", "e4-d4")
    traces = [
        s5.trace_search(position, 3, width=10, **way) for way in ({"pruning": False}, {"ordering": True})
    ]
    full, pruned, ordered = traces[0].savings()["nodes"]
    assert (full, traces[0].value) == (1111, traces[1].value)
    assert full > pruned > ordered
    assert f"Nodes: {ordered}." in repr(traces[1])


def test_it_is_drawn_with_its_cut_offs_or_refused_with_advice():
    trace = s5.trace_search(START, 3, noisy, width=3)
    ax = s5.plots.search_tree(trace, Figure().add_subplot())
    cuts = [text for text in ax.texts if "cut off" in text.get_text()]
    assert (len(cuts), len(ax.texts) - len(cuts)) == (trace.cutoffs, trace.nodes)
    assert f"Alpha-beta {trace.nodes}" in ax.get_title()
    large = s5.trace_search(START, 3, noisy, pruning=False)
    with pytest.raises(ValueError, match=r"only its top with plies=2, or trace a smaller"):
        s5.plots.search_tree(large)
    bars = s5.plots.nodes(large, Figure().add_subplot(), lang="de").patches
    assert [bar.get_width() for bar in bars] == large.savings()["nodes"].tolist()


def test_too_many_nodes_and_bad_arguments(monkeypatch):
    monkeypatch.setattr(minimax, "MOST_NODES", 500)
    with pytest.raises(ValueError, match="width=3"):
        s5.trace_search(s5.Position())
    assert s5.trace_search(s5.Position(), 2, lambda p: 0, width=100).nodes == 300
    with pytest.raises(ValueError, match="must return a number, but gave None"):
        s5.trace_search(START, evaluate=lambda position: None)
    with pytest.raises(ValueError, match="depth must be"):
        s5.trace_search(START, 0)
    with pytest.raises(TypeError, match="42"):
        s5.trace_search(42)


def test_ranking_moves_counts_towards_the_limit(monkeypatch):
    monkeypatch.setattr(minimax, "MOST_RANKED", 1000)
    with pytest.raises(ValueError, match=r"ranks more than 1,000 moves.*smaller depth"):
        s5.trace_search(s5.Position(), 9, width=10)
