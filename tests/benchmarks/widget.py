"""Click to redraw in a real JupyterLab, beside an empty anywidget and a button that needs no kernel."""

import random
import tempfile
from collections.abc import Callable, Iterator
from statistics import median

from playwright.sync_api import sync_playwright

import stack5_widget as s5
from tests.benchmarks.figure import Figure
from tests.browser.driver import Notebook
from tests.browser.hosts import Server, launch_chromium, offline_page

GAMES = 4
EMPTY = '''
import anywidget, ipywidgets, traitlets

class Empty(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        el.className = el.textContent = "empty";
        el.onpointerup = () => { model.set("asked", model.get("asked") + 1); model.save_changes() };
        model.on("change:answered", () => { el.textContent = el.dataset.ply = model.get("answered") });
    } }"""
    asked = traitlets.Int().tag(sync=True)
    answered = traitlets.Int().tag(sync=True)
'''
WIDGETS = (
    EMPTY
    + '''
class Plain(anywidget.AnyWidget):
    _esm = """export default { render({ el }) {
        const button = el.appendChild(document.createElement("button"));
        button.className = "plain";
        button.textContent = 0;
        button.onpointerup = () => { button.textContent++ };
    } }"""

empty = Empty()
traitlets.dlink((empty, "asked"), (empty, "answered"))
ipywidgets.VBox([ipywidgets.HBox([empty, Plain()]), s5.play(opponent=None)])
'''
)
# Milliseconds from the release of the button until the frame that shows Python's answer has been drawn.
TIMED_CLICK = """async ([rootSelector, targetSelector, pause]) => {
    const [root, target] = [rootSelector, targetSelector].map((selector) => document.querySelector(selector));
    const fire = (type) => target.dispatchEvent(new PointerEvent(type, {bubbles: true, isPrimary: true}));
    fire("pointerdown");
    await new Promise((done) => setTimeout(done, pause));
    const answered = new Promise((done) => {
        const observer = new MutationObserver(() => { observer.disconnect(); done() });
        observer.observe(root, {attributeFilter: ["data-ply"]});
    });
    const start = performance.now();
    fire("pointerup");
    await answered;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""

# Milliseconds from the release of the button until the next frame, which must show one more tile, is over.
# An idle headless browser draws at once, which no display can show, so frames are kept coming at 60 Hz.
NEXT_FRAME = """async ([targetSelector, pause]) => {
    const target = document.querySelector(targetSelector);
    const fire = (type) => target.dispatchEvent(new PointerEvent(type, {bubbles: true, isPrimary: true}));
    const plain = document.querySelector(".plain");
    const shown = () => document.querySelectorAll(".stack5-tile").length + Number(plain.textContent);
    const frame = () => new Promise(requestAnimationFrame);
    let ticking = true;
    (async () => { while (ticking) await frame() })();
    fire("pointerdown");
    await new Promise((done) => setTimeout(done, pause));
    const [before, start] = [shown(), performance.now()];
    fire("pointerup");
    await frame();
    if (shown() !== before + 1) throw new Error("Nothing has landed.");
    await frame();
    ticking = false;
    return performance.now() - start;
}"""


def clicks(
    lab: Notebook, time: Callable[[str, float], float], time_other: Callable[[float], float]
) -> tuple[float, float]:
    """The medians over the moves of some random games, and over as many other clicks between them."""
    chance, ours, others = random.Random(1), [], []
    for _ in range(GAMES):
        board, position = lab.show(WIDGETS), s5.Position()
        while moves := position.legal_moves():
            move = chance.choice(moves)
            board.pick(move.cell_of(position.turn))
            # Pauses outlast the drop animation, and vary so that clicks meet frames at every phase.
            ours.append(time(f'[data-cell="{move.cell_of(position.turn.other)}"]', chance.uniform(60, 77)))
            others.append(time_other(chance.uniform(220, 237)))
            position = position.play(move)
    return median(ours), median(others)


def figure(name: str, medians: tuple[float, float], most: float, other: str) -> Figure:
    ratio = medians[0] / medians[1]
    measured = f"{ratio:.2f}x ({medians[0]:.1f} ms against {medians[1]:.1f})"
    return Figure(name, measured, f"at most {most}x {other}", ratio <= most)


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as home, Server(home).running_lab() as server, sync_playwright() as p:
        lab = Notebook(offline_page(launch_chromium(p)), server)
        run = lab.page.evaluate
        landed = clicks(
            lab, lambda *click: run(NEXT_FRAME, [*click]), lambda pause: run(NEXT_FRAME, [".plain", pause])
        )
        yield figure("Click to landed tile in JupyterLab", landed, 1.1, "a button with no kernel")
        answered = clicks(
            lab,
            lambda *click: run(TIMED_CLICK, [".stack5", *click]),
            lambda pause: run(TIMED_CLICK, [".empty", ".empty", pause]),
        )
        yield figure("Click to Python's answer drawn", answered, 1.5, "an empty anywidget")
