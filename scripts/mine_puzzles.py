"""Grow the shipped puzzles from seeded computer games: python scripts/mine_puzzles.py [--wins N] ...

No shipped puzzle is ever dropped, since saved progress and assignments hold their ids. Searches are limited
by nodes, so the same seed and the same engine give the same files.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path

from stack5_widget import Engine, Position, engine, teaching
from stack5_widget.engine.solver import can_force_win
from stack5_widget.rules.symmetry import canonical
from stack5_widget.rules.tactics import safe_moves
from stack5_widget.storage.files import write_atomically
from stack5_widget.teaching import Puzzle, load_puzzles
from stack5_widget.teaching.puzzles.sources import to_row
from stack5_widget.teaching.tasks.feedback import PROOF_PLIES, winning_line

LEVELS = (1, 2, 3, 3, 4, 4, 5)  # the weak leave wins lying about, and the strong build real positions
MOST_SOLUTIONS = {1: 3, 3: 2, 5: 2, 7: 2}
MOST_NODES = 1_000_000  # to prove a win, so that a tablet can grade it too
FIRST_PLY = 6
LAST_PLIES = 12  # wins are sought only this near the end of a game, where they are common
SAMPLED_MOVES = 3
MOST_DEFENCES = 8  # with more ways to meet a threat, hardly ever does only one hold

Wanted = dict[int, int]  # puzzles still to find, by plies


def computer_game(chance: random.Random) -> list[Position]:
    """Every position of one game, but for the first few and the last."""
    players = [Engine(chance.choice(LEVELS), seed=chance.randrange(2**31)) for _ in range(2)]
    positions = [Position()]
    while not (position := positions[-1]).outcome():
        player = players[position.ply % 2]
        positions.append(position.play(player(position)))
    return positions[FIRST_PLY:-1]


def wins_in(positions: list[Position], wanted: Wanted, chance: random.Random) -> Iterator[Puzzle]:
    """Yield the clean wins with few solutions among a game's positions, the scarcest length first."""
    horizon = max(plies for plies, left in wanted.items() if left)
    solved = [(position, cheaply_solved(position, horizon)) for position in positions[-LAST_PLIES:]]
    for position, found in sorted(solved, key=lambda pair: -wanted.get(pair[1].plies or 0, 0)):
        few = found.plies and wanted.get(found.plies) and len(found.moves) <= MOST_SOLUTIONS[found.plies]
        if few and is_clean(position, found, chance):
            yield Puzzle.of_win(position, found.moves, winning_line(position, found))


def cheaply_solved(position: Position, plies: int) -> engine.Solution:
    """The solver's finding, or none if the proof would take more than MOST_NODES."""
    try:
        return engine.solve(position, plies, MOST_NODES)
    except engine.TooLargeError:
        return engine.Solution(None)


def is_clean(position: Position, found: engine.Solution, chance: random.Random) -> bool:
    """Whether no other move wins within three moves, nor is the mover so far ahead that any wins in four."""
    for plies in range(len(found.line) + 2, PROOF_PLIES + 1, 2):
        if sum(length > 0 for length in engine.solve_moves(position, plies).values()) > len(found.moves):
            return False
    others = [move for move in position.legal_moves() if move not in found.moves]
    sample = chance.sample(others, min(len(others), SAMPLED_MOVES))
    return not any(can_force_win(position.play(move), position.turn, PROOF_PLIES + 1) for move in sample)


def defences_in(positions: list[Position], wanted: Wanted, chance: random.Random) -> Iterator[Puzzle]:
    """Yield the threats that only one move meets. It is proved to hold for the opponent's next four."""
    horizon = max(plies for plies, left in wanted.items() if left)
    for position in positions:
        enemy = position.turn.other
        if not position.winning_moves(enemy) or position.winning_moves():
            continue
        tries = safe_moves(position)
        if len(tries) > MOST_DEFENCES:
            continue
        all_holding = (move for move in tries if not can_force_win(position.play(move), enemy, horizon))
        holding = list(islice(all_holding, 2))
        if len(holding) != 1 or engine.solve(position, PROOF_PLIES).result:
            continue
        losses = (engine.solve(position.play(move), horizon).plies for move in tries if move not in holding)
        plies = max(filter(None, losses), default=1) | 1
        puzzle = Puzzle.of_defence(position, holding[0], plies)
        if (
            wanted[plies]
            and puzzle.themes
            and not can_force_win(position.play(holding[0]), enemy, PROOF_PLIES + 2)
        ):
            yield puzzle


def mine(
    seed: int, wins: int, defences: int, long_wins: int = 0, known: Sequence[Puzzle] = ()
) -> Iterator[Puzzle]:
    """Yield the puzzles that `known` lacks to have so many of each length.

    A game gives each set one puzzle at most, so that none gives away another.
    """
    sets = {
        wins_in: {7: long_wins, **dict.fromkeys((5, 3, 1), wins)},
        defences_in: dict.fromkeys((5, 3, 1), defences),
    }
    for each in known:
        wanted = sets[defences_in if each.defence else wins_in]
        wanted[each.plies] = max(0, wanted[each.plies] - 1)
    seen = {canonical(each.position)[0] for each in known}
    for number in count():
        unfinished = {find: wanted for find, wanted in sets.items() if any(wanted.values())}
        if not unfinished:
            return
        chance = random.Random(f"{seed} {number}")
        positions = computer_game(chance)
        for find, wanted in unfinished.items():
            puzzle = next(find(positions, wanted, chance), None)
            if not puzzle:
                continue
            key = canonical(puzzle.position)[0]
            if key not in seen:
                seen.add(key)
                wanted[puzzle.plies] -= 1
                yield puzzle


def difficulty(puzzle: Puzzle) -> tuple[int, ...]:
    """A key that sorts puzzles from easy to hard."""
    return puzzle.grade, puzzle.plies, len(puzzle.moves), -len(puzzle.solutions)


def main() -> None:
    """Mine the puzzles that are lacking, and write both shipped sets anew."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=4, help="one that has not been mined yet")
    parser.add_argument("--wins", type=int, default=230, help="wins each in one, two and three moves")
    parser.add_argument("--long-wins", type=int, default=120, help="wins in four moves")
    parser.add_argument("--defences", type=int, default=70, help="only-defence puzzles of each length")
    parser.add_argument("--out", type=Path, default=Path(teaching.__file__).with_name("puzzles"))
    options = parser.parse_args()
    known = [*load_puzzles(), *load_puzzles(defence=True)]
    new = mine(options.seed, options.wins, options.defences, options.long_wins, known)
    # Within a grade the older ones stay first, so that a teacher's "first five" stay the same.
    puzzles = sorted([*known, *sorted(new, key=difficulty)], key=lambda puzzle: puzzle.grade)
    for name, defence in (("wins.jsonl", False), ("defences.jsonl", True)):
        chosen = [puzzle for puzzle in puzzles if puzzle.defence == defence]
        write_atomically(options.out / name, (f"{to_row(puzzle)}\n".encode() for puzzle in chosen))
        print(name, "by plies:", dict(Counter(puzzle.plies for puzzle in chosen)))


if __name__ == "__main__":
    main()
