"""The mirror of the learners' folder in the browser's storage."""

import io

from playwright.sync_api import expect

import stack5_widget as s5
from stack5_widget.teaching import Progress
from tests.site.visitor import STORED, Visitor

FRIENDS = "#play?level=friend&side=cross"
# As in a real browser, the error comes only when the transaction ends.
CAN_BE_FULL = """() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...given) {
        const request = put.apply(this, given);
        if (self.isFull && !this.transaction.error) {
            const error = new DOMException("", "QuotaExceededError");
            Object.defineProperty(this.transaction, "error", { value: error });
            request.onsuccess = () => this.transaction.abort();
        }
        return request;
    };
}"""


def test_what_a_full_storage_refused_survives_another_tabs_writes(device, host):
    tablet = device()
    one = Visitor(tablet.new_page(), host.url + FRIENDS)
    one.lay("a1-a2")
    (worker,) = one.page.workers
    worker.evaluate(CAN_BE_FULL)
    worker.evaluate("self.isFull = true")
    one.lay("c1-c2")
    expect(one.page.get_by_role("alert")).to_contain_text("storage is full")
    one.follow("learn?lesson=1")
    one.finish_lesson(s5.lessons()[0])

    other = Visitor(tablet.new_page(), f"{host.url}#play?level=friend&side=cross&size=7x7")
    other.lay("e1-e2")
    other.follow("learn?lesson=2")
    other.finish_lesson(s5.lessons()[1])
    assert other.stored_games() == ["a1-a2", "e1-e2"]

    worker.evaluate("self.isFull = false")
    one.page.bring_to_front()
    one.go()
    expect(one.page.get_by_role("alert")).to_be_hidden()
    assert one.stored_games() == ["a1-a2 c1-c2", "e1-e2"]
    (stored,) = one.page.evaluate(STORED, "progress.json")
    progress = Progress.load(io.StringIO(stored))
    assert all(progress.is_solved(task) for lesson in s5.lessons()[:2] for task in lesson.exercises)

    one.follow("play?level=friend&side=cross&size=6x6")
    one.lay("b1-b2")
    assert one.stored_games() == ["a1-a2 c1-c2", "b1-b2", "e1-e2"]


def test_the_browser_is_asked_once_to_keep_what_is_stored(device, host):
    (context := device()).add_init_script(
        "window.asked = 0; StorageManager.prototype.persist = async () => ++window.asked > 0"
    )
    board = Visitor(context.new_page(), host.url)
    assert board.page.evaluate("asked") == 0
    board.follow(FRIENDS)
    board.lay("a1-a2", "c1-c2")
    assert board.page.evaluate("asked") == 1
