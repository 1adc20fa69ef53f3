import pytest

from stack5_widget.modes.play import replies
from stack5_widget.widget.widget import _open_widgets


@pytest.fixture(autouse=True)
def quick_replies_and_no_leftovers(monkeypatch, scheduling):
    monkeypatch.setattr(replies, "LEAST_SECONDS", 0)
    yield
    for widget in list(_open_widgets):
        widget.close()
