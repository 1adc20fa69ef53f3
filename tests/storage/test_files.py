import os
import subprocess
import sys
from contextlib import nullcontext
from itertools import count

import pytest

from stack5_widget.storage.files import write_atomically


def test_a_failed_write_leaves_the_old_file(tmp_path):
    def chunks():
        yield b"new"
        raise OSError("disk full")

    (path := tmp_path / "kept").write_bytes(b"old")
    with pytest.raises(OSError, match="disk full"):
        write_atomically(path, chunks())
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize(("refusals", "content"), [(2, b"new"), (99, b"old")])
def test_a_file_that_another_program_holds_is_tried_again(tmp_path, monkeypatch, refusals, content):
    replace, tries = os.replace, count(1)

    def as_on_windows(draft, target):
        if next(tries) <= refusals:
            raise PermissionError(13, "Access is denied", str(draft))
        replace(draft, target)

    (path := tmp_path / "kept").write_bytes(b"old")
    monkeypatch.setattr(os, "replace", as_on_windows)
    with (
        pytest.raises(PermissionError, match="kept: it is open elsewhere") if refusals > 9 else nullcontext()
    ):
        write_atomically(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [content]


def test_the_next_save_clears_away_what_a_killed_one_left(tmp_path):
    script = (
        "import os, sys; from stack5_widget.storage.files import write_atomically\n"
        "os.fsync = lambda _: os.kill(os.getpid(), 9); write_atomically(sys.argv[1], b'half')"
    )
    subprocess.run([sys.executable, "-c", script, path := tmp_path / "[kept]"])
    assert len(list(tmp_path.iterdir())) == 2
    write_atomically(path, b"new")
    assert list(tmp_path.iterdir()) == [path]


def test_a_name_of_the_greatest_length(tmp_path):
    write_atomically(path := tmp_path / ("棋" * 85), b"new")
    assert path.read_bytes() == b"new"
