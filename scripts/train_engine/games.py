"""Self-play games, and the labelled positions that they yield."""

from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np

from stack5_widget import Move, Position
from stack5_widget.engine.backends.boards import encode
from stack5_widget.engine.kernel.layout import Network
from stack5_widget.engine.searching.network import Array
from stack5_widget.engine.searching.thinking import Effort, think
from stack5_widget.runtime.scheduler import finish

# The best move, the mover's chance, whether the position was quiet, and whether that move was played.
Note: TypeAlias = tuple[Move, float, bool, bool]

_HINDSIGHT = 0.7  # how much of a position's label comes from later in the game
_SLIP = Effort(nodes=1, depth=1)


class Samples(NamedTuple):
    """A row a position. Boards are [rank, file]; moves are the kernel's numbers."""

    heights: Array
    tops: Array  # the ply of the top tile
    symbols: Array  # 0 the mover's, 1 the opponent's, -1 none
    tiles_left: Array
    best: Array
    chance: Array  # by the search
    label: Array  # the chance, corrected by what followed
    result: Array
    quiet: Array  # no threat to answer: the search evaluates only such positions

    def rows(self, chosen: Array | slice) -> "Samples":
        return Samples(*(column[chosen] for column in self))


def joined(parts: list[Samples]) -> Samples:
    return Samples(*map(np.concatenate, zip(*parts, strict=True)))


def self_play(network: Network, games: int, nodes: int, slips: float, random: Random) -> Samples:
    """`slips` is the share of moves that are played carelessly, so that bad positions are seen too."""
    return joined([_play(network, Effort(nodes=nodes), slips, random) for _ in range(games)])


def _play(network: Network, effort: Effort, slips: float, random: Random) -> Samples:
    position, random_plies = Position(), random.randint(1, 4)
    notes: list[Note] = []
    while not position.outcome():
        if wins := position.winning_moves():
            position = position.play(wins[0])
            break
        line = finish(think(position, effort, network=network)).lines[0]
        quiet = not position.winning_moves(position.turn.other)
        move = line.move
        if position.ply < random_plies or (quiet and random.random() < slips / 4):
            move = random.choice(position.legal_moves())
        elif quiet and random.random() < slips:
            slip = think(position, _SLIP, network=network, sway=(1.5, random.getrandbits(62)))
            move = finish(slip).lines[0].move
        notes.append((line.move, line.chance, quiet, move == line.move))
        position = position.play(move)
    return samples_of(position, notes)


def samples_of(position: Position, notes: list[Note]) -> Samples:
    """The positions of a finished game, given a note on each."""
    best = np.array([encode(note[0], ply) for ply, note in enumerate(notes)])
    chance, is_quiet, followed = map(np.array, zip(*(note[1:] for note in notes), strict=True))
    plies = np.arange(len(notes))
    outcome = position.outcome()
    result = np.full(len(notes), 0.5)
    if outcome and outcome.winner:
        result = (plies % 2 == outcome.winner - 1) * 1.0
    label = _with_hindsight(chance, followed, result[-1])
    boards = _boards(position, len(notes))
    return Samples(*boards, position.rules.tiles - plies, best, chance, label, result, is_quiet)


def _with_hindsight(chance: Array, followed: Array, last_result: float) -> Array:
    """TD(lambda). What follows a careless move says nothing about the position before it."""
    label, later = chance.copy(), last_result
    for ply in reversed(range(len(chance))):
        if followed[ply] and 0 < chance[ply] < 1:
            label[ply] += _HINDSIGHT * (later - chance[ply])
        later = 1 - label[ply]
    return label


def _boards(end: Position, count: int) -> tuple[Array, Array, Array]:
    heights, tops, symbols = np.zeros((3, count, end.rules.height, end.rules.width), np.int8)
    symbols -= 1
    for ply, move in enumerate(end.moves[:count], 1):
        for side, (file, rank) in enumerate(move):
            heights[ply:, rank, file] += 1
            tops[ply:, rank, file] = ply
            symbols[ply:, rank, file] = (np.arange(ply, count) + side) % 2
    return heights, tops, symbols
