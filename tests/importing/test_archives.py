"""gzip, zip, folders and lists."""

import gzip
import io
import itertools
import random
import struct
import tracemalloc
import zipfile

import pytest

import stack5_widget as s5
from stack5_widget.importing.reading import scan
from stack5_widget.storage.folders import paths_of
from tests.records.helpers import FOUR, quietly, random_game, read, xlsx, zipped

GAMES = [s5.Game(moves=FOUR, tags={"Round": number}) for number in range(5)]
TEXTS = [str(game).encode() for game in GAMES]
MEMBERS = {
    "round 10.s5.gz": gzip.compress(TEXTS[2]),
    "round 2.txt": TEXTS[1],
    "Round 1.s5": TEXTS[0],
    "winter/a.zip": zipped({"a.csv": f"Round,Moves\n3,{FOUR}"}),
    "winter/b.xlsx": xlsx({"Games": [["Round", "Moves"], [4, FOUR]]}),
    "__MACOSX/._round 2.txt": b"\0\5\x16\7",
    ".ipynb_checkpoints/a.s5": TEXTS[0],
    "winter/~$b.xlsx": b"\4",
    "README.md": b"1. e5-f5 is a move",
    "Round 1.s5.bak": TEXTS[0],
    "photo.png": b"\x89PNG\r\n",
    "letter.docx": zipped({"word/document.xml": ""}),
    "members.csv": b"Name,Class\nTeam A,3b",
}
PASSED_OVER = ["letter.docx", "members.csv", "photo.png", "README.md"]


class Trickle:
    """Cannot seek, and gives a few bytes at a time."""

    def __init__(self, data, size=3):
        self.file, self.size = io.BytesIO(data), size

    def read(self, _):
        return self.file.read(self.size)


def folder_of(members, folder):
    for name, data in members.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


@pytest.mark.parametrize("kind", ["folder", "zip"])
def test_members_come_in_natural_order_and_others_are_passed_over(kind, tmp_path):
    games, said = read(folder_of(MEMBERS, tmp_path) if kind == "folder" else Trickle(zipped(MEMBERS), 500))
    assert games == GAMES
    for name, warning in zip(PASSED_OVER, said, strict=True):
        assert f"{name}, game 1" in warning
        assert warning.endswith("It was passed over.")


def test_a_list_keeps_its_order_and_is_checked_at_once(tmp_path):
    folder_of({"a.s5": TEXTS[0], "in/b.s5": TEXTS[1]}, tmp_path)
    files = [tmp_path / "in", io.BytesIO(TEXTS[2]), str(tmp_path / "a.s5")]
    assert quietly(files) == [GAMES[1], GAMES[2], GAMES[0]]
    assert paths_of(files) == [tmp_path / "in" / "b.s5", tmp_path / "a.s5"]
    assert quietly([]) == []
    with pytest.raises(FileNotFoundError, match="none"):
        s5.read_games([tmp_path, tmp_path / "none"])


@pytest.mark.parametrize("bad", [b"e5-f5 f5-e5", b"hello", b"\x89PNG", gzip.compress(TEXTS[1], mtime=0)[:-9]])
def test_a_bad_member_is_named_and_can_be_skipped(bad, tmp_path):
    (tmp_path / "club.zip").write_bytes(zipped({"1.s5": TEXTS[0], "2.s5": bad, "3.s5": TEXTS[2]}))
    with pytest.raises(s5.RecordError, match=r"club\.zip/2\.s5, game 1"):
        read(tmp_path)
    said = []
    assert list(s5.read_games(tmp_path, on_error="skip", on_warning=said.append)) == [GAMES[0], GAMES[2]]
    assert [warning.skipped for warning in said] == [True]


def test_gzip_that_was_joined_or_padded():
    assert quietly(Trickle(b"".join(map(gzip.compress, TEXTS)) + bytes(9))) == GAMES


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a.s5": data})])
def test_the_shortcut_is_asked_inside_archives(pack):
    asked = []
    assert list(scan(io.BytesIO(pack(b"\n".join(TEXTS))), None, "raise", None, asked.append)) == GAMES
    assert len(asked) == len(GAMES)


def test_a_large_real_gzip_streams():
    rng = random.Random(1)
    games = [random_game(rng) for _ in range(20)]
    member = gzip.compress("\n".join(map(str, games)).encode())
    stream = Trickle(member * 30_000, 1 << 16)
    assert list(itertools.islice(s5.read_games(stream), 40)) == games * 2
    assert stream.file.tell() == 1 << 16


def lying(data, size):
    at = data.rindex(b"PK\1\2") + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


@pytest.mark.parametrize("on_error", ["raise", "skip"])
def test_bombs_are_refused_before_any_game_and_in_little_memory(on_error):
    piece = gzip.compress(TEXTS[0] * 20_000)
    bomb, honest = piece * 500, zipped({"a.s5": TEXTS[0] * 20_000})
    for data in (bomb, gzip.compress(bomb), zipped({"a.gz": bomb}), zipped({"a": lying(honest, 10**9)})):
        tracemalloc.start()
        with pytest.raises(s5.RecordError, match="50 MB plus 100 times"):
            next(s5.read_games(io.BytesIO(data), on_error=on_error))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 20_000_000


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lying(zipped({"a.s5": TEXTS[0] * 20_000}), len(TEXTS[0])), "damaged"),
        (zipped({"a.s5": TEXTS[0]})[:-30], "damaged or cut off"),
        (zipped({"a.s5": TEXTS[0]}, zipfile.ZIP_BZIP2), "unusual method"),
        (gzip.compress(gzip.compress(gzip.compress(gzip.compress(TEXTS[0])))), "nested more than 3"),
        (gzip.compress(TEXTS[0])[:-4], "cut off"),
        (gzip.compress(TEXTS[0]) + b"more", "damaged"),
    ],
    ids=range(6),
)
def test_unsound_archives(data, cause):
    with pytest.raises(s5.RecordError, match=cause):
        read(data)


@pytest.mark.parametrize("name", ["a.s5", "a.csv"])
def test_writing_gzip(name, tmp_path):
    path = tmp_path / f"{name}.gz"
    s5.write_games(path, GAMES)
    s5.write_games(tmp_path / name, GAMES)
    s5.write_games(path, s5.read_games(path))
    assert gzip.decompress(path.read_bytes()) == (tmp_path / name).read_bytes()
