"""A class's progress as tables."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...storage.files import File, name_of
from ...storage.folders import files_in
from ..shipped import shipped_task
from .entries import Attempt, NotProgressError, Visit
from .progress import Progress

if TYPE_CHECKING:
    import pandas as pd


def progress_frame(
    source: File | Progress | Iterable[File | Progress], by: str | None = None
) -> pd.DataFrame:
    """Learners' attempts in one table, from a folder of `.json` files, or from files or Progress objects.

    With `by` set to "rule", "topic", "exercise" or "learner" there is a row for each, the hardest first.
    Its `first_try` is the share of tasks that were solved with no wrong try and no hint.
    """
    import pandas as pd

    if by not in (None, "rule", "topic", "exercise", "learner"):
        raise ValueError(f"by is 'rule', 'topic', 'exercise' or 'learner', not {by!r}.")
    learners = _learners(source)
    rows = [(name, *attempt[:-1]) for name, progress in learners for attempt in progress.attempts]
    visits = [(name, visit) for name, progress in learners for visit in progress._visits.values()]
    if by:  # hints that no try followed count too
        rows += [(name, *_as_attempt(visit)[:-1]) for name, visit in visits if visit.hints]
    frame = pd.DataFrame(rows, columns=["learner", *Attempt._fields[:-1]])
    frame = frame.astype({"rule": "Int64", "correct": bool, "solved": bool, "hints": int})
    frame["time"] = pd.to_datetime(frame["time"], utc=True, format="ISO8601")
    if not by:
        return frame
    summary = _summary(frame, by)
    if by != "exercise":
        return summary
    prompts = {visit.exercise: visit.prompt for _, visit in visits}
    return summary.assign(prompt=[prompts.get(id) or _shipped_prompt(id) for id in summary.index])


def _as_attempt(visit: Visit) -> Attempt:
    """A stand-in for a try, which carries a visit's hints and counts as neither wrong nor solved."""
    return Attempt(visit.exercise, visit.topic, visit.rule, "", True, False, visit.hints, "", visit.time)


def _shipped_prompt(id: str) -> str:
    """The prompt of a shipped task, or ''. Files of format 1 hold no prompts."""
    task = shipped_task(id)
    return task.question() if task else ""


def _summary(frame: pd.DataFrame, by: str) -> pd.DataFrame:
    """Add the attempts up by one column, the hardest group first."""
    task = ["learner", "exercise"]
    # Doing a solved task again shows nothing about how hard it was.
    solved_before = frame.groupby(task)["solved"].cumsum() - frame["solved"] > 0
    tasks = (
        frame[~solved_before]
        .assign(wrong=lambda tries: ~tries["correct"])
        .groupby([*task, "topic", "rule"], dropna=False, as_index=False)
        .agg(wrong=("wrong", "sum"), hints=("hints", "max"), solved=("solved", "max"))
    )
    tasks["first_try"] = tasks["solved"] & (tasks["wrong"] + tasks["hints"] == 0)
    summary = tasks.groupby(by).agg(
        learners=("learner", "nunique"),
        tasks=("solved", "size"),
        solved=("solved", "sum"),
        wrong=("wrong", "sum"),
        hints=("hints", "sum"),
        first_try=("first_try", "mean"),
    )
    return summary.sort_values(["first_try", "wrong"], ascending=[True, False])


def _learners(source: File | Progress | Iterable[File | Progress]) -> list[tuple[str, Progress]]:
    """Load each learner's progress, under a name of their own: the saved one, or else their file's."""
    single = isinstance(source, str | os.PathLike | Progress) or hasattr(source, "read")
    sources: list[Any] = [source] if single else list(source)  # type: ignore[arg-type]
    learners: dict[str, Progress] = {}
    for fallback, progress in (pair for one in sources for pair in _found_in(one)):
        name = first_choice = progress.name or fallback
        copy = 1
        while name in learners:
            copy += 1
            name = f"{first_choice} ({copy})"
        learners[name] = progress
    return list(learners.items())


def _found_in(source: File | Progress) -> list[tuple[str, Progress]]:
    """The progress in one source, each with a name to use if it bears none."""
    if isinstance(source, Progress):
        return [("learner", source)]
    if isinstance(source, str | os.PathLike) and Path(source).expanduser().is_dir():
        return _found_in_folder(Path(source).expanduser())
    return [(Path(name_of(source)).stem, Progress.load(source))]


def _found_in_folder(folder: Path) -> list[tuple[str, Progress]]:
    found = []
    for path in files_in(folder):
        if path.suffix.lower() == ".json":
            name = path.relative_to(folder).with_suffix("").as_posix()
            with suppress(NotProgressError):
                found.append((name, Progress.load(path)))
    if not found:
        raise ValueError(f"The folder {folder} holds no progress files. Their names end in .json.")
    return found
