import pytest

import stack5_widget as s5
from tests.live.tablet import Tablet
from tests.widget.remote import Remote


@pytest.fixture(autouse=True)
def _own_machine(monkeypatch):
    """Keeps every room on loopback, and closes it afterwards."""
    monkeypatch.setattr("stack5_widget.live.addresses.ALL_NETWORKS", "127.0.0.1")
    yield
    s5.Stack5Widget.close_all()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "club"


@pytest.fixture
def room(folder):
    return s5.room(folder)


class HostBoard(Remote):
    def look(self):
        self.do("poll")
        return self

    def rows(self, key):
        return next(block["rows"] for block in self.look().blocks("table") if block["key"] == f"table {key}")

    def press_in_row(self, key, name, label):
        (row,) = [row for row in self.rows(key) if name in row]
        buttons = [button for cell in row if isinstance(cell, list) for button in cell]
        self.do(**next(button for button in buttons if button["label"] == label)["action"])


@pytest.fixture
def host(room):
    return HostBoard(room)


@pytest.fixture
def ann(room):
    return Tablet(room.url, "Ann")


@pytest.fixture
def ben(room, ann):
    return Tablet(room.url, "Ben")


@pytest.fixture
def paired(room, ann, ben):
    """Ann, with crosses, against Ben."""
    game = room.pair("Ann", "Ben")
    ann.look()
    ben.look()
    return game


@pytest.fixture
def reopen(folder):
    """Closes a room, opens its folder anew, and lets these tablets come back."""

    def reopened(room, *tablets):
        room.close()
        room = s5.room(folder)
        for tablet in tablets:
            tablet.drop()
            tablet.connect(room.url)
        return room

    return reopened


@pytest.fixture
def pass_time():
    """Lets so many seconds pass at once on the clocks of a room, as if its devices had been heard from."""

    def passing(room, seconds):
        clock = room._state.clock
        now = clock.now
        target = now() + seconds
        while now() < target - 0.01:  # a device's beat may overwrite one attempt
            paused, heard = clock._state
            clock._state = paused - (target - now()), heard

    return passing
