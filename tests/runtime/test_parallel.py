import os

import pytest

from stack5_widget.runtime import parallel


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 2)


def in_processes(work):
    return parallel.side_by_side(work, range(5), None, title="", progress=False, in_processes=True)


def test_a_process_that_dies_is_reported_and_its_work_is_done_here():
    here = os.getpid()
    with pytest.warns(UserWarning, match="others failed"):
        done = in_processes(lambda job, stop: job * 2 if os.getpid() == here else os._exit(1))
    assert list(done.values()) == [0, 2, 4, 6, 8]


def test_an_error_in_another_process_is_raised():
    with pytest.raises(ZeroDivisionError):
        in_processes(lambda job, stop: 1 / job)
