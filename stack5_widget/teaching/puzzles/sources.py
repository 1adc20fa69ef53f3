"""Where puzzles come from: the shipped sets, and a learner's own games."""

import json
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from threading import Event
from typing import Any

from ... import engine, importing, records
from ...engine.solving.solver import can_force_win
from ...importing.given import Source
from ...records.facts import is_computer, is_taken_over, player_at
from ...rules import Move, Position, Rules, Side
from ...rules.symmetry import canonical
from ...rules.tactics import winner
from ...text import name_key
from ..tasks.refutation import LONGEST, winning_line
from .puzzle import Puzzle
from .themes import THEMES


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

    `player` is a player's name. Without it both sides count, but not a person's
    computer opponent.
    """
    puzzles: dict[Position, Puzzle] = {}
    took_part = False
    for game in importing.as_games(games):
        plies = _plies_of(game, player)
        took_part |= bool(plies) or any(_same(game.player(side), player) for side in Side)
        for puzzle in _missed_wins(game, plies, stop):
            puzzles.setdefault(canonical(puzzle.position)[0], puzzle)
    if player and not took_part:
        raise ValueError(f"Nobody called {player!r} played in these games.")
    return list(puzzles.values())


def to_row(puzzle: Puzzle) -> str:
    """A line of a shipped set."""
    written = {name: " ".join(map(str, getattr(puzzle, name))) for name in ("solutions", "line", "moves")}
    return json.dumps({"plies": puzzle.plies, "grade": puzzle.grade, "themes": puzzle.themes, **written})


@cache
def _shipped(defence: bool) -> tuple[Puzzle, ...]:
    text = files(__package__).joinpath("defences.jsonl" if defence else "wins.jsonl").read_text("utf-8")
    return tuple(_from_row(json.loads(line), defence) for line in text.splitlines())


def _from_row(row: dict[str, Any], defence: bool) -> Puzzle:
    moves, solutions, line = (tuple(map(_move, row[name].split())) for name in ("moves", "solutions", "line"))
    return Puzzle(Rules(), moves, row["plies"], solutions, line, row["grade"], tuple(row["themes"]), defence)


@cache
def _move(text: str) -> Move:
    return Move.parse(text)


def _same(name: str, wanted: str | None) -> bool:
    return name_key(name) == name_key(wanted or "")


def _plies_of(game: records.Game, player: str | None) -> set[int]:
    """The moves, counted from 1, that are the player's; without one, those of the people who played."""
    plies = range(1, len(game) + 1)
    if player:
        return {ply for ply in plies if _same(player_at(game, ply), player)}
    people = [side for side in Side if not is_computer(game, side)] or list(Side)
    return {
        ply for ply in plies if (Side.RING, Side.CROSS)[ply % 2] in people and not is_taken_over(game, ply)
    }


def _missed_wins(game: records.Game, plies: set[int], stop: Event | None) -> Iterator[Puzzle]:
    for node in game.mainline():
        assert node.parent
        before, after = node.parent.position, node.position
        if after.ply not in plies or winner(after) is before.turn:
            continue
        found = engine.solve(before, LONGEST, stop=stop)
        # Putting off a longer win is no miss, but overlooking five in a row is.
        if found.plies and (found.plies == 1 or not can_force_win(after, before.turn, LONGEST - 1, stop)):
            yield Puzzle.of_win(before, found.moves, winning_line(before, found, stop))
