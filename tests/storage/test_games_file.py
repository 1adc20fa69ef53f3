import gzip

import pytest

import stack5_widget as s5
from stack5_widget.collection.games_file import GamesFile


def record(moves):
    return str(s5.Game(moves=moves)).encode()


def test_a_file_that_grows_is_neither_packed_nor_a_workbook(tmp_path):
    for name, data in (("a.xlsx", b""), ("a.s5.gz", b""), ("a.s5", gzip.compress(b"e5-f5 *"))):
        (tmp_path / name).write_bytes(data)
        with pytest.raises(ValueError, match=r"not as|gzip"):
            GamesFile(tmp_path / name)


def test_a_cut_at_any_byte_of_the_last_game_loses_only_what_is_unfinished(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    path, copy = tmp_path / "games.s5", tmp_path / "games.s5.bak"
    moves = ["e5-f5", "a1-a2", "c1-c2"]
    first, last, new = record("b1-b2"), record(moves), record("i9-i8")
    for length in range(len(last)):
        path.write_bytes(cut := first + b"\n" + last[:length])
        file = GamesFile(path)
        was_cut = bool(file.cut)
        kept = file.state.records
        finished = [move for move in moves if move.encode() in last[:length]]
        assert kept == [first, record(finished)] or (kept == [first] and not finished), cut
        file.save([*kept, new])
        assert [str(game).encode() for game in s5.read_games(path)] == [*kept, new], cut
        assert not was_cut or copy.read_bytes() == cut
        copy.unlink(missing_ok=True)


def test_a_shared_file_merges_the_changes_of_two_boards(tmp_path):
    path = tmp_path / "games.s5"
    path.write_bytes(old := record("b1-b2"))
    one, other = GamesFile(path, shared=True), GamesFile(path, shared=True)
    one.save([old, record("e5-f5")])
    other.save([record("b1-b2 c1-c2")])
    assert GamesFile(path).state.records == [record("e5-f5"), record("b1-b2 c1-c2")]
    assert (one.has_changed, one.has_others_games, other.has_others_games) == (True, False, True)
