"""A stand-in for a browser view, which talks to a widget the way the real one does."""

import asyncio
import base64
import json
import time
from itertools import count

import stack5_widget as s5
from stack5_widget.modes.host import LOCK
from stack5_widget.runtime import scheduler
from stack5_widget.teaching.courses.proved_exercise import ProvedExercise

FOUR_EACH = ["a1-a2", "i9-i8", "b1-b2", "g9-g8", "c1-c2", "i6-i5", "d1-d2", "g6-g5"]
_views = count(1)


def let_work_run():
    if scheduler.has_threads:
        time.sleep(0.002)
    else:
        asyncio.get_event_loop().run_until_complete(asyncio.sleep(0.002))


class Remote:
    def __init__(self, widget):
        self.widget = widget
        self.view = f"view-{next(_views)}"
        self._numbers = count(1)

    @property
    def snapshot(self):
        return json.loads(json.dumps(self.widget._snapshot))

    def intent(self, do, revision=None, **arguments):
        revision = self.snapshot["revision"] if revision is None else revision
        action = {"do": do, **arguments}
        return {"view": self.view, "number": next(self._numbers), "revision": revision, "action": action}

    def deliver(self, *intents):
        self.widget.set_state({"_intents": list(intents)})

    def send(self, do, **arguments):
        self.deliver(self.intent(do, **arguments))

    def do(self, do, **arguments):
        self.send(do, **arguments)
        self.settle()

    def lay(self, *moves):
        for move in map(s5.Move.parse, moves):
            first, second = map(str, move if self.snapshot["board"]["mover"] == "cross" else reversed(move))
            self.do("lay", first=first, second=second)

    def press(self, label):
        (button, *_) = [b for b in self.buttons if b["label"] == label]
        assert button["enabled"]
        self.do(**button["action"])

    def settle(self):
        deadline = time.monotonic() + 120
        while self._is_working():
            assert time.monotonic() < deadline
            let_work_run()

    def _is_working(self):
        with LOCK:
            return self.widget._snapshot["busy"]

    def choose(self, text):
        """Click the first row that has a cell starting with `text`."""
        rows = (row for block in self.blocks("rows") for row in block["rows"])
        self.do(**next(row for row in rows if any(cell.startswith(text) for cell in row["cells"]))["action"])

    def upload(self, content, name="upload"):
        self.do("open", name=name, base64=base64.b64encode(content).decode())

    def download(self, format):
        self.do("export", format=format)
        content = base64.b64decode(self.snapshot["download"]["base64"])
        self.do("downloaded")
        return content

    def field(self, name):
        """The first field of that name, and its form."""
        return next((f, form) for form in self.blocks("form") for f in form["fields"] if f["name"] == name)

    def type(self, name, text):
        self.do(**self.field(name)[1]["action"], name=name, value=text)

    def solve(self, task):
        if task.kind == "lay":
            self.lay(task.answers[0])
            while isinstance(task, ProvedExercise) and "Next" not in self.labels:
                self.lay(s5.solve(self.widget.position, 5).line[0])
        elif task.kind == "judge":
            self.do("judge", allowed=task.answers[0])
        else:
            for cell in set(map(str, task.answers)) - set(self.snapshot["board"]["picked"]):
                self.do("tap", cell=cell)
            self.do("check")

    @property
    def labels(self):
        return [button["label"] for button in self.buttons]

    @property
    def detail(self):
        return self.snapshot["head"]["detail"]

    def blocks(self, kind):
        snapshot = self.snapshot
        return [
            block for place in ("panel", "below", "bar") for block in snapshot[place] if block["kind"] == kind
        ]

    @property
    def buttons(self):
        holders = [self.snapshot["notice"] or {"buttons": []}, *self.blocks("buttons")]
        return [button for holder in holders for button in holder["buttons"]]

    @property
    def notice(self):
        return (self.snapshot["notice"] or {}).get("text", "")

    @property
    def title(self):
        return self.snapshot["head"]["title"]

    @property
    def scene(self):
        return self.snapshot["board"]["scene"]

    @property
    def ply(self):
        return len(self.scene["tiles"])
