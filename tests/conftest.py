import asyncio
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from stack5_widget.runtime import scheduler

os.environ.setdefault("MPLBACKEND", "Agg")
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell ignores it for a job in the background
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _own_state_folder(tmp_path_factory):
    """Keeps the tokens of seats in rooms out of the user's folders."""
    os.environ["XDG_STATE_HOME"] = str(tmp_path_factory.mktemp("state"))


@pytest.fixture(params=["threads", "turns"])
def scheduling(request, monkeypatch):
    """Runs a test as on a desktop, and again as in a browser, where no thread can be started."""
    yield from _scheduled(request.param, monkeypatch)


@pytest.fixture(params=["threads", pytest.param("turns", marks=pytest.mark.thorough)])
def board_scheduling(request, monkeypatch):
    """The same for the many tests of boards. Their second run is left to `make test-all`."""
    yield from _scheduled(request.param, monkeypatch)


def _scheduled(way, monkeypatch):
    if way == "threads":
        yield way
        return
    monkeypatch.setattr(scheduler, "has_threads", False)
    monkeypatch.setattr(scheduler, "Thread", None)
    asyncio.set_event_loop(loop := asyncio.new_event_loop())
    yield way
    loop.run_until_complete(asyncio.sleep(0.001))  # cancelled work ends at its next turn
    loop.close()
    asyncio.set_event_loop_policy(None)
