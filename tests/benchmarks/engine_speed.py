"""The engine's speed beside the C baseline's, how promptly it answers and stops, and its memory."""

import _thread
import os
import subprocess
import sys
import threading
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import suppress
from tempfile import TemporaryDirectory
from time import perf_counter

import stack5_widget as s5
from stack5_widget import engine
from tests.benchmarks.engine_baseline import ask, compiled_baseline
from tests.benchmarks.figure import Figure

START = s5.Position()
GAMES = 1_000_000
REPEATS = 3
FIRST_MOVE = "import stack5_widget as s5; s5.Engine().best_move(s5.Position().play('e5-f5'))"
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
    """The whole life of a new Python process."""
    with TemporaryDirectory() as cache:
        env = {**os.environ, "NUMBA_CACHE_DIR": cache, "PYTHONDONTWRITEBYTECODE": ""}  # as installed

        def process() -> None:
            subprocess.run([sys.executable, "-c", FIRST_MOVE], env=env, check=True)

        cold, warm = seconds(process), sorted(seconds(process) for _ in range(REPEATS))[REPEATS // 2]
    yield Figure("First engine move, cold cache", f"{cold:.1f} s", "at most 20 s", cold <= 20)
    yield Figure("First engine move, warm cache", f"{warm:.2f} s", "at most 1.5 s", warm <= 1.5)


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
    for figures in (counting, punctuality, first_move, memory):
        yield from figures()
