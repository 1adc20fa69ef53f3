"""Lets level 8 play itself from every first move, and writes the summary that the package ships.

    python -m scripts.study_openings runs/openings.jsonl

That takes about half an hour on one core. Searches are limited by nodes, so any machine plays
the same games. The file keeps them whole, and a run that was stopped goes on from it.

A changed engine plays other games, and the test that replays some then fails. Run the study anew into
another file, store notebook 07 again, and bring "The first move" in
docs/reference/engine.md up to date from it.
"""

import argparse
import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from tqdm import tqdm

from stack5_widget import Engine, Move, Position, match
from stack5_widget.collection import reference
from stack5_widget.collection.estimates import Estimate
from stack5_widget.rules.symmetry import symmetries, twins
from stack5_widget.storage.files import write_atomically

SEED = 1
NODES = 4_000
PLIES = 4  # of each game, in the summary
_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
_LETTERS = {result: letter for letter, result in reference.RESULTS.items()}


class Stage(NamedTuple):
    """A round of the study: so many games from each of the best first moves so far.

    Games whose results choose moves flatter the chosen, so estimates come from stages that choose none.
    """

    name: str
    moves: int  # the best so many, by all games of the choosing stages before
    games: int  # for each of them
    nodes: int  # a move, on average
    chooses: bool


STAGES = (
    Stage("survey", 40, 30, NODES, chooses=True),
    Stage("shortlist", 12, 27, NODES, chooses=True),
    Stage("final", 4, 120, NODES, chooses=False),
    Stage("deeper", 4, 40, 5 * NODES, chooses=False),
)


class Played(NamedTuple):
    """A finished game."""

    moves: list[str]
    result: str


def first_moves() -> list[str]:
    """One of each set of first moves that differ only by a turn or a mirror."""
    start = Position()
    return sorted({str(min(twins(start, move))) for move in start.legal_moves()})


def seed_of(stage: Stage, first: str, number: int) -> str:
    """The text that names one game of the study, and decides all of it."""
    return f"{SEED} {stage.name} {stage.nodes} {first} {number}"


def play(seed: str) -> Played:
    """Play the game that `seed` names.

    Limits vary by a quarter either way, so that games part, and no one depth's habits decide them.
    """
    _, _, nodes, first, _ = seed.split()
    random = Random(seed)
    engine = Engine(level=8, seed=random.getrandbits(32))
    position = Position().play(first)
    while not (outcome := position.outcome()):
        limit = round(int(nodes) * (0.75 + random.random() / 2))
        position = position.play(engine.best_move(position, nodes=limit))
    return Played([str(move) for move in position.moves], outcome.result)


class Log:
    """The games so far by their seeds, each a line of a file."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        self._path = path
        whole, _, cut_off = path.read_bytes().rpartition(b"\n")
        try:
            rows = [json.loads(line) for line in whole.splitlines() or cut_off.splitlines()]
            self._games = {seed: Played(moves.split(), result) for seed, moves, result in rows}
        except (ValueError, TypeError, AttributeError):
            raise SystemExit(f"{path} is not a file of this study. Name another.") from None
        if any(play(seed) != self._games[seed] for seed in list(self._games)[:3]):
            raise SystemExit(f"The games in {path} are those of another engine. Name another file.")
        if cut_off:  # by a run that was killed as it wrote
            write_atomically(path, (whole or cut_off) + b"\n")

    def game(self, seed: str) -> Played:
        """The game for `seed`. If the file lacks it, it is played and added."""
        if seed not in self._games:
            self._games[seed] = play(seed)
            moves, result = self._games[seed]
            with self._path.open("a", encoding="utf-8") as file:
                file.write(json.dumps([seed, " ".join(moves), result]) + "\n")
        return self._games[seed]


def study(log: Log, stages: Sequence[Stage]) -> list[dict[str, Any]]:
    """Play the stages in turn, and give the summary of each."""
    ranking = first_moves()
    summaries = []
    points: dict[str, list[float]] = {first: [] for first in ranking}
    for stage in stages:
        chosen = sorted(ranking[: stage.moves])
        seeds = [seed_of(stage, first, number) for number in range(stage.games) for first in chosen]
        games = [log.game(seed) for seed in tqdm(seeds, stage.name, unit="game", disable=None)]
        summaries.append(stage._asdict() | {"distinct": distinct(games), "openings": _openings(games)})
        if stage.chooses:
            for game in games:
                points[game.moves[0]].append(_POINTS[game.result])
            ranking = sorted(chosen, key=lambda first: -fmean(points[first]))
    return summaries


def distinct(games: Sequence[Played]) -> int:
    """How many of the games differ by more than a turn or a mirror."""
    turns = symmetries(Position().rules)
    lines = ([Move.parse(move) for move in game.moves] for game in games)
    return len({min(tuple(map(turn.move, line)) for turn in turns) for line in lines})


def _openings(games: Sequence[Played]) -> dict[str, dict[str, str]]:
    """By first move and then by the replies, a letter for each game's result, in the order of playing."""
    openings: dict[str, dict[str, str]] = {}
    for moves, result in games:
        after = openings.setdefault(moves[0], {})
        replies = " ".join(moves[1:PLIES])
        after[replies] = after.get(replies, "") + _LETTERS[result]
    return openings


def strength() -> Estimate:
    """How the study's player does against level 7."""
    player = partial(Engine(level=8, seed=SEED).best_move, nodes=NODES)
    return match(player, 7, games=100, seed=SEED, progress=False).score


def main() -> None:
    """Run the study, write its summary, and print the player's strength."""
    parser = argparse.ArgumentParser(
        prog="python -m scripts.study_openings",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", type=Path, help="for the whole games")
    stages = study(Log(parser.parse_args().file), STAGES)
    summary = {"format": 1, "seed": SEED, "level": 8, "nodes": NODES, "stages": stages}
    text = json.dumps(summary, indent=0, separators=(",", ":"))
    write_atomically(reference.STUDY_FILE, f"{text}\n".encode())
    print(f"Level 8 at {NODES:,} nodes against level 7: {strength():.1%}")


if __name__ == "__main__":
    main()
