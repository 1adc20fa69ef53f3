import csv
import io
import shutil
from pathlib import Path

import pytest

import stack5_widget as s5
from tests.classroom.test_assignment import SITE, wordy
from tests.modes.classroom.screens import at, drafted, table
from tests.widget.remote import Remote

FLAT = s5.lessons()[2]
WEEK = s5.Assignment("Week 2", FLAT)


def code_of(name):
    board = Remote(s5.learn(WEEK, name=name))
    board.lay("a2-b2")
    board.solve(FLAT.exercises[0])
    return board.widget.progress.to_code()


def test_an_assignment_is_made_by_clicking_across_reloads(home):
    board = home()
    board.press("For teachers")
    board.type("source", "flat")
    board.press("Add task 1/3")
    board.press("Add the whole lesson")
    board.type("source", "win in 1")
    board.press("›")
    board.press("Add task 2/230")
    board.press("Build my own …")
    board.lay("b2-b3", "c2-c3")
    board.press("Make it a homework task")
    board.type("caption", "Go <up>.")
    board.lay("b2-c2", "a1-a2", "b3-c3", "a1-a2", "a1-b2")
    board = home()
    board.press("Add to the assignment")
    board.press("Move up")
    board.press("Remove")
    board.press("Undo")
    board = home()
    assert drafted(board) == [
        "Stacking: lie flat (3 tasks)",
        "Go <up>.",
        "You play Crosses. Win with one tile.",
    ]
    board.press("Done: hand it out")
    assert board.notice == "Give the assignment a title first."
    board.type("title", "Week 2")
    board.press("Done: hand it out")
    week = s5.Assignment.load(io.BytesIO(board.download("assignment")))
    assert list(map(str, week.tasks[3].answers)) == ["b2-c2", "b3-c3"]
    assert (home().blocks("copy")[0]["text"], len(board.blocks("qr"))) == (week.link(SITE), 1)
    assert board.download("qr").startswith(b"\x89PNG")
    board.press("Change a copy")
    assert (len(drafted(board)), board.field("title")[0]["value"]) == (3, "Week 2 (2)")


@pytest.mark.parametrize(("kind", "answers"), [("pick", ("a1", "b2")), ("judge", (False,))])
def test_tasks_to_pick_and_to_judge(home, kind, answers):
    board = at(home(), "question?moves=b2-b3")
    board.type("kind", kind)
    for cell in ("a1", "b2", "c3", "c3"):
        board.do("tap", cell=cell)
    board.lay("b2-c2")
    board.press("Add to the assignment")
    (task,) = board.widget._session.mode.class_store.draft
    assert (task.kind, tuple(map(str, task.answers))) == (kind, tuple(map(str, answers)))


def test_an_own_task_can_be_changed_and_asks_in_the_learners_language(home):
    board = at(home(), "question?moves=b2-b3&answers=a1-a2&marks=red a1")
    board.press("Add to the assignment")
    board.press("Change")
    board.lay("c1-c2")
    board.type("hint", "Low.")
    home().press("Add to the assignment")
    (task,) = home().widget._session.mode.class_store.draft
    assert (list(map(str, task.answers)), task.hints, len(task.diagram().marks)) == (
        ["a1-a2", "c1-c2"],
        ("Low.",),
        1,
    )
    assert task.question("de") != task.question("en")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_list_of_names_is_told_from_a_message_with_no_code(home, encoding):
    board = at(home(), "gradebook?view=roster")
    board.upload("Team A\nTeam B\n".encode(encoding), "3b.txt")
    board.type("view", "learner")
    board.upload("Hello\nHere is my homework\nTeam A\n".encode(encoding), "mail.txt")
    assert [row[0] for row in table(board, "figures")] == ["Team A", "Team B"]
    assert table(board, "notes")[0][0].startswith("mail.txt has no code in it")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", ["answers.csv", "answers.txt"])
def test_an_uploaded_assignment_and_codes_are_known_by_their_text(home, encoding, name):
    board = at(home(), "gradebook")
    board.upload(WEEK._bytes().decode().encode(encoding), "week.json")
    board.upload(f"Name,Code\nTeam A,{code_of('Team A')}\n".encode(encoding), name)
    assert table(board, "notes") == []
    assert [row[:4] for row in table(board, "figures")] == [["Team A", "3", "1", "1"]]


def test_a_forms_table_in_a_folder_counts(tmp_path):
    (tmp_path / "answers.csv").write_text(f"Name,Code\nTeam A,{code_of('Team A')}")
    (tmp_path / "other class.csv").write_text("Name\nTeam Z")
    book = s5.gradebook(tmp_path, ["Team A"], WEEK)
    assert (list(book.solved), book.notes) == ([1], [])


def test_too_much_for_a_link_offers_the_file_which_a_learner_opens(home):
    board = at(home(), "share")
    board.upload(s5.Assignment("Long", wordy(80))._bytes())
    assert ("too much for a link" in board.notice, board.blocks("copy")) == (True, [])
    learner = home("learner")
    learner.choose("Homework")
    learner.upload(b"{", "cut.json")
    assert learner.notice.startswith("cut.json could not be opened as an assignment.")
    learner.upload(board.download("assignment"))
    learner.press("Skip")
    assert (home("learner").title, home("learner").detail) == ("Long (1): Exercises", wordy(2)[1].question())


def test_without_a_site_the_teacher_is_asked_for_it(home, monkeypatch):
    monkeypatch.delenv("STACK5_SITE")
    board = at(home(), "share")
    board.upload(WEEK._bytes())
    assert "type the address" in board.notice
    board.type("site", SITE)
    assert home().blocks("copy")[0]["text"] == WEEK.link(SITE)


def test_homework_is_kept_once_and_waits_in_the_menu(home):
    link = WEEK.link(SITE).removeprefix(SITE)
    board = at(home(), link[:-9])
    assert (board.title, board.notice[:38]) == ("Stack5", "This link to an assignment is broken. ")
    at(board, link).solve(FLAT.exercises[0])
    assert at(board, link).detail == FLAT.exercises[1].question()
    assert board.blocks("link")[0]["address"] == WEEK.link(SITE)
    board.do("menu")
    assert home().notice == "Your homework: Week 2"
    board.choose("Homework")
    assert [row["cells"] for row in board.blocks("rows")[0]["rows"]] == [["", "Week 2", "1/3"]]


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_page_shows_the_frames_table_and_keeps_it(home):
    board, codes = at(home(), "gradebook"), [code_of("team a"), code_of("Tema B")]
    board.upload(b"Name\nTeam A\nTeam B\nTeam C", "class.csv")
    board.upload(WEEK._bytes(), "week.json")
    board.upload(b'{"kind": "stack5-pro', "cut.json")
    board.do("paste", text=f"Hello! {codes[0]} and again {codes[0]}\n{codes[1]}")
    board = home()
    s5.gradebook(codes, ["Team A", "Team B", "Team C"], WEEK).save(frame := io.StringIO())
    shown = list(csv.reader(board.download("csv").decode("utf-8-sig").splitlines()))
    assert shown[1:] == list(csv.reader(frame.getvalue().splitlines()))[1:]
    (damaged, _), (_, (yes, *_)) = table(board, "notes")
    assert (damaged[:26], yes["label"]) == ("cut.json could not be read", "Yes, Team B")
    board.do(**yes["action"])
    assert [row[:5] for row in table(home(), "figures")] == [
        ["Team A", "3", "1", "1", "1"],
        ["Team B", "3", "1", "1", "1"],
        ["Team C", "3", "0", "0", "0"],
    ]
    board.type("view", "wrong")
    assert board.scene["ghosts"][0][:2] == [[0, 1], [1, 1]]
    board.type("view", "names")
    board.type("alias Tema B", "")
    board.do(**table(board, "hand-ins")[0][2][1]["action"])
    assert board.detail == "Handed in: 1 of 4"
    board.press("Undo")
    assert board.detail == "Handed in: 2 of 4"


def test_two_boards_keep_each_others_hand_ins(home):
    one, other = at(home(), "gradebook"), at(home(), "gradebook")
    one.do("paste", text=code_of("Team A"))
    other.do("paste", text=code_of("Team B"))
    assert [row[0] for row in table(home(), "figures")] == ["Team A", "Team B"]


@pytest.mark.parametrize("lang", ["en", "de"])
def test_format_1_opens_in_every_view(home, tmp_path, lang):
    shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "teacher")
    board = home(lang=lang)
    assert (board.field("title")[0]["value"], len(drafted(board))) == ("Week 3", 1)
    assert at(board, "assignment").blocks("rows")[0]["rows"][0]["cells"] == ["", "Week 2", "0/4"]
    assert table(at(board, "gradebook"), "figures")[0][:6] == ["Team Alpha", "8", "4", "3", "1", "2"]
    for view, _ in board.field("view")[0]["options"]:
        board.type("view", view)
        assert (board.notice, len(table(board, "notes")), board.field("view")[0]["value"]) == (
            "",
            view not in ("wrong", "roster"),
            view,
        )
