"""`stack5 room`, and what an open room does to the rest of its process."""

import signal
import sys

import pytest

import stack5_widget as s5
from stack5_widget.live import server
from stack5_widget.records.facts import thinking_of
from stack5_widget.runtime import parallel
from tests.live.tablet import HostProcess, Tablet, play, until


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 0)])
def test_it_prints_both_links_and_closes_cleanly(folder, stop, code):
    with HostProcess(folder) as host:
        assert "Only this machine can open that" in host.printed
        ann, ben, board = Tablet(host.url, "Ann"), Tablet(host.url, "Ben"), Tablet(host.host_url)
        board.press("Boards")
        board.type("clock", "5+3")
        board.press("Pair the 2 free players")
        play(ann.look(), ben.look(), ["e5-f5"])
        until(lambda: min(seat["clock"] for seat in ann.look().seats) < 299.8, pause=0.1)
        host.process.send_signal(stop)
        assert host.process.wait(60) == code
        assert until(lambda: ann.goodbye)["text"] == "The room is closed."
        assert thinking_of(host.games()[0]) >= 0.2


def test_behind_a_proxy_it_prints_the_public_link_and_the_code(folder):
    with HostProcess(folder, "--address", "https://school.example/club") as host:
        assert host.url.startswith("https://school.example/club/#")
        assert "type the code" in host.printed


def test_a_crowded_room_keeps_a_core_and_a_closed_one_leaves_no_trace(folder, monkeypatch):
    monkeypatch.setattr("loky.cpu_count", lambda: 4)
    monkeypatch.setattr(server, "_CROWD", 1)
    usual = sys.getswitchinterval()
    room = s5.room(folder)
    Tablet(room.url, "Ann")
    assert (sys.getswitchinterval(), parallel.cores()) == (pytest.approx(0.001), 4)
    Tablet(room.url, "Ben")
    assert parallel.cores() == 3
    room.close()
    assert (sys.getswitchinterval(), parallel.cores()) == (usual, 4)


def test_an_exported_notebook_shows_neither_the_link_nor_a_name(room, ann):
    data, _ = room._repr_mimebundle_()
    assert "A live room" in data["text/html"]
    assert not any(secret in str(data) for secret in (room.url[-32:], "Ann"))
