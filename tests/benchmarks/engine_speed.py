"""The engine's speed beside the C baseline's, how promptly it answers and stops, and its memory."""

import _thread
import compileall
import os
import shutil
import subprocess
import sys
import threading
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

import stack5_widget as s5
from scripts.compare_engines import package_at
from stack5_widget import engine
from tests.benchmarks.engine_baseline import ask, compiled_baseline
from tests.benchmarks.figure import Figure
from tests.benchmarks.matches import LAST_RELEASE

START = s5.Position()
GAMES = 1_000_000
REPEATS = 3
FIRST_MOVE = """
import re, stack5_widget as s5
s5.Engine().best_move(s5.Position().play("e5-f5"))
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""
SEARCH = """
import time, stack5_widget as s5
s5.engine.warm_up()
positions = [game.positions()[4] for game in s5.sample_games()[:8]]
start = time.perf_counter()
nodes = sum(s5.Engine().analyse(each, nodes=300_000).nodes for each in positions)
print(nodes / (time.perf_counter() - start))
"""
ENDLESS = (
    lambda stop: s5.Engine(8).best_move(START, seconds=60, stop=stop),
    lambda stop: s5.Engine().analyse(START, seconds=60, lines=None, stop=stop),
    lambda stop: s5.solve(START, stop=stop),
    lambda stop: s5.perft(START, 5, stop=stop),
    lambda stop: s5.playouts(START, 10**9, stop=stop),
)


def seconds(call: Callable[[], object]) -> float:
    began = perf_counter()
    call()
    return perf_counter() - began


def fastest(call: Callable[[], object]) -> float:
    return min(seconds(call) for _ in range(REPEATS))


def counting() -> Iterator[Figure]:
    """The best of three runs on each side."""
    s5.perft(START, 2)
    with compiled_baseline() as program:
        c_games, c_perft = (
            min(float(ask(program, *job)[-1]) for _ in range(REPEATS))
            for job in (("playouts", GAMES), ("perft", 4))
        )
    one, two = (fastest(lambda n=n: s5.playouts(START, GAMES, seed=1, threads=n)) for n in (1, 2))
    perft = fastest(lambda: s5.perft(START, 4))
    measured = f"{c_games / one:.2f}x C ({GAMES / one:,.0f} against {GAMES / c_games:,.0f})"
    yield Figure("Playouts a second, one thread", measured, "at least 0.9x C", c_games / one >= 0.9)
    measured = f"{c_perft / perft:.2f}x C ({perft:.2f} s against {c_perft:.2f} s)"
    yield Figure("perft(4), one thread", measured, "at least 0.7x C", c_perft / perft >= 0.7)
    measured = f"{one / two:.2f}x one ({GAMES / two:,.0f} a second)"
    yield Figure("Playouts on two threads", measured, "at least 1.6x one", one / two >= 1.6)


def punctuality() -> Iterator[Figure]:
    player, position, times = s5.Engine(8, seed=1), START, []
    engine.warm_up()
    while not position.outcome():
        began = perf_counter()
        position = position.play(player.best_move(position, seconds=0.1))
        times.append(perf_counter() - began)
    over = max(times) / 0.1 - 1
    yield Figure(
        "Overshoot of 0.1 s a move", f"{over:.1%} at worst in {len(times)} moves", "at most 10%", over <= 0.1
    )
    for name, interrupt in (("`stop`", False), ("an interrupt", True)):
        delay = max(delay_of(call, interrupt) for call in ENDLESS)
        yield Figure(
            f"Search, solve or count ended by {name}",
            f"{delay:.3f} s at worst",
            "at most 0.2 s",
            delay <= 0.2,
        )


def delay_of(call: Callable[[threading.Event], object], interrupt: bool) -> float:
    stop, wait = threading.Event(), 0.305
    began = perf_counter()
    threading.Timer(wait, _thread.interrupt_main if interrupt else stop.set).start()
    with suppress(engine.Stopped, KeyboardInterrupt):
        call(stop)
    return perf_counter() - began - wait


def first_move() -> Iterator[Figure]:
    """The whole life of a new Python process, beside that of the last release, which needed Numba."""
    release = Path(package_at(LAST_RELEASE).__file__).parent
    with TemporaryDirectory() as folder:
        theirs, ours = Path(folder, "theirs"), Path(folder, "ours")
        for source, place in ((release, theirs), (Path(s5.__file__).parent, ours)):
            shutil.copytree(source, place / "stack5_widget", ignore=shutil.ignore_patterns("__pycache__"))
            compileall.compile_dir(place, quiet=1)  # as pip does
        process(theirs)
        runs = [(process(ours), process(theirs)) for _ in range(2 * REPEATS + 1)]
        (took, held), (took_before, held_before) = np.median(runs, axis=0)
        cold, warm = (process(ours, STACK5_NUMBA="1")[0] for _ in range(2))
    shown = f"{took / took_before:.2f}x ({took:.2f} s against {took_before:.2f} s)"
    yield Figure("First engine move", shown, "0.7x Numba's warm start", took <= 0.7 * took_before)
    shown = f"{held / held_before:.2f}x ({held:.0f} MB against {held_before:.0f} MB)"
    yield Figure("Its peak memory", shown, "0.5x", held <= 0.5 * held_before)
    yield Figure("The same with Numba, cold cache", f"{cold:.1f} s", "at most 20 s", cold <= 20)
    yield Figure("The same with Numba, warm cache", f"{warm:.2f} s", "at most 1.5 s", warm <= 1.5)


def process(folder: Path, **variables: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of a first move, by the package in `folder`."""
    began = perf_counter()
    printed = run_python(FIRST_MOVE, folder, variables)
    return perf_counter() - began, printed / 1024


def run_python(code: str, folder: Path, variables: dict[str, str]) -> float:
    """The number that `code` prints in a new process."""
    return float(
        subprocess.check_output([sys.executable, "-c", code], cwd=folder, env=os.environ | variables)
    )


def search_speed() -> Iterator[Figure]:
    """The library against Numba's build of the same source, in turns."""
    root = Path(s5.__file__).parents[1]
    runs = [[run_python(SEARCH, root, {"STACK5_NUMBA": wanted}) for wanted in "01"] for _ in range(REPEATS)]
    ours, theirs = np.max(runs, axis=0)
    shown = f"{ours / theirs:.2f}x ({ours:,.0f} nodes/s against {theirs:,.0f})"
    yield Figure("Search speed of the library", shown, "0.95x Numba", ours >= 0.95 * theirs)


def memory() -> Iterator[Figure]:
    """Needs the table to exist already, so that anything traced here is held on top of it."""
    from stack5_widget.engine.backends.memory import borrow_table

    with borrow_table(1, None) as part:
        table = part.base.nbytes / 2**20
    tracemalloc.start()
    players = [s5.Engine(8) for _ in range(20)]
    for player in players:
        player.best_move(START, seconds=0.05)
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    measured = f"one table of {table:.0f} MB, and {peak:.1f} MB more at the peak"
    yield Figure("Memory of twenty engines", measured, "one shared table of 64 MB", table == 64 and peak < 8)


def measure() -> Iterator[Figure]:
    for figures in (counting, punctuality, first_move, search_speed, memory):
        yield from figures()
