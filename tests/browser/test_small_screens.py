"""At 360 px, every control of every screen can be seen and hit."""

import pytest

from stack5_widget.text import LANGUAGES, say
from tests.browser.test_access import RECORD

GAME = f"s5.parse_game({RECORD!r})"
TABS = [f"replay.tab.{tab}" for tab in ("notes", "games", "openings", "file", "moves")]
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
    ("s5.editor(", ["3D"]),
    ("s5.home(folder=str(time.time()),", ["home.who", "home.remove", "home.add"]),
]
FAULTS = """(root) => {
    const frame = root.getBoundingClientRect();
    return [...root.querySelectorAll("button, input, select, textarea, [role=slider], [role=gridcell]")]
        .filter((control) => !control.hidden && !control.closest(".stack5-tilted"))
        .map((control) => [control, control.getBoundingClientRect()])
        .filter(([control, box]) =>
            Math.min(box.width, box.height) < 23.99
            || box.left < Math.max(0, frame.left) || box.right > Math.min(360, frame.right)
            || (control.matches("button") && control.scrollWidth > control.clientWidth + 1))
        .map(([control, box]) => `${control.outerHTML.slice(0, 90)} ${JSON.stringify(box)}`);
}"""


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_control_is_under_24_px_or_out_of_view(phone, lang):
    found = []
    for call, keys in TOURS:
        board = phone.show(f"{call} lang={lang!r})")
        for key in [None, *keys]:
            board.press(key if key == "3D" else say(lang, key)) if key else board.settle()
            found += [(call[:12], key, fault) for fault in board.root.evaluate(FAULTS)]
    assert found == []
    board.button("3D").evaluate("button => button.style.cssText = 'min-width: 0; width: 10px; padding: 0'")
    assert board.root.evaluate(FAULTS)
