"""The synced file and the appending one, each with a format of words."""

import os
import subprocess
import sys
from unittest.mock import Mock

import pytest

from stack5_widget.storage.appending import replace_end
from stack5_widget.storage.files import write_atomically
from stack5_widget.storage.json_data import FactsFile, read_facts
from stack5_widget.storage.synced import StampedFile
from tests.storage.words import GrowingWords, Words

each_kind = pytest.mark.parametrize("kind", [Words, GrowingWords])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "words"


def test_a_stamp_tells_our_writes_from_those_of_others(path):
    file = StampedFile(path)
    with file.writing():
        write_atomically(path, b"ours")
    assert (file.has_changed, file.is_overwritten) == (False, False)
    path.write_bytes(b"theirs")
    with pytest.raises(KeyError), file.writing():
        raise KeyError
    assert (file.has_changed, file.is_overwritten) == (True, True)
    path.unlink()
    assert (file.has_changed, file.is_overwritten) == (True, False)


@each_kind
def test_a_save_merges_what_others_wrote_and_brings_back_a_deleted_file(path, kind):
    one, other = kind(path, []), kind(path, [])
    one.save("a")
    other.save("b")
    one.save("c")
    path.unlink()
    one.save("d")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"a;b;c;d;end", [path])


@each_kind
def test_a_failed_write_changes_neither_the_file_nor_the_state(path, kind, monkeypatch):
    file = kind(path, [])
    file.save("a")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", Mock(side_effect=[OSError("disk full"), None]))
        with pytest.raises(OSError, match="disk full"):
            file.save("b")
    assert (file.state, path.read_bytes(), list(path.parent.iterdir())) == (["a"], b"a;end", [path])
    file.save("c")
    assert path.read_bytes() == b"a;c;end"


@each_kind
def test_a_damaged_file_is_left_alone_however_often_we_try(path, kind):
    file = kind(path, [])
    path.write_bytes(b"my homework")
    for _ in range(2):
        with pytest.raises(ValueError, match="no end"):
            file.save("a")
    assert path.read_bytes() == b"my homework"


WRITER = """
import sys, pathlib
from tests.storage import words
file = getattr(words, sys.argv[1])(pathlib.Path(sys.argv[2]), [])
print(flush=True), input()
for number in range(20):
    file.save(f"{sys.argv[3]}{number}")
"""


@each_kind
def test_two_processes_lose_nothing(path, kind, pytestconfig):
    options = {
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
        "text": True,
        "cwd": pytestconfig.rootpath,
    }
    command = [sys.executable, "-c", WRITER, kind.__name__, path]
    writers = [subprocess.Popen([*command, name], **options) for name in "ab"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        print(file=writer.stdin, flush=True)
    for writer in writers:
        writer.communicate()
    assert sorted(kind(path, []).load()) == sorted(f"{name}{number}" for name in "ab" for number in range(20))


def test_appending_neither_reads_nor_replaces_the_file(path):
    file = GrowingWords(path, [])
    file.save("a")
    file.load = file.dump = None
    file.save("b")
    assert path.read_bytes() == b"a;b;end"


def test_a_cut_at_any_byte_opens_unchanged_and_is_repaired_by_the_next_save(path):
    whole = b"one;two;three;end"
    for length in range(len(b"one;"), len(whole)):
        path.write_bytes(whole[:length])
        file = GrowingWords(path, [])
        file.refresh()
        assert (path.read_bytes(), "no end" in str(file.cut.error)) == (whole[:length], True)
        file.save("next")
        assert (path.read_bytes(), file.cut) == (whole[:length].rpartition(b";")[0] + b";next;end", None)


def test_the_first_save_clears_away_the_drafts_of_killed_writers(path):
    path.write_bytes(b"a;end")
    path.with_name(".words.0123abcd.tmp").touch()
    GrowingWords(path, []).save("b")
    assert list(path.parent.iterdir()) == [path]


def test_a_failed_change_at_the_end_is_taken_back(path, monkeypatch):
    path.write_bytes(b"one two")
    assert not replace_end(path, b"one", b"three")
    assert replace_end(path, b"two", b"t")
    monkeypatch.setattr(os, "fsync", Mock(side_effect=[OSError("disk full"), None]))
    with pytest.raises(OSError, match="disk full"):
        replace_end(path, b" t", b", three")
    assert path.read_bytes() == b"one t"


def test_two_writers_of_facts_undo_nothing_of_each_others(tmp_path):
    path = tmp_path / "new folder" / "facts.json"
    one, other = FactsFile(path, 1), FactsFile(path, 1)
    one.save({"name": "Team A", "lang": "en"})
    other.save({"lang": "de"})
    one.save({"name": "Team B"})
    assert read_facts(path) == {"format": 1, "name": "Team B", "lang": "de"}
