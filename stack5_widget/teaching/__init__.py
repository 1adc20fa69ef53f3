"""Exercises, the course, puzzles and the coach, with no screen attached; and a teacher's tools."""

from .coach import Warning, threats, warning
from .collection import load_puzzles, puzzles_from
from .course import Lesson, lessons
from .exercise import Exercise
from .exercise_file import load_exercises
from .feedback import Feedback
from .progress import Attempt, Progress, progress_frame
from .puzzle import Puzzle, Task
from .trial import Answer, Trial
from .worksheets import worksheet

__all__ = [
    "Answer",
    "Attempt",
    "Exercise",
    "Feedback",
    "Lesson",
    "Progress",
    "Puzzle",
    "Task",
    "Trial",
    "Warning",
    "lessons",
    "load_exercises",
    "load_puzzles",
    "progress_frame",
    "puzzles_from",
    "threats",
    "warning",
    "worksheet",
]
