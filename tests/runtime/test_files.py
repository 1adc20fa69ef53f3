import pytest

from stack5_widget.runtime.files import write_atomically


def test_a_failed_write_leaves_the_old_file(tmp_path):
    def chunks():
        yield b"new"
        raise OSError("disk full")

    (path := tmp_path / "kept").write_bytes(b"old")
    with pytest.raises(OSError, match="disk full"):
        write_atomically(path, chunks())
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
