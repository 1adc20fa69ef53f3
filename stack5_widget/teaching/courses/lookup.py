"""The courses by name, and their lessons by id."""

from .lesson import Lesson
from .rules_course import rules_lessons
from .strategy_course import strategy_lessons

COURSES = {"rules": rules_lessons, "strategy": strategy_lessons}


def lessons(course: str = "rules") -> tuple[Lesson, ...]:
    """The lessons of a course, in order. "strategy" is for those who have finished "rules"."""
    if not isinstance(course, str) or course not in COURSES:
        raise ValueError(f"course must be 'rules' or 'strategy', not {course!r:.60}.")
    return COURSES[course]()


def shipped_lessons() -> dict[str, Lesson]:
    """The lessons of all courses, by id."""
    return {lesson.id: lesson for course in COURSES for lesson in lessons(course)}


def course_of(task_id: str) -> str | None:
    """The name of the course that has the task with this id, or None."""
    for course in COURSES:
        if any(task.id == task_id for lesson in lessons(course) for task in lesson.exercises):
            return course
    return None
