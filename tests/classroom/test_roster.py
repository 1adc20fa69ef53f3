import io
import itertools

import openpyxl
import pandas as pd
import pytest

from stack5_widget.classroom.roster import read_class_list, read_roster
from stack5_widget.storage.files import named_bytes
from tests.records.helpers import zipped

NAMES = ["Team Ärger", "Team B"]


def saved(text, name="class.csv"):
    return named_bytes(text.encode(), name)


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
        "Class 2b\n\n1. Team Ärger\n2. Team B\n\nTeacher: Club",
        "Class 2b\nName\nTeam Ärger\n\nClass 2b\nName\nTeam B",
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


@pytest.mark.parametrize("heading", ["Name\n", ""])
def test_two_classes_in_one_list_are_refused_until_a_column_is_chosen(heading):
    text = f"Class 3a\n{heading}Team Ärger\n\nClass 3b\n{heading}Team B"
    with pytest.raises(ValueError, match="several classes: Class 3a, Class 3b"):
        read_roster(saved(text))
    assert read_roster(saved(text), [0]).names == NAMES


@pytest.mark.parametrize("names", [["Klassen, Team", "Kurs, Team", "B, Team"], ["Class 3a", "Class 3b"]])
def test_names_that_look_like_titles_stay(names):
    assert read_roster(saved("\n".join(names), "class.txt")).names == names


def test_one_name_does_not_decide_for_its_column(tmp_path):
    (tmp_path / "class.csv").write_text("Name;Vorname\nDe Team;Team\nB;Club")
    assert read_roster(tmp_path / "class.csv").names == ["Team De Team", "Club B"]
    (tmp_path / "class.txt").write_text("Team A, Team B, Team C")
    assert read_roster(tmp_path / "class.txt").names == ["Team A", "Team B", "Team C"]


def test_a_workbook_and_frames(tmp_path):
    (tmp_path / "class.xlsx").write_bytes(workbook({"3b": NAMES, "3c": ["Team C"]}))
    with pytest.raises(ValueError, match=r"several sheets: 3b, 3c\. Save your class"):
        read_roster(tmp_path / "class.xlsx")
    (tmp_path / "class.xlsx").write_bytes(workbook({"3b": NAMES, "Present": NAMES[:1]}))
    assert read_roster(tmp_path / "class.xlsx") == (NAMES, [])
    frame = pd.DataFrame({"age": [7, 8, 9], "Name": [*NAMES, None]})
    assert [read_roster(each).names for each in (frame, frame["Name"], frame.set_index("Name"))] == [
        NAMES
    ] * 3


def test_namesakes_stay_two_entries():
    assert read_roster(["Team A", "team  a"]).names == ["Team A", "team a"]
    assert read_roster(saved("Name;Vorname\nA;Team\nA;Team")).names == ["Team A", "Team A"]


@pytest.mark.parametrize(
    "text",
    [
        "FAMILY_NAME_OF_STUDENT;FIRST_NAME_OF_STUDENT\nÄrger;Team\nB;Team",
        "name;longName;foreName\nAergTea;Ärger;Team\nBTea;B;Team",
        "name\tlongName\tforeName\tklasse.name\nx1\tÄrger\tTeam\t3b\nx2\tB\tTeam\t3b",
        "Name;Langname;Vorname\nAergTea;Ärger;Team\nBTea;B;Team",
        "Student,ID,SIS Login ID,Q\n,,,Manual Posting\n    Points Possible,,,9\nTeam Ärger,1,a,2\n"
        'Team B,2,b,\n"Student, Test",3,c,',
        "Student,ID,Section\nPoints Possible,,\nTeam Ärger,1,a\nTeam B,2,a\nTest Student,3,a",
        "Last Name,First Name,Email Address,Week 2\nDate,,,Mar 11\nPoints,,,100\nÄrger,Team,,\nB,Team,,",
        "OrgDefinedId,Username,Last Name,First Name,End-of-Line\n#1,#a,Ärger,Team,#\n#2,#b,B,Team,#",
        "Identifier,Full name,Status\nParticipant 11,Team Ärger,Submitted\nParticipant 12,Team B,",
        "Name of teacher;Name of student\nClub;Team Ärger\nClub;Team B",
        "Team name;Name\nRed;Team Ärger\nBlue;Team B",
        "Vor- und Nachname\nTeam Ärger\nTeam B\n```",
        "```csv\nName;Note\nTeam Ärger;1\nTeam B;2\n```\n",
        "```csv\n1;Team Ärger\n2;Team B\n```\n",
        "| No. | Name |\n|---|---|\n| 1 | Team Ärger |\n| 2 | Team B |",
        "Teilnehmerliste\n\x1b[32mTeam A\u0308rger\x1b[0m\nTeam B\0\n2",
        "Klasse 3b\n\nTeam Ärger\n\u200bTeam\xa0B\n-----\nTotal 2",
    ],
)
def test_lists_as_schools_export_them(text):
    assert read_roster(saved(text)) == (NAMES, [])


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Apellido;First name\nÄrger;Team\nBe;Team", ["First name", "Apellido"]),
        ("Name;Zweiter Name\nTeam;Ärger\nTeam;Be", ["name", "zweiter  name"]),
        ("Name;Name\nTeam Ärger;Club A\nTeam Be;Club B", 0),
        ("Team Ärger;red\nTeam Be;blue", [0]),
        ("Club\n\nNom;Prénom\nÄrger;Team\nBe;Team", ["Prénom", "Nom"]),
    ],
)
def test_a_list_in_doubt_is_refused_until_its_columns_are_picked(text, columns):
    with pytest.raises(ValueError, match=r"“First name” and “Last name”.*name_columns"):
        read_roster(saved(text))
    class_list = read_class_list(saved(text))
    assert (bool(class_list.doubt), class_list.picked, class_list.names) == (True, (), [])
    assert read_roster(saved(text), columns).names == ["Team Ärger", "Team Be"]


def test_a_list_tells_how_it_was_read():
    class_list = read_class_list(saved("Club\n\nNr;Name;;Vorname\n1;A;;Team\n2;B;;Team\n3;;;\nSumme;2"))
    assert class_list.columns == [
        (0, "Nr", ["1", "2", "3"]),
        (1, "Name", ["A", "B"]),
        (3, "Vorname", ["Team"] * 2),
    ]
    assert (class_list.picked, class_list.has_heading, class_list.doubt) == ((3, 1), True, None)
    assert class_list.passed_over == [(1, "Club"), (6, "3"), (7, "Summe 2")]
    assert class_list.pick([1]).names == ["A", "B"]
    with pytest.raises(ValueError, match=r"“Mail” is not exactly one column.* 0 \(Nr\), 1 \(Name\)"):
        class_list.pick("Mail")


def test_the_teacher_says_whether_there_is_a_heading():
    class_list = read_class_list(saved("Nom;Prénom\nA;Club"))
    assert class_list.pick([1, 0]).names == ["Prénom Nom", "Club A"]
    assert class_list.pick([1, 0], has_heading=True).names == ["Club A"]
    assert read_class_list(saved("Kind\nTeam A")).pick(0, has_heading=False).names == ["Kind", "Team A"]


def test_a_long_list_is_read_whole_or_refused():
    names = [f"Team {number}" for number in range(6000)]
    assert read_roster(saved("\n".join(names), "class.txt")).names == names
    assert read_roster(named_bytes(workbook({"all": names}), "class.xlsx")).names == names
    for endless in (saved("Team A\n" * 21_000), itertools.repeat("Team A")):
        with pytest.raises(ValueError, match="more than 20000 names"):
            read_roster(endless)


def test_a_zip_of_one_list():
    one = {"export/class.csv": "Last name,First name\nÄrger,Team\nB,Team", "__MACOSX/._class.csv": "x"}
    assert read_roster(named_bytes(zipped(one), "class.zip")) == (NAMES, [])
    with pytest.raises(ValueError, match="several files"):
        read_roster(named_bytes(zipped({**one, "other.csv": "Team C"}), "class.zip"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "No names were found"),
        (b"Team A;red\nTeam B;blue", "Write “Name” above their column"),
        (b'Name;Note\nTeam A;"good\nTeam B;fair', "quotation mark in row 2"),
        (b"%PDF-1.4", "neither a spreadsheet nor text"),
        (b"PK\x03\x04 cut", "archive is damaged"),
        (b"\xd0\xcf\x11\xe0 cut", "workbook is damaged"),
    ],
)
def test_what_cannot_be_told_is_refused(content, message, tmp_path):
    (tmp_path / "class.csv").write_bytes(content)
    with pytest.raises(ValueError, match=message):
        read_roster(tmp_path / "class.csv")
