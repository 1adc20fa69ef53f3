import multiprocessing
import os
import signal
import subprocess
import sys
import threading

import loky.backend.context
import psutil
import pytest

from stack5_widget.runtime import parallel
from stack5_widget.runtime.parallel import cores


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


def test_a_process_that_may_have_no_children_does_the_work_itself(monkeypatch):
    monkeypatch.setitem(multiprocessing.current_process()._config, "daemon", True)
    assert set(in_processes(lambda job, stop: os.getpid()).values()) == {os.getpid()}


def test_many_jobs_share_a_thread_a_core():
    done = parallel.side_by_side(
        lambda *_: threading.current_thread(), range(40), None, title="", progress=False
    )
    assert (len(done), len(set(done.values())) <= 2) == (40, True)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_its_parent(ending):
    script = (
        "import os, time; from stack5_widget.runtime import parallel; parallel.cores = lambda: 2\n"
        # One write each, since print would let the two workers' lines mix.
        "work = lambda job, stop: os.write(1, b'%d\\n' % os.getpid()) and time.sleep(600)\n"
        "parallel.side_by_side(work, range(99), None, title='', progress=False, in_processes=True)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as parent:
        workers = [psutil.Process(int(parent.stdout.readline())) for _ in range(2)]
        parent.send_signal(ending)
        complaints = parent.communicate(timeout=60)[1]
    left = psutil.wait_procs(workers, 10)[1]
    assert {worker.status() for worker in left} <= {psutil.STATUS_ZOMBIE}  # a container may reap nothing
    assert "Traceback" not in complaints


def test_a_containers_quota_limits_the_cores(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 8)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)), raising=False)
    monkeypatch.setattr(loky.backend.context, "_cpu_count_cgroup", lambda _: 1)
    assert cores() == 1
