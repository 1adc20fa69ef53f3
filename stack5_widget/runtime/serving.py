"""Lets a server on one of this process's threads stay quick, whatever its other threads compute."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress

# A server needs the interpreter some twenty times for one move, and behind a busy cell waits this long each.
_SWITCH_SECONDS = 0.001
_USUAL_SWITCH_SECONDS = sys.getswitchinterval()

_servers: dict[object, Callable[[], bool]] = {}


def begin_serving(server: object, is_crowded: Callable[[], bool]) -> None:
    """Take note of a server. While it `is_crowded`, long computations leave it a core."""
    _servers[server] = is_crowded
    sys.setswitchinterval(min(_SWITCH_SECONDS, _USUAL_SWITCH_SECONDS))


def end_serving(server: object) -> None:
    """Forget a server. After the last, threads take turns as they did before."""
    if _servers.pop(server, None) and not _servers:
        sys.setswitchinterval(_USUAL_SWITCH_SECONDS)


def has_crowd() -> bool:
    """Whether a server of this process has so many devices that it needs a core of its own."""
    return any(is_crowded() for is_crowded in list(_servers.values()))


def step_back() -> None:
    """On Linux, let this thread and those that it starts have a core only when nothing else wants it."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
