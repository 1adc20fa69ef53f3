"""Hearing of cells, and of the stop button, which Jupyter delivers only to a running one."""

import signal
import threading
from collections.abc import Callable
from contextvars import Context, copy_context
from functools import cache
from typing import Any

from ..runtime.pausable_clock import PAUSABLE_CLOCK
from ..runtime.scheduler import Task


def listen_for_interrupts(react: Callable[[], None]) -> None:
    """Call `react` on every kernel interrupt from now on. Outside an IPython kernel this does nothing."""
    shell = get_shell()
    kernel = getattr(shell, "kernel", None)
    if not kernel:
        return
    _listen_to_cells(shell, react, KeyboardInterrupt)
    # An idle kernel ignores the signal. That can be changed only on its main thread, between messages.
    loop = getattr(kernel, "io_loop", None)
    if loop:
        loop.add_callback(_listen_while_idle, react, copy_context())


def after_each_cell(react: Callable[[], None]) -> None:
    """Call `react` after every cell from now on. Asked for twice, it is still called once."""
    shell = get_shell()
    if shell:
        _listen_to_cells(shell, react, object)


def hold_clocks_in_cells() -> None:
    """Stop the players' clocks while a running cell keeps their clicks from arriving."""
    shell = get_shell()
    if shell:
        _hold_clocks(shell)


@cache
def _hold_clocks(shell: Any) -> None:
    shell.events.register("pre_run_cell", lambda _: PAUSABLE_CLOCK.note(in_cell=True))
    shell.events.register("post_run_cell", lambda _: PAUSABLE_CLOCK.note(in_cell=False))


def get_shell() -> Any:
    """IPython's shell, or None outside IPython."""
    from IPython.core.getipython import get_ipython

    return get_ipython()


@cache
def _listen_to_cells(shell: Any, react: Callable[[], None], error_kind: type) -> None:
    """Call `react` after each cell that raised an `error_kind`; with `object`, after every cell."""

    def after_cell(result: Any) -> None:
        if isinstance(getattr(result, "error_in_exec", None), error_kind):
            react()

    shell.events.register("post_run_cell", after_cell)


def _listen_while_idle(react: Callable[[], None], context: Context) -> None:
    """Call `react` on an interrupt between cells.

    ipykernel 7.0 can send only from the `context` of a cell or a message, and an idle kernel has none.
    """

    def on_signal(number: int, frame: object) -> None:
        # As a task, because the signal may have caught the main thread in the middle of a change.
        context.copy().run(Task, "interrupt", lambda _: react())

    on_main_thread = threading.current_thread() is threading.main_thread()
    if on_main_thread and signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, on_signal)
