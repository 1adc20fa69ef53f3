"""The network at work: the features of each cell, and from them how good the position is."""

from .compiler import BOARD, NETWORK, entry, lanes, step
from .layout import (
    FEATURE_UNIT,
    KINDS,
    LAST_PHASE,
    LEAK,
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


@step
def _spread(board: Board, network: Network, line: int) -> None:
    """Add what each pattern on a line says of its cells. The next four cells' sums stay in registers."""
    looks, patterns, table = line_for_mover(board, line)
    cell, stride = board.line_start[line] & 255, board.line_step[line] & 255
    window = (1 << 3 * board.run) - 1 & PATTERNS - 1
    a = b = c = d = lanes.add(0, 0)
    for _ in range(patterns):
        said, row = network.by_pattern[table + (looks & window)], board.features[cell]
        lanes.store(row, lanes.add(row, lanes.add(a, said[0])))
        a, b, c, d = (
            lanes.add(b, said[1]),
            lanes.add(c, said[2]),
            lanes.add(d, said[3]),
            lanes.add(0, said[4]),
        )
        cell, looks = cell + stride & 255, looks >> 3
    for rest in (a, b, c, d):
        lanes.store(board.features[cell], lanes.add(board.features[cell], rest))
        cell = cell + stride & 255


@entry(BOARD, NETWORK)
def find_features(board: Board, network: Network) -> int:
    """Work out `features` afresh. A tile changes so many patterns that updating them is no quicker."""
    by_kind, views = network.by_kind[board.ply & 1], board.views[board.ply]
    for index in range(board.cell_count):
        cell = board.cells[index]
        lanes.store(board.features[cell], by_kind[views[cell] & KINDS - 1])
    for line in range(board.line_count):
        _spread(board, network, line)
    return 0


@entry(BOARD, NETWORK)
def evaluate(board: Board, network: Network) -> int:
    """The mover's score, by each feature's sum and peak over the board. The features must have been found."""
    sums = peaks = lanes.add(0, 0)
    for index in range(board.cell_count):
        features = lanes.greater(board.features[board.cells[index]], 0)
        sums = lanes.add(sums, lanes.shifted_down(lanes.add(features, 1 << SUM_SHIFT - 1), SUM_SHIFT))
        peaks = lanes.greater(peaks, features)
    phase, total = min(board.tiles - board.ply, LAST_PHASE), 0
    for each in range(OPINIONS):
        opinion = lanes.dot(sums, network.by_sum[each]) + lanes.dot(peaks, network.by_peak[each])
        opinion += network.bias[phase, each]
        total += max(opinion // LEAK, opinion) * network.weight[phase, each]
    return max(-MOST_ESTIMATED, min(total // (FEATURE_UNIT * WEIGHT_UNIT**2), MOST_ESTIMATED))
