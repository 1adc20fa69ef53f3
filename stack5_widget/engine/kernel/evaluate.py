"""The network at work: the features of each cell, its opinions on the whole board, and the score."""

from .compiler import BOARD, NETWORK, entry, lanes, step
from .layout import (
    DOUBT_UNIT,
    KIND_BITS,
    LAST_PHASE,
    LEAK,
    MOST_DOUBT,
    NO_SHAPE,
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
    board.counted_looks[side, line] = looks | _COUNTED
    first, stride = board.line_start[line] & 255, board.line_step[line] & 255
    window, last = (1 << 3 * board.run) - 1 & PATTERNS - 1, board.run - 1
    for _ in range(patterns):
        if (before ^ looks) & window or not before:
            old, new = network.shape_of[before & window], network.shape_of[looks & window]
            taken = network.by_shape[table + (old >> 1) & 0xFFFF if before else NO_SHAPE]
            given = network.by_shape[table + (new >> 1) & 0xFFFF]
            for place in range(5):
                if place <= last:
                    row = features[first + place * stride & 255]
                    change = lanes.subtract(
                        given[(last - place if new & 1 else place) & 7],
                        taken[(last - place if old & 1 else place) & 7],
                    )
                    lanes.store(row, lanes.add(row, change))
        first, looks, before = first + stride, looks >> 3, before >> 3


@step
def _recount_kinds(board: Board, network: Network) -> None:
    """Do the same for each cell whose kind has changed."""
    side = board.ply & 1
    by_kind, views, counted = network.by_kind[side], board.views[board.ply & 127], board.counted_kinds[side]
    count = 0
    for index in range(board.cell_count):  # listing them first spares the processor many wrong guesses
        cell = board.changed[count & 255] = board.cells[index]
        count += counted[cell] != views[cell] & KIND_BITS
    for index in range(count):
        cell = board.changed[index]
        row, new = board.features[side, cell], views[cell] & KIND_BITS
        lanes.store(row, lanes.add(row, lanes.subtract(by_kind[new], by_kind[counted[cell]])))
        counted[cell] = new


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
    _recount_kinds(board, network)
    count = 0
    for line in range(board.line_count):
        board.changed[count & 255] = line
        count += board.counted_looks[board.ply & 1, line] != line_for_mover(board, line)[0] | _COUNTED
    for index in range(count):
        _recount_line(board, network, board.changed[index])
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
