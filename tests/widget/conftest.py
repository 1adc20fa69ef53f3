import pytest

from stack5_widget import Stack5Widget
from stack5_widget.modes.play import replies


@pytest.fixture(autouse=True)
def quick_replies_and_no_leftovers(monkeypatch, board_scheduling):
    monkeypatch.setattr(replies, "LEAST_SECONDS", 0)
    yield
    Stack5Widget.close_all()
