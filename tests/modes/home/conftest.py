import pytest

import stack5_widget as s5
from tests.modes.home.boards import SITE
from tests.widget.remote import Remote


@pytest.fixture
def home(tmp_path):
    return lambda *lang: Remote(s5.home(*lang, folder=tmp_path / "home"))


@pytest.fixture
def device(tmp_path, monkeypatch):
    """Opens the home of the device with this name. Its boards offer links."""
    monkeypatch.setenv("STACK5_SITE", SITE)
    return lambda name: Remote(s5.home(folder=tmp_path / name))
