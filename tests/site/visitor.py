"""The page, as a test in Chromium sees it."""

import io

import stack5_widget as s5
from tests.browser.driver import Board
from tests.browser.hosts import launch_chromium

TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "is_mobile": True}
WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
IPAD = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {WEBKIT} Version/18.3 Safari/605.1.15"
STORED = """async (ending) => {
    const answer = (request) => new Promise((done) => { request.onsuccess = () => done(request.result) });
    const database = await answer(indexedDB.open("stack5"));
    const store = database.transaction("files").objectStore("files");
    const [paths, contents] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
    database.close();
    const wanted = contents.filter((_, index) => paths[index].endsWith(ending));
    return wanted.map((bytes) => new TextDecoder().decode(bytes));
}"""


def walled_in_chromium(playwright):
    """No other host can be reached, not by a worker either."""
    return launch_chromium(playwright, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")


class Visitor(Board):
    def __init__(self, page, url, by="touch"):
        super().__init__(page.locator(".stack5"), by)
        page.goto(url)
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def follow(self, link):
        self.page.evaluate("link => { location.hash = link }", link)
        self.page.wait_for_function("!location.hash")
        self.settle()

    def to_learners(self):
        self.go()
        self.root.locator(".stack5-top button").press(
            "Enter"
        )  # a second tap there would be half a double tap
        self.settle()

    def stored_games(self):
        """The moves of each game in the browser's storage, whoever's it is, sorted."""
        texts = self.page.evaluate(STORED, ".s5")
        games = (game for text in texts for game in s5.read_games(io.StringIO(text)))
        return sorted(" ".join(map(str, game.moves)) for game in games)

    def wait_until_it_works_offline(self):
        self.page.wait_for_selector("html[data-offline]")
