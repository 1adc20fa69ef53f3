"""Loading, storage and going offline."""

import re
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import expect

import stack5_widget as s5
from tests.site.visitor import Visitor

FRIENDS = "#play?level=friend&side=cross"
SAMPLE = Path(__file__).parents[1] / "modes" / "home" / "format-1"


def add_learner(board, name):
    board.to_learners()
    board.press("Somebody new")
    board.root.get_by_label("Your name").fill(name)
    board.press("OK")


def saved_games(board):
    board.to_learners()
    return sorted(
        " ".join(map(str, game.moves)) for game in s5.read_games(board.download("Download my games"))
    )


def test_learners_keep_their_own_games_over_reloads(device, host):
    tablet = device()
    board = Visitor(tablet.new_page(), host.url)
    for name, move in [("Team A", "a1-a2"), ("Team B", "b1-b2")]:
        add_learner(board, name)
        board.follow(FRIENDS)
        board.lay(move)
    board.reload()
    assert board.moves() == ["b1-b2"]
    board.page.close()
    board = Visitor(tablet.new_page(), f"{host.url}#menu")
    board.reload()
    board.press("Team A")
    board.press("Go on")
    board.lay("c1-c2")
    for step, mode in [(board.page.go_back, "menu"), (board.page.go_forward, "play")]:
        step()
        expect(board.root).to_have_attribute("data-mode", mode)
    board.press("Undo")
    assert board.moves() == ["a1-a2"]
    assert saved_games(board) == ["a1-a2"]


def test_two_tabs_lose_nothing(device, host):
    tablet = device()
    one = Visitor(tablet.new_page(), host.url + FRIENDS)
    one.lay("a1-a2")
    other = Visitor(tablet.new_page(), host.url)
    other.lay("c1-c2")
    one.page.bring_to_front()
    one.lay("e1-e2")
    for number, board in enumerate((one, other), 1):
        board.page.bring_to_front()
        board.follow(f"learn?lesson={number}")
    for number, board in enumerate((one, other)):
        board.page.bring_to_front()
        board.finish_lesson(s5.lessons()[number])
    for board in (one, other):
        board.page.bring_to_front()
        board.go()
        expect(board.root.get_by_role("button", name="Learn")).to_contain_text("2/13")
        assert saved_games(board) == ["a1-a2 c1-c2", "a1-a2 e1-e2"]


def test_it_can_be_added_to_a_home_screen(device, host):
    board = Visitor(device().new_page(), host.url)
    board.wait_until_it_works_offline()
    tools = board.page.context.new_cdp_session(board.page)
    objections = {
        each["errorId"] for each in tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    }
    assert objections <= {"in-incognito"}
    manifest = tools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], host.url)


def test_full_storage_is_reported_and_mended(device, host):
    board = Visitor(device().new_page(), host.url + FRIENDS)
    board.wait_until_it_works_offline()
    full = """() => { IDBObjectStore.prototype.put = function () {
        if (self.isFull) throw new DOMException("", "QuotaExceededError");
        return put.apply(this, arguments) } }"""
    (worker,) = board.page.workers
    worker.evaluate("() => { self.put = IDBObjectStore.prototype.put; self.isFull = true }")
    worker.evaluate(full)
    board.lay("a1-a2")
    expect(board.page.get_by_role("alert")).to_contain_text("storage is full")
    assert saved_games(board) == ["a1-a2"]
    worker.evaluate("() => { self.isFull = false }")
    board.go()
    expect(board.page.get_by_role("alert")).to_be_hidden()
    assert saved_games(Visitor(board.page.context.new_page(), host.url)) == ["a1-a2"]


def test_forbidden_storage_is_reported_and_the_game_goes_on(device, host):
    def forbidding(route):
        error = """IDBFactory.prototype.open = CacheStorage.prototype.open = () => {
            throw new DOMException("", "SecurityError") };"""
        route.fulfill(body=error + route.fetch().text(), content_type="text/javascript")

    (context := device(service_workers="block")).route(re.compile(r"worker-\w+\.js"), forbidding)
    board = Visitor(context.new_page(), host.url + FRIENDS)
    expect(board.page.get_by_role("alert")).to_contain_text("save nothing")
    board.lay("a1-a2")
    board.reload()
    assert saved_games(board) == ["a1-a2"]


def test_storage_of_format_1_opens(device, host):
    (page := device().new_page()).goto(f"{host.url}licences.txt")
    files = {f.relative_to(SAMPLE).as_posix(): b64encode(f.read_bytes()).decode() for f in SAMPLE.glob("*/*")}
    page.evaluate(
        """files => new Promise((done) => {
            const opening = indexedDB.open("stack5", 1);
            opening.onupgradeneeded = () => {
                const store = opening.result.createObjectStore("files");
                for (const path in files) store.put(Uint8Array.fromBase64(files[path]), path);
            };
            opening.onsuccess = () => done(opening.result.close());
        })""",
        files,
    )
    board = Visitor(page, host.url)
    board.press("Team A")
    expect(board.root.get_by_role("button", name="Lernen")).to_contain_text("1/13")
    board.press("Weitermachen")
    assert board.moves() == ["e5-f5", "a1-a2"]


def test_the_progress_bar_follows_the_download(device, host):
    (context := device()).add_init_script(
        """window.shares = [];
        new MutationObserver(() => shares.push(document.querySelector("progress").value))
            .observe(document, {subtree: true, attributeFilter: ["value"]})"""
    )
    shares = Visitor(context.new_page(), host.url).page.evaluate("shares")
    assert shares == sorted(shares)
    assert len({round(share, 1) for share in shares}) > 4


def test_a_browser_that_is_too_old_is_told_so(device, host):
    (lacking := device()).add_init_script("delete window.DecompressionStream")
    (ancient := device()).route(re.compile(r"page-\w+\.js"), lambda route: route.fulfill(body=""))
    for context in (lacking, ancient):
        (page := context.new_page()).goto(host.url)
        expect(page.get_by_text("too old").locator("visible=true")).to_have_count(1)
    assert not any(path.endswith(".bin") for path in host.asked)
