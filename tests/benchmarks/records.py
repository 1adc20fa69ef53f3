"""Reading records: speed beside python-chess, growth with the file's size, and refusals."""

import io
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import chess
import chess.pgn

import stack5_widget as s5
from tests.benchmarks.figure import Figure

DISTINCT_GAMES = 500
TAGS = {"Event": "Club night", "Date": "2026.03.14", "Round": "1", "Crosses": "Team A", "Rings": "Team B"}

# In a process of its own, so that the peak is the reader's. ru_maxrss would start at the parent's size.
READ_ALL = """
import re, sys, time, stack5_widget as s5
start = time.perf_counter()
games = s5.read_games(sys.argv[1])
count = len(list(games)) if sys.argv[2] == "hold" else sum(1 for game in games)
seconds = time.perf_counter() - start
print(count, seconds, int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024)
"""

PAST_THE_LIMITS = {
    "one endless line": "e5-f5 " * 5_000_000,
    "a huge comment": "1. e5-f5 {" + "so many words\n" * 1_000_000 + "}",
    "a huge tag": '[Event "' + "x" * 10_000_000 + '"]',
    "endless tags": "".join(f'[Tag{number} "some value"]\n' for number in range(100_000)),
    "endless variations": "1. e5-f5\n" + "(1. a1-a2 b1-b2 2. c1-c2)\n" * 100_000,
    "deep variations": "1. e5-f5 " + "(1. a1-a2 " * 90_000,
    "one letter a line in a comment": "1. e5-f5 {" + "a\n" * 900_000 + "}",
    "one letter a line in a cell": 'Event,Moves\nA,"' + "a\n" * 900_000,
    "empty comment lines": "1. e5-f5\n" + ";\n" * 900_000,
    "a huge cell": 'Event,Moves\nA,"' + "so many words\n" * 1_000_000,
}


def random_record(rng: random.Random) -> str:
    position = s5.Position()
    while moves := position.legal_moves():
        position = position.play(rng.choice(moves))
    return str(s5.Game(moves=position.moves, tags=TAGS))


def random_pgn(rng: random.Random) -> str:
    board = chess.Board()
    while board.ply() < 80 and (moves := list(board.legal_moves)):
        board.push(rng.choice(moves))
    return f"{chess.pgn.Game.from_board(board)}\n"


def our_plies(text: str) -> int:
    return sum(len(game) for game in s5.read_games(io.StringIO(text)))


def chess_plies(text: str) -> int:
    games = iter(partial(chess.pgn.read_game, io.StringIO(text)), None)
    return sum(1 for game in games for _ in game.mainline())


def plies_a_second(read: Callable[[str], int], text: str) -> float:
    start = time.perf_counter()
    return read(text) / (time.perf_counter() - start)


def read_apart(path: Path, games: int, mode: str) -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    count, seconds, peak = subprocess.check_output([sys.executable, "-c", READ_ALL, path, mode]).split()
    assert int(count) == games
    return float(seconds), float(peak)


def seconds_to_refuse(text: str) -> float:
    file = io.BytesIO(text.encode())
    start = time.perf_counter()
    try:
        list(s5.read_games(file))
    except s5.RecordError as error:
        if "limit" in str(error):
            return time.perf_counter() - start
    return float("inf")


def speed(record: str) -> Figure:
    rng = random.Random(1)
    pgn = "\n".join(random_pgn(rng) for _ in range(DISTINCT_GAMES // 2))
    rounds = [(plies_a_second(our_plies, record), plies_a_second(chess_plies, pgn)) for _ in range(5)]
    ours, theirs = map(max, zip(*rounds, strict=True))
    measured = f"{ours:,.0f} plies/s; python-chess {theirs:,.0f} on PGN"
    return Figure("Read and validate records", measured, "at least python-chess", ours >= theirs)


def growth(record: str) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.s5"), Path(folder, "large.s5")
        small.write_text(record * (10_000 // DISTINCT_GAMES))
        large.write_text(record * (100_000 // DISTINCT_GAMES))
        short, low = read_apart(small, 10_000, "stream")
        long, high = read_apart(large, 100_000, "stream")
        seconds, held = read_apart(small, 10_000, "hold")
    name = "reading 10,000 and 100,000 games"
    yield Figure(
        f"Time {name}", f"{short:.1f} s, {long:.1f} s", "linear: at most 12 times", long <= 12 * short
    )
    yield Figure(f"Peak memory {name}", f"{low:.0f} MB, {high:.0f} MB", "flat: within 10%", high <= 1.1 * low)
    yield Figure("Load and hold 10,000 games", f"{seconds:.1f} s, {held:.0f} MB", "under 5 s", seconds < 5)


def refusals() -> Figure:
    seconds, worst = max((seconds_to_refuse(text), name) for name, text in PAST_THE_LIMITS.items())
    measured = f"{seconds:.2f} s for the slowest of {len(PAST_THE_LIMITS)} kinds ({worst})"
    return Figure("Refuse input past the limits", measured, "under 1 s", seconds < 1)


def measure() -> Iterator[Figure]:
    rng = random.Random(1)
    record = "".join(random_record(rng) + "\n" for _ in range(DISTINCT_GAMES))
    yield speed(record)
    yield from growth(record)
    yield refusals()
