"""What a puzzle is about, and how hard it is likely to be."""

from collections.abc import Sequence

from ...rules import Move, Position
from ...rules.tactics import gives_line_away, winning_cells

THEMES = (
    "rank",
    "file",
    "diagonal",
    "climb",
    "trap",
    "race",
    "double_threat",
    "quiet",
    "no_passing",
    "cover",
    "block",
)
GRADES = range(1, 6)
_HARDER = {"diagonal": 70, "climb": 90, "trap": 60, "race": 30, "quiet": 200}


def attack_themes(position: Position, line: Sequence[Move]) -> tuple[str, ...]:
    """The themes of a win, from its main line."""
    side, end = position.turn, position.play(*line)
    outcome = end.outcome()
    assert outcome
    own_moves = [position.play(*line[:count]) for count in range(1, len(line), 2)]
    threatened = [len(winning_cells(after, side)) for after in own_moves]
    steps = {(abs(run[1].file - run[0].file), abs(run[1].rank - run[0].rank)) for run in outcome.lines}
    return _named(
        rank=(1, 0) in steps,
        file=(0, 1) in steps,
        diagonal=(1, 1) in steps,
        climb=position.height_at(line[0].cross) > 0,
        trap=_has_trap(position, line[0]),
        race=bool(position.winning_moves(side.other)),
        double_threat=any(count > 1 for count in threatened),
        quiet=threatened[:1] == [0],
        no_passing=len(line) % 2 == 0,
    )


def defence_themes(position: Position, move: Move) -> tuple[str, ...]:
    side, after = position.turn, position.play(move)
    return _named(
        cover=position.symbol_at(move.cell_of(side)) is side.other,
        block=move.cell_of(side) in winning_cells(position, side.other),
        race=bool(after.winning_moves(side)),
        climb=position.height_at(move.cross) > 0,
    )


def grade(position: Position, plies: int, themes: Sequence[str], defence: bool) -> int:
    """From 1 to 5 by rule of thumb: a step for each move to foresee, and for what the eye tends to miss."""
    hidden = sum(theme in themes for theme in ("diagonal", "climb", "trap")) + (position.ply > 24)
    return min(GRADES[-1], (plies + 1) // 2 + defence + (hidden > 1) + ("quiet" in themes))


def rating(plies: int, themes: Sequence[str], tiles: int, solutions: int, defence: bool) -> int:
    """On an Elo scale, by the same rule of thumb in finer steps. A crowded board is harder to read."""
    hidden = sum(_HARDER.get(theme, 0) for theme in themes)
    others = min(solutions - 1, 10) if defence else solutions - 1  # dozens of moves may stop one threat
    return 250 + 175 * (plies - 1) + 350 * defence + hidden + 6 * tiles - 30 * others


def _has_trap(position: Position, solution: Move) -> bool:
    """Whether the right cell loses on the spot if the tile's other half goes to the wrong one."""
    side = position.turn
    others = (move for move in position.legal_moves() if move.cell_of(side) == solution.cell_of(side))
    return any(gives_line_away(position, move) for move in others)


def _named(**found: bool) -> tuple[str, ...]:
    return tuple(theme for theme in THEMES if found.get(theme))
