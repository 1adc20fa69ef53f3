"""The network at work: the features of each cell, and from them how good the position is."""

from .compiler import BOARD, NETWORK, entry, lanes, step
from .layout import (
    FEATURE_UNIT,
    KINDS,
    LAST_PHASE,
    LEAK,
    NO_PATTERN,
    OPINIONS,
    PATTERNS,
    SCALE,
    SUM_SHIFT,
    WEIGHT_UNIT,
    Board,
    Network,
)
from .view import line_for_mover

MOST_ESTIMATED = 12 * SCALE
_COUNTED = 1 << 62  # tells a line of empty cells from one that has not been counted yet


@step
def _recount_line(board: Board, network: Network, line: int) -> None:
    """Swap what each changed pattern said of its cells for what the new one says."""
    side, (looks, patterns, table) = board.ply & 1, line_for_mover(board, line)
    before, features = board.counted_looks[side, line], board.features[side]
    if before == looks | _COUNTED:
        return
    board.counted_looks[side, line] = looks | _COUNTED
    first, stride = board.line_start[line] & 255, board.line_step[line] & 255
    window = (1 << 3 * board.run) - 1 & PATTERNS - 1
    for _ in range(patterns):
        old, new = table + (before & window) if before else NO_PATTERN, table + (looks & window)
        if old != new:
            for place in range(5):
                row = features[first + place * stride & 255]
                change = lanes.subtract(network.by_pattern[new, place], network.by_pattern[old, place])
                lanes.store(row, lanes.add(row, change))
        first, looks, before = first + stride, looks >> 3, before >> 3


@entry(BOARD, NETWORK)
def find_features(board: Board, network: Network) -> int:
    """Update the mover's `features` from whichever position they were last found for."""
    side = board.ply & 1
    by_kind, views, counted = network.by_kind[side], board.views[board.ply & 127], board.counted_kinds[side]
    for index in range(board.cell_count):
        cell = board.cells[index]
        old, new = counted[cell] & KINDS - 1, views[cell] & KINDS - 1
        if old != new:
            row, counted[cell] = board.features[side, cell], new
            lanes.store(row, lanes.add(row, lanes.subtract(by_kind[new], by_kind[old])))
    for line in range(board.line_count):
        _recount_line(board, network, line)
    return 0


@entry(BOARD, NETWORK)
def evaluate(board: Board, network: Network) -> int:
    """The mover's score, by each feature's sum and peak over the board. The features must have been found."""
    sums = peaks = lanes.add(0, 0)
    for index in range(board.cell_count):
        features = lanes.greater(board.features[board.ply & 1, board.cells[index]], 0)
        sums = lanes.add_up_to_limit(
            sums, lanes.shifted_down(lanes.add(features, 1 << SUM_SHIFT - 1), SUM_SHIFT)
        )
        peaks = lanes.greater(peaks, features)
    phase, total = min(board.tiles - board.ply, LAST_PHASE), 0
    for each in range(OPINIONS):
        opinion = lanes.dot(sums, network.by_sum[each]) + lanes.dot(peaks, network.by_peak[each])
        opinion += network.bias[phase, each]
        total += max(opinion // LEAK, opinion) * network.weight[phase, each]
    return max(-MOST_ESTIMATED, min(total // (FEATURE_UNIT * WEIGHT_UNIT**2), MOST_ESTIMATED))
