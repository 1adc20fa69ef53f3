"""Compiles or loads the kernel on a thread of its own, so that waiting for it can be interrupted."""

import os
from concurrent.futures import Future, wait
from importlib import import_module
from threading import Event, Lock, Thread
from typing import Literal, TypeAlias

from ..limits import check_stop

Part: TypeAlias = Literal["count", "prove", "root"]

POLL_SECONDS = 0.02

_loads: dict[Part, Future[None]] = {}
_starting = Lock()
_one_at_a_time = Lock()


def is_ready() -> bool:
    """Whether levels 3 to 8, analysis and the solver can start without compiling or loading anything."""
    return "root" in _loads and _loads["root"].done()


def warm_up(stop: Event | None = None) -> None:
    """Wait until `is_ready()`: some seconds the first time after installing, and a moment from then on."""
    load("root", stop)


def load(part: Part, stop: Event | None) -> None:
    check_stop(stop)
    with _starting:
        if part not in _loads:
            _loads[part] = Future()
            Thread(target=_import, args=(part,), name="stack5-compiler", daemon=True).start()
    while not _loads[part].done():
        wait([_loads[part]], POLL_SECONDS)
        check_stop(stop)
    _loads[part].result()


def _import(part: Part) -> None:
    with _one_at_a_time:
        try:
            if part == "root":
                import_module("..kernel.prove", __package__)
                import_module("..searching.network", __package__).network_for(5)
            import_module(f"..kernel.{part}", __package__)
        except Exception as error:
            _loads[part].set_exception(error)
        else:
            _loads[part].set_result(None)


def _after_fork() -> None:
    for part in [part for part in _loads if not _loads[part].done()]:
        del _loads[part]  # its thread stayed in the parent
    _one_at_a_time.release()


if hasattr(os, "register_at_fork"):  # a child forked in mid-compile would wait for ever
    os.register_at_fork(
        before=_one_at_a_time.acquire, after_in_parent=_one_at_a_time.release, after_in_child=_after_fork
    )
