"""Hand-ins that are dragged from the desktop onto the page's gradebook."""

import zipfile

from playwright.sync_api import expect

from tests.classroom.learners import CLIMB, STEP, WEEK_1, WEEK_2, code, solving
from tests.classroom.test_roster import workbook
from tests.site.test_class import enter
from tests.site.visitor import Visitor


def drag_onto(board, *paths):
    """Drop files as the operating system does, which the browser takes only where the page has agreed."""
    box = board.root.bounding_box()
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    browser = board.page.context.new_cdp_session(board.page)
    for kind in ("dragEnter", "dragOver", "drop"):
        browser.send(
            "Input.dispatchDragEvent", {"type": kind, "x": box["x"] + 99, "y": box["y"] + 99, "data": data}
        )


def solved(board):
    rows = board.root.locator("[data-sheet$=figures] tbody tr").all_inner_texts()
    return {row.split("\t")[0]: int(row.split("\t")[3]) for row in rows}


def test_dropped_hand_ins_count_for_their_own_learner_and_week(device, host, tmp_path):
    red, blue = solving(WEEK_1, CLIMB, name="Team"), solving(WEEK_1, CLIMB, STEP, name="Team")
    (tmp_path / "red.json").write_bytes(red.download("hand-in"))
    with zipfile.ZipFile(tmp_path / "platform.zip", "w") as archive:
        archive.writestr("blue/work.json", blue.download("hand-in"))
        archive.writestr("club/mail.txt", f"Here it is: {code('Club', CLIMB, week=WEEK_2)}")
    (tmp_path / "forgotten.txt").write_text("Hello\nHere it is\nClub\n")
    (tmp_path / "class.xlsx").write_bytes(workbook({"3b": ["Team Red", "Team Blue", "Club"]}))
    WEEK_1.save(tmp_path / "week.json")

    page = device(has_touch=False, is_mobile=False).new_page()
    teacher = Visitor(page, f"{host.url}#gradebook", by="mouse")
    drag_onto(teacher, *sorted(tmp_path.iterdir()))
    expect(teacher.root).to_contain_text("Handed in: 2 of 5")
    expect(teacher.root).to_contain_text("forgotten.txt has no code in it")
    for learner, name in ((red, "Team Red"), (blue, "Team Blue")):
        note = teacher.root.locator("[data-sheet$=notes] tr", has_text=learner.widget.progress.id[:4])
        note.get_by_role("button", name=f"Yes, {name}").press("Enter")
        teacher.settle()
    teacher.reload()
    assert solved(teacher) == {"Team Red": 1, "Team Blue": 2, "Club": 0}

    enter(teacher, "view", "names")
    teacher.button("Remove").first.press("Enter")
    expect(teacher.root).to_contain_text("Handed in: 1 of 3")
    teacher.settle()
    teacher.reload()
    drag_onto(teacher, tmp_path / "red.json", tmp_path / "platform.zip")
    expect(teacher.root).to_contain_text("Handed in: 2 of 3")
    enter(teacher, "view", "learner")
    assert solved(teacher) == {"Team Red": 1, "Team Blue": 2, "Club": 0}
