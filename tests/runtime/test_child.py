import subprocess
import sys
import time

import psutil

from stack5_widget.runtime import child as children
from stack5_widget.runtime.scheduler import finish

# As on Windows: no process groups, and a getppid() that is not the process to watch and never changes.
CHILD = """
import os, subprocess, sys, time
from stack5_widget.runtime.child import end_with_children, end_with_parent
del os.killpg
end_with_parent(int(sys.argv[1]), end_with_children)
print(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"]).pid, flush=True)
time.sleep(600)
"""


def test_a_child_and_its_own_end_with_the_parent_though_getppid_does_not_tell():
    parent = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    with (
        parent,
        subprocess.Popen([sys.executable, "-c", CHILD, str(parent.pid)], stdout=subprocess.PIPE) as child,
    ):
        try:
            grandchild = psutil.Process(int(child.stdout.readline()))
            assert child.poll() is None
            parent.kill()
            assert child.wait(30) == 0
        finally:
            parent.kill()
            child.kill()
    left = psutil.wait_procs([grandchild], 1)[1]
    assert {each.status() for each in left} <= {psutil.STATUS_ZOMBIE}  # a container may reap nothing


def test_an_answer_counts_though_the_child_has_ended_before_it_is_read(tmp_path, monkeypatch):
    listen = children._listen

    def late(*arguments):
        while not (started and started[0].exit_code() is not None):
            time.sleep(0.01)
        time.sleep(0.2)
        listen(*arguments)

    started = []
    monkeypatch.setattr(children, "_listen", late)
    (script := tmp_path / "echo.py").write_text("print(input())")
    started.append(children.Child(script, tmp_path, 500))
    assert finish(started[0].asking({"word": 1}, 60)) == {"word": 1}
    started[0].kill()
