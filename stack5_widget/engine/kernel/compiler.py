"""What the kernel is written with: Numba on a desktop, and its build as WebAssembly in a browser."""

import sys

if sys.platform == "emscripten":
    from ..backends.webassembly import BOARD, INT, NETWORK, WORDS, entry, lowest_bit, step

    lanes = None  # only compiled code uses them
else:
    from ..backends import lanes
    from ..backends.native import BOARD, INT, NETWORK, WORDS, entry, lowest_bit, step

__all__ = ["BOARD", "INT", "NETWORK", "WORDS", "entry", "lanes", "lowest_bit", "step"]
