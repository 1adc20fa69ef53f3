"""The one transposition table of the process.

Each search borrows a part of it, sized by its budget and wiped first. So no search sees what another
left, which keeps node-limited results reproducible, and a quick search wipes very little.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Condition, Event

from ...runtime import scheduler
from ..kernel.layout import WordArray

_WORDS_A_MEGABYTE = 1 << 17
_SMALLEST_PART = 1 << 12

_borrowed: dict[int, int] = {}  # the end of each part, by its start
_changed = Condition()


@cache
def _table() -> WordArray:
    """The whole table, made on first use. STACK5_TABLE_MB sets its size."""
    import numpy as np

    megabytes = os.environ.get("STACK5_TABLE_MB", "64")
    if not (megabytes.isdecimal() and 1 <= int(megabytes) <= 65536):
        raise ValueError(f"STACK5_TABLE_MB must be a whole number from 1 to 65536, not {megabytes!r}.")
    return np.empty(int(megabytes) * _WORDS_A_MEGABYTE, np.int64)


@contextmanager
def borrow_table(nodes: int, stop: Event | None, exactly: bool = True) -> Iterator[WordArray]:
    """Lend a wiped part of the table to a search of about `nodes`: a quarter of it at most.

    While others hold too much, this waits, or makes do with less if the size need not be met `exactly`.
    """
    with _changed:
        table = _table()
        wanted = max(_SMALLEST_PART, min(2 * nodes, len(table) // 4))
        size = 1 << (wanted.bit_length() - 1)  # the kernel needs a power of two
        while (start := _free_start(size, len(table))) is None and scheduler.has_threads:
            if exactly or size == _SMALLEST_PART:
                _changed.wait(scheduler.POLL_SECONDS)
                scheduler.check_stop(stop)
            else:
                size //= 2
        if start is not None:
            _borrowed[start] = start + size
    if start is None:  # without threads, the others cannot finish while this one waits
        import numpy as np

        yield np.zeros(size, np.int64)
        return
    try:
        table[start : start + size] = 0
        yield table[start : start + size]
    finally:
        with _changed:
            del _borrowed[start]
            _changed.notify_all()


def _free_start(size: int, total: int) -> int | None:
    """Where the first free stretch of `size` words starts in a table of `total`, or None."""
    if size > total // 64:
        total -= total // 8  # kept for small parts, so that long searches never hold up a quick one
    free = 0
    for start, end in sorted(_borrowed.items()):
        if start - free >= size:
            break
        free = end
    return free if free + size <= total else None


if hasattr(os, "register_at_fork"):  # the borrowers stay behind in the parent
    os.register_at_fork(after_in_child=_borrowed.clear)
