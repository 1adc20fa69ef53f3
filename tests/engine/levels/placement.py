"""Where a level lays its tiles when it plays itself."""

import stack5_widget as s5

PLIES = 14


def placement(level, games):
    """The share of first tiles on the central 5 by 5, and of later ones over two cells from all others."""
    central, stray = [], []
    for seed in range(games):
        position, player = s5.Position(), s5.Engine(level, seed)
        while position.ply < PLIES and not position.outcome():
            move = player(position)
            if laid := [cell for earlier in position.moves for cell in earlier]:
                stray.append(all(apart(one, other) > 2 for one in move for other in laid))
            else:
                central.append(any(apart(cell, (4, 4)) <= 2 for cell in move))
            position = position.play(move)
    return sum(central) / len(central), sum(stray) / len(stray)


def apart(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))
