import json
import re
import shutil
import threading
from pathlib import Path

import pytest

import stack5_widget as s5
from stack5_widget.modes.classroom import grading
from stack5_widget.runtime import scheduler
from tests.classroom.learners import CLIMB, STEP, WEEK_1, WEEK_2, WOBBLE, code, old_file, solving
from tests.classroom.test_roster import workbook
from tests.modes.classroom.screens import at, press_in, table, texts


def teacher(home, roster="", *codes, **options):
    board = at(home(**options), "gradebook?view=roster")
    board.type("roster", roster)
    board.type("view", "learner")
    for week in (WEEK_2, WEEK_1):
        board.upload(week._bytes())
    if codes:
        board.do("paste", text="\n".join(codes))
    return board


def solved(board, week=WEEK_1):
    """How many tasks each row has solved. It leaves the board at the list of that week's hand-ins."""
    at(board, f"gradebook?id={week._edition}")
    figures = {row[0]: int(row[3]) for row in table(board, "figures")}
    board.type("view", "names")
    return figures


def test_removing_takes_one_weeks_hand_in_and_can_be_undone_after_a_reload(home):
    first = solving(WEEK_1, STEP, CLIMB, name="Club")
    second = solving(WEEK_2, CLIMB, progress=first.widget.progress)
    board = teacher(
        home, "Club", first.widget.progress.to_code(WEEK_1), second.widget.progress.to_code(WEEK_2)
    )
    board.upload(second.download("hand-in"), "the same as a file.json")
    assert (solved(board, WEEK_2), len(table(board, "hand-ins"))) == ({"Club": 1}, 1)
    press_in(board, "hand-ins", "Remove")
    board = home()
    assert (solved(board, WEEK_1), solved(board, WEEK_2)) == ({"Club": 2}, {"Club": 0})
    board.do("own_things")
    board.choose("Club’s hand-in (Week 2")
    assert solved(home(), WEEK_2) == {"Club": 1}


def test_namesakes_are_settled_one_by_one_and_for_later_weeks_too(home):
    red, blue = solving(WEEK_1, CLIMB, name="Team"), solving(WEEK_1, CLIMB, STEP, name="Team")
    board = teacher(home, "Team Red\nTeam Blue", red.widget.progress.to_code(WEEK_1))
    press_in(board, "notes", "Yes, Team Red")
    board.do("paste", text=blue.widget.progress.to_code(WEEK_1))
    assert solved(board) == {"Team Red": 1, "Team Blue": 0, f"Team ({blue.widget.progress.id[:4]})": 2}
    press_in(board, "notes", "Yes, Team Blue")
    later = solving(WEEK_2, CLIMB, progress=blue.widget.progress)
    board.upload(later.download("hand-in"))
    assert board.notice == "Taken in: Team\nIt is for “Week 2”."
    assert solved(home(), WEEK_1) == {"Team Red": 1, "Team Blue": 2}
    assert solved(home(), WEEK_2) == {"Team Red": 0, "Team Blue": 1}


def test_one_of_two_older_hand_ins_under_one_name_is_moved_and_back(home):
    board = teacher(home, "Club\nClub")
    for task in (CLIMB, STEP):
        board.upload(old_file(solving(WEEK_1, task, name="Club")).read())
    assert solved(board) == {"Club": 2, "Club (2)": 0}
    press_in(board, "hand-ins", "Move …")
    board.type("move to", "Club (2)")
    board.press("Move this hand-in")
    board = home()
    assert solved(board) == {"Club": 1, "Club (2)": 1}
    press_in(board, "hand-ins", "Move …", row=1)
    board.type("move to", "")
    board.press("Move this hand-in")
    assert solved(board) == {"Club": 2, "Club (2)": 0}


def test_moving_all_covers_later_hand_ins_even_if_the_only_one_was_moved_singly(home):
    learner = solving(WEEK_1, CLIMB, name="Team")
    board = teacher(home, "Team Red\nTeam Blue", learner.widget.progress.to_code(WEEK_1))
    board.type("view", "names")
    for row, label in (("Team Red", "Move this hand-in"), ("Team Blue", "Move all from this learner")):
        press_in(board, "hand-ins", "Move …")
        board.type("move to", row)
        board.press(label)
    board.upload(solving(WEEK_2, CLIMB, progress=learner.widget.progress).download("hand-in"))
    assert solved(board, WEEK_1) == solved(board, WEEK_2) == {"Team Red": 0, "Team Blue": 1}


def test_the_teacher_says_which_week_an_older_hand_in_is_for(home):
    board = teacher(home, "Club")
    board.upload(old_file(solving(WEEK_1, WOBBLE, CLIMB, name="Club")).read())
    assert (solved(board, WEEK_2), "does not say" in table(board, "notes")[0][0]) == ({"Club": 1}, True)
    press_in(board, "hand-ins", "Move …")
    board.type("move week", WEEK_1.id)
    assert (solved(board, WEEK_1), solved(board, WEEK_2)) == ({"Club": 2}, {"Club": 0})
    assert table(board, "notes") == []


@pytest.mark.parametrize("is_old", [False, True])
def test_a_name_is_mended_again_after_the_list_has_respelt_it(home, is_old):
    board = teacher(home, "Chess Clup")
    learner = solving(WEEK_1, STEP, name="Ches Club")
    board.upload(old_file(learner).read() if is_old else learner.download("hand-in"))
    press_in(board, "notes", "Yes, Chess Clup")
    at(board, "gradebook?view=roster").type("roster", "Chess Club")
    board.type("view", "learner")
    press_in(board, "notes", "Yes, Chess Club")
    assert (solved(board), table(board, "notes")) == ({"Chess Club": 1}, [])


def test_names_are_mended_with_no_class_list_and_a_later_namesake_stays_apart(home):
    board = teacher(home, "", code("Clbu", CLIMB), code("Club", STEP))
    assert solved(board) == {"Clbu": 1, "Club": 1}
    board.type("alias Clbu", "Club")
    board.do("paste", text=code("Club", WOBBLE))
    assert sorted(solved(board).values()) == [1, 2]
    press_in(board, "hand-ins", "Move …", row=2)
    board.type("move name", "Other  Club")
    board.press("Move all from this learner")
    assert solved(home()) == {"Club": 2, "Other Club": 1}


def test_the_teacher_sees_how_a_class_list_is_read_and_picks_its_columns(home):
    board = teacher(home, "Club\nTeam Green")
    board.upload(
        b"Class 3b\nFirst name;Last name;Colour;Born\nBand;A;Red;2019\nBand;B;Blue;2020\nTotal;;;2\n",
        "3b.csv",
    )
    board.press("See how it was read")
    assert texts(board)[:3] == [
        "How 3b.csv is read",
        "2 names: Band A · Band B",
        "Passed over, row 1: Class 3b\nPassed over, row 5: Total 2",
    ]
    assert board.field("roster last")[0]["options"][3] == ["2", "Colour: Red, Blue"]
    board.type("roster last", "2")
    board = home()
    assert list(solved(board)) == ["Band Red", "Band Blue"]
    assert "2019" not in json.dumps(board.widget._session.mode.class_store._folder_store.facts())
    board.type("view", "roster")
    press_in(board, "aside", "Bring back")
    assert table(board, "aside")[0][0] == "A class list: Band Red · Band Blue"
    assert list(solved(board)) == ["Club", "Team Green"]


def test_a_class_list_in_doubt_replaces_nothing_until_its_columns_are_picked(home):
    board = at(teacher(home, "Club"), "gradebook?view=roster")
    board.upload(b"A;B\nBand;Red\nBand;Blue\n", "3b.csv")
    board.upload(b"\xff\xd8\xff\x81", "photo.jpg")
    assert (board.field("roster")[0]["value"], board.notice[:9]) == ("Club", "photo.jpg")
    for name, value in (("roster heading", "yes"), ("roster first", "0"), ("roster last", "1")):
        board.type(name, value)
    assert list(solved(home())) == ["Band Red", "Band Blue"]


@pytest.mark.parametrize("before", ["", "Club"])
def test_a_long_class_list_is_taken_whole_and_undone(home, before):
    board = teacher(home, before)
    board.upload("\n".join(["Name,Year", *(f"Team number {n},3" for n in range(2000))]).encode(), "all.csv")
    assert board.detail == "Handed in: 0 of 2000"
    board.press("Undo")
    assert list(solved(board)) == before.split()


def test_notes_that_were_put_away_come_back(home):
    board = teacher(home)
    board.upload(b"{", "cut.json")
    press_in(board, "notes", "OK")
    board = at(home(), "gradebook?view=names")
    assert table(board, "notes") == []
    press_in(board, "aside", "Bring back")
    assert table(board, "notes")[0][0].startswith("cut.json could not be read")


def test_drops_and_many_stored_hand_ins_are_read_while_other_boards_go_on(home, monkeypatch):
    if not scheduler.has_threads:
        pytest.skip("Only threads share a lock.")
    threads = []

    def spy(read):
        def spying(*given):
            threads.append(threading.current_thread())
            return read(*given)

        return spying

    board = teacher(home)
    codes = "\n".join(code(f"Team {number}", CLIMB) for number in range(12))
    for name in ("read_class_list", "hand_ins_in"):
        monkeypatch.setattr(grading, name, spy(getattr(grading, name)))
    board.upload(workbook({"3b": ["Team 1"]}), "class.xlsx")
    board.do("paste", text=codes)
    monkeypatch.setattr(s5.teaching.Progress, "load", spy(s5.teaching.Progress.load))
    (board := home()).settle()
    assert (board.detail, len(threads)) == ("Handed in: 12 of 12", 14)
    assert threading.current_thread() not in threads


def test_each_weeks_table_has_a_name_of_its_own_and_german_dates_are_german(home):
    board = teacher(home, "", code("Club", CLIMB), lang="de")
    assert re.fullmatch(r"\d\d\.\d\d\.\d{4}", table(board, "figures")[0][-1])
    names = []
    for week in (WEEK_1, WEEK_2):
        at(board, f"gradebook?id={week._edition}").do("export", format="csv")
        names.append(board.snapshot["download"]["name"])
        board.do("downloaded")
    assert names == ["stack5-Auswertung-Week-1.csv", "stack5-Auswertung-Week-2.csv"]


def test_an_own_task_is_never_shown_by_its_id(home):
    board = at(home(), "gradebook?view=task")
    board.do("paste", text=(Path(__file__).parents[2] / "teaching/samples/code-format-1.txt").read_text())
    own = s5.Exercise(s5.Position(), "Into the corner.", "a1-a2")
    board.do("paste", text=code("Club", own, week=s5.Assignment("Own", own)))
    labels = {row[0].partition(". ")[2] for row in table(board, "figures")}
    assert labels >= {"A task of your own", "Into the corner."}


def test_format_2_opens_with_all_that_the_teacher_has_said(home, tmp_path):
    shutil.copytree(Path(__file__).with_name("format-2"), tmp_path / "teacher")
    board = at(home(), "gradebook?view=learner")
    assert [row[:4] for row in table(board, "figures")] == [
        ["Team Red", "4", "2", "2"],
        ["Team Blue", "4", "0", "0"],
        ["Club", "4", "3", "2"],
    ]
    assert table(at(board, "gradebook?view=roster"), "aside")[0][0] == "A class list: Team Green"
    assert at(board, "set").notice.startswith("You are correcting “Week 3”.")


def test_another_devices_facts_are_joined_and_nothing_is_dropped(home):
    here, there = teacher(home, "Club"), teacher(home, "Team Red", code("Team Rde", CLIMB), name="other")
    press_in(there, "notes", "Yes, Team Red")
    store, other = (board.widget._session.mode.class_store for board in (here, there))
    for _ in range(2):
        store.take_in_facts(other._folder_store.facts())
    assert (store.fact("roster"), list(store.fact("aliases").values())) == ("Club", ["Team Red"])
    assert [each.facts["roster"] for each in store.asides()] == ["Team Red"]
