"""Games whose last move is a moment. So few tiles are left that the solver decides, and no estimate."""

from functools import cache

import stack5_widget as s5
from stack5_widget.analysis.reviews.valuation import Valuation
from stack5_widget.analysis.reviews.verdict import verdict_on
from stack5_widget.teaching.moments.kinds import kind_of
from stack5_widget.teaching.moments.moment import Moment

TWIN_ROWS = "a2-a3 b2-b3 c2-c3 d2-d3"
OPEN_FOUR = "b2-b3 c2-c3 d4-d3 e4-e3"
FORK = "c4-c5 c2-c1 a6-a5 e4-f4 b5-b6"
# kind -> the board's size, the line, the tiles left after the last move, and the moves.
EXAMPLES = {
    "missed_win": (5, 5, 2, f"{TWIN_ROWS} a5-b5"),
    "missed_climb": (6, 5, 1, "a1-a2 b2-b1 d4-d5 e5-f5 c4-c3 d2-d3 a6-b6"),
    "gave_line": (5, 5, 2, "a2-a3 b4-b3 d2-d3 e4-e3 c2-c3"),
    "left_row": (6, 5, 1, f"{OPEN_FOUR} a6-b6"),
    "fed_row": (4, 3, 1, "a1-a2 d4-d3 b1-b2"),
    "gave_step": (5, 5, 1, "c2-d2 d1-e1 d3-c3 b5-a5 c5-c4 d1-d2 c4-c3 b3-b2 b4-a4"),
    "allowed_trap": (6, 5, 3, f"{FORK} b1-a1"),
    "missed_trap": (6, 5, 2, f"{FORK} b1-a1 f6-e6"),
    "allowed_plan": (5, 4, 5, "b3-b4 c4-d4"),
    "missed_plan": (5, 4, 4, "b3-b4 c4-d4 d1-d2"),
    "made_trap": (6, 5, 2, f"{FORK} b1-a1 d3-c3"),
    "made_hole": (5, 5, 1, "b1-b2 c4-c3 d5-d4 e4-e5 a2-a3"),
    "stopped": (6, 5, 1, f"{OPEN_FOUR} c3-b3"),
    "won": (5, 5, 2, f"{TWIN_ROWS} e2-e1"),
}


def game_of(size, line, left, moves):
    return s5.Game(s5.Rules(size, size, len(moves.split()) + left, line), moves)


def reviewed(game):
    return s5.review(game, nodes=300, progress=False)


@cache
def last_moment(*example):
    game = game_of(*example)
    position, verdict = game.positions()[-2], reviewed(game).plies[-1]
    return Moment(kind_of(position, verdict), position, verdict)


def estimated(kind, before, after, *, is_best=False):
    """A quiet move, or a third cross in a row, with these winning chances in place of the engine's."""
    position = s5.Position().play("c5-c6", "a1-a2", "d5-d4", "i9-i8")
    played = Valuation((s5.Move.parse("e5-e6" if kind == "built_row" else "g2-h2"),), after)
    best = played if is_best else Valuation((s5.Move.parse("b5-b4"),), before)
    verdict = verdict_on(position, best, played, "en")
    return Moment(kind_of(position, verdict), position, verdict)


def example(kind):
    if kind in EXAMPLES:
        return last_moment(*EXAMPLES[kind])
    return estimated(kind, 0.6, 0.3 if kind == "weaker" else 0.6, is_best=kind == "strong")
