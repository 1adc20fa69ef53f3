"""Small files in a learner's folder, each written whole."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ...storage.files import write_atomically
from ..context import Context
from ..kept_file import KeptFile


class FolderStore(KeptFile):
    """Reading always goes to the folder, so what another board has put there shows at once."""

    def __init__(self, context: Context, folder: Path) -> None:
        super().__init__(
            folder / "shelf",  # only ever locked
            lambda error: context.say("play.autosave.failed", error=context.explain(error)),
            at_home=True,
        )
        self._unwritten: dict[str, bytes | None] = {}

    def names(self, start: str) -> list[str]:
        unwritten = self._unwritten
        found = {file.name for file in self.path.parent.glob(f"{start}*.json")} | unwritten.keys()
        return sorted(
            name for name in found if name.startswith(start) and unwritten.get(name, b"") is not None
        )

    def get(self, name: str) -> bytes | None:
        if name in (unwritten := self._unwritten):
            return unwritten[name]
        with suppress(OSError):
            return self.path.with_name(name).read_bytes()
        return None

    def put(self, files: Mapping[str, bytes | None]) -> None:
        """None deletes one."""
        self._unwritten = {**self._unwritten, **files}
        self.dirty = True

    def _write(self, *, untouched: bool) -> None:
        for name, content in (unwritten := self._unwritten).items():
            if content is None:
                self.path.with_name(name).unlink(missing_ok=True)
            else:
                write_atomically(self.path.with_name(name), content)
        if self._unwritten is unwritten:
            self._unwritten = {}
