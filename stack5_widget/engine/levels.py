"""How each level chooses its move. Levels 1 to 2 are plain Python, and those above search with the kernel."""

from itertools import islice
from math import log
from random import Random
from threading import Event
from typing import NamedTuple

from ..rules import Cell, Move, Position, Side
from ..rules.grid import grid_for
from ..rules.tactics import all_cells, gives_line_away, is_safe
from ..runtime.scheduler import Steps
from .kernel.layout import Network
from .searching.thinking import Effort, RootSearch, choose, readying

_PASSED_OVER = 16  # the most appealing moves, when a beginner starts another row

FULL_STRENGTH = Effort(seconds=2.0)
_OPENING_PLIES = 4
_OPENING_SWAY = 0.25
_SWAY = 0.02  # both in log-odds; enough to vary games between moves of equal worth

_ODDNESS_WEIGHT = 2.0  # the weight of a move's oddness, in units of noise
_FIRST_REACH = 1.5  # from the middle, for the nearer half of the tile
_ODDNESS_BY_DISTANCE = (0, 0, 0.3, 3, 4)  # from the nearest tile; diagonal steps count as one


class _Beginner(NamedTuple):
    """How a level from 1 to 2 plays. The first four are probabilities."""

    sees_own_win: float
    sees_threat: float
    looks_ahead: float  # for a win that its own tile would allow
    starts_another_row: float
    wariness: float  # the weight of the opponent's rows
    noise: float  # the standard deviation of a random term in each move's appeal


_LEVEL_1 = _Beginner(0.8, 0.3, 0, 0.5, 0, 2.5)
_LEVEL_2 = _Beginner(1, 1, 1, 0, 0.5, 1)


def beginners_move(position: Position, level: float, random: Random) -> Move:
    """The move of a level from 1 to 2, which builds rows by eye and looks at most one reply ahead.

    Level 1 flits between its own rows. It overlooks most threats, and now and then its own win. Level 2 takes
    a win, stops a threat, and gives no line away if it can help it.
    """
    share = level - 1
    beginner = _Beginner(*(one + share * (two - one) for one, two in zip(_LEVEL_1, _LEVEL_2, strict=True)))
    wins = position.winning_moves()
    if wins and random.random() < beginner.sees_own_win:
        return random.choice(wins)
    odd = oddness(position)
    moves = _by_appeal(position, random, beginner)
    if random.random() < beginner.starts_another_row:
        moves = moves[_PASSED_OVER:] + moves[:_PASSED_OVER]
    moves.sort(key=lambda move: (move in wins, odd[move] > 1))  # an overlooked win and stray tiles go last
    is_threatened = position.winning_moves(position.turn.other)
    if random.random() < (beginner.sees_threat if is_threatened else beginner.looks_ahead):
        return _safest(position, moves)
    return _first_not_losing(position, moves)


def _safest(position: Position, moves: list[Move]) -> Move:
    """The first of `moves` that is safe, or failing that, the first that does not lose on the spot."""
    for move in moves:
        if is_safe(position, move):
            return move
    return _first_not_losing(position, moves)


def _first_not_losing(position: Position, moves: list[Move]) -> Move:
    """The first of `moves` that gives no line away, or just the first if all do."""
    return next((move for move in moves if not gives_line_away(position, move)), moves[0])


def _by_appeal(position: Position, random: Random, beginner: _Beginner) -> list[Move]:
    """The legal moves, best first at a glance."""
    me, you = position.turn, position.turn.other
    mine = _cell_values(position, me)
    yours = _cell_values(position, you)

    def gain(values: dict[Cell, float], side: Side, move: Move) -> float:
        laid, covered = move.cell_of(side), move.cell_of(side.other)
        added = values[laid] if position.symbol_at(laid) is not side else 0
        lost = values[covered] if position.symbol_at(covered) is side else 0
        return added - lost

    def appeal(move: Move) -> float:
        worth = gain(mine, me, move) - beginner.wariness * gain(yours, you, move)
        return worth + random.gauss(0, beginner.noise)

    return sorted(position.legal_moves(), key=appeal, reverse=True)


def _cell_values(position: Position, side: Side) -> dict[Cell, float]:
    """What a symbol of `side` is worth on each cell, by the rows that it would be part of."""
    rules = position.rules
    grid = grid_for(rules.width, rules.height, rules.line)
    own = grid.mask([cell for cell in grid.cells if position.symbol_at(cell) is side])
    other = grid.mask([cell for cell in grid.cells if position.symbol_at(cell) is side.other])
    values = dict.fromkeys(grid.cells, 0.0)
    for window in grid.windows:
        openness = 0.3 ** (window & other).bit_count()
        for cell in grid.cells_in(window):
            companions = (window & own & ~(1 << grid.index[cell])).bit_count()
            values[cell] += openness * 0.25 * 3**companions
    return values


class _Searcher(NamedTuple):
    """How a level from 3 up plays. A weak one errs as people do: it has few ideas, and sees less far."""

    ideas: float  # how many moves occur to it
    noise: float  # how far they stray from the most natural ones
    nodes: float
    depth: float


# Matches against levels of known strength chose these. The last is only what 7.9 comes close to.
_SEARCHERS = {
    3: _Searcher(1, 1.56, 500, 1),
    4: _Searcher(2, 1.56, 500, 1),
    5: _Searcher(3, 1.55, 1_000, 2),
    6: _Searcher(6, 1.55, 1_000, 3),
    7: _Searcher(10, 1.4, 1_800, 12),
    8: _Searcher(100, 1.0, 600_000, 50),
}


def strongest_move(position: Position, effort: Effort, random: Random, stop: Event | None) -> Steps[Move]:
    """The move of level 8: the best that a search of every move finds."""
    return choose(position, effort, stop, _sway(position, random))


def human_move(
    position: Position, level: float, limit: Effort, random: Random, stop: Event | None
) -> Steps[Move]:
    """The move of a level between 2 and 8: the best of the few ideas that occur to it.

    Like level 2, it never misses a win in one move or a way to stop one.
    """
    if level < 3 and random.random() >= level - 2:
        return beginners_move(position, 2, random)
    network = yield from readying(position)
    wins = position.winning_moves()
    if wins:
        return random.choice(wins)
    searcher = _searcher_for(max(level, 3))
    # Rounded up or down by chance, so that a fraction counts.
    ideas = int(searcher.ideas + random.random())
    depth = int(searcher.depth + random.random())
    effort = Effort(limit.seconds, min(round(searcher.nodes), limit.nodes), depth)
    moves = _in_order_of_occurring(position, network, searcher.noise, random)
    safe = list(islice((move for move in moves if is_safe(position, move)), ideas))
    return (yield from choose(position, effort, stop, _sway(position, random), safe or moves))


def _searcher_for(level: float) -> _Searcher:
    """The settings of a level, which grow geometrically from one whole level to the next."""
    whole, share = int(level), level % 1
    pairs = zip(_SEARCHERS[whole], _SEARCHERS[whole + 1], strict=True)
    return _Searcher(*(low * (high / low) ** share for low, high in pairs))


def _sway(position: Position, random: Random) -> tuple[float, int]:
    """The spread and the seed for `RootSearch.sway`. Openings vary more."""
    spread = _OPENING_SWAY if position.ply < _OPENING_PLIES else _SWAY
    return spread, random.getrandbits(62)


def _in_order_of_occurring(position: Position, network: Network, noise: float, random: Random) -> list[Move]:
    """The legal moves in the order in which they occur to a player.

    Gumbel noise makes this a draw without replacement, by the network's first impression.
    """
    appeals = RootSearch(position, network, None, 1).appeals()
    odd = oddness(position)

    def lateness(move: Move) -> float:
        gumbel = log(random.expovariate(1) + 1e-300)
        return gumbel + _ODDNESS_WEIGHT * odd[move] - appeals[move] / noise

    return sorted(appeals, key=lateness)


def oddness(position: Position) -> dict[Move, float]:
    """How odd each legal move looks: 0 if it lies where a person would look, and 3 or more if it strays.

    People lay the first tile near the middle, and from then on near the others.
    """
    cells = all_cells(position)
    odd: dict[Cell, float] = {}
    if not position.ply:
        middle_file = (position.rules.width - 1) / 2
        middle_rank = (position.rules.height - 1) / 2
        for cell in cells:
            distance = max(abs(cell.file - middle_file), abs(cell.rank - middle_rank))
            odd[cell] = 2 * max(0, distance - _FIRST_REACH)
    else:
        odd = dict.fromkeys(cells, _ODDNESS_BY_DISTANCE[-1])
        reached = {(file, rank) for move in position.moves for file, rank in move}
        for value in _ODDNESS_BY_DISTANCE[:-1]:
            odd |= {cell: value for cell in cells if cell in reached and odd[cell] > value}
            reached |= {(file + step, rank) for file, rank in reached for step in (-1, 1)}
            reached |= {(file, rank + step) for file, rank in reached for step in (-1, 1)}
    return {move: min(odd[move.cross], odd[move.ring]) for move in position.legal_moves()}
