"""Large collections: the first screen, reading beside python-chess, searching, and memory."""

import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import stack5_widget as s5
from tests.benchmarks.figure import Figure

DISTINCT_GAMES = 5000
SEARCHED_PLIES = (0, 1, 2, 3, 5, 10, 20)


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def first_screen(path: str) -> dict[str, float]:
    """Importing the widget takes the same time for any board, and is counted apart."""
    imports, boards = timed(lambda: s5.view), []
    seconds = timed(lambda: boards.append(s5.view(path)))
    from tests.widget.remote import Remote

    assert Remote(boards[0]).blocks("meter")
    return {"imports": imports, "seconds": seconds, "rest": timed(Remote(boards[0]).settle)}


def searches(path: str) -> dict[str, float]:
    positions = next(game for game in s5.read_games(path) if len(game) > 20).positions()
    start = time.perf_counter()
    games = s5.open_games(path, progress=False)
    assert s5.find(games, positions[8])
    first = time.perf_counter() - start
    later = max(timed(lambda ply=ply: s5.find(games, positions[ply])) for ply in SEARCHED_PLIES)
    return {"first": first, "later": later, "pattern": timed(lambda: s5.find(games, pattern="X X X2 / . O"))}


def moves(path: str) -> dict[str, float]:
    return {"seconds": timed(lambda: s5.moves_frame(s5.open_games(path, progress=False)))}


def apart(work: Callable[[str], dict[str, float]], path: Path) -> dict[str, float]:
    """In a new process, so that the peak is its own."""
    return json.loads(subprocess.check_output([sys.executable, "-m", __name__, work.__name__, path]))


def write(path: Path, records: list[str], games: int) -> None:
    """The moves repeat, but each game has a round of its own, and one of 2,000 names."""
    with path.open("w") as file:
        for number in range(games):
            record = records[number % len(records)].replace('[Round "1"]', f'[Round "{number}"]')
            file.write(record.replace("Team A", f"Team {number * 7 % 1999}") + "\n")


def measure() -> Iterator[Figure]:
    from tests.benchmarks.records import chess_plies, our_plies, plies_a_second, random_pgn, random_record

    rng = random.Random(1)
    records = [random_record(rng) for _ in range(DISTINCT_GAMES)]
    plies = our_plies("\n".join(records)) * 100_000 / DISTINCT_GAMES
    pgn = "\n".join(random_pgn(rng) for _ in range(250))
    with tempfile.TemporaryDirectory() as folder:
        small, large, huge = (Path(folder, f"{name}.s5") for name in ("small", "large", "huge"))
        for path, games in ((small, 10_000), (large, 100_000), (huge, 1_000_000)):
            write(path, records, games)
        rounds = [(apart(searches, large), plies_a_second(chess_plies, pgn)) for _ in range(3)]
        screen, frame, million = apart(first_screen, large), apart(moves, small), apart(searches, huge)
    found, theirs = (
        min((ours for ours, _ in rounds), key=lambda ours: ours["first"]),
        max(r[1] for r in rounds),
    )
    ratio, peak = plies / found["first"] / theirs, max(found["peak"], screen["peak"])
    shown = "{seconds:.2f} s after {imports:.2f} s of imports; the rest in {rest:.1f} s".format(**screen)
    yield Figure("First screen of view(path)", shown, "1 s", screen["seconds"] < 1)
    read = f"{ratio:.1f}x ({found['first']:.1f} s; python-chess {theirs:,.0f} plies/s)"
    yield Figure("Reading and checking, up to the first search", read, "10x python-chess", ratio >= 10)
    later = "{later:.2f} s at worst; a pattern {pattern:.2f} s".format(**found)
    yield Figure("Each later search for a position", later, "0.2 s", found["later"] <= 0.2)
    yield Figure(
        "Peak memory", f"{found['peak']:.0f} MB; on a board {screen['peak']:.0f} MB", "300 MB", peak <= 300
    )
    grown = "{peak:.0f} MB; {first:.0f} s to the first search, then {later:.2f} s".format(**million)
    yield Figure("A million games", grown, "at most 10x the memory", million["peak"] <= 10 * found["peak"])
    tabled = "{peak:.0f} MB, in {seconds:.1f} s".format(**frame)
    yield Figure("moves_frame of 10,000 games", tabled, "200 MB", frame["peak"] <= 200)


if __name__ == "__main__":
    figures = globals()[sys.argv[1]](sys.argv[2])
    kilobytes = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    print(json.dumps({**figures, "peak": int(kilobytes) / 1024}))
