import gzip

import pytest

import stack5_widget as s5
from stack5_widget.collection import games_file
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


def versions(path, *lines):
    """Two boards that have opened one game, and the record of each line under that game's id."""
    first, *others = (str(s5.Game(moves=line, tags={"GameId": "a" * 12})).encode() for line in lines)
    path.write_bytes(first)
    return GamesFile(path, shared=True), GamesFile(path, shared=True), *others


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_boards_versions_of_a_game_the_longer_stays(tmp_path, order):
    one, other, *lines = versions(path := tmp_path / "games.s5", "e5-f5", "e5-f5 a1-a2", "e5-f5 a1-a2 c1-c2")
    for board, line in zip((one, other), lines[::order], strict=True):
        board.save([line])
    assert path.read_bytes() == lines[1]


def test_versions_that_have_parted_go_on_as_two_games(tmp_path):
    lines = ["e5-f5 a1-a2", "e5-f5 b1-b2", "e5-f5 a1-a2 d1-d2", "e5-f5 b1-b2 d1-d2"]
    one, other, *records = versions(path := tmp_path / "games.s5", "e5-f5", *lines)
    for board, line in zip((one, other) * 2, records, strict=True):
        board.save([line])
    games = list(s5.read_games(path))
    assert [" ".join(map(str, game.moves)) for game in games] == lines[2:]
    assert games[0].tags["GameId"] == games[1].tags["PartedFrom"] != games[1].tags["GameId"]


def test_a_move_can_be_taken_back_in_a_shared_file(tmp_path):
    one, other, shorter = versions(path := tmp_path / "games.s5", "e5-f5 a1-a2", "e5-f5")
    other.save([*other.state.records, record("b1-b2")])
    one.save([shorter])
    assert sorted(GamesFile(path).state.records) == sorted([shorter, record("b1-b2")])


def test_the_copy_of_a_private_file_is_private_and_told_of(tmp_path):
    (path := tmp_path / "games.s5").write_text("e5-f5")
    path.chmod(0o600)
    (file := GamesFile(path)).save([record("e5-f5 a1-a2")])
    assert (file.kept_copy.copy.read_text(), file.kept_copy.copy.stat().st_mode & 0o777) == ("e5-f5", 0o600)


def test_a_move_in_a_table_reads_only_its_own_game(tmp_path, monkeypatch):
    s5.write_games(path := tmp_path / "games.csv", games := s5.sample_games()[:20])
    file, parsed = GamesFile(path), []
    monkeypatch.setattr(games_file, "parse_game", lambda text: parsed.append(text) or s5.parse_game(text))
    file.save([*file.state.records, record("e5-f5")])
    assert (list(s5.read_games(path)), len(parsed)) == ([*games, s5.Game(moves="e5-f5")], 1)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (path := tmp_path / "games.s5").open("wb") as stream:
        stream.truncate(4 * 10**9)
    with pytest.raises(ValueError, match=r"games\.s5 is larger than the limit of 50 MB"):
        GamesFile(path)
