import gc
import gzip
import io
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pandas as pd
import pytest
import xlsxwriter

import stack5_widget as s5
from stack5_widget.collection import file_store, stores
from stack5_widget.importing import as_games
from stack5_widget.storage import files, synced
from stack5_widget.storage.copies import KeptCopyWarning

BAD = "\n1. e5-f5 f5-e5 *\n\n"


def on_disk(path):
    return list(s5.read_games(path))


@pytest.mark.usefixtures("quickly")
def test_it_is_a_sequence_of_the_files_games(path, club):
    games = s5.open_games(path)
    assert (games[4], games[-1], len(games), games[10:40:7]) == (club[4], club[-1], 300, club[10:40:7])
    assert list(games) == club == pickle.loads(pickle.dumps(games))
    assert (games[::-1][:2], games.index(club[5]), games[2] is games[2]) == (club[:-3:-1], 5, True)
    with pytest.raises(IndexError, match="has 300"):
        games[300]


def test_it_reads_no_further_than_it_is_asked(path, club):
    path.write_text(path.read_text() + BAD)
    games = s5.open_games(path)
    assert (bool(games), games[:3], next(iter(games))) == (True, club[:3], club[0])
    assert repr(games) == "<Games: 3 games of club.s5 read so far>"
    for _ in range(2):
        with pytest.raises(s5.RecordError, match="game 301"):
            len(games)
    assert games[299] == club[299]


def test_an_interrupt_loses_no_games_and_repeats_no_warning(path, club, monkeypatch):
    path.write_text(BAD + path.read_text())
    said, pack = [], file_store.pack

    def interrupted(game):
        if game.tags["Round"] == "150":
            monkeypatch.undo()
            raise KeyboardInterrupt
        return pack(game)

    monkeypatch.setattr(file_store, "pack", interrupted)
    games = s5.open_games(path, on_error="skip", on_warning=said.append)
    with pytest.raises(KeyboardInterrupt):
        len(games)
    assert (games, len(said)) == (club, 1)


def test_other_kinds_of_file(tmp_path, path, club):
    (tmp_path / "more.gz").write_bytes(gzip.compress(path.read_bytes()))
    s5.write_games(tmp_path / "table.csv", club[:9])
    assert s5.open_games(tmp_path) == club * 2 + club[:9]
    assert s5.open_games([tmp_path / "table.csv", path])[8:10] == [club[8], club[0]]
    with path.open() as stream:
        games = s5.open_games(stream)
    assert games == club
    assert not s5.open_games(io.StringIO(""))
    with pytest.raises(FileNotFoundError):
        s5.open_games(tmp_path / "none.s5")


def test_edits_outlive_the_objects_that_they_were_made_on(path, club):
    games = s5.open_games(path)
    for each in (games, club):
        each[7].end.comment = "One."
        each[8].pop()
        for game in sorted(each, key=len)[::2]:
            game.tags["Seen"] = "yes"
        tags = [game.tags for game in each]
        gc.collect()
        tags[9]["Late"] = "yes"
        del tags
        gc.collect()
    assert len(s5.find(games, tags={"Seen": "yes"})) == 150
    for _ in range(2):
        s5.write_games(path, games)
        assert games == club == on_disk(path)


def test_a_game_saved_to_its_own_file_takes_the_others_along(path, club, tmp_path):
    game = s5.open_games(path)[2]
    game.tags["Event"] = club[2].tags["Event"] = "Final"
    game.save(path)
    game.save(tmp_path / "one.s5")
    assert (on_disk(path), on_disk(tmp_path / "one.s5")) == (club, [game])


@pytest.mark.parametrize("name", ["2.s5", "2.csv", "2.xlsx"])
def test_one_file_of_a_folder_gets_its_own_games_back(tmp_path, club, name):
    (folder := tmp_path / "season").mkdir()
    (folder / "1.s5").write_text(before := str(club[0]) + BAD)
    s5.write_games(folder / name, club[1:4])
    s5.write_games(folder / "3.s5", club[4:6])
    games = s5.open_games(folder, on_error="skip", on_warning=lambda _: None)
    for place in (2, 5, 3):
        games[place].tags["Event"] = club[place].tags["Event"] = "Final"
        games[place].save(folder / (name if place < 4 else "3.s5"))
    with pytest.raises(s5.RecordError, match=r"1 game of 1\.s5 could not be read"):
        games[0].save(folder / "1.s5")
    assert (on_disk([folder / name, folder / "3.s5"]), (folder / "1.s5").read_text()) == (club[1:6], before)
    assert games == club[:6]


def test_a_list_of_its_games_can_be_written_twice_but_not_over_a_change(path, club):
    games, new = s5.open_games(path), s5.Game(moves="a1-a2")
    for _ in range(2):
        s5.write_games(path, [*games, new])
    games[0].save(path)
    assert on_disk(path) == [*club, new]
    chosen = sorted(games, key=len)[:5]
    with pytest.warns(KeptCopyWarning):
        s5.write_games(path, chosen)
    s5.write_games(path, chosen)
    with pytest.raises(s5.RecordError, match="has changed"):
        chosen[0].save(path)
    s5.write_games(path, club[:2])
    with pytest.raises(s5.RecordError, match="has changed"):
        s5.write_games(path, chosen)
    assert on_disk(path) == club[:2]


def test_of_two_writers_the_second_is_told_and_no_edit_is_lost_unheard(path, monkeypatch):
    """The second starts to save once the first has checked the file, and before it has written."""
    first, second = s5.open_games(path), s5.open_games(path)
    assert len(first) == len(second)
    first[0].tags["Event"] = "First"
    second[1].tags["Event"] = "Second"
    second_is_at_the_lock, saves = Event(), []
    write_over, locked = stores.write_over, synced.locked

    def noting_the_lock(file, **options):
        second_is_at_the_lock.set()
        return locked(file, **options)

    def write_after_the_second_has_begun(*arguments):
        monkeypatch.setattr(stores, "write_over", write_over)
        monkeypatch.setattr(synced, "locked", noting_the_lock)
        saves.append(pool.submit(second[1].save, path))
        assert second_is_at_the_lock.wait(60)
        write_over(*arguments)

    monkeypatch.setattr(files, "_LOCK_SECONDS", 60)
    monkeypatch.setattr(stores, "write_over", write_after_the_second_has_begun)
    with ThreadPoolExecutor(1) as pool:
        first[0].save(path)
    with pytest.raises(s5.RecordError, match="has changed"):
        saves[0].result()
    assert [game.tags.get("Event") for game in on_disk(path)[:2]] == ["First", None]
    assert first == on_disk(path)
    s5.write_games(rescued := path.with_name("rescued.s5"), second)
    assert on_disk(rescued)[1].tags["Event"] == "Second"


def test_reading_and_saving_load_neither_numpy_nor_the_engine(path):
    code = """if True:
        import sys, stack5_widget as s5
        game = next(s5.read_games(sys.argv[1]))
        s5.write_games(sys.argv[1], [game])
        game.save(sys.argv[1])
        assert not {"numpy", "stack5_widget.engine"} & set(sys.modules)
    """
    subprocess.run([sys.executable, "-c", code, path], check=True)


def test_a_file_that_was_opened_twice_is_not_saved_over(path, club):
    with pytest.raises(s5.RecordError, match="opened twice"):
        s5.open_games([path, path])[0].save(path)
    assert on_disk(path) == club


def test_a_workbook_of_several_sheets_is_not_saved_over(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "club.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["Moves", "e5-f5 e4-d4 1-0"])
        book.add_worksheet("Fees").hide()
    before, games = path.read_bytes(), s5.open_games(path)
    for save in (games[0].save, lambda file: s5.write_games(file, games)):
        with pytest.raises(s5.RecordError, match="several sheets"):
            save(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("read", [1, 300])
@pytest.mark.parametrize("use", [len, list, lambda games: games[0], s5.games_frame, s5.view, s5.openings])
def test_a_file_that_changes_is_noticed(path, club, read, use):
    games = s5.open_games(path)
    games[read - 1]
    s5.write_games(path, club[1:])
    with pytest.raises(s5.RecordError, match=r"^club\.s5 has changed"):
        use(games)


def test_edits_to_a_changed_file_can_be_saved_elsewhere_but_not_over_it(path, club, tmp_path):
    games = s5.open_games(path)
    games[-1].tags["Event"] = "Final"
    s5.write_games(path, club[:2])
    with pytest.raises(s5.RecordError, match="has changed"):
        s5.write_games(path, games)
    s5.write_games(tmp_path / "rescued.s5", games)
    rescued = on_disk(tmp_path / "rescued.s5")
    assert (on_disk(path), len(rescued), rescued[-1].tags["Event"]) == (club[:2], 300, "Final")


@pytest.mark.parametrize("change", ["append", "replace", "delete"])
def test_edits_to_a_partly_read_file_that_has_changed_can_be_saved_elsewhere(path, club, change):
    said, new = [], s5.Game(moves="a1-a2")
    games = s5.open_games(path, on_warning=said.append)
    games[1].tags["Event"] = club[1].tags["Event"] = "Final"
    text = path.read_text()
    if change == "delete":
        path.unlink()
    else:
        path.write_text(f"{text}\n{new}" if change == "append" else f"{new}\n{text}")
    with pytest.raises(s5.RecordError, match="another name"):
        s5.write_games(path, games)
    games[1].save(one := path.with_name("one.s5"))
    assert on_disk(one) == [club[1]]
    s5.write_games(rescued := path.with_name("rescued.s5"), games)
    expected = {"append": [*club, new], "replace": [*club[:2], new, *club[2:]], "delete": club[:2]}
    assert on_disk(rescued) == expected[change]
    assert ["only the games before it" in str(each) for each in said] == [True] * (change == "delete")


def test_a_folder_is_not_listed_for_each_game(path, club, monkeypatch):
    listings = []
    monkeypatch.setattr(file_store, "paths_of", lambda source: listings.append(source) or [path])
    monkeypatch.setattr(file_store, "monotonic", lambda: 100)
    games = s5.open_games(path.parent)
    assert list(games) == [games[number] for number in range(300)] == club
    assert len(listings) == 3  # on opening, at the first game, and after the last


def test_skipped_games_are_not_saved_over(path):
    path.write_text(text := path.read_text() + BAD)
    with pytest.raises(s5.RecordError, match=r"1 game of club\.s5 could not be read"):
        s5.write_games(path, s5.open_games(path, on_error="skip", on_warning=lambda _: None))
    assert path.read_text() == text


@pytest.mark.usefixtures("quickly")
@pytest.mark.parametrize("frame", [s5.games_frame, s5.moves_frame])
def test_frames_are_the_same_from_any_source(frame, path, club):
    for source in (path, s5.open_games(path), iter(club)):
        pd.testing.assert_frame_equal(frame(source), frame(club))


def test_rows_of_a_frame_stand_for_their_games(path, club):
    frame = s5.games_frame(path)
    rows = frame[frame.plies < 25].sort_values("plies", kind="stable")
    short = sorted((game for game in club if len(game) < 25), key=len)
    assert list(as_games(rows)) == list(as_games(rows.copy().set_index("game"))) == short != []
    assert list(s5.games_frame(rows).game) == list(rows.game)
    assert s5.results(rows).equals(s5.results(short))
    assert next(as_games(s5.games_frame(club).tail(1))) is club[-1]
    assert not list(as_games(frame[frame.plies > 99]))


def test_a_frame_that_cannot_name_its_games_says_so(club):
    frame = s5.games_frame(club)
    for lost in (pickle.loads(pickle.dumps(frame)), pd.concat([frame, s5.games_frame(club[::-1])])):
        with pytest.raises(TypeError, match="does not know its games"):
            as_games(lost)
    with pytest.raises(ValueError, match="lost its column 'game'"):
        as_games(frame[["plies"]])
    with pytest.raises(ValueError, match="from 1 to 300"):
        as_games(frame.assign(game=frame.game + 1))
