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


@pytest.fixture(params=["threads", "turns"])
def scheduling(request, monkeypatch):
    """Runs a test as on a desktop, and again as in a browser, where no thread can be started."""
    if request.param == "threads":
        yield request.param
        return
    monkeypatch.setattr(scheduler, "has_threads", False)
    monkeypatch.setattr(scheduler, "Thread", None)
    asyncio.set_event_loop(loop := asyncio.new_event_loop())
    yield request.param
    loop.run_until_complete(asyncio.sleep(0.001))  # cancelled work ends at its next turn
    loop.close()
    asyncio.set_event_loop_policy(None)
