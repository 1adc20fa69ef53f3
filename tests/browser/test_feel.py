"""What a move looks and sounds like, in a real JupyterLab."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driver import KERNEL
from tests.widget.remote import FOUR_EACH

SILENT = (Path(__file__).parent / "settings-format-1.json").read_text().strip()
HOLD = """
import pathlib, stack5_widget.modes.host
with stack5_widget.modes.host.LOCK:
    (flag := pathlib.Path("busy")).touch()
    while flag.exists():
        time.sleep(0.01)
    """
LISTEN = """() => {
    window.heard = [];
    const start = (window.realStart ??= OscillatorNode.prototype.start);
    OscillatorNode.prototype.start = function (at) { heard.push(this.frequency.value); start.call(this, at) };
}"""


@pytest.fixture
def busy(lab, server):
    """`busy(then)` holds the kernel up, and gives a function that lets it run `then` and go on."""
    flag = server.folder / "busy"

    def hold(then=""):
        lab.page.evaluate(f"code => {{ {KERNEL}.requestExecute({{code}}) }}", HOLD + then)
        while not flag.exists():
            lab.page.wait_for_timeout(10)
        return flag.unlink

    yield hold
    flag.unlink(missing_ok=True)  # or after a failure, the next test would wait for ever


@pytest.fixture
def board(lab):
    return lab.show("w = s5.play(opponent=None); w")


def tiles(board):
    return board.root.locator(".stack5-tile")


def wait_for_a_frame(board):
    """A tile is drawn in the frame after its click."""
    board.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


def test_a_legal_tile_lands_before_python_answers(board, busy):
    release = busy()
    board.pick("e5", "f5")
    wait_for_a_frame(board)
    assert (tiles(board).count(), board.moves()) == (1, [])
    release()
    board.settle()
    assert (tiles(board).count(), board.moves()) == (1, ["e5-f5"])


def test_an_illegal_tile_does_not_land(board, busy):
    board.lay("e5-f5")
    release = busy()
    board.pick("e6", "e5")
    wait_for_a_frame(board)
    assert tiles(board).count() == 1
    release()
    expect(board.notice).to_contain_text("wobble")


def test_a_refused_tile_lifts_again(board, busy):
    release = busy(then="w.game.result = '1-0'")
    board.pick("e5", "f5")
    wait_for_a_frame(board)
    assert tiles(board).count() == 1
    release()
    board.settle()
    assert (tiles(board).count(), board.moves()) == (0, [])


def test_sounds_can_be_turned_off_and_stay_off(lab, board):
    def sounds_of(move):
        lab.page.evaluate(LISTEN)
        board.lay(move)
        lab.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50)))")
        return lab.page.evaluate("heard.length")

    assert sounds_of("e5-f5")
    board.press("Sound")
    assert lab.page.evaluate("localStorage['stack5.settings']") == SILENT
    board = lab.reload()
    expect(board.button("Sound")).to_have_attribute("aria-pressed", "false")
    assert not sounds_of("a1-a2")
    board.press("Sound")
    assert sounds_of("b1-b2")


def test_all_boards_of_a_page_show_whether_sound_is_on(lab, board):
    other = lab.show("s5.play(None)", index=1)
    for pressed, shown, state in ((board, other, "false"), (other, board, "true")):
        pressed.press("Sound")
        expect(shown.button("Sound")).to_have_attribute("aria-pressed", state)


def test_full_screen_makes_the_board_larger_and_can_be_left(board):
    usual = board.grid.bounding_box()["width"]
    board.press("Full screen")
    expect(board.button("Full screen")).to_have_attribute("aria-pressed", "true")
    assert board.grid.bounding_box()["width"] > 1.2 * usual
    board.lay("e5-f5")
    board.press("Full screen")
    expect(board.button("Full screen")).to_have_attribute("aria-pressed", "false")
    assert (board.grid.bounding_box()["width"], board.moves()) == (usual, ["e5-f5"])


def test_a_win_is_cheered_once_and_a_rematch_takes_one_click(lab):
    board = lab.show("w = s5.play(None, 'cross', names=('Ada', 'Ben')); w")
    board.lay(*FOUR_EACH, "e1-f1")
    expect(board.root.locator(".stack5-shower")).to_be_attached()
    board = lab.reload()
    expect(board.title).to_have_text("Ada wins!")
    assert not board.root.locator(".stack5-shower").count()
    board.press("Rematch")
    assert board.root.locator(".stack5-player").all_text_contents() == ["Ben0", "Ada1"]
