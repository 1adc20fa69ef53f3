"""What a saved move costs in a home, on a desktop and on the page, as learners and games pile up."""

import io
import json
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

import stack5_widget as s5
from tests.benchmarks.figure import Figure
from tests.benchmarks.saving import flat
from tests.site.serving import serving
from tests.site.test_keeping import store
from tests.site.visitor import TABLET, Visitor, walled_in_chromium
from tests.widget.remote import Remote

GAME = "play?level=friend&side=cross&moves=e5-f5,a1-a2"
USUAL = 3, 100  # learners, and the games of each
LARGER = {"30 learners against 3": (30, 100), "1,000 games each against 100": (3, 1000)}
PAGE_ROUNDS = 20
# In the worker. A save is one transaction, within which Python writes its files.
TIMING_SAVES = """() => {
    self.saves = [];
    const begin = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = function () {
        const start = performance.now();
        const transaction = begin.apply(this, arguments);
        transaction.addEventListener("complete", () => saves.push(performance.now() - start));
        return transaction;
    };
}"""


def files_of(learners: int, games: int) -> dict[str, bytes]:
    samples = s5.sample_games()
    s5.write_games(records := io.BytesIO(), (samples[n % len(samples)] for n in range(games)))
    files = {}
    for number in range(learners):
        files[f"learner-{number}/games.s5"] = records.getvalue()
        files[f"learner-{number}/learner.json"] = json.dumps({"format": 2, "name": f"Team {number}"}).encode()
    return files


def on_a_desktop(folder: Path, size: tuple[int, int]) -> Callable[[], object]:
    for name, content in files_of(*size).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    board = Remote(s5.home(folder=folder))
    board.choose("Team 0")
    board.do("follow", link=GAME)
    return lambda: (board.lay("c1-c2"), board.do("undo"))


def on_the_page(browser: Browser, host: object, size: tuple[int, int]) -> float:
    """The milliseconds that the save of a move takes."""
    with browser.new_context(**TABLET) as context:
        store(page := context.new_page(), host, files_of(*size))
        board = Visitor(page, f"{host.url}#{GAME}", by="mouse")
        board.press("Team 0")
        (worker,) = page.workers
        worker.evaluate(TIMING_SAVES)
        for _ in range(PAGE_ROUNDS):
            board.lay("c1-c2")
            board.press("Undo")
        return median(worker.evaluate("saves"))


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        usual = on_a_desktop(Path(name, "usual"), USUAL)
        for label, size in LARGER.items():
            yield flat(
                f"A move and its undo in a home, {label}", usual, on_a_desktop(Path(name, label), size)
            )
        s5.Stack5Widget.close_all()
    with sync_playwright() as playwright, serving() as host, walled_in_chromium(playwright) as browser:
        few = on_the_page(browser, host, USUAL)
        for label, size in LARGER.items():
            many = on_the_page(browser, host, size)
            measured = f"{many / few:.2f}x ({many:.1f} ms against {few:.1f})"
            yield Figure(f"A save on the page, {label}", measured, "at most 2x", many <= 2 * few)
