"""What the network sees of many standard positions at once. Arrays end in an axis over the positions."""

import numpy as np

from stack5_widget import Rules
from stack5_widget.engine.kernel.layout import EMPTY, HOLE, OPEN, PATTERNS, SHELTERED, STRIDE, WAITING
from stack5_widget.engine.searching.network import Array

from .games import Samples

SIZE = Rules().width
CELLS = SIZE * SIZE
_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def _cell(rank: int, file: int) -> int:
    """A cell's number, or CELLS for one off the board."""
    return rank * SIZE + file if 0 <= rank < SIZE and 0 <= file < SIZE else CELLS


def _windows(*steps: tuple[int, int]) -> list[list[int]]:
    starts = [(*divmod(cell, SIZE), *step) for step in steps for cell in range(CELLS)]
    rows = [[_cell(rank + n * up, file + n * right) for n in range(5)] for rank, file, up, right in starts]
    return [row for row in rows if CELLS not in row]


_STRAIGHT = _windows((0, 1), (1, 0))
WINDOWS = np.array(_STRAIGHT + _windows((1, 1), (1, -1)))
NEIGHBOURS = np.array(
    [[_cell(c // SIZE + up, c % SIZE + right) for c in range(CELLS)] for up, right in _STEPS]
)


def beside(values: Array, border: float = 0) -> Array:
    """[direction, cell]: the value on the neighbour in that direction."""
    padded: Array = np.concatenate([values, np.full_like(values[:1], border)])
    return padded.take(NEIGHBOURS, axis=0)


def from_beside(values: Array) -> Array:
    """The transpose of `beside`: each cell collects what its neighbours hold for it."""
    padded = np.concatenate([values, np.zeros_like(values[:, :1])], axis=1)
    collected: Array = np.sum([padded[way][NEIGHBOURS[way ^ 2]] for way in range(4)], axis=0)
    return collected


class Batch:
    """The same view of a board as in the kernel's evaluate.py."""

    def __init__(self, samples: Samples) -> None:
        self.samples = samples
        heights, tops, symbols = (np.ascontiguousarray(board.reshape(-1, CELLS).T) for board in samples[:3])
        around = beside(heights, -9)
        self.fits = (around == heights) & ((beside(tops) != tops) | (heights == 0))
        self.joined = around == heights + 1
        self.exposed = self.joined.any(axis=0)
        self.slots = self.fits.sum(axis=0)

        access = np.where(self.slots, OPEN, np.where((around == heights - 1).any(axis=0), WAITING, SHELTERED))
        looks = np.where(symbols < 0, np.where(self.slots, EMPTY, HOLE), access + symbols)
        self.patterns: Array = np.sum([looks[WINDOWS[:, place]] << 3 * place for place in range(5)], axis=0)
        self.patterns[len(_STRAIGHT) :] += PATTERNS

        own, other = samples.best & 255, samples.best >> 8
        way = np.argmax([other - own == up * STRIDE + right for up, right in _STEPS], axis=0)
        self.best = (way, (own // STRIDE - 1) * SIZE + own % STRIDE - 1, np.arange(len(own)))
