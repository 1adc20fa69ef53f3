import sys
from contextvars import ContextVar
from itertools import count
from threading import Event

import pytest

import stack5_widget as s5
from stack5_widget.engine.searching.thinking import Effort, analysing
from stack5_widget.runtime.scheduler import Stopped, Task, awaiting, finish
from tests.widget.remote import let_work_run

pytestmark = pytest.mark.usefixtures("scheduling")


def run_until(condition):
    for _ in range(30_000):
        if condition():
            return
        let_work_run()
    pytest.fail("The work never got there.")


def endless(taken):
    def work(stop):
        try:
            for step in count():
                taken.append(step)
                yield 0.001
        finally:
            taken.append("tidied")

    return work


def test_a_plain_function_is_one_step():
    ended = []
    Task("sum", lambda stop: 1 + 1, ended.append)
    run_until(lambda: ended)
    assert ended[0].result() == 2


def test_tasks_share_the_time_and_end_when_cancelled():
    taken = [], []
    tasks = [Task("count", endless(each)) for each in taken]
    run_until(lambda: min(map(len, taken)) > 3)
    for task in tasks:
        task.cancel()
    run_until(lambda: all(task.done() for task in tasks))
    assert [type(task.exception()) for task in tasks] == [Stopped, Stopped]
    assert [each[-1] for each in taken] == ["tidied", "tidied"]


def test_a_long_rest_ends_when_cancelled():
    resting = Event()

    def work(stop):
        resting.set()
        yield 3600

    task = Task("rest", work)
    run_until(resting.is_set)
    task.cancel()
    run_until(task.done)
    assert isinstance(task.exception(), Stopped)


def test_any_failure_becomes_the_tasks():
    task = Task("exit", lambda stop: sys.exit(3))
    finish(awaiting([task]))
    assert task.exception().code == 3


def test_work_sees_its_callers_context():
    (parent := ContextVar("parent")).set("cell 1")
    task = Task("look", lambda stop: parent.get())
    run_until(task.done)
    assert task.result() == "cell 1"


def test_finishing_gives_way_to_stop_and_tidies_up():
    stop, taken = Event(), []

    def stopping():
        try:
            yield stop.set()
            taken.append("too far")
        finally:
            taken.append("tidied")

    with pytest.raises(Stopped):
        finish(stopping(), stop)
    assert taken == ["tidied"]


def test_a_timed_search_comes_in_steps():
    position = s5.Position().play("e5-f5", "d4-d5")
    steps = analysing(position, Effort(seconds=3600), None, 1, None)
    assert [next(steps) for _ in range(5)] == [None] * 5
    steps.close()
    assert s5.Engine(8).analyse(position, seconds=3600, nodes=45_000).nodes == pytest.approx(45_000, abs=500)


def test_more_searches_than_the_table_holds():
    position = s5.Position().play("e5-f5", "d4-d5")
    searches = [analysing(position, Effort(seconds=3600), None, 1, None) for _ in range(6)]
    assert [next(search) for search in searches] == [None] * 6
    for search in searches:
        search.close()
