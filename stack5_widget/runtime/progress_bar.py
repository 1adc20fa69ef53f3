"""A tqdm bar that suits terminals and notebooks, and leaves nothing behind in either."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_DELAY_SECONDS = 0.5  # quicker work shows no bar


@contextmanager
def progress_bar(title: str, total: int, unit: str, shown: bool) -> Iterator[Callable[[int], object]]:
    """Show a bar within this, if it is to be `shown`.

    Yields a function to call with each amount of work done.
    """
    if not shown:
        yield lambda amount: None
        return
    from tqdm import tqdm

    output = _NotebookLine() if _in_jupyter() else sys.stderr
    options: dict[str, Any] = {"unit_scale": total > 9999, "leave": False, "delay": _DELAY_SECONDS}
    with tqdm(desc=title, total=total, unit=unit, file=output, disable=output is None, **options) as bar:
        yield bar.update


def _in_jupyter() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class _NotebookLine(io.TextIOBase):
    """One output that is rewritten in place: tqdm's own notebook bar would be saved as widget state."""

    encoding = "utf-8"
    _handle: Any = None

    def write(self, text: str) -> int:
        line = text.strip("\r\n")
        if line:
            bundle = {"text/plain": line.strip()}
            if self._handle is None:
                self._handle = sys.modules["IPython"].display.display(bundle, raw=True, display_id=True)
            else:
                self._handle.update(bundle, raw=True)
        return len(text)
