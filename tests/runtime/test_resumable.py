"""Without threads, what asks the engine comes in short steps, and gets the answers of a desktop."""

from functools import partial
from itertools import pairwise

import pytest

import stack5_widget as s5
from stack5_widget.analysis.reviews.verdict import review_move
from stack5_widget.engine import TooLargeError, solver
from stack5_widget.engine.backends import workers
from stack5_widget.runtime import scheduler
from stack5_widget.runtime.resumable import in_steps

OPEN = s5.Position().play("e5-f5", "d4-d5", "e4-f4", "g5-g6")


@pytest.fixture
def stepped(monkeypatch):
    def step_through(call):
        with monkeypatch.context() as browser:
            browser.setattr(scheduler, "has_threads", False)
            steps, taken = in_steps(call), 0
            try:
                while True:
                    next(steps)
                    taken += 1
            except StopIteration as end:
                return end.value, taken

    return step_through


def test_a_verdict_comes_in_steps_and_is_the_same(stepped):
    def verdict():
        return review_move(OPEN, "a1-a2", 30_000)

    found, steps = stepped(verdict)
    assert (found, steps > 20) == (verdict(), True)


def test_a_proof_that_is_halted_often_is_the_same(stepped, monkeypatch):
    monkeypatch.setattr(solver, "_NODES_PER_STEP", 50)
    for puzzle in s5.load_puzzles(plies=5)[:5]:
        assert stepped(partial(s5.solve, puzzle.position, 5))[0] == s5.solve(puzzle.position, 5)


def test_a_long_proof_is_cut_into_slices_and_keeps_its_budget(stepped, monkeypatch):
    seen, sliced = [0], workers.sliced

    def watched(call, board, nodes):
        return sliced(lambda: (call(), seen.append(int(board["nodes"])))[0], board, nodes)

    def solve():
        with pytest.raises(TooLargeError):
            s5.solve(OPEN, 11, nodes=3_000_000)

    monkeypatch.setattr(solver, "sliced", watched)
    stepped(solve)
    assert max(after - before for before, after in pairwise(seen)) < 500_000
    assert seen[-1] == pytest.approx(3_000_000, rel=0.01)
