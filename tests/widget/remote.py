"""A stand-in for a browser view, which talks to a widget the way the real one does."""

import json
import time
from itertools import count

import stack5_widget as s5

FOUR_EACH = ["a1-a2", "i9-i8", "b1-b2", "g9-g8", "c1-c2", "i6-i5", "d1-d2", "g6-g5"]
_views = count(1)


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
        while self.widget.games and self.snapshot["busy"]:  # `games` waits for the lock
            assert time.monotonic() < deadline
            time.sleep(0.005)
        assert self.widget.games

    def blocks(self, kind):
        return [block for block in self.snapshot["panel"] + self.snapshot["below"] if block["kind"] == kind]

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
