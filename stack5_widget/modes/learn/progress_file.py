"""A learner's progress, kept in step with its file."""

import os
from collections import Counter
from pathlib import Path

from ...teaching import Attempt, Progress


class ProgressFile:
    """Several boards may share one file, so each write first takes in what the others added."""

    def __init__(self, source: str | os.PathLike[str] | Progress | None, name: str) -> None:
        self._path = None
        if isinstance(source, str | os.PathLike):
            self._path = Path(source).expanduser().resolve()
            if not self._path.parent.is_dir():
                raise FileNotFoundError(f"Cannot keep progress in {source}: its folder does not exist.")
            self.progress = Progress.load(self._path) if self._path.exists() else Progress()
        elif source is None or isinstance(source, Progress):
            self.progress = Progress() if source is None else source
        else:
            raise TypeError(f"progress takes a path, or another widget's .progress, not {source!r:.60}.")
        if _differ(name, self.progress.name):
            raise ValueError(
                f"This progress belongs to {self.progress.name!r}, not {name!r}. "
                "Give each learner a file of their own, with progress=."
            )
        self.progress.name = name or self.progress.name

    @property
    def has_file(self) -> bool:
        return self._path is not None

    def solved(self) -> set[str]:
        return {attempt.exercise for attempt in self.progress.attempts if attempt.solved}

    def is_foreign(self, other: Progress) -> bool:
        return _differ(self.progress.name, other.name)

    def take_in(self, other: Progress) -> None:
        if self.is_foreign(other):
            raise ValueError(f"The file now holds the progress of {other.name!r}, so it was left alone.")
        new: Counter[Attempt] = Counter(other.attempts) - Counter(self.progress.attempts)
        self.progress.attempts[:] = sorted([*new.elements(), *self.progress.attempts], key=lambda a: a.time)
        self.progress.name = self.progress.name or other.name

    def write(self) -> None:
        if self._path:
            if self._path.exists():
                self.take_in(Progress.load(self._path))
            self.progress.save(self._path)


def _differ(one: str, other: str) -> bool:
    """A missing name goes with any."""
    return bool(one and other) and one.strip().casefold() != other.strip().casefold()
