import io
import random
import textwrap
import zipfile
from email.message import EmailMessage

import pytest

import stack5_widget as s5
from stack5_widget.classroom.hand_ins import HandIn, NoHandInError, hand_ins_in, is_class_list
from stack5_widget.storage.files import named_bytes
from stack5_widget.teaching import Progress
from tests.records.helpers import xlsx, zipped
from tests.storage.outlook import compound_file, message

pytestmark = pytest.mark.filterwarnings("ignore:.*bears no name")
TASK = s5.lessons()[0].exercises[0]


def worked(name=""):
    progress, trial = Progress(name), TASK.start()
    progress.record(TASK, trial, "a1-a2", trial.answer("a1-a2"))
    return progress


def work(name=""):
    worked(name).save(file := io.BytesIO())
    return file.getvalue()


def code(name=""):
    return worked(name).to_code()


def found(data, name):
    """Whose work a file holds, and the notes on it."""
    return [
        each.progress.name or each.label if isinstance(each, HandIn) else str(each)
        for each in hand_ins_in(named_bytes(data, name))
    ]


def mail(text, *attached, subject="Homework"):
    sent = EmailMessage()
    sent["Subject"] = subject
    sent.set_content(text)
    for each in attached:
        if isinstance(each, EmailMessage):
            sent.add_attachment(each)
        else:
            sent.add_attachment(each[1], "application", "octet-stream", filename=each[0])
    return sent


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("Team A_11_assignsubmission_file/progress.json", "Team A"),
        ("Team A_11_assignsubmission_file_/week 2.json", "Team A"),
        ("Team A_11_assignsubmission_file_progress.json", "Team A"),
        ("ateam_1234_567890_progress.json", "ateam"),
        ("ateam_LATE_1234_567890_progress-1.json", "ateam"),
        ("Week 2_teama_attempt_2026-03-11-09-30-00_work.json", "teama"),
        ("1234-56789 - Team A - Mar 11, 2026 930 AM/work.json", "Team A"),
        ("Submitted files/Team A/Week 2/Version 1/work.json", "Team A"),
        ("Team A/Week 2/Version 2/work.json", "Team A"),
        ("Team A/progress.json", "Team A"),
        ("hand-ins/Team A.json", "Team A"),
        ("Submitted files/3b/Team A.json", "Team A"),
        ("anna_2026_03_11.json", "anna_2026_03_11"),
    ],
)
def test_nameless_work_is_called_after_its_sender(path, name):
    assert found(zipped({path: work()}), "download.zip") == [name]


def test_a_signed_name_outranks_the_folders():
    assert found(zipped({"Team A_11_assignsubmission_file/progress.json": work("Team B")}), "a.zip") == [
        "Team B"
    ]


def test_nameless_hand_ins_never_share_a_row(tmp_path):
    path = tmp_path / f"{'a long name ' * 8}.zip"
    long = "x" * 90
    names = ["a.json", "b.json", "3b/c.json", "3c/c.json", f"{long}1.json", f"{long}2.json"]
    names += [f"Team A_{number}_assignsubmission_file/progress.json" for number in (11, 12)]
    path.write_bytes(zipped({name: work() for name in names}))
    book = s5.gradebook(path)
    assert len(book) == len(names)
    assert {"a", "b", "3b/c", "3c/c", "Team A (11)", "Team A (12)"} < set(book.index)


@pytest.mark.parametrize("between", ["<br>", "<br />\r\n", "</p><p>", "<wbr>", "</span>&nbsp;<span lang=de>"])
def test_a_code_typed_into_a_platform(between):
    broken = between.join(textwrap.wrap(code(), 30)).replace("+", "&#43;")
    page = (
        f"<!DOCTYPE html><html><head><title>x</title></head><body><p>Hello</p><p>{broken}</p></body></html>"
    )
    assert found(zipped({"Team A_11_assignsubmission_onlinetext/onlinetext.html": page}), "a.zip") == [
        "Team A"
    ]


def test_a_sender_is_noted_only_if_nothing_of_theirs_counts():
    download = {
        "Team A_11_assignsubmission_onlinetext/onlinetext.html": "<p>See my file</p>",
        "Team A_11_assignsubmission_file/work.zip": zipped({"progress.json": work()}),
        "Team B_12_assignsubmission_onlinetext/onlinetext.html": "<p>I forgot</p>",
        "Team C_13_assignsubmission_file/work.docx": zipped({"word/document.xml": "<a/>"}),
    }
    name, forgot, document = found(zipped(download), "a.zip")
    assert (name, "Team B_12" in forgot, "has no code" in forgot) == ("Team A", True, True)
    assert "is a Word document (.docx), and does not count. If a code stands in it, copy" in document


@pytest.mark.parametrize("encoding", ["utf-8", "cp850", "cp437"])
def test_a_zip_that_does_not_say_how_its_names_are_written(encoding):
    raw = "Jörg".encode(encoding)
    archive = zipped({f"{'#' * len(raw)}.json": work()}).replace(b"#" * len(raw) + b".json", raw + b".json")
    assert not zipfile.ZipFile(io.BytesIO(archive)).infolist()[0].flag_bits & 0x800
    assert found(archive, "all.zip") == ["Jörg"]


def test_a_zip_from_a_mac():
    assert found(zipped({"Jo\u0308rg.json": work()}), "all.zip") == ["Jörg"]


def test_all_that_a_mail_carries_counts():
    forwards = [mail(code("Team B")), mail("Here", ("c.json", work("Team C"))), mail("Sorry", subject="Ill")]
    sent = mail("Dear teacher", ("progress.json", work("Team A")), ("photo.jpg", b"\xff\xd8\xff"), *forwards)
    *names, note = found(bytes(sent), "mail.eml")
    assert names == ["Team A", "Team B", "Team C"]
    assert note.startswith("mail.eml/Ill.eml has no code")


def test_a_mail_of_html_alone_and_one_that_attaches_to_its_html():
    sent = EmailMessage()
    sent.set_content("<br>".join(textwrap.wrap(code("Team A"), 30)), subtype="html", cte="quoted-printable")
    assert found(bytes(sent), "mail.eml") == ["Team A"]
    sent = mail(text := code("Team A"))
    sent.add_alternative(f"<p>{text}</p>", subtype="html")
    sent.get_payload()[1].add_attachment(work("Team B"), "application", "json", filename="b.json")
    assert found(bytes(sent), "mail.eml") == ["Team A", "Team B"]


def test_a_mail_from_outlook():
    attached = [("b.json", work("Team B") + b" " * 5000), message(code("Team C"), subject="Fwd")]
    saved = compound_file(message(f"Grüße\r\n{code('Team A')}", attached))
    assert found(saved, "mail.msg") == ["Team A", "Team B", "Team C"]


def test_a_damaged_mail_is_a_note():
    saved = compound_file(message("Hello", [("b.json", b"x" * 5000), message("Hello")]))
    assert "This mail is damaged" in found(saved[:600], "mail.msg")[0]
    chance = random.Random(1)
    for _ in range(300):
        damaged = bytearray(saved)
        for _ in range(4):
            damaged[chance.choice([chance.randrange(8, 600), -chance.randrange(1, 2000)])] = chance.randrange(
                256
            )
        assert all(isinstance(each, ValueError) for each in hand_ins_in(named_bytes(bytes(damaged), "a.msg")))


@pytest.mark.parametrize("suffix", ["xlsx", "csv", "csv.zip"])
def test_a_forms_answers(suffix, tmp_path):
    rows = [["ID", "Start time", "Email", "Name", "Your code"]]
    answers = [("Team A", "oops"), ("Team A", code()), ("anonymous", code("Team B")), ("Team C", "I forgot")]
    rows += [[str(number), "3/11/26 9:00", "", name, given] for number, (name, given) in enumerate(answers)]
    text = "\n".join(map(",".join, rows)).encode()
    content = {"xlsx": xlsx({"Form1": rows}), "csv": text, "csv.zip": zipped({"form.csv": text})}[suffix]
    (tmp_path / f"form.{suffix}").write_bytes(content)
    (tmp_path / "class.xlsx").write_bytes(xlsx({"3b": [["Name"], ["Team A"]]}))
    with pytest.warns(UserWarning, match="no code in the row of “Team C”"):
        book = s5.gradebook(tmp_path)
    assert book["solved"].to_dict() == {"Team A": 1, "Team B": 1}
    assert sum("no code" in note for note in book.notes) == 1
    assert not is_class_list(named_bytes(content, f"form.{suffix}"))


@pytest.mark.parametrize("text", ["Hello\nhere is my homework\nTeam A", "Team A\nTeam B\nTeam C", ""])
def test_lines_with_no_code_are_no_class_list(text):
    file = named_bytes(text.encode(), "work.txt")
    assert not is_class_list(file)
    (note,) = hand_ins_in(file)
    assert (type(note), str(note).split(",")[0]) == (NoHandInError, "work.txt has no code in it")


@pytest.mark.parametrize("text", ["Hello\nName\nTeam A\nBye", "Name: Team A\nKlasse: 3b\nCode:"])
def test_a_message_that_mentions_a_name_is_no_class_list(text):
    assert not is_class_list(named_bytes(text.encode(), "work.txt"))


def test_a_table_with_a_heading_is_a_class_list():
    assert is_class_list(file := named_bytes(b"Name;Vorname\nA;Team", "class.txt"))
    assert file.tell() == 0
    assert is_class_list(named_bytes(xlsx({"3b": [["Club"], ["Name"], ["Team A"]]}), "class.xlsx"))


def test_an_empty_zip_is_noted():
    assert found(zipped({}), "all.zip")[0].startswith("all.zip has no code")


@pytest.mark.parametrize("name", ["work.json", "chat.txt"])
def test_a_progress_file_copied_from_a_chat(name):
    assert found(b"```json\r\n" + work("Team A") + b"\r\n```\r\n", name) == ["Team A"]
