"""Compiles or loads the kernel as a task of its own, so that waiting for it can be interrupted."""

import os
from importlib import import_module
from importlib.util import find_spec
from threading import Event, Lock
from typing import Any, Literal, TypeAlias

from ...runtime.scheduler import Steps, Task, awaiting, finish
from .builds import library_file

Part: TypeAlias = Literal["census", "count", "prove", "replay", "root"]

_loads: dict[Part, Task[Any]] = {}
_starting = Lock()
_one_at_a_time = Lock()


def can_load() -> bool:
    """Whether the kernel can run here: from a library, or with Numba installed."""
    return library_file() is not None or find_spec("numba") is not None


def is_ready() -> bool:
    """Whether levels 3 to 8, analysis and the solver can start without compiling or loading anything."""
    return "root" in _loads and _loads["root"].done() and not _loads["root"].exception()


def warm_up(stop: Event | None = None) -> None:
    """Wait until `is_ready()`: a moment, or some seconds where Numba has yet to compile the kernel."""
    load("root", stop)


def load(part: Part, stop: Event | None) -> Any:
    """Wait for the kernel's module `part` to be compiled or loaded, and return it."""
    return finish(loading(part), stop)


def loading(part: Part) -> Steps[Any]:
    """`load` in steps. All callers wait for one task, which is started anew only if it has failed."""
    with _starting:
        task = _loads.get(part)
        if task is None or (task.done() and task.exception()):
            task = _loads[part] = Task("compiler", lambda _: _importing(part))
    yield from awaiting([task])
    return task.result()


def _importing(part: Part) -> Steps[Any]:
    """Import a part of the kernel. The search, "root", brings the solver and the network along."""
    if not can_load():
        raise RuntimeError(
            "On this machine the engine needs Numba, which is not installed. Numba needs a 64-bit Python, "
            "and on an Intel Mac Python 3.13 or older."
        )
    _import("numpy")
    yield None
    if part == "root":
        _import("..kernel.prove")
        yield from _import("..searching.network").loading_network(5)
    return _import(f"..kernel.{part}")


def _import(name: str) -> Any:
    with _one_at_a_time:
        return import_module(name, __package__)


def _after_fork() -> None:
    """In a forked child, forget the loads that were under way."""
    for part in [part for part in _loads if not _loads[part].done()]:
        del _loads[part]  # its thread stayed in the parent
    _one_at_a_time.release()


if hasattr(os, "register_at_fork"):  # a child forked in mid-compile would wait for ever
    os.register_at_fork(
        before=_one_at_a_time.acquire, after_in_parent=_one_at_a_time.release, after_in_child=_after_fork
    )
