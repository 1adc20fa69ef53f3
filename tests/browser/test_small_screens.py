"""At 360 px, every control of every screen can be seen and hit, and no word is broken."""

import pytest
from playwright.sync_api import expect

from stack5_widget.text import LANGUAGES, say
from tests.browser.test_access import RECORD

GAME = f"s5.parse_game({RECORD!r})"
TABS = [f"replay.tab.{tab}" for tab in ("notes", "games", "openings", "file", "moves")]
CUP_TABS = [f"tournament.tab.{tab}" for tab in ("standings", "entrants", "pairings")]
PLAYERS = ["Team Sonnenblumen", "A name that goes on and on", "C", "D", "E"]
HOMEWORK = "s5.Assignment('Hausaufgabe', s5.load_puzzles()[:14])"
# Each mode, and the keys of the buttons that lead through its screens.
TOURS = [
    (f"s5.play(None, game={GAME}, names=['A name that goes on and on and on', 'B'],", ["3D", "play.again"]),
    ("s5.play(1, 'cross', coach=True,", ["play.hint", "play.resign"]),
    (f"s5.view([{GAME} for _ in range(60)],", [*TABS, "view.last", "replay.delete", "replay.threats"]),
    (
        f"s5.view(s5.review({GAME}, nodes=2000, progress=False),",
        ["3D", "replay.retry.cross", "replay.retry.reveal"],
    ),
    ("s5.learn(lesson=2,", ["learn.judge.True", "play.hint", "learn.overview"]),
    ("s5.puzzles(", ["play.hint"]),
    (f"s5.learn({HOMEWORK},", []),
    ("s5.editor(", ["3D"]),
    (f"s5.tournament({PLAYERS}, rounds=3, seed=1,", ["tournament.enter_forfeits", *CUP_TABS]),
    ("s5.home(folder=str(time.time()),", ["home.teachers", "class.tab.share", "class.tab.gradebook"]),
    ("s5.home(folder=str(time.time()),", ["home.who", "home.add"]),
    ("s5.home(folder=str(time.time()),", ["home.own"]),
]
FAULTS = """(root) => {
    const frame = root.getBoundingClientRect();
    return [...root.querySelectorAll("button, input, select, textarea, [role=slider], [role=gridcell]")]
        .filter((control) => control.checkVisibility() && !control.closest(".stack5-tilted"))
        .map((control) => [control, control.getBoundingClientRect()])
        .filter(([control, box]) =>
            Math.min(box.width, box.height) < 23.99
            || box.left < Math.max(0, frame.left) || box.right > Math.min(360, frame.right)
            || (control.matches("button") && control.scrollWidth > control.clientWidth + 1))
        .map(([control, box]) => `${control.outerHTML.slice(0, 90)} ${JSON.stringify(box)}`);
}"""

BROKEN_WORDS = """(root) => {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const broken = [];
    while (texts.nextNode()) {
        if (texts.currentNode.parentElement.closest("svg, .stack5-spoken")) continue;
        for (const word of texts.currentNode.data.matchAll(/[\\p{L}\\d]+/gu)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (new Set([...range.getClientRects()].map(({top}) => top)).size > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_control_is_under_24_px_or_out_of_view_and_no_word_is_broken(phone, lang):
    found = []
    for call, keys in TOURS:
        board = phone.show(f"{call} lang={lang!r})")
        for key in [None, *keys]:
            board.press(key if key == "3D" else say(lang, key)) if key else board.settle()
            faults = board.root.evaluate(FAULTS) + board.root.evaluate(BROKEN_WORDS)
            found += [(call[:12], key, fault) for fault in faults]
    assert found == []
    board.button("3D").evaluate("button => button.style.cssText = 'min-width: 0; width: 10px; padding: 0'")
    assert board.root.evaluate(FAULTS)
    board.title.evaluate("title => title.style.width = '10px'")
    assert board.root.evaluate(BROKEN_WORDS)


def test_the_keyboards_cursor_and_the_result_come_into_sight(phone):
    phone.page.set_viewport_size({"width": 360, "height": 380})
    try:
        board = phone.show("s5.play(None, game=s5.Game(moves='a1-a2 c3-c4 b1-b2 e3-e4 c1-c2 e5-e6 d1-d2'))")
        board.by = "keys"
        board.grid.focus()
        for cell in ("i1", "i9", "a1"):
            phone.page.keyboard.type(cell)
            expect(board.cell(cell)).to_be_in_viewport(ratio=0.9)
        board.lay("h9-i9", "e1-f1")
        expect(board.notice).to_contain_text("five in a row")
        expect(board.notice).to_be_in_viewport(ratio=0.9)
    finally:
        phone.page.set_viewport_size({"width": 360, "height": 740})


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_whole_review_fits_jupyterlab_on_a_small_screen(lab, lang):
    size = lab.page.viewport_size
    lab.page.set_viewport_size({"width": 1024, "height": 768})
    try:
        board = lab.show(
            f"s5.view(s5.review(s5.sample_games()[3], nodes=2000, progress=False), lang={lang!r})"
        )
        expect(board.root.locator(".stack5-graph")).to_be_visible()
        room = lab.page.locator(".jp-Notebook:visible").bounding_box()["height"]
        assert board.root.bounding_box()["height"] <= room
    finally:
        lab.page.set_viewport_size(size)
