"""Makes plain code that asks the engine resumable, so that it needs no second form for a browser.

Such code asks through `answer_of`, and is run by `in_steps`. Without threads, that calls it until it gets
through. Each call goes as far as the first question that has no answer yet; that is worked out in steps, and
the code starts again. So it must change nothing that matters to its next call.
"""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextvars import ContextVar
from threading import Event
from typing import Any, TypeVar

from . import scheduler
from .scheduler import Steps, Stopped, finish

T = TypeVar("T")

_answers: ContextVar[dict[Hashable, Future[Any]] | None] = ContextVar("answers", default=None)


class _Unanswered(BaseException):
    """Breaks off a call at a question that has no answer yet.

    It is no Exception, so that the code on its way catches it only on purpose.
    """


def answer_of(work: Callable[..., Steps[T]], *question: Hashable, stop: Event | None) -> T:
    """The result of `work(*question, stop)`.

    Under `in_steps` with no threads, that works it out between calls.
    """
    answers = _answers.get()
    if answers is None:
        return finish(work(*question, stop), stop)
    if (work, question) not in answers:
        raise _Unanswered(work, question, stop)
    return answers[work, question].result()  # type: ignore[no-any-return]


def in_steps(call: Callable[..., T], *arguments: object) -> Steps[T]:
    """Run `call(*arguments)`, so that without threads each question to the engine is answered in steps."""
    if scheduler.has_threads:
        return call(*arguments)
    answers: dict[Hashable, Future[Any]] = {}
    while True:
        token = _answers.set(answers)
        try:
            return call(*arguments)
        except _Unanswered as asked:
            work, question, stop = asked.args
        finally:
            _answers.reset(token)
        answer = Future[Any]()
        answers[work, question] = answer
        try:
            answer.set_result((yield from work(*question, stop)))
        except Stopped:
            raise
        except Exception as error:
            answer.set_exception(error)
        yield None
