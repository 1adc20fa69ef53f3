"""Keyboard alone, touch at 360 px, and axe-core."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import stack5_widget as s5

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
SMALL = s5.Rules(5, 5, 12, 4)
RECORD = "1. a1-a2 {a note} i9-i8 (1... e5-f5) 2. b1-b2 g9-g8 3. c1-c2 i6-i5 4. d1-d2 g6-g5 5. e1-e2"
# Each mode, and the buttons that lead through its panels.
TOURS = [
    (f"s5.play(None, game=s5.parse_game({RECORD!r}))", ["3D", "New game"]),
    ("s5.play(1, 'cross', coach=True)", ["Resign"]),
    (f"s5.view([s5.parse_game({RECORD!r})] * 60)", ["Notes", "Openings", "File", "Moves", "Threats"]),
    (
        f"s5.view(s5.review(s5.parse_game({RECORD!r}), nodes=2000, progress=False))",
        ["To the start", "Retry crosses' mistakes"],
    ),
    ("s5.learn()", ["Hint", "Overview"]),
    ("s5.puzzles()", []),
    ("s5.editor()", []),
]


@pytest.mark.parametrize("by", ["keys", "touch"])
def test_a_game_a_lesson_and_a_replay_can_be_finished(request, by):
    notebook = request.getfixturevalue("lab" if by == "keys" else "phone")

    def show(code):
        board = notebook.show(code)
        board.by = by
        if by == "keys":
            board.grid.focus()
        else:
            box = board.root.bounding_box()
            assert 0 <= box["x"] <= box["x"] + box["width"] <= 360
            assert board.root.evaluate("root => root.scrollWidth <= root.clientWidth")
        return board

    board = show(f"w = s5.play(1, rules={SMALL!r}, seed=1); w")
    assert board.play_to_the_end(SMALL) == notebook.position()
    show("s5.learn(lesson=2)").finish_lesson(s5.lessons()[1])
    board = show(f"s5.view(s5.parse_game({RECORD!r}))")
    for _ in range(9):
        notebook.page.keyboard.press("ArrowRight") if by == "keys" else board.press("One move on")
    expect(board.notice).to_contain_text("for both")


def test_arrow_keys_steer_the_cursor(lab):
    board = lab.show("w = s5.play(None); w")
    board.grid.focus()
    for key in ("ArrowUp", "Enter", "ArrowLeft", "Space"):
        lab.page.keyboard.press(key)
    board.expect_ply(1)
    assert board.moves() == ["e6-d6"]
    expect(board.grid).to_have_attribute("aria-activedescendant", board.cell("d6").get_attribute("id"))


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_axe_finds_nothing_serious(lab, theme):
    lab.set_theme(theme)
    lab.page.add_script_tag(path=AXE)
    found = []
    for code, buttons in TOURS:
        board = lab.show(code)
        for button in [None, *buttons]:
            board.press(button) if button else board.settle()
            violations = board.root.evaluate("async root => (await axe.run(root)).violations")
            found += [
                (code[:12], button, violation["id"], violation["nodes"][0]["html"])
                for violation in violations
                if violation["impact"] in ("serious", "critical")
            ]
    assert found == []
    paper = "rgb(255, 255, 255)" if theme == "Light" else "rgb(33, 33, 33)"
    expect(board.root).to_have_css("background-color", paper)
