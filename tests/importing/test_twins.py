"""A folder or an archive that holds the same games in two kinds of file."""

import pytest

import stack5_widget as s5
from stack5_widget.collection import packed
from tests.records.helpers import FOUR, WON, quietly, read, zipped

GAMES = [s5.Game(moves=moves, tags={"Event": "Cup"}) for moves in (FOUR, WON, FOUR)]


@pytest.mark.parametrize("ending", [".csv", ".s5.gz", ".tsv"])
def test_games_in_both_files_count_once(tmp_path, ending):
    newer = s5.Game(moves="a1-a2")
    s5.write_games(tmp_path / "club.s5", [*GAMES, newer])
    s5.write_games(tmp_path / f"club{ending}", GAMES)
    archive = zipped({file.name: file.read_bytes() for file in tmp_path.iterdir()})
    for source in (tmp_path, archive):
        games, (said,) = read(source)
        assert games == [*GAMES, newer]
        assert f"club{ending}" in said
        assert "count once" in said


def test_a_collection_counts_them_once_too(tmp_path, monkeypatch):
    monkeypatch.setattr(packed, "MANY_GAMES", 0)
    for name in ("club.s5", "club.tsv"):
        s5.write_games(tmp_path / name, GAMES)
    with pytest.warns(s5.RecordWarning, match="count once"):
        assert list(s5.open_games(tmp_path)) == GAMES


def test_files_of_other_names_and_files_in_a_list_are_read_whole(tmp_path):
    names = ["club.s5", "club.2026.s5", "club.2027.s5", "clubs.csv", "old/club.csv"]
    (tmp_path / "old").mkdir()
    for name in names:
        s5.write_games(tmp_path / name, GAMES)
    assert quietly(tmp_path) == GAMES * 5
    s5.write_games(tmp_path / "club.csv", GAMES)
    assert quietly([tmp_path / "club.s5", tmp_path / "club.csv"]) == GAMES * 2


def test_the_copies_that_saves_keep_are_left_out_in_silence(tmp_path):
    for name in ("club.s5", "club.s5.bak", "club.s5.bak1"):
        (tmp_path / name).write_text(str(GAMES[0]))
    assert quietly(tmp_path) == GAMES[:1]
