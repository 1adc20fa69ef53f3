"""Every reader refuses a file far past its limit, in a process that has little memory and time."""

import json
import re
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits"),
]

SIZE = 4_000_000_000
# A reader -> the name of its file, and the call that reads it as `f`.
READERS = {
    "roster": ("class.csv", "s5.gradebook([], roster=f)"),
    "roster as a workbook": ("class.xlsx", "s5.gradebook([], roster=f)"),
    "hand-in": ("work.json", "s5.gradebook(f)"),
    "hand-in in a folder": ("work.txt", "s5.gradebook(os.path.dirname(f))"),
    "hand-in as a mail": ("work.eml", "s5.gradebook(f)"),
    "hand-in from Outlook": ("work.msg", "s5.gradebook(f)"),
    "hand-in as a zip": ("work.zip", "s5.gradebook(f)"),
    "assignment": ("week.json", "s5.Assignment.load(f)"),
    "assignment of a gradebook": ("week.json", "s5.gradebook([], assignment=f)"),
    "assignment to learn": ("week.json", "s5.learn(f)"),
    "exercises": ("tasks.s5", "s5.load_exercises(f)"),
    "exercises as a table": ("tasks.csv", "s5.load_exercises(f)"),
    "progress": ("progress.json", "s5.learn(progress=f)"),
    "progress of puzzles": ("progress.json", "s5.puzzles(progress=f)"),
    "progress as a frame": ("progress.json", "s5.progress_frame(f)"),
    "autosave": ("games.s5", "s5.play(None, autosave=f)"),
    "autosave as a table": ("games.csv", "s5.play(None, autosave=f)"),
    "games": ("games.s5", "list(s5.read_games(f))"),
    "games as a workbook": ("games.xlsx", "list(s5.read_games(f))"),
    "collection": ("games.s5", "len(s5.open_games(f, progress=False))"),
    "tournament": ("cup.json", "s5.tournament(file=f)"),
    "tournament's results": ("results.csv", "s5.tournament(['A', 'B']).report_all(f)"),
    "reviews": ("reviews.jsonl", "s5.review_games([s5.Game()], file=f, progress=False)"),
}
STARTS = {".zip": b"PK\3\4", ".xlsx": b"PK\3\4", ".msg": b"\xd0\xcf\x11\xe0", ".json": b"{", ".jsonl": b"{"}
CHILD = """
import json, os, resource, sys, time, warnings
import pandas, stack5_widget as s5
f = sys.argv[2]
used = int(open("/proc/self/statm").read().split()[5]) * os.sysconf("SC_PAGESIZE")
resource.setrlimit(resource.RLIMIT_DATA, (used + 400_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_FSIZE, (100_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + 10,) * 2)
with warnings.catch_warnings(record=True) as said:
    warnings.simplefilter("always")
    try:
        eval(sys.argv[1])
        print(json.dumps(" ".join(str(each.message) for each in said)))
    except ValueError as error:
        print(json.dumps(str(error)))
"""


def refusal(call, path):
    """What a capped process is told about the file."""
    command = [sys.executable, "-c", CHILD, call, str(path)]
    child = subprocess.run(
        command, capture_output=True, text=True, cwd=Path(__file__).parents[1], check=False
    )
    assert child.returncode == 0, child.stderr[-1000:]
    return json.loads(child.stdout.splitlines()[-1])


@pytest.mark.parametrize(("name", "call"), READERS.values(), ids=READERS)
def test_a_huge_file_is_refused_with_the_limit(name, call, tmp_path):
    path = tmp_path / name
    with path.open("wb") as file:  # sparse, so that it takes no room
        file.write(STARTS.get(path.suffix, b"Team A\n" * 100 if "gradebook" in call else b"e5-f5 " * 100))
        file.truncate(SIZE)
    try:
        assert re.search(r"limit|at most \d+ MB", refusal(call, path).replace(str(tmp_path), ""))
        assert ([each.name for each in tmp_path.iterdir()], path.stat().st_size) == ([name], SIZE)
    finally:
        path.unlink()


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA, zipfile.ZIP_DEFLATED])
def test_a_tiny_zip_that_understates_its_size(method, tmp_path):
    path = tmp_path / "work.zip"
    with zipfile.ZipFile(path, "w", method) as archive, archive.open("work.json", "w") as member:
        member.writelines(bytes(1_000_000) for _ in range(250))
    path.write_bytes(path.read_bytes().replace(struct.pack("<I", 250_000_000), struct.pack("<I", 100)))
    for call in ("s5.gradebook(f)", "s5.gradebook([], roster=f)", "list(s5.read_games(f))"):
        assert re.search("unusual method|archive is damaged", refusal(call, path))
