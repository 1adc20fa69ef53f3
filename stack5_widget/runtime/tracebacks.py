"""Words the failures of a user's code as Python does, but without the frames of this package."""

import reprlib
from collections.abc import Iterable
from pathlib import Path
from traceback import FrameSummary, StackSummary, TracebackException, format_exception_only

_PACKAGE = Path(__file__).parents[1]
_MOST_FRAMES = 100  # the innermost; functions that call each other without end leave a thousand
_LONGEST_PART = 2000  # characters of a frame or a message


def users_traceback(error: BaseException) -> str:
    """The traceback of `error`, and of the errors that led to it."""
    whole = TracebackException.from_exception(error)
    chain = [whole]
    for link in chain:  # which grows
        link.stack = _users_frames(link.stack)
        chain += filter(None, [link.__cause__, link.__context__])
    return _joined(whole.format())


def users_stack(frames: Iterable[FrameSummary], message: str) -> str:
    """A traceback of `frames`, outermost first, that ends in `message`."""
    stack = _users_frames(frames)
    heading = ["Traceback (most recent call last):\n"] if stack else []
    return _joined([*heading, *stack.format(), message])


def refusal(returned: object, error: BaseException) -> str:
    """What stands for a traceback when a bot has returned something that is no legal move."""
    brief = reprlib.Repr()  # which also copes with a __repr__ that fails
    brief.maxstring = brief.maxother = 200
    why = format_exception_only(type(error), error)[-1].replace(f"{type(error).__module__}.", "", 1)
    return _joined([f"The bot returned {brief.repr(returned)}, which is refused:\n", why])


def _users_frames(frames: Iterable[FrameSummary]) -> StackSummary:
    kept = [frame for frame in frames if not _is_plumbing(frame.filename)]
    return StackSummary.from_list(kept[-_MOST_FRAMES:])


def _is_plumbing(file: str) -> bool:
    """Whether a frame is ours, or that of Python starting a script or importing a module."""
    path = Path(file)
    is_loader = path.name == "runpy.py" or path.parent.name == "importlib" or file.startswith("<frozen ")
    return is_loader or path.is_relative_to(_PACKAGE)


def _joined(parts: Iterable[str]) -> str:
    clipped = (part if len(part) <= _LONGEST_PART else f"{part[:_LONGEST_PART]}…\n" for part in parts)
    return "".join(clipped).rstrip()
