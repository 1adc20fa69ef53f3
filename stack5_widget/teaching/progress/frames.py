"""A class's progress as tables."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...storage.files import File, name_of
from ...storage.folders import files_in
from ..shipped import shipped_task
from .entries import Attempt, NotProgressError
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
    rows = [(name, *attempt) for name, progress in learners for attempt in progress.attempts]
    if by:  # hints that no try followed count too
        visits = [(name, visit) for name, progress in learners for visit in progress._visits.values()]
        rows += [(name, *v[:3], "", True, False, v.hints, "", v.time) for name, v in visits if v.hints]
    frame = pd.DataFrame(rows, columns=["learner", *Attempt._fields])
    frame = frame.astype({"rule": "Int64", "correct": bool, "solved": bool, "hints": int})
    frame["time"] = pd.to_datetime(frame["time"], utc=True, format="ISO8601")
    if by != "exercise":
        return _summary(frame, by) if by else frame
    summary, prompts = _summary(frame, by), {v.exercise: v.prompt for _, v in visits}
    return summary.assign(prompt=[prompts.get(id) or _shipped_prompt(id) for id in summary.index])


def _shipped_prompt(id: str) -> str:
    """For files of format 1, which hold none."""
    return task.question() if (task := shipped_task(id)) else ""


def _summary(frame: pd.DataFrame, by: str) -> pd.DataFrame:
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
    """Each learner under a name of their own: the saved one, or else their file's."""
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
    if isinstance(source, Progress):
        return [("learner", source)]
    if not (isinstance(source, str | os.PathLike) and (folder := Path(source).expanduser()).is_dir()):
        return [(Path(name_of(source)).stem, Progress.load(source))]
    found = []
    for path in files_in(folder):
        within = path.relative_to(folder)
        if path.suffix.lower() == ".json":
            try:
                found.append((within.with_suffix("").as_posix(), Progress.load(path)))
            except NotProgressError:
                continue
    if not found:
        raise ValueError(f"The folder {folder} holds no progress files. Their names end in .json.")
    return found
