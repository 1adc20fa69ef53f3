"""Exercises, the courses, puzzles and the coach, and a learner's progress, with no screen attached."""

from .coach import CoachWarning, threats, warning
from .courses.lesson import Lesson
from .courses.lookup import lessons
from .exercises.exercise import Exercise
from .exercises.loading import load_exercises
from .player_insights import Insights, insights
from .progress.entries import Attempt
from .progress.frames import progress_frame
from .progress.progress import Progress
from .puzzles.puzzle import Puzzle, Task
from .puzzles.sources import load_puzzles, puzzles_from
from .tasks.feedback import Feedback
from .tasks.trial import Answer, Trial

__all__ = [
    "Answer",
    "Attempt",
    "CoachWarning",
    "Exercise",
    "Feedback",
    "Insights",
    "Lesson",
    "Progress",
    "Puzzle",
    "Task",
    "Trial",
    "insights",
    "lessons",
    "load_exercises",
    "load_puzzles",
    "progress_frame",
    "puzzles_from",
    "threats",
    "warning",
]
