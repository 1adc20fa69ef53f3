"""The solver's answer as a game with notes, for a board to step through."""

from ..engine import Solution
from ..picture import Arrow
from ..records import Game
from ..rules import Position
from ..text import say

_MOVES_NAMED = 12  # in the verdict; all of them are variations


def solved_game(solution: Solution, lang: str) -> tuple[Game, int]:
    """A game that leads to the solved position and goes on with best play, and the ply of that position.

    The verdict is its comment there, and the game's Event. Other quickest wins are arrows and variations.
    """
    position = solution.position
    if position is None:
        raise ValueError("This Solution does not know its position. View the result of s5.solve(position).")
    verdict, reason = _verdict(solution, position, lang)
    game = Game(position.rules, position.moves, {"Event": verdict})
    solved = game.end
    game.push(*solution.line)
    sentences = [f"{verdict}.", reason]
    if solution.moves:
        named = ", ".join(map(str, solution.moves[:_MOVES_NAMED]))
        more = ", …" if solution.moves[_MOVES_NAMED:] else "."
        sentences.append(say(lang, "solution.moves", count=len(solution.moves), moves=named + more))
    solved.comment = " ".join(filter(None, sentences))
    solved.arrows = [Arrow(*move) for move in solution.moves]
    for move in solution.moves[1:]:
        solved.add(move).comment = say(lang, "solution.also")
    return game, position.ply


def _verdict(solution: Solution, position: Position, lang: str) -> tuple[str, str]:
    """What was proved, in a few words and then in a sentence."""
    if solution.result is None:
        return say(lang, "solution.open", count=solution.horizon), say(lang, "solution.open.why")
    if solution.result == "draw":
        return say(lang, "solution.draw"), say(lang, "solution.draw.why")
    winner = position.turn if solution.result == "win" else position.turn.other
    wins = say(lang, f"rules.wins.{winner}")
    loser = say(lang, f"rules.side.{winner.other}")
    verdict = say(lang, "solution.win", wins=wins, count=len(solution.line))
    return verdict, say(lang, "solution.win.why", loser=loser) if solution.line[1:] else ""
