import io

import openpyxl
import pandas as pd
import pytest

from stack5_widget.classroom.roster import read_roster

NAMES = ["Team Ärger", "Team B"]


def workbook(classes):
    book = openpyxl.Workbook()
    book.active.append(["Notes for the term"])
    for title, names in classes.items():
        sheet = book.create_sheet(title)
        for row in [["Club"], [], [None, "Nr", "Name"], *([None, n, name] for n, name in enumerate(names))]:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "Team Ärger\n\nTeam B\n",
        "1. Team Ärger\r\n2. Team B",
        "1;Team Ärger\n2;Team B",
        "Class 3b,,\n,,\nNo.,Student name,Mail\n1,Team Ärger,a@example.org\n2,Team B,\n,Total: 2,",
        "Klasse 3b\nNr.;Name;Vorname;Geburtstag\n1;Ärger;Team;1.2.2019\n2;B;Team;",
        "Last name\tFirst name\tTeam\nÄrger\tTeam\tred\nB\tTeam\tblue",
        "Name,First name\nTeam Ärger,Team\nTeam B,Team",
        "Schüler/in\nTeam Ärger\nSchüler/in\nTeam B",
        "Name,Surname\nTeam,Ärger\nTeam,B",
        "Name;Nachname\nTeam Ärger;Ärger\nTeam B;B",
        "Name;Frau Roth\nKlasse;2b\n\nNr;Schüler;Note\n1;Team Ärger;2\n2;Team B;1",
        "Nr;Nachname;Vorname\n1;Ärger;Team\n2;B;Team\nAnzahl;2;",
        "Class 2b\n\n1. Team Ärger\n2. Team B",
        "```text\nTeam Ärger\nTeam B\n```",
    ],
)
def test_lists_as_teachers_keep_them(text, encoding, tmp_path):
    (tmp_path / "class.csv").write_bytes(text.encode(encoding))
    assert read_roster(tmp_path / "class.csv") == (NAMES, [])


def test_a_comma_within_a_name_parts_nothing(tmp_path):
    for name, text in (
        ("a.txt", "A, Team\nB, Team"),
        ("b.csv", "Name\nA, Team\nB, Team"),
        ("c.csv", '"A, Team"\n"B, Team"'),
    ):
        (tmp_path / name).write_text(text)
        assert read_roster(tmp_path / name).names == ["A, Team", "B, Team"]


def test_one_name_does_not_decide_for_its_column(tmp_path):
    (tmp_path / "class.csv").write_text("Name;Vorname\nDe Team;Team\nB;Club")
    assert read_roster(tmp_path / "class.csv").names == ["Team De Team", "Club B"]
    (tmp_path / "class.txt").write_text("Team A, Team B, Team C")
    assert read_roster(tmp_path / "class.txt").names == ["Team A", "Team B", "Team C"]


def test_a_workbook_and_frames(tmp_path):
    (tmp_path / "class.xlsx").write_bytes(workbook({"3b": NAMES, "3c": ["Team C"]}))
    names, (note,) = read_roster(tmp_path / "class.xlsx")
    assert (names, "Only those on “3b”" in str(note)) == (NAMES, True)
    frame = pd.DataFrame({"age": [7, 8, 9], "Name": [*NAMES, None]})
    assert [read_roster(each).names for each in (frame, frame["Name"], frame.set_index("Name"))] == [
        NAMES
    ] * 3


def test_namesakes_are_reported():
    names, (note,) = read_roster(["Team A", "team  a"])
    assert (names, "on the class list twice" in str(note)) == (["Team A"], True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "No names were found"),
        (b"Team A;red\nTeam B;blue", "Write “Name” above their column"),
        (b"%PDF-1.4", "neither a spreadsheet nor text"),
        (b"PK\x03\x04 cut", "archive is damaged"),
        (b"\xd0\xcf\x11\xe0 cut", "workbook is damaged"),
    ],
)
def test_what_cannot_be_told_is_refused(content, message, tmp_path):
    (tmp_path / "class.csv").write_bytes(content)
    with pytest.raises(ValueError, match=message):
        read_roster(tmp_path / "class.csv")
