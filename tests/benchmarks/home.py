"""What a saved move costs in a home, on a desktop and on the page, as learners and games pile up."""

import io
import json
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

import stack5_widget as s5
from tests.benchmarks.figure import Figure
from tests.benchmarks.saving import flat
from tests.site.serving import serving
from tests.site.test_keeping import store
from tests.site.visitor import TABLET, Visitor, walled_in_chromium
from tests.widget.remote import Remote

GAME = "play?level=friend&side=cross&moves=e5-f5,a1-a2"
USUAL, MORE_LEARNERS, MORE_GAMES = (3, 100), (30, 100), (3, 1000)  # learners, and the games of each
# Lays a tile and takes it back, and waits each time until that is stored.
THERE_AND_BACK = """async () => {
    const root = document.querySelector(".stack5");
    const stored = (ply) => new Promise((done) => {
        const watcher = new MutationObserver(() => {
            if (root.dataset.ply !== ply || root.dataset.settled !== "true") return;
            watcher.disconnect();
            done();
        });
        watcher.observe(root, {attributes: true});
    });
    const grid = root.querySelector("[role=grid]");
    for (const key of ["c", "1", "Enter", "c", "2", "Enter"])
        grid.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    await stored("3");
    [...root.querySelectorAll("button")].find((each) => each.textContent === "Undo").click();
    await stored("2");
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


def on_the_page(browser: Browser, host: object, size: tuple[int, int]) -> Callable[[], object]:
    store(page := browser.new_context(**TABLET).new_page(), host, files_of(*size))
    Visitor(page, f"{host.url}#{GAME}").press("Team 0")
    return lambda: page.evaluate(THERE_AND_BACK)


def growth(where: str, opening: Callable[[tuple[int, int]], Callable[[], object]]) -> Iterator[Figure]:
    usual = opening(USUAL)
    yield flat(f"A move and its undo {where}, 30 learners against 3", usual, opening(MORE_LEARNERS))
    yield flat(f"A move and its undo {where}, 1,000 games each against 100", usual, opening(MORE_GAMES))


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        yield from growth("in a home", lambda size: on_a_desktop(Path(name, str(size)), size))
        s5.Stack5Widget.close_all()
    with sync_playwright() as playwright, serving() as host, walled_in_chromium(playwright) as browser:
        yield from growth("on the page", lambda size: on_the_page(browser, host, size))
