"""What a move, a try and a snapshot cost as the history behind them grows."""

import json
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from time import perf_counter
from timeit import repeat

import stack5_widget as s5
from stack5_widget.teaching import Progress
from tests.benchmarks.figure import Figure
from tests.modes.replay.test_replay import bushy
from tests.widget.remote import Remote

ROUNDS = 200


def flat(name: str, small: Callable[[], object], large: Callable[[], object]) -> Figure:
    times: tuple[list[float], list[float]] = [], []
    for _ in range(ROUNDS):
        for act, taken in zip((small, large), times, strict=True):
            start = perf_counter()
            act()
            taken.append(1000 * (perf_counter() - start))
    few, many = map(median, times)
    return Figure(name, f"{many / few:.2f}x ({many:.1f} ms against {few:.1f})", "at most 2x", many <= 2 * few)


def moving(folder: Path, earlier: int, suffix: str = ".s5") -> Callable[[], object]:
    samples = s5.sample_games()
    s5.write_games(path := folder / f"{earlier}{suffix}", (samples[n % len(samples)] for n in range(earlier)))
    game = s5.play(None, game=s5.Game(moves=samples[0].moves[:6]), autosave=path).game
    return lambda: game.pop() if len(game) % 2 else game.push(samples[0].moves[6])


def move_in_a_table(folder: Path) -> Figure:
    few, many = (median(repeat(moving(folder, games, ".csv"), number=1, repeat=20)) for games in (200, 2000))
    measured = f"{many:.3f} s (200 games: {few:.3f} s)"
    return Figure("A move saved in a .csv file of 2,000 games", measured, "under 0.2 s", many < 0.2)


def iterating(folder: Path, files: int) -> Callable[[], object]:
    (season := folder / f"season-{files}").mkdir()
    for number in range(files):
        s5.write_games(season / f"{number}.s5", s5.sample_games()[:100])
    return lambda: list(s5.open_games(season))


def folder_growth(folder: Path) -> Figure:
    few, many = (min(repeat(iterating(folder, files), number=1, repeat=3)) for files in (10, 100))
    measured = f"{many / few:.1f}x ({many:.1f} s against {few:.2f})"
    return Figure("Going through a folder of 100 files against 10", measured, "at most 13x", many <= 13 * few)


def trying(folder: Path, earlier: int) -> Callable[[], object]:
    task, progress = s5.lessons()[0].exercises[0], Progress()
    for _ in range(earlier):
        progress.record(task, trial := task.start(), "a1-c3", trial.answer("a1-c3"))
    progress.save(path := folder / f"{earlier}.json")
    board = s5.learn(progress=path)
    return lambda: board.push("a1-c3")


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield flat("A saved move, 1,000 earlier games against 10", moving(folder, 10), moving(folder, 1000))
        yield flat(
            "A saved try, 10,000 earlier tries against 100", trying(folder, 100), trying(folder, 10_000)
        )
        yield move_in_a_table(folder)
        yield folder_growth(folder)
        s5.Stack5Widget.close_all()
    boards = [Remote(s5.view(bushy(nodes)[0])) for nodes in (100, 1000, 10_000)]
    sizes = [len(json.dumps(board.snapshot)) // 1000 for board in boards]
    measured = ", ".join(f"{size} KB" for size in sizes)
    yield Figure(
        "A snapshot of 100, 1,000 and 10,000 commented nodes", measured, "under 100 KB", max(sizes) < 100
    )
    polls = [lambda board=board: board.deliver(board.intent("poll", revision=0)) for board in boards[1:]]
    yield flat("A poll, 10,000 commented nodes against 1,000", *polls)
