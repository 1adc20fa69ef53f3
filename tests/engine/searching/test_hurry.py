"""A search too short for a thread, on a clock that goes by its nodes."""

import numpy as np
import pytest

import stack5_widget as s5
from stack5_widget.engine.searching import thinking
from stack5_widget.engine.searching.thinking import readying
from stack5_widget.runtime.scheduler import finish

POSITION = s5.Position().play("e5-f5", "e4-d4")


@pytest.mark.parametrize(("seconds", "most_nodes", "nodes"), [(0.004, 10**9, 4000), (0.004, 2000, 2000)])
def test_it_stops_at_the_nearer_limit(monkeypatch, seconds, most_nodes, nodes):
    search = thinking.RootSearch(POSITION, finish(readying(POSITION)), None, 1)
    monkeypatch.setattr(thinking, "perf_counter", lambda: search.board["nodes"] / 1e6)
    search.hurry(np.zeros(1 << 12, np.int64), 40, most_nodes, seconds)
    assert search.board["nodes"] == pytest.approx(nodes, abs=50)
    assert search.depth > 1


def test_with_no_time_it_still_tries_every_move():
    analysis = s5.Engine().analyse(POSITION, seconds=1e-9, lines=None)
    assert (analysis.depth, len(analysis.lines)) == (1, len(POSITION.legal_moves()))
