"""Where puzzles come from: the shipped sets, wins missed in games, and mistakes that reviews found."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib.resources import files
from threading import Event
from typing import Any

from ... import engine, importing, records
from ...analysis.insights.rates import PlayedMove
from ...engine.solver import can_force_win
from ...importing.given import Source
from ...records.facts import is_computer, is_taken_over, player_at
from ...rules import Move, Position, Rules, Side
from ...rules.symmetry import canonical
from ...rules.tactics import winner
from ...runtime.progress_bar import progress_bar
from ...text import name_key
from ..tasks.feedback import PROOF_PLIES, winning_line
from .puzzle import THEMES, Puzzle


def load_puzzles(plies: int | None = None, theme: str | None = None, defence: bool = False) -> list[Puzzle]:
    """The shipped puzzles, easiest first: wins in 1, 3, 5 or 7 `plies`, or else the only-`defence` set."""
    if plies not in (None, 1, 3, 5, 7):
        raise ValueError(f"plies is 1, 3, 5 or 7 (a win in one to four moves), not {plies!r}.")
    wanted = None if theme is None else re.sub(r"[ -]", "_", str(theme).strip().lower())
    if wanted not in (None, *THEMES):
        raise ValueError(f"There is no theme {theme!r}. Choose from {', '.join(THEMES)}.")
    return [
        puzzle
        for puzzle in _shipped(bool(defence))
        if plies in (None, puzzle.plies) and wanted in (None, *puzzle.themes)
    ]


def puzzles_from(games: Source, stop: Event | None = None, *, player: str | None = None) -> list[Puzzle]:
    """A puzzle for each win within three moves that was missed in `games`: a game, several, or a file.

    `player` is a player's name. Without it both sides count, but not a person's computer opponent.
    """
    puzzles: dict[Position, Puzzle] = {}
    took_part = False
    for game in importing.as_games(games):
        plies = _plies_of(game, player)
        took_part |= bool(plies) or any(_is_same_name(game.player(side), player) for side in Side)
        for puzzle in _missed_wins(game, plies, stop):
            puzzles.setdefault(canonical(puzzle.position)[0], puzzle)
    if player and not took_part:
        raise ValueError(f"Nobody called {player!r} played in these games.")
    return list(puzzles.values())


def to_row(puzzle: Puzzle) -> str:
    """The puzzle as a line of a shipped set."""
    written = {name: " ".join(map(str, getattr(puzzle, name))) for name in ("solutions", "line", "moves")}
    return json.dumps({"plies": puzzle.plies, "grade": puzzle.grade, "themes": puzzle.themes, **written})


@cache
def _shipped(defence: bool) -> tuple[Puzzle, ...]:
    text = files(__package__).joinpath("defences.jsonl" if defence else "wins.jsonl").read_text("utf-8")
    return tuple(_from_row(json.loads(line), defence) for line in text.splitlines())


def _from_row(row: dict[str, Any], defence: bool) -> Puzzle:
    moves = _moves(row["moves"])
    solutions = _moves(row["solutions"])
    line = _moves(row["line"])
    return Puzzle(Rules(), moves, row["plies"], solutions, line, row["grade"], tuple(row["themes"]), defence)


def _moves(text: str) -> tuple[Move, ...]:
    return tuple(map(_move, text.split()))


@cache
def _move(text: str) -> Move:
    return Move.parse(text)


def _is_same_name(name: str, wanted: str | None) -> bool:
    return name_key(name) == name_key(wanted or "")


def _plies_of(game: records.Game, player: str | None) -> set[int]:
    """The moves, counted from 1, that are the player's; without one, those of the people who played."""
    plies = range(1, len(game) + 1)
    if player:
        return {ply for ply in plies if _is_same_name(player_at(game, ply), player)}
    people = [side for side in Side if not is_computer(game, side)] or list(Side)
    return {
        ply for ply in plies if (Side.RING, Side.CROSS)[ply % 2] in people and not is_taken_over(game, ply)
    }


def _missed_wins(game: records.Game, plies: set[int], stop: Event | None) -> Iterator[Puzzle]:
    """Yield a puzzle for each of these plies at which the mover let a forced win go."""
    for node in game.mainline():
        assert node.parent
        before, after = node.parent.position, node.position
        if after.ply not in plies or winner(after) is before.turn:
            continue
        found = engine.solve(before, PROOF_PLIES, stop=stop)
        # Putting off a longer win is no miss, but overlooking five in a row is.
        if found.plies and (found.plies == 1 or not can_force_win(after, before.turn, PROOF_PLIES - 1, stop)):
            yield Puzzle.of_win(before, found.moves, winning_line(before, found, stop))


def puzzles_of(mistakes: Sequence[PlayedMove], count: int, progress: bool) -> list[Puzzle]:
    """Make puzzles of the first `count` mistakes that allow one, the easiest first.

    The solver proves each anew, whatever the review's effort. Interrupting returns those that are done.
    """
    puzzles: dict[Position, Puzzle] = {}
    proved = [mistake for mistake in mistakes if mistake.kind != "positional"]
    with suppress(KeyboardInterrupt), progress_bar("Puzzles", len(proved), "move", progress) as advance:
        for mistake in proved:
            key = canonical(mistake.position)[0]
            if key not in puzzles:
                with suppress(engine.TooLargeError):
                    puzzle = _puzzle(mistake.position, mistake.verdict.move, mistake.verdict.best)
                    if puzzle:
                        puzzles[key] = puzzle
            if len(puzzles) == count:
                break
            advance(1)
    return sorted(puzzles.values(), key=lambda puzzle: puzzle.rating)


def _puzzle(position: Position, played: Move, best: Move) -> Puzzle | None:
    """A puzzle at this position which the move played does not solve, or None."""
    found = engine.solve(position, PROOF_PLIES)
    if found.result == "win":
        is_solved = can_force_win(position.play(played), position.turn, PROOF_PLIES - 1)
        return None if is_solved else Puzzle.of_win(position, found.moves, winning_line(position, found))
    return None if found.result == "loss" else _defence(position, played, best)


def _defence(position: Position, played: Move, best: Move) -> Puzzle | None:
    """A puzzle to stop the loss that `played` allowed. None if most moves would, as nothing is to find."""
    enemy = position.turn.other
    if not can_force_win(position.play(played), enemy, PROOF_PLIES):
        return None
    moves = position.legal_moves()
    holding = moves
    longest_loss = 1
    for plies in range(1, PROOF_PLIES + 1, 2):  # short proofs are cheap, and leave few moves for long ones
        still_holding = [move for move in holding if not can_force_win(position.play(move), enemy, plies)]
        if len(still_holding) < len(holding):
            longest_loss = plies
        holding = still_holding
    if not 0 < len(holding) <= len(moves) / 2:
        return None
    shown = best if best in holding else holding[0]
    if can_force_win(position.play(shown), enemy, PROOF_PLIES + 2):
        return None
    others = [move for move in holding if move != shown]
    return Puzzle.of_defence(position, shown, longest_loss, others)
