"""The smallest formats for the storage layer: a list of words, stored like `one;two;end`."""

from stack5_widget.storage.appending import AppendingFile
from stack5_widget.storage.synced import SyncedFile


class Words(SyncedFile):
    def load(self):
        return self.parse(self.path.read_bytes())

    def parse(self, data):
        *words, end = data.decode().split(";")
        if end != "end":
            raise ValueError("It has no end.")
        return words

    def dump(self, state):
        return ";".join([*state, "end"]).encode()

    def merge(self, stored, edit):
        return [*stored, edit]


class GrowingWords(Words, AppendingFile):
    load = AppendingFile.load

    def resume_points(self, data):
        if b";" in data:
            yield data.rindex(b";") + 1, b"end"

    def end_change(self, state):
        return b"end", f"{state[-1]};end".encode()
