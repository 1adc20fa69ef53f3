"""Reading xlsx, xls and ods, and writing xlsx."""

import datetime
import sys
from pathlib import Path

import openpyxl
import pytest

import stack5_widget as s5
from tests.records.helpers import FOUR, NUMBERED, WON, ods, quietly, read, summary, xlsx

TABLE = [["Kreuz", "Runde", "Züge"], ["Team A", "1", FOUR]]
GAME = s5.Game(moves=FOUR, tags={"Kreuz": "Team A", "Runde": "1"})


def test_ods_and_xls():
    assert quietly(ods(TABLE)) == quietly(Path(__file__).with_name("club.xls")) == [GAME]


def test_every_visible_sheet_that_holds_games():
    sheets = {
        "Table": [TABLE[0], ["Team A", 1.0, "e5-f5 e4-d4 ; fine\ne5-e4 f4-f3"]],
        "Members": [["Name"], ["Team A"]],
        "Empty": [],
        "Old": TABLE,
        "Sheet": [[], [None, "Date:", datetime.date(2026, 3, 1)], [], [None, "No", "Move"]]
        + [[None, *row] for row in enumerate(WON.split(), 1)],
        "Record": [['[Event "A"]'], [], [NUMBERED]],
    }
    games, (said,) = read(xlsx(sheets, hidden=["Old"]))
    assert summary(games) == [(FOUR, "*"), (WON, "1-0"), (FOUR, "*")]
    assert [game.tags for game in games] == [GAME.tags, {"Date": "2026-03-01"}, {"Event": "A"}]
    assert said.startswith("sheet 'Members'")


def test_errors_name_the_sheet_and_row(tmp_path):
    (tmp_path / "club.xlsx").write_bytes(xlsx({"May": [[], [], *TABLE, ["Two\nlines", 2, "e5-f5 f5-e5"]]}))
    with pytest.raises(s5.RecordError, match=r"club\.xlsx, sheet 'May', game 2, row 5: move 1") as caught:
        read(tmp_path / "club.xlsx")
    assert "Blatt 'May', Partie 2, Zeile 5" in caught.value.explain("de")


@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx({"A": {"A1": "Moves", "XFD1048576": 1}}),
        lambda: xlsx({"A": {"A1": "Moves", "BZ1000000": 1}}),
        lambda: ods([["x" * 10_000]], repeated=1000),
    ],
    ids=["farthest", "far", "repeated"],
)
def test_a_small_workbook_that_would_fill_the_memory(make):
    with pytest.raises(s5.RecordError, match="past the limit"):
        read(make())


def test_writing_keeps_text_as_text(tmp_path):
    texts = [
        "=1+1",
        "007",
        "1-2",
        "http://example.org",
        "'=1",
        "",
        " a\tb\n",
        "_x0041_",
        "<r>a</r>",
        '"a',
        "😀",
    ]
    odd = s5.Game(moves=FOUR, tags={text: text for text in texts})
    odd.root.comment = odd.end.comment = "".join(texts)
    games = [odd, *s5.read_games(Path(__file__).parents[1] / "records" / "format-1.s5")]
    s5.write_games(tmp_path / "a.xlsx", games)
    assert quietly(tmp_path / "a.xlsx") == games
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert {cell.data_type for row in sheet for cell in row if cell.value} == {"s"}
    assert [cell.value for cell in sheet[2][1:5]] == texts[:4]


def test_what_cannot_be_written_changes_no_file(tmp_path, monkeypatch):
    long = GAME.copy()
    long.end.comment = "😀" * 17_000
    with pytest.raises(ValueError, match=r"Game 2 needs a cell .* holds 32,767"):
        s5.write_games(tmp_path / "a.xlsx", [GAME, long])
    monkeypatch.setitem(sys.modules, "xlsxwriter", None)
    with pytest.raises(ValueError, match="needs the package XlsxWriter"):
        GAME.save(tmp_path / "a.xlsx")
    assert not list(tmp_path.iterdir())


def test_where_there_are_no_processes(monkeypatch):
    data = xlsx({"A": TABLE})
    monkeypatch.setattr(sys, "platform", "emscripten")
    assert quietly(data) == [GAME]
