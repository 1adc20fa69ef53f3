import csv
import io
import json
import textwrap
import zipfile
from email.message import EmailMessage
from pathlib import Path

import pandas as pd
import pytest
from matplotlib.figure import Figure

import stack5_widget as s5
from stack5_widget.storage.copies import KeptCopyWarning
from stack5_widget.teaching import Progress
from tests.classroom.learners import gradebook as noted
from tests.widget.remote import Remote

SAMPLES = Path(__file__).parents[1] / "teaching" / "samples"
CLIMB, WOBBLE, STEP = s5.lessons()[2].exercises
PUZZLE = s5.load_puzzles(plies=1)[0]
WEEK = s5.Assignment("Week 2", [s5.lessons()[2], PUZZLE])
FIGURES = ["set", "begun", "solved", "wrong", "hints"]
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def device(name):
    return Remote(s5.learn(WEEK, name=name))


def worked(name):
    """A hint, a wrong try and a solution; then a hint and a skip."""
    board = device(name)
    board.press("Hint")
    board.lay("a2-b2")
    board.solve(CLIMB)
    for label in ("Next", "Hint", "Skip"):
        board.press(label)
    return board


def file_of(board):
    return io.BytesIO(board.download("hand-in"))


def code_of(board):
    return board.widget.progress.to_code(WEEK)


def test_everyone_has_a_row():
    book = s5.gradebook(
        [file_of(worked("team  a")), file_of(device("TeamC"))], ["Team B", "Team A", "Team C"], WEEK
    )
    assert isinstance(book, pd.DataFrame)
    assert book[[*FIGURES, "handed_in"]].T.to_dict("list") == {
        "Team B": [4, 0, 0, 0, 0, False],
        "Team A": [4, 2, 1, 1, 2, True],
        "Team C": [4, 0, 0, 0, 0, True],
    }


def test_work_handed_in_again_counts_once():
    board = worked("Team A")
    early = [file_of(board), code_of(board)]
    board.do("task", chapter=0, task=1)
    board.press("Hint")
    board.press("Skip")
    board.do("task", chapter=0, task=0)
    board.lay("a2-b2")  # at a task that is solved already
    book = s5.gradebook([*early, file_of(board), code_of(board), board.widget.progress], assignment=WEEK)
    assert book[FIGURES].to_numpy().tolist() == [[4, 2, 1, 1, 3]]


def test_two_devices_add_up_also_once_one_has_opened_the_others_file():
    home, school = worked("Team A"), worked("team a")
    school.solve(STEP)
    apart = [file_of(home), code_of(school)]
    assert s5.gradebook(apart, ["Team A"], WEEK)[FIGURES].to_numpy().tolist() == [[4, 3, 2, 2, 4]]
    handed = [file_of(home), code_of(school)]
    school.upload(home.download("json"))
    book = s5.gradebook([*handed, file_of(school)], ["Team A"], WEEK)
    assert book[FIGURES].to_numpy().tolist() == [[4, 3, 2, 2, 4]]


@pytest.mark.parametrize("typed", ["Tema A", "Jürgen Müler", "Jurgen Muller", "Jürgen", "Müller Jürgen"])
def test_a_near_miss_is_reported_and_never_guessed(typed):
    roster, meant = ["Team A", "Jürgen Müller"], "Team A" if "Tema" in typed else "Jürgen Müller"
    book = noted(code := code_of(worked(typed)), roster, WEEK)
    assert book["solved"].to_dict() == {"Team A": 0, "Jürgen Müller": 0, typed: 1}
    assert book.notes == [f"“{typed}” is not on the class list, and has a row of its own. Is it {meant}?"]
    assert s5.gradebook(code, roster, WEEK, aliases={typed.upper(): meant}).loc[meant, "solved"] == 1


def test_a_folder_of_all_sorts(tmp_path):
    (tmp_path / "Team A.json").write_bytes(file_of(worked("")).read())
    (mail := EmailMessage()).set_content(f"Grüße\n{code_of(worked('B, Team'))}", cte="quoted-printable")
    (tmp_path / "mail.eml").write_bytes(bytes(mail))
    quoted = textwrap.indent(textwrap.fill(code_of(worked("Team C")), 50), "> ")
    (tmp_path / "chat.txt").write_text(f"{code_of(worked('Team X'))[:60]}\n{quoted}", "utf-16")
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("d/work.json", file_of(worked("Team D")).read())
        archive.writestr("e/work.json", file_of(worked("Team E")).read()[:-30])
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8\xff\x81")
    (tmp_path / "names.txt").write_text("\n".join(f"Team {letter}" for letter in "ABCDE"))
    WEEK.save(tmp_path / "week.json")
    book = noted(tmp_path, tmp_path / "names.txt", tmp_path / "week.json")
    assert book["solved"].tolist() == [1, 1, 1, 1, 0]
    assert [note.split()[0] for note in book.notes] == ["all.zip/e/work.json", "chat.txt,", "photo.jpg"]
    with pytest.raises(FileNotFoundError, match="no folder or file"):
        s5.gradebook(tmp_path / "hand-ins")


def test_groups():
    other = device("Team B")
    other.solve(CLIMB)
    other.do("task", chapter=0, task=3)
    other.lay(PUZZLE.solutions[0])
    earlier = json.loads(file_of(other).read())
    for row in earlier["log"]:
        row["time"] = "2026-03-11" + row["time"][10:]
    first = s5.Assignment("Week 1", s5.lessons()[0])
    book = s5.gradebook([code_of(worked("Team A")), io.StringIO(json.dumps(earlier))], None, [first, WEEK])
    assert book.by("rule")[FIGURES].T.to_dict("list") == {
        1: [4, 0, 0, 0, 0],
        2: [4, 0, 0, 0, 0],
        4: [6, 3, 2, 1, 2],
    }
    assert book.by("task").loc[CLIMB.id, ["first_try", "prompt"]].tolist() == [0.5, CLIMB.question()]
    assert book.by("assignment")["solved"].to_dict() == {"Week 1": 0, "Week 2": 3}
    assert book.by("week").loc["2026-W11"].tolist() == [2, 2, 0, 0, 1.0]
    assert book.by("learner", "week")["hints"].tolist() == [2, 0]
    assert not s5.gradebook(code_of(other), None, first).loc["Team B", "handed_in"]
    with pytest.raises(ValueError, match="Group by one or more of"):
        book.by("colour")


def test_stored_formats_count():
    week = SAMPLES / "assignment-format-1.json"
    book = s5.gradebook(SAMPLES / "code-format-1.txt", ["Team A"], week)
    assert book[FIGURES].to_numpy().tolist() == [[8, 4, 3, 1, 2]]
    for name in ("progress-format-1.json", "progress-format-2.json"):
        old = Progress.load(SAMPLES / name)
        book, summary = s5.gradebook([SAMPLES / name, old.to_code()]), s5.progress_frame(old, by="learner")
        assert book[["solved", "wrong", "hints"]].to_dict() == summary[["solved", "wrong", "hints"]].to_dict()


def test_names_stay_text_in_a_spreadsheet_and_in_plots(tmp_path):
    book = s5.gradebook(code_of(worked("=1+1")), ["=1+1", r"$\bad{$"], WEEK)
    book.save(tmp_path / "a.csv")
    rows = list(csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:8] for row in rows[1:]] == [
        ["'=1+1", "4", "2", "1", "1", "2", "0.00", "1"],
        [r"$\bad{$", "4", "0", "0", "0", "0", "", "0"],
    ]
    ax = s5.plots.class_heat_map(book, ax=Figure().add_subplot())
    ax.figure.savefig(io.BytesIO())
    assert [text.get_text() for text in ax.texts] == ["✓", "✗", "", "", *[""] * 4, "1/1", "0/1", "", ""]


def test_the_commonest_wrong_answers_show_as_boards():
    loner = device("Team C")
    loner.lay("a1-a2", "a1-a2", "a1-a2")
    book = s5.gradebook(list(map(code_of, [worked("Team A"), worked("Team B"), loner])), assignment=WEEK)
    common, rare = book._wrong_answers(6, "en")
    assert (common.said, rare.said) == ("2 learners: a2-b2", "1 learner: a1-a2")
    assert common.scene.ghosts[0][:2] == s5.Move.parse("a2-b2")
    assert len(s5.plots.wrong_answers(book, ax=Figure().add_subplot()).child_axes) == 2


def test_nothing_handed_in_yet(tmp_path):
    for book in (s5.gradebook(tmp_path), s5.gradebook([], ["Team A"]), s5.gradebook([], assignment=WEEK)):
        assert [book.by(key)["solved"].sum() for key in ("learner", "rule", "task", "week")] == [0] * 4
        for plot in (s5.plots.class_heat_map, s5.plots.wrong_answers):
            plot(book, ax=Figure().add_subplot()).figure.savefig(io.BytesIO())


def test_saving_over_the_class_list_or_the_teachers_marks_keeps_them(tmp_path):
    (path := tmp_path / "class.csv").write_text(class_list := "Name,Born\nTeam A,2019\n")
    board = worked("Team A")
    with pytest.warns(KeptCopyWarning):
        s5.gradebook(code_of(board), path, WEEK).save(path)
    board.solve(STEP)
    book = s5.gradebook(code_of(board), ["Team A", "Team B"], WEEK)
    book.save(path)  # the same table, with more work in it
    path.write_text(marked := path.read_text("utf-8").replace("Team B,4,0", "Team B,4,ill"), "utf-8")
    with pytest.warns(KeptCopyWarning):
        book.save(path)
    assert [copy.read_text("utf-8") for copy in sorted(tmp_path.glob("*.bak*"))] == [class_list, marked]


def test_the_columns_of_a_class_list_can_be_named():
    class_list = io.StringIO("Group;Kind;Colour\n3b;Team;Red\n3b;Team;Blue")
    assert list(s5.gradebook([], class_list, name_columns=["Kind", "Colour"]).index) == [
        "Team Red",
        "Team Blue",
    ]


def test_formats_with_ids_count_once_and_for_their_own_week():
    week = s5.Assignment.load(SAMPLES / "assignment-format-2.json")
    hand_ins = [SAMPLES / "code-format-2.txt", SAMPLES / "progress-format-3.json"]
    for given in (*hand_ins, hand_ins):
        assert s5.gradebook(given, None, week)[FIGURES].T.to_dict("list") == {"Team A": [4, 2, 2, 1, 1]}
        assert not s5.gradebook(given, None, WEEK).loc["Team A", "handed_in"]
