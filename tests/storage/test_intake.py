import gzip
import io
import json
import warnings
from email.message import EmailMessage

import openpyxl
import pytest

import stack5_widget as s5
from stack5_widget.classroom.hand_ins import HandIn, hand_ins_in
from stack5_widget.classroom.roster import read_roster
from stack5_widget.storage import workbook_host
from stack5_widget.storage.errors import FileTooLargeError
from stack5_widget.storage.files import named_bytes
from stack5_widget.storage.intake import Intake, read_json
from stack5_widget.teaching import Progress
from tests.records.helpers import xlsx, zipped


def test_a_folder_gives_its_texts_and_sheets_by_name(tmp_path):
    (tmp_path / "10.txt.gz").write_bytes(gzip.compress("Jörg".encode("cp1252")))
    (tmp_path / "2.zip").write_bytes(
        zipped({"a.txt": "A", "b.xlsx": xlsx({"May": [["B", 1]]}), "c.old": "C"})
    )
    (tmp_path / "3.zip").write_bytes(b"PK\3\4 cut")
    for litter in (".hidden", "games.s5.bak", "games.s5.bak2"):
        (tmp_path / litter).write_text("litter")
    found = [
        (
            part.name.removeprefix(f"{tmp_path}/"),
            "unwanted" if part.is_unwanted else "error" if part.error else part.text() or list(part.rows),
        )
        for part in Intake(lambda part: not part.name.endswith(".old")).parts(tmp_path)
    ]
    assert found == [
        ("2.zip/a.txt", "A"),
        ("2.zip/b.xlsx", [[1, ["B", "1"]]]),
        ("2.zip/c.old", "unwanted"),
        ("3.zip", "error"),
        ("10.txt.gz", "Jörg"),
    ]


def test_a_mail_gives_its_text_once():
    mail = EmailMessage()
    mail.set_content("Grüße", cte="quoted-printable")
    mail.add_alternative("<p>Grüße</p>", subtype="html")
    mail.add_attachment("e5-f5", filename="game.txt")
    mail.add_attachment(b"\x89PNG", "image", "png", cid="<logo>")
    texts = [part.text().split() for part in Intake().parts(named_bytes(bytes(mail), "mail.eml"))]
    assert texts == [["Grüße"], ["e5-f5"]]


class Endless(io.RawIOBase):
    name = "endless.txt"
    given = 0

    def read(self, size=-1):
        self.given += size
        return b"x" * (size - 1) + b"\n"


@pytest.mark.parametrize("read", [read_roster, Progress.load, s5.Assignment.load])
def test_a_file_that_is_read_whole_has_a_limit(read):
    with pytest.raises(ValueError, match=r"limit of [15]0 MB"):
        read(file := Endless())
    assert file.given < 51_000_000


def test_a_packed_text_has_the_limit_too():
    part = next(Intake().parts(io.BytesIO(gzip.compress(b"x" * 3_000_000))))
    with pytest.raises(FileTooLargeError, match="limit of 2 MB"):
        part.text(2_000_000)


def test_a_hand_in_archive_has_the_limits_of_a_record_archive():
    work = io.BytesIO()
    Progress("Team A").save(work)
    archive = zipped({"a.json": work.getvalue(), "b.zip": zipped({"b.json": work.getvalue()}, 12)})
    good, bad = hand_ins_in(named_bytes(archive, "all.zip"))
    assert (type(good), good.source, good.progress.name) == (HandIn, "all.zip/a.json", "Team A")
    assert str(bad).startswith("all.zip/b.zip/b.json could not be read")
    assert "unusual method" in str(bad)


@pytest.mark.parametrize("content", [zipped({"a.json": "{}"}), xlsx({"A": [["{}"]]}), b"\x81\x8d"])
def test_json_is_one_text(content):
    with pytest.raises(ValueError, match=r"a\.json is damaged, or is no sample: it is not text"):
        read_json(named_bytes(content, "a.json"), "sample")


def test_a_merged_cell_has_its_text_at_the_top_left():
    book = openpyxl.Workbook()
    for row in (["Club"], ["Team A", 1]):
        book.active.append(row)
    book.active.merge_cells("A1:B1")
    book.save(file := io.BytesIO())
    file.seek(0)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert workbook_host.dump(file, rows := io.BytesIO()) == {"sheets": 1}
    assert [json.loads(row)[2] for row in rows.getvalue().splitlines()] == [["Club", ""], ["Team A", "1"]]
