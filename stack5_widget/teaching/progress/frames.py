"""A class's progress as tables."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...storage.files import File, name_of
from ...storage.folders import files_in
from ..shipped import shipped_task
from .entries import Attempt, LogRow, NotProgressError
from .progress import Progress
from .signers import signers_of
from .work import TaskWork, prompt_in, rows_by_task

if TYPE_CHECKING:
    import pandas as pd


def progress_frame(
    source: File | Progress | Iterable[File | Progress], by: str | None = None
) -> pd.DataFrame:
    """Learners' attempts in one table, from a folder of `.json` files, or from files or Progress objects.

    With `by` set to "rule", "topic", "exercise" or "learner" there is a row for each, the hardest first.
    Its `first_try` is the share of tasks that were solved with no wrong try and no hint.
    Learners are told apart, and their work is counted, as in a gradebook with no class list.
    """
    import pandas as pd

    if by not in (None, "rule", "topic", "exercise", "learner"):
        raise ValueError(f"by is 'rule', 'topic', 'exercise' or 'learner', not {by!r}.")
    learners = _learners(source)
    if by:
        return _summary(learners, by)
    rows = [(name, *attempt[:-1]) for name, works in learners.items() for attempt in _attempts_in(works)]
    frame = pd.DataFrame(rows, columns=["learner", *Attempt._fields[:-1]])  # all but the assignment's id
    frame = frame.astype({"rule": "Int64", "correct": bool, "solved": bool, "hints": int})
    frame["time"] = pd.to_datetime(frame["time"], utc=True, format="ISO8601")
    return frame


def _attempts_in(works: list[Progress]) -> list[Attempt]:
    """One learner's tries. Those that are in several files come once."""
    joined = Progress()
    joined.attempts = list(works[0].attempts)
    for work in works[1:]:
        joined._merge(list(work.attempts))
    return joined.attempts


def _shipped_prompt(id: str) -> str:
    """The prompt of a shipped task, or ''. Files of format 1 hold no prompts."""
    task = shipped_task(id)
    return task.question() if task else ""


def _summary(learners: dict[str, list[Progress]], by: str) -> pd.DataFrame:
    """Add the work up by one column, the hardest group first."""
    import pandas as pd

    done: defaultdict[tuple[str, str], TaskWork] = defaultdict(TaskWork)  # by learner and task
    all_rows: defaultdict[str, list[LogRow]] = defaultdict(list)  # by task
    for name, works in learners.items():
        for progress in works:
            for id, rows in rows_by_task(progress).items():
                done[name, id].add(rows)
                all_rows[id] += rows
    figures = [
        (name, id, all_rows[id][0].topic, all_rows[id][0].rule, *_figures(work))
        for (name, id), work in done.items()
        if work.begun
    ]
    types: dict[str, Any] = {"rule": "Int64", "solved": bool, "wrong": int, "hints": int, "first_try": bool}
    tasks = pd.DataFrame(figures, columns=["learner", "exercise", "topic", *types]).astype(types)
    summary = tasks.groupby(by).agg(
        learners=("learner", "nunique"),
        tasks=("solved", "size"),
        solved=("solved", "sum"),
        wrong=("wrong", "sum"),
        hints=("hints", "sum"),
        first_try=("first_try", "mean"),
    )
    if by == "exercise":
        summary["prompt"] = [prompt_in(all_rows[id]) or _shipped_prompt(id) for id in summary.index]
    return summary.sort_values(["first_try", "wrong"], ascending=[True, False])


def _figures(work: TaskWork) -> tuple[bool, int, int, bool]:
    return bool(work.solved), work.wrong_tries.total(), work.hints.total(), work.first_try


def _learners(source: File | Progress | Iterable[File | Progress]) -> dict[str, list[Progress]]:
    """Load each learner's progress, under a name of their own: the saved one, or else their file's."""
    single = isinstance(source, str | os.PathLike | Progress) or hasattr(source, "read")
    sources: list[Any] = [source] if single else list(source)  # type: ignore[arg-type]
    found = [pair for one in sources for pair in _found_in(one)]
    learners: dict[str, list[Progress]] = {}
    for signer, (_, progress) in zip(signers_of(found), found, strict=True):
        learners.setdefault(signer.label, []).append(progress)
    return learners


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
