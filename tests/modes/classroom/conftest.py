import pytest

import stack5_widget as s5
from tests.classroom.test_assignment import SITE
from tests.widget.remote import Remote


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Opens a device's home. To open it again is to reload."""
    monkeypatch.setenv("STACK5_SITE", SITE)
    return lambda name="teacher", **options: Remote(s5.home(folder=tmp_path / name, **options))
