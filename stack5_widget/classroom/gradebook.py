"""The gradebook: who has done what of their homework.

It is plain Python, since the page has no pandas. Only `gradebook_frame` loads that.
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..storage.files import File
from ..teaching.progress.codes import codes_in
from ..teaching.progress.progress import Progress
from .assignment import Assignment
from .book import Gradebook
from .hand_ins import hand_ins_in
from .roster import read_roster

if TYPE_CHECKING:
    from .gradebook_frame import GradebookFrame


def gradebook(
    hand_ins: File | Progress | Iterable[File | Progress],
    roster: Iterable[str] | File | None = None,
    assignment: Assignment | File | Iterable[Assignment | File] | None = None,
    *,
    by: str | Sequence[str] = "learner",
    aliases: Mapping[str, str] | None = None,
) -> GradebookFrame:
    """A frame with a row for each learner: tasks `set`, `begun` and `solved`, `wrong` tries and `hints`.

    `hand_ins` is a folder, a file, a zip file, text with codes in it, or a list of those. `roster` is a
    list of names or a spreadsheet. With an `assignment`, or several, only its tasks count.
    `by` may also be "rule", "topic", "task", "assignment" or "week", or a list like ["learner", "week"].

    A damaged file, and a name that is not on the roster, each give a warning and a line in `.notes`.
    `aliases={"Tema A": "Team A"}` settles such a name.
    """
    from .gradebook_frame import frame_of

    is_path = isinstance(hand_ins, os.PathLike) or (isinstance(hand_ins, str) and not codes_in(hand_ins))
    if is_path and not os.path.exists(os.path.expanduser(str(hand_ins))):
        raise FileNotFoundError(f"There is no folder or file {str(hand_ins)!r:.100}, and it holds no code.")
    assignments = _assignments_in(assignment)
    roster_files = [Path(roster).expanduser().resolve()] if isinstance(roster, str | os.PathLike) else []
    class_list = None if roster is None else read_roster(roster)
    book = Gradebook(hand_ins_in(hand_ins, apart_from=roster_files), class_list, assignments, aliases)
    frame = frame_of(book, [by] if isinstance(by, str) else list(by))
    for note in frame.notes:
        warnings.warn(note, stacklevel=2)
    return frame


def _assignments_in(given: Any) -> list[Assignment]:
    """Load what is given as `assignment`: None, an assignment, a file, or several."""
    if given is None:
        return []
    if isinstance(given, Assignment | str | os.PathLike) or hasattr(given, "read"):
        given = [given]
    return [each if isinstance(each, Assignment) else Assignment.load(each) for each in given]
