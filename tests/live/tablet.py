"""A stand-in for a device, which talks to a room over a real socket, and a room in a process of its own."""

import json
import re
import secrets
import subprocess
import sys
import threading
import time
from contextlib import suppress

import websocket

import stack5_widget as s5
from tests.widget.remote import FOUR_EACH, Remote

CROSSES_WIN = [*FOUR_EACH, "e1-f1"]


def until(condition, seconds=60, pause=0.005):
    """Wait for something that another thread or process brings about, and return it."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never came about."
        time.sleep(pause)
    return value


def socket_to(url, **options):
    address = url.partition("#")[0].replace("http", "ws", 1) + "socket"
    return websocket.create_connection(address, http_no_proxy=["127.0.0.1"], timeout=60, **options)


class Tablet(Remote):
    """`heard` has every message that it was sent, and `goodbye` the one that sent it away."""

    def __init__(self, url, name="", *, token=None, lang="en", **options):
        super().__init__(None)
        self.token = token or secrets.token_hex(16)
        self.lang = lang
        self.heard = []
        self.news = None
        self._options = options
        self._last = 0
        self.connect(url, name)

    def connect(self, url, name=""):
        self.goodbye = None
        self.is_connected = True
        self.socket = socket_to(url, **self._options)
        hello = {"version": 1, "token": self.token, "key": url.partition("#")[2], "name": name}
        self.socket.send(
            json.dumps(hello | {"lang": self.lang, "game": self.news["game"] if self.news else ""})
        )
        count = len(self.heard)
        self._listener = threading.Thread(target=self._listen, args=[self.socket], daemon=True)
        self._listener.start()
        until(lambda: len(self.heard) > count or not self.is_connected)

    def drop(self):
        """As a lost network does: with no word to the room."""
        with suppress(OSError, AttributeError):
            self.socket.sock.shutdown(2)
        self._listener.join()

    def _listen(self, socket):
        with suppress(websocket.WebSocketException, OSError):
            while (frame := socket.recv_data())[0] == websocket.ABNF.OPCODE_TEXT:
                if not frame[1]:
                    socket.send("")
                    continue
                message = json.loads(frame[1])
                if "next" in message:
                    self.goodbye = message
                else:
                    self.news = message
                self.heard.append(frame[1].decode())
        socket.shutdown()
        self.is_connected = False

    @property
    def snapshot(self):
        return self.news["snapshot"]

    @property
    def mode(self):
        return self.snapshot["mode"]

    @property
    def acknowledged(self):
        return self.snapshot["acknowledged"].get(self.view, 0)

    @property
    def seats(self):
        return self.blocks("players")[0]["players"]

    def intent(self, do, revision=None, **arguments):
        turn = self.news["turn"] or {} if do == "lay" else {}
        return super().intent(do, revision, **turn | arguments)

    def deliver(self, *intents):
        self._last = max(self._last, *(intent["number"] for intent in intents))
        self.socket.send(json.dumps(intents))

    def look(self):
        """Wait for a screen that is newer than this call."""
        self.do("poll")
        return self

    def _is_working(self):
        assert self.is_connected, self.goodbye
        return self.acknowledged < self._last or self.snapshot["busy"]

    def table(self, key):
        return next(block["rows"] for block in self.blocks("table") if block["key"] == f"table {key}")


def play(one, other, moves):
    """Lay the moves, each from the tablet whose turn it is."""
    for move in moves:
        until(lambda: one.news["turn"] or other.news["turn"])
        mover = one if one.news["turn"] else other
        ply = mover.ply
        mover.lay(move)
        until(lambda ply=ply: one.ply == other.ply == ply + 1)


def moves_of(game):
    return [str(move) for move in game.moves]


class HostProcess:
    """`stack5 room`, or a `script` that prints as it does. It can be killed and started again."""

    def __init__(self, folder, *options, script=None):
        self.folder = folder
        program = ["-c", script] if script else ["-m", "stack5_widget", "room"]
        self._command = [sys.executable, *program, str(folder), *options]
        self.start()

    def start(self):
        self.process = subprocess.Popen(self._command, stdout=subprocess.PIPE, text=True)
        self.printed = "".join(self.process.stdout.readline() for _ in range(4))
        self.url, self.host_url = re.findall(r"https?://\S+#\S+", self.printed)

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def games(self):
        return list(s5.read_games(self.folder))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
