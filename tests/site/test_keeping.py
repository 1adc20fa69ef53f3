"""Loading, storage and going offline."""

import io
import json
import re
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import expect

import stack5_widget as s5
from tests.site.visitor import Visitor
from tests.widget.remote import FOUR_EACH

FRIENDS = "#play?level=friend&side=cross"
SAMPLE = Path(__file__).parents[1] / "modes" / "home" / "format-1"


def add_learner(board, name):
    board.to_learners()
    board.press("Somebody new")
    board.root.get_by_label("Your name").fill(name)
    board.press("OK")


def own_file(board):
    board.go()
    board.press("My name and files")
    return board.download("Download my file")


def saved_games(board):
    games = s5.read_games(io.StringIO(json.loads(own_file(board).read_text("utf-8"))["games"]))
    return sorted(" ".join(map(str, game.moves)) for game in games)


def store(page, host, files):
    """Put files into the browser's storage, as the first release of the page did."""
    page.goto(f"{host.url}licences.txt")
    page.evaluate(
        """files => new Promise((done) => {
            const opening = indexedDB.open("stack5", 1);
            opening.onupgradeneeded = () => {
                const store = opening.result.createObjectStore("files");
                for (const path in files) store.put(Uint8Array.fromBase64(files[path]), path);
            };
            opening.onsuccess = () => done(opening.result.close());
        })""",
        {path: b64encode(content).decode() for path, content in files.items()},
    )


def sample_files():
    return {file.relative_to(SAMPLE).as_posix(): file.read_bytes() for file in SAMPLE.glob("*/*")}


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


def test_a_restored_tab_asks_who_is_playing_and_history_changes_no_learner(device, host):
    store(page := device().new_page(), host, sample_files())
    board = Visitor(page, host.url)
    board.press("Team B")
    board.follow(FRIENDS)
    board.lay("c1-c2")
    # A browser restores a tab by loading its entry in the history again, with its state and session storage.
    page.goto(f"{host.url}licences.txt")
    page.go_back()
    board.settle()
    expect(board.title).to_have_text("Who is playing?")
    assert (board.ply, board.root.get_by_role("button").all_inner_texts()[-1]) == (0, "Somebody new")
    board.reload()
    expect(board.title).to_have_text("Who is playing?")

    board.press("Team A")
    for step in (page.go_back, page.go_forward):
        step()
        page.wait_for_function("history.state?.[0] === 'learner-1'")
        board.reload()
        expect(board.button("Nicht Team A?")).to_be_visible()


def test_what_was_deleted_is_brought_back_after_a_reload(device, host):
    board = Visitor(device().new_page(), host.url)
    add_learner(board, "Team A")
    board.follow("view?result=1-0&moves=e5-f5,a1-a2,c1-c2&ply=2")
    board.press("Delete")
    board.reload()
    assert board.stored_games() == ["e5-f5"]
    board.go()
    board.press("My name and files")
    for row in ("1 game", "3 tiles"):
        board.root.get_by_role("button", name=row).click()
        board.settle()
    assert board.stored_games() == ["e5-f5 a1-a2 c1-c2"]

    board.go()
    for label in ("My name and files", "Delete …", "Delete"):
        board.press(label)
    board.reload()
    board.to_learners()
    board.press("Deleted names")
    board.root.get_by_role("button", name="Team A").tap()
    board.settle()
    board.reload()
    assert saved_games(board) == ["e5-f5 a1-a2 c1-c2"]


def test_a_review_and_its_retries_outlast_a_reload(device, host):
    board = Visitor(device().new_page(), f"{host.url}#play?level=friend&moves={','.join(FOUR_EACH)},e7-e8")
    board.go("My games")
    board.press("Moves")
    board.press("Review the game")
    board.press("Full review")
    retry = board.button("Retry crosses' mistakes")
    dots = board.root.locator(".stack5-dots button")
    retry.tap()
    dots.last.tap()
    board.lay("e1-f1")
    board.reload()
    expect(board.root.locator(".stack5-graph")).to_be_visible()
    retry.tap()
    expect(dots.last).to_have_class(re.compile("done"))


def test_a_learner_moves_to_another_device_with_one_file(device, host):
    tablet = Visitor(device().new_page(), host.url)
    add_learner(tablet, "Team A")
    tablet.follow(FRIENDS)
    tablet.lay("e5-f5")
    phone = Visitor(device(viewport={"width": 360, "height": 740}).new_page(), host.url)
    phone.press("My name and files")
    phone.upload(own_file(tablet).read_bytes(), "mine.json")
    phone.press("Yes, it is mine")
    phone.reload()
    phone.press("Go on")
    assert (phone.moves(), phone.button("Not Team A?").count()) == (["e5-f5"], 1)


def test_a_move_reads_no_stored_file(device, host):
    store(page := device().new_page(), host, sample_files())
    board = Visitor(page, host.url + FRIENDS)
    board.press("Team B")
    board.lay("a1-a2")
    (worker,) = page.workers
    worker.evaluate(
        """() => {
            self.asked = [];
            for (const name of ["get", "getAll", "openCursor"]) {
                const real = IDBObjectStore.prototype[name];
                IDBObjectStore.prototype[name] = function (key) {
                    asked.push(key ?? name);
                    return real.apply(this, arguments);
                };
            }
        }"""
    )
    board.lay("c1-c2")
    assert set(worker.evaluate("asked")) == {".last-write"}
    assert "a1-a2 c1-c2" in board.stored_games()


def test_two_tabs_lose_nothing(device, host):
    tablet = device()
    one = Visitor(tablet.new_page(), host.url + FRIENDS)
    one.lay("a1-a2")
    other = Visitor(tablet.new_page(), host.url)
    other.lay("c1-c2")
    one.page.bring_to_front()
    one.press("Go on here")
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
        assert saved_games(board) == ["a1-a2 c1-c2 e1-e2"]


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


def test_moves_that_a_full_storage_refused_outlast_a_reload(device, host):
    board = Visitor(device().new_page(), host.url + FRIENDS)
    board.lay("a1-a2")
    (worker,) = board.page.workers
    worker.evaluate(
        """() => { IDBObjectStore.prototype.put = () => {
            throw new DOMException("", "QuotaExceededError") } }"""
    )
    board.lay("c1-c2", "e1-e2")
    assert board.stored_games() == ["a1-a2"]
    board.reload()
    assert (board.moves(), board.stored_games()) == (["a1-a2", "c1-c2", "e1-e2"], ["a1-a2 c1-c2 e1-e2"])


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
    store(page := device().new_page(), host, sample_files())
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
