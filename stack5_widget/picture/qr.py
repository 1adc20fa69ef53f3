"""Text as a QR code."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from segno import QRCode

MOST_BYTES = 1700  # 137 dots a side; a finer code is too much for a tablet's camera across a room
BORDER = 4  # white dots on each side, as the standard asks


def fits(text: str) -> bool:
    """Whether `text` is short enough for a code that a camera can read."""
    return len(text.encode()) <= MOST_BYTES


def qr_code(text: str) -> QRCode:
    """The smallest QR code that holds `text`."""
    import segno

    return segno.make_qr(text, error="l", encoding="utf-8")  # it takes more correction where that is free


def dark_runs(text: str) -> tuple[int, list[tuple[int, int, int]]]:
    """The QR code of `text` for drawing: its side in dots, with the border, and its runs of dark dots.

    A run is its column, its row from the top, and its length.
    """
    matrix = qr_code(text).matrix
    runs = [
        (run.start() + BORDER, y + BORDER, len(run[0]))
        for y, row in enumerate(matrix)
        for run in re.finditer(b"\x01+", bytes(row))
    ]
    return len(matrix) + 2 * BORDER, runs
