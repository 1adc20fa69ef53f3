"""What a process of its own costs a bot, and how fast the environment steps."""

import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from pettingzoo.classic import connect_four_v3

import stack5_widget as s5
from stack5_widget.environment import env
from tests.benchmarks.figure import Figure
from tests.players.bots import running_in, write_bot

SLOW = "def bot(position):\n    sum(range(1_000_000))\n    return position.legal_moves()[0]\n"
HANGS = "def bot(position):\n    open('hangs', 'w').close()\n    while True: pass\n"


def timed_match(players, games, **options):
    began = perf_counter()
    played = s5.match(*players, games, seed=1, progress=False, seconds=5, **options)
    assert not played.forfeits
    return perf_counter() - began, sum(len(game) - 2 for game in played)


def overhead(folder):
    """On one lane, and with the start of the processes counted in."""

    def first(position):
        return position.legal_moves()[0]

    bots = [s5.Bot(write_bot(folder / name)) for name in "ab"]
    with ThreadPoolExecutor(1) as lane:
        (apart, moves), (here, _) = (timed_match(each, 600, executor=lane) for each in (bots, [first] * 2))
        slow = [s5.Bot(write_bot(folder / name, SLOW)) for name in "cd"]
        one, _ = timed_match(slow, 80, executor=lane)
    two, _ = timed_match(slow, 80)
    cost = 1000 * (apart - here) / moves
    yield Figure("A move of a Bot, over that of a function", f"{cost:.2f} ms", "1 ms", cost <= 1)
    measured = f"{one / two:.2f}x one core ({two:.1f} s against {one:.1f})"
    yield Figure("A match of slow bots on two cores", measured, "1.7x", one / two >= 1.7)


def ctrl_c(folder):
    source = write_bot(folder, HANGS)
    command = [sys.executable, "-m", "stack5_widget", "match", source, source]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while not (folder / "hangs").exists():
            time.sleep(0.02)
        began = perf_counter()
        process.send_signal(signal.SIGINT)
    took = perf_counter() - began
    assert not running_in(folder.parent)
    return took


def steps_a_second(game):
    lots, steps, began = Random(1), 0, perf_counter()
    while steps < 5000:
        game.reset()
        for _ in game.agent_iter():
            seen, _, over, _, _ = game.last()
            game.step(None if over else lots.choice(seen["action_mask"].nonzero()[0]))
            steps += not over
    return steps / (perf_counter() - began)


def measure():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder:
        yield from overhead(Path(folder))
        worst = max(ctrl_c(Path(folder, f"hangs-{number}")) for number in range(5))
    yield Figure(
        "Ctrl-C to the end of a match of spinning bots, worst of 5", f"{worst:.2f} s", "1 s", worst <= 1
    )
    runs = [[steps_a_second(each) for each in (env(), connect_four_v3.env())] for _ in range(7)]
    ours, theirs = map(median, zip(*runs, strict=True))
    measured = f"{ours / theirs:.2f}x Connect Four ({ours:,.0f} against {theirs:,.0f})"
    yield Figure("Moves a second in the PettingZoo environment", measured, "1x", ours >= theirs)
