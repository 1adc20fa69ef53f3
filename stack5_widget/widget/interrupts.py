"""Hearing the notebook's stop button, which Jupyter delivers only to a running cell."""

import signal
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

from ..runtime.scheduler import Task


def listen_for_interrupts(react: Callable[[], None]) -> None:
    """Call `react` on every kernel interrupt from now on. Outside an IPython kernel this does nothing."""
    from IPython.core.getipython import get_ipython

    shell: Any = get_ipython()
    if getattr(shell, "kernel", None) is None:
        return
    _listen_to_cells(shell, react)
    # An idle kernel ignores the signal. That can be changed only on its main thread, between messages.
    if loop := getattr(shell.kernel, "io_loop", None):
        loop.add_callback(_listen_while_idle, react)


@cache
def _listen_to_cells(shell: Any, react: Callable[[], None]) -> None:
    def after_cell(result: Any) -> None:
        if isinstance(getattr(result, "error_in_exec", None), KeyboardInterrupt):
            react()

    shell.events.register("post_run_cell", after_cell)


def _listen_while_idle(react: Callable[[], None]) -> None:
    def on_signal(number: int, frame: object) -> None:
        # As a task, because the signal may have caught the main thread in the middle of a change.
        Task("interrupt", lambda _: react())

    if (
        threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGINT) is signal.SIG_IGN
    ):
        signal.signal(signal.SIGINT, on_signal)
