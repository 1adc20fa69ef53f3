import pytest

from tests.modes.fake_time import FakeTime
from tests.widget.conftest import quick_replies_and_no_leftovers  # noqa: F401


@pytest.fixture
def fake_time(monkeypatch):
    return FakeTime(monkeypatch)
