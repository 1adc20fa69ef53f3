"""A learner's progress, kept in step with its file."""

import os
from collections import Counter
from functools import partial
from pathlib import Path

from ...runtime.files import lock_for
from ...teaching import Attempt, Progress
from ..context import Context
from ..jobs import Change


class ProgressFile:
    """Several boards may share one file, so each write first takes in what the others added."""

    def __init__(self, context: Context, source: str | os.PathLike[str] | Progress | None, name: str) -> None:
        self._context = context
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
        _merge(self.progress, other)

    def write(self) -> None:
        if self._path:
            ours = Progress(self.progress.name)
            ours.attempts = list(self.progress.attempts)
            self._context.saver.request(partial(self._write, self._path, ours))

    def _write(self, path: Path, ours: Progress) -> Change | None:
        before = ours.name, len(ours.attempts)
        try:
            with lock_for(path):
                if path.exists():
                    _merge(ours, Progress.load(path))
                ours.save(path)
        except (OSError, ValueError) as error:
            return partial(self._context.report, error)
        return None if before == (ours.name, len(ours.attempts)) else partial(self.take_in, ours)


def _merge(ours: Progress, other: Progress) -> None:
    if _differ(ours.name, other.name):
        raise ValueError(f"The file now holds the progress of {other.name!r}, so it was left alone.")
    new: Counter[Attempt] = Counter(other.attempts) - Counter(ours.attempts)
    ours.attempts[:] = sorted([*new.elements(), *ours.attempts], key=lambda attempt: attempt.time)
    ours.name = ours.name or other.name


def _differ(one: str, other: str) -> bool:
    """A missing name goes with any."""
    return bool(one and other) and one.strip().casefold() != other.strip().casefold()
