"""A learner's attempts, saved and resumed, and a class's attempts as one table."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from datetime import datetime, timezone
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ...runtime.files import File, write_atomically
from ..exercises.answers import cells_on_board
from ..tasks.feedback import Feedback
from ..tasks.trial import Answer, Trial, as_move

if TYPE_CHECKING:
    import pandas as pd

    from ..puzzles.puzzle import Task

FORMAT = 1
_KIND = "stack5-progress"


class Attempt(NamedTuple):
    """One try. `solved` says that it finished its task; a right step in a longer puzzle is only `correct`."""

    exercise: str
    topic: str
    rule: int | None
    answer: str
    correct: bool
    solved: bool
    hints: int
    broken: str  # the rule that forbade the tile, like "not_flat", or ""
    time: str  # ISO 8601, in UTC


_TYPES = (str, str, int | None, str, bool, bool, int, str, str)


class NotProgressError(ValueError):
    """Sound JSON that was never a progress file."""


class Progress:
    """Every try of one learner, oldest first."""

    def __init__(self, name: str = "") -> None:
        self.name = str(name)
        self.attempts: list[Attempt] = []

    def record(self, exercise: Task, trial: Trial, value: Answer, feedback: Feedback) -> Attempt:
        """Note a try, just after `trial.answer(value)` gave `feedback`."""
        attempt = Attempt(
            exercise.id,
            exercise.topic,
            exercise.rule,
            _written(trial, value),
            feedback.correct,
            trial.solved,
            trial.hints_used,
            str(feedback.broken or ""),
            datetime.now(timezone.utc).isoformat(timespec="seconds"),
        )
        self.attempts.append(attempt)
        return attempt

    def is_solved(self, exercise: Task | str) -> bool:
        wanted = exercise if isinstance(exercise, str) else exercise.id
        return any(attempt.solved and attempt.exercise == wanted for attempt in self.attempts)

    def to_frame(self) -> pd.DataFrame:
        """A row a try."""
        return progress_frame(self)

    def save(self, file: File) -> None:
        """Write JSON, one attempt a line. An existing file is replaced only once the new one is whole."""
        head = json.dumps({"kind": _KIND, "format": FORMAT, "name": self.name})[:-1]
        rows = ",\n".join(json.dumps(attempt._asdict()) for attempt in list(self.attempts))
        write_atomically(file, f'{head}, "attempts": [\n{rows}\n]}}\n'.encode())

    @classmethod
    def load(cls, file: File) -> Progress:
        """Raises ValueError, naming the file and the cause, if it is damaged or from a later release."""
        data = _read_json(file)
        name = _name_of(file)
        if not isinstance(data, dict) or data.get("kind") != _KIND:
            raise NotProgressError(f"{name} is not a Stack5 progress file.")
        version = data.get("format")
        if type(version) is int and version > FORMAT:
            raise ValueError(f"{name} has format {version}, from a later release. Upgrade stack5-widget.")
        if version != FORMAT or not isinstance(data.get("attempts"), list):
            raise ValueError(f"{name} is damaged: it lacks a valid 'format' or its list of 'attempts'.")
        progress = cls(data.get("name") or "")
        for number, row in enumerate(data["attempts"], 1):
            progress.attempts.append(_attempt(row, f"{name} is damaged: attempt {number}"))
        return progress

    def __repr__(self) -> str:
        solved = len({attempt.exercise for attempt in self.attempts if attempt.solved})
        owner = f" of {self.name}" if self.name else ""
        return f"<Progress{owner}: {solved} solved, {len(self.attempts)} tried>"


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
    rows = [(name, *attempt) for name, progress in _learners(source) for attempt in progress.attempts]
    frame = pd.DataFrame(rows, columns=["learner", *Attempt._fields])
    frame = frame.astype({"rule": "Int64", "correct": bool, "solved": bool, "hints": int})
    frame["time"] = pd.to_datetime(frame["time"], utc=True, format="ISO8601")
    return _summary(frame, by) if by else frame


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
        return [(Path(_name_of(source)).stem, Progress.load(source))]
    found = []
    for path in sorted(folder.rglob("*")):
        within = path.relative_to(folder)
        # Hidden names are Jupyter's checkpoints and macOS's "._" files.
        if path.suffix.lower() == ".json" and not any(part.startswith(".") for part in within.parts):
            try:
                found.append((within.with_suffix("").as_posix(), Progress.load(path)))
            except NotProgressError:
                continue
    if not found:
        raise ValueError(f"The folder {folder} holds no progress files. Their names end in .json.")
    return found


def _written(trial: Trial, value: Answer) -> str:
    if trial.kind == "judge":
        return "allowed" if value else "not allowed"
    if trial.kind == "pick":
        return " ".join(map(str, sorted(cells_on_board(trial.position, value))))
    return str(as_move(value))


def _name_of(file: File) -> str:
    return str(file if isinstance(file, str | os.PathLike) else getattr(file, "name", "The file"))


def _read_json(file: File) -> object:
    if not (isinstance(file, str | os.PathLike) or hasattr(file, "read")):
        raise TypeError(f"Give the path of a progress file, or an open one, not {file!r:.60}.")
    try:
        content = Path(file).expanduser().read_bytes() if isinstance(file, str | os.PathLike) else file.read()
        return json.loads(_decoded(content).lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno} is not JSON ({error.msg})" if error.doc.strip() else "it is empty"
    except UnicodeDecodeError:
        cause = "it is not text"
    except RecursionError:
        cause = "it is nested too deeply"
    raise ValueError(f"{_name_of(file)} is damaged, or is no progress file: {cause}.")


def _decoded(content: str | bytes) -> str:
    """We write ASCII, but an editor that changed a name may have saved it in its own encoding."""
    if isinstance(content, str):
        return content
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        return content.decode("cp1252")


def _attempt(row: object, where: str) -> Attempt:
    for field, kind in zip(Attempt._fields, _TYPES, strict=True):
        if not (isinstance(row, dict) and field in row and isinstance(row[field], kind)):
            raise ValueError(f"{where} has no valid {field!r}.")
    assert isinstance(row, dict)
    try:
        datetime.fromisoformat(row["time"].replace("Z", "+00:00"))
    except ValueError:
        raise ValueError(f"{where} has the time {row['time']!r:.60}, which is not ISO 8601.") from None
    return Attempt(*(row[field] for field in Attempt._fields))
