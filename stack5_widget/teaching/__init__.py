"""Exercises, the course, puzzles and the coach, with no screen attached; and a teacher's tools."""

from .classroom.assignment import Assignment
from .classroom.entries import Attempt
from .classroom.frames import progress_frame
from .classroom.gradebook import gradebook
from .classroom.progress import Progress
from .coach import Warning, threats, warning
from .course import Lesson, lessons
from .exercises.exercise import Exercise
from .exercises.loading import load_exercises
from .player_insights import Insights, insights
from .printing.kit import print_kit
from .printing.worksheets import worksheet
from .puzzles.puzzle import Puzzle, Task
from .puzzles.sources import load_puzzles, puzzles_from
from .tasks.feedback import Feedback
from .tasks.trial import Answer, Trial

__all__ = [
    "Answer",
    "Assignment",
    "Attempt",
    "Exercise",
    "Feedback",
    "Insights",
    "Lesson",
    "Progress",
    "Puzzle",
    "Task",
    "Trial",
    "Warning",
    "gradebook",
    "insights",
    "lessons",
    "load_exercises",
    "load_puzzles",
    "print_kit",
    "progress_frame",
    "puzzles_from",
    "threats",
    "warning",
    "worksheet",
]
