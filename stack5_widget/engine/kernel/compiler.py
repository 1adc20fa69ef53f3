"""What the kernel is written with: Numba, or calls into a library that was built from the same source."""

from typing import TYPE_CHECKING

from ..backends.builds import library_file

if not TYPE_CHECKING and library_file():
    from ..backends.library import BOARD, INT, NETWORK, WORDS, entry, lowest_bit, step

    lanes = None  # only compiled code uses them
else:
    from ..backends import lanes
    from ..backends.jit import BOARD, INT, NETWORK, WORDS, entry, lowest_bit, step

__all__ = ["BOARD", "INT", "NETWORK", "WORDS", "entry", "lanes", "lowest_bit", "step"]
