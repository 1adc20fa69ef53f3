"""What the state machines share."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test

import stack5_widget as s5

picks = st.integers(0, 999)


def pick(items, number):
    return items[number % len(items)]


class WithFolder(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self._folder = tempfile.TemporaryDirectory()
        self.folder = Path(self._folder.name)

    def teardown(self):
        s5.Stack5Widget.close_all()
        self._folder.cleanup()


def check_traits(view):
    """The traits say what the view draws."""
    tiles = [(tuple(cross), tuple(ring)) for cross, ring, _ in view.scene["tiles"]]
    assert (list(view.widget.position.moves), view.widget.ply) == (tiles, len(tiles))


def run(machine, examples):
    run_state_machine_as_test(machine, settings=settings(max_examples=examples, stateful_step_count=60))
