"""The network at work: the features of each cell, its opinions on the whole board, and the score."""

from .compiler import BOARD, NETWORK, entry, lanes, lowest_bit, step
from .layout import (
    DOUBT_UNIT,
    FEATURES,
    KIND_BITS,
    LAST_PHASE,
    LEAK,
    MOST_DOUBT,
    NO_PATTERN,
    PATTERNS,
    SCALE,
    SUM_SHIFT,
    WEIGHT_UNIT,
    Board,
    Lanes,
    Network,
)
from .view import line_for_mover

MOST_ESTIMATED = 12 * SCALE
_COUNTED = 1 << 62  # tells a line of empty cells from one that has not been counted yet


@step
def _add_to(board: Board, cell: int, change: Lanes) -> None:
    """Add to the mover's features of a cell."""
    row = board.features[board.ply & 1, cell & 255]
    lanes.store(row, lanes.add(row, change))


@step
def _recount_line(board: Board, network: Network, line: int) -> None:
    """Swap what each changed pattern said of its cells for what the new one says.

    A window slides along the line. What its cells gain is written only as each leaves it.
    """
    looks, patterns, table = line_for_mover(board, line)
    before = board.counted_looks[board.ply & 1, line]
    board.counted_looks[board.ply & 1, line] = looks | _COUNTED
    changes = before ^ looks ^ _COUNTED if before else -1
    skipped = max(0, lowest_bit(changes) // 3 + 1 - board.run)
    stride, window = board.line_step[line] & 255, (1 << 3 * board.run) - 1 & PATTERNS - 1
    cell = board.line_start[line] + skipped * stride
    first = second = third = fourth = lanes.add(0, 0)
    for start in range(skipped, patterns):
        shift = 3 * start & 63
        if not changes >> shift:
            break
        new = network.by_pattern[table + (looks >> shift & window)]
        old = network.by_pattern[table + (before >> shift & window) if before else NO_PATTERN]
        _add_to(board, cell, lanes.add(first, lanes.subtract(new[0], old[0])))
        first = lanes.add(second, lanes.subtract(new[1], old[1]))
        second = lanes.add(third, lanes.subtract(new[2], old[2]))
        third = lanes.add(fourth, lanes.subtract(new[3], old[3]))
        fourth = lanes.subtract(new[4], old[4])
        cell += stride
    _add_to(board, cell, first)
    _add_to(board, cell + stride, second)
    _add_to(board, cell + 2 * stride, third)
    _add_to(board, cell + 3 * stride, fourth)


@step
def _recount_kinds(board: Board, network: Network) -> None:
    """Do the same for each cell whose kind has changed."""
    by_kind, views = network.by_kind[board.ply & 1], board.views[board.ply & 127]
    counted = board.counted_views[board.ply & 1]
    for first in range(0, board.cells[board.cell_count - 1 & 255] + 1, FEATURES):
        changed = lanes.differing(views[first & 255 :], counted[first & 255 :])
        while changed:
            cell = first + lowest_bit(changed) & 255
            changed &= changed - 1
            new, old = views[cell] & KIND_BITS, counted[cell] & KIND_BITS
            _add_to(board, cell, lanes.subtract(by_kind[new], by_kind[old]))
            counted[cell] = views[cell]


@step
def _phase(board: Board) -> int:
    """The tiles left, as far as the network tells them apart."""
    phase: int = min(board.tiles - board.ply, LAST_PHASE) & 63
    return phase


@step
def _form_opinions(board: Board, network: Network) -> None:
    """Work out `opinions` from each feature's sum and peak over the board."""
    sums = peaks = lanes.add(0, 0)
    for index in range(board.cell_count):
        features = lanes.greater(board.features[board.ply & 1, board.cells[index]], 0)
        sums = lanes.add_up_to_limit(
            sums, lanes.shifted_down(lanes.add(features, 1 << SUM_SHIFT - 1), SUM_SHIFT)
        )
        peaks = lanes.greater(peaks, features)
    lanes.store(board.pooled[0], sums)
    lanes.store(board.pooled[1], peaks)
    by_sums = lanes.weighed(board.pooled[0], network.by_pooled[0])
    by_peaks = lanes.weighed(board.pooled[1], network.by_pooled[1])
    opinions = lanes.plus(lanes.plus(by_sums, by_peaks), network.bias[_phase(board)])
    lanes.store(board.opinions, lanes.leaking(opinions, LEAK))


@entry(BOARD, NETWORK)
def find_features(board: Board, network: Network) -> int:
    """Update the mover's `features` from whichever position they were last found for, and the `opinions`."""
    changed = 0  # a bit a line; asking each in turn would make the processor guess wrong too often
    for line in range(board.line_count):
        looks, _, _ = line_for_mover(board, line)
        changed |= (board.counted_looks[board.ply & 1, line] != looks | _COUNTED) << line
    _recount_kinds(board, network)
    while changed:
        _recount_line(board, network, lowest_bit(changed) & 63)
        changed &= changed - 1
    _form_opinions(board, network)
    return 0


@entry(BOARD, NETWORK)
def evaluate(board: Board, network: Network) -> int:
    """The mover's score. It also sets the board's `doubt`. The features must have been found."""
    phase = _phase(board)
    deep = lanes.plus(lanes.weighed(board.opinions, network.deep), network.deep_bias[phase])
    deep = lanes.leaking(deep, LEAK)
    doubt = lanes.whole_dot(deep, network.doubt_weight[phase]) // (WEIGHT_UNIT * DOUBT_UNIT)
    board.doubt = max(0, min(doubt, MOST_DOUBT))
    total: int = lanes.whole_dot(board.opinions, network.weight[phase])
    total += lanes.whole_dot(deep, network.deep_weight[phase])
    return max(-MOST_ESTIMATED, min(total // WEIGHT_UNIT, MOST_ESTIMATED))
