"""A room under load: the time from a move to the opponent's receipt, and the host's memory.

The host is another process that has called `s5.room`. Its main thread stands for a notebook's cell.
The devices are real WebSockets in this process, on loopback.
"""

import asyncio
import json
import secrets
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from statistics import quantiles
from time import perf_counter

import psutil
from tornado.websocket import websocket_connect

import stack5_widget as s5
from tests.benchmarks.figure import Figure
from tests.live.tablet import HostProcess

CROWDS = (20, 50, 100, 200)
SECONDS_ALONE = 120  # one game makes few moves, and a percentile needs a hundred
SECONDS = 30
SETTLING = 3
NOTEBOOK = """
import signal, sys, time, stack5_widget as s5
cells = [lambda: time.sleep(0.1), lambda: s5.review(game, progress=False), lambda: [n for n in range(9999)]]
signal.signal(signal.SIGUSR1, lambda *_: cells.pop(0))
game = s5.sample_games()[97]
room = s5.room(sys.argv[1])
print(room.url, room.host_url, sep=3 * "\\n", flush=True)
while True:
    cells[0]()
"""
FLOODER = """
import contextlib, json, sys, websocket
from tests.live.tablet import socket_to
hello = json.dumps({"version": 1, "token": "f" * 32, "key": sys.argv[1].partition("#")[2], "name": "Flood"})
frames = websocket.ABNF.create_frame("[]", websocket.ABNF.OPCODE_TEXT).format() * 5000
while True:
    with contextlib.suppress(OSError, websocket.WebSocketException):
        line = socket_to(sys.argv[1])
        line.send(hello)
        line.sock.sendall(frames)
        while line.sock.recv(65536):
            pass
"""


def scripts(seed: int, number: int) -> list[list[s5.Move]]:
    """Whole games of random moves."""
    random = Random(seed)
    games = []
    for _ in range(number):
        position = s5.Position()
        while not position.outcome():
            position = position.play(random.choice(position.legal_moves()))
        games.append(list(position.moves))
    return games


class Device:
    async def join(self, url: str, name: str = "") -> "Device":
        page, _, key = url.partition("#")
        self._numbers = count(1)
        self._changed = asyncio.Event()
        self.news = None
        self._socket = await websocket_connect(
            page.replace("http", "ws") + "socket", on_message_callback=self._hear
        )
        self._socket.write_message(
            json.dumps({"version": 1, "token": secrets.token_hex(16), "key": key, "name": name})
        )
        await self.until(lambda: self.news)
        return self

    def _hear(self, text: str | None) -> None:
        if text == "":
            self._socket.write_message("")
        elif text:
            self.heard_at = perf_counter()
            self.news = json.loads(text)
            self._changed.set()

    async def until(self, condition) -> None:
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    @property
    def snapshot(self) -> dict:
        return self.news["snapshot"]

    @property
    def ply(self) -> int:
        return len(self.snapshot["board"]["scene"]["tiles"])

    @property
    def actions(self) -> dict:
        return {
            each["action"]["do"]: each["action"]
            for each in (self.snapshot["notice"] or {}).get("buttons", ())
        }

    def send(self, do: str, **arguments: object) -> None:
        intent = {"view": "v", "number": next(self._numbers), "revision": self.snapshot["revision"]}
        self._socket.write_message(json.dumps([intent | {"action": {"do": do, **arguments}}]))

    async def lay(self, move: s5.Move, opponent: "Device") -> float:
        """Lay a tile, and return the seconds until the opponent has it."""
        turn = self.news["turn"]
        first, second = map(str, move if turn["side"] == "cross" else reversed(move))
        began = perf_counter()
        self.send("lay", first=first, second=second, **turn)
        await opponent.until(lambda: opponent.ply > turn["ply"])
        seconds = opponent.heard_at - began
        await self.until(lambda: self.ply > turn["ply"])
        return seconds


async def meet(url: str, number: int) -> list[Device]:
    """Two new devices in a game with a clock, which they have arranged themselves."""
    one, other = [await Device().join(url, f"Player {number}{letter}") for letter in "ab"]
    other.send("set", name="clock", value="30+0")
    rows = (row for block in other.snapshot["panel"] if block["kind"] == "rows" for row in block["rows"])
    other.send(**next(row["action"] for row in rows if row["cells"][1] == f"Player {number}a"))
    await agree(one, other)
    return [one, other]


async def agree(one: Device, other: Device) -> None:
    await one.until(lambda: "accept" in one.actions)
    one.send(**one.actions["accept"])
    for device in (one, other):
        await device.until(lambda device=device: device.snapshot["mode"] == "play" and not device.ply)


async def play(pair: list[Device], script: list[s5.Move], times: list[float] | None, random: Random) -> None:
    """Play a game out: a move a second, or with no `times` to keep, as fast as the room allows."""
    for move in script[pair[0].ply :]:
        await asyncio.sleep(0.06 if times is None else random.uniform(0.9, 1.1))
        mover, opponent = pair if pair[0].news["turn"] else reversed(pair)
        seconds = await mover.lay(move, opponent)
        if times is not None:
            times.append(seconds)


async def keep_playing(pair: list[Device], games: list[list[s5.Move]], times: list[float], seed: int) -> None:
    random = Random(seed)
    await play(pair, games[0][: random.randrange(len(games[0]) - 1)], None, random)  # so they end apart
    await asyncio.sleep(random.random())
    for script in games:
        await play(pair, script, times, random)
        pair[1].send("rematch")
        await agree(*pair)


async def finished_games(url: str, number: int) -> tuple[Device, list[str]]:
    """A device with so many games of its own that are over, and their ids."""
    pair, ids = await meet(url, 0), []
    for script in scripts(0, number):
        await play(pair, script, None, Random(0))
        ids.append(pair[0].news["game"])
        if len(ids) < number:
            pair[1].send("rematch")
            await agree(*pair)
    return pair[0], ids


async def keep_reviewing(device: Device, ids: list[str], done: list[str]) -> None:
    for id in ids:
        for mode in ("replay", "play"):
            if device.snapshot["mode"] == mode:
                device.send("back")
                await device.until(lambda mode=mode: device.snapshot["mode"] != mode)
        device.send("watch", game=id)
        await device.until(lambda id=id: device.news["game"] == id)
        device.send("review")
        await device.until(lambda: device.snapshot["mode"] == "replay")
        done.append(id)


async def watch(times: list[float], seconds: float, host: psutil.Process) -> tuple[float, float, float]:
    """The 95th percentile in ms over so many seconds, the most MB of the host's processes, and its load."""
    await asyncio.sleep(SETTLING)
    times.clear()
    family = [host, *host.children(recursive=True)]
    host.cpu_percent()
    most = 0
    for _ in range(int(seconds)):
        await asyncio.sleep(1)
        with suppress(psutil.NoSuchProcess):
            most = max(most, sum(each.memory_info().rss for each in family))
    return 1000 * quantiles(times, n=20)[-1], most / 2**20, host.cpu_percent()


async def figures(host: HostProcess) -> list[Figure]:
    process = psutil.Process(host.process.pid)
    games = [scripts(seed, 24) for seed in range(1, CROWDS[-1] // 2 + 1)]
    reviewer, ids = await finished_games(host.url, 24)
    projector = await Device().join(host.host_url)
    projector.send("section", name="boards")
    times: list[float] = []
    tasks: list[asyncio.Task] = []

    async def grow(devices: int) -> None:
        while 2 * len(tasks) < devices:
            pair = await meet(host.url, len(tasks) + 1)
            tasks.append(asyncio.create_task(keep_playing(pair, games[len(tasks)], times, len(tasks))))

    await grow(2)
    alone, memory, _ = await watch(times, SECONDS_ALONE, process)
    found = [
        Figure("A move reaches the opponent, one game alone", f"{alone:.1f} ms, {memory:.0f} MB", "", True)
    ]

    async def compare(name: str) -> None:
        p95, memory, load = await watch(times, SECONDS, process)
        assert len(times) > 0.9 * SECONDS * len(tasks), "The games have not kept their pace."
        measured = f"{p95 / alone:.1f}x ({p95:.1f} ms), {memory:.0f} MB, {load:.0f}% of a core"
        found.append(Figure(name, measured, "at most 3x, under 300 MB", p95 <= 3 * alone and memory < 300))

    for devices in CROWDS:
        await grow(devices)
        await compare(f"The same with {devices} devices in {devices // 2} games")
    with subprocess.Popen([sys.executable, "-c", FLOODER, host.url]) as flooder:
        try:
            await asyncio.sleep(5)  # it uses up what an address may do at once
            await compare("The same, while one more device floods and reconnects")
        finally:
            flooder.kill()
    done: list[str] = []
    reviewing = asyncio.create_task(keep_reviewing(reviewer, ids, done))
    await compare("The same, while a player has games reviewed")
    assert done, "No review has ended."
    assert reviewing.cancel(), "The reviews have run out early."
    await asyncio.sleep(10)  # for the last review
    process.send_signal(signal.SIGUSR1)
    await compare("The same, while a cell of the host's reviews games")
    process.send_signal(signal.SIGUSR1)
    p95, *_ = await watch(times, SECONDS, process)
    found.append(Figure("The same, while a cell computes in plain Python", f"{p95:.0f} ms", "", True))
    assert not any(task.done() for task in tasks), "Some of the load has stopped early."
    return found


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name, HostProcess(Path(name, "room"), script=NOTEBOOK) as host:
        yield from asyncio.run(figures(host))
